// The ambient light of sectors as it changes: flickers, fades, and the triggers that start them.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// For a trigger whose action is `light` or `flicker`. It ends whatever the light was doing.
void change_light(GameState& play, const MapTrigger& trigger, SectorIndex sector);

void advance_sector_lights(GameState& play);

/// Sets the light of each of those sectors, by the world's clock.
void flicker_sectors(World& world, std::span<const FlickerRule> rules);

} // namespace lintel
