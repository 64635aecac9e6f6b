// Solids that move of their own accord, and the bodies that they carry and push.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// A body that stands on an actor.
struct Rider {
    Actor* actor = nullptr;
    Transform frame; ///< From its carrier's own frame to the coordinates of its sector.
};

std::vector<Rider> riders_of(const GameState& play, const Actor& actor);

/// How the actor's object has moved since it had `old_frame`, in the frame that it had then.
/// `portals` is the transform of those that it has passed since.
Transform motion_of(const GameState& play, const Actor& actor, const Transform& old_frame,
                    const Transform& portals);

/// Moves and turns the rider with its carrier, as far as walls allow.
void carry_rider(GameState& play, const Actor& carrier, const Rider& rider,
                 const Transform& motion);

/// One tick of an actor that is not dynamic. If it would crush a body it stays, and is told so.
void move_platform(GameState& play, Actor& actor);

/// Moves and turns such an actor, with the bodies on it and in its way. If it cannot, it gives the
/// body that it would crush, or ActorId::none for a wall.
std::optional<ActorId> shift_platform(GameState& play, Actor& actor, Vec3 step, double turn);

} // namespace lintel
