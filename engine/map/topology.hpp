// The sides of a map's sectors, each running with its sector on its left, with look-up by id, wall
// and point.
#pragma once

#include "core/geometry.hpp"
#include "map/map.hpp"

#include <span>
#include <unordered_map>

namespace lintel {

struct TopologySide {
    static constexpr int free_standing = -1;

    Wall wall;
    Segment segment;
    SectorIndex sector{};
    int loop = 0; ///< 0 for the outline, then the holes from 1.

    [[nodiscard]] bool is_free_standing() const { return loop == free_standing; }
};

/// One sector's sides, or none if it names an unknown vertex or has an open loop.
std::vector<TopologySide> trace_sides(const Map& map, const MapSector& sector);

/// Whether p is inside the sector with these sides, or on its boundary.
bool holds(std::span<const TopologySide> sides, Vec2 p);

/// Works on any map. Sector indices are positions in Map::sectors.
class Topology {
public:
    explicit Topology(const Map& map);

    [[nodiscard]] std::span<const TopologySide> sides() const { return sides_; }
    [[nodiscard]] const TopologySide& side(SideIndex index) const { return sides_[slot(index)]; }
    [[nodiscard]] std::span<const TopologySide> sides_of(SectorIndex sector) const;
    [[nodiscard]] SideIndex first_side_of(SectorIndex sector) const;

    // Each gives `none` when there is no such thing, and the first when there are several.
    [[nodiscard]] SectorIndex find(SectorId id) const;
    [[nodiscard]] SideIndex find(Wall directed) const;
    [[nodiscard]] SideIndex find(const SideRef& ref) const;

    /// The sectors that hold p. Those that only have it on their boundary count if none has it
    /// inside, and then only the first.
    [[nodiscard]] std::vector<SectorIndex> sectors_at(Vec2 p) const;

private:
    /// Where the wall is in sides_by_wall_, or would be put.
    [[nodiscard]] std::size_t bucket_of(Wall directed) const;

    std::vector<TopologySide> sides_;
    std::vector<std::size_t> first_sides_; ///< By sector, with one more entry at the end.
    std::unordered_map<SectorId, SectorIndex> sectors_by_id_;
    std::vector<std::optional<SectorId>> sector_ids_; ///< Nothing for an id that is repeated.
    std::vector<SideIndex>
        sides_by_wall_; ///< A hash table, probed linearly, at most a quarter full.
};

} // namespace lintel
