// The light on one part of an object's model: a grid of samples for each triangle that has been
// seen, at each spacing that it has been seen with.
#pragma once

#include "light/cache/object_light.hpp"
#include "light/cache/sample_spacing.hpp"

namespace lintel {

/// A triangle's samples. They span the parallelogram on two of its edges.
struct LightGrid {
    std::uint32_t first = 0; ///< Among the part's samples. Rows follow without gaps.
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::uint8_t corner = 0; ///< Where they start. Rows run toward the next corner.

    /// Much of a large grid may be hidden, or off its triangle. So it is lit as it is read.
    [[nodiscard]] bool is_large() const { return std::size_t{width} * height > 256; }
};

/// One side of a triangle, in view.
struct GridRequest {
    std::uint32_t triangle = 0;
    bool is_back = false;
    LightGrid grid; ///< The answer.
    int level = 0;
    int found = 0;
};

/// A part, as it is now.
struct PosedPart {
    const Model& model;
    const MeshPart& part;
    std::span<const Affine> pose;
    Posture posture;
    const MaterialParameters* displacement;
    double seconds;
};

class PartLight {
public:
    /// Samples are lit in blocks of 1 << this many, which take no notice of where grids end.
    static constexpr int block_shift = 6;

    /// Lays out the requested grids, and lights those that are not large. `eye` is in the object's
    /// frame. Returns false, and does nothing, if they would have more than `most_samples`.
    bool light(const PosedPart& posed, const ObjectLights& lights, Vec3 eye, SampleSpacing spacing,
               std::size_t most_samples, std::span<GridRequest> requests, LightWorker& worker);

    /// Lights a block of a large grid's samples. Any thread may call it, once the pass's calls of
    /// light() are over.
    void need_block(std::size_t index, LightWorker& worker) {
        if (std::atomic_ref(lit_[index]).load(std::memory_order_acquire) != lights_->changed) {
            claim_block(index, worker);
        }
    }

    // These are valid until light() is called again.
    [[nodiscard]] const ObjectLights& lights() const { return *lights_; }
    [[nodiscard]] const LightSample* samples() const { return samples_.data(); }
    [[nodiscard]] const std::uint16_t* shares_of(std::size_t image) const {
        return layers_[image].shares.data();
    }

    [[nodiscard]] std::size_t bytes() const;

private:
    static constexpr std::size_t block_samples = std::size_t{1} << block_shift;

    struct Triangle {
        std::array<float, 3> centre{};
        float radius = 0;
        std::array<float, 2> edges{};
        int first_grid = -1;
        std::uint8_t corner = 0;
        bool is_measured = false;
    };

    struct Grid : LightGrid {
        std::uint32_t triangle = 0;
        int next = -1; ///< Of the same triangle.
        int level = 0; ///< The samples are at most 2^level apart.
        bool is_back = false;
        std::uint64_t changed = 0; ///< As the lights' was, when it was last lit.
    };

    struct Block {
        std::size_t first_grid = 0;
        std::optional<AlignedBox> box; ///< Nothing until it is lit, or once it has grown.
    };

    /// One light's shares.
    struct Layer {
        std::vector<std::uint16_t> shares;
        std::vector<std::uint64_t> fingerprints; ///< By block. The lowest bit says if it has light.
    };

    struct Points;

    void set_pose(const PosedPart& posed);
    const Triangle& measured(std::uint32_t index);
    void add_grid(GridRequest& request);
    void place_points(std::size_t block, Points& points, const LightWorker& worker) const;
    void claim_block(std::size_t index, LightWorker& worker);

    /// Returns whether the layer's light has changed.
    bool light_layer(std::size_t block, std::size_t layer, Points& points, LightWorker& worker);

    /// `since` is the lights' `changed` when it was last lit.
    void light_block(std::size_t index, std::uint64_t since, LightWorker& worker);

    std::mutex mutex_;
    const MeshPart* part_ = nullptr;
    const ObjectLights* lights_ = nullptr;
    std::uint64_t pose_ = 0;
    std::vector<MeshVertex> vertices_; ///< In the object's frame.
    std::vector<Triangle> triangles_;
    std::vector<Grid> grids_;
    std::size_t count_ = 0;
    std::vector<Block> blocks_;
    std::vector<std::uint64_t> lit_; ///< By block: the lights' `changed`, when it was last lit.
    std::vector<Layer> layers_;
    std::vector<LightSample> samples_;
};

} // namespace lintel
