// Projects points and lines from the upright eye's frame to pixels, and back, for overlays.
#pragma once

#include "raster/setup.hpp"
#include "render/objects/geometry.hpp"

#include <cmath>
#include <optional>

namespace lintel {

/// A point of a picture, from its top left corner.
struct Spot {
    Vec2 at;
    double inverse_depth = 0; ///< 1 / depth.
};

class Projector {
public:
    Projector() = default;
    explicit Projector(const Lens& lens)
        : lens_(lens), camera_(camera_of(lens)), back_(inverse(camera_)) {}

    [[nodiscard]] const Lens& lens() const { return lens_; }

    /// Nothing for a point that is behind the eye.
    [[nodiscard]] std::optional<Spot> spot_of(Vec3 point) const {
        const Vec3 seen = camera_.vector(point);
        return seen.z >= near_plane ? std::optional(divided(seen)) : std::nullopt;
    }

    /// The ray through a point of the picture, scaled to one unit of depth.
    [[nodiscard]] Vec3 ray_through(Vec2 at) const { return back_.vector(with_z(at - centre(), 1)); }

    [[nodiscard]] bool holds(Vec2 at) const {
        return at.x >= 0 && at.y >= 0 && at.x < lens_.width && at.y < lens_.height;
    }

    /// The ends of the part of a line that is in the picture.
    [[nodiscard]] std::optional<std::array<Spot, 2>> clipped(Vec3 from, Vec3 to) const {
        const Vec3 a = camera_.vector(from);
        const Vec3 b = camera_.vector(to);
        const Vec2 half = centre() - Vec2{1e-3, 1e-3};
        const auto rooms = [&](Vec3 p) {
            return std::array{p.z - near_plane, half.x * p.z - p.x, half.x * p.z + p.x,
                              half.y * p.z - p.y, half.y * p.z + p.y};
        };
        const std::array first = rooms(a);
        const std::array last = rooms(b);
        Range kept{0, 1};
        for (std::size_t i = 0; i < first.size(); ++i) {
            if (!(first[i] >= 0) && !(last[i] >= 0)) {
                return std::nullopt;
            }
            kept.low =
                first[i] < 0 ? std::max(kept.low, first[i] / (first[i] - last[i])) : kept.low;
            kept.high =
                last[i] < 0 ? std::min(kept.high, first[i] / (first[i] - last[i])) : kept.high;
        }
        return kept.low <= kept.high ? std::optional(std::array{divided(a + (b - a) * kept.low),
                                                                divided(a + (b - a) * kept.high)})
                                     : std::nullopt;
    }

    /// Calls `visit(x, y, inverse_depth)` for each pixel between two spots that clipped() gave.
    template <class Visit>
    void for_each_pixel(const std::array<Spot, 2>& ends, const Visit& visit) const {
        const Vec2 along = ends[1].at - ends[0].at;
        const int steps = static_cast<int>(std::max(std::abs(along.x), std::abs(along.y))) + 1;
        const double per_step = 1.0 / steps;
        for (int step = 0; step <= steps; ++step) {
            const double fraction = step * per_step;
            const Vec2 at = ends[0].at + along * fraction;
            if (holds(at)) {
                visit(
                    static_cast<int>(at.x), static_cast<int>(at.y),
                    static_cast<float>(ends[0].inverse_depth +
                                       (ends[1].inverse_depth - ends[0].inverse_depth) * fraction));
            }
        }
    }

private:
    [[nodiscard]] Vec2 centre() const { return {lens_.width / 2.0, lens_.height / 2.0}; }
    [[nodiscard]] Spot divided(Vec3 seen) const {
        const double inverse_depth = 1 / seen.z;
        return {seen.xy() * inverse_depth + centre(), inverse_depth};
    }

    Lens lens_;
    Affine camera_;
    Affine back_;
};

} // namespace lintel
