// A kind of actor, as a script defines it: all that the engine and the editor need without running
// its callbacks. maps/scripts/annotations/lintel.lua describes each key.
#pragma once

#include "core/vec.hpp"

#include <lintel/data.hpp>

#include <array>
#include <map>
#include <optional>

namespace lintel {

enum class Physics : std::uint8_t {
    dynamic,   ///< It falls, and slides along what it meets.
    kinematic, ///< It goes where its velocity says, and carries and pushes bodies.
    fixed
};
constexpr std::array<std::string_view, 3> physics_names{"dynamic", "kinematic", "static"};

/// Which actors another is told of touching. `others` are those of other kinds.
enum class Touches : std::uint8_t { others, player, all };
constexpr std::array<std::string_view, 3> touches_names{"others", "player", "all"};

/// What an actor takes from its kind, and a script may then change. Lengths are for size 1.
struct ActorTraits {
    double radius = 0; ///< In a kind, 0 is for that of the look, as for the height.
    double height = 0;
    double step = 24;
    double altitude = 0; ///< Of the look's origin, over the feet.
    double scale = 1;    ///< Of the look.
    double gravity = 1;
    double friction = 900;
    double bounce = 0;
    double mass = 80;
    double turn_speed = 540;
    double drop = 1024;
    bool is_solid = true;
    bool is_pushable = false;
    bool is_invulnerable = false;
    bool opens_doors = true;
    bool fires_triggers = true;
    bool passes_player = false;
    bool acts_as_player = false; ///< To triggers, and to sides that block.
    bool stops_shots = true;     ///< Rays and missiles, if it is solid.
    bool is_missile = false;
    Physics physics = Physics::dynamic;
    Touches touches = Touches::others;

    friend bool operator==(const ActorTraits&, const ActorTraits&) = default;
};

struct NumberTrait {
    std::string_view name;
    double ActorTraits::* member;
    Range range;
};

struct FlagTrait {
    std::string_view name;
    bool ActorTraits::* member;
};

// These drive a definition's keys, an actor's properties and its part of a saved game.
inline constexpr std::array number_traits{
    NumberTrait{"radius", &ActorTraits::radius, {0.5, 65536}},
    NumberTrait{"height", &ActorTraits::height, {0.5, 65536}},
    NumberTrait{"step", &ActorTraits::step, {0, 4096}},
    NumberTrait{"altitude", &ActorTraits::altitude, {-65536, 65536}},
    NumberTrait{"scale", &ActorTraits::scale, {1.0 / 1024, 1024}},
    NumberTrait{"gravity", &ActorTraits::gravity, {0, 64}},
    NumberTrait{"friction", &ActorTraits::friction, {0, 1e6}},
    NumberTrait{"bounce", &ActorTraits::bounce, {0, 1}},
    NumberTrait{"mass", &ActorTraits::mass, {0.001, 1e9}},
    NumberTrait{"turn_speed", &ActorTraits::turn_speed, {0, 1e6}},
    NumberTrait{"drop", &ActorTraits::drop, {0, 1e6}}};

inline constexpr std::array flag_traits{FlagTrait{"solid", &ActorTraits::is_solid},
                                        FlagTrait{"pushable", &ActorTraits::is_pushable},
                                        FlagTrait{"invulnerable", &ActorTraits::is_invulnerable},
                                        FlagTrait{"opens_doors", &ActorTraits::opens_doors},
                                        FlagTrait{"fires_triggers", &ActorTraits::fires_triggers},
                                        FlagTrait{"passes_player", &ActorTraits::passes_player},
                                        FlagTrait{"acts_as_player", &ActorTraits::acts_as_player},
                                        FlagTrait{"stops_shots", &ActorTraits::stops_shots},
                                        FlagTrait{"missile", &ActorTraits::is_missile}};

constexpr Range actor_health_range{-1e9, 1e9};

/// A value that a map may give each thing of a kind, and that the editor offers.
struct KindField {
    std::string name;
    Data initial; ///< A flag, a number or text, which is then the field's type.
    Range range = all_heights;
    std::vector<std::string> choices;
    std::string help;

    /// Such as "must be a number". Empty if the value suits the field.
    [[nodiscard]] std::string complaint_about(const Data& value) const;
};

/// A thing that names no kind is of this one. It is an actor only if it has a tag or fires.
constexpr std::string_view scenery_kind = "scenery";
constexpr std::string_view player_kind = "player";

/// The kind that a thing's `key` implies.
constexpr std::string_view key_kind = "key";

/// What a kind is in a Doom map.
struct DoomRole {
    int type = 0;           ///< 0 if it is none of them.
    std::string class_name; ///< In lower case.

    /// A line's special and tag, by the name of a map, or "" for any.
    std::map<std::string, std::array<int, 2>> specials;
};

struct ActorKind {
    std::string name;
    std::string help;
    bool is_placeable = true; ///< The editor offers it.
    std::string category;     ///< In the editor's browser.
    std::string key;          ///< The one that it gives.
    DoomRole doom;

    std::string mesh;
    std::string mesh_field; ///< The field whose value picks one of `meshes`, in place of `mesh`.
    std::map<std::string, std::string> meshes;
    std::string sprite;
    std::map<std::string, std::string> states; ///< The sprite for each.
    std::string material;
    bool glows = false;
    bool casts_shadow = true;

    ActorTraits traits;
    bool has_altitude = false; ///< Otherwise a mesh is raised until it is all over the feet.
    bool is_round = true;      ///< Others meet it as a cylinder, and not as its mesh's prism.
    std::optional<double> health;
    double spin = 0;
    bool is_asleep = false;
    bool hangs = false; ///< From the ceiling, unless its thing has a height.
    bool is_hidden = false;
    std::map<std::string, double> gait; ///< The player's speeds and the like, by their keys.
    std::vector<KindField> fields;

    /// Null if it has none of that name.
    [[nodiscard]] const KindField* find_field(std::string_view field) const;
};

} // namespace lintel
