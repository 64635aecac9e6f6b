// Implements the public Level on top of the engine's private types.
#include "api/states.hpp"

#include "campaign/load.hpp"
#include "core/angle.hpp"
#include "game/senses.hpp"
#include "map/sector_file.hpp"
#include "world/locate.hpp"

namespace lintel {

std::optional<std::pair<LoadedLevel, Spawn>> make_ready(std::optional<LoadedLevel> level,
                                                        const Report& report) {
    std::string cause;
    const std::optional<Spawn> spawn = level ? find_spawn(*level, {}, cause) : std::nullopt;
    if (level && !spawn) {
        report.error(level->start.line, "start: {}", cause);
    }
    if (!level || !spawn) {
        return std::nullopt;
    }
    if (const CachedBake bake = light_level(*level); !bake.failure.empty()) {
        report.about(bake.file).note(0, "the bake is not cached: {}", bake.failure);
    }
    return std::pair(std::move(*level), *spawn);
}

Camera camera_at(const World& world, const Viewpoint& view, double fov) {
    const Vec3 eye = view.eye.position;
    return {number_of(world.sector(view.eye.sector).id),
            eye.x,
            eye.y,
            eye.z,
            view.yaw,
            view.pitch,
            fov};
}

std::optional<Viewpoint> locate(const World& world, const Camera& camera, std::string& cause) {
    constexpr Range finite{-std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
    for (const auto& [name, value, range] : {std::tuple{"x", camera.x, coordinate_range},
                                             {"y", camera.y, coordinate_range},
                                             {"z", camera.z, coordinate_range},
                                             {"yaw", camera.yaw, finite},
                                             {"pitch", camera.pitch, {-90, 90}},
                                             {"fov", camera.fov, {min_fov, max_fov}}}) {
        if (!(value >= range.low && value <= range.high)) {
            cause = fmt::format("the camera's {} is {}, and must be from {} to {}", name, value,
                                range.low, range.high);
            return std::nullopt;
        }
    }
    const SectorIndex sector = world.find(SectorId{camera.sector});
    const Vec2 at{camera.x, camera.y};
    if (sector == SectorIndex::none || !nudged_inside(world, sector, at, {1, 0})) {
        cause = sector == SectorIndex::none
                    ? fmt::format("the map has no sector {}", camera.sector)
                    : fmt::format("({}, {}) is not in sector {}; Level::move takes a camera from "
                                  "sector to sector",
                                  at.x, at.y, camera.sector);
        return std::nullopt;
    }
    return Viewpoint{
        {storey_at(world, sector, at, camera.z), with_z(at, camera.z)}, camera.yaw, camera.pitch};
}

Level::Level(std::shared_ptr<const State> state) : state_(std::move(state)) {}

std::optional<Level> Level::load(const LevelFile& file, std::vector<Message>& messages) {
    std::vector<Message> own;
    const Report report(own, file.path);
    const MapAddress address{file.path, {file.map, file.iwad}};
    auto ready = make_ready(load_level(address, report), report);
    messages.insert(messages.end(), own.begin(), own.end());
    return ready ? std::optional(Level(std::make_shared<const State>(
                       State{std::move(ready->first), ready->second, address})))
                 : std::nullopt;
}

std::optional<Level> Level::parse(std::string_view text, std::vector<Message>& messages,
                                  const std::filesystem::path& path) {
    std::vector<Message> own;
    const Report report(own, path);
    std::optional<Map> map;
    if (text.size() > max_sector_file_bytes) {
        report.error(0, "it is over the limit of {} MiB", max_sector_file_bytes / mebibyte);
    } else {
        map = parse_map(text, report);
    }
    auto ready = make_ready(map ? compile_level({std::move(*map), {path.parent_path(), {}}}, report)
                                : std::nullopt,
                            report);
    messages.insert(messages.end(), own.begin(), own.end());
    return ready ? std::optional(Level(std::make_shared<const State>(
                       State{std::move(ready->first), ready->second, {path}})))
                 : std::nullopt;
}

Camera Level::start() const {
    const World& world = state_->level.world;
    Viewpoint start = viewpoint_of(spawn_player(world, state_->spawn));
    start.pitch = 0;
    return camera_at(world, start);
}

std::optional<Moved> Level::move(const Camera& camera, double x, double y, double z) const {
    constexpr double radius = 1;
    constexpr double longest = 65536;
    const World& world = state_->level.world;
    std::string cause;
    const std::optional<Viewpoint> from = locate(world, camera, cause);
    if (!from || !(length(Vec3{x, y, z}) <= longest)) {
        return std::nullopt;
    }
    Body body{.feet = {from->eye.sector, from->eye.position - Vec3{0, 0, radius}},
              .yaw = wrap_degrees(camera.yaw),
              .radius = radius,
              .height = 2 * radius,
              .meets_objects = false};
    const MoveResult stride = displace(world, body, {x, y, z});
    const Place end = body.middle();
    const bool is_short = length(inverse(stride.transform).point(end.position) -
                                 from->eye.position - Vec3{x, y, z}) > 1e-3;
    return Moved{camera_at(world, {end, body.yaw, camera.pitch}, camera.fov), body.size,
                 stride.portals, is_short};
}

std::optional<Ray> Level::cast(const Camera& from, double distance) const {
    const World& world = state_->level.world;
    std::string cause;
    const std::optional<Viewpoint> start = locate(world, from, cause);
    if (!start || std::isnan(distance)) {
        return std::nullopt;
    }
    const Impact impact = lintel::cast(
        world, *start,
        direction_of(from.yaw, from.pitch) * std::clamp(distance, 0.0, 4 * max_coordinate), {});
    const Vec3 normal = impact.hit ? impact.hit->normal : Vec3{};
    return Ray{camera_at(world, impact.end, from.fov),
               impact.distance,
               impact.portals,
               impact.hit.has_value(),
               {normal.x, normal.y, normal.z}};
}

} // namespace lintel
