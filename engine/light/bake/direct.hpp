// Bakes direct light with soft shadows. Each light is flooded from several sample points, and a
// luxel is lit by the fraction of them whose light frusta contain it.
#pragma once

#include "light/bake/charts.hpp"
#include "light/light_flood.hpp"

namespace lintel {

/// The number of sample points on each light.
constexpr int lamp_points = 16;

/// A sample point, in the unit ball. The first is the centre.
Vec3 lamp_point(int index);

/// All the frusta by which one image of a light enters a sector, through one set of doors.
struct Arrival : LightImage {
    struct Part {
        const LightFlood* flood = nullptr;
        const LightFrustum* frustum = nullptr;
        unsigned points = 0; ///< A bit for each lamp sample point that this frustum stands for.
    };

    LightEmitter emitter;
    DoorSet doors;
    std::vector<Part> parts;
    std::optional<SegmentBvh> tree; ///< A BVH of the parts' boxes, if there are many.

    /// Call it after the last part is added.
    void build_tree();

    /// Visits the parts, and may skip those that miss the box.
    template <class Visit>
    void for_each_part_in(const Box& box, const Visit& visit) const {
        if (tree) {
            tree->for_each_in(box, [&](std::size_t i) { visit(parts[i]); });
        } else {
            std::ranges::for_each(parts, visit);
        }
    }
};

/// By sector.
using Arrivals = std::vector<std::vector<Arrival>>;

/// `flood` must outlive `arrivals`. Lights must be added in index order.
void add_arrivals(LightIndex light, const LightEmitter& emitter, const LightFlood& flood,
                  unsigned points, Arrivals& arrivals);

/// The layers of one rectangle of a chart, each as large as the rectangle.
std::vector<DirectLayer> bake_direct(const World& world, const Arrivals& arrivals, ChartIndex index,
                                     const Chart& chart, LuxelRect rect);

/// Joins the layers of all a chart's rectangles, and trims them to what is lit.
void join_direct(const World& world, std::span<const DirectLayer> pieces, Chart& chart);

} // namespace lintel
