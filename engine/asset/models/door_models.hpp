// Builds a door's models: x is to the right, y away from the viewer, and z up from the doorway's
// base.
#pragma once

#include "asset/materials.hpp"

namespace lintel {

/// Built-in materials that doors are made with, beside their own.
constexpr std::string_view door_glass = "glass";
constexpr std::string_view door_display = "display";
constexpr std::string_view door_steel = "#c8ccd4";
constexpr std::string_view door_core = "#3a3d45";

struct MapDoor;

struct DoorModels {
    Model moving; ///< Whole leaves, masked to the doorway. Its one clip opens them in a second.
    Model shut;   ///< The leaves are cut to the doorway beforehand, so this needs no mask.
    Model open;   ///< The trim alone.
    bool is_opaque = false;

    /// The clear part of the doorway. Interpolate between these two by how far the door is open.
    Box clear_when_shut;
    Box clear_when_open;
};

/// `outline` is the doorway's, counter-clockwise. `materials` must hold all that the door needs.
DoorModels make_door_models(const MapDoor& door, const Outline& outline,
                            const Materials& materials);

} // namespace lintel
