// A profiler: times each stage of a frame, and estimates how well its tasks would scale over cores.
#pragma once

#include <array>
#include <chrono>
#include <string_view>
#include <vector>

namespace lintel {

enum class Stage {
    serial, ///< All that lies outside the tasks, which no other thread could take.
    visibility,
    set_up,
    rows,
    light,
    spans,
    objects,
    blending
};
constexpr std::array<std::string_view, 8> stage_names{
    "serial", "visibility", "set_up", "rows", "light", "spans", "objects", "blending"};

struct StageTimes {
    std::array<double, stage_names.size()> milliseconds{};

    /// How long it would all take if each task went to whichever core was free first.
    double shared_out = 0;

    [[nodiscard]] double total() const;
};

/// A renderer with a stopwatch runs its tasks one after another, but divides them as it would for
/// all its threads.
class Stopwatch {
public:
    explicit Stopwatch(int cores);

    void restart();

    /// Gives the stage all the time since the last lap.
    void lap(Stage stage);

    /// Ends a task, whose last lap has been taken.
    void end_task();

    /// All cores wait for the last task.
    void end_round();

    [[nodiscard]] const StageTimes& times() const { return times_; }

private:
    std::chrono::steady_clock::time_point last_lap_;
    StageTimes times_;
    double task_ = 0;
    std::vector<double> busy_; ///< By core, in this round.
};

} // namespace lintel
