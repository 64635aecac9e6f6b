// Rasterises haloed lines for the wireframe view.
//
// A pixel of a line is dropped if a nearer line lies within the halo, which widens with the depth
// between them. Any line that comes so close crosses the pixel's own row or column, so only those
// are searched.
#include "render/debug/halos.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// A line that is nearer by this fraction of the depth has its widest halo.
constexpr float widest_halo_gap = 0.08F;

/// Whether two segments come within `slack` of each other.
bool touch(Vec3 a, Vec3 b, Vec3 c, Vec3 d, double slack) {
    const auto nearest_on = [](Vec3 from, Vec3 to, Vec3 point) {
        const Vec3 along = to - from;
        return from + along * std::clamp(dot(point - from, along) / (dot(along, along) + 1e-300),
                                         0.0, 1.0);
    };
    const auto is_on = [&](Vec3 from, Vec3 to, Vec3 point) {
        return length(nearest_on(from, to, point) - point) < slack;
    };
    const Vec3 normal = cross(b - a, d - c);
    const double fraction = dot(cross(c - a, d - c), normal) / (dot(normal, normal) + 1e-300);
    return is_on(a, b, c) || is_on(a, b, d) || is_on(c, d, a) || is_on(c, d, b) ||
           is_on(c, d, a + (b - a) * std::clamp(fraction, 0.0, 1.0));
}

} // namespace

void HaloedLines::start(const Lens& lens) {
    projector_ = Projector(lens);
    lines_.clear();
    inverse_depth_.assign(slot(lens.width) * slot(lens.height), 0);
    owners_.resize(inverse_depth_.size());
}

void HaloedLines::add(Vec3 a, Vec3 b, Pixel color, Test shows) {
    const std::optional<std::array<Spot, 2>> ends = projector_.clipped(a, b);
    if (!ends) {
        return;
    }
    const auto number = static_cast<std::uint32_t>(lines_.size());
    const std::size_t width = slot(projector_.lens().width);
    bool is_drawn = false;
    projector_.for_each_pixel(*ends, [&](int x, int y, float inverse_depth) {
        const std::size_t at = slot(y) * width + slot(x);
        if (inverse_depth > inverse_depth_[at] && shows(x, y, inverse_depth)) {
            inverse_depth_[at] = inverse_depth;
            owners_[at] = number;
            is_drawn = true;
        }
    });
    if (is_drawn) {
        const auto [first, last] = *ends;
        lines_.push_back({a, b,
                          static_cast<float>(std::abs(last.inverse_depth - first.inverse_depth) /
                                             std::max(length(last.at - first.at), 1.0)),
                          color});
    }
}

bool HaloedLines::is_cut(int x, int y, int reach) const {
    const Lens& lens = projector_.lens();
    const std::size_t at = slot(y) * slot(lens.width) + slot(x);
    const float own = inverse_depth_[at];
    const Line& line = lines_[owners_[at]];
    const auto is_cut_from = [&](std::size_t other, int apart) {
        const float gap = inverse_depth_[other] - own;
        const auto pixels = static_cast<float>(apart);
        if (gap * static_cast<float>(reach - 1) <= own * (widest_halo_gap * (pixels - 2) + 0.01F)) {
            return false;
        }
        // What the two lines' own slopes account for is no gap.
        const Line& nearer = lines_[owners_[other]];
        return gap > (line.slope + nearer.slope) * (pixels + 1) + own * 0.004F &&
               !touch(line.a, line.b, nearer.a, nearer.b, 0.5 / (lens.focal_x * own));
    };
    for (int apart = 1; apart <= reach; ++apart) {
        const std::size_t rows = slot(apart) * slot(lens.width);
        if ((x >= apart && is_cut_from(at - slot(apart), apart)) ||
            (x + apart < lens.width && is_cut_from(at + slot(apart), apart)) ||
            (y >= apart && is_cut_from(at - rows, apart)) ||
            (y + apart < lens.height && is_cut_from(at + rows, apart))) {
            return true;
        }
    }
    return false;
}

void HaloedLines::draw(const Canvas& canvas) const {
    const int reach = 3 + canvas.height / 360;
    for (int y = 0; y < canvas.height; ++y) {
        Pixel* const row = canvas.row(y);
        std::fill_n(row, canvas.width, wireframe_ground);
        for (int x = 0; x < canvas.width; ++x) {
            const std::size_t at = slot(y) * slot(canvas.width) + slot(x);
            if (inverse_depth_[at] > 0 && !is_cut(x, y, reach)) {
                const double near = 700 * inverse_depth_[at];
                row[x] = blend(wireframe_ground, lines_[owners_[at]].color,
                               0.25 + 0.85 * near / (near + 1));
            }
        }
    }
}

} // namespace lintel
