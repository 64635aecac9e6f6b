// 2D drawing on a canvas, for signs, overlays and diagrams. Everything is clipped to the canvas.
#pragma once

#include "asset/image.hpp"
#include "core/box.hpp"
#include "core/function_ref.hpp"

namespace lintel {

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

void fill_rect(const Canvas& canvas, Rect rect, Pixel color, double opacity = 1);

/// Antialiased, with its corners rounded by `radius`.
void fill_box(const Canvas& canvas, const Box& box, double radius, Pixel color, double opacity = 1);

/// Scan-converts polygons by the even-odd rule, sampling at pixel centres. It reuses its buffers
/// between calls.
class PolygonScanner {
public:
    /// The edges may come in any order.
    void scan(std::span<const Segment> edges, int width, int height,
              FunctionRef<void(int y, int from, int to)> span);

private:
    std::vector<std::vector<int>> crossings_; ///< By row.
};

void fill_polygon(const Canvas& canvas, std::span<const Vec2> corners, Pixel color,
                  double opacity = 1);

/// An antialiased line with round ends.
void draw_line(const Canvas& canvas, Segment line, double thickness, Pixel color,
               double opacity = 1);

/// Pixels with alpha, in rows from the top and without gaps.
struct PictureView {
    const Pixel* pixels = nullptr;
    int width = 0;
    int height = 0;
};

struct PictureStyle {
    Pixel tint = 0xffffff;
    double opacity = 1;
    bool is_smooth = true; ///< Bilinear, rather than nearest.
};

/// Stretches the picture over the box.
void draw_picture(const Canvas& canvas, const Box& box, const PictureView& picture,
                  const PictureStyle& style);

} // namespace lintel
