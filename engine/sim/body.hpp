// Character physics: an upright cylinder that walks, falls and slides along walls. It knows nothing
// of portals: each trace returns a transform, which the body applies to itself.
#pragma once

#include "common/limits.hpp"
#include "world/surroundings.hpp"

namespace lintel {

inline int ticks_in(double seconds) {
    return static_cast<int>(std::lround(seconds * ticks_per_second));
}

/// For a body of size 1, in units a second and units a second squared.
constexpr double gravity = 1000;
constexpr double terminal_speed = 3000;

/// The fraction of a body that is under water when it floats, and when it starts to swim. No round
/// water depth equals the second exactly; if one did, rounding could make twins diverge.
constexpr double floating_fraction = 0.6;
constexpr double swimming_fraction = 0.5037;

/// The fraction of its drift that a body loses in a tick on an ordinary floor.
constexpr double floor_drag = 0.0558;

struct Body {
    Place feet;
    Vec3 velocity; ///< In the sector's units a second.
    double yaw = 0;
    double size = 1;
    bool on_ground = false;

    // These four are multiplied by the size.
    double radius = 0;
    double height = 0;
    double step = 0;
    double stroke = 0; ///< The upward speed that it swims at; 0 to float.

    ObjectId self = ObjectId::none; ///< The solid object that shows it.
    ObjectId ignored = ObjectId::none;
    double weight = 1; ///< Multiplies gravity. At 0, water does not lift it either.
    bool meets_objects = true;
    bool meets_player = false;
    Traveller traveller = Traveller::player;
    Vec2
        drift; ///< A second velocity, which conveyors and wind give it. Floors slowly take it away.

    friend bool operator==(const Body&, const Body&) = default;

    [[nodiscard]] Place middle() const {
        return {feet.sector, feet.position + Vec3{0, 0, height * size / 2}};
    }
};

/// What one tick did to a body.
struct MoveResult {
    Transform transform; ///< From the coordinates that it started in to those that it ended in.
    int portals = 0;
    double stepped = 0; ///< How far steps and slopes moved it up or down, in its own units.
    /// The first wall or thing that it ran into, and the floor or ceiling that stopped it. Their
    /// normals are in the coordinates that it ended in.
    std::optional<Hit> bump;
    std::optional<Hit> stop;
    Vec3 velocity; ///< That it set out with, in the coordinates that it started in.
};

Hull hull_of(const Body& body, double step);

/// Moves the body to the end of a trace that started at its feet.
void carry(Body& body, const Trace& move, MoveResult& stride);

/// Moves the body by `motion`, sliding and stepping, and not by its own velocity.
MoveResult displace(const World& world, Body& body, Vec3 motion);

/// The floor and the ceiling at the body's centre. An open one is at an infinite height, unless the
/// body is near what lies beyond it.
Clearance clearance_at(const World& world, const Body& body);

/// The floor that the body's centre rests on; null if it is in the air, or on a thing or a ledge.
const Flat* floor_under(const World& world, const Body& body);

/// The fraction of the body's height that is under water. It may be far over 1.
double immersion_of(const World& world, const Body& body);

/// Moves the body for one tick.
MoveResult advance(const World& world, Body& body);

/// Whether the body, where it stands, could be this tall (before its size).
bool has_headroom(const World& world, const Body& body, double height);

/// Gives the highest floor under a body, and the lowest ceiling over it. It goes on counting those
/// that were over and under the body when it was made, however they have moved since.
class ClearanceProbe {
public:
    ClearanceProbe(const World& world, const Body& body);

    [[nodiscard]] Clearance room() const;

    /// The room's height, or less if a thing has come down into the body.
    [[nodiscard]] double free_height() const;

    /// The nearest height to the body's own at which it is within the room. If it is too tall for
    /// that it is on the floor, but never over its sector's ceiling.
    [[nodiscard]] double fitting_height() const;

private:
    const World& world_;
    Body body_;
    Surroundings around_;
};

/// The body, moved up or down and out of any walls that it overlaps, by up to its own width.
/// Nothing if it does not fit there.
std::optional<Body> fitted(const World& world, Body body);

} // namespace lintel
