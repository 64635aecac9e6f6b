// Finds the actors that are next to an object, on either side of any portal.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

struct Neighbour {
    Actor* actor = nullptr;
    SectorIndex sector{}; ///< One that both reach into. The rest is in its coordinates.
    Solid own;
    Solid solid;
    Transform own_frame; ///< From each object's own frame.
    Transform frame;

    /// In plan. It is below zero where the two overlap.
    [[nodiscard]] double gap() const;

    /// A unit vector in plan, from the object toward its neighbour.
    [[nodiscard]] Vec2 away() const;

    /// From these coordinates to those of the neighbour's own sector.
    [[nodiscard]] Transform to_body(const World& world) const;
};

/// Those within the touch margin of the object's bounding circle for which `is_wanted` holds, each
/// once and in order of id.
std::vector<Neighbour> neighbours_of(const GameState& play, ObjectId object,
                                     FunctionRef<bool(const Actor&)> is_wanted);

/// The actors whose colliders may be within `radius` of the place, in order of id. `images` are
/// those that sectors_near() gave.
std::vector<Actor*> actors_among(const GameState& play, std::span<const SectorImage> images,
                                 const Place& place, double radius);

/// Those whose feet are in one of the map's sectors, in order of id.
std::vector<Actor*> actors_in(const GameState& play, SectorIndex sector);

} // namespace lintel
