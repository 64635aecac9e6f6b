// Rasterises 2D rectangles, polygons, lines and pictures.
#include "asset/draw.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace lintel {
namespace {

/// The first pixel whose centre is at or past `at`, kept within [0, limit].
int pixel_from(double at, int limit) {
    const double inside = std::clamp(at - 0.5, 0.0, static_cast<double>(limit));
    const auto whole = static_cast<int>(inside);
    return whole < inside ? whole + 1 : whole;
}

/// Two neighbouring texels, and the weight of the second.
struct Taps {
    int first = 0;
    int second = 0;
    unsigned weight = 0;

    friend bool operator==(const Taps&, const Taps&) = default;
};

Taps taps_at(int pixel, Range span, int texels, bool is_smooth) {
    const double at = (pixel + 0.5 - span.low) / span.size() * texels - (is_smooth ? 0.5 : 0);
    const double inside = std::clamp(at, 0.0, texels - 1.0);
    const auto first = static_cast<int>(inside);
    return {first, std::min(first + 1, texels - 1), is_smooth ? weight_of(inside - first) : 0};
}

/// A clear texel's colour must not bleed into its neighbour's.
Pixel mixed_texels(Pixel a, Pixel b, unsigned weight) {
    return mixed(alpha_of(a) == 0 ? b & ~opaque : a, alpha_of(b) == 0 ? a & ~opaque : b, weight);
}

Pixel texel_between(const PictureView& picture, const Taps& column, const Taps& rows) {
    const auto along = [&](int row) {
        const Pixel* const texels = picture.pixels + slot(row) * slot(picture.width);
        return mixed_texels(texels[column.first], texels[column.second], column.weight);
    };
    return mixed_texels(along(rows.first), along(rows.second), rows.weight);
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

void fill_box(const Canvas& canvas, const Box& box, double radius, Pixel color, double opacity) {
    const Vec2 centre = centre_of(box);
    const Vec2 half = box.high - centre;
    radius = std::min({radius, half.x, half.y});
    const int left = pixel_from(box.low.x - 0.5, canvas.width);
    const int right = pixel_from(box.high.x + 0.5, canvas.width);
    const int inner_left = pixel_from(box.low.x + radius + 0.5, canvas.width);
    const int inner_right =
        std::max(pixel_from(box.high.x - radius - 0.5, canvas.width), inner_left);
    const int bottom = pixel_from(box.high.y + 0.5, canvas.height);
    for (int y = pixel_from(box.low.y - 0.5, canvas.height); y < bottom && radius >= 0; ++y) {
        const double down = std::abs(y + 0.5 - centre.y) - half.y + radius;
        const auto cover_at = [&](double x) {
            const double across = std::abs(x - centre.x) - half.x + radius;
            const double distance =
                across > 0 && down > 0 ? length(Vec2{across, down}) : std::max(across, down);
            return std::clamp(radius + 0.5 - distance, 0.0, 1.0) * opacity;
        };
        for (const auto& [from, to] :
             {std::pair{left, std::min(inner_left, right)}, {inner_right, right}}) {
            for (int x = from; x < to; ++x) {
                canvas.row(y)[x] = blend(canvas.row(y)[x], color, cover_at(x + 0.5));
            }
        }
        fill_rect(canvas, {inner_left, y, inner_right - inner_left, 1}, color, cover_at(centre.x));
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

void fill_polygon(const Canvas& canvas, std::span<const Vec2> corners, Pixel color,
                  double opacity) {
    std::vector<Segment> edges;
    edges.reserve(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        edges.push_back({corners[i], corners[(i + 1) % corners.size()]});
    }
    PolygonScanner().scan(edges, canvas.width, canvas.height, [&](int y, int from, int to) {
        fill_rect(canvas, {from, y, to - from, 1}, color, opacity);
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

void draw_picture(const Canvas& canvas, const Box& box, const PictureView& picture,
                  const PictureStyle& style) {
    if (picture.width == 0) {
        return;
    }
    const int left = pixel_from(box.low.x, canvas.width);
    std::vector<Taps> columns(slot(std::max(pixel_from(box.high.x, canvas.width) - left, 0)));
    for (int i = 0; i < count_of(columns); ++i) {
        columns[slot(i)] =
            taps_at(left + i, {box.low.x, box.high.x}, picture.width, style.is_smooth);
    }
    const unsigned weight = weight_of(style.opacity);
    const int bottom = pixel_from(box.high.y, canvas.height);

    // An enlarged picture repeats its rows, so each is worked out once.
    std::vector<Pixel> colors(columns.size());
    std::vector<unsigned> weights(columns.size());
    std::optional<Taps> last;
    for (int y = pixel_from(box.low.y, canvas.height); y < bottom; ++y) {
        const Taps rows = taps_at(y, {box.low.y, box.high.y}, picture.height, style.is_smooth);
        for (std::size_t i = std::exchange(last, rows) == rows ? columns.size() : 0;
             i < columns.size(); ++i) {
            const Taps& column = columns[i];
            if (i > 0 && column == columns[i - 1]) {
                colors[i] = colors[i - 1];
                weights[i] = weights[i - 1];
                continue;
            }
            const Pixel texel = texel_between(picture, column, rows);
            colors[i] = rgb(red_of(texel) * red_of(style.tint) / 255,
                            green_of(texel) * green_of(style.tint) / 255,
                            blue_of(texel) * blue_of(style.tint) / 255);
            weights[i] = alpha_of(texel) * weight / 255;
        }
        Pixel* const out = canvas.row(y) + left;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            out[i] = mixed(out[i], colors[i], weights[i]);
        }
    }
}

} // namespace lintel
