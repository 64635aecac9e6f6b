// Rasterises 2D rectangles, polygons and lines, and draws text with stb_easy_font.
#include "asset/draw.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>

namespace lintel {
namespace {

/// The first pixel whose centre is at or past `at`, kept within [0, limit].
int pixel_from(double at, int limit) {
    const double inside = std::clamp(at - 0.5, 0.0, static_cast<double>(limit));
    const auto whole = static_cast<int>(inside);
    return whole < inside ? whole + 1 : whole;
}

std::string drawable(std::string_view text) {
    std::string ascii(text);
    std::ranges::replace_if(ascii, [](char c) { return c != '\n' && (c < ' ' || c > '~'); }, '?');
    return ascii;
}

} // namespace

void fill_rect(const Canvas& canvas, Rect rect, Pixel color, double opacity) {
    const int right = std::min(rect.x + rect.width, canvas.width);
    const int bottom = std::min(rect.y + rect.height, canvas.height);
    const unsigned weight = weight_of(opacity);
    for (int y = std::max(rect.y, 0); y < bottom; ++y) {
        Pixel* const row = canvas.row(y);
        for (int x = std::max(rect.x, 0); x < right; ++x) {
            row[x] = weight == full_weight ? color : mixed(row[x], color, weight);
        }
    }
}

void PolygonScanner::scan(std::span<const Segment> edges, int width, int height,
                          FunctionRef<void(int, int, int)> span) {
    crossings_.resize(std::max(crossings_.size(), slot(height)));
    int top = height;
    int bottom = 0;
    for (const Segment& edge : edges) {
        // Always downward, so that two polygons agree on the edge that they share.
        const auto [a, b] = std::ranges::minmax(edge.a, edge.b, {}, &Vec2::y);
        const int first = pixel_from(a.y, height);
        const int end = pixel_from(b.y, height);
        if (first == end) {
            continue;
        }
        const double slant = (b.x - a.x) / (b.y - a.y);
        for (int y = first; y < end; ++y) {
            crossings_[slot(y)].push_back(pixel_from(a.x + slant * (y + 0.5 - a.y), width));
        }
        top = std::min(top, first);
        bottom = std::max(bottom, end);
    }
    for (int y = top; y < bottom; ++y) {
        std::vector<int>& row = crossings_[slot(y)];
        std::ranges::sort(row);
        for (std::size_t i = 1; i < row.size(); i += 2) {
            if (row[i - 1] < row[i]) {
                span(y, row[i - 1], row[i]);
            }
        }
        row.clear();
    }
}

void fill_polygon(const Canvas& canvas, std::span<const Vec2> corners, Pixel color) {
    std::vector<Segment> edges;
    edges.reserve(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        edges.push_back({corners[i], corners[(i + 1) % corners.size()]});
    }
    PolygonScanner().scan(edges, canvas.width, canvas.height, [&](int y, int from, int to) {
        fill_rect(canvas, {from, y, to - from, 1}, color);
    });
}

void draw_line(const Canvas& canvas, Segment line, double thickness, Pixel color, double opacity) {
    const double reach = thickness / 2 + 0.5;
    if (std::max(line.a.x, line.b.x) < -reach ||
        std::min(line.a.x, line.b.x) > canvas.width + reach) {
        return;
    }
    const Vec2 along = line.b - line.a;
    const double span = length(along);
    const Vec2 ahead = span > 0 ? along / span : Vec2{1, 0};
    const auto distance = [&](Vec2 offset) {
        const double progress = dot(offset, ahead);
        const double past_end = std::max(-progress, progress - span);
        const double aside = cross(ahead, offset);
        return past_end > 0 ? length(Vec2{past_end, aside}) : std::abs(aside);
    };
    const double per_row = along.y == 0 ? 0 : 1 / along.y;
    const int bottom = pixel_from(std::max(line.a.y, line.b.y) + reach, canvas.height);
    for (int y = pixel_from(std::min(line.a.y, line.b.y) - reach, canvas.height); y < bottom; ++y) {
        // Only the part of the line within reach of this row can touch it.
        const auto x_at = [&](double row, double if_level) {
            const double fraction = along.y == 0 ? if_level : (row - line.a.y) * per_row;
            return line.a.x + along.x * std::clamp(fraction, 0.0, 1.0);
        };
        const auto [left, right] =
            std::minmax({x_at(y + 0.5 - reach, 0), x_at(y + 0.5 + reach, 1)});
        Pixel* const row = canvas.row(y);
        const int end = pixel_from(right + reach, canvas.width);
        for (int x = pixel_from(left - reach, canvas.width); x < end; ++x) {
            const double cover = std::min(reach - distance(Vec2{x + 0.5, y + 0.5} - line.a), 1.0);
            row[x] = blend(row[x], color, cover * opacity);
        }
    }
}

int text_width(std::string_view text) {
    return stb_easy_font_width(drawable(text).data());
}

void draw_text(const Canvas& canvas, int x, int y, int size, std::string_view text, Pixel color) {
    struct Corner {
        float x;
        float y;
        float z;
        Pixel color;
    };
    using Stroke = std::array<Corner, 4>;
    constexpr std::size_t most_strokes_in_a_letter = 16;
    std::vector<Stroke> strokes(text.size() * most_strokes_in_a_letter);
    const int count = stb_easy_font_print(0, 0, drawable(text).data(), nullptr, strokes.data(),
                                          static_cast<int>(strokes.size() * sizeof(Stroke)));
    const auto pixels = [size](float dots) { return static_cast<int>(dots) * size; };
    for (const Stroke& stroke : std::span(strokes).first(slot(count))) {
        const Corner& from = stroke[0];
        const Corner& to = stroke[2];
        const Rect rect{x + pixels(from.x), y + pixels(from.y), pixels(to.x - from.x),
                        pixels(to.y - from.y)};
        fill_rect(canvas, rect, color);
    }
}

} // namespace lintel
