// Point location: winding numbers, clearances, and the nudge that keeps points off walls and
// vertices.
#include "world/locate.hpp"

#include "common/limits.hpp"

namespace lintel {
namespace {

/// A turn by the golden angle. Its multiples never line up with the slopes that maps are made of.
constexpr Vec2 golden_turn{-0.7373688780783197, 0.6754902942615238};
constexpr int nudge_directions = 13;

/// For the tip of a corner too sharp for any of the default directions.
std::optional<Vec2> nudged_along_a_wall(const World& world, SectorIndex sector, Vec2 p) {
    constexpr double along_length = 1000 * nudge_length;
    for (const Side& side : world.sides_of(sector)) {
        if (distance_to(side, p) > nudge_length) {
            continue;
        }
        const Vec2 on_wall = nearest_point(side, p);
        const Vec2 inward = left_of(normalized(side.b - side.a));
        const Vec2 moved =
            on_wall + normalized(lerp(side.a, side.b, 0.381966) - on_wall) * along_length;
        for (const double depth : {nudge_length, nudge_length / 30, nudge_length / 900}) {
            if (contains(world, sector, moved + inward * depth)) {
                return moved + inward * depth;
            }
        }
    }
    return std::nullopt;
}

bool is_buried(const World& world, const Aperture& aperture) {
    const Side& through = world.side(aperture.through);
    const Box& box = aperture.whole().bounds();
    const double scale = aperture.scale();
    return std::ranges::all_of(std::array{0.0, 0.5, 1.0}, [&](double along) {
        const Vec2 p = lerp(through.a, through.b, along);
        const Clearance here = clearance_at(world, through.sector, p);
        const Clearance there = clearance_beyond(world, through, p);
        return std::min({here.ceiling, there.ceiling, aperture.origin.z + box.high.y * scale}) <
               std::max({here.floor, there.floor, aperture.origin.z + box.low.y * scale}) +
                   nudge_length * scale;
    });
}

} // namespace

bool contains(const World& world, SectorIndex sector, Vec2 p) {
    int winding = 0;
    const Box ray = ray_east_of(p);
    world.for_each_side(
        sector, [&](const Box& box) { return meet(box, ray); },
        [&](const Side& side) { winding += winding_contribution(side, p); });
    return winding > 0;
}

std::optional<Vec2> nudged_inside(const World& world, SectorIndex sector, Vec2 p, Vec2 facing) {
    // The longer nudge is for a point that an enlarging portal has put further outside.
    for (const double distance : {nudge_length, 2 * max_resize * nudge_length}) {
        Vec2 nudge = facing * distance;
        for (int i = 0; i < nudge_directions; ++i) {
            nudge = rotated(nudge, golden_turn);
            if (contains(world, sector, p + nudge)) {
                return p + nudge;
            }
        }
    }
    return nudged_along_a_wall(world, sector, p);
}

bool is_in_the_open(const World& world, const Place& place, double radius) {
    const Sector& sector = world.sector(place.sector);
    if (sector.floor.leads_to != SectorIndex::none ||
        sector.ceiling.leads_to != SectorIndex::none) {
        return false;
    }
    const Vec2 p = place.position.xy();
    const double margin = radius + 1000 * nudge_length;
    const Box near = box_around({p, p}, margin);
    bool is_open = true;
    world.for_each_side(
        place.sector, [&](const Box& box) { return is_open && meet(box, near); },
        [&](const Side& side) {
            is_open = is_open && (!meet(box_around(side), near) || distance_to(side, p) > margin);
        });
    return is_open;
}

std::vector<SectorIndex> sectors_at(const World& world, Vec2 p) {
    std::vector<SectorIndex> inside;
    std::vector<SectorIndex> bordering;
    for (int i = 0; i < count_of(world.level().leaders); ++i) {
        const SectorIndex sector{i};
        bool on_boundary = false;
        for (const Side& side : world.sides_of(sector)) {
            on_boundary = on_boundary || distance_to(side, p) < nudge_length / 10;
        }
        if (on_boundary) {
            bordering.push_back(sector);
        } else if (contains(world, sector, p)) {
            inside.push_back(sector);
        }
    }
    return inside.empty() ? bordering : inside;
}

Clearance clearance_at(const World& world, SectorIndex sector, Vec2 p) {
    return {world.sector(sector).floor.height.at(p), world.sector(sector).ceiling.height.at(p)};
}

Clearance clearance_beyond(const World& world, const Side& side, Vec2 p) {
    const Transform& through = world.portal_of(side).transform;
    const Clearance there = clearance_at(world, world.beyond(side), through.point(p));
    const Range gap = common({through.height_back(there.floor), through.height_back(there.ceiling)},
                             world.limits_of(side));
    return {gap.low, gap.high};
}

SectorIndex storey_at(const World& world, SectorIndex sector, Vec2 p, std::optional<double> z,
                      double tall) {
    SectorIndex best = world.home_of(sector);
    double least = all_heights.high;
    world.for_each_storey(sector, [&](SectorIndex storey) {
        const Clearance room = clearance_at(world, storey, p);
        // On a slab of no thickness, the point is on top.
        const double shortfall =
            z ? std::max({room.floor - *z, *z + nudge_length - room.ceiling, 0.0})
              : std::max(tall - room.height(), 0.0);
        if (room.height() > 0 && !world.sector(storey).is_solid && shortfall < least) {
            best = storey;
            least = shortfall;
        }
    });
    return best;
}

double floor_at(const World& world, const Aperture& aperture) {
    const Side& through = world.side(aperture.through);
    const Vec2 p = aperture.origin.xy();
    const double floor = std::max(clearance_at(world, through.sector, p).floor,
                                  clearance_beyond(world, through, p).floor);
    const double height = (floor - aperture.origin.z) / aperture.scale();
    return std::abs(height) < nudge_length ? 0 : height;
}

bool is_shut(const World& world, const Side& side) {
    if (!side.is_open() || world.portal_of(side).is_mirror) {
        return true;
    }
    if (side.portal != PortalIndex::none) {
        if (const ApertureIndex owner = world.detail(world.index_of(side)).owner;
            owner != ApertureIndex::none) {
            return is_buried(world, world.aperture(owner));
        }
    }
    const Vec2 middle = lerp(side.a, side.b, 0.5);
    const Clearance here = clearance_at(world, side.sector, middle);
    const Clearance there = clearance_beyond(world, side, middle);
    return std::min(here.ceiling, there.ceiling) <= std::max(here.floor, there.floor);
}

} // namespace lintel
