// What a map's scripts declare as they are loaded: kinds of actor, assets, actions and the title.
#pragma once

#include "core/report.hpp"
#include "map/actor_kind.hpp"
#include "map/map.hpp"

#include <set>

namespace lintel {

class AssetPack;

/// An asset to load although the map may not use it, and the line of script that asks for it.
struct AssetNeed {
    enum class Type : std::uint8_t { material, model, sprite, sound, music, font };

    Type type{};
    std::string name;
    std::string file;
    int line = 0;
    std::string only_for; ///< A kind. Without a thing of that kind, or a script of its own, a map
                          ///< does not need it.
};

/// An input of the game's own, or a built-in one that the game uses.
struct ActionDefinition {
    std::string name;
    std::string label;
    std::vector<std::string> keys;
    std::string file;
    int line = 0;
    bool is_option = false; ///< It is held for as long as the player has it switched on.
};

struct Episode {
    std::string title;
    std::string map;
};

struct GameInfo {
    std::string id; ///< It names the folder of saved games, and the key bindings.
    std::string title;
    std::string subtitle;
    std::string image;
    std::string music;
    std::string camera;
    std::string font;
    std::vector<std::string> skills; ///< Their names, from the first.
    std::vector<Episode> episodes;
    std::string file; ///< With the line, where it was declared.
    int line = 0;

    [[nodiscard]] bool has_title_screen() const { return !title.empty() || !image.empty(); }
};

struct Definitions {
    std::map<std::string, ActorKind, std::less<>> kinds;
    MapSettings assets;                       ///< Only its materials, models, sprites and sounds.
    std::map<std::string, std::string> music; ///< Files, by name, as for the fonts.
    std::map<std::string, std::string> fonts;
    std::map<std::string, MapEmitter> effects;
    std::vector<AssetNeed> needs;
    std::vector<ActionDefinition> actions;
    GameInfo game;
    std::map<std::string, std::size_t> unsupported; ///< What the scripts cannot do, and how often.
    std::shared_ptr<const AssetPack> pack;          ///< The map's WAD, if it has one.
    bool is_incomplete = false; ///< The map's script has failed, so these are the rules' alone.

    /// The text of each of the map's own scripts, by its path from the map's folder. A level that
    /// starts again reads no file.
    std::map<std::string, std::string> sources;
    std::filesystem::path folder;
    std::string main; ///< The one that the map names.

    /// Null if no script defines it.
    [[nodiscard]] const ActorKind* kind_of(const MapThing& thing) const;

    /// Ends in a suggestion, or a list of the kinds that there are.
    [[nodiscard]] std::string complaint_about_kind(std::string_view name) const;

    /// Reports an unknown kind, and fields that the kind lacks or that do not suit it.
    void check(const MapThing& thing, const Report& report) const;
};

/// The thing's own mesh or, if it names no look, its kind's. `kind` may be null.
std::string mesh_of(const MapThing& thing, const ActorKind* kind);
std::string sprite_of(const MapThing& thing, const ActorKind* kind);

/// The name of the model that is a plain box between two corners.
std::string box_mesh(Vec3 low, Vec3 high);
std::optional<std::array<Vec3, 2>> corners_of_box_mesh(const std::string& name);

} // namespace lintel
