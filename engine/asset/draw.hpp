// 2D drawing on a canvas, for signs, overlays and diagrams. Everything is clipped to the canvas.
#pragma once

#include "asset/image.hpp"
#include "core/function_ref.hpp"
#include "core/geometry.hpp"

namespace lintel {

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

void fill_rect(const Canvas& canvas, Rect rect, Pixel color, double opacity = 1);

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

void fill_polygon(const Canvas& canvas, std::span<const Vec2> corners, Pixel color);

/// An antialiased line with round ends.
void draw_line(const Canvas& canvas, Segment line, double thickness, Pixel color,
               double opacity = 1);

/// In pixels, at size 1. Text is ASCII; any other byte shows as a question mark.
constexpr int text_line_height = 12;
int text_width(std::string_view text);

/// (x, y) is the top left corner, and each dot of the font is `size` pixels square.
void draw_text(const Canvas& canvas, int x, int y, int size, std::string_view text, Pixel color);

} // namespace lintel
