// Adds the models of the held weapons and of the portal gun's ovals to a level.
#pragma once

#include "level/level.hpp"

namespace lintel {

/// The size of the ovals that the portal gun opens.
constexpr Vec2 gun_portal_size{64, 96};

/// Does nothing if the level has them already. They go by their stock names.
void add_weapon_models(LoadedLevel& level);

} // namespace lintel
