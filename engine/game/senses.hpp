// What actors see, hear and touch, through any portals.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// The player's eye, or another actor's middle.
Viewpoint eye_of(const GameState& play, const Actor& actor);

/// The nearest image of `to` within `range` that the ray reaches. Failing that, of the points
/// `slack` above it and below it.
std::optional<Bearing> bearing_between(GameState& play, const Place& from, const Place& to,
                                       double range, const Hull& ray, double slack = 0);

/// Where `to` would be seen if walls were glass; see PortalGroups.
Bearing bearing_past_walls(GameState& play, const Place& from, const Place& to);

struct NearActor {
    Actor* actor = nullptr;
    Bearing bearing;
};

/// The actors whose middles are within `radius`, with no wall between, in order of id.
std::vector<NearActor> actors_near(const GameState& play, const Place& place, double radius,
                                   FunctionRef<bool(const Actor&)> is_wanted);

/// Sweeps a hull from a pose. `motion` is in that pose's coordinates.
Impact cast(const World& world, const Viewpoint& from, Vec3 motion, const Hull& hull);

/// Tells the actors that can hear it, by the way that sound takes. A shut door makes a way count
/// three times as long. `range` is in the pose's own units.
void make_noise(GameState& play, const Viewpoint& at, double range, ActorId source);

/// Calls `touch` for each pair that touches at the end of a tick.
void find_touches(GameState& play);

} // namespace lintel
