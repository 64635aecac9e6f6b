// Triangle setup: turns camera-space vertices into screen-space primitives.
#pragma once

#include "raster/raster.hpp"

namespace lintel {

/// Nothing nearer than this, in the viewer's units, is drawn.
constexpr float near_plane = 1.0F / 16;

using Floats3 = std::array<float, 3>;

struct ClipVertex {
    float x = 0; ///< On the screen, times depth.
    float y = 0;
    float depth = 0;
    float u = 0; ///< In texture_repeats.
    float v = 0;
    float shade = 1;
    Floats3 normal{}; ///< Right, down and ahead.

    // Set by PrimitiveSetup::project.
    float screen_x = 0;
    float screen_y = 0;
    float w = 0;
    unsigned outside = 0;
};

enum class Facing : std::uint8_t { front, both };

class PrimitiveSetup {
public:
    /// `pixel_size` is in the viewer's units, at a depth of one.
    PrimitiveSetup(int width, int height, double pixel_size);

    void project(ClipVertex& vertex) const {
        const bool is_on_screen = vertex.depth >= near_plane &&
                                  std::abs(vertex.x) <= half_width_ * vertex.depth &&
                                  std::abs(vertex.y) <= half_height_ * vertex.depth;
        vertex.outside = is_on_screen ? 0 : planes_outside(vertex);
        vertex.w = 1 / std::max(vertex.depth, near_plane);
        vertex.screen_x = vertex.x * vertex.w;
        vertex.screen_y = vertex.y * vertex.w;
    }

    /// False if these projected corners all lie between two rows or two columns of pixels.
    [[nodiscard]] bool might_cover(std::span<const ClipVertex> corners) const;

    struct Look {
        std::int32_t job = 0;
        Facing faces = Facing::front;
        bool is_mirrored = false; ///< So that the front runs clockwise.
        float texels = 0;     ///< For each of the viewer's units; 0 for the first mipmap always.
        bool is_bare = false; ///< Only its depth is wanted.
        /// Optional. It is made as long as the list of primitives.
        std::vector<PrimitiveNormals>* normals = nullptr;
    };

    /// Clips a triangle of projected corners, and appends whatever might cover a pixel.
    void add(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c, const Look& look,
             std::vector<Primitive>& primitives) const;

    /// The same for a flat, convex quadrilateral.
    void add(const std::array<ClipVertex, 4>& corners, const Look& look,
             std::vector<Primitive>& primitives) const;

private:
    void clip(const std::array<ClipVertex, 3>& corners, const Look& look,
              std::vector<Primitive>& primitives) const;
    /// For a triangle, `d` is `c`.
    void emit(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c, const ClipVertex& d,
              const Look& look, std::vector<Primitive>& primitives) const;
    [[nodiscard]] unsigned planes_outside(const ClipVertex& vertex) const;
    [[nodiscard]] float room(const ClipVertex& vertex, unsigned plane) const;

    int width_;
    int height_;
    float half_width_;
    float half_height_;
    float guard_; ///< Corners up to this far from the centre need no clipping.
    double pixel_size_;
};

} // namespace lintel
