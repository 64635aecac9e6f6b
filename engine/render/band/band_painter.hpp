// Draws one band of rows, from the strips' edges to finished pixels, while it is in the cache.
#pragma once

#include "render/band/object_painter.hpp"
#include "render/frame/stopwatch.hpp"
#include "render/lighting/light_painter.hpp"
#include "render/shade/shade.hpp"
#include "render/spans/rows.hpp"
#include "render/water/water_painter.hpp"

namespace lintel {

/// What all the bands of a frame share.
struct FrameWork {
    const Scene& scene;
    const Target& target;
    const ObjectList& objects;
    const DecalList& decals;
    const SplatList& splats;
    const WaterList& waters;
    const LightPlan* lights; ///< Null for a frame without any.
    const PixelRays& rays;   ///< In the upright eye's frame.
    const Reflection& reflection;
    bool is_reflection; ///< The target is a Reflection's picture.
    FrameObserver* observer;
    Stopwatch* stopwatch;

    void lap(Stage stage) const {
        if (stopwatch != nullptr) {
            stopwatch->lap(stage);
        }
    }
};

/// One for each thread. It owns the band's buffers, and lends them to each stage in turn.
class alignas(64) BandPainter {
public:
    explicit BandPainter(InstructionSet set)
        : shade_(shade_kernels(set)), objects_(set), lights_(set), water_(set) {}

    /// Makes room for any band of the frame, so that painting need not allocate.
    void reserve(const FrameWork& work, int columns, std::size_t edges_in_a_band);

    /// The band is counted in the fan's own rows.
    void paint(const FrameWork& work, const Fan& fan, std::span<const Strip> strips, int band,
               LightWorker& worker);

    /// The number of row spans shaded since reserve().
    [[nodiscard]] int spans() const { return spans_; }

private:
    void poison_scratch(std::uint64_t seed);

    /// The rows are the upright picture's, and lie in one bin.
    void paint_rows(const FrameWork& work, const Fan& fan, RowRange rows);
    void shade(const FrameWork& work, RowRange rows, const BandSpans& spans, PixelRun needs_depth);
    void finish_row(const FrameWork& work, Row& job);
    void paint_objects(const FrameWork& work, const Fan& fan, RowRange rows);
    void paint_translucent(const FrameWork& work, int bin, bool has_objects, bool has_water);

    Band band_;
    ShadeKernels shade_;
    ObjectPainter objects_;
    LightPainter lights_;
    WaterPainter water_;
    RowBuilder rows_;
    RowBuffers buffers_;
    Patches upright_;
    int spans_ = 0;
};

} // namespace lintel
