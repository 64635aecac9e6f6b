// Bakes the 3D view's lightmap on its own thread. An edit that affects the lightmap cancels the
// bake in progress.
#pragma once

#include "checks/analysis.hpp"
#include "storage/background.hpp"

#include <atomic>

namespace lintel::edit {

class Rebaker {
public:
    /// `wake` is called on another thread as a bake progresses, and when it is done.
    explicit Rebaker(std::function<void()> wake) : wake_(std::move(wake)) {}
    ~Rebaker() { wanted_ = 0; }
    Rebaker(const Rebaker&) = delete;
    Rebaker& operator=(const Rebaker&) = delete;

    /// The lightmap of the analysis's world, if it is ready. If not, starts baking it.
    LightmapPtr lightmap_for(const AnalysisPtr& analysis);

    /// From 0 to 1, while there is a bake to wait for.
    [[nodiscard]] std::optional<double> progress() const;

    void wait() { background_.wait(); }

private:
    void bake_for(const Analysis& analysis);

    std::function<void()> wake_;
    std::atomic<std::uint64_t> wanted_ = 0; ///< Bake keys; 0 for none.
    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<double> progress_ = 0;
    std::mutex mutex_;
    LightmapPtr lightmap_;
    Background background_; ///< Last, so that it stops first.
};

} // namespace lintel::edit
