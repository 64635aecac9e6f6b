// Owns the cached light of charts and objects, and keeps it under its cap.
#include "light/cache/light_cache.hpp"

#include "core/hash.hpp"
#include "core/memory.hpp"

#include <utility>

namespace lintel {

std::size_t ObjectLight::own_bytes() const {
    return sizeof(ObjectLight) + bytes_of(parts_, lights_.images, lights_.frusta, lights_.bounds,
                                          lights_.shadows, lights_.moved);
}

const ObjectLights* ObjectLight::lights(const LightScene& scene, LightWorker& worker) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(frame_, scene.frame) != scene.frame) {
        const Growth growth(worker, [this] { return own_bytes(); });
        is_cached_ = lights_.refresh(scene, id_, clipped_part_, worker);
    }
    return is_cached_ ? &lights_ : nullptr;
}

LightCache::LightCache(int threads, InstructionSet set) : shadows_(threads, set) {
    for (int number = 0; number < threads; ++number) {
        workers_.push_back({sample_kernels(set), &shadows_, number});
    }
}

void LightCache::start(LightScene scene) {
    scene.frame = scene_.frame + 1;
    scene_ = scene;
    if (scene.lighting == nullptr) {
        return;
    }
    shadows_.start(scene);
    if (scene.lighting->lightmap() != lightmap_) {
        lightmap_ = scene.lighting->lightmap();
        charts_.clear();
        charts_.resize(lightmap_ ? lightmap_->charts.size() : 0);
        sectors_.clear();
        sectors_.resize(lightmap_ ? lightmap_->covers.size() : 0);
        trim(0);
    }
}

ObjectLight& LightCache::object(ObjectId id, int clipped_part) {
    const auto [entry, is_new] =
        objects_.try_emplace(mix(mix(0, static_cast<std::uint64_t>(id)), slot(clipped_part)));
    ObjectLight& light = entry->second;
    const ModelPtr& model = scene_.world->level().models[slot(scene_.objects[id].model)];
    if (light.model_ != model) {
        bytes_ -= is_new ? 0 : light.own_bytes();
        for (const PartLight& part : light.parts_) {
            bytes_ -= part.bytes();
        }
        light.id_ = id;
        light.clipped_part_ = clipped_part;
        light.model_ = model;
        light.parts_ = std::vector<PartLight>(model->parts.size());
        bytes_ += light.own_bytes();
    }
    return light;
}

ChartLight& LightCache::chart(ChartIndex index) {
    std::unique_ptr<ChartLight>& chart = charts_[slot(index)];
    return chart ? *chart : *(chart = std::make_unique<ChartLight>());
}

SectorShadows* LightCache::shadows_in(SectorIndex sector) {
    if (scene_.lighting == nullptr || !lightmap_ || scene_.technique != Shadows::map ||
        !has_few_light_images(*scene_.lighting, sector)) {
        return nullptr;
    }
    std::unique_ptr<SectorShadows>& shadows = sectors_[slot(sector)];
    return shadows ? shadows.get() : (shadows = std::make_unique<SectorShadows>()).get();
}

void LightCache::trim(std::uint64_t oldest_frame) {
    shadows_.trim(oldest_frame);
    bytes_ = 0;
    for (std::unique_ptr<ChartLight>& chart : charts_) {
        if (chart && chart->frame() < oldest_frame) {
            chart.reset();
        }
        bytes_ += chart ? chart->trim(oldest_frame) : 0;
    }
    std::erase_if(objects_, [&](const auto& entry) { return entry.second.frame_ < oldest_frame; });
    for (const auto& [key, light] : objects_) {
        bytes_ += light.own_bytes();
        for (const PartLight& part : light.parts_) {
            bytes_ += part.bytes();
        }
    }
}

void LightCache::finish() {
    for (LightWorker& worker : workers_) {
        bytes_ += static_cast<std::size_t>(std::exchange(worker.bytes_added, 0));
    }
    if (bytes() <= most_bytes) {
        return;
    }
    // Making some room to spare keeps this from happening in every frame.
    for (std::uint64_t age = 4096; age > 0 && bytes() > most_bytes / 4 * 3; age /= 4) {
        trim(scene_.frame + 1 - std::min(age, scene_.frame));
    }
    if (bytes() > most_bytes) {
        trim(scene_.frame + 1);
    }
}

} // namespace lintel
