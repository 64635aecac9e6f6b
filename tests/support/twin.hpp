// Twins: a map, and the same map cut in two, with one half moved and the cut closed by portals.
#pragma once

#include "core/hash.hpp"
#include "support/support.hpp"

namespace lintel::test {

struct Twins {
    LoadedLevel whole;
    LoadedLevel cut;
    std::vector<bool> moved; ///< By sector; both levels number their sectors alike.
    Transform motion;

    /// From the whole level's coordinates to the cut one's, in this sector.
    [[nodiscard]] Transform frame_of(SectorIndex sector) const {
        return moved[slot(sector)] ? motion : Transform{};
    }
    [[nodiscard]] Place in_cut(const Place& place) const;
    [[nodiscard]] Viewpoint in_cut(const Viewpoint& view) const;
    [[nodiscard]] Player in_cut(const Player& player) const;

    /// How far apart two places are, in the whole level's units; infinite in different sectors.
    [[nodiscard]] double gap(const Place& in_whole, const Place& in_the_cut) const;
};

enum class Half { random, every_other };
enum class Resizing { sometimes, never };

/// Moves half of the sectors by a random turn, shift and scale.
Twins make_twins(const MapSource& source, Random& random, Materials held = {},
                 Half half = Half::random, Resizing resizing = Resizing::sometimes);

} // namespace lintel::test
