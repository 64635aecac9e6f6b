// What a light reaches: sight, run from the light, with each crossing of a sector kept as a convex
// shaft. Whatever lies in a shaft is in plain view of the light, but for objects.
#pragma once

#include "core/linear.hpp"
#include "light/door_set.hpp"
#include "world/world.hpp"

namespace lintel {

/// A plane through the light, where a corner, a sill or a lintel cuts it off.
struct ShadowEdge {
    Linear clear;        ///< The distance to its lit side.
    Linear blur{{}, -1}; ///< How far into that side the penumbra reaches.

    [[nodiscard]] bool is_soft() const { return blur.gradient != Vec3{}; }
};

/// All in the coordinates of its sector.
struct Shaft {
    SectorIndex sector{};
    Transform frame;       ///< From the light's, which has it at the origin, facing x.
    std::uint64_t way = 0; ///< As a Beam's.
    int parent = -1;       ///< The shaft whose exit it came through.
    DoorSet doors;
    SideIndex exit = SideIndex::none; ///< None if that is out of reach.
    bool ends_at_wall = false;

    /// Upright planes, positive inside: the two flanks, the entry and the exit.
    std::array<Linear, 4> sides;
    std::size_t first_edge = 0;
    std::size_t edges = 0;
};

struct Shine {
    std::vector<Shaft> shafts; ///< Each after its parent.
    std::vector<ShadowEdge> edges;

    [[nodiscard]] std::span<const ShadowEdge> edges_of(const Shaft& shaft) const {
        return std::span(edges).subspan(shaft.first_edge, shaft.edges);
    }
};

/// Whether some of the ball may lie in the shaft.
bool may_meet(const Shine& shine, const Shaft& shaft, const Ball& ball);

/// A light is followed into this many shafts at most, the nearest first. So loops of portals end.
constexpr std::size_t shaft_budget = 4096;
constexpr std::size_t sun_shaft_budget = 32768;

enum class Doors { as_they_are, all_open };

/// `offset` is a point of the unit ball: which part of the lamp, or of the sun, to shine from.
void shine(const World& world, const Emitter& emitter, Doors doors, Vec3 offset, Shine& result);

/// Whether two of a light's frames put it in the same place.
bool is_same_image(LightKind kind, const Transform& a, const Transform& b);

} // namespace lintel
