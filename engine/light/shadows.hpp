// Keeps each light's casters and their shadows from frame to frame. A shadow is drawn only when
// something looks into it, and again only when its inputs change.
#pragma once

#include "light/shadow_volume.hpp"

#include <atomic>
#include <mutex>
#include <set>
#include <unordered_map>

namespace lintel {

/// With stencil shadows, the map holds only what a volume cannot represent: cut-outs.
struct Shadow {
    Caster caster;
    ShadowCause cause;
    std::uint64_t serial = 0; ///< It gets a new one whenever its cause changes.
    bool is_live = false;     ///< Its caster is in the light's lists.

    /// Do not read these until ShadowCache::make() has returned.
    ShadowMap map;
    ShadowVolume volume;
    std::atomic<bool> is_made = false;
    std::mutex mutex;

    // For a planner's own use.
    std::uint64_t plan = 0;
    int first_view = 0;

    [[nodiscard]] std::size_t bytes() const;
};

/// One light's casters and shadows. While other threads may use it, lock the mutex first.
class LightShadows {
public:
    /// Valid until the next call.
    std::span<const int> casters_of(int frustum) { return casters_.casters_of(frustum); }
    [[nodiscard]] const Caster& caster(int number) const { return casters_.caster(number); }

    /// The shadow lasts for as long as the version stays the same.
    Shadow& shadow_of(const Caster& caster);

    /// Whether the planner has taken up this caster's shadow already.
    [[nodiscard]] bool is_in_plan(const Caster& caster, std::uint64_t plan) const;

    std::mutex mutex;

    /// Changes, between frames, whenever a list of casters or a shadow does.
    std::uint64_t version = 0;

private:
    friend class ShadowCache;

    void refresh(const CasterScene& scene, LightIndex light);
    bool update_cause(Shadow& shadow);
    [[nodiscard]] ShadowName name_of(const Shadow& shadow) const {
        return {light_, shadow.caster.object, shadow.caster.side};
    }

    const CasterScene* scene_ = nullptr;
    LightIndex light_{};
    std::atomic<std::uint64_t> frame_ = 0;
    CasterFinder casters_;
    std::unordered_map<std::uint64_t, Shadow> shadows_; ///< By the caster's key.
    std::vector<Shadow*> live_;
    ShadowCause cause_;
};

struct ShadowStatistics {
    int in_use = 0;
    int made = 0; ///< The rest were kept from earlier frames.
};

class ShadowCache {
public:
    ShadowCache(int threads, InstructionSet set)
        : workers_(slot(threads), Worker{ShadowMapper(set)}) {}

    /// Starts a frame. Any thread may then call of() and make().
    void start(const LightScene& scene);

    /// Brings the light's shadows up to date with the frame.
    LightShadows& of(LightIndex light);

    /// Draws the shadow, unless that has been done.
    void make(Shadow& shadow, int worker);

    [[nodiscard]] ShadowStatistics statistics() const;
    [[nodiscard]] std::set<ShadowName> in_use() const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Between frames. Drops the shadows that no frame since this one has had use for.
    void trim(std::uint64_t oldest_frame);

private:
    struct alignas(64) Worker {
        ShadowMapper mapper;
        Occluder occluder;
        VolumeMaker volumes;
    };

    CasterScene scene_;
    std::vector<std::unique_ptr<LightShadows>> lights_;
    std::atomic<int> made_ = 0;
    std::atomic<std::size_t> bytes_ = 0;
    std::vector<Worker> workers_;
};

} // namespace lintel
