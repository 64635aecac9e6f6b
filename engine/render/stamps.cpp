// Every strip that saw a surface reports it, so they are sorted and thinned first.
#include "render/stamps.hpp"

#include "raster/setup.hpp"
#include "render/objects/geometry.hpp"

namespace lintel {
namespace {

/// For all of a frame's repeats together.
constexpr std::size_t imprint_budget = std::size_t{1} << 15U;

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

/// A large decal covers far more of the screen than each of the surfaces that it lies on.
Box box_of_surface(const MarkedSurface& surface, const Affine& to_screen) {
    if (!surface.outline) {
        return {empty_box.high, empty_box.low};
    }
    std::array<Vec3, 4> corners = *surface.outline;
    for (Vec3& corner : corners) {
        corner = to_screen.point(corner);
    }
    constexpr Vec2 stray{2, 2}; // A span's ends are rounded.
    const Box box = box_on_screen(corners);
    return {box.low - stray, box.high + stray};
}

} // namespace

void StampList::add(std::span<const MarkedSurface> marked) {
    for (const MarkedSurface& surface : marked) {
        marked_.push_back(&surface);
    }
}

void StampList::drop_far_repeats() {
    seen_.clear();
    for (const MarkedSurface* const surface : marked_) {
        const Imprint& first = surface->imprints.front();
        seen_.push_back({static_cast<std::uint64_t>(first.surface), &surface->eye, surface->portals,
                         length(surface->eye.point_back(first.centre.xy())), seen_.size()});
    }
    find_repeats(seen_);
    budget_ = RepeatBudget(imprint_budget);
    for (const SeenImage& image : seen_) {
        if (image.is_repeat && !budget_.take(marked_[image.item]->imprints.size())) {
            marked_[image.item] = nullptr;
        }
    }
    std::erase(marked_, nullptr);
}

void StampList::set_up(const Scene& scene, const Lens& lens, const PixelRays& rays) {
    stamps_.clear();
    std::ranges::sort(marked_, {}, &MarkedSurface::key);
    if (scene.aspect == Aspect::normals) {
        marked_.clear();
    }
    marked_.erase(std::ranges::unique(marked_, {}, &MarkedSurface::key).begin(), marked_.end());
    drop_far_repeats();
    for (const MarkedSurface* const surface : marked_) {
        const Transform& eye = surface->eye;
        const Affine to_screen = then(affine_of(inverse(eye)), camera_of(lens));
        const PixelRays seen{eye.vector(rays.centre), eye.vector(rays.per_x),
                             eye.vector(rays.per_y)};
        const Sharpness unit = sharpness_of(eye.scale, 1 / lens.focal_x, surface->w);
        const auto over_depth = [&](const Linear& linear) {
            return gradient_over_depth(linear, eye.offset, seen, surface->w);
        };
        const Box limits = box_of_surface(*surface, to_screen);
        for (const Imprint& imprint : surface->imprints) {
            const Vec3 centre = to_screen.point(imprint.centre);
            const Vec3 right = to_screen.vector(imprint.right);
            const Vec3 down = to_screen.vector(imprint.down);
            const Box box = box_on_screen({centre - right - down, centre + right - down,
                                           centre + right + down, centre - right + down});
            const PixelRun across = pixels_between(std::max(box.low.x, limits.low.x),
                                                   std::min(box.high.x, limits.high.x), lens.width);
            const PixelRun rows = pixels_between(std::max(box.low.y, limits.low.y),
                                                 std::min(box.high.y, limits.high.y), lens.height);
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
