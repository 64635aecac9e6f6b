// Explosions, light flashes, impact decals and splashes.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

// For a blast of size 1. Both fall to nothing at the radius.
constexpr double blast_radius = 176;
constexpr double blast_damage = 90;

/// Adds a light that fades out over `ticks`.
void flash(GameState& play, const Place& place, double radius, Vec3 color, int ticks);
void fade_flashes(GameState& play);

/// Puts a built-in decal, `width` across, on the wall or flat that a ray hit.
void add_impact_decal(GameState& play, const Hit& hit, std::string_view picture, double width);

/// A source for particles that fly off a ray's hit. `ahead` is the ray's horizontal direction.
ParticleSource particle_source_at(const Hit& hit, Vec2 ahead, double scale);

/// Throws up spray where a line, which must be clear, meets the surface of any water. `ahead` is as
/// for particle_source_at, and `drops` also sets how loud it is.
void splash(GameState& play, const Place& from, Vec3 motion, Vec2 ahead, double scale, int drops);

void advance_explosions(GameState& play);

} // namespace lintel
