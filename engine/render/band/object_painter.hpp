// Draws a frame's objects over one band of the shaded world.
#pragma once

#include "render/frame/observer.hpp"
#include "render/lighting/light_painter.hpp"
#include "render/objects/cuts.hpp"
#include "render/objects/splats.hpp"

namespace lintel {

/// One thread's working memory.
class ObjectPainter {
public:
    explicit ObjectPainter(InstructionSet set) : kernels_(raster_kernels(set)) {}

    /// Makes room, so that painting need not allocate.
    void reserve(const ObjectList& list, const SplatList& splats);

    /// Some rows of the upright picture, within one bin and one fan.
    struct Task {
        const ObjectList* list = nullptr;
        Band* band = nullptr;
        BandPlace place;
        int first_row = 0;
        int end_row = 0;
        std::uint32_t* stencil = nullptr;  ///< The whole picture's, to mark masks in. Optional.
        LightPainter* lights = nullptr;    ///< For instances that use the G-buffer.
        FrameObserver* observer = nullptr; ///< Optional.
    };

    /// The band's first row is that of the bin. Its top, colour, inverse depth and views must be
    /// filled in.
    void paint_opaque(const Task& task);

    /// Draws the translucent primitives that paint_opaque() deferred, and splats, back to front.
    void paint_translucent(const SplatList& splats, Medium medium);

private:
    struct Translucent {
        float inverse_depth = 0;
        const Batch* batch = nullptr;
        const Primitive* primitive = nullptr;
    };

    struct Mask {
        const Batch* batch = nullptr;
        int number = 0;

        friend bool operator==(const Mask&, const Mask&) = default;
    };

    void paint_batch(const Batch& batch);
    void paint_masked(const Mask& mask);
    void paint_caps(const Mask& mask);
    void set_mask(const Mask& mask);
    void show_mask();
    void draw_masked(const Primitive& primitive);
    void report_masked_out(const Batch& batch);
    void draw(const Primitive& primitive, const Runs& limits, RasterState state,
              Overlay::Kind kind = Overlay::Kind::object);

    /// The hull of the primitives for which `is_wanted(primitive, job)` is true.
    template <class Wanted>
    [[nodiscard]] Runs hull_of(const Batch& batch, const Wanted& is_wanted) const;

    template <class Visit>
    void for_each_primitive(const Batch& batch, const Visit& visit) const;

    Runs everywhere_;
    Runs middle_;              ///< Where the mask keeps all of a leaf.
    std::array<Runs, 2> rims_; ///< The rest of the mask. The bounds are drawn only here.
    Runs scanned_;
    RasterKernels kernels_;
    Task task_;
    Mask mask_;
    float sparse_from_w_ = 0;      ///< A primitive that is nearer has sparse light nodes.
    PixelRun deferred_;            ///< Where the band's owners are in use.
    const Batch* batch_ = nullptr; ///< The batch being drawn.
    std::vector<Translucent> translucent_;
    SplatSorter splats_;
};

} // namespace lintel
