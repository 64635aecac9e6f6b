// Solid objects, as upright prisms in the coordinates of whatever moves among them.
#pragma once

#include "world/world.hpp"

namespace lintel {

struct Solid {
    ObjectId object{};
    std::array<Vec2, 8> corners; ///< Counter-clockwise.
    int count = 0;
    Range heights;

    [[nodiscard]] Segment edge(int i) const {
        return {corners[slot(i)], corners[slot((i + 1) % count)]};
    }

    /// p itself, if it is inside.
    [[nodiscard]] Vec2 nearest_to(Vec2 p) const;
};

/// Nothing if the object is not solid, or is well over `reach` from `near`. `to_sector` takes the
/// caller's coordinates to those of the link's sector.
std::optional<Solid> solid_of(const World& world, const SectorLink& link,
                              const Transform& to_sector, Vec2 near, double reach);

/// Finds the solids near a point, without trying all that a crowded sector holds. No object may be
/// added, moved or removed while it is in use.
class SolidFinder {
public:
    explicit SolidFinder(const World& world) : world_(world) {}

    /// Visits the sector link of each solid within `reach` of p, and perhaps others. `visit` may
    /// shorten the reach.
    template <class Visit>
    void for_each_near(SectorIndex sector, Vec2 p, const double& reach, const Visit& visit) {
        const std::span<const SectorLink> links = world_.links_in(sector);
        const Crowd* const crowd = links.size() > few ? crowd_in(sector) : nullptr;
        if (crowd == nullptr || !crowd->tree) {
            std::ranges::for_each(links, visit);
            return;
        }
        crowd->tree->for_each_where(
            [&](const Box& box) {
                return meet(box, {p - Vec2{reach, reach}, p + Vec2{reach, reach}});
            },
            [&](std::size_t i) { visit(links[crowd->solids[i]]); });
    }

private:
    /// A BVH is built for a sector with more objects than this, after more queries than this.
    static constexpr std::size_t few = 32;

    struct Crowd {
        std::size_t queries = 0;
        std::vector<std::size_t> solids; ///< Indices into the sector's links.
        std::optional<SegmentBvh> tree;  ///< Of the diagonals of their boxes.
    };

    const Crowd* crowd_in(SectorIndex sector);

    const World& world_;
    std::unordered_map<SectorIndex, Crowd> crowds_;
};

struct Entering {
    double fraction = 0;
    Vec3 normal;
};

/// Where a ray goes in. Nothing if it misses, or starts inside.
std::optional<Entering> ray_into(const Solid& solid, Vec3 from, Vec3 motion);

} // namespace lintel
