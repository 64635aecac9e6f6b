// `lintel bench`: times whole frames, either turning on the spot with the clock running, or along a
// replay.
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
#include <utility>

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
    std::vector<double> fastest;    ///< By direction. Along a replay, each tick's only frame.
    std::vector<StageTimes> stages; ///< Of those frames.
    std::vector<double> cold;       ///< The first frame, and the first after each teleport or exit.
    std::vector<double> simulated;  ///< Along a replay, each tick without its frame.
    int deepest = 0;
    std::size_t cache_bytes = 0; ///< The most after any frame.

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

class Bench {
public:
    Bench(const Options& options, Image& image)
        : options_(options), image_(image), stopwatch_(threads_for(options.threads)),
          renderer_(options.threads, options.simd, options.stages ? &stopwatch_ : nullptr) {
        renderer_.limit_cache(options.cache_megabytes);
    }

    Timings turn(const Setup& setup) {
        LoadedLevel& level = setup.campaign.level();
        Scene scene = setup.scene(options_);
        const double first_yaw = scene.viewpoint.yaw;
        timings_.fastest.assign(slot(options_.directions), std::numeric_limits<double>::max());
        timings_.stages.resize(timings_.fastest.size());
        for (int round = 0; round < options_.rounds; ++round) {
            for (int direction = 0; direction < options_.directions; ++direction) {
                scene.viewpoint.yaw = first_yaw + 360.0 * direction / options_.directions;
                level.world.seconds() += tick_seconds;
                stopwatch_.restart();
                advance_particles(level.world);
                level.relight(renderer_.runner());
                if (const double ms = draw(scene, false); ms < timings_.fastest[slot(direction)]) {
                    timings_.fastest[slot(direction)] = ms;
                    timings_.stages[slot(direction)] = stopwatch_.times();
                }
            }
        }
        return timings_;
    }

    /// Draws each tick as the window would, with the weapon. The ticks themselves are timed apart.
    Timings follow(Setup& setup) {
        Campaign& campaign = setup.campaign;
        Playback playback(setup.replay);
        int levels_started = campaign.levels_started();
        const auto draw_tick = [&] {
            GameState& play = campaign.play();
            const bool is_new_level = std::exchange(levels_started, campaign.levels_started()) !=
                                      campaign.levels_started();
            stopwatch_.restart();
            const Scene scene = campaign.director().stage(
                play, campaign.framing(options_.projection.fov), true, 1, renderer_.runner());
            timings_.fastest.push_back(
                draw(with_options(scene, options_), play.was_teleported || is_new_level));
            timings_.stages.push_back(stopwatch_.times());
        };
        while (const std::optional<Input> input = playback.next()) {
            const BenchClock::time_point start = BenchClock::now();
            if (!setup.advance(*input)) {
                break;
            }
            timings_.simulated.push_back(milliseconds_since(start));
            draw_tick();
        }
        if (timings_.all.empty()) {
            draw_tick();
        }
        return timings_;
    }

private:
    /// Returns the milliseconds since the stopwatch was restarted.
    double draw(const Scene& scene, bool has_jumped) {
        const FrameStatistics drawn =
            viewer_.draw(renderer_, scene, {image_.canvas()}, options_.view);
        stopwatch_.lap(Stage::serial);
        const double milliseconds = stopwatch_.times().total();
        if (has_jumped || timings_.all.empty()) {
            timings_.cold.push_back(milliseconds);
        }
        timings_.all.push_back(milliseconds);
        timings_.deepest = std::max(timings_.deepest, drawn.sweep.deepest);
        timings_.cache_bytes = std::max(timings_.cache_bytes, drawn.cache_bytes);
        return milliseconds;
    }

    const Options& options_;
    Image& image_;
    Stopwatch stopwatch_;
    FrameRenderer renderer_;
    BufferViewer viewer_;
    Timings timings_;
};

std::string describe_simulation(std::vector<double> ticks, const Options& options) {
    if (ticks.empty()) {
        return "";
    }
    std::ranges::sort(ticks);
    const double mean = std::accumulate(ticks.begin(), ticks.end(), 0.0) / count_of(ticks);
    const double p99 = ticks[ticks.size() * 99 / 100];
    return options.json
               ? fmt::format(R"(, "simulation_ms": {:.4f}, "simulation_p99_ms": {:.4f})", mean, p99)
               : fmt::format("{:.3f} ms to simulate a tick; p99 {:.3f}\n", mean, p99);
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
        const bool is_replay = !options.replay.empty();
        Bench bench(options, image);
        Timings timings = is_replay ? bench.follow(setup) : bench.turn(setup);
        std::ranges::sort(timings.all);
        const double cache_mb = static_cast<double>(timings.cache_bytes) / mebibyte;
        const double frame_ms =
            std::accumulate(timings.fastest.begin(), timings.fastest.end(), 0.0) /
            count_of(timings.fastest);
        const double median_ms = timings.all[timings.all.size() / 2];
        const double p99_ms = timings.all[timings.all.size() * 99 / 100];
        const int threads = threads_for(options.threads);
        const std::string details =
            describe_simulation(timings.simulated, options) +
            (options.stages ? describe_stages(timings.mean_stages(), options) : "");
        if (options.json) {
            fmt::print(
                R"({{"frame_ms": {:.4f}, "median_ms": {:.4f}, "p99_ms": {:.4f}, "fill_ms": {:.4f}, "load_ms": {:.1f}, )"
                R"("peak_mb": {:.1f}, "cache_mb": {:.1f}, "size": "{}x{}", "threads": {}, "simd": "{}", )"
                R"("deepest_portal": {}, "cold_ms": [{:.4f}], "{}_ms": [{:.4f}]{}}})"
                "\n",
                frame_ms, median_ms, p99_ms, fill_ms, load_ms, os::peak_megabytes(), cache_mb,
                image.width, image.height, threads, name_of(options.simd), timings.deepest,
                fmt::join(timings.cold, ", "), is_replay ? "tick" : "direction",
                fmt::join(timings.fastest, ", "), details);
        } else {
            fmt::print(
                "{:.3f} ms a frame at {}x{} (threads: {}, {}); median {:.3f}, p99 {:.3f}\n"
                "{}first frame{}: {:.1f} ms\n"
                "loaded in {:.0f} ms; peak memory {:.0f} MB, with {:.0f} MB of cached light\n",
                frame_ms, image.width, image.height, threads, name_of(options.simd), median_ms,
                p99_ms, details,
                timings.cold.size() > 1 ? ", and the first after each teleport or exit" : "",
                fmt::join(timings.cold, ", "), load_ms, os::peak_megabytes(), cache_mb);
        }
        return ExitStatus::success;
    });
}

} // namespace lintel
