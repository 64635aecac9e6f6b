// Finds the objects and grates that may shade each shaft: those in it, and those that its light
// passed on the way. Nothing here depends on what an eye sees.
#pragma once

#include "light/lighting.hpp"
#include "light/opening_casters.hpp"
#include "world/draw_list.hpp"

namespace lintel {

/// An object or a filling, as one light has it by way of one chain of portals.
struct Caster {
    ObjectId object = ObjectId::none;
    SideIndex side = SideIndex::none; ///< For a filling.
    OpeningCaster filling = OpeningCaster::grate;
    int clipped_part = -1;  ///< Of the object, if it has to be cut to one.
    std::uint64_t key = 0;  ///< The same from frame to frame.
    Transform to_light;     ///< From its own frame.
    Ball ball;              ///< In its own frame.
    bool is_repeat = false; ///< It is there only because portals form a loop.
};

/// Keeps its memory, and what it has found during one frame.
class CasterFinder {
public:
    void start(const World& world, SceneObjects objects, const Lighting& lighting,
               bool counts_things);

    /// Numbers for caster(). They last until the next call.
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
    void add_filling(LightIndex light, const LightFrustum& frustum, OpeningCaster filling,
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
    std::vector<int> unmade_; ///< A stack of shafts whose lists are wanted.
};

} // namespace lintel
