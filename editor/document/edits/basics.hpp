// Helpers that all map edits share. Edits keep Map::sectors sorted by id as they go.
#pragma once

#include "core/function_ref.hpp"
#include "map/topology.hpp"

#include <set>
#include <stdexcept>

namespace lintel::edit {

/// Thrown by an edit that cannot be made. Its text is for the status line.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Null if there is none.
const MapSector* find_sector(const Map& map, SectorId id);
MapSector* find_sector(Map& map, SectorId id);

/// Refuses if there is none.
MapSector& sector_in(Map& map, SectorId id);

inline Vec2 position_of(const Map& map, VertexId id) {
    return map.vertices.at(id).at;
}

inline Segment segment_of(const Map& map, Wall wall) {
    return {position_of(map, wall.from), position_of(map, wall.to)};
}

/// A key for the wall that is the same for both its faces.
inline Wall undirected(Wall wall) {
    return wall.from < wall.to ? wall : wall.reversed();
}

/// Rounded to a millionth, so that a file shows 64 and not 63.99999999999999.
double tidy(double number);

/// The same for a position. Refuses one beyond the map's limits.
Vec2 tidy(Vec2 point);

VertexId add_vertex(Map& map, Vec2 at);

/// Adds the sector under an unused id.
SectorId add_sector(Map& map, MapSector sector);

/// A sector with no walls and the default look of a map's first room.
MapSector plain_sector();

/// Makes a slope independent of which vertex comes first in the outline, and of where that is.
void pin_slopes(const Map& map, MapSector& sector);

/// A point well inside a sector.
Vec2 roomiest_point(std::span<const TopologySide> sides);

/// Calls `change` on the [[side]] of each, which is made if need be, and dropped if it comes to
/// override nothing. The sides must run with their sectors on the left.
void restyle(Map& map, const std::set<SideRef>& sides, FunctionRef<void(MapSide&)> change);

/// Finds the direction of the sides that a map names. It caches each sector as it first saw it.
class SideFinder {
public:
    explicit SideFinder(const Map& map) : map_(map) {}

    /// With its sector on the left; nothing if there is no such side.
    std::optional<SideRef> find(const SideRef& ref);

    /// Refuses if there is no such side.
    SideRef directed(const SideRef& ref);

private:
    const Map& map_;
    std::map<SectorId, std::set<Wall>> sides_;
};

} // namespace lintel::edit
