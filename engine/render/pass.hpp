// A render pass draws one picture of a frame: the main view, or the reflections in water.
#pragma once

#include "core/worker_pool.hpp"
#include "render/band/band_painter.hpp"

#include <array>
#include <vector>

namespace lintel {

/// What was left out of a frame because a loop of portals spent its budget.
struct OverBudget {
    int objects = 0;
    int lights = 0; ///< Counted per light image, per view of a sector or an object.
    int shadows = 0;
    int decals = 0;
    int particles = 0; ///< Views of a sector's particles.
    int lamps = 0;     ///< Lights that were not followed to their farthest images.

    friend bool operator==(const OverBudget&, const OverBudget&) = default;
};

struct FrameStatistics {
    SweepStatistics sweep;
    ObjectStatistics objects;
    LightStatistics lights;
    int particles = 0; ///< Counted once for each view that a particle shows in.
    int columns = 0;
    int surfaces = 0;
    int spans = 0;               ///< Row spans, after merging.
    int portal_limit = 0;        ///< Less than portal_budget if a loop has too many views.
    std::size_t cache_bytes = 0; ///< What the light cache holds after the frame.
    OverBudget over_budget;
};

/// Visibility runs in strips of columns. Then objects and lights are set up, and everything else is
/// drawn in bands of rows.
class Pass final : public TaskRunner {
public:
    /// `stopwatch` may be null.
    Pass(WorkerPool& pool, LightCache& cache, InstructionSet set, Stopwatch* stopwatch);

    /// `eye` places the upright viewer in the scene's sector.
    void sweep(const Scene& scene, const Lens& lens, const Transform& eye, FrameObserver* observer);

    /// The rows of the upside-down picture that water reflects something into. Often none.
    [[nodiscard]] PixelRun reflected_rows();

    /// Replaces sweep() in a reflection pass: continues the rays that water reflected in `seen`.
    void sweep_reflections(const Scene& scene, Pass& seen);

    /// There is a painter for each of the pool's threads. Only `rows` need be painted.
    FrameStatistics paint(const Scene& scene, const Target& target, PixelRun rows,
                          const Reflection& reflection, std::span<BandPainter> painters,
                          FrameObserver* observer);

    /// They count as set-up.
    void run_tasks(int count, WorkerPool::Task task) override {
        run(Stage::set_up, count, count <= 1, task);
    }

    /// Runs a task for each band of the picture, after paint().
    void for_each_band(FunctionRef<void(int band)> task);

private:
    /// The work of one fan.
    struct Half {
        Fan fan;
        std::vector<Strip> strips;
        int strips_in_use = 0;

        [[nodiscard]] std::span<Strip> swept() {
            return std::span(strips).first(slot(strips_in_use));
        }
    };

    struct BandTask {
        Half* half;
        int band;
        std::size_t edges;
    };

    /// Runs `count` tasks. The stopwatch charges each task's time after its last lap to `stage`.
    void run(Stage stage, int count, bool in_order, WorkerPool::Task task);

    /// `seen` is null for the eye's own pass.
    void sweep_strips(Strip::Task common, int strips, Pass* seen);

    /// Sets up objects, decals, particles, waves and lights. Returns whether the frame has lights.
    bool set_up(const Scene& scene, const Target& target);
    void choose_bands(PixelRun rows);

    /// Runs tasks that lie in order down the picture. Each worker has a stretch of it, whose
    /// pixels, textures and light are in its own caches. When that is done, it helps the others.
    void run_down(int count, WorkerPool::Task task);
    int claim(int worker);
    void reserve_painters(const FrameWork& work, std::span<BandPainter> painters);
    [[nodiscard]] FrameStatistics statistics(const Scene& scene,
                                             std::span<const BandPainter> painters);

    WorkerPool& pool_;
    LightCache& cache_;
    Stopwatch* stopwatch_;
    Lens lens_;
    bool is_reflection_ = false;
    LoopProbe probe_;
    PortalLimits limits_;
    std::array<Half, 2> halves_; ///< Forward and backward.
    std::vector<BandTask> bands_;
    std::vector<std::uint8_t> taken_; ///< By task, in run_down().
    ObjectList objects_;
    DecalList decals_;
    SplatList splats_;
    WaterList waters_;
    LightPlan lights_;
};

} // namespace lintel
