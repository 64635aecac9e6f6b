// Looks up, rebuilds and evicts cached shadows. All of a shadow's inputs are compared, so a frame
// never depends on the frames before it.
#include "light/shadows.hpp"

namespace lintel {

void ShadowCache::start(const World& world, SceneObjects objects, const Materials& materials,
                        Shadows technique) {
    constexpr std::uint64_t frames_kept = 512;
    world_ = &world;
    objects_ = objects;
    materials_ = &materials;
    technique_ = technique;
    wanted_ = 0;
    stale_.clear();
    if (++frame_ % frames_kept == 0) {
        std::erase_if(shadows_, [&](const auto& entry) {
            return entry.second.last_frame + frames_kept < frame_;
        });
    }
}

const Shadow& ShadowCache::want(const LightEmitter& emitter, const Caster& caster) {
    Shadow& shadow = shadows_[caster.key];
    if (shadow.last_frame == frame_) {
        return shadow;
    }
    shadow.last_frame = frame_;
    shadow.number = wanted_++;
    cause_.set(*world_, objects_, *materials_, emitter, caster);
    if (shadow.technique != technique_ || shadow.cause != cause_) {
        shadow.technique = technique_;
        shadow.cause = cause_;
        stale_.push_back(&shadow);
    }
    return shadow;
}

bool ShadowCache::is_wanted(const Caster& caster) const {
    const auto found = shadows_.find(caster.key);
    return found != shadows_.end() && found->second.last_frame == frame_;
}

void ShadowCache::make(int index, int worker) {
    Shadow& shadow = *stale_[slot(index)];
    Worker& own = workers_[slot(worker)];
    own.occluder.build(shadow.cause, *materials_);
    own.mapper.draw(shadow.cause, own.occluder, technique_ == Shadows::map, *materials_,
                    shadow.map);
    if (technique_ == Shadows::stencil) {
        own.volumes.make(own.occluder, shadow.volume);
    }
}

} // namespace lintel
