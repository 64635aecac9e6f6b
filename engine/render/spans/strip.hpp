// One visibility task: a strip of columns, swept into surfaces and their left edges.
#pragma once

#include "render/frame/observer.hpp"
#include "render/frame/surface.hpp"
#include "render/spans/cells.hpp"
#include "render/spans/edges.hpp"
#include "render/spans/skyboxes.hpp"
#include "visibility/cutaway_sweep.hpp"
#include "visibility/loop_probe.hpp"
#include "visibility/reflections.hpp"

namespace lintel {

class alignas(64) Strip final : private PieceSink {
public:
    explicit Strip(InstructionSet set) : sweeper_(set), find_edges_(edge_kernel(set)) {}

    struct Task {
        const Scene* scene = nullptr;
        const Fan* fan = nullptr;
        Transform eye;
        PortalLimits limits;
        int first_column = 0;
        int end_column = 0;
        FrameObserver* observer = nullptr;
        Reflections* reflections =
            nullptr; ///< Another strip's reflected rays, to sweep in place of the eye's.
    };

    void sweep(const Task& task);

    /// After a sweep, points the surfaces at their lights.
    std::span<SurfaceLight> attach_lights();

    [[nodiscard]] std::span<const Surface> surfaces() const { return surfaces_; }
    [[nodiscard]] std::span<const DecalledSurface> decalled() const { return decalled_; }
    [[nodiscard]] std::span<const LeftEdge> edges_in(int band) const { return edges_[slot(band)]; }
    [[nodiscard]] Reflections& reflections() { return reflections_; }
    [[nodiscard]] const CellFinder& objects() const { return objects_; }
    [[nodiscard]] const SweepStatistics& statistics() const { return statistics_; }

private:
    /// The last column that a surface was given, so that the next piece can carry it on.
    struct RightEnd {
        int column = -2;
        RowRange span;
    };

    void enter(const Beam& beam, const Window& window) override;
    void reach(const Beam& beam, SideIndex side, int first, int end) override {
        objects_.reach(beam, side, first, end);
    }
    void add(const Piece& piece) override;
    void mirror(const Beam& beam, const Window& window) override {
        reflections_.add(beam, window, count_of(task_.fan->spread));
    }
    void sweep_reflections(Reflections& reflections);
    std::size_t surface_for(const Piece& piece);

    Task task_;
    Sweeper sweeper_;
    CutawaySweep cutaway_;
    EdgeKernel find_edges_;
    SweepStatistics statistics_;
    std::vector<Surface> surfaces_;
    std::vector<SurfaceLight> lights_;
    std::vector<DecalledSurface> decalled_;
    std::vector<RightEnd> right_ends_;
    BandEdges edges_;
    CellFinder objects_;
    Reflections reflections_;
    DeferredBeams skyboxes_;
    bool has_skyboxes_ = false;

    /// Surfaces by key. A stale or displaced entry costs only a second, equal surface.
    std::array<std::uint32_t, 1024> recent_{};
};

} // namespace lintel
