// The light on one floor, ceiling or side: its lightmap as it is now, and a quadtree of finer tiles
// where objects cast shadows on it.
#pragma once

#include "light/cache/sample_kernels.hpp"
#include "light/cache/sample_spacing.hpp"

#include <utility>

namespace lintel {

/// The shadows that baked lights may cast in one sector.
class SectorShadows {
public:
    struct Image {
        LightImage image;
        LightKind kind = LightKind::point;
        Slice shadows;
    };

    /// Any thread may call it, and then read the rest.
    void refresh(const LightScene& scene, SectorIndex sector, LightWorker& worker);

    std::vector<Image> images;
    std::vector<PlacedShadow> shadows;
    std::uint64_t inputs = 0; ///< A fingerprint of all that the lists depend on.

private:
    std::mutex mutex_;
    std::uint64_t frame_ = 0;
};

/// A square of a chart, in luxels.
struct LightTile {
    static constexpr int cells = 32;

    float left = 0;
    float top = 0;
    float size = 0;
    const LightSample* samples = nullptr; ///< cells + 1 in a row. Null if the square has no shadow.
    int rows = 0;                         ///< Fewer than that at the chart's edge.

    [[nodiscard]] bool holds(float s, float t) const {
        return s >= left && s < left + size && t >= top && t < top + size;
    }
};

/// Where a chart is seen from.
struct ChartView {
    float s = 0; ///< The point under the eye, in luxels.
    float t = 0;
    float height = 0;
    SampleSpacing spacing;
};

class ChartLight {
public:
    /// True the first time in each frame. The caller must then refresh it.
    bool claim(std::uint64_t frame) { return std::exchange(frame_, frame) != frame; }

    /// `shadows` is null if it is to have none.
    void refresh(const LightScene& scene, ChartIndex index, const SectorShadows* shadows,
                 LightWorker& worker);

    /// The sum of the chart's layers.
    [[nodiscard]] const LightSample* lightmap() const { return lightmap_.data(); }
    [[nodiscard]] bool has_shadows() const { return !candidates_.empty(); }
    [[nodiscard]] ChartView view_from(Vec3 eye, SampleSpacing spacing) const;

    /// The tile round a point of the chart, brought up to date. Any thread may call it.
    LightTile tile_at(float s, float t, const ChartView& view, LightWorker& worker);

    [[nodiscard]] std::uint64_t frame() const { return frame_; }

    /// Between frames. Drops the tiles that no frame since this one has used, and returns the bytes
    /// that the chart still holds.
    std::size_t trim(std::uint64_t oldest_frame);

private:
    static constexpr int tile_samples =
        ((LightTile::cells + 1) * (LightTile::cells + 1) + max_lanes - 1) / max_lanes * max_lanes;

    /// A shadow that may fall on a layer.
    struct Candidate {
        int layer = 0;
        const PlacedShadow* shadow = nullptr;
    };

    /// What shadows take from one layer.
    struct Loss {
        int layer = 0;
        std::uint64_t shadows = 0;         ///< Their fingerprint.
        std::vector<std::uint16_t> shares; ///< Empty if they take nothing.
    };

    struct Node {
        std::mutex mutex;
        std::atomic<std::uint64_t> culled = 0; ///< The frame of the change that it has followed.
        std::atomic<std::uint64_t> lit = 0;
        std::atomic<std::uint64_t> used = 0;
        std::atomic<Node*> first_child = nullptr;
        std::vector<Node> children;
        std::vector<Candidate> candidates; ///< In order of layer.
        std::vector<Loss> losses;
        std::uint64_t sum = 0; ///< A fingerprint of what the samples were made from.
        std::vector<LightSample> samples;

        /// Returns the first of its four children, which it makes if need be.
        Node* divided(LightWorker& worker);

        /// Not counting its children's.
        [[nodiscard]] std::size_t bytes() const;
        std::size_t trim(std::uint64_t oldest_frame);
    };

    void compose_lightmap(const LightScene& scene, LightWorker& worker);
    void find_candidates(const SectorShadows& shadows);
    [[nodiscard]] OrientedBox box_of(Box luxels) const;
    [[nodiscard]] std::size_t own_bytes() const;
    void cull(Node& node, std::span<const Candidate> from, const Box& square,
              LightWorker& worker) const;
    void find_loss(Loss& loss, std::span<const Candidate> candidates, const Box& square,
                   const SamplePoints& points, LightWorker& worker) const;
    void light(Node& node, const Box& square, LightWorker& worker) const;

    const Chart* chart_ = nullptr;
    Affine to_sector_; ///< From luxels.
    float luxel_width_ = 0;
    float luxel_height_ = 0;
    std::uint64_t frame_ = 0;
    std::uint64_t state_ = 0;
    std::uint64_t shadow_inputs_ = 0;
    std::uint64_t shadows_changed_ = 0; ///< In which frame.
    std::uint64_t changed_ = 0;
    std::vector<LightSample> lightmap_;
    std::vector<LightSample> tints_; ///< By layer.
    std::vector<Candidate> candidates_;
    std::vector<Node> roots_;
};

} // namespace lintel
