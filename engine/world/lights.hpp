// A world's lights, as plain data, and how they move and flicker by its clock.
#pragma once

#include "common/lights.hpp"
#include "world/objects.hpp"

namespace lintel {

class World;
struct Trace;

/// Where a light is, and all else that decides what it reaches.
struct LightEmitter {
    LightKind kind = LightKind::point;
    Place place; ///< A sun has none.
    double yaw = 0;
    double pitch = 0;
    double radius = 0;
    double size = 0; ///< For a sun, for each unit of distance.
    double cone = 0;

    friend bool operator==(const LightEmitter&, const LightEmitter&) = default;

    /// The light's direction in its local frame, where x is along its yaw.
    [[nodiscard]] Vec3 aim() const;

    /// Traces from the light, through any portals, and stops just short of walls.
    [[nodiscard]] Trace path_along(const World& world, Vec3 motion) const;

    /// The same light, at the end of that line.
    [[nodiscard]] LightEmitter moved(const World& world, Vec3 motion) const;
};

struct Light {
    LightEmitter emitter; ///< At rest.
    Vec3 color;           ///< Red, green and blue, where 1 shows a material as it is.
    bool is_baked = false;
    bool casts_shadows = true; ///< Whether objects do. Walls always block the light.
    bool is_on = true;
    bool has_switch = false;
    Flicker flicker = Flicker::none;
    SectorIndex trigger = SectorIndex::none;
    double spin = 0;
    double orbit = 0;
    ObjectId bulb = ObjectId::none;
    double halo = 0; ///< Its radius.
    /// This object casts no shadow from the light, except through a portal.
    ObjectId carrier = ObjectId::none;
    /// A spot's light cookie. Its longer side fills the cone.
    std::optional<MaterialIndex> picture;
    bool paints = false; ///< The cookie is a projected decal, and emits no light.

    [[nodiscard]] bool is_steady() const {
        return is_on && !has_switch && flicker == Flicker::none && trigger == SectorIndex::none;
    }
};

/// Where the light is, by the world's clock.
LightEmitter emitter_now(const World& world, const Light& light);

/// The flicker's brightness, from 0 to 1. Its minimum is least_of(flicker).
double flicker_at(Flicker flicker, double seconds, int seed, double duty = 0.25);
double least_of(Flicker flicker);

/// From 0 to 1, by its switch and the world's clock.
double level_now(const World& world, const Light& light, LightIndex index);

/// Puts each bulb and halo where its light is, and darkens those that are off.
void show_bulbs(World& world);

} // namespace lintel
