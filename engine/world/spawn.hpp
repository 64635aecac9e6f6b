// Spawns a map's contents into a world: the last step of compiling it.
#pragma once

#include "map/topology.hpp"
#include "world/locate.hpp"

namespace lintel {

/// Where an object of the map is. Without a height of its own it is `fraction` of the way from the
/// floor to the ceiling.
template <class Point>
Place place_of(const World& world, const Topology& topology, const Point& point,
               double fraction = 0) {
    const SectorIndex sector = storey_at(
        world, point.sector ? world.find(*point.sector) : topology.sectors_at(point.at).front(),
        point.at, point.z);
    const Clearance room = clearance_at(world, sector, point.at);
    return {sector, with_z(point.at, point.z.value_or(room.floor + room.height() * fraction))};
}

/// The same, but no lower than its floor and no higher than its ceiling.
template <class Point>
Place place_within(const World& world, const Topology& topology, const Point& point,
                   double fraction = 0) {
    Place place = place_of(world, topology, point, fraction);
    place.position.z = clearance_at(world, place.sector, point.at).fit(place.position.z);
    return place;
}

/// Whether an object of the map stands on a floor, and so moves with it: it has no height of its
/// own, or just that of a slab's top.
template <class Point>
bool stands_on_floor(const World& world, const Topology& topology, const Point& point) {
    if (!point.z || world.state().slabs.empty()) {
        return !point.z;
    }
    const Flat& floor = world.sector(place_of(world, topology, point).sector).floor;
    return floor.slab != SlabIndex::none &&
           std::abs(floor.height.at(point.at) - *point.z) < 1.0 / 64;
}

/// Adds the rest of the map to a world that already has its sectors and sides.
void spawn_contents(World& world, LevelData& level, const Map& map, const Topology& topology,
                    const Materials& materials);

} // namespace lintel
