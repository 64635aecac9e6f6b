// A random room, in as few sectors as it can be, and the same room cut into many.
#pragma once

#include "core/hash.hpp"
#include "support/support.hpp"

namespace lintel::test {

struct CutRoom {
    Map whole; ///< Sector 1 is the open floor.
    Map cut;
};

constexpr double cut_room_size = 1024;

struct RoomRecipe {
    int sectors = 2000; ///< The most that the cut room has.
    int blocks = 6;     ///< Pillars, platforms, low ceilings and skylights.
    bool has_mirror = false;
};

/// The cuts are a bent grid, with some cells halved from corner to corner.
CutRoom random_cut_room(Random& random, const RoomRecipe& recipe);

/// A point of the open floor, clear of its walls, at any height between these.
Vec3 random_spot(Random& random, const World& whole, Range heights);

} // namespace lintel::test
