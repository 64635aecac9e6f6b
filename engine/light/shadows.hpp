// The shadows that frames have needed lately. One is made again only when its cause changes.
#pragma once

#include "light/shadow_volume.hpp"

#include <unordered_map>

namespace lintel {

/// With the stencil, the map has only what a volume cannot show: cut-outs.
struct Shadow {
    ShadowCause cause;
    Shadows technique = Shadows::off;
    ShadowMap map;
    ShadowVolume volume;
    std::uint64_t last_frame = 0;
    int number = 0; ///< Among those wanted in that frame.
};

class ShadowCache {
public:
    ShadowCache(int threads, InstructionSet set)
        : workers_(slot(threads), Worker{ShadowMapper(set)}) {}

    void start(const World& world, SceneObjects objects, const Materials& materials,
               Shadows technique);

    /// It may not be read until every stale one has been made.
    const Shadow& want(const LightEmitter& emitter, const Caster& caster);

    /// Whether this frame has asked for it already.
    [[nodiscard]] bool is_wanted(const Caster& caster) const;

    [[nodiscard]] int wanted() const { return wanted_; }
    [[nodiscard]] int stale() const { return count_of(stale_); }

    /// Any thread may make any of the stale ones.
    void make(int index, int worker);

private:
    struct alignas(64) Worker {
        ShadowMapper mapper;
        Occluder occluder;
        VolumeMaker volumes;
    };

    const World* world_ = nullptr;
    SceneObjects objects_;
    const Materials* materials_ = nullptr;
    Shadows technique_ = Shadows::off;
    std::uint64_t frame_ = 0;
    int wanted_ = 0;
    std::unordered_map<std::uint64_t, Shadow> shadows_; ///< By the caster's key.
    std::vector<Shadow*> stale_;
    ShadowCause cause_;
    std::vector<Worker> workers_;
};

} // namespace lintel
