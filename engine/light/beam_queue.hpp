// The beams that a light flood has yet to follow. They are taken nearest first. Those that pass one
// side next to each other are merged, so a finely cut room costs no more than its sectors. Those
// that go round a loop of portals are followed only within a budget.
#pragma once

#include "light/light_flood.hpp"
#include "world/sight.hpp"

#include <queue>
#include <unordered_map>

namespace lintel {

struct LightBeam {
    Beam beam;
    Transform frame; ///< From the light's to the sector's.
    DoorSet doors;
    Slice edges;     ///< In the queue's list.
    int parent = -1; ///< The shaft that it comes out of.

    // Set when it is taken.
    Slice parents; ///< In the LightFlood: its own, and those of the beams that were merged with it.
    int image = 0; ///< As a LightFrustum's.
};

class BeamQueue {
public:
    /// It writes the result's parents and flags, and counts its shafts.
    BeamQueue(const World& world, LightKind kind, LightFlood& result);

    void push(const LightBeam& beam);

    /// Nothing once all have been followed.
    std::optional<LightBeam> pop();

    std::vector<ShadowEdge> edges;

private:
    struct Entry {
        LightBeam beam;
        int next = -1; ///< Another that waits at the same side.
        bool is_taken = false;
    };

    [[nodiscard]] bool can_merge(const LightBeam& a, const LightBeam& b) const;
    void merge_neighbours(LightBeam& beam);

    /// Numbers the beam's image. False if the budget has no room for it.
    bool admit(LightBeam& beam);

    const World& world_;
    bool is_sun_;
    LightFlood& result_;
    std::size_t most_images_;
    std::vector<Entry> entries_;
    using Waiting = std::pair<double, std::size_t>; // Its distance from the light, and its entry.
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
    std::unordered_map<SideIndex, int> newest_; ///< By the side that they come in by.
    std::unordered_map<SectorIndex, std::vector<Transform>> images_;
    std::size_t frusta_counted_ = 0;
    std::size_t repeated_frusta_ = 0; ///< Those of images that were not their sector's first.
};

} // namespace lintel
