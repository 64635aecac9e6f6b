// What the renderer reads and writes.
#pragma once

#include "asset/materials.hpp"
#include "light/lighting.hpp"
#include "visibility/cutaway.hpp"

namespace lintel {

constexpr int max_frame_side = 16384;
constexpr double min_fov = 1;
constexpr double max_fov = 175;
constexpr double min_pixel_aspect = 0.1;
constexpr double max_pixel_aspect = 10;

/// Half grey, so that twice full light is white.
constexpr Pixel blank_color = 0x808080;

struct Viewpoint {
    Place eye;
    double yaw = 0;
    double pitch = 0; ///< From -90 to 90.
    double size = 1;  ///< The viewer's. Depth, fog and falloff are in the viewer's units.
};

struct Optics {
    double fov = 90; ///< Horizontal, in degrees.
    double pixel_aspect = 1;
};

/// Nothing in it may change during a frame.
struct Scene {
    const World& world;
    const Materials& materials;
    Viewpoint viewpoint;
    Optics optics;
    bool shows_things = true; ///< And the player, and particles. Doors and grates always show.
    const Lighting* lighting =
        nullptr; ///< Up to date with the world. Without it, ambient light is all.
    Shadows shadows = Shadows::map;
    bool shows_materials = true; ///< Or else they are all blank_color, with no fog and no sky.

    /// With one, the eye may be anywhere, in the coordinates of the cutaway's focus.
    const Cutaway* cutaway = nullptr;

    [[nodiscard]] bool lights(SectorIndex sector) const {
        return lighting != nullptr && lighting->lights(sector);
    }
};

/// Set in a pixel of the stencil where a door's mask lies. The rest numbers the view that owns it.
constexpr std::uint32_t mask_bit = 0x80000000U;

struct Target {
    Canvas color;
    float* depth = nullptr;           ///< Optional; width times height values.
    std::uint32_t* stencil = nullptr; ///< The same.
};

} // namespace lintel
