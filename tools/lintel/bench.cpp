// `lintel bench`: turns on the spot and times whole frames, with the clock running.
#include "setup.hpp"

#include "render/renderer.hpp"
#include "sim/particles.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <numeric>

namespace lintel {
namespace {

double peak_megabytes() {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

} // namespace

ExitStatus run_bench(const Options& options) {
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    const Clock::time_point began = Clock::now();
    return with_lit_setup(options, [&](Setup& setup) {
        const double load_ms = Milliseconds(Clock::now() - began).count();
        FrameRenderer renderer(options.threads, options.simd);
        BufferViewer viewer;
        Image image(options.width, options.height);
        LoadedLevel& level = setup.journey.level();
        Scene scene = setup.scene(options);
        const double first_yaw = scene.viewpoint.yaw;

        std::vector<double> fastest(slot(options.directions), std::numeric_limits<double>::max());
        std::vector<double> all;
        all.reserve(slot(options.rounds) * fastest.size());
        int deepest = 0;
        for (int round = 0; round < options.rounds; ++round) {
            for (int direction = 0; direction < options.directions; ++direction) {
                scene.viewpoint.yaw = first_yaw + 360.0 * direction / options.directions;
                level.world.seconds += tick_seconds;
                const Clock::time_point start = Clock::now();
                advance_particles(level.world);
                level.relight();
                deepest = std::max(
                    deepest,
                    viewer.draw(renderer, scene, {image.canvas()}, options.view).sweep.deepest);
                all.push_back(Milliseconds(Clock::now() - start).count());
                fastest[slot(direction)] = std::min(fastest[slot(direction)], all.back());
            }
        }

        std::ranges::sort(all);
        const double frame_ms =
            std::accumulate(fastest.begin(), fastest.end(), 0.0) / options.directions;
        const double median_ms = all[all.size() / 2];
        const double p99_ms = all[all.size() * 99 / 100];
        if (options.json) {
            fmt::print(
                R"({{"frame_ms": {:.4f}, "median_ms": {:.4f}, "p99_ms": {:.4f}, "load_ms": {:.1f}, )"
                R"("peak_mb": {:.1f}, "size": "{}x{}", "threads": {}, "simd": "{}", )"
                R"("deepest_portal": {}, "direction_ms": [{:.4f}]}})"
                "\n",
                frame_ms, median_ms, p99_ms, load_ms, peak_megabytes(), image.width, image.height,
                renderer.threads(), name_of(options.simd), deepest, fmt::join(fastest, ", "));
        } else {
            fmt::print("{:.3f} ms a frame at {}x{} (threads: {}, {}); median {:.3f}, p99 {:.3f}\n"
                       "loaded in {:.0f} ms; peak memory {:.0f} MB\n",
                       frame_ms, image.width, image.height, renderer.threads(),
                       name_of(options.simd), median_ms, p99_ms, load_ms, peak_megabytes());
        }
        return ExitStatus::success;
    });
}

} // namespace lintel
