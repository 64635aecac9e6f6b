// The rasteriser's interface: draws primitives into a band of rows, with depth and stencil tests.
#pragma once

#include "core/function_ref.hpp"
#include "core/simd.hpp"
#include "raster/band.hpp"
#include "raster/runs.hpp"
#include "raster/shading.hpp"

namespace lintel {

/// A triangle, or a flat convex quadrilateral. x and y are pixels from the screen's centre, y
/// downward. A triangle repeats its last corner.
struct Primitive {
    std::array<float, 4> x{};
    std::array<float, 4> y{};
    PixelRun across; ///< The pixels that it may cover.
    PixelRun down;
    Gradient w; ///< 1 / depth.
    Gradient u; ///< Divided by depth.
    Gradient v;
    Gradient shade; ///< Multiplies the light.
    MipSelector sharpness;
    float least_w = 0;    ///< At its corners.
    std::int32_t job = 0; ///< For the caller.
    std::uint8_t corners = 3;
    std::optional<std::uint8_t> mipmap = 0; ///< Set if one mip level serves for all of it.
    bool faces_away = false;
};

/// A unit normal's length when its components are stored as 10-bit integers.
constexpr float normal_unit = 500;

/// Right, down and ahead, on the side that shows.
using PrimitiveNormals = std::array<Gradient, 3>;

/// Interpolated attributes that only some meshes have. All gradients are divided by depth.
struct PrimitiveVaryings {
    struct Uv {
        Gradient u;
        Gradient v;
    };

    std::optional<std::array<Gradient, 4>> color; ///< As VertexExtras::color.
    /// Where they differ from the primitive's own.
    std::array<std::optional<Uv>, texture_slots> uvs;
};

/// A large primitive's mip level is chosen per block of this many pixels, counted from the screen's
/// edge.
constexpr int mip_stretch = 32;

enum class DepthTest : std::uint8_t { always, nearer };
enum class BoundsTest : std::uint8_t { always, within, past_near };
enum class CountTest : std::uint8_t { always, zero, not_zero };
enum class CountOp : std::uint8_t { keep, zero, increment, decrement };
enum class Output : std::uint8_t { color, nothing, depth, near_bound, far_bound };

/// Colour is always depth-tested, and writes its depth unless it is translucent. The count changes
/// only when there is no output.
struct RasterState {
    Output output = Output::color;
    DepthTest depth = DepthTest::nearer;
    BoundsTest bounds = BoundsTest::always;
    CountTest count = CountTest::always;
    CountOp on_pass = CountOp::keep;
    CountOp on_depth_fail = CountOp::keep;
    std::uint32_t first_view = 0;
    std::uint32_t views = 0; ///< From the first; 0 for any view.

    /// If it is set, opaque colour also writes the band's owner.
    std::optional<std::uint32_t> owner;

    /// With these, opaque colour is the bare texel, and writes the band's normal and ambient light.
    const PrimitiveNormals* normals = nullptr;

    /// Optional. It lights opaque colour in place of the DrawState, by filling in the band's light
    /// nodes for the runs. Only the rows whose bits are set are wanted.
    const FunctionRef<void(const Runs&, unsigned rows)>* light_nodes = nullptr;
    bool has_sparse_nodes = true; ///< One for each 4 by 2 pixels, instead of one for each pixel.
    bool has_highlights = false;  ///< The nodes' highlights are filled in too.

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
    bool is_smooth = false; ///< Bilinear filtering.
    bool is_blank = false;  ///< With light nodes, every texel is blank_color.
};

/// A soft ellipse or a picture that faces the eye, for a particle. x and y are as a Primitive's.
struct Splat {
    float x = 0;
    float y = 0;
    /// How a step across and a step down move in its own axes, which run from -1 to 1.
    std::array<float, 2> per_x{};
    std::array<float, 2> per_y{};
    float w = 0;
    Gradient most_w{0, 0, Band::no_bound}; ///< A plane that it never comes in front of.
    float softness = 0; ///< It is fully visible once w exceeds the depth buffer's by 1 / this.
    float opacity = 0;  ///< At its middle. Beyond full_weight, it has a solid core.
    Pixel color = 0;    ///< If the top byte is set it covers what is behind; if not, it adds to it.
    /// For a picture: two of its frames, or null, and how far it is from the first to the second.
    std::array<const Mipmap*, 2> frames{};
    std::uint8_t between = 0;
    std::uint8_t cover = 0;     ///< How much of what is behind a picture's opaque texels hide.
    bool is_underwater = false; ///< For the caller.
    PixelRun across;
    PixelRun down;
    std::uint32_t first_view = 0; ///< As in a RasterState.
    std::uint32_t views = 0;
};

struct RasterKernels {
    /// Scan-converts the primitive within `limits`. Primitives that share an edge share no pixel,
    /// and leave no gap between them.
    void (*scan)(const Primitive&, const Band&, const Runs& limits, Runs& runs);

    /// Widens each of `hull`'s runs to include the primitive's. Its empty rows must have from > to.
    void (*widen)(const Primitive&, const Band&, Runs& hull);

    void (*fill)(const Primitive&, const Runs&, const DrawState&, const RasterState&, Band&);

    /// `rows` are of the picture, and `top` is the band's first.
    void (*draw_splats)(std::span<const Splat* const>, const Pixel* texels, PixelRun rows, int top,
                        Band&);
};

RasterKernels raster_kernels(InstructionSet set);

} // namespace lintel
