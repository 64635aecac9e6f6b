// Settings that change how sectors look: fog, light falloff, texture filtering and water.
#pragma once

#include "core/color.hpp"

#include <array>
#include <string_view>

namespace lintel {

/// The tint that leaves colours as they are.
constexpr Pixel no_tint = 0xffffff;

struct Fog {
    Pixel color = 0;
    double distance = 0; ///< The distance at which fog is 50% opaque; 0 for no fog.

    friend bool operator==(const Fog&, const Fog&) = default;
};

/// How ambient light dims with distance.
enum class Falloff { soft, doom, none };
constexpr std::array<std::string_view, 3> falloff_names{"soft", "doom", "none"};

constexpr std::size_t cube_faces = 6; ///< Of a cube map.

enum class Filter : std::uint8_t { nearest, bilinear };
constexpr std::array<std::string_view, 2> filter_names{"nearest", "bilinear"};

/// A sector's water. Its lengths, except z, scale with the sector's textures.
struct WaterSettings {
    double z = 0;
    Pixel color = 0x1a5668;
    double clarity = 72;  ///< The distance through it that hides half of what is there.
    double reflect = 0.2; ///< Reflectance when seen from straight above.
    double ripples = 1;
    double waves = 0; ///< How far crests rise over z.

    friend bool operator==(const WaterSettings&, const WaterSettings&) = default;
};

} // namespace lintel
