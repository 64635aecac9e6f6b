// Bakes the preview's light on a thread of its own. An edit that changes the bake stops the one
// that is under way.
#pragma once

#include "checks/analysis.hpp"
#include "storage/background.hpp"

#include <atomic>

namespace lintel::edit {

class Rebaker {
public:
    /// `wake` is called on another thread as a bake gets on, and when it is done.
    explicit Rebaker(std::function<void()> wake) : wake_(std::move(wake)) {}
    ~Rebaker() { wanted_ = 0; }
    Rebaker(const Rebaker&) = delete;
    Rebaker& operator=(const Rebaker&) = delete;

    /// The lightmap of its world, if that is ready. If not, it is started.
    LightmapPtr lightmap_for(const AnalysisPtr& analysis);

    /// From 0 to 1, while there is a bake to wait for.
    [[nodiscard]] std::optional<double> progress() const;

    void wait() { background_.wait(); }

private:
    void bake_for(const Analysis& analysis);

    std::function<void()> wake_;
    std::atomic<std::uint64_t> wanted_ = 0; ///< Keys; 0 for none.
    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<double> progress_ = 0;
    std::mutex mutex_;
    LightmapPtr lightmap_;
    Background background_; ///< Last, so that it stops first.
};

} // namespace lintel::edit
