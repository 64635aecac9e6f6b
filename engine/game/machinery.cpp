// Runs trigger actions, and moves floors, ceilings and doors. An action on a sector runs once for
// its whole group.
#include "game/machinery.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/bystanders.hpp"
#include "game/floor_effects.hpp"
#include "game/motion.hpp"
#include "game/mover_effects.hpp"
#include "game/sector_lights.hpp"
#include "game/teleports.hpp"
#include "game/thing_movers.hpp"
#include "game/triggers.hpp"
#include "sim/doors.hpp"
#include "world/joined_sectors.hpp"

#include <utility>

namespace lintel {
namespace {

/// `order.model` is the sector that `from` names, if any.
bool move_sector(GameState& play, const MapTrigger& trigger, const Activator& cause,
                 SectorIndex sector, Movers::Order order) {
    if (trigger.target.empty() && trigger.on == Activation::use) {
        order.reversal =
            counts_as_player(play, cause.actor) ? Reversal::any : Reversal::if_returning;
    }
    if (trigger.change != Change::from_goal) {
        order.model =
            trigger.change == Change::from_trigger_at_end ? cause.sector : SectorIndex::none;
    }
    if (!play.machinery.movers.start(play.world, sector, trigger, order)) {
        return false;
    }
    if (trigger.change == Change::from_trigger && cause.sector != SectorIndex::none) {
        change_flat(play,
                    {sector, cause.sector, flat_moved_by(trigger.action), trigger.change_damage});
    }
    return true;
}

bool act_on_sector(GameState& play, const MapTrigger& trigger, const Activator& cause,
                   SectorIndex sector, const Movers::Order& order) {
    if (stops_flats(trigger.action)) {
        return play.machinery.movers.stop(play.world, sector, trigger.action);
    }
    if (moves_flats(trigger.action)) {
        return move_sector(play, trigger, cause, sector, order);
    }
    change_light(play, trigger, sector);
    return true;
}

/// The sector where the trigger's goal is measured; none if that is each one that it acts on.
SectorIndex measured_in(const GameState& play, const MapTrigger& trigger, const Activator& cause) {
    if (trigger.to.reference == GoalReference::trigger_floor) {
        return cause.sector;
    }
    const auto& tagged = play.world.level().first_tagged;
    const auto found = tagged.find(trigger.from);
    return found == tagged.end() ? SectorIndex::none : found->second;
}

/// The trigger's heights are in the coordinates of its first sector, for all that adjoin that one.
bool act_on_sectors(GameState& play, MapTrigger trigger, const Activator& cause) {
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
    SectorIndex source = measured_in(play, trigger, cause);
    if (source != SectorIndex::none) {
        source = world.home_of(source);
        all.insert(all.end(), leaders.contains(world.leader_of(source)) ? 0 : 1, source);
    }
    const std::unordered_map<SectorIndex, Transform> frames = frames_among(world, all);
    if (source != SectorIndex::none && !trigger.to.number) {
        const Goal goal = trigger.to.reference == GoalReference::trigger_floor
                              ? Goal{GoalReference::floor}
                              : trigger.to;
        const double level =
            level_of(world, source, trigger.action) +
            distance_to_goal(world, source, trigger.action, goal, SlabIndex::none, trigger.with_own)
                .change;
        trigger.to.number =
            trigger.action == TriggerAction::light ? level : frames.at(source).height_back(level);
    }
    bool did_something = false;
    for (const SectorIndex sector : worked) {
        did_something = act_on_sector(play, trigger, cause, sector,
                                      {.frame = frames.at(sector), .model = source}) ||
                        did_something;
    }
    return did_something;
}

bool act_on_slabs(GameState& play, const MapTrigger& trigger) {
    const World& world = play.world;
    const std::span<const SlabIndex> targets = play.logic.slabs_of(trigger);
    if (targets.empty() || !(moves_flats(trigger.action) || stops_flats(trigger.action))) {
        return false;
    }
    if (stops_flats(trigger.action)) {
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

/// For `launch` and `hurt`, which act on the body that fired them.
bool act_on_body(GameState& play, const MapTrigger& trigger, const Activator& cause) {
    Actor* const actor = play.actors.find(cause.actor);
    if (actor == nullptr) {
        return false;
    }
    const Body& body = play.body_of(*actor);
    if (trigger.action == TriggerAction::launch) {
        const Sector& sector = play.world.sector(body.feet.sector);
        add_drift(play, *actor, rotated(trigger.vector, sector.east) * sector.scale);
        if (trigger.vector_z) {
            set_velocity(play, *actor,
                         with_z(body.velocity.xy(), *trigger.vector_z * sector.scale));
        }
    } else if (trigger.by > 0) {
        damage(play, *actor, trigger.by, ActorId::none, "trigger");
    } else if (const std::optional<double> health = health_of(play, *actor);
               health && !actor->is_dead) {
        const double most = std::max(*health, actor->kind->health.value_or(full_health));
        set_health(play, *actor, std::min(*health - trigger.by, most));
    }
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
    for (const auto& [body, has_no_room, rate] :
         play.machinery.movers.advance(play.world, bodies, events)) {
        // Kill a body with no room at all: at zero height it would fit through anything.
        if (Actor* const actor = actor_of(play, body->self)) {
            damage(play, *actor, has_no_room ? actor_health_range.high : rate * tick_seconds,
                   ActorId::none, "crush");
        }
    }
    for (const MoverEvent& event : events) {
        sound_mover(play, event);
        crush_remains(play, event.sector);
        if (event.model != SectorIndex::none) {
            change_flat(
                play, {event.sector, event.model, flat_moved_by(event.plane), event.change_damage});
        }
    }
}

} // namespace

bool run_action(GameState& play, const MapTrigger& trigger, const Activator& cause) {
    switch (trigger.action) {
    case TriggerAction::floor:
    case TriggerAction::ceiling:
    case TriggerAction::stop:
    case TriggerAction::elevator:
    case TriggerAction::stop_floor:
    case TriggerAction::stop_ceiling:
    case TriggerAction::flicker:
    case TriggerAction::light: {
        const bool moved_slabs = act_on_slabs(play, trigger);
        const bool stopped_things =
            trigger.action == TriggerAction::stop && stop_things(play, trigger.target);
        return act_on_sectors(play, trigger, cause) || moved_slabs || stopped_things;
    }
    case TriggerAction::teleport:
        return teleport(play, trigger, cause.actor);
    case TriggerAction::move:
    case TriggerAction::turn:
        return start_things(play, trigger);
    case TriggerAction::launch:
    case TriggerAction::hurt:
        return act_on_body(play, trigger, cause);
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
    case TriggerAction::secret:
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

void change_flat(GameState& play, const FlatChange& change) {
    play.machinery.flat_changes.push_back(change);
    play.world.copy_flat(change.sector, change.model, change.flat);
    std::vector<FloorDamage>& damage = play.machinery.damage;
    play.world.for_each_in_group(change.sector, [&](SectorIndex member) {
        if (change.damage != DamageChange::keep) {
            damage[slot(member)] = change.damage == DamageChange::copy
                                       ? damage[slot(play.world.home_of(change.model))]
                                       : FloorDamage{};
        }
    });
}

void advance_machinery(GameState& play) {
    move_planes(play);
    move_things(play);
    advance_sector_lights(play);
    advance_floor_effects(play);
    move_doors(play);
}

} // namespace lintel
