// Projects the decal pieces on visible surfaces into screen decals, and bins them by band. Every
// strip that saw a surface reports it, so duplicate surfaces are removed first.
#include "render/objects/decal_list.hpp"

#include "raster/setup.hpp"
#include "render/objects/geometry.hpp"

namespace lintel {
namespace {

/// For all of a frame's repeats together.
constexpr std::size_t decal_budget = std::size_t{1} << 15U;

/// The screen bounds of the part of a quad in front of the eye. The corners are in ClipVertex
/// space.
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

/// A surface's screen bounds, to clip its decals to: a large decal covers far more of the screen
/// than each of the surfaces that it lies on.
Box box_of_surface(const DecalledSurface& surface, const Affine& to_screen) {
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

void DecalList::add(std::span<const DecalledSurface> decalled) {
    for (const DecalledSurface& surface : decalled) {
        decalled_.push_back(&surface);
    }
}

void DecalList::drop_far_repeats() {
    seen_.clear();
    for (const DecalledSurface* const surface : decalled_) {
        const DecalPiece& first = surface->decals.front();
        seen_.push_back({static_cast<std::uint64_t>(first.surface), &surface->eye, surface->portals,
                         length(surface->eye.point_back(first.centre.xy())), seen_.size()});
    }
    find_repeats(seen_);
    budget_ = RepeatBudget(decal_budget);
    for (const SeenImage& image : seen_) {
        if (image.is_repeat && !budget_.take(decalled_[image.item]->decals.size())) {
            decalled_[image.item] = nullptr;
        }
    }
    std::erase(decalled_, nullptr);
}

void DecalList::set_up(const Scene& scene, const Lens& lens, const PixelRays& rays) {
    decals_.clear();
    std::ranges::sort(decalled_, {}, &DecalledSurface::key);
    if (scene.mode == RenderMode::normals) {
        decalled_.clear();
    }
    decalled_.erase(std::ranges::unique(decalled_, {}, &DecalledSurface::key).begin(),
                    decalled_.end());
    drop_far_repeats();
    for (const DecalledSurface* const surface : decalled_) {
        const Transform& eye = surface->eye;
        const Affine to_screen = then(affine_of(inverse(eye)), camera_of(lens));
        const PixelRays seen{eye.vector(rays.centre), eye.vector(rays.per_x),
                             eye.vector(rays.per_y)};
        const MipSelector unit = sharpness_of(eye.scale, 1 / lens.focal_x, surface->w);
        const auto over_depth = [&](const Linear& linear) {
            return gradient_over_depth(linear, eye.offset, seen, surface->w);
        };
        const Box limits = box_of_surface(*surface, to_screen);
        for (const DecalPiece& piece : surface->decals) {
            const Vec3 centre = to_screen.point(piece.centre);
            const Vec3 right = to_screen.vector(piece.right);
            const Vec3 down = to_screen.vector(piece.down);
            const Box box = box_on_screen({centre - right - down, centre + right - down,
                                           centre + right + down, centre - right + down});
            const PixelRun across = pixels_between(std::max(box.low.x, limits.low.x),
                                                   std::min(box.high.x, limits.high.x), lens.width);
            const PixelRun rows = pixels_between(std::max(box.low.y, limits.low.y),
                                                 std::min(box.high.y, limits.high.y), lens.height);
            if (across.from >= across.to || rows.from >= rows.to ||
                piece.material == scene.omitted_decals) {
                continue;
            }
            const auto coordinate = [&](Vec3 half) {
                const Vec3 gradient = half * (texture_repeat / 2 / dot(half, half));
                return over_depth(Linear::through(piece.centre - half, gradient));
            };
            const Material& material = scene.materials.shown(piece.material, scene.world.seconds());
            const auto coarseness =
                static_cast<float>(2 * length(piece.right) / material.mipmaps[0].width);
            decals_.push_back(
                {across,
                 rows,
                 surface->key,
                 material.mipmaps.data(),
                 coordinate(piece.right),
                 coordinate(piece.down),
                 over_depth(piece.kept),
                 {unit.across * coarseness, unit.along * coarseness},
                 scene.is_smooth() || (material.parameters && material.parameters->is_smooth)});
        }
    }
    if (!decals_.empty()) {
        bins_.sort(decals_, lens.width, lens.height);
    }
}

} // namespace lintel
