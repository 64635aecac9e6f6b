// Runs the stages of a render pass (visibility, set-up, painting) as tasks on the worker pool.
#include "render/pass.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// Strips differ in cost, so each thread gets several. Each one repeats a little work.
int strips_for(int threads) {
    constexpr int strips_per_thread = 4;
    constexpr int most_strips = 64;
    return threads == 1 ? 1 : std::min(threads * strips_per_thread, most_strips);
}

/// Converts picture rows to a fan's rows, or back. A backward fan is upside down.
PixelRun flipped(PixelRun rows, const Fan& fan, int height) {
    return fan.backward ? PixelRun{height - rows.to, height - rows.from} : rows;
}

} // namespace

Pass::Pass(WorkerPool& pool, LightCache& cache, InstructionSet set, Stopwatch* stopwatch)
    : pool_(pool), cache_(cache), stopwatch_(stopwatch), probe_(set), lights_(cache) {
    for (Half& half : halves_) {
        half.strips.resize(slot(strips_for(pool.threads())), Strip(set));
    }
}

void Pass::run(Stage stage, int count, bool in_order, WorkerPool::Task task) {
    if (stopwatch_ != nullptr) {
        stopwatch_->lap(Stage::serial);
        for (int i = 0; i < count; ++i) {
            task(i, 0);
            stopwatch_->lap(stage);
            stopwatch_->end_task();
        }
        stopwatch_->end_round();
    } else if (in_order) {
        for (int i = 0; i < count; ++i) {
            task(i, 0);
        }
    } else {
        pool_.run(count, task);
    }
}

void Pass::sweep(const Scene& scene, const Lens& lens, const Transform& eye,
                 FrameObserver* observer) {
    if (std::exchange(lens_, lens) != lens) {
        lay_out_fan(lens, false, halves_[0].fan);
        lay_out_fan(lens, true, halves_[1].fan);
    }
    limits_ = probe_.find_limits(scene.world, scene.viewpoint.eye.sector, eye,
                                 std::array<const Fan*, 2>{&halves_[0].fan, &halves_[1].fan},
                                 scene.cutaway);
    sweep_strips({.scene = &scene, .eye = eye, .observer = observer},
                 observer != nullptr ? 1 : strips_for(pool_.threads()), nullptr);
}

PixelRun Pass::reflected_rows() {
    PixelRun rows;
    for (Half& half : halves_) {
        for (Strip& strip : half.swept()) {
            if (const Reflections& found = strip.reflections(); !found.is_empty()) {
                rows = rows.with(flipped({found.top(), found.bottom()}, half.fan, lens_.height));
            }
        }
    }
    return rows;
}

void Pass::sweep_reflections(const Scene& scene, Pass& seen) {
    Lens lens = seen.lens_;
    lens.pitch = -lens.pitch;
    if (std::exchange(lens_, lens) != lens) {
        mirror_fan(seen.halves_[0].fan, lens.height, halves_[0].fan);
        mirror_fan(seen.halves_[1].fan, lens.height, halves_[1].fan);
    }
    is_reflection_ = true;
    limits_ = seen.limits_;
    sweep_strips({.scene = &scene},
                 std::max(seen.halves_[0].strips_in_use, seen.halves_[1].strips_in_use), &seen);
}

void Pass::sweep_strips(Strip::Task common, int strips, Pass* seen) {
    for (Half& half : halves_) {
        half.strips_in_use = half.fan.is_empty() ? 0 : strips;
    }
    const int forward = halves_[0].strips_in_use;
    run(Stage::visibility, forward + halves_[1].strips_in_use, common.observer != nullptr,
        [&](int number, int /*worker*/) {
            const std::size_t which = number < forward ? 0 : 1;
            Half& half = halves_[which];
            const int strip = number % strips;
            Strip::Task task = common;
            task.fan = &half.fan;
            task.limits = limits_;
            task.first_column = half.fan.columns() * strip / strips;
            task.end_column = half.fan.columns() * (strip + 1) / strips;
            task.reflections =
                seen != nullptr ? &seen->halves_[which].strips[slot(strip)].reflections() : nullptr;
            half.strips[slot(strip)].sweep(task);
        });
}

bool Pass::set_up(const Scene& scene, const Target& target) {
    objects_.start(scene, lens_, cache_);
    lights_.start(scene, lens_);
    decals_.start();
    splats_.start(scene, lens_);
    waters_.start(scene, lens_);
    for (Half& half : halves_) {
        for (Strip& strip : half.swept()) {
            objects_.add(strip.objects());
            lights_.add(strip);
            decals_.add(strip.decalled());
            splats_.add(strip.objects());
            waters_.add(strip.surfaces());
        }
    }
    objects_.plan(target.stencil != nullptr || splats_.is_forked());
    splats_.plan();
    const int grids = waters_.plan();
    const int batches = count_of(objects_.batches());
    const int clouds = count_of(splats_.clouds());
    run_tasks(1 + grids + batches + clouds + lights_.plan_charts(), [&](int task, int worker) {
        if (task == 0) {
            decals_.set_up(scene, lens_, halves_[0].fan.rays);
        } else if (task <= grids) {
            waters_.set_up(task - 1);
        } else if (task <= grids + batches) {
            objects_.set_up(task - 1 - grids, worker);
        } else if (task <= grids + batches + clouds) {
            splats_.set_up(task - 1 - grids - batches, objects_.views());
        } else {
            lights_.refresh_charts(task - 1 - grids - batches - clouds, worker);
        }
    });
    objects_.measure_instances();
    const bool is_lit = lights_.is_needed(objects_);
    if (is_lit) {
        lights_.plan(objects_, *this);
    }
    return is_lit;
}

void Pass::choose_bands(PixelRun rows) {
    bands_.clear();
    bands_.reserve(slot(lens_.height / band_rows + 3));
    for (Half& half : halves_) {
        const PixelRun own =
            flipped(rows, half.fan, lens_.height).within({half.fan.first_row, half.fan.end_row});
        for (int band = own.from / band_rows; own.from < own.to && band * band_rows < own.to;
             ++band) {
            std::size_t edges = 0;
            for (const Strip& strip : half.swept()) {
                edges += strip.edges_in(band).size();
            }
            bands_.push_back({&half, band, edges});
        }
    }
}

int Pass::claim(int worker) {
    const auto take = [&](int index) {
        const std::atomic_ref is_taken(taken_[slot(index)]);
        return is_taken.load(std::memory_order_relaxed) == 0 && is_taken.exchange(1) == 0;
    };
    const int count = count_of(taken_);
    const int first = count * worker / pool_.threads();
    const int end = count * (worker + 1) / pool_.threads();

    // The horizon has the heaviest bands, so they are taken first.
    for (int i = first; i < end; ++i) {
        if (const int index = first + end < count ? first + end - 1 - i : i; take(index)) {
            return index;
        }
    }
    for (int i = 0;; ++i) {
        if (const int index = i % 2 == 0 ? i / 2 : count - 1 - i / 2; take(index)) {
            return index;
        }
    }
}

void Pass::run_down(int count, WorkerPool::Task task) {
    taken_.reserve(slot(lens_.height / band_rows + 3));
    taken_.assign(slot(count), 0);
    run(Stage::blending, count, false,
        [&](int /*number*/, int worker) { task(claim(worker), worker); });
}

void Pass::for_each_band(FunctionRef<void(int band)> task) {
    run_down((lens_.height + band_rows - 1) / band_rows,
             [&](int band, int /*worker*/) { task(band); });
}

/// Any worker may get any band, so each painter reserves memory for the heaviest.
void Pass::reserve_painters(const FrameWork& work, std::span<BandPainter> painters) {
    std::size_t most_edges = 0;
    for (const BandTask& task : bands_) {
        most_edges = std::max(most_edges, task.edges);
    }
    for (BandPainter& painter : painters) {
        painter.reserve(work, std::max(halves_[0].fan.columns(), halves_[1].fan.columns()),
                        most_edges);
    }
}

FrameStatistics Pass::paint(const Scene& scene, const Target& target, PixelRun rows,
                            const Reflection& reflection, std::span<BandPainter> painters,
                            FrameObserver* observer) {
    const bool is_lit = set_up(scene, target);
    if (observer != nullptr) {
        observer->placed(objects_);
        observer = observer->watches_rows() ? observer : nullptr;
    }
    const FrameWork work{scene,
                         target,
                         objects_,
                         decals_,
                         splats_,
                         waters_,
                         is_lit ? &lights_ : nullptr,
                         halves_[0].fan.rays,
                         reflection,
                         is_reflection_,
                         observer,
                         stopwatch_};
    choose_bands(rows);
    reserve_painters(work, painters);
    const auto paint_band = [&](int number, int worker) {
        const BandTask& task = bands_[slot(number)];
        painters[slot(worker)].paint(work, task.half->fan, task.half->swept(), task.band,
                                     cache_.worker(worker));
    };
    observer != nullptr ? run(Stage::blending, count_of(bands_), true, paint_band)
                        : run_down(count_of(bands_), paint_band);
    return statistics(scene, painters);
}

FrameStatistics Pass::statistics(const Scene& scene, std::span<const BandPainter> painters) {
    FrameStatistics counts{.objects = objects_.statistics(),
                           .lights = lights_.statistics(),
                           .particles = splats_.splats(),
                           .portal_limit = limits_.sectors};
    if (scene.lighting != nullptr) {
        const ShadowStatistics shadows = cache_.shadows().statistics();
        counts.lights.shadows = shadows.in_use;
        counts.lights.shadows_made = shadows.made;
    }
    counts.over_budget = {objects_.dropped() + limits_.objects_beyond,
                          counts.lights.lights_dropped,
                          counts.lights.shadows_dropped,
                          decals_.dropped(),
                          splats_.dropped(),
                          scene.lighting != nullptr ? scene.lighting->lights_over_budget() : 0};
    for (Half& half : halves_) {
        counts.columns += half.fan.is_empty() ? 0 : half.fan.columns();
        for (const Strip& strip : half.swept()) {
            counts.sweep += strip.statistics();
            counts.surfaces += count_of(strip.surfaces());
        }
    }
    for (const BandPainter& painter : painters) {
        counts.spans += painter.spans();
    }
    return counts;
}

} // namespace lintel
