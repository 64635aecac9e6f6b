// Light switches, and lights that turn on while a body is in a sector.
#pragma once

#include "sim/body.hpp"

namespace lintel {

/// The nearest light with a switch that a body faces, within reach and through any portals; or
/// none.
LightIndex switch_ahead(const World& world, const Body& body);

/// A light with a trigger is on while a body is in that sector.
void trigger_lights(World& world, std::span<const Body> bodies);

} // namespace lintel
