// Looks up, redraws and evicts cached shadows. All of a shadow's inputs are compared, so a frame
// never depends on the frames before it.
#include "light/shadows.hpp"

#include "core/memory.hpp"
#include "core/serial.hpp"

namespace lintel {

std::size_t Shadow::bytes() const {
    return bytes_of(map.faces, map.columns, volume.cap, volume.rim);
}

bool LightShadows::update_cause(Shadow& shadow) {
    cause_.set(*scene_, scene_->lighting->lamp(light_).emitter, shadow.caster);
    cause_.is_omitted = name_of(shadow) == scene_->omitted;
    if (shadow.serial != 0 && shadow.cause == cause_) {
        return false;
    }
    shadow.cause = cause_;
    shadow.serial = next_serial();
    shadow.is_made = false;
    return true;
}

void LightShadows::refresh(const CasterScene& scene, LightIndex light) {
    scene_ = &scene;
    light_ = light;
    bool has_changed = !casters_.start(scene, light);
    if (has_changed) {
        for (Shadow* const shadow : live_) {
            shadow->is_live = false;
        }
        live_.clear();
    }
    for (Shadow* const shadow : live_) {
        has_changed = update_cause(*shadow) || has_changed;
    }
    version = has_changed ? next_serial() : version;
}

Shadow& LightShadows::shadow_of(const Caster& caster) {
    // Two frusta can round one caster's place differently. Sharing a shadow would then make it
    // depend on which of them asked first.
    for (std::uint64_t key = caster.key;; ++key) {
        Shadow& shadow = shadows_[key];
        if (!shadow.is_live) {
            shadow.is_live = true;
            shadow.caster = caster;
            live_.push_back(&shadow);
            update_cause(shadow);
        }
        if (shadow.caster.key == caster.key && shadow.caster.to_light == caster.to_light) {
            return shadow;
        }
    }
}

bool LightShadows::is_in_plan(const Caster& caster, std::uint64_t plan) const {
    for (auto found = shadows_.find(caster.key); found != shadows_.end() && found->second.is_live;
         found = shadows_.find(found->first + 1)) {
        if (found->second.plan == plan) {
            return true;
        }
    }
    return false;
}

void ShadowCache::start(const LightScene& scene) {
    scene_.start(scene);
    made_ = 0;
    while (lights_.size() < scene.lighting->light_count()) {
        lights_.push_back(std::make_unique<LightShadows>());
    }
}

LightShadows& ShadowCache::of(LightIndex light) {
    LightShadows& shadows = *lights_[slot(light)];
    if (shadows.frame_ != scene_.frame) {
        const std::scoped_lock lock(shadows.mutex);
        if (shadows.frame_ != scene_.frame) {
            shadows.refresh(scene_, light);
            shadows.frame_ = scene_.frame;
        }
    }
    return shadows;
}

void ShadowCache::make(Shadow& shadow, int worker) {
    if (shadow.is_made) {
        return;
    }
    const std::scoped_lock lock(shadow.mutex);
    if (shadow.is_made) {
        return;
    }
    const std::size_t before = shadow.bytes();
    Worker& own = workers_[slot(worker)];
    own.occluder.build(shadow.cause, *scene_.materials);
    own.mapper.draw(shadow.cause, own.occluder, scene_.technique == Shadows::map, *scene_.materials,
                    shadow.map);
    if (scene_.technique == Shadows::stencil) {
        own.volumes.make(own.occluder, shadow.volume);
    }
    bytes_ += shadow.bytes() - before;
    ++made_;
    shadow.is_made = true;
}

ShadowStatistics ShadowCache::statistics() const {
    ShadowStatistics counts{.made = made_};
    for (const std::unique_ptr<LightShadows>& light : lights_) {
        if (light->frame_ == scene_.frame) {
            counts.in_use += static_cast<int>(std::ranges::count_if(
                light->live_, [](const Shadow* shadow) { return shadow->is_made.load(); }));
        }
    }
    return counts;
}

std::set<ShadowName> ShadowCache::in_use() const {
    std::set<ShadowName> names;
    for (const std::unique_ptr<LightShadows>& light : lights_) {
        for (const Shadow* const shadow : light->live_) {
            if (light->frame_ == scene_.frame && shadow->is_made) {
                names.insert(light->name_of(*shadow));
            }
        }
    }
    return names;
}

void ShadowCache::trim(std::uint64_t oldest_frame) {
    bytes_ = 0;
    for (std::unique_ptr<LightShadows>& light : lights_) {
        if (light->frame_ < oldest_frame && !light->shadows_.empty()) {
            light = std::make_unique<LightShadows>();
        }
        std::erase_if(light->shadows_, [](const auto& entry) { return !entry.second.is_live; });
        for (const Shadow* const shadow : light->live_) {
            bytes_ += shadow->bytes();
        }
    }
}

} // namespace lintel
