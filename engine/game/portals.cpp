// Checks the portals that a script or a saved game asks for, since the world takes them on trust.
#include "game/portals.hpp"

#include "core/text.hpp"

#include <fmt/ranges.h>

namespace lintel {
namespace {

bool is_allowed_resize(double ratio) {
    return ratio >= resize_range.low && ratio <= resize_range.high;
}

} // namespace

std::string fault_of_portal(const World& world, const OpenPortal& portal) {
    if (std::ranges::count(outline_names, portal.shape) == 0) {
        return fmt::format("the shape must be one of {}, not {}", fmt::join(outline_names, ", "),
                           quote(portal.shape));
    }
    for (const Mount& end : portal.ends) {
        if (slot(end.side) >= world.sides().size() ||
            distance_to(world.side(end.side), end.at.xy()) > end.scale / 16 ||
            world.doorway_in(world.side(end.side)) != nullptr) {
            return "each end must be on a wall that has no door";
        }
    }
    if (portal.size.x < extent_range.low || portal.size.y < extent_range.low) {
        return "it has no size";
    }
    return is_allowed_resize(portal.ends[1].scale / portal.ends[0].scale)
               ? ""
               : fmt::format("one end may be at most {} times the other", max_resize);
}

void make_portal(World& world, OpenPortal& portal) {
    portal.made = world.open_portal(
        Shape(outline_named(portal.shape, portal.size)), portal.ends[0], portal.ends[1],
        portal.is_one_way,
        portal.made.walls[0].empty() ? std::nullopt : std::optional(portal.made.walls));
}

std::string fault_of_joining(const World& world, SideIndex side, SideIndex to) {
    for (const SideIndex end : {side, to == SideIndex::none ? side : to}) {
        const Side& own = world.side(end);
        const Sector& sector = world.sector(own.sector);
        if (own.is_tiered || own.is_limited || sector.home != sector.top ||
            world.listed_side(own) != end) {
            return "a side that has or faces slabs, or has a portal of limited height, cannot be "
                   "rejoined";
        }
        if (own.aperture != ApertureIndex::none || world.portal_of(own).is_mirror) {
            return "a side with a door, a shaped portal or a mirror cannot be rejoined";
        }
    }
    return to == SideIndex::none ||
                   is_allowed_resize(length(world.side(to)) / length(world.side(side)))
               ? ""
               : fmt::format("one side may be at most {} times as long as the other", max_resize);
}

void rejoin(GameState& play, SideIndex side, SideIndex to, std::optional<double> rise) {
    World& world = play.world;
    play.rejoined.insert(side);
    play.scratch.portal_groups.reset();
    if (to == SideIndex::none) {
        return world.disconnect(side);
    }
    world.connect(side, to);
    if (rise) {
        Transform transform = world.portal_of(world.side(side)).transform;
        transform.offset.z = *rise;
        world.connect(side, to, transform);
    }
}

} // namespace lintel
