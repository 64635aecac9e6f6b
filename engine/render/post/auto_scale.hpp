// Chooses a render scale that holds the display's rate.
#pragma once

#include "core/vec.hpp"

#include <array>

namespace lintel {

constexpr Range render_scale_range{0.25, 1};

class AutoScale {
public:
    /// The fraction of the window's width and height to draw.
    [[nodiscard]] double scale() const { return scale_; }

    /// Takes one frame's times: how long drawing took, how long it was since the last frame, and
    /// how long the display shows a frame for.
    void add(double drawing, double interval, double period);

private:
    static constexpr std::size_t frames_in_a_decision = 9;
    static constexpr int least_wait = 4;

    std::array<double, frames_in_a_decision> drawings_{};
    std::array<double, frames_in_a_decision> intervals_{};
    std::size_t frames_ = 0;
    double scale_ = 1;
    int wait_ = least_wait; ///< Decisions with time to spare, before it goes up.
    int spared_ = 0;
    bool has_risen_ = false; ///< By the last decision.
};

} // namespace lintel
