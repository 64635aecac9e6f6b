// Shadow maps. Each caster has its own for each light, fitted tightly: no texel is wasted on empty
// space, no map is cut by a portal, and moving one object invalidates no other's map.
#pragma once

#include "light/occluder.hpp"
#include "raster/bins.hpp"

namespace lintel {

/// A lookup compares this many texels each way, with half weight on the outer ones.
constexpr int filter_taps = 4;

/// Depths are seven bits, so that four can be compared in one word.
constexpr unsigned farthest_level = 127;

/// In texels. An object is looked up this far off its surface, since it may be in the map itself.
constexpr float normal_bias = 2.2F;

/// One projection from the light. A caster that is close round the light needs several cube faces.
struct ShadowFace {
    // From the caster's frame. Texels are at u / w and v / w, where a lookup's first tap is 0.
    Linear u;
    Linear v;
    Linear w;
    Linear level;
    Box valid;          ///< The texel range that lookups may use.
    Vec3 axis;          ///< Of unit length.
    double texel = 0;   ///< A texel's size at the caster.
    double nearest = 0; ///< The caster's distance along the axis.
    int width = 0;
    int height = 0;
    std::size_t first = 0; ///< In the map's columns.
};

struct ShadowMap {
    std::vector<ShadowFace> faces;

    /// For each texel, its depth level and those of the three below it, from the low byte up. A
    /// point at or beyond that level is in shadow. Empty if nothing was drawn.
    std::vector<std::uint32_t> columns;
};

/// One thread's working memory.
class ShadowMapper {
public:
    explicit ShadowMapper(InstructionSet set) : kernels_(raster_kernels(set)) {}

    /// The faces cover the whole occluder, though solid triangles are drawn only if `draws_solids`.
    void draw(const ShadowCause& cause, const Occluder& occluder, bool draws_solids,
              const Materials& materials, ShadowMap& map);

private:
    void set_up(const ShadowCause& cause, const Occluder& occluder, bool draws_solids,
                const ShadowFace& face);
    void rasterise(const ShadowCause& cause, const Occluder& occluder, const Materials& materials,
                   const ShadowFace& face);

    RasterKernels kernels_;
    BinnedPrimitives primitives_;
    Band band_;
    std::vector<Pixel> colors_; ///< Scratch: cut-outs are drawn in colour, which is discarded.
    std::vector<std::uint8_t> levels_;
};

} // namespace lintel
