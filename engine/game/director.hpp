// Chooses the camera, and fills the draw list with the player's model, weapon and flashlight.
#pragma once

#include "game/game_state.hpp"
#include "render/frame/scene.hpp"

namespace lintel {

/// One of rig_names, or the name of a map's camera.
using CameraName = std::string;

/// The rig with this name; first person for any other name.
Rig rig_of(const CameraName& camera);

struct Framing {
    Viewpoint view;
    Viewpoint eye; ///< The player's.
    double fov = 90;
    std::optional<Rig> rig; ///< Nothing for a scripted camera.
    double reach = 0;       ///< How far out a third-person camera is, from 0 to 1.

    /// Where sound is heard from.
    [[nodiscard]] const Viewpoint& ear() const { return rig == Rig::cutaway ? eye : view; }
};

/// Use each CameraDirector with only one GameState.
class CameraDirector {
public:
    /// Updates the chase camera. Call it after each tick.
    void follow(const GameState& play, const CameraName& camera);

    /// The camera for the player's eye part-way (0 to 1) through the last tick. A trigger's camera
    /// overrides `camera`, and a name that the map lacks gives first person.
    [[nodiscard]] Framing frame(const GameState& play, const CameraName& camera, double fov,
                                const Viewpoint& eye, double fraction = 1) const;

    /// Fills the draw list, and brings the lighting up to date. The scene is valid until the next
    /// call.
    Scene stage(GameState& play, const Framing& framing, bool shows_weapon, double fraction = 1,
                TaskRunner* runner = nullptr);

    ChaseCamera chase_camera;

private:
    DrawList draw_list_;
    std::optional<Cutaway> cutaway_;
};

} // namespace lintel
