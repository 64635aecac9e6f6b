// All the light that a renderer keeps from frame to frame. Each value in it is a function of the
// scene alone, so a cold cache and a warm one give the same picture.
#pragma once

#include "light/cache/chart_light.hpp"
#include "light/cache/part_light.hpp"

namespace lintel {

constexpr int default_cache_megabytes = 128;
constexpr int max_cache_megabytes = 2048;

/// The light on one clipped part of an object.
class ObjectLight {
public:
    /// Any thread may call it. Null if the object must be lit per pixel.
    const ObjectLights* lights(const LightScene& scene, LightWorker& worker);

    [[nodiscard]] PartLight& part(std::size_t index) { return parts_[index]; }

private:
    friend class LightCache;

    [[nodiscard]] std::size_t own_bytes() const;

    ObjectId id_{};
    int clipped_part_ = 0;
    ModelPtr model_;
    std::mutex mutex_;
    std::uint64_t frame_ = 0;
    bool is_cached_ = false;
    ObjectLights lights_;
    std::vector<PartLight> parts_;
};

class LightCache {
public:
    LightCache(int threads, InstructionSet set);

    /// The most that it holds from one frame to the next.
    std::size_t most_bytes = std::size_t{default_cache_megabytes} << 20U;

    /// Starts a frame, and numbers it.
    void start(LightScene scene);

    /// Ends the frame, and drops what has gone unused for longest if it holds too much.
    void finish();

    [[nodiscard]] const LightScene& scene() const { return scene_; }
    [[nodiscard]] ShadowCache& shadows() { return shadows_; }
    [[nodiscard]] LightWorker& worker(int number) { return workers_[slot(number)]; }
    [[nodiscard]] std::size_t bytes() const { return bytes_ + shadows_.bytes(); }

    // These are for one thread. What they return lasts until finish().
    ObjectLight& object(ObjectId id, int clipped_part);
    ChartLight& chart(ChartIndex index);

    /// Null if the sector's lightmaps hold no shadows, which leaves them to be found per pixel.
    SectorShadows* shadows_in(SectorIndex sector);

private:
    void trim(std::uint64_t oldest_frame);

    LightScene scene_;
    ShadowCache shadows_;
    std::vector<LightWorker> workers_;
    std::size_t bytes_ = 0; ///< Besides the shadows'.
    LightmapPtr lightmap_;
    std::vector<std::unique_ptr<ChartLight>> charts_;
    std::vector<std::unique_ptr<SectorShadows>> sectors_;
    std::unordered_map<std::uint64_t, ObjectLight> objects_;
};

} // namespace lintel
