// Runs trigger actions, teleports, movers, doors, sector flicker and floor damage. An action on a
// sector runs once for its whole group.
#include "game/machinery.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/bystanders.hpp"
#include "sim/doors.hpp"
#include "sim/particles.hpp"
#include "world/joined_sectors.hpp"

#include <utility>

namespace lintel {
namespace {

constexpr double crush_damage = 80; ///< Each second.

bool act_on_sector(GameState& play, const MapTrigger& trigger, const Activator& cause,
                   SectorIndex sector, const Transform& frame) {
    World& world = play.world;
    Machinery& machinery = play.machinery;
    if (trigger.action == TriggerAction::stop) {
        return machinery.movers.stop(world, sector);
    }
    if (trigger.action == TriggerAction::light) {
        const double level =
            world.sector(world.sector(sector).top).light +
            distance_to_goal(world, sector, TriggerAction::light, trigger.to).change + trigger.by;
        world.set_light(sector, static_cast<int>(std::clamp(level, 0.0, 1.0 * max_light)));
        std::erase_if(machinery.flickers, [&](const FlickerRule& rule) {
            return rule.sector == world.leader_of(sector);
        });
        return true;
    }
    const bool is_by_hand = trigger.target.empty() && trigger.on == Activation::use;
    if (!machinery.movers.start(world, sector, trigger, frame, is_by_hand)) {
        return false;
    }
    if (trigger.change == Change::from_trigger && cause.sector != SectorIndex::none) {
        take_floor_of(play, sector, cause.sector);
    }
    return true;
}

/// The trigger's heights are in the coordinates of its first sector, for all that adjoin that one.
bool act_on_sectors(GameState& play, const MapTrigger& trigger, const Activator& cause) {
    const World& world = play.world;
    std::set<SectorIndex> leaders;
    std::vector<SectorIndex> worked;
    std::vector<SectorIndex> all;
    for (const SectorIndex sector :
         play.logic.sectors_of(world, trigger, cause.side, cause.sector)) {
        if (leaders.insert(world.leader_of(sector)).second) {
            worked.push_back(sector);
            world.for_each_in_group(sector, [&](SectorIndex member) { all.push_back(member); });
        }
    }
    const std::unordered_map<SectorIndex, Transform> frames = frames_among(world, all);
    bool did_something = false;
    for (const SectorIndex sector : worked) {
        did_something =
            act_on_sector(play, trigger, cause, sector, frames.at(sector)) || did_something;
    }
    return did_something;
}

bool act_on_slabs(GameState& play, const MapTrigger& trigger) {
    const World& world = play.world;
    const std::span<const SlabIndex> targets = play.logic.slabs_of(trigger);
    if (targets.empty() || trigger.action == TriggerAction::light) {
        return false;
    }
    if (trigger.action == TriggerAction::stop) {
        return play.machinery.movers.stop(world, targets.front());
    }
    std::vector<SectorIndex> sectors(targets.size());
    std::ranges::transform(targets, sectors.begin(),
                           [&](SlabIndex slab) { return world.level().slabs[slot(slab)].sector; });
    const std::unordered_map<SectorIndex, Transform> frames = frames_among(world, sectors);
    Movers::Slabs slabs;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        slabs.emplace_back(targets[i], frames.at(sectors[i]).scale);
    }
    return play.machinery.movers.start(world, std::move(slabs), trigger);
}

/// `next` gives whether a device is to be on, from whether it is on now.
void switch_devices(GameState& play, const std::string& tag, bool (*next)(bool)) {
    const auto found = play.logic.tags.find(tag);
    if (found == play.logic.tags.end()) {
        return;
    }
    World& world = play.world;
    const Tagged& tagged = found->second;
    for (const DoorIndex index : tagged.doors) {
        Door& door = world.door(index);
        door.heading = next(door.heading > 0 || (door.heading == 0 && door.open == 1)) ? 1 : -1;
        door.is_locked = door.is_locked && door.heading < 0;
    }
    for (const LightIndex index : tagged.lights) {
        world.lights()[slot(index)].is_on = next(world.lights()[slot(index)].is_on);
    }
    for (const std::size_t index : tagged.emitters) {
        world.particles().emitters[index].is_on = next(world.particles().emitters[index].is_on);
    }
}

bool teleport_to_marker(GameState& play, const std::string& name, const Activator& cause) {
    const auto named = play.logic.markers.find(name);
    if (named == play.logic.markers.end()) {
        return false;
    }
    const Marker& marker = named->second.front();
    Actor* const actor = play.actors.find(cause.actor);
    if (actor == nullptr) {
        return false;
    }
    const auto shimmer = [&](const Body& body) {
        constexpr int sparkles = 60;
        emit(play.world, {body.middle(), {0, 0, 1}, direction_of(body.yaw), 2 * body.size},
             style_of(Effect::glitter), sparkles);
        play.sound("teleport", body.middle());
    };
    const Body from = play.body_of(*actor);
    if (!teleport_actor(play, *actor, riding(play.world, marker.place, marker.rides), marker.yaw)) {
        return false;
    }
    shimmer(from);
    shimmer(play.body_of(*actor));
    return true;
}

bool explode_at_markers(GameState& play, const std::string& name) {
    auto& detonations = play.machinery.detonations;
    const auto earlier = std::ranges::find(detonations, name, &std::pair<std::string, int>::first);
    if (earlier != detonations.end()) {
        ++earlier->second;
    } else if (play.logic.markers.contains(name)) {
        detonations.emplace_back(name, 1);
    }
    return play.logic.markers.contains(name);
}

void move_doors(GameState& play) {
    World& world = play.world;
    if (world.doors().empty()) {
        return;
    }
    std::vector<DoorVisitor> visitors;
    for (const Actor* const actor : actors_by_doors(play)) {
        visitors.push_back({&play.body_of(*actor), actor->traits.opens_doors});
    }
    const auto is_in_use = [&](SectorIndex sector) { return is_occupied(play, sector); };
    for (const DoorIndex index : advance_doors(world, visitors, play.player.keys, is_in_use)) {
        const Object& leaves = world.object(world.door_definition(index).object);
        const Vec3 middle{0, 0, world.level().heights_of(leaves).high / 2};
        play.sound("door", {leaves.place.sector, leaves.frame().point(middle)});
    }
}

void move_planes(GameState& play) {
    if (play.machinery.movers.all().empty()) {
        return;
    }
    std::vector<Body*> bodies;
    for (Actor* const actor : actors_by_movers(play)) {
        bodies.push_back(&play.body_of(*actor));
    }
    std::vector<MoverEvent> events;
    for (const auto& [body, has_no_room] :
         play.machinery.movers.advance(play.world, bodies, events)) {
        // Kill a body with no room at all: at zero height it would fit through anything.
        if (Actor* const actor = actor_of(play, body->self)) {
            damage(play, *actor,
                   has_no_room ? actor_health_range.high : crush_damage * tick_seconds);
        }
    }
    for (const MoverEvent& event : events) {
        const bool is_floor = event.plane == TriggerAction::floor;
        if (event.kind == MoverEvent::Kind::moving) {
            play.events.noises.push_back(
                {"motor",
                 {event.sector},
                 0.7,
                 true,
                 sound_number(is_floor ? SoundSource::floor : SoundSource::ceiling,
                              number_of(event.sector)),
                 true});
        } else if (event.kind == MoverEvent::Kind::arrived || !is_floor) {
            play.events.noises.push_back(
                {event.kind == MoverEvent::Kind::arrived ? "clunk" : "door",
                 {event.sector},
                 0.8,
                 true});
        }
        if (event.model != SectorIndex::none) {
            take_floor_of(play, event.sector, event.model);
        }
    }
}

} // namespace

void flicker_sectors(World& world, std::span<const FlickerRule> rules) {
    int seed = 0;
    for (const FlickerRule& rule : rules) {
        const Flicker kind = rule.flicker.kind;
        const double level = flicker_at(kind, world.seconds() * rule.flicker.rate, seed += 2);
        const double fraction = (level - least_of(kind)) / (1 - least_of(kind));
        world.set_light(rule.sector, rule.dim + static_cast<int>(std::lround(
                                                    (rule.bright - rule.dim) * fraction)));
    }
}

bool run_action(GameState& play, const MapTrigger& trigger, const Activator& cause) {
    switch (trigger.action) {
    case TriggerAction::floor:
    case TriggerAction::ceiling:
    case TriggerAction::stop:
    case TriggerAction::light: {
        const bool moved_slabs = act_on_slabs(play, trigger);
        return act_on_sectors(play, trigger, cause) || moved_slabs;
    }
    case TriggerAction::teleport:
        return teleport_to_marker(play, trigger.target, cause);
    case TriggerAction::explode:
        return explode_at_markers(play, trigger.target);
    case TriggerAction::turn_on:
        switch_devices(play, trigger.target, [](bool) { return true; });
        break;
    case TriggerAction::turn_off:
        switch_devices(play, trigger.target, [](bool) { return false; });
        break;
    case TriggerAction::toggle:
        switch_devices(play, trigger.target, [](bool is_on) { return !is_on; });
        break;
    case TriggerAction::camera:
        play.camera.path = trigger.target;
        play.camera.start = play.ticks;
        break;
    case TriggerAction::exit:
        play.events.exit = trigger.target;
        break;
    case TriggerAction::none:
        break;
    }
    return true;
}

void raise_detonations(GameState& play) {
    for (const auto& [name, times] : std::exchange(play.machinery.detonations, {})) {
        for (const Marker& marker : play.logic.markers.at(name)) {
            Place place = riding(play.world, marker.place, marker.rides);
            place.position.z += marker.rides ? 16 : 0;
            play.script->raise("explode", {Viewpoint{place, marker.yaw}, times});
        }
    }
}

void take_floor_of(GameState& play, SectorIndex sector, SectorIndex model) {
    play.machinery.floor_changes.emplace_back(sector, model);
    play.world.copy_floor(sector, model);
    play.world.for_each_in_group(sector, [&](SectorIndex member) {
        play.machinery.damage[slot(member)] =
            play.machinery.damage[slot(play.world.home_of(model))];
    });
}

void advance_machinery(GameState& play) {
    move_planes(play);
    flicker_sectors(play.world, play.machinery.flickers);

    const Body& body = play.player.body;
    const Flat& floor = play.world.sector(body.feet.sector).floor;
    if (play.ticks % (ticks_per_second / 2) == 0 && floor.slab == SlabIndex::none &&
        !admits(play.world, floor, {}) &&
        body.feet.position.z < floor.height.at(body.feet.position.xy()) + body.size) {
        damage(play, play.player_actor(),
               play.machinery.damage[slot(play.world.home_of(body.feet.sector))] / 2);
    }
    move_doors(play);
}

} // namespace lintel
