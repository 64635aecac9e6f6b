// Shares a frame's stages among the threads.
#include "render/renderer.hpp"

#include "core/angle.hpp"
#include "world/locate.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// Strips differ in cost, so each thread gets several. Each one repeats a little work.
int strips_for(int threads) {
    constexpr int strips_per_thread = 4;
    constexpr int most_strips = 64;
    return threads == 1 ? 1 : std::min(threads * strips_per_thread, most_strips);
}

} // namespace

Transform settled_eye(const Scene& scene) {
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
    const Vec2 half_fov = direction_of(std::clamp(scene.optics.fov, min_fov, max_fov) / 2);
    const double focal = width / 2.0 * half_fov.x / half_fov.y;
    const double aspect = std::clamp(scene.optics.pixel_aspect, min_pixel_aspect, max_pixel_aspect);
    return {width, height, focal, focal * aspect, std::clamp(scene.viewpoint.pitch, -90.0, 90.0)};
}

FrameRenderer::FrameRenderer(int threads, InstructionSet set)
    : pool_(threads), lights_(pool_.threads(), set),
      painters_(slot(pool_.threads()), BandPainter(set)) {
    for (Half& half : halves_) {
        half.strips.resize(slot(strips_for(pool_.threads())), Strip(set));
    }
}

FrameStatistics FrameRenderer::draw(const Scene& scene, const Target& target,
                                    FrameObserver* observer) {
    lay_out(lens_for(scene, target.color.width, target.color.height));
    sweep(scene, observer);
    const bool is_lit = set_up(scene, target);
    const FrameWork work{scene,
                         target,
                         objects_,
                         stamps_,
                         motes_,
                         is_lit ? &lights_ : nullptr,
                         halves_[0].fan.rays,
                         observer};
    make_room(work);
    paint_bands(work);

    FrameStatistics statistics{.objects = objects_.statistics(),
                               .lights = lights_.statistics(),
                               .particles = motes_.motes()};
    for (const Half& half : halves_) {
        statistics.columns += half.fan.is_empty() ? 0 : half.fan.columns();
        for (const Strip& strip : half.swept()) {
            statistics.sweep += strip.statistics();
            statistics.surfaces += count_of(strip.surfaces());
        }
    }
    for (const BandPainter& painter : painters_) {
        statistics.spans += painter.spans();
    }
    return statistics;
}

void FrameRenderer::lay_out(const Lens& lens) {
    if (lens == lens_) {
        return;
    }
    for (Half& half : halves_) {
        Fan& fan = half.fan;
        lay_out_fan(lens, &half == &halves_[1], fan);
        half.first_band = fan.first_row / band_rows;
        half.bands = fan.is_empty() ? 0 : (fan.end_row - 1) / band_rows + 1 - half.first_band;
    }
    lens_ = lens;
}

void FrameRenderer::run(int count, bool in_order, WorkerPool::Task task) {
    if (!in_order) {
        pool_.run(count, task);
        return;
    }
    for (int i = 0; i < count; ++i) {
        task(i, 0);
    }
}

void FrameRenderer::sweep(const Scene& scene, FrameObserver* observer) {
    const Transform eye = settled_eye(scene);
    const int strips = observer != nullptr ? 1 : strips_for(threads());
    for (Half& half : halves_) {
        half.strips_in_use = half.fan.is_empty() ? 0 : strips;
    }
    const int forward = halves_[0].strips_in_use;
    run(forward + halves_[1].strips_in_use, observer != nullptr, [&](int task, int /*worker*/) {
        Half& half = halves_[task < forward ? 0 : 1];
        const int strip = task % strips;
        const int columns = half.fan.columns();
        half.strips[slot(strip)].sweep({&scene, &half.fan, eye, columns * strip / strips,
                                        columns * (strip + 1) / strips, observer});
    });
}

bool FrameRenderer::set_up(const Scene& scene, const Target& target) {
    objects_.start(scene, lens_);
    lights_.start(scene, lens_);
    stamps_.start();
    motes_.start(scene, lens_);
    for (Half& half : halves_) {
        for (Strip& strip : std::span(half.strips).first(slot(half.strips_in_use))) {
            objects_.add(strip.objects());
            lights_.add(strip);
            stamps_.add(strip.marked());
            motes_.add(strip.objects());
        }
    }
    objects_.plan(target.stencil != nullptr);
    const bool is_lit = lights_.is_needed(objects_);
    const auto share_out = [&](int count, WorkerPool::Task task) { run(count, count <= 1, task); };
    motes_.plan();
    const int batches = count_of(objects_.batches());
    share_out(1 + batches + count_of(motes_.clouds()), [&](int task, int /*worker*/) {
        if (task == 0) {
            stamps_.set_up(scene, lens_, halves_[0].fan.rays);
        } else if (task <= batches) {
            objects_.set_up(task - 1, is_lit);
        } else {
            motes_.set_up(task - 1 - batches);
        }
    });
    if (is_lit) {
        objects_.measure_figurines();
        lights_.plan(objects_, share_out);
    }
    return is_lit;
}

/// Any worker may get any band, so each has room for the heaviest.
void FrameRenderer::make_room(const FrameWork& work) {
    int columns = 0;
    std::size_t most_edges = 0;
    for (const Half& half : halves_) {
        columns = std::max(columns, half.fan.columns());
        for (int band = half.first_band; band < half.first_band + half.bands; ++band) {
            std::size_t edges = 0;
            for (const Strip& strip : half.swept()) {
                edges += strip.edges_in(band).size();
            }
            most_edges = std::max(most_edges, edges);
        }
    }
    for (BandPainter& painter : painters_) {
        painter.reserve(work, columns, most_edges);
    }
}

void FrameRenderer::paint_bands(const FrameWork& work) {
    const int forward = halves_[0].bands;
    run(forward + halves_[1].bands, work.observer != nullptr, [&](int task, int worker) {
        const Half& half = halves_[task < forward ? 0 : 1];
        const int band = half.first_band + (task < forward ? task : task - forward);
        painters_[slot(worker)].paint(work, half.fan, half.swept(), band);
    });
}

} // namespace lintel
