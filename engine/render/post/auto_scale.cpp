// Decides by medians, so that one slow frame changes nothing. It drops at once and rises by steps,
// and waits longer each time that a rise fails.
#include "render/post/auto_scale.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lintel {

void AutoScale::add(double drawing, double interval, double period) {
    constexpr double step = 1.0 / 16;
    constexpr double least_scale = 0.375;
    constexpr int most_wait = 256;
    drawings_[frames_] = drawing / period;
    intervals_[frames_] = interval / period;
    if (++frames_ < frames_in_a_decision) {
        return;
    }
    frames_ = 0;
    const auto median_of = [](auto& values) {
        std::ranges::sort(values);
        return values[values.size() / 2];
    };
    const double load = median_of(drawings_);
    const bool is_late = median_of(intervals_) > 1.1;
    const bool had_risen = std::exchange(has_risen_, false);

    // If drawing is a small part of a late frame, a worse picture would gain nothing.
    if (load > 0.85 || (is_late && load > 0.25)) {
        const double fitting = std::floor(scale_ * std::sqrt(0.7 / load) / step) * step;
        scale_ = std::max(std::min(fitting, scale_ - step), least_scale);
        wait_ = had_risen ? std::min(4 * wait_, most_wait) : wait_;
        spared_ = 0;
        return;
    }
    wait_ = had_risen ? least_wait : wait_;
    const double growth = (scale_ + step) * (scale_ + step) / (scale_ * scale_);
    spared_ = load * growth < (is_late ? 0.2 : 0.75) ? spared_ + 1 : 0;
    if (spared_ >= wait_ && scale_ < 1) {
        scale_ += step;
        spared_ = 0;
        has_risen_ = true;
    }
}

} // namespace lintel
