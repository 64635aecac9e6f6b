// Bakes direct light. A lamp shines from several of its points, and a luxel gets the share of them
// whose shafts it lies in.
#pragma once

#include "light/bake/charts.hpp"
#include "light/shine.hpp"

namespace lintel {

/// The points that each light shines from.
constexpr int lamp_points = 16;

/// One of them, in the unit ball. The first is the centre.
Vec3 lamp_point(int index);

/// All the shafts by which one image of a light comes into a sector, through one set of doors.
struct Arrival : LightImage {
    struct Part {
        const Shine* shine = nullptr;
        const Shaft* shaft = nullptr;
        unsigned points = 0; ///< A bit for each of the lamp's that it stands for.
    };

    Emitter emitter;
    DoorSet doors;
    std::vector<Part> parts;
};

/// By sector.
using Arrivals = std::vector<std::vector<Arrival>>;

/// `shine` must outlive them. Lights must be added in order.
void add_arrivals(LightIndex light, const Emitter& emitter, const Shine& shine, unsigned points,
                  Arrivals& arrivals);

/// The layers of one rectangle of a chart, each as large as the rectangle.
std::vector<DirectLayer> bake_direct(const World& world, const Arrivals& arrivals, ChartIndex index,
                                     const Chart& chart, LuxelRect rect);

/// Joins the layers of all a chart's rectangles, and trims them to what is lit.
void join_direct(const World& world, std::span<const DirectLayer> pieces, Chart& chart);

} // namespace lintel
