// Cameras other than first person: the chase camera, the cutaway, and a map's scripted paths.
#pragma once

#include "sim/body.hpp"

namespace lintel {

/// A camera keeps this far from walls and things, in its own units.
constexpr double camera_radius = 3;

/// The third-person camera. It is always at the end of a clear line from the eye, so it cannot
/// leave the level.
class ChaseCamera {
public:
    /// Where it rests, in the eye's frame: x ahead, y left, z up.
    static constexpr Vec3 rest{-112, -16, 12};

    /// One tick, in which the eye went from `before` to `after` by `transform`.
    void advance(const World& world, const Viewpoint& before, const Viewpoint& after,
                 const Transform& transform);

    /// For the eye as it is part-way (0 to 1) through the last tick.
    [[nodiscard]] Viewpoint view(const World& world, const Viewpoint& eye,
                                 double fraction = 1) const;

    /// How far the boom is extended, from 0 to 1. Obstacles shorten it.
    [[nodiscard]] double reach(double fraction = 1) const {
        return before_.reach + (now_.reach - before_.reach) * fraction;
    }

    struct State {
        Vec3 lag; ///< Behind where it rests, in the eye's level frame.
        double reach = 1;
    };

    [[nodiscard]] const State& state() const { return now_; }
    void restore(const State& state) { before_ = now_ = state; }

private:
    /// From the eye to where it would be with nothing in the way, in the eye's level frame.
    [[nodiscard]] Vec3 boom(double pitch, double fraction = 1) const;

    State before_;
    State now_;
};

constexpr double cutaway_radius = 420;

/// Where a cutaway of the room round `eye` is seen from, in the coordinates of its sector.
Viewpoint cutaway_view(const Viewpoint& eye);

struct CameraKey {
    Viewpoint view;
    std::optional<double> fov;
    double seconds = 0; ///< To the next.
};

/// A smooth path through its keys. It goes from each to the nearest image of the next that is in
/// sight, through any portals, and cuts to one that is not.
class CameraPath {
public:
    CameraPath(const World& world, std::vector<CameraKey> keys);

    /// Infinite if the last key is held for ever.
    [[nodiscard]] double seconds() const;

    /// `fov` is for keys that have none. Past the end it stays at the last key.
    [[nodiscard]] std::pair<Viewpoint, double> at(const World& world, double seconds,
                                                  double fov) const;

    /// The time of each key, in seconds.
    [[nodiscard]] std::span<const double> starts() const { return starts_; }

private:
    std::vector<CameraKey> keys_;
    std::vector<std::optional<Transform>> legs_; ///< To the next key's coordinates, or a cut.
    std::vector<double> starts_;
};

} // namespace lintel
