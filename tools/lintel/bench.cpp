// `lintel bench`: turns on the spot and times whole frames, with the clock running.
#include "setup.hpp"

#include "os/process.hpp"
#include "render/renderer.hpp"
#include "sim/particles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fmt/ranges.h>
#include <numeric>

namespace lintel {
namespace {

using BenchClock = std::chrono::steady_clock;

double milliseconds_since(BenchClock::time_point start) {
    return std::chrono::duration<double, std::milli>(BenchClock::now() - start).count();
}

/// Times a memset of the frame: a lower bound for any renderer on one thread.
double time_a_fill(Image& image) {
    double fastest = std::numeric_limits<double>::max();
    for (int shade = 0; shade < 8; ++shade) {
        const BenchClock::time_point start = BenchClock::now();
        std::memset(image.pixels.data(), shade, image.pixels.size() * sizeof(Pixel));
        fastest = std::min(fastest, milliseconds_since(start));
    }
    return fastest;
}

struct Timings {
    std::vector<double> all;
    std::vector<double> fastest;    ///< By direction.
    std::vector<StageTimes> stages; ///< Of those frames.
    int deepest = 0;

    [[nodiscard]] StageTimes mean_stages() const {
        StageTimes mean;
        const auto count = static_cast<double>(stages.size());
        for (const StageTimes& frame : stages) {
            for (std::size_t i = 0; i < stage_names.size(); ++i) {
                mean.milliseconds.at(i) += frame.milliseconds.at(i) / count;
            }
            mean.shared_out += frame.shared_out / count;
        }
        return mean;
    }
};

Timings time_turns(const Options& options, Setup& setup, Image& image) {
    Stopwatch stopwatch(threads_for(options.threads));
    FrameRenderer renderer(options.threads, options.simd, options.stages ? &stopwatch : nullptr);
    BufferViewer viewer;
    LoadedLevel& level = setup.campaign.level();
    Scene scene = setup.scene(options);
    const double first_yaw = scene.viewpoint.yaw;

    Timings timings;
    timings.fastest.assign(slot(options.directions), std::numeric_limits<double>::max());
    timings.stages.resize(timings.fastest.size());
    timings.all.reserve(slot(options.rounds) * timings.fastest.size());
    for (int round = 0; round < options.rounds; ++round) {
        for (int direction = 0; direction < options.directions; ++direction) {
            scene.viewpoint.yaw = first_yaw + 360.0 * direction / options.directions;
            level.world.seconds() += tick_seconds;
            stopwatch.restart();
            advance_particles(level.world);
            level.relight();
            const FrameStatistics drawn =
                viewer.draw(renderer, scene, {image.canvas()}, options.view);
            stopwatch.lap(Stage::serial);
            timings.deepest = std::max(timings.deepest, drawn.sweep.deepest);
            timings.all.push_back(stopwatch.times().total());
            if (timings.all.back() < timings.fastest[slot(direction)]) {
                timings.fastest[slot(direction)] = timings.all.back();
                timings.stages[slot(direction)] = stopwatch.times();
            }
        }
    }
    std::ranges::sort(timings.all);
    return timings;
}

std::string describe_stages(const StageTimes& times, const Options& options) {
    std::vector<std::string> parts;
    parts.reserve(stage_names.size());
    for (std::size_t i = 0; i < stage_names.size(); ++i) {
        parts.push_back(
            options.json
                ? fmt::format(R"("{}": {:.4f})", stage_names.at(i), times.milliseconds.at(i))
                : fmt::format("{:>12} {:7.3f} ms\n", stage_names.at(i), times.milliseconds.at(i)));
    }
    return options.json
               ? fmt::format(R"(, "stage_ms": {{{}}}, "shared_out_ms": {:.4f})",
                             fmt::join(parts, ", "), times.shared_out)
               : fmt::format("{}those ran in turn; on {} cores they would take {:.3f} ms\n",
                             fmt::join(parts, ""), threads_for(options.threads), times.shared_out);
}

} // namespace

ExitStatus run_bench(const Options& options) {
    const BenchClock::time_point began = BenchClock::now();
    return with_lit_setup(options, [&](Setup& setup) {
        const double load_ms = milliseconds_since(began);
        Image image(options.width, options.height);
        const double fill_ms = time_a_fill(image);
        const Timings timings = time_turns(options, setup, image);
        const double frame_ms =
            std::accumulate(timings.fastest.begin(), timings.fastest.end(), 0.0) /
            options.directions;
        const double median_ms = timings.all[timings.all.size() / 2];
        const double p99_ms = timings.all[timings.all.size() * 99 / 100];
        const int threads = threads_for(options.threads);
        const std::string stages =
            options.stages ? describe_stages(timings.mean_stages(), options) : "";
        if (options.json) {
            fmt::print(
                R"({{"frame_ms": {:.4f}, "median_ms": {:.4f}, "p99_ms": {:.4f}, "fill_ms": {:.4f}, "load_ms": {:.1f}, )"
                R"("peak_mb": {:.1f}, "size": "{}x{}", "threads": {}, "simd": "{}", )"
                R"("deepest_portal": {}, "direction_ms": [{:.4f}]{}}})"
                "\n",
                frame_ms, median_ms, p99_ms, fill_ms, load_ms, os::peak_megabytes(), image.width,
                image.height, threads, name_of(options.simd), timings.deepest,
                fmt::join(timings.fastest, ", "), stages);
        } else {
            fmt::print("{:.3f} ms a frame at {}x{} (threads: {}, {}); median {:.3f}, p99 {:.3f}\n"
                       "{}loaded in {:.0f} ms; peak memory {:.0f} MB\n",
                       frame_ms, image.width, image.height, threads, name_of(options.simd),
                       median_ms, p99_ms, stages, load_ms, os::peak_megabytes());
        }
        return ExitStatus::success;
    });
}

} // namespace lintel
