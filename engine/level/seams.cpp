// Compares the sectors at the two ends of each portal.
#include "level/seams.hpp"

#include "map/placing.hpp"

#include <set>

namespace lintel {
namespace {

/// Heights that differ by less than this look the same.
constexpr double same_clearance = 1.0 / 16;

class SeamFinder {
public:
    SeamFinder(const Map& map, const Topology& topology)
        : map_(map), topology_(topology), exits_(ordinary_exits_of(map, topology)) {
        for (const MapDoor& door : map.doors) {
            with_doors_.insert(topology.find(door.where));
        }
    }

    /// A portal of limited height is a doorway, and the rooms on its two sides need not match.
    void check(const MapPortal& portal) {
        portal_ = &portal;
        a_ = topology_.find(portal.a);
        b_ = topology_.find(portal.b);
        if (a_ == SideIndex::none || b_ == SideIndex::none || width(a_) == 0 || width(b_) == 0 ||
            portal.is_limited()) {
            return;
        }
        if (rises_at(a_, b_) || (!portal.one_way && rises_at(b_, a_))) {
            seams.push_back(
                {Seam::Kind::skyline, &portal, Severity::warning,
                 fmt::format("the portal from sector {} to {} has no height, so a strip "
                             "of wall rises from it to the sky",
                             number_of(portal.a.sector), number_of(portal.b.sector))});
        }
        const MapSector& a = sector(a_);
        const MapSector& b = sector(b_);
        compare(Seam::Kind::floor, "floor", a.floor.material, b.floor.material);
        compare(Seam::Kind::ceiling, "ceiling", a.ceiling.material, b.ceiling.material);
        compare(Seam::Kind::walls, "wall material", a.material, b.material);
        compare(Seam::Kind::light, "light", a.light, b.light);
        compare_clearances();
    }

    std::vector<Seam> seams;

private:
    [[nodiscard]] const MapSector& sector(SideIndex side) const {
        return map_.sectors[slot(topology_.side(side).sector)];
    }
    [[nodiscard]] double width(SideIndex side) const {
        return length(topology_.side(side).segment);
    }
    [[nodiscard]] bool is_outdoors(SideIndex side) const {
        return side != SideIndex::none && sector(side).ceiling.material == sky_material;
    }
    [[nodiscard]] bool rises_at(SideIndex here, SideIndex there) const {
        return is_outdoors(here) && is_outdoors(exits_[slot(here)]) && !is_outdoors(there);
    }

    [[nodiscard]] double clearance(SideIndex side) const {
        const Segment wall = topology_.side(side).segment;
        const Vec2 middle = lerp(wall.a, wall.b, 0.5);
        const MapSector& room = sector(side);
        return height_at(map_, room, room.ceiling, middle) -
               height_at(map_, room, room.floor, middle);
    }

    /// Nobody expects two rooms to match across a door, where one is outdoors and the other is not,
    /// or where no material is the same but the sky.
    [[nodiscard]] bool is_meant() const {
        const MapSector& a = sector(a_);
        const MapSector& b = sector(b_);
        return portal_->seam || with_doors_.contains(a_) || with_doors_.contains(b_) ||
               is_outdoors(a_) != is_outdoors(b_) ||
               (a.floor.material != b.floor.material && a.material != b.material &&
                (a.ceiling.material != b.ceiling.material || is_outdoors(a_)));
    }

    void add(Seam::Kind kind, const std::string& difference, double gap = 0) {
        seams.push_back({kind, portal_, is_meant() ? Severity::note : Severity::warning,
                         fmt::format("seam from sector {} to {}: {}", number_of(portal_->a.sector),
                                     number_of(portal_->b.sector), difference),
                         gap});
    }

    template <class Value>
    void compare(Seam::Kind kind, std::string_view what, const Value& a, const Value& b) {
        if (a != b) {
            add(kind, fmt::format("the {} is {} and then {}", what, a, b));
        }
    }

    void compare_clearances() {
        const double scale = width(b_) / width(a_);
        const double gap = clearance(b_) / scale - clearance(a_);
        if (std::abs(gap) >= same_clearance && !(is_outdoors(a_) && is_outdoors(b_))) {
            const bool resizes = std::abs(width(a_) - width(b_)) > portal_width_tolerance;
            add(Seam::Kind::clearance,
                fmt::format("the clearance is {:.6g} and then {:.6g}{}", clearance(a_),
                            clearance(b_) / scale,
                            resizes ? fmt::format(", as the portal resizes by {:.4g}", scale) : ""),
                gap);
        }
    }

    const Map& map_;
    const Topology& topology_;
    std::vector<SideIndex> exits_;
    std::set<SideIndex> with_doors_;
    const MapPortal* portal_ = nullptr;
    SideIndex a_{};
    SideIndex b_{};
};

} // namespace

std::vector<Seam> find_seams(const Map& map, const Topology& topology) {
    if (map.portals.empty()) {
        return {};
    }
    SeamFinder finder(map, topology);
    for (const MapPortal& portal : map.portals) {
        finder.check(portal);
    }
    return std::move(finder.seams);
}

} // namespace lintel
