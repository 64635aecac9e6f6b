// What the public API's classes hold.
#pragma once

#include "campaign/campaign.hpp"

#include <lintel/simulation.hpp>

namespace lintel {

struct Level::State {
    LoadedLevel level;
    Spawn spawn;
    MapAddress address;
};

struct Simulation::State {
    Campaign campaign;
};

/// Loads and lights a level, and finds its start.
std::optional<std::pair<LoadedLevel, Spawn>> make_ready(std::optional<LoadedLevel> level,
                                                        const Report& report);

Camera camera_at(const World& world, const Viewpoint& view, double fov = Camera{}.fov);

/// Where the camera is. On failure, sets `cause`.
std::optional<Viewpoint> locate(const World& world, const Camera& camera, std::string& cause);

} // namespace lintel
