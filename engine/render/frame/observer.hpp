// Callbacks that let debug views watch the renderer work. A frame with an observer is swept by one
// thread, in order.
#pragma once

#include "render/frame/surface.hpp"

namespace lintel {

/// A span runs from its x to the next span's. A row's list ends with one that only marks its end.
struct RowSpan {
    const Surface* surface = nullptr;
    int x = 0;
};

class ObjectList;

class FrameObserver {
public:
    virtual void entered(const Fan& fan, const Beam& beam, const Window& window) = 0;
    virtual void found(const Fan& fan, const Piece& piece, const Surface& surface) = 0;

    /// The list lasts until the next frame.
    virtual void placed(const ObjectList& /*objects*/) {}

    /// If true, rows are also shaded by one thread, and each is reported to shaded().
    [[nodiscard]] virtual bool watches_rows() const { return false; }
    virtual void shaded(int /*y*/, std::span<const RowSpan> /*spans*/) {}

protected:
    ~FrameObserver() = default;
};

} // namespace lintel
