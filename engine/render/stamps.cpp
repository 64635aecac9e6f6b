// Every strip that saw a surface reports it, so they are sorted and thinned first.
#include "render/stamps.hpp"

#include "raster/setup.hpp"
#include "render/objects/geometry.hpp"

namespace lintel {
namespace {

/// Of the part that is in front of the eye. The corners are as a ClipVertex has them.
Box box_on_screen(const std::array<Vec3, 4>& corners) {
    constexpr double nearest = near_plane / 64;
    Box box = empty_box;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 a = corners[i];
        const Vec3 b = corners[(i + 1) % corners.size()];
        if (a.z >= nearest) {
            box = box_around(box, a.xy() * (1 / a.z));
        }
        if ((a.z >= nearest) != (b.z >= nearest)) {
            box = box_around(box, lerp(a.xy(), b.xy(), (nearest - a.z) / (b.z - a.z)) / nearest);
        }
    }
    return box;
}

PixelRun pixels_between(double low, double high, int count) {
    const auto first_from = [&](double at) {
        return first_pixel_from(static_cast<float>(std::clamp(at + (count - 1) / 2.0, -1.0, 1e6)),
                                count);
    };
    return {first_from(low), first_from(high)};
}

} // namespace

void StampList::add(std::span<const MarkedSurface> marked) {
    for (const MarkedSurface& surface : marked) {
        marked_.push_back(&surface);
    }
}

void StampList::set_up(const Scene& scene, const Lens& lens, const PixelRays& rays) {
    stamps_.clear();
    std::ranges::sort(marked_, {}, &MarkedSurface::key);
    if (scene.aspect == Aspect::normals) {
        marked_.clear();
    }
    marked_.erase(std::ranges::unique(marked_, {}, &MarkedSurface::key).begin(), marked_.end());
    for (const MarkedSurface* const surface : marked_) {
        const Transform& eye = surface->eye;
        const Affine to_screen = then(affine_of(inverse(eye)), camera_of(lens));
        const PixelRays seen{eye.vector(rays.centre), eye.vector(rays.per_x),
                             eye.vector(rays.per_y)};
        const Sharpness unit = sharpness_of(eye.scale, 1 / lens.focal_x, surface->w);
        const auto over_depth = [&](const Linear& linear) {
            return gradient_over_depth(linear, eye.offset, seen, surface->w);
        };
        for (const Imprint& imprint : surface->imprints) {
            const Vec3 centre = to_screen.point(imprint.centre);
            const Vec3 right = to_screen.vector(imprint.right);
            const Vec3 down = to_screen.vector(imprint.down);
            const Box box = box_on_screen({centre - right - down, centre + right - down,
                                           centre + right + down, centre - right + down});
            const PixelRun across = pixels_between(box.low.x, box.high.x, lens.width);
            const PixelRun rows = pixels_between(box.low.y, box.high.y, lens.height);
            if (across.from >= across.to || rows.from >= rows.to) {
                continue;
            }
            const auto coordinate = [&](Vec3 half) {
                const Vec3 gradient = half * (texture_repeat / 2 / dot(half, half));
                return over_depth(Linear::through(imprint.centre - half, gradient));
            };
            const Material& material = scene.materials.shown(imprint.material, scene.world.seconds);
            const auto coarseness =
                static_cast<float>(2 * length(imprint.right) / material.mipmaps[0].width);
            stamps_.push_back(
                {across,
                 rows,
                 surface->key,
                 material.mipmaps.data(),
                 coordinate(imprint.right),
                 coordinate(imprint.down),
                 over_depth(imprint.kept),
                 {unit.across * coarseness, unit.along * coarseness},
                 scene.is_smooth() || (material.finish && material.finish->is_smooth)});
        }
    }
    if (!stamps_.empty()) {
        bins_.sort(stamps_, lens.width, lens.height);
    }
}

} // namespace lintel
