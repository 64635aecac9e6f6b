// Finds the objects and grates that may cast shadows in each light frustum: those inside it, and
// those that its light passed earlier. The result does not depend on the camera.
#pragma once

#include "light/lighting.hpp"
#include "light/opening_casters.hpp"
#include "world/draw_list.hpp"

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

/// Caches its lists for one frame, and reuses its memory across frames.
class CasterFinder {
public:
    void start(const World& world, SceneObjects objects, const Lighting& lighting,
               bool counts_things);

    /// Returns indices for caster(), valid until the next call.
    std::span<const int> casters_of(LightIndex light, int frustum);

    [[nodiscard]] const Caster& caster(int number) const { return casters_[slot(number)]; }

private:
    struct List {
        std::size_t first = 0; ///< In numbers_.
        std::size_t count = 0;
        bool is_made = false;
    };

    List& list_of(LightIndex light, int frustum);
    void inherit(LightIndex light, const LightFrustum& frustum, std::size_t first);
    void add_opening_caster(LightIndex light, const LightFrustum& frustum, OpeningCaster kind,
                            std::size_t first);
    void make_list(LightIndex light, int index);
    [[nodiscard]] bool may_shade(LightIndex light, const LightFrustum& frustum,
                                 const Caster& caster) const;
    void add(LightIndex light, const LightFrustum& frustum, const Caster& caster,
             std::size_t first);

    const World* world_ = nullptr;
    SceneObjects objects_;
    const Lighting* lighting_ = nullptr;
    bool counts_things_ = true;
    std::vector<int> first_lists_; ///< By light; -1 until it is asked about.
    std::vector<List> lists_;
    std::vector<int> numbers_;
    std::vector<Caster> casters_;
    std::vector<int> unmade_; ///< A stack of frusta whose lists are still to be built.
};

} // namespace lintel
