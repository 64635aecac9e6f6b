// The renderer's entry point: FrameRenderer draws a Scene into a Target.
#pragma once

#include "render/pass.hpp"
#include "render/post/antialiasing.hpp"

#include <optional>
#include <vector>

namespace lintel {

/// The picture is the same for any number of threads and any instruction set. A frame allocates
/// only if it is heavier than all before it, or adds to the light cache.
class FrameRenderer {
public:
    /// 0 threads means one for each core. A stopwatch must outlive the renderer.
    explicit FrameRenderer(int threads = 0, InstructionSet set = instruction_sets().front(),
                           Stopwatch* stopwatch = nullptr);

    [[nodiscard]] int threads() const { return pool_.threads(); }

    /// Its threads, for use between frames.
    [[nodiscard]] TaskRunner* runner() { return &main_pass_; }

    /// The most light that it keeps from one frame to the next.
    void limit_cache(int megabytes) { cache_.most_bytes = slot(megabytes) << 20U; }

    /// Fills the whole target. The sectors cover each pixel once, and objects are drawn over them.
    FrameStatistics draw(const Scene& given, const Target& target,
                         FrameObserver* observer = nullptr);

    /// The shadows that the last frame may have looked into.
    [[nodiscard]] std::set<ShadowName> shadows_in_use() { return cache_.shadows().in_use(); }

    /// Stretches a picture over a canvas that is no smaller, with bilinear filtering.
    void enlarge(const Canvas& picture, const Canvas& canvas);

private:
    void post_process(const Scene& scene, const Canvas& canvas);
    Reflection draw_reflection(const Scene& scene, const Target& target);

    InstructionSet set_;
    Stopwatch* stopwatch_;
    WorkerPool pool_;
    LightCache cache_;
    Pass main_pass_;
    std::optional<Pass> reflection_pass_; ///< Made when water is first seen.
    AlignedVector<Pixel> reflection_;
    PostKernels post_;
    Antialiaser antialiaser_;
    std::vector<Pixel> scratch_rows_;   ///< By worker.
    std::vector<BandPainter> painters_; ///< By worker.
};

/// The transform from the viewer's frame to its sector's, with the eye clear of walls and flats.
Transform eye_to_sector(const Scene& scene);

Lens lens_for(const Scene& scene, int width, int height);

} // namespace lintel
