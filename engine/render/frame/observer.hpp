// Callbacks that let debug views watch the renderer work. A frame with an observer is swept by one
// thread, in order.
#pragma once

#include "core/function_ref.hpp"
#include "raster/raster.hpp"
#include "render/frame/surface.hpp"

namespace lintel {

/// A span runs from its x to the next span's. A row's list ends with one that only marks its end.
struct RowSpan {
    const Surface* surface = nullptr;
    int x = 0;
};

class ObjectList;
struct DrawJob;

/// Something that is painted over the spans of one band.
struct Overlay {
    enum class Kind : std::uint8_t {
        object,
        masked_out, ///< A door's leaf as it would be with no mask. It is not to be painted.
        particles,
        water
    };

    Kind kind = Kind::object;
    const Band* band = nullptr;

    // Only for the first two kinds.
    const Runs* runs = nullptr;
    const Primitive* primitive = nullptr;
    const DrawJob* job = nullptr;
    const RasterState* state = nullptr;
};

class FrameObserver {
public:
    virtual void entered(const Fan& fan, const Beam& beam, const Window& window) = 0;
    virtual void found(const Fan& fan, const Piece& piece, const Surface& surface) = 0;

    /// The list lasts until the next frame.
    virtual void placed(const ObjectList& /*objects*/) {}

    /// If true, rows are also shaded by one thread, and each is reported to shaded().
    [[nodiscard]] virtual bool watches_rows() const { return false; }
    virtual void shaded(int /*y*/, std::span<const RowSpan> /*spans*/) {}

    /// Only if it watches rows. It can compare the band before and after it calls `paint`.
    virtual void paints(const Overlay& /*overlay*/, FunctionRef<void()> /*paint*/) {}

protected:
    ~FrameObserver() = default;
};

/// `observer` may be null.
template <class Paint>
void paint_observed(FrameObserver* observer, const Overlay& overlay, const Paint& paint) {
    observer != nullptr ? observer->paints(overlay, paint) : paint();
}

} // namespace lintel
