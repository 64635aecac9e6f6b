// Clips and projects triangles, and computes their gradients. Only the near plane and a wide guard
// band are clipped against; scan conversion handles the screen's edges.
#include "raster/setup.hpp"

#include <limits>
#include <utility>

namespace lintel {
namespace {

constexpr unsigned clipping_planes = 5;
constexpr unsigned needs_clipping = (1U << clipping_planes) - 1;

ClipVertex between(const ClipVertex& a, const ClipVertex& b, float t) {
    const auto mix = [t](float from, float to) { return from + (to - from) * t; };
    return {mix(a.x, b.x),
            mix(a.y, b.y),
            mix(a.depth, b.depth),
            mix(a.u, b.u),
            mix(a.v, b.v),
            mix(a.shade, b.shade),
            {mix(a.normal[0], b.normal[0]), mix(a.normal[1], b.normal[1]),
             mix(a.normal[2], b.normal[2])}};
}

/// The pixels whose centres may lie in the range, on a screen axis of `count` pixels.
[[gnu::always_inline]] inline PixelRun pixels_between(float least, float most, int count) {
    constexpr float rounding = 1.0F / 64;
    const float first = static_cast<float>(1 - count) / 2;
    return {first_pixel_from(least - first - rounding, count),
            first_pixel_from(most - first + rounding, count)};
}

PixelRun pixels_among(const std::array<float, 4>& at, int count) {
    return pixels_between(std::min(std::min(at[0], at[1]), std::min(at[2], at[3])),
                          std::max(std::max(at[0], at[1]), std::max(at[2], at[3])), count);
}

bool is_empty(PixelRun run) {
    return run.from == run.to;
}

/// The mip level, if one serves for the whole primitive. `w` is 1 / depth at its corners.
std::optional<std::uint8_t> one_mipmap(const Primitive& primitive, const std::array<float, 4>& w) {
    const bool is_small = std::max(primitive.across.to - primitive.across.from,
                                   primitive.down.to - primitive.down.from) <= mip_stretch;
    if (is_small) {
        return static_cast<std::uint8_t>(
            mip_level(primitive.sharpness, std::max(w[0], std::max(w[1], w[2]))));
    }
    const int level = mip_level(primitive.sharpness, std::ranges::min(w));
    return level == mip_level(primitive.sharpness, std::ranges::max(w))
               ? std::optional(static_cast<std::uint8_t>(level))
               : std::nullopt;
}

} // namespace

PrimitiveSetup::PrimitiveSetup(int width, int height, double pixel_size)
    : width_(width), height_(height), half_width_(static_cast<float>(width) / 2),
      half_height_(static_cast<float>(height) / 2), guard_(2 * std::max(half_width_, half_height_)),
      pixel_size_(pixel_size) {}

float PrimitiveSetup::room(const ClipVertex& vertex, unsigned plane) const {
    if (plane == 0) {
        return vertex.depth - near_plane;
    }
    const float across = plane <= 2 ? vertex.x : vertex.y;
    return guard_ * vertex.depth + (plane % 2 == 0 ? across : -across);
}

unsigned PrimitiveSetup::planes_outside(const ClipVertex& vertex) const {
    const float guard = guard_ * vertex.depth;
    const float right = half_width_ * vertex.depth;
    const float bottom = half_height_ * vertex.depth;
    const auto bit = [](bool is_set, unsigned place) {
        return static_cast<unsigned>(is_set) << place;
    };
    return bit(!(vertex.depth >= near_plane), 0) | bit(vertex.x > guard, 1) |
           bit(vertex.x < -guard, 2) | bit(vertex.y > guard, 3) | bit(vertex.y < -guard, 4) |
           bit(vertex.x > right, 5) | bit(vertex.x < -right, 6) | bit(vertex.y > bottom, 7) |
           bit(vertex.y < -bottom, 8);
}

bool PrimitiveSetup::might_cover(std::span<const ClipVertex> corners) const {
    constexpr float far = std::numeric_limits<float>::max();
    std::array<float, 2> least{far, far};
    std::array<float, 2> most{-far, -far};
    for (const ClipVertex& corner : corners) {
        least = {std::min(least[0], corner.screen_x), std::min(least[1], corner.screen_y)};
        most = {std::max(most[0], corner.screen_x), std::max(most[1], corner.screen_y)};
        if (corner.outside != 0 || (most[0] - least[0] > 1 && most[1] - least[1] > 1)) {
            return true;
        }
    }
    return !corners.empty() && !is_empty(pixels_between(least[0], most[0], width_)) &&
           !is_empty(pixels_between(least[1], most[1], height_));
}

void PrimitiveSetup::add(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c,
                         const Look& look, std::vector<Primitive>& primitives) const {
    if ((a.outside & b.outside & c.outside) != 0) {
        return;
    }
    if (((a.outside | b.outside | c.outside) & needs_clipping) != 0) {
        clip({a, b, c}, look, primitives);
    } else {
        emit(a, b, c, c, look, primitives);
    }
}

void PrimitiveSetup::add(const std::array<ClipVertex, 4>& corners, const Look& look,
                         std::vector<Primitive>& primitives) const {
    const auto& [a, b, c, d] = corners;
    if (((a.outside | b.outside | c.outside | d.outside) & needs_clipping) != 0) {
        add(a, b, c, look, primitives);
        add(a, c, d, look, primitives);
    } else {
        emit(a, b, c, d, look, primitives);
    }
}

void PrimitiveSetup::clip(const std::array<ClipVertex, 3>& corners, const Look& look,
                          std::vector<Primitive>& primitives) const {
    std::array<ClipVertex, 16> polygon{corners[0], corners[1], corners[2]};
    std::size_t count = 3;
    for (unsigned plane = 0; plane < clipping_planes; ++plane) {
        const std::array old = polygon;
        const std::size_t old_count = std::exchange(count, 0);
        for (std::size_t i = 0; i < old_count && count + 2 <= polygon.size(); ++i) {
            const ClipVertex& here = old[i];
            const ClipVertex& next = old[(i + 1) % old_count];
            const bool is_inside = room(here, plane) >= 0;
            if (is_inside) {
                polygon[count++] = here;
            }
            if (is_inside != (room(next, plane) >= 0)) {
                // Always interpolate from the inside vertex, so that two primitives agree on a
                // shared edge.
                const ClipVertex& in = is_inside ? here : next;
                const ClipVertex& out = is_inside ? next : here;
                polygon[count++] =
                    between(in, out, room(in, plane) / (room(in, plane) - room(out, plane)));
            }
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        project(polygon[i]);
        if (i >= 2) {
            emit(polygon[0], polygon[i - 1], polygon[i], polygon[i], look, primitives);
        }
    }
}

void PrimitiveSetup::emit(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c,
                          const ClipVertex& d, const Look& look,
                          std::vector<Primitive>& primitives) const {
    const Vec2 to_b{double{b.screen_x} - a.screen_x, double{b.screen_y} - a.screen_y};
    const Vec2 to_c{double{c.screen_x} - a.screen_x, double{c.screen_y} - a.screen_y};
    const double area = cross(to_b, to_c); // With y downward, negative is counter-clockwise.
    const bool faces_away = (area > 0) != look.is_mirrored;
    if (!(std::abs(area) > 1e-9) || (faces_away && look.faces == Facing::front)) {
        return;
    }
    const std::array x{a.screen_x, b.screen_x, c.screen_x, d.screen_x};
    const std::array y{a.screen_y, b.screen_y, c.screen_y, d.screen_y};
    const PixelRun across = pixels_among(x, width_);
    const PixelRun down = pixels_among(y, height_);
    if (is_empty(across) || is_empty(down)) {
        return;
    }

    const double over_area = 1 / area;
    const auto gradient = [&](double at_a, double at_b, double at_c) {
        const double per_x = ((at_b - at_a) * to_c.y - (at_c - at_a) * to_b.y) * over_area;
        const double per_y = ((at_c - at_a) * to_b.x - (at_b - at_a) * to_c.x) * over_area;
        return Gradient{static_cast<float>(per_x), static_cast<float>(per_y),
                        static_cast<float>(at_a - per_x * a.screen_x - per_y * a.screen_y)};
    };
    const auto over_depth = [&](float ClipVertex::* value) {
        return gradient(double{a.*value} * a.w, double{b.*value} * b.w, double{c.*value} * c.w);
    };
    Primitive& primitive = primitives.emplace_back();
    primitive.x = x;
    primitive.y = y;
    primitive.across = across;
    primitive.down = down;
    primitive.w = gradient(a.w, b.w, c.w);
    primitive.least_w = std::min(std::min(a.w, b.w), std::min(c.w, d.w));
    primitive.job = look.job;
    primitive.corners = &d == &c ? 3 : 4;
    primitive.faces_away = faces_away;
    if (look.is_bare) {
        return;
    }
    primitive.u = over_depth(&ClipVertex::u);
    primitive.v = over_depth(&ClipVertex::v);
    primitive.shade = gradient(a.shade, b.shade, c.shade);
    if (look.normals != nullptr) {
        const double unit = faces_away ? -normal_unit : normal_unit;
        const auto along = [&](std::size_t axis) {
            return gradient(a.normal[axis] * unit, b.normal[axis] * unit, c.normal[axis] * unit);
        };
        look.normals->resize(primitives.size() - 1);
        look.normals->push_back({along(0), along(1), along(2)});
    }
    if (look.texels > 0) {
        primitive.sharpness = sharpness_of(look.texels, pixel_size_, primitive.w);
        primitive.mipmap = one_mipmap(primitive, {a.w, b.w, c.w, d.w});
    }
}

} // namespace lintel
