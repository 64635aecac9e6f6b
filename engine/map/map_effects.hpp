// What a sector file says about decals, particles and sounds. docs/effects.md describes each key.
#pragma once

#include "common/particle_styles.hpp"
#include "core/color.hpp"
#include "core/ids.hpp"
#include "core/vec.hpp"

#include <array>

namespace lintel {

constexpr Range decal_size_range{0.25, 4096};
constexpr Range particle_rate_range{0, 100'000};
constexpr Range particle_life_range{0.02, 60};
constexpr Range particle_size_range{0, 1024};
constexpr Range speed_range{0, 65536};
constexpr Range spread_range{0, 180};
constexpr Range pull_range{-65536, 65536};
constexpr Range drag_range{0, 60};
constexpr Range streak_range{0, 1};
constexpr Range particle_spin_range{0, 3600};
constexpr Range volume_range{0, 4};

enum class DecalSurface : std::uint8_t { wall, floor, ceiling };
constexpr std::array<std::string_view, 3> decal_surface_names{"wall", "floor", "ceiling"};

struct MapDecal {
    std::optional<SectorId> sector;
    Vec2 at;
    std::optional<double> z; ///< On a wall; by default, half-way up.
    double yaw = 0;          ///< Counter-clockwise, as one who faces it sees it.
    DecalSurface on = DecalSurface::wall;
    std::string material = "scorch";
    std::optional<double> size; ///< Its width; by default, its material's.
    std::string editor_group;
    int line = 0;

    friend bool operator==(const MapDecal&, const MapDecal&) = default;
};

struct MapEmitter {
    std::optional<SectorId> sector;
    Vec2 at;
    std::optional<double> z; ///< By default, on the floor.
    double yaw = 0;
    double pitch = 90;
    double scale = 1;
    Effect effect = Effect::none; ///< What `style` started from.
    ParticleStyle style;
    std::string picture; ///< A material, in place of the style's look.
    std::string sound;   ///< It loops.
    double volume = 1;
    bool on = true;
    std::string tag;
    std::string editor_group;
    int line = 0;

    friend bool operator==(const MapEmitter&, const MapEmitter&) = default;
};

struct MapSound {
    std::string file; ///< Relative to the map's folder.
    int line = 0;

    friend bool operator==(const MapSound&, const MapSound&) = default;
};

} // namespace lintel
