// Reads, compiles and lights levels, and resolves start positions to spawn points.
#include "level/level.hpp"

#include "asset/load_model.hpp"
#include "core/text.hpp"
#include "doom/resources/file_kinds.hpp"
#include "map/named_files.hpp"
#include "map/sector_file.hpp"
#include "render/captures.hpp"
#include "sim/particles.hpp"
#include "world/locate.hpp"
#include "world/open_flats.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// For a request that names a sector and no point: the middle of its longest line across.
Vec2 somewhere_in(const World& world, SectorIndex sector) {
    Segment longest;
    for (const Side& from : world.sides_of(sector).first(3)) {
        const Vec2 start = lerp(from.a, from.b, 0.5);
        const Vec2 inward = left_of(normalized(from.b - from.a));
        double reach = 2 * max_coordinate;
        for (const Side& to : world.sides_of(sector)) {
            const double closing = cross(inward, to.b - to.a);
            if (closing > 0 && cross(inward, to.a - start) <= 0 &&
                cross(inward, to.b - start) >= 0) {
                const double distance = cross(to.a - start, to.b - to.a) / closing;
                reach = distance > nudge_length ? std::min(reach, distance) : reach;
            }
        }
        if (reach > length(longest.b - longest.a)) {
            longest = {start, start + inward * reach};
        }
    }
    return lerp(longest.a, longest.b, 0.5);
}

std::optional<SectorIndex> choose_sector(const World& world, Vec2 at, std::optional<double> eye_z,
                                         std::string& cause) {
    const std::vector<SectorIndex> all = sectors_at(world, at);
    if (all.empty()) {
        cause = fmt::format("({}, {}) is outside every sector", at.x, at.y);
        return std::nullopt;
    }
    std::vector<SectorIndex> fitting = all;
    std::erase_if(fitting, [&](SectorIndex sector) {
        const Clearance room = clearance_at(world, storey_at(world, sector, at, eye_z), at);
        return eye_z ? *eye_z < room.floor || *eye_z > room.ceiling : room.height() <= 0;
    });
    const auto is_on_boundary = [&](const Side& side) {
        return distance_to(side, at) < nudge_length;
    };
    if (fitting.size() > 1 && std::ranges::none_of(world.sides_of(fitting[0]), is_on_boundary)) {
        cause = fmt::format("sectors {} and {} overlap at ({}, {}); name the sector",
                            number_of(world.sector(fitting[0]).id),
                            number_of(world.sector(fitting[1]).id), at.x, at.y);
        return std::nullopt;
    }
    // On a wall between neighbours, a body stands on the higher floor.
    return std::ranges::max(fitting.empty() ? all : fitting, {}, [&](SectorIndex sector) {
        return clearance_at(world, sector, at).floor;
    });
}

bool check_spawn(const World& world, const Spawn& spawn, std::string& cause) {
    const Sector& sector = world.sector(spawn.sector);
    const Clearance room = clearance_at(world, spawn.sector, spawn.at);
    if (!nudged_inside(world, spawn.sector, spawn.at, {1, 0})) {
        cause = fmt::format("({}, {}) is outside sector {}", spawn.at.x, spawn.at.y,
                            number_of(sector.id));
        return false;
    }
    if (spawn.eye_z && !flat_passed(world, spawn.sector, with_z(spawn.at, *spawn.eye_z)) &&
        (*spawn.eye_z < room.floor || (*spawn.eye_z > room.ceiling && !sector.ceiling.is_sky))) {
        cause = fmt::format("an eye at z = {} is outside sector {}, {} runs from {} to {} there",
                            *spawn.eye_z, number_of(sector.id),
                            sector.home == sector.top ? "which" : "whose nearest storey",
                            room.floor, room.ceiling);
        return false;
    }
    return true;
}

} // namespace

MapLogic prepare_world(const Map& map, World& world) {
    MapLogic logic(map, world);
    unbake_lights_near_movers(logic, world);
    warm_up_particles(world);
    return logic;
}

bool is_wad_path(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::ranges::count(wad_extensions, lowercase(path.extension().string())) > 0 ||
           std::filesystem::is_directory(path, ignored);
}

MapAddress address_after(const MapAddress& from, const std::string& exit) {
    if (is_wad_path(from.path)) {
        MapAddress next{from.path, from.wad};
        next.wad.map = exit;
        return next;
    }
    return {ImageSource{from.path.parent_path()}.path_of(exit_file(exit)), {.game = from.wad.game}};
}

std::optional<MapSource> read_sector_file(const std::filesystem::path& path, const Report& report) {
    const std::optional<std::string> text = read_file(path, max_sector_file_bytes, report);
    std::optional<Map> map = text ? parse_sector_file(*text, report) : std::nullopt;
    if (!map) {
        return std::nullopt;
    }
    return MapSource{std::move(*map), {path.parent_path(), {}}};
}

std::optional<Map> parse_sector_file(const std::string& text, const Report& report) {
    if (const std::optional<std::string_view> kind = foreign_kind_of(text)) {
        report.error(0, "Lintel cannot open it: it is {}", *kind);
        return std::nullopt;
    }
    if (is_wad_data(text) || is_zip_data(text)) {
        report.error(0, "it is a {}, so its name must end in {}",
                     is_wad_data(text) ? "WAD" : "zip archive",
                     is_wad_data(text) ? ".wad" : ".pk3 or .zip");
        return std::nullopt;
    }
    return parse_map(text, report);
}

std::optional<LoadedLevel> assemble_level(Map map, Materials materials, const Report& report,
                                          const GameChoice& choice) {
    std::erase_if(map.things, [&](const MapThing& thing) {
        return thing.multiplayer || std::ranges::count(thing.not_on_skills, choice.skill) > 0;
    });
    warn_of_skipped_edits(materials, report);
    if (report.has_errors()) {
        return std::nullopt;
    }
    World world(map, materials);
    MapLogic logic = prepare_world(map, world);
    Lighting lighting(world);
    return LoadedLevel{map.name,
                       map.start,
                       std::move(materials),
                       std::move(world),
                       std::move(logic),
                       map.bake,
                       std::move(lighting),
                       std::make_shared<const Map>(std::move(map)),
                       choice};
}

CachedBake light_level(LoadedLevel& level, const BakeRequest& request) {
    CachedBake bake;
    if (has_baked_lights(level.world)) {
        bake = cached_bake(
            {level.world, level.materials, level.bake, request.threads, request.progress},
            request.cache, request.is_forced);
        level.lighting = Lighting(level.world, bake.lightmap);
    }
    capture_at_markers(level.world, level.logic, level.lighting, level.materials, request.threads);
    return bake;
}

void capture_at_markers(const World& world, const MapLogic& logic, const Lighting& lighting,
                        Materials& materials, int threads) {
    capture_surroundings(
        world, lighting, materials, threads, [&](const std::string& name) -> std::optional<Place> {
            const auto found = logic.markers.find(name);
            if (found == logic.markers.end()) {
                return std::nullopt;
            }
            // A marker on the floor captures from a player's eye height.
            Place place = found->second.front().place;
            place.position.z += found->second.front().rides
                                    ? player_eye_height * world.sector(place.sector).scale
                                    : 0;
            return place;
        });
}

StartRequest StartRequest::over(const StartRequest& other) const {
    StartRequest merged = sector || at ? *this : other;
    merged.yaw = yaw ? yaw : other.yaw;
    merged.pitch = pitch ? pitch : other.pitch;
    return merged;
}

std::optional<Spawn> find_spawn(const LoadedLevel& level, const StartRequest& request,
                                std::string& cause) {
    const World& world = level.world;
    Spawn spawn{.at = request.at.value_or(level.start.at.value_or(Vec2{})),
                .eye_z = request.eye_z,
                .yaw = request.yaw.value_or(level.start.yaw),
                .pitch = request.pitch.value_or(0)};
    const std::optional<SectorId> id =
        request.sector || request.at ? request.sector : level.start.sector;
    if (id) {
        spawn.sector = world.find(*id);
        if (spawn.sector == SectorIndex::none) {
            cause = fmt::format("the map has no sector {}", number_of(*id));
            return std::nullopt;
        }
        if (!request.at && !nudged_inside(world, spawn.sector, spawn.at, {1, 0})) {
            spawn.at = somewhere_in(world, spawn.sector);
        }
    } else if (const auto sector = choose_sector(world, spawn.at, spawn.eye_z, cause)) {
        spawn.sector = *sector;
    } else {
        return std::nullopt;
    }
    const bool is_maps_own = !request.sector && !request.at;
    spawn.sector =
        storey_at(world, spawn.sector, spawn.at,
                  spawn.eye_z || !is_maps_own ? spawn.eye_z : level.start.z, player_height);
    return check_spawn(world, spawn, cause) ? std::optional(spawn) : std::nullopt;
}

} // namespace lintel
