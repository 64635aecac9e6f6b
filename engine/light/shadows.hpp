// A cache of recently used shadow maps and volumes. One is rebuilt only when its inputs change.
#pragma once

#include "light/shadow_volume.hpp"

#include <unordered_map>

namespace lintel {

/// With stencil shadows, the map holds only what a volume cannot represent: cut-outs.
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

    /// Requests a shadow for this frame. Do not read it until make() has run for every stale one.
    const Shadow& want(const LightEmitter& emitter, const Caster& caster);

    /// Whether this frame has asked for it already.
    [[nodiscard]] bool is_wanted(const Caster& caster) const;

    [[nodiscard]] int wanted() const { return wanted_; }
    [[nodiscard]] int stale() const { return count_of(stale_); }

    /// Rebuilds one stale shadow. Any thread may rebuild any of them.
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
