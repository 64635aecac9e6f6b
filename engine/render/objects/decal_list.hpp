// A frame's decals, set up for shading with the spans that they lie on.
#pragma once

#include "raster/bins.hpp"
#include "render/frame/repeats.hpp"
#include "render/frame/surface.hpp"

namespace lintel {

/// One decal piece, projected for one view.
struct ScreenDecal {
    PixelRun across;
    PixelRun down;
    std::uint64_t key = 0; ///< Its surface's key.
    const Mipmap* mipmaps = nullptr;
    Gradient u; ///< In texture_repeats, over depth.
    Gradient v;
    Gradient kept;
    MipSelector sharpness;
    bool is_smooth = false;
};

class DecalList {
public:
    void start() { decalled_.clear(); }
    void add(std::span<const DecalledSurface> decalled);

    /// After the last add.
    void set_up(const Scene& scene, const Lens& lens, const PixelRays& rays);

    [[nodiscard]] const ScreenDecal* decals() const { return decals_.data(); }
    [[nodiscard]] int dropped() const { return budget_.refused(); }

    /// The indices of a bin's decals. Those of one surface come in the order that they were laid.
    [[nodiscard]] std::span<const std::uint32_t> in(int bin) const {
        return decals_.empty() ? std::span<const std::uint32_t>{} : bins_.in(bin);
    }

private:
    void drop_far_repeats();

    std::vector<const DecalledSurface*> decalled_;
    std::vector<SeenImage> seen_;
    RepeatBudget budget_;
    std::vector<ScreenDecal> decals_;
    Bins bins_;
};

} // namespace lintel
