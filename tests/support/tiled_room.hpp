// One square room, cut into square sectors.
#pragma once

#include "support/support.hpp"

namespace lintel::test {

/// From the origin to (size, size), with `across` sectors along each wall.
inline Sketch tiled_room(int across, double size, double ceiling = 128) {
    Sketch sketch;
    const auto corner = [&](int x, int y) { return Vec2{size * x / across, size * y / across}; };
    for (int y = 0; y < across; ++y) {
        for (int x = 0; x < across; ++x) {
            sketch.room(corner(x, y), corner(x + 1, y + 1), 0, ceiling);
        }
    }
    return sketch;
}

} // namespace lintel::test
