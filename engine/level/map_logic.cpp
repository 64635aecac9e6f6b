// Builds a MapLogic. It relies on the world keeping sectors, doors, lights and emitters in the
// map's order.
#include "level/map_logic.hpp"

#include "core/angle.hpp"
#include "light/light_flood.hpp"
#include "sim/movers.hpp"
#include "world/spawn.hpp"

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

void add_sectors(const Map& map, const World& world, MapLogic& logic) {
    for (int i = 0; i < count_of(map.sectors); ++i) {
        const SectorIndex index{i};
        const MapSector& sector = map.sectors[slot(i)];
        const auto turned = [&](Vec2 v) {
            return rotated(v, direction_of(sector.north)) * sector.texture_scale;
        };
        logic.sectors.push_back({sector.fires,
                                 {sector.damage, sector.damage_every, sector.lethal},
                                 turned(sector.current),
                                 turned(sector.wind),
                                 sector.group});
        bool carries = sector.current != Vec2{};
        world.for_each_storey(index, [&](SectorIndex storey) {
            const Flat& floor = world.sector(storey).floor;
            const SlabIndex slab = world.sector(storey).ceiling.slab;
            carries = carries || floor.carry != Vec2{} ||
                      (slab != SlabIndex::none && world.slab(slab).top.carry != Vec2{});
        });
        if (carries) {
            logic.conveyors.push_back(index);
        }
        if (std::ranges::any_of(logic.triggers_named(sector.fires), [&](std::size_t trigger) {
                return logic.triggers[trigger].on == Activation::stand &&
                       logic.triggers[trigger].who != Who::player;
            })) {
            logic.watched.push_back(index);
        }
        for (const std::string& tag : sector.tags) {
            logic.tags[tag].sectors.push_back(index);
        }
        if (sector.flicker.kind != Flicker::none && world.leader_of(index) == index) {
            logic.flickers.push_back(flicker_rule(world, index, sector.flicker, sector.light));
        }
    }
}

void add_places(const Map& map, const Topology& topology, const World& world, MapLogic& logic) {
    for (const MapSide& side : map.sides) {
        if (!side.fires.empty()) {
            logic.side_fires[topology.find(side.where)] = side.fires;
        }
        if (side.blocks_noise) {
            logic.blocking_noise.insert(topology.find(side.where));
        }
        if (side.passes_use) {
            logic.passing_use.insert(topology.find(side.where));
        }
    }
    for (const MapMarker& marker : map.markers) {
        logic.markers[marker.name].push_back({place_within(world, topology, marker), marker.yaw,
                                              stands_on_floor(world, topology, marker)});
    }
    ByName<std::vector<CameraKey>> keys;
    for (const MapCamera& camera : map.cameras) {
        keys[camera.name].push_back(
            {{place_within(world, topology, camera, 0.5), camera.yaw, camera.pitch},
             camera.fov,
             camera.seconds});
    }
    for (auto& [name, path] : keys) {
        logic.cameras.try_emplace(name, world, std::move(path));
    }
}

std::set<SectorIndex> tagged_sectors(const MapLogic& logic, const World& world) {
    std::set<SectorIndex> leaders;
    for (const auto& [name, tagged] : logic.tags) {
        for (const SectorIndex sector : tagged.sectors) {
            leaders.insert(world.leader_of(sector));
        }
        for (const SlabIndex slab : tagged.slabs) {
            leaders.insert(world.leader_of(world.level().slabs[slot(slab)].sector));
        }
    }
    return leaders;
}

/// A script can move whatever has a tag.
std::set<SectorIndex> moving_sectors(const MapLogic& logic, const World& world, bool has_script) {
    std::set<SectorIndex> leaders =
        has_script ? tagged_sectors(logic, world) : std::set<SectorIndex>{};
    const auto add = [&](std::string_view name, SideIndex side, SectorIndex sector) {
        for (const std::size_t index : logic.triggers_named(name)) {
            const MapTrigger& trigger = logic.triggers[index];
            if (moves_flats(trigger.action)) {
                for (const SectorIndex moved : logic.sectors_of(world, trigger, side, sector)) {
                    leaders.insert(world.leader_of(moved));
                }
                for (const SlabIndex slab : logic.slabs_of(trigger)) {
                    leaders.insert(world.leader_of(world.level().slabs[slot(slab)].sector));
                }
            }
        }
    };
    for (const auto& entry : logic.triggers_by_name) {
        add(entry.first, SideIndex::none, SectorIndex::none);
    }
    for (const auto& [side, name] : logic.side_fires) {
        add(name, side, SectorIndex::none);
    }
    for (int i = 0; i < count_of(logic.sectors); ++i) {
        add(logic.sectors[slot(i)].fires, SideIndex::none, SectorIndex{i});
    }
    for (std::size_t i = 0; i < logic.slab_fires.size(); ++i) {
        add(logic.slab_fires[i], SideIndex::none, world.level().slabs[i].sector);
    }
    for (const auto& [sector, slab] : world.level().followers) {
        if (leaders.contains(world.leader_of(sector))) {
            leaders.insert(world.leader_of(world.level().slabs[slot(slab)].sector));
        }
    }
    return leaders;
}

/// Widens a lift's range by a trigger's, which starts from a flat at z.
void widen(Lift& lift, const Lift& source, double z, std::initializer_list<double> rises) {
    const bool is_new = lift.sector == SectorIndex::none;
    const Range known = is_new ? Range{z, z} : lift.z;
    lift = is_new || lift.trigger.empty() ? source : lift;
    lift.z = {std::min(known.low, z + std::min(rises)), std::max(known.high, z + std::max(rises))};
}

/// `source` has what fires the trigger. Unless it never stops, that must adjoin what moves.
void add_lift(MapLogic& logic, const World& world, const MapTrigger& trigger, const Lift& source) {
    const auto is_at_hand = [&](SectorIndex moved) {
        bool adjoins =
            source.trigger.empty() || world.leader_of(source.sector) == world.leader_of(moved);
        if (source.side != SideIndex::none && world.side(source.side).is_open()) {
            adjoins = adjoins || world.leader_of(world.beyond(world.side(source.side))) ==
                                     world.leader_of(moved);
        }
        return adjoins;
    };
    const auto rise_to = [&](SectorIndex sector, const Goal& goal, SlabIndex slab) {
        return distance_to_goal(world, sector, trigger.action, goal, slab, trigger.with_own).change;
    };
    const FlatSide which = flat_moved_by(trigger.action);
    for (const SectorIndex sector : logic.sectors_of(world, trigger, source.side, source.sector)) {
        const double to = rise_to(sector, trigger.to, SlabIndex::none) + trigger.by;
        const double back = rise_to(sector, trigger.back, SlabIndex::none);
        world.for_each_in_group(sector, [&](SectorIndex member) {
            const double scale = world.scale_in_group(member) / world.scale_in_group(sector);
            if (is_at_hand(sector)) {
                widen(logic.lifts.of_sectors[{member, which}], source,
                      world.outer_flat(member, which).z, {to * scale, back * scale});
            }
        });
    }
    for (const SlabIndex slab : logic.slabs_of(trigger)) {
        if (const SectorIndex sector = world.level().slabs[slot(slab)].sector; is_at_hand(sector)) {
            widen(logic.lifts.of_slabs[slab], source, world.slab(slab).top.z,
                  {rise_to(sector, trigger.to, slab) + trigger.by,
                   rise_to(sector, trigger.back, slab)});
        }
    }
}

void add_lifts(MapLogic& logic, const World& world) {
    const auto is_mover = [](const MapTrigger& trigger) {
        return trigger.action == TriggerAction::floor || trigger.action == TriggerAction::ceiling;
    };
    const auto add = [&](const std::string& name, SideIndex side, SectorIndex sector) {
        for (const std::size_t index : logic.triggers_named(name)) {
            const MapTrigger& trigger = logic.triggers[index];
            if (is_mover(trigger) && trigger.who != Who::player && trigger.key.empty() &&
                !trigger.once) {
                add_lift(logic, world, trigger, {{}, name, side, sector});
            }
        }
    };
    for (const auto& [side, name] : std::map(logic.side_fires.begin(), logic.side_fires.end())) {
        add(name, side, world.side(side).sector);
    }
    for (int i = 0; i < count_of(logic.sectors); ++i) {
        add(logic.sectors[slot(i)].fires, SideIndex::none, SectorIndex{i});
    }
    for (std::size_t i = 0; i < logic.slab_fires.size(); ++i) {
        add(logic.slab_fires[i], SideIndex::none, world.level().slabs[i].sector);
    }
    for (const MapTrigger& trigger : logic.triggers) {
        if (is_mover(trigger) && trigger.repeat && trigger.on == Activation::start &&
            !trigger.target.empty()) {
            add_lift(logic, world, trigger, {.sector = SectorIndex{0}});
        }
    }
}

} // namespace

FlickerRule flicker_rule(const World& world, SectorIndex sector, const SectorFlicker& flicker,
                         int light) {
    const double fall =
        distance_to_goal(world, sector, TriggerAction::light, {GoalReference::darkest}).change;
    const int default_dim = fall < 0 ? light + static_cast<int>(fall) : light / 2;
    return {sector, flicker, flicker.dim.value_or(default_dim), flicker.bright.value_or(light)};
}

MapLogic::MapLogic(const Map& map, const World& world) : triggers(map.triggers) {
    for (std::size_t i = 0; i < triggers.size(); ++i) {
        triggers_by_name[triggers[i].name].push_back(i);
    }
    add_sectors(map, world, *this);
    std::ranges::transform(map.slabs, std::back_inserter(slab_fires), &MapSlab::fires);
    add_tags(map.slabs, &Tagged::slabs, tags);
    add_tags(map.doors, &Tagged::doors, tags);
    add_tags(map.lights, &Tagged::lights, tags);
    add_tags(map.emitters, &Tagged::emitters, tags);
    const Topology topology(map);
    add_places(map, topology, world, *this);
    for (int i = 0; i < count_of(map.things); ++i) {
        const MapThing& thing = map.things[slot(i)];
        if (const std::string& look = thing.mesh.empty() ? thing.sprite : thing.mesh;
            !look.empty()) {
            first_things.try_emplace(look, i);
        }
    }
    movable = moving_sectors(*this, world, !map.script.empty());
    add_lifts(*this, world);
    const auto is_plain = [](const auto& portal) { return !portal.one_way && !portal.scale; };
    has_plain_portals = std::ranges::all_of(map.portals, is_plain) &&
                        std::ranges::all_of(map.flat_portals, is_plain) &&
                        std::ranges::all_of(map.shaped_portals, [](const MapShapedPortal& portal) {
                            return !portal.one_way && portal.resize == 1;
                        });
}

std::span<const std::size_t> MapLogic::triggers_named(std::string_view name) const {
    const auto named = triggers_by_name.find(name);
    return named == triggers_by_name.end() ? std::span<const std::size_t>{} : named->second;
}

std::span<const SlabIndex> MapLogic::slabs_of(const MapTrigger& trigger) const {
    const auto tagged = tags.find(trigger.target);
    return tagged == tags.end() ? std::span<const SlabIndex>{} : tagged->second.slabs;
}

std::vector<SectorIndex> MapLogic::sectors_of(const World& world, const MapTrigger& trigger,
                                              SideIndex side, SectorIndex sector) const {
    if (!trigger.target.empty()) {
        const auto tagged = tags.find(trigger.target);
        return tagged == tags.end() ? std::vector<SectorIndex>{} : tagged->second.sectors;
    }
    if (side != SideIndex::none) {
        sector = world.side(side).is_open() ? world.beyond(world.side(side)) : SectorIndex::none;
    }
    return sector == SectorIndex::none ? std::vector<SectorIndex>{}
                                       : std::vector{world.home_of(sector)};
}

void unbake_lights_near_movers(const MapLogic& logic, World& world) {
    const std::set<SectorIndex>& moving = logic.movable;
    const auto meets_mover = [&](const LightFrustum& frustum) {
        bool meets = moving.contains(world.leader_of(frustum.sector));
        const auto look_past = [&](const Side& side) {
            meets =
                meets || (side.is_open() && moving.contains(world.leader_of(world.beyond(side))));
        };
        if (frustum.exit != SideIndex::none) {
            world.for_each_tier(world.side(frustum.exit), [&](const Side& tier) {
                look_past(tier);
                const Side* const backing = world.backing_of(tier);
                world.for_each_aperture(
                    backing != nullptr ? *backing : tier,
                    [&](const Aperture& aperture) { look_past(world.side(aperture.through)); });
            });
        }
        return meets;
    };
    LightFlood reached;
    for (Light& light : world.lights()) {
        if (light.is_baked && !moving.empty()) {
            flood_light(world, light.emitter, Doors::all_open, {}, reached);
            light.is_baked = std::ranges::none_of(reached.frusta, meets_mover);
        }
    }
}

} // namespace lintel
