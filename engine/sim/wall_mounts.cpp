// A wall may be cut into any sides and sectors, so a mount is tested on each side that it covers.
#include "sim/wall_mounts.hpp"

#include "world/straight_wall.hpp"
#include "world/tiers.hpp"

namespace lintel {
namespace {

/// The mount, in the coordinates of each side that its shape covers.
std::vector<Mount> mounts_under(const World& world, const Mount& mount, Vec2 size) {
    std::vector<Mount> mounts;
    for (const WallStretch& stretch : straight_wall(world, mount, size.x * mount.scale / 2)) {
        mounts.push_back(stretch.carry(world, mount));
    }
    return mounts;
}

Vec3 middle_of(const Mount& mount, Vec2 size) {
    return mount.at + Vec3{0, 0, size.y * mount.scale / 2};
}

} // namespace

SideIndex wall_under(const World& world, const Place& place, Vec2 outward, double scale) {
    const Vec3 at = place.position;
    const Side* nearest = nullptr;
    double least = scale / 64;
    for (const Side& side : world.sides_of(place.sector)) {
        if (distance_to(side, at.xy()) < least &&
            dot(left_of(normalized(side.b - side.a)), outward) > 0.9999) {
            nearest = &tier_at(world, side, at);
            least = distance_to(side, at.xy());
        }
    }
    const bool is_wall = nearest != nullptr && wall_at(world, *nearest, at) &&
                         !is_on_sky(world, {Obstacle::wall, place, world.index_of(*nearest)});
    return is_wall ? world.index_of(*nearest) : SideIndex::none;
}

std::optional<Mount> mount_near(const World& world, const Mount& aimed, Vec2 size) {
    constexpr double snapping = 40;
    const double half = size.x * aimed.scale * 0.53; // With room for a rim.
    const std::vector<WallStretch> wall = straight_wall(world, aimed, 2 * half);
    const Range shifts{wall.front().along.low + half, wall.back().along.high - half};
    if (shifts.low > shifts.high + 1e-6) {
        return std::nullopt;
    }
    const double shift = std::max(std::min(0.0, shifts.high), shifts.low);
    const auto host = std::ranges::find_if(
        wall, [&](const WallStretch& stretch) { return shift <= stretch.along.high; });
    Mount mount = host->carry(world, aimed, shift);
    const double height = size.y * mount.scale;
    const double rounding = 1e-6 * mount.scale;
    const Range room = wall_at(world, world.side(mount.side), mount.at).value_or(Range{});
    if (room.size() < height - rounding) {
        return std::nullopt;
    }
    const double base = std::min(mount.at.z - height / 2, room.high - height);
    mount.at.z = base < room.low + snapping * mount.scale - rounding ? room.low : base;
    return mount;
}

bool spans_wall(const World& world, const Mount& mount, Vec2 size) {
    const double half = size.x * mount.scale / 2;
    const std::vector<WallStretch> wall =
        straight_wall(world, {mount.side, middle_of(mount, size), mount.scale}, 2 * half);
    return wall.front().along.low < -0.999 * half && wall.back().along.high > 0.999 * half;
}

bool is_clear_of_apertures(const World& world, const Mount& mount, Vec2 size) {
    bool is_clear = true;
    for (const Mount& part : mounts_under(world, mount, size)) {
        const Side* const backing = world.backing_of(world.side(part.side));
        world.for_each_aperture(
            backing != nullptr ? *backing : world.side(part.side), [&](const Aperture& other) {
                const Vec2 base = other.local(part.at);
                const Vec2 own = size * (part.scale / other.scale());
                is_clear = is_clear && !meet(other.shape.bounds(), {base - Vec2{own.x / 2, 0},
                                                                    base + Vec2{own.x / 2, own.y}});
            });
    }
    return is_clear;
}

bool are_apart(const World& world, const Mount& a, const Mount& b, Vec2 size) {
    for (const Mount& own : mounts_under(world, a, size)) {
        for (const Mount& other : mounts_under(world, b, size)) {
            const Vec2 least = size * ((own.scale + other.scale) / 2);
            const Vec3 apart = middle_of(own, size) - middle_of(other, size);
            if (own.side == other.side && length(apart.xy()) <= least.x &&
                std::abs(apart.z) <= least.y) {
                return false;
            }
        }
    }
    return true;
}

bool stands_in(const World& world, const Body& body, const ShapedPortal& portal) {
    bool is_in = false;
    flood(world, body.feet, {0.99 * body.radius * body.size, {0, body.height * body.size}},
          [&](const Sighting& seen) {
              is_in =
                  is_in || std::ranges::count(portal.apertures, world.detail(seen.side).owner) > 0;
              return is_shut(world, world.side(seen.side)) ? Flow::stop : Flow::pass;
          });
    return is_in;
}

} // namespace lintel
