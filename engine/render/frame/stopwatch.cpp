// Accumulates stage times, and simulates the worker pool's schedule on a given number of cores.
#include "render/frame/stopwatch.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lintel {

double StageTimes::total() const {
    return std::accumulate(milliseconds.begin(), milliseconds.end(), 0.0);
}

Stopwatch::Stopwatch(int cores) : busy_(static_cast<std::size_t>(cores)) {
    restart();
}

void Stopwatch::restart() {
    times_ = {};
    last_lap_ = std::chrono::steady_clock::now();
}

void Stopwatch::lap(Stage stage) {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double, std::milli> taken = now - std::exchange(last_lap_, now);
    times_.milliseconds.at(static_cast<std::size_t>(stage)) += taken.count();
    (stage == Stage::serial ? times_.shared_out : task_) += taken.count();
}

void Stopwatch::end_task() {
    *std::ranges::min_element(busy_) += std::exchange(task_, 0);
}

void Stopwatch::end_round() {
    times_.shared_out += std::ranges::max(busy_);
    std::ranges::fill(busy_, 0);
}

} // namespace lintel
