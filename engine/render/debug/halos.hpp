// Haloed lines: 3D lines drawn so that a nearer one cuts a gap in those that pass behind it.
#pragma once

#include "core/function_ref.hpp"
#include "render/objects/projector.hpp"

#include <vector>

namespace lintel {

constexpr Pixel wireframe_ground = 0x10141c;

/// Its buffers are reused from frame to frame.
class HaloedLines {
public:
    void start(const Lens& lens);

    /// Says whether a line shows at a pixel, where it has this inverse depth.
    using Test = FunctionRef<bool(int x, int y, float inverse_depth)>;

    /// The ends are in the upright eye's frame.
    void add(Vec3 a, Vec3 b, Pixel color, Test shows);

    /// One pass over the lines' depths.
    void draw(const Canvas& canvas) const;

private:
    struct Line {
        Vec3 a;
        Vec3 b;
        float slope = 0; ///< Change of inverse depth per pixel.
        Pixel color = 0;
    };

    [[nodiscard]] bool is_cut(int x, int y, int reach) const;

    Projector projector_;
    std::vector<Line> lines_;
    std::vector<float> inverse_depth_; ///< By pixel, of the nearest line; 0 for none.
    std::vector<std::uint32_t> owners_;
};

} // namespace lintel
