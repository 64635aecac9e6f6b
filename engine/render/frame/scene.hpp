// The renderer's input (Scene) and output (Target).
#pragma once

#include "asset/materials.hpp"
#include "common/limits.hpp"
#include "light/lighting.hpp"
#include "visibility/cutaway.hpp"
#include "world/draw_list.hpp"

namespace lintel {

constexpr double min_pixel_aspect = 0.1;
constexpr double max_pixel_aspect = 10;

struct Projection {
    double fov = 90; ///< Horizontal, in degrees.
    double pixel_aspect = 1;
};

/// The render mode selects what is drawn. Only `color` has fog, water and particles.
enum class RenderMode : std::uint8_t {
    color,
    albedo,   ///< With no light and no reflection. The scene should have no lighting.
    normals,  ///< Red is right, green up and blue toward the eye. Lighting as for albedo.
    lighting, ///< Materials are all blank_color, and there is no sky.
    outline   ///< As albedo, but objects are only found, and not drawn.
};

/// All that a frame is drawn from. The renderer changes none of it, and nor may anything else until
/// the frame is done.
struct Scene {
    const World& world;
    const Materials& materials;
    Viewpoint viewpoint;
    Projection projection;
    bool shows_things = true; ///< And the player, and particles. Doors and grates always show.
    const Lighting* lighting =
        nullptr; ///< Must be up to date with the world. If null, there is only ambient light.
    Shadows shadows = Shadows::map;
    RenderMode mode = RenderMode::color;

    /// Optional. With a cutaway the eye may be anywhere, in the coordinates of the cutaway's focus.
    const Cutaway* cutaway = nullptr;

    std::optional<Filter> filter;        ///< Overrides the map's texture filter.
    const DrawList* draw_list = nullptr; ///< Optional.

    // Only the `color` mode has these.
    double brightness = 1; ///< Within brightness_setting_range.
    bool is_antialiased = false;

    int extra_light = 0; ///< Added to every sector's.

    // A debug view leaves one of these out, to find the pixels that it changes.
    ShadowName omitted_shadow;
    std::optional<MaterialIndex> omitted_decals;

    [[nodiscard]] const LevelData& level() const { return world.level(); }
    [[nodiscard]] SceneObjects objects() const { return {world, draw_list}; }

    [[nodiscard]] bool shows_materials() const { return mode != RenderMode::lighting; }
    [[nodiscard]] bool is_unlit() const {
        return mode != RenderMode::color && mode != RenderMode::lighting;
    }
    [[nodiscard]] bool is_smooth() const {
        return filter.value_or(world.filter()) == Filter::bilinear;
    }

    /// Whether even plain materials need the material pass.
    [[nodiscard]] bool needs_gbuffer_everywhere() const { return mode == RenderMode::normals; }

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

    /// For tests. If it is not 0, scratch memory is filled with noise from this seed before each
    /// band. That must change no pixel.
    std::uint64_t poison = 0;
};

} // namespace lintel
