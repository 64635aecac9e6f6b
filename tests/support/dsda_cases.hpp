// The small maps whose heights, timings and positions are compared with dsda-doom's.
#pragma once

#include "support/doom_sketch.hpp"

namespace lintel::test {

/// What the player does, from the start.
enum class Deed : std::uint8_t { nothing, use, walk, shoot };

struct DsdaCase {
    std::string name;
    DoomSketch map;
    Deed deed = Deed::nothing;
};

/// A point in each of the sectors that are watched. The first has the tag, or is behind the line.
constexpr std::array<Vec2, 3> watched_points{{{320, 64}, {448, 64}, {576, 64}}};

/// One for each special that moves a floor or a ceiling or sets a light, and for many of the
/// generalised and Hexen ones.
std::vector<DsdaCase> mover_cases();

/// In these the player does nothing, and is carried, blown, teleported or hurt.
std::vector<DsdaCase> body_cases();

} // namespace lintel::test
