// A frame's decals, set up for shading with the spans that they lie on.
#pragma once

#include "raster/bins.hpp"
#include "render/repeats.hpp"
#include "render/surface.hpp"

namespace lintel {

/// One imprint in one view.
struct Stamp {
    PixelRun across;
    PixelRun down;
    std::uint64_t key = 0; ///< Its surface's.
    const Mipmap* mipmaps = nullptr;
    Gradient u; ///< In texture_repeats, over depth.
    Gradient v;
    Gradient kept;
    Sharpness sharpness;
    bool is_smooth = false;
};

class StampList {
public:
    void start() { marked_.clear(); }
    void add(std::span<const MarkedSurface> marked);

    /// After the last add.
    void set_up(const Scene& scene, const Lens& lens, const PixelRays& rays);

    [[nodiscard]] const Stamp* stamps() const { return stamps_.data(); }
    [[nodiscard]] int dropped() const { return budget_.refused(); }

    /// Those of one surface come in the order that they were laid.
    [[nodiscard]] std::span<const std::uint32_t> in(int bin) const {
        return stamps_.empty() ? std::span<const std::uint32_t>{} : bins_.in(bin);
    }

private:
    void drop_far_repeats();

    std::vector<const MarkedSurface*> marked_;
    std::vector<SeenImage> seen_;
    RepeatBudget budget_;
    std::vector<Stamp> stamps_;
    Bins bins_;
};

} // namespace lintel
