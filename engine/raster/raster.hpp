// Draws facets into a band of rows, against its depth and stencil.
#pragma once

#include "core/simd.hpp"
#include "raster/band.hpp"
#include "raster/runs.hpp"
#include "raster/shading.hpp"

namespace lintel {

/// A triangle, or a flat convex quadrilateral. x and y are pixels from the screen's centre, y
/// downward. A triangle's last corner is there twice.
struct Primitive {
    std::array<float, 4> x{};
    std::array<float, 4> y{};
    PixelRun across; ///< The pixels that it may cover.
    PixelRun down;
    Gradient w; ///< 1 / depth.
    Gradient u; ///< Over depth.
    Gradient v;
    Gradient shade; ///< Multiplies the light.
    MipSelector sharpness;
    std::int32_t job = 0; ///< For the caller.
    std::uint8_t corners = 3;
    std::optional<std::uint8_t> mipmap = 0; ///< If one serves for all of it.
    bool faces_away = false;
};

/// A normal's parts are whole numbers of ten bits, up to this.
constexpr float normal_unit = 500;

/// Right, down and ahead, on the side that shows.
using PrimitiveNormals = std::array<Gradient, 3>;

/// What varies over the facets of only some meshes. All gradients are over depth.
struct PrimitiveVaryings {
    struct Uv {
        Gradient u;
        Gradient v;
    };

    std::optional<std::array<Gradient, 4>> color;     ///< As VertexExtras::color.
    std::array<std::optional<Uv>, texture_slots> uvs; ///< Where they are not the facet's own.
};

/// A long facet's mipmap is chosen for each stretch of this many pixels from the screen's edge.
constexpr int mip_stretch = 32;

enum class DepthTest : std::uint8_t { always, nearer };
enum class BoundsTest : std::uint8_t { always, within, past_near };
enum class CountTest : std::uint8_t { always, zero, not_zero };
enum class CountOp : std::uint8_t { keep, zero, increment, decrement };
enum class Output : std::uint8_t { color, nothing, depth, near_bound, far_bound };

/// Colour that is not translucent also writes its depth. The count changes only when there is no
/// output.
struct RasterState {
    Output output = Output::color;
    DepthTest depth = DepthTest::nearer;
    BoundsTest bounds = BoundsTest::always;
    CountTest count = CountTest::always;
    CountOp on_pass = CountOp::keep;
    CountOp on_depth_fail = CountOp::keep;
    std::uint32_t first_view = 0;
    std::uint32_t views = 0; ///< From the first; 0 for any view.

    /// With these, opaque colour also writes the band's owner, normal and ambient light. Unless the
    /// owner is 0, the colour is then the bare texel.
    const PrimitiveNormals* normals = nullptr;
    std::uint32_t owner = 0;

    const PrimitiveVaryings* varyings = nullptr; ///< Optional.

    friend bool operator==(const RasterState&, const RasterState&) = default;
};

struct DrawState {
    std::span<const Pixel> texels;
    const Mipmap* mipmaps = nullptr;
    Coverage coverage = Coverage::solid;
    Brightness light;
    FogBlend fog;
    unsigned opacity = full_weight; ///< If it is translucent, this multiplies its texels'.
    Sampler sampler;
};

/// A soft disc that faces the eye. x and y are as a facet's.
struct Splat {
    float x = 0;
    float y = 0;
    float per_x = 0; ///< One over its radius in pixels.
    float per_y = 0;
    float w = 0;
    float softness = 0; ///< It shows fully where w is 1 / this over what is behind it.
    float opacity = 0;  ///< At its middle. Beyond full_weight, it has a solid core.
    Pixel color = 0;    ///< If the top byte is set it covers what is behind; if not, it adds to it.
    bool is_underwater = false; ///< For the caller.
    PixelRun across;
    PixelRun down;
};

struct RasterKernels {
    /// Gives the facet's runs within `limits`. Facets that share an edge share no pixel, and leave
    /// none between them.
    void (*scan)(const Primitive&, const Band&, const Runs& limits, Runs& runs);

    /// Widens each of `hull`'s runs to take in the facet's. Rows that it lacks must be inside out.
    void (*widen)(const Primitive&, const Band&, Runs& hull);

    void (*fill)(const Primitive&, const Runs&, const DrawState&, const RasterState&, Band&);

    /// `rows` are of the picture, and `top` is the band's first.
    void (*draw_splats)(std::span<const Splat* const>, PixelRun rows, int top, Band&);
};

RasterKernels raster_kernels(InstructionSet set);

} // namespace lintel
