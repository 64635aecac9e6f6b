// Finds the objects and grates that may cast shadows in each light frustum: those inside it, and
// those that its light passed earlier. The result does not depend on the camera.
#pragma once

#include "light/lighting.hpp"
#include "light/opening_casters.hpp"
#include "world/draw_list.hpp"

#include <atomic>

namespace lintel {

/// A shadow caster (an object or an OpeningCaster), as one light sees it along one portal path.
struct Caster {
    ObjectId object = ObjectId::none;
    SideIndex side = SideIndex::none; ///< For an OpeningCaster.
    OpeningCaster kind = OpeningCaster::grate;
    int clipped_part = -1;  ///< The object's clipped part, or -1 if it needs no clipping.
    std::uint64_t key = 0;  ///< The same from frame to frame.
    Transform to_light;     ///< From the caster's local frame to the light's.
    Ball ball;              ///< Bounding sphere, in the local frame.
    bool is_repeat = false; ///< It is there only because portals form a loop.
};

/// What a frame's light is worked out from.
struct LightScene {
    const World* world = nullptr;
    SceneObjects objects;
    const Materials* materials = nullptr;
    const Lighting* lighting = nullptr;
    Shadows technique = Shadows::map;
    bool counts_things = true;
    ShadowName omitted;
    std::uint64_t frame = 0; ///< Counts from 1.
};

/// A scene that can tell whether the objects in a sector have moved.
class CasterScene : public LightScene {
public:
    void start(const LightScene& scene);

    /// Of the places and sizes of all that may cast a shadow there. Any thread may call it.
    [[nodiscard]] std::uint64_t fingerprint_of(SectorIndex sector) const;

    [[nodiscard]] bool may_cast(const Object& object) const {
        return object.casts_shadow && !object.glows && (counts_things || object.is_fixture());
    }

private:
    struct Known {
        std::atomic<std::uint64_t> frame = 0;
        std::atomic<std::uint64_t> fingerprint = 0;
    };

    mutable std::vector<Known> sectors_;
};

/// One light's lists. They are made as they are asked for.
class CasterFinder {
public:
    /// Returns whether the lists of earlier frames still hold. If not, it clears them.
    bool start(const CasterScene& scene, LightIndex light);

    /// Returns indices for caster(), valid until the next call.
    std::span<const int> casters_of(int frustum);

    [[nodiscard]] const Caster& caster(int number) const { return casters_[slot(number)]; }

private:
    struct List {
        std::size_t first = 0; ///< In numbers_.
        std::size_t count = 0;
        bool is_made = false;
    };

    void inherit(const LightFrustum& frustum, std::size_t first);
    void add_opening_caster(const LightFrustum& frustum, OpeningCaster kind, std::size_t first);
    void make_list(int index);
    [[nodiscard]] bool may_shade(const LightFrustum& frustum, const Caster& caster) const;
    void add(const LightFrustum& frustum, const Caster& caster, std::size_t first);

    const CasterScene* scene_ = nullptr;
    const World* world_ = nullptr;
    const ActiveLight* lamp_ = nullptr;
    LightIndex light_{};
    std::uint64_t inputs_ = 0;
    std::vector<std::pair<SectorIndex, std::uint64_t>> consulted_; ///< With their fingerprints.
    std::vector<List> lists_;                                      ///< By frustum.
    std::vector<int> numbers_;
    std::vector<Caster> casters_;
    std::vector<int> unmade_; ///< A stack of frusta whose lists are still to be built.
};

} // namespace lintel
