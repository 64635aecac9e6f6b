// Draws a frame: places the eye, sweeps visibility, draws any water reflections into a picture of
// their own, and then paints the main view.
#include "render/renderer.hpp"

#include "core/angle.hpp"
#include "core/poison.hpp"
#include "world/locate.hpp"
#include "world/open_flats.hpp"

#include <algorithm>

namespace lintel {
Transform eye_to_sector(const Scene& scene) {
    const World& world = scene.world;
    const Viewpoint& viewpoint = scene.viewpoint;
    const Place& place = viewpoint.eye;
    Transform eye;
    eye.x_axis = direction_of(viewpoint.yaw);
    eye.scale = viewpoint.size;
    if (scene.cutaway != nullptr) {
        eye.offset = place.position + eye.vector(Vec3{0.67, 0.74, 0}) * nudge_length;
        return eye;
    }
    const Vec2 at = nudged_inside(world, place.sector, place.position.xy(), eye.x_axis)
                        .value_or(place.position.xy());

    // From exactly on a floor's plane, the floor would have no depth.
    const double margin = viewpoint.size / 1024;
    const Clearance room = clearance_at(world, place.sector, at);
    const bool under_sky = world.sector(place.sector).ceiling.is_sky;
    const double z =
        under_sky ? place.position.z : std::min(place.position.z, room.ceiling - margin);
    eye.offset = with_z(at, std::max(z, room.floor + margin));
    return eye;
}

Lens lens_for(const Scene& scene, int width, int height) {
    const Vec2 half_fov = direction_of(std::clamp(scene.projection.fov, min_fov, max_fov) / 2);
    const double focal = width / 2.0 * half_fov.x / half_fov.y;
    const double aspect =
        std::clamp(scene.projection.pixel_aspect, min_pixel_aspect, max_pixel_aspect);
    return {width, height, focal, focal * aspect, std::clamp(scene.viewpoint.pitch, -90.0, 90.0)};
}

FrameRenderer::FrameRenderer(int threads, InstructionSet set, Stopwatch* stopwatch)
    : set_(set), stopwatch_(stopwatch), pool_(threads), cache_(pool_.threads(), set),
      main_pass_(pool_, cache_, set, stopwatch), post_(post_kernels(set)), antialiaser_(set),
      painters_(slot(pool_.threads()), BandPainter(set)) {}

Reflection FrameRenderer::draw_reflection(const Scene& scene, const Target& target) {
    const int width = target.color.width;
    const int height = target.color.height;
    const PixelRun rows = main_pass_.reflected_rows();
    if (rows.from >= rows.to) {
        return {};
    }
    Pass& pass = reflection_pass_ ? *reflection_pass_
                                  : reflection_pass_.emplace(pool_, cache_, set_, stopwatch_);
    const std::ptrdiff_t stride = (width / max_lanes + 2) * std::ptrdiff_t{max_lanes};
    reflection_.resize(slot(stride) * slot(height));
    if (target.poison != 0) {
        poison(target.poison, reflection_);
    }
    const Canvas upright{reflection_.data(), width, height, stride};
    pass.sweep_reflections(scene, main_pass_);
    pass.paint(
        scene,
        {.color = {upright.row(height - 1), width, height, -stride}, .poison = target.poison}, rows,
        {}, painters_, nullptr);
    return {upright, {height - rows.to, height - rows.from}};
}

void FrameRenderer::post_process(const Scene& scene, const Canvas& canvas) {
    if (scene.mode != RenderMode::color) {
        return;
    }
    if (scene.is_antialiased) {
        antialiaser_.start(canvas);
        main_pass_.for_each_band([&](int band) { antialiaser_.find_edges(band); });
    }
    if (scene.is_antialiased || scene.brightness != 1) {
        main_pass_.for_each_band([&](int band) {
            if (scene.is_antialiased) {
                antialiaser_.blend_steps(band);
            }
            const int end = std::min((band + 1) * band_rows, canvas.height);
            for (int y = band * band_rows; y < end && scene.brightness != 1; ++y) {
                post_.brighten({canvas.row(y), slot(canvas.width)}, scene.brightness);
            }
        });
    }
}

void FrameRenderer::enlarge(const Canvas& picture, const Canvas& canvas) {
    const std::size_t room = slot(picture.width + 3 * max_lanes);
    scratch_rows_.resize(room * slot(pool_.threads()));
    pool_.run((canvas.height + band_rows - 1) / band_rows, [&](int band, int worker) {
        for (int y = band * band_rows; y < std::min((band + 1) * band_rows, canvas.height); ++y) {
            const double at = std::max((y + 0.5) * picture.height / canvas.height - 0.5, 0.0);
            const int upper = static_cast<int>(at);
            post_.enlarge({picture.row(upper), slot(picture.width)},
                          picture.row(std::min(upper + 1, picture.height - 1)),
                          weight_of(at - upper), {canvas.row(y), slot(canvas.width)},
                          &scratch_rows_[room * slot(worker)]);
        }
    });
}

FrameStatistics FrameRenderer::draw(const Scene& given, const Target& target,
                                    FrameObserver* observer) {
    Scene scene = given;
    scene.viewpoint =
        given.cutaway != nullptr ? given.viewpoint : settle_view(given.world, given.viewpoint);
    const Canvas& canvas = target.color;
    cache_.start({&scene.world, scene.objects(), &scene.materials, scene.lighting, scene.shadows,
                  scene.shows_things, scene.omitted_shadow});
    main_pass_.sweep(scene, lens_for(scene, canvas.width, canvas.height), eye_to_sector(scene),
                     observer);
    FrameStatistics statistics = main_pass_.paint(
        scene, target, {0, canvas.height}, draw_reflection(scene, target), painters_, observer);
    post_process(scene, canvas);
    cache_.finish();
    statistics.cache_bytes = cache_.bytes();
    return statistics;
}

} // namespace lintel
