// What a sector file says about lights. docs/lighting.md describes each key.
#pragma once

#include "common/lights.hpp"
#include "core/color.hpp"
#include "core/ids.hpp"
#include "core/vec.hpp"

#include <array>

namespace lintel {

constexpr Range brightness_range{0, 8};
constexpr Range light_size_range{0, 1024};
constexpr Range sun_size_range{0, 30};
constexpr Range pitch_range{-90, 90};
constexpr Range orbit_range{0, 65536};
constexpr Range spin_range{-3600, 3600};
constexpr Range bounce_range{0, 4};
constexpr std::size_t max_lights = 16384;

constexpr double default_lamp_size = 6; ///< Times its sector's texture_scale.
constexpr double default_sun_size = 1;

struct MapLight {
    LightKind kind = LightKind::point;
    std::optional<SectorId> sector;
    Vec2 at;                 ///< For a sun, only where the editor shows it.
    std::optional<double> z; ///< By default, three quarters of the way up.
    double radius = 400;
    Pixel color = 0xffffff;
    double brightness = 1;
    std::optional<double> size; ///< The lamp's radius; for a sun, in degrees.
    double yaw = 0;
    double pitch = -45;
    double cone = 60; ///< Degrees across.
    bool dynamic = false;
    bool shadows = true;
    double bulb = 0;            ///< The radius of an emissive ball that shows where it is.
    std::optional<double> halo; ///< The radius of the glow in the air round it.
    double spin = 0;            ///< Degrees of yaw a second.
    double orbit = 0;
    Flicker flicker = Flicker::none;
    bool on = true;
    bool has_switch = false;
    std::optional<SectorId> trigger;
    std::string tag;
    std::string picture; ///< The light cookie: a material that a spot projects.
    bool paints = false; ///< The cookie is drawn like a decal, and gives no light.
    std::string editor_group;
    int line = 0;

    friend bool operator==(const MapLight&, const MapLight&) = default;
};

inline double halo_of(const MapLight& light) {
    constexpr double bulbs = 7;
    return light.kind == LightKind::sun ? 0 : light.halo.value_or(bulbs * light.bulb);
}

/// The bulb's material: the light's colour, blended half-way to white.
inline std::string bulb_material(const MapLight& light) {
    return format_color(blend(light.color, 0xffffff, 0.5) & ~opaque);
}

} // namespace lintel
