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
    const SectorIndex sector =
        point.sector ? world.find(*point.sector) : topology.sectors_at(point.at).front();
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

/// An octagonal collision footprint.
std::vector<Vec2> octagon(double radius);

/// Adds the rest of the map to a world that already has its sectors and sides.
void spawn_contents(World& world, LevelData& level, const Map& map, const Topology& topology,
                    const Materials& materials);

} // namespace lintel
