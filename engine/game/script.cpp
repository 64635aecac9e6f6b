// The world keeps a map's sectors, doors, lights and emitters in the map's order.
#include "game/script.hpp"

#include "light/shine.hpp"
#include "sim/movers.hpp"
#include "world/furnish.hpp"

#include <set>

namespace lintel {
namespace {

template <class Device, class Index>
void add_tags(const std::vector<Device>& devices, std::vector<Index> Tagged::* list,
              ByName<Tagged>& tags) {
    for (std::size_t i = 0; i < devices.size(); ++i) {
        if (!devices[i].tag.empty()) {
            (tags[devices[i].tag].*list).push_back(static_cast<Index>(i));
        }
    }
}

void add_sectors(const Map& map, const World& world, Script& script) {
    for (int i = 0; i < count_of(map.sectors); ++i) {
        const SectorIndex index{i};
        const MapSector& sector = map.sectors[slot(i)];
        script.sectors.push_back({sector.fires, sector.damage});
        for (const std::string& tag : sector.tags) {
            script.tags[tag].sectors.push_back(index);
        }
        if (sector.flicker.kind != Flicker::none && world.leader_of(index) == index) {
            const double fall = survey(world, index, Deed::light, {Datum::darkest}).change;
            const int usual = fall < 0 ? sector.light + static_cast<int>(fall) : sector.light / 2;
            script.glimmers.push_back(
                {index, sector.flicker, sector.flicker.dim.value_or(usual), sector.light});
        }
    }
}

void add_places(const Map& map, const World& world, Script& script) {
    const Topology topology(map);
    for (const MapSide& side : map.sides) {
        if (!side.fires.empty()) {
            script.side_fires[topology.find(side.where)] = side.fires;
        }
    }
    for (const MapMarker& marker : map.markers) {
        script.markers[marker.name].push_back(
            {place_within(world, topology, marker), marker.yaw, !marker.z});
    }
    ByName<std::vector<CameraKey>> keys;
    for (const MapCamera& camera : map.cameras) {
        keys[camera.name].push_back(
            {{place_within(world, topology, camera, 0.5), camera.yaw, camera.pitch},
             camera.fov,
             camera.seconds});
    }
    for (auto& [name, path] : keys) {
        script.cameras.try_emplace(name, world, std::move(path));
    }
}

std::set<SectorIndex> moving_sectors(const Script& script, const World& world) {
    std::set<SectorIndex> leaders;
    const auto add = [&](std::string_view name, SideIndex side, SectorIndex sector) {
        for (const std::size_t index : script.triggers_named(name)) {
            const MapTrigger& trigger = script.triggers[index];
            if (trigger.action == Deed::floor || trigger.action == Deed::ceiling) {
                for (const SectorIndex moved : script.sectors_of(world, trigger, side, sector)) {
                    leaders.insert(world.leader_of(moved));
                }
            }
        }
    };
    for (const auto& entry : script.triggers_by_name) {
        add(entry.first, SideIndex::none, SectorIndex::none);
    }
    for (const auto& [side, name] : script.side_fires) {
        add(name, side, SectorIndex::none);
    }
    for (int i = 0; i < count_of(script.sectors); ++i) {
        add(script.sectors[slot(i)].fires, SideIndex::none, SectorIndex{i});
    }
    return leaders;
}

} // namespace

Script::Script(const Map& map, const World& world) : triggers(map.triggers) {
    for (std::size_t i = 0; i < triggers.size(); ++i) {
        triggers_by_name[triggers[i].name].push_back(i);
    }
    add_sectors(map, world, *this);
    add_tags(map.doors, &Tagged::doors, tags);
    add_tags(map.lights, &Tagged::lights, tags);
    add_tags(map.emitters, &Tagged::emitters, tags);
    if (!triggers.empty() || !map.markers.empty() || !map.cameras.empty()) {
        add_places(map, world, *this);
    }
    for (std::size_t i = 0; i < map.things.size(); ++i) {
        const MapThing& thing = map.things[i];
        const std::string& look = thing.mesh.empty() ? thing.sprite : thing.mesh;
        if (!look.empty() && world.object_of_thing(i) != ObjectIndex::none) {
            first_things.try_emplace(look, world.object(world.object_of_thing(i)));
        }
        if (thing.kind != ThingKind::scenery && world.object_of_thing(i) != ObjectIndex::none) {
            props.push_back({world.object_of_thing(i), thing.kind, thing.health, thing.key,
                             thing.fires, thing.z.has_value()});
        }
    }
}

std::span<const std::size_t> Script::triggers_named(std::string_view name) const {
    const auto named = triggers_by_name.find(name);
    return named == triggers_by_name.end() ? std::span<const std::size_t>{} : named->second;
}

std::vector<SectorIndex> Script::sectors_of(const World& world, const MapTrigger& trigger,
                                            SideIndex side, SectorIndex sector) const {
    if (!trigger.target.empty()) {
        const auto tagged = tags.find(trigger.target);
        return tagged == tags.end() ? std::vector<SectorIndex>{} : tagged->second.sectors;
    }
    if (side != SideIndex::none) {
        sector = world.side(side).is_open() ? world.beyond(world.side(side)) : SectorIndex::none;
    }
    return sector == SectorIndex::none ? std::vector<SectorIndex>{} : std::vector{sector};
}

void unbake_lights_near_movers(const Script& script, World& world) {
    const std::set<SectorIndex> moving = std::ranges::any_of(world.lights, &Light::is_baked)
                                             ? moving_sectors(script, world)
                                             : std::set<SectorIndex>{};
    const auto meets_mover = [&](const Shaft& shaft) {
        bool meets = moving.contains(world.leader_of(shaft.sector));
        const auto look_past = [&](const Side& side) {
            meets =
                meets || (side.is_open() && moving.contains(world.leader_of(world.beyond(side))));
        };
        if (shaft.exit != SideIndex::none) {
            look_past(world.side(shaft.exit));
            world.for_each_aperture(world.side(shaft.exit), [&](const Aperture& aperture) {
                look_past(world.side(aperture.through));
            });
        }
        return meets;
    };
    Shine reached;
    for (Light& light : world.lights) {
        if (light.is_baked && !moving.empty()) {
            shine(world, light.emitter, Doors::all_open, {}, reached);
            light.is_baked = std::ranges::none_of(reached.shafts, meets_mover);
        }
    }
}

} // namespace lintel
