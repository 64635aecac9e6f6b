// The buffers of one band of rows, and which stages of a frame write and read each.
#pragma once

#include "asset/image.hpp"
#include "core/simd.hpp"
#include "raster/runs.hpp"

#include <limits>

namespace lintel {

/// The light on the primitive that is being painted, at some of its pixels. The rest are
/// interpolated from the nodes either side. Rows follow each other without gaps.
struct LightNodes {
    /// Fog is in green's high half, out of 8192.
    enum class Plane : std::uint8_t { red_blue, green, highlight_red_blue, highlight_green };
    std::array<AlignedVector<std::uint32_t>, 4> planes;
    AlignedVector<float> x; ///< From the screen's centre.
    AlignedVector<float> y;
    std::array<int, band_rows> starts{}; ///< Where each row's node for pixel 0 would be.
    int count = 0;

    [[nodiscard]] std::uint32_t* operator[](Plane plane) { return planes[slot(plane)].data(); }
};

/// Each row of a buffer has spare room after it, so kernels may write whole vectors.
struct Band {
    static constexpr float no_bound = std::numeric_limits<float>::infinity();

    int width = 0;
    std::size_t stride = 0;
    float left = 0; ///< The centre of the first row's first pixel, from the screen's.
    float top = 0;

    /// The frame's own rows. The span stage writes every pixel, and later stages draw over them.
    Canvas color;

    /// The depth buffer, as 1 / depth. The span stage fills it only where objects, particles or
    /// water lie. Opaque objects test and write it; lighting, water and translucency read it.
    AlignedVector<float> inverse_depth;

    // The stencil, in planes that do not limit each other.
    AlignedVector<std::uint32_t> view;  ///< Spans write which view they are in; objects test it.
    AlignedVector<std::uint32_t> count; ///< Shadow volumes and doors' caps count faces in it.
    AlignedVector<float> near_bound; ///< A door's mask writes it, as 1 / depth; its leaves test it.
    AlignedVector<float> far_bound;

    /// Only for frames with lights. The light stage writes it, and the span stage reads it. Opaque
    /// objects then reuse it for their own light.
    AlignedVector<std::uint32_t> light;

    // The G-buffer, only for frames with lights. Opaque objects and the material pass write it, and
    // the light kernels read it.
    AlignedVector<std::uint32_t>
        owner; ///< The instance that is yet to light the pixel; 0 for none.
    AlignedVector<std::uint32_t> normal;
    AlignedVector<Pixel> albedo;
    AlignedVector<Pixel> emissive; ///< Added after the light.
    /// High half: 2 * gloss. Low half: 256 * specular strength.
    AlignedVector<std::uint32_t> specular;

    /// Projected decals, premultiplied. The light stage writes them, and the span stage blends
    /// them.
    AlignedVector<Pixel> projected;
    Runs projected_runs; ///< Where `projected` has been cleared for use.

    LightNodes nodes;

    /// Only for frames with water. The water stage draws its grid of waves here, and reads it.
    AlignedVector<float> wave_inverse_depth;

    void resize(int pixels_across, bool is_lit = false, bool has_water = false);

    /// In 16-bit halves, where 1024 leaves a colour as it is. There is spare room before each row
    /// too.
    [[nodiscard]] std::uint32_t* red_blue(int row) { return &light[at(max_lanes, 2 * row)]; }
    [[nodiscard]] std::uint32_t* green(int row) { return &light[at(max_lanes, 2 * row + 1)]; }
    [[nodiscard]] std::size_t at(int x, int row) const { return slot(row) * stride + slot(x); }
};

} // namespace lintel
