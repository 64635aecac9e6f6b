// Particle simulation: emission, motion, collision and expiry.
#pragma once

#include "sim/body.hpp"

namespace lintel {

void emit(World& world, const ParticleSource& source, StyleIndex style, int count);

/// One tick of every particle and emitter.
void advance_particles(World& world);

/// Runs the emitters that are on for a while, so that a level does not open on unlit fires.
void warm_up_particles(World& world);

} // namespace lintel
