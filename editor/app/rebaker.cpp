// Bakes the 3D view's lightmap in the background. Most edits are soon followed by another, so these
// bakes are not cached.
#include "app/rebaker.hpp"

namespace lintel::edit {

LightmapPtr Rebaker::lightmap_for(const AnalysisPtr& analysis) {
    const std::uint64_t key = analysis->bake_key;
    const bool is_new = wanted_.exchange(key) != key;
    const std::lock_guard lock(mutex_);
    if (key == 0 || key == done_) {
        return key == 0 ? nullptr : lightmap_;
    }
    if (is_new) {
        progress_ = 0;
        background_.submit([this, analysis] { bake_for(*analysis); });
    }
    return nullptr;
}

std::optional<double> Rebaker::progress() const {
    return wanted_ != 0 && wanted_ != done_ ? std::optional(progress_.load()) : std::nullopt;
}

void Rebaker::bake_for(const Analysis& analysis) {
    constexpr double step_shown = 0.1;
    const std::uint64_t key = analysis.bake_key;
    const auto go_on = [&](double fraction) {
        if (fraction >= progress_ + step_shown && wake_) {
            progress_ = fraction;
            wake_();
        }
        return wanted_ == key;
    };
    if (!analysis.world || key == done_) {
        return;
    }
    LightmapPtr lightmap;
    try {
        lightmap =
            bake({*analysis.world, *analysis.materials, analysis.plan->map().bake, 0, go_on});
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch)
        // Out of memory or threads. The preview has no bounce light, and no work is lost.
    }
    if (const std::lock_guard lock(mutex_); wanted_ == key) {
        lightmap_ = std::move(lightmap);
        done_ = key;
    }
    if (wake_) {
        wake_();
    }
}

} // namespace lintel::edit
