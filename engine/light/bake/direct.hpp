// Bakes direct light. A lamp shines from several of its points, and a luxel gets the share of them
// whose shafts it lies in.
#pragma once

#include "light/bake/charts.hpp"
#include "light/light_flood.hpp"

namespace lintel {

/// The points that each light shines from.
constexpr int lamp_points = 16;

/// One of them, in the unit ball. The first is the centre.
Vec3 lamp_point(int index);

/// All the shafts by which one image of a light comes into a sector, through one set of doors.
struct Arrival : LightImage {
    struct Part {
        const LightFlood* flood = nullptr;
        const LightFrustum* frustum = nullptr;
        unsigned points = 0; ///< A bit for each of the lamp's that it stands for.
    };

    LightEmitter emitter;
    DoorSet doors;
    std::vector<Part> parts;
    std::optional<SegmentBvh> tree; ///< Of the parts' boxes, if they are many.

    /// After the last part is added.
    void build_tree();

    /// It may skip those that miss the box.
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

/// `flood` must outlive them. Lights must be added in order.
void add_arrivals(LightIndex light, const LightEmitter& emitter, const LightFlood& flood, unsigned points,
                  Arrivals& arrivals);

/// The layers of one rectangle of a chart, each as large as the rectangle.
std::vector<DirectLayer> bake_direct(const World& world, const Arrivals& arrivals, ChartIndex index,
                                     const Chart& chart, LuxelRect rect);

/// Joins the layers of all a chart's rectangles, and trims them to what is lit.
void join_direct(const World& world, std::span<const DirectLayer> pieces, Chart& chart);

} // namespace lintel
