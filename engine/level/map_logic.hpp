// A map's game logic (triggers, tags, markers and cameras), with its names resolved against
// the world.
#pragma once

#include "map/map_script.hpp"
#include "sim/cameras.hpp"
#include "sim/nav_mesh.hpp"

#include <map>
#include <set>

namespace lintel {

template <class Value>
using ByName = std::map<std::string, Value, std::less<>>;

struct Tagged {
    std::vector<SectorIndex> sectors;
    std::vector<SlabIndex> slabs;
    std::vector<DoorIndex> doors;
    std::vector<LightIndex> lights;
    std::vector<std::size_t> emitters;
};

struct Marker {
    Place place;
    double yaw = 0;
    bool rides = false; ///< It moves with its sector's floor.
};

struct FloorDamage {
    double rate = 0;
    double every = 0.5;
    bool is_lethal = true;
};

struct SectorRule {
    std::string fires;
    FloorDamage damage;
    Vec2 current; ///< In the sector's coordinates, as is the wind.
    Vec2 wind;
    std::optional<GroupId> group;
};

struct FlickerRule {
    SectorIndex sector{};
    SectorFlicker flicker;
    int dim = 0;
    int bright = 0;
};

/// `light` is the sector's own.
FlickerRule flicker_rule(const World& world, SectorIndex sector, const SectorFlicker& flicker,
                         int light);

struct MapLogic {
    /// The map must be the one that the world was made from.
    MapLogic(const Map& map, const World& world);

    std::vector<MapTrigger> triggers;
    ByName<std::vector<std::size_t>> triggers_by_name;
    std::unordered_map<SideIndex, std::string> side_fires;
    std::set<SideIndex> passing_use;
    std::set<SideIndex> blocking_noise;
    std::vector<SectorIndex> conveyors;  ///< The map's sectors that carry, or have a current.
    std::vector<SectorIndex> watched;    ///< Those that fire something when a drone stands in them.
    std::vector<SectorRule> sectors;     ///< By the map's sector.
    std::vector<std::string> slab_fires; ///< By slab.
    ByName<Tagged> tags;
    ByName<int>
        first_things; ///< For each mesh and sprite, the first of the map's things that names it.
    ByName<std::vector<Marker>> markers;
    ByName<CameraPath> cameras;
    std::vector<FlickerRule> flickers;
    Lifts lifts;
    bool has_plain_portals = true; ///< None is one-way, and none resizes.

    /// The leaders of the groups that can move: those that triggers move and, if the map has a
    /// script, those with a tag.
    std::set<SectorIndex> movable;

    [[nodiscard]] std::span<const std::size_t> triggers_named(std::string_view name) const;

    /// The slabs that the trigger targets.
    [[nodiscard]] std::span<const SlabIndex> slabs_of(const MapTrigger& trigger) const;

    /// The sectors that the trigger acts on, when `side` (or else `sector`) has fired it.
    [[nodiscard]] std::vector<SectorIndex> sectors_of(const World& world, const MapTrigger& trigger,
                                                      SideIndex side, SectorIndex sector) const;
};

/// A lightmap would be wrong once a floor or a ceiling had moved. So no light is baked that reaches
/// one that can.
void unbake_lights_near_movers(const MapLogic& logic, World& world);

} // namespace lintel
