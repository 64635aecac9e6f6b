// A level: a sector file or a Doom map, loaded, validated and compiled.
#pragma once

#include "asset/place_images.hpp"
#include "doom/import.hpp"
#include "level/map_logic.hpp"
#include "light/bake/cache.hpp"
#include "light/lighting.hpp"
#include "sim/player.hpp"

namespace lintel {

/// A map and its images, before they are validated or compiled.
struct MapSource {
    Map map;
    ImageSource images;
    ImportSummary summary; ///< Of a Doom map.
    GameChoice choice;
    std::shared_ptr<const Definitions> rules; ///< What they declare, if an import has run them.
};

struct LoadedLevel {
    std::string name; ///< The map's own, or else its file's.
    MapStart start;
    Materials materials;
    World world;
    MapLogic logic;
    BakeSettings bake;
    Lighting lighting; ///< Without a lightmap until light_level() gives it one.
    std::shared_ptr<const Map> map;
    GameChoice choice;

    /// What the player is told that it is called.
    [[nodiscard]] const std::string& title() const {
        return map->title.empty() ? name : map->title;
    }

    /// Brings the bulbs and the lighting up to date with the world.
    void relight(TaskRunner* runner = nullptr) {
        show_bulbs(world);
        lighting.update(world, {}, runner);
    }
};

/// Prepares a world that has just been built from the map, before it is baked or shown: resolves
/// its logic, unbakes lights near movers and warms up particles.
MapLogic prepare_world(const Map& map, World& world);

constexpr std::array<std::string_view, 7> wad_extensions{".wad",  ".pk3",  ".zip", ".iwad",
                                                         ".pwad", ".ipk3", ".pke"};

/// Whether it names Doom's kind of file: a WAD, a PK3 or a folder.
bool is_wad_path(const std::filesystem::path& path);

struct MapAddress {
    std::filesystem::path path;
    WadChoice wad;
    /// The folder of its scripts, if it is a copy of a map that is somewhere else.
    std::optional<std::filesystem::path> scripts;
};

/// The map that an exit leads to: in a WAD, another of its maps; otherwise a sector file, relative
/// to the folder of `from`.
MapAddress address_after(const MapAddress& from, const std::string& exit);

std::optional<MapSource> read_sector_file(const std::filesystem::path& path, const Report& report);

/// As parse_map(), but a file of another kind is named for what it is.
std::optional<Map> parse_sector_file(const std::string& text, const Report& report);

/// Builds the world of a map that has been validated. It leaves out the things that are not in
/// a game for one player at that skill. Nothing if the report holds an error.
std::optional<LoadedLevel> assemble_level(Map map, Materials materials, const Report& report,
                                          const GameChoice& choice = {});

using FileSet = std::set<std::filesystem::path>;

struct BakeRequest {
    std::filesystem::path cache = bake_cache_folder();
    int threads = 0;
    bool is_forced = false; ///< Bake even if the cache has it.
    BakeProgress progress;
};

/// Gives the level its lightmap, if it has static lights, and then its captured cube maps. Call it
/// before the world has changed.
CachedBake light_level(LoadedLevel& level, const BakeRequest& request = {});

/// Draws the cube maps that the materials ask for.
void capture_at_markers(const World& world, const MapLogic& logic, const Lighting& lighting,
                        Materials& materials, int threads);

/// Overrides for a level's start. An unset field takes the map's value.
struct StartRequest {
    std::optional<SectorId> sector;
    std::optional<Vec2> at;
    std::optional<double> eye_z;
    std::optional<double> yaw;
    std::optional<double> pitch;

    /// This request, with what it leaves out taken from `other`.
    [[nodiscard]] StartRequest over(const StartRequest& other) const;
};

/// On failure, sets `cause`.
std::optional<Spawn> find_spawn(const LoadedLevel& level, const StartRequest& request,
                                std::string& cause);

} // namespace lintel
