// Builds a Topology: turns loops of either winding into directed sides, and indexes them.
#include "map/topology.hpp"

#include "core/box.hpp"

#include <algorithm>
#include <bit>

namespace lintel {
namespace {

/// False if the sector cannot be traced.
bool trace(const Map& map, const MapSector& sector, SectorIndex index,
           std::vector<TopologySide>& sides) {
    const auto add = [&](Wall wall, int loop) {
        const MapVertex* const from = map.vertices.find(wall.from);
        const MapVertex* const to = map.vertices.find(wall.to);
        if (from != nullptr && to != nullptr) {
            sides.push_back({wall, {from->at, to->at}, index, loop});
        }
        return from != nullptr && to != nullptr;
    };
    const auto add_loop = [&](const Loop& loop, int number) {
        const std::size_t first = sides.size();
        double twice_area = 0;
        for (std::size_t i = 0; i < loop.size(); ++i) {
            if (!add({loop[i], loop[(i + 1) % loop.size()]}, number)) {
                return false;
            }
            const Vec2 start = sides[first].segment.a;
            twice_area += cross(sides.back().segment.a - start, sides.back().segment.b - start);
        }
        if (loop.size() >= 3 && (twice_area >= 0) != (number == 0)) {
            const std::span<TopologySide> added = std::span(sides).subspan(first);
            std::ranges::reverse(added.first(added.size() - 1));
            for (TopologySide& side : added) {
                side.wall = side.wall.reversed();
                std::swap(side.segment.a, side.segment.b);
            }
        }
        return loop.size() >= 3;
    };
    bool is_whole = add_loop(sector.outline, 0);
    for (int i = 0; i < count_of(sector.holes); ++i) {
        is_whole = is_whole && add_loop(sector.holes[slot(i)], i + 1);
    }
    for (const Wall wall : sector.walls) {
        is_whole = is_whole && add(wall, TopologySide::free_standing) &&
                   add(wall.reversed(), TopologySide::free_standing);
    }
    return is_whole;
}

enum class Containment { outside, boundary, inside };

Containment containment(std::span<const TopologySide> sides, Vec2 p) {
    constexpr double on_the_line = 1e-7;
    int winding = 0;
    for (const TopologySide& side : sides) {
        if (!meet(box_around(side.segment, on_the_line), ray_east_of(p))) {
            continue;
        }
        if (distance_to(side.segment, p) < on_the_line) {
            return Containment::boundary;
        }
        winding += winding_contribution(side.segment, p);
    }
    return winding > 0 ? Containment::inside : Containment::outside;
}

} // namespace

std::vector<TopologySide> trace_sides(const Map& map, const MapSector& sector) {
    std::vector<TopologySide> sides;
    if (!trace(map, sector, SectorIndex::none, sides)) {
        sides.clear();
    }
    return sides;
}

bool holds(std::span<const TopologySide> sides, Vec2 p) {
    return containment(sides, p) != Containment::outside;
}

Topology::Topology(const Map& map) {
    sides_.reserve(2 * map.vertices.size());
    for (const MapSector& sector : map.sectors) {
        const SectorIndex index{count_of(first_sides_)};
        first_sides_.push_back(sides_.size());
        const bool is_first = sectors_by_id_.emplace(sector.id, index).second;
        sector_ids_.push_back(is_first ? std::optional(sector.id) : std::nullopt);
        if (!trace(map, sector, index, sides_)) {
            sides_.resize(first_sides_.back());
        }
    }
    first_sides_.push_back(sides_.size());

    sides_by_wall_.assign(std::bit_ceil(4 * sides_.size() + 1), SideIndex::none);
    for (int i = count_of(sides_); i-- > 0;) {
        sides_by_wall_[bucket_of(sides_[slot(i)].wall)] = SideIndex{i};
    }
}

std::size_t Topology::bucket_of(Wall directed) const {
    const std::size_t mask = sides_by_wall_.size() - 1;
    const std::size_t hash =
        (slot(directed.from) * 0x9e3779b97f4a7c15U + slot(directed.to) * 0xbf58476d1ce4e5b9U) >>
        32U;

    // Double hashing. The first probe keeps neighbouring vertices together, for the cache's sake.
    std::size_t bucket = (slot(directed.from) * 8 + (hash >> 29U)) & mask;
    while (sides_by_wall_[bucket] != SideIndex::none &&
           side(sides_by_wall_[bucket]).wall != directed) {
        bucket = (bucket + (hash | 1U)) & mask;
    }
    return bucket;
}

std::span<const TopologySide> Topology::sides_of(SectorIndex sector) const {
    const std::size_t first = first_sides_[slot(sector)];
    return sides().subspan(first, first_sides_[slot(sector) + 1] - first);
}

SideIndex Topology::first_side_of(SectorIndex sector) const {
    return static_cast<SideIndex>(first_sides_[slot(sector)]);
}

SectorIndex Topology::find(SectorId id) const {
    const auto found = sectors_by_id_.find(id);
    return found == sectors_by_id_.end() ? SectorIndex::none : found->second;
}

SideIndex Topology::find(Wall directed) const {
    return sides_by_wall_[bucket_of(directed)];
}

SideIndex Topology::find(const SideRef& ref) const {
    for (const Wall wall : {ref.wall, ref.wall.reversed()}) {
        const SideIndex index = find(wall);
        if (index != SideIndex::none && sector_ids_[slot(side(index).sector)] == ref.sector) {
            return index;
        }
    }
    return SideIndex::none;
}

std::vector<SectorIndex> Topology::sectors_at(Vec2 p) const {
    std::vector<SectorIndex> inside;
    std::vector<SectorIndex> bordering;
    for (int i = 0; i + 1 < count_of(first_sides_); ++i) {
        const Containment where = containment(sides_of(SectorIndex{i}), p);
        if (where == Containment::inside) {
            inside.push_back(SectorIndex{i});
        } else if (where == Containment::boundary && bordering.empty()) {
            bordering.push_back(SectorIndex{i});
        }
    }
    return inside.empty() ? bordering : inside;
}

} // namespace lintel
