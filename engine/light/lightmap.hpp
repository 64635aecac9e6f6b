// Lightmaps. Each image of each light has its own layer, so that a shadow, a switch or a door can
// remove exactly its contribution.
#pragma once

#include "core/linear.hpp"
#include "light/door_set.hpp"
#include "light/luxel.hpp"
#include "world/world.hpp"

namespace lintel {

class Lighting;

/// Bounced light is stored on a coarser grid, with one node per this many luxels each way.
constexpr int bounce_step = 4;

/// Luxels [x, x + width) by [y, y + height) of a chart.
struct LuxelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    friend bool operator==(const LuxelRect&, const LuxelRect&) = default;

    [[nodiscard]] std::size_t area() const { return slot(width) * slot(height); }
};

/// One image of a light, as seen from one sector.
struct LightImage {
    LightIndex light{};
    Transform frame; ///< From the light's frame to the sector's.

    friend bool operator==(const LightImage&, const LightImage&) = default;
};

struct DirectLayer : LightImage {
    DoorSet doors;
    /// At least 2 by 2 luxels. Its border is dark, except where it lies on the chart's edge.
    LuxelRect rect;
    std::vector<std::uint16_t> intensities; ///< Intensity per luxel, from 0 to full_intensity.

    friend bool operator==(const DirectLayer&, const DirectLayer&) = default;
};

/// The light and the doors whose state scales a bounce layer.
struct Dimmer {
    LightIndex light = LightIndex::none; ///< None stands for all steady lights.
    DoorSet doors;

    friend bool operator==(const Dimmer&, const Dimmer&) = default;
};

struct BounceLayer {
    Dimmer dimmer;
    std::vector<Luxel> nodes;

    friend bool operator==(const BounceLayer&, const BounceLayer&) = default;
};

/// The lightmap of a floor, a ceiling or a side.
struct Chart {
    Linear s; ///< From a point of its sector to its luxel's column, and to its row.
    Linear t;
    int width = 0; ///< One more than a multiple of bounce_step, as is the height; 0 for no chart.
    int height = 0;
    std::vector<DirectLayer> direct;
    std::vector<BounceLayer> bounce;

    [[nodiscard]] int nodes_across() const { return width / bounce_step + 1; }
    [[nodiscard]] int nodes_down() const { return height / bounce_step + 1; }
    [[nodiscard]] bool is_dark() const { return direct.empty() && bounce.empty(); }
};

/// Floors and ceilings come first, by sector, and then sides.
enum class ChartIndex : std::int32_t {};

inline ChartIndex chart_of_flat(SectorIndex sector, bool is_ceiling) {
    return ChartIndex{2 * number_of(sector) + (is_ceiling ? 1 : 0)};
}

inline ChartIndex chart_of_side(const World& world, SideIndex side) {
    return ChartIndex{2 * count_of(world.sectors()) + number_of(side)};
}

struct Lightmap {
    std::vector<Chart> charts;
    std::vector<bool> covers;                    ///< By sector: whether it has charts.
    std::vector<std::vector<LightImage>> images; ///< By sector, in order of light.
    double luxel = 0; ///< Luxel size: the map's setting, enlarged if that made too many.

    [[nodiscard]] const Chart& chart(ChartIndex index) const { return charts[slot(index)]; }
    [[nodiscard]] bool holds(SectorIndex sector, LightIndex light, LightKind kind,
                             const Transform& frame) const;
    [[nodiscard]] std::size_t luxels() const;
};

using LightmapPtr = std::shared_ptr<const Lightmap>;

/// The colour that the layer's intensities multiply now: black if its light is off, or one of its
/// doors is shut.
Luxel tint_now(const World& world, const Lighting& lighting, const DirectLayer& layer);

/// Changes whenever compose() would give another result.
std::uint64_t state_of(const World& world, const Lighting& lighting, const Chart& chart);

/// Adds up the layers as they are now. `nodes` is working memory.
void compose(const World& world, const Lighting& lighting, const Chart& chart,
             std::vector<Luxel>& luxels, std::vector<Luxel>& nodes);

/// The bounced light in the air over a point: the mean of the floor's and the ceiling's.
Luxel bounce_at(const World& world, const Lighting& lighting, SectorIndex sector, Vec2 p);

} // namespace lintel
