// Draws frames: visibility by strips of columns, then the setting up of objects and lights, and
// then all the rest by bands of rows.
#pragma once

#include "core/worker_pool.hpp"
#include "render/band_painter.hpp"

namespace lintel {

struct FrameStatistics {
    SweepStatistics sweep;
    ObjectStatistics objects;
    LightStatistics lights;
    int particles = 0; ///< Once for each view that they show in.
    int columns = 0;
    int surfaces = 0;
    int spans = 0; ///< Row spans, after merging.
};

/// The picture is the same for any number of threads and any instruction set. A frame allocates
/// only if it is heavier than all before it.
class FrameRenderer {
public:
    /// 0 threads means one for each core.
    explicit FrameRenderer(int threads = 0, InstructionSet set = instruction_sets().front());

    [[nodiscard]] int threads() const { return pool_.threads(); }

    /// Writes each pixel of the target once.
    FrameStatistics draw(const Scene& scene, const Target& target,
                         FrameObserver* observer = nullptr);

private:
    /// The work of one fan.
    struct Half {
        Fan fan;
        std::vector<Strip> strips;
        int strips_in_use = 0;
        int first_band = 0;
        int bands = 0;

        [[nodiscard]] std::span<const Strip> swept() const {
            return std::span(strips).first(slot(strips_in_use));
        }
    };

    void lay_out(const Lens& lens);
    void run(int count, bool in_order, WorkerPool::Task task);
    void sweep(const Scene& scene, FrameObserver* observer);
    /// Objects, decals, particles and lights. Returns whether the frame has any lights.
    bool set_up(const Scene& scene, const Target& target);
    void make_room(const FrameWork& work);
    void paint_bands(const FrameWork& work);

    WorkerPool pool_;
    Lens lens_;
    std::array<Half, 2> halves_; ///< Forward and backward.
    ObjectList objects_;
    StampList stamps_;
    MoteList motes_;
    LightPlan lights_;
    std::vector<BandPainter> painters_; ///< By worker.
};

/// The transform from the viewer's frame to its sector's, with the eye clear of walls and flats.
Transform settled_eye(const Scene& scene);

Lens lens_for(const Scene& scene, int width, int height);

} // namespace lintel
