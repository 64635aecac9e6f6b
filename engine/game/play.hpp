// A tick of the whole game, and the player's own body in it.
#pragma once

#include "game/player.hpp"

namespace lintel {

/// Works the doors and lights, moves the player, and winds the world's clock.
Tick play_tick(World& world, Player& player, const Input& input);

/// Keeps an object in the world that looks like the player, for portals and mirrors to show, and
/// the flashlight in its hand.
class Figure {
public:
    /// `view` is the player's, and may lie between two ticks.
    void show(World& world, const Materials& materials, const Player& player,
              const Viewpoint& view);

private:
    ObjectIndex object_ = ObjectIndex::none;
    LightIndex flashlight_ = LightIndex::none;
};

} // namespace lintel
