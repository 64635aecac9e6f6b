// A trigger that finds nothing to do, such as one whose lift is busy, is not used up.
#include "game/triggers.hpp"

#include "core/angle.hpp"
#include "game/blasts.hpp"
#include "game/props.hpp"
#include "map/names.hpp"
#include "sim/doors.hpp"
#include "sim/particles.hpp"
#include "world/bearings.hpp"

namespace lintel {
namespace {

constexpr double crush_damage = 80; ///< Each second.

Body& body_of(Play& play, std::optional<std::size_t> drone) {
    return drone ? play.props[*drone].body : play.player.body;
}

void take_floor_of(Play& play, SectorIndex sector, SectorIndex model) {
    play.world.copy_floor(sector, model);
    play.world.for_each_in_group(sector, [&](SectorIndex member) {
        play.machinery.damage[slot(member)] = play.machinery.damage[slot(model)];
    });
}

bool work_sector(Play& play, const MapTrigger& trigger, const Cause& cause, SectorIndex sector) {
    World& world = play.world;
    Machinery& machinery = play.machinery;
    if (trigger.action == Deed::stop) {
        return machinery.movers.stop(world, sector);
    }
    if (trigger.action == Deed::light) {
        const double level = world.sector(sector).light +
                             survey(world, sector, Deed::light, trigger.to).change + trigger.by;
        world.set_light(sector, static_cast<int>(std::clamp(level, 0.0, 1.0 * max_light)));
        std::erase_if(machinery.glimmers, [&](const GlimmerRule& rule) {
            return rule.sector == world.leader_of(sector);
        });
        return true;
    }
    const bool is_by_hand = trigger.target.empty() && trigger.on == Cue::use;
    if (!machinery.movers.start(world, sector, trigger, is_by_hand)) {
        return false;
    }
    if (trigger.change == Change::from_trigger && cause.sector != SectorIndex::none) {
        take_floor_of(play, sector, cause.sector);
    }
    return true;
}

bool work_sectors(Play& play, const MapTrigger& trigger, const Cause& cause) {
    std::set<SectorIndex> leaders;
    bool did_something = false;
    for (const SectorIndex sector :
         play.script.sectors_of(play.world, trigger, cause.side, cause.sector)) {
        if (leaders.insert(play.world.leader_of(sector)).second) {
            did_something = work_sector(play, trigger, cause, sector) || did_something;
        }
    }
    return did_something;
}

void work_devices(World& world, const Tagged& tagged, Deed action) {
    const auto next = [&](bool is_on) {
        return action == Deed::toggle ? !is_on : action == Deed::turn_on;
    };
    for (const DoorIndex index : tagged.doors) {
        Door& door = world.door(index);
        door.heading = next(door.heading > 0 || (door.heading == 0 && door.open == 1)) ? 1 : -1;
        door.is_locked = door.is_locked && door.heading < 0;
    }
    for (const LightIndex index : tagged.lights) {
        world.lights[slot(index)].is_on = next(world.lights[slot(index)].is_on);
    }
    for (const std::size_t index : tagged.emitters) {
        world.particles.emitters[index].is_on = next(world.particles.emitters[index].is_on);
    }
}

bool work_markers(Play& play, const MapTrigger& trigger, const Cause& cause) {
    const auto named = play.script.markers.find(trigger.target);
    if (named == play.script.markers.end()) {
        return false;
    }
    for (const Marker& marker : named->second) {
        Place place = place_of(play.world, marker);
        if (trigger.action == Deed::teleport) {
            teleport(play, cause.drone, place, marker.yaw);
            break;
        }
        place.position.z += marker.rides ? 16 : 0;
        play.blasts.push_back({place, marker.yaw});
    }
    return true;
}

bool do_deed(Play& play, const MapTrigger& trigger, const Cause& cause) {
    const Script& script = play.script;
    switch (target_kind_of(trigger.action)) {
    case TargetKind::sector:
        return work_sectors(play, trigger, cause);
    case TargetKind::marker:
        return work_markers(play, trigger, cause);
    case TargetKind::device:
        if (const auto tagged = script.tags.find(trigger.target); tagged != script.tags.end()) {
            work_devices(play.world, tagged->second, trigger.action);
        }
        break;
    case TargetKind::camera: {
        const auto path = script.cameras.find(trigger.target);
        play.shot = path == script.cameras.end() ? nullptr : &path->second;
        play.shot_start = play.ticks;
        break;
    }
    case TargetKind::none:
        if (trigger.action == Deed::exit) {
            play.news.exit = trigger.target;
        }
        break;
    }
    return true;
}

bool act(Play& play, const MapTrigger& trigger, const Cause& cause) {
    if (!do_deed(play, trigger, cause)) {
        return false;
    }
    if (std::vector<std::string>& fired = play.news.fired;
        fired.empty() || fired.back() != trigger.name) {
        fired.push_back(trigger.name);
    }
    if (!trigger.message.empty()) {
        play.say(trigger.message);
    }
    if (!trigger.sound.empty()) {
        play.sound(trigger.sound);
    }
    return true;
}

std::span<const std::size_t> triggers_named(const Script& script, std::string_view name) {
    const auto named = script.triggers_by_name.find(name);
    return named == script.triggers_by_name.end() ? std::span<const std::size_t>{} : named->second;
}

std::string_view firing_of(const Script& script, SideIndex side) {
    const auto found = script.side_fires.find(side);
    return found == script.side_fires.end() ? std::string_view{} : found->second;
}

bool answers(const Play& play, std::size_t index, std::optional<Cue> cue, const Cause& cause) {
    const MapTrigger& trigger = play.script.triggers[index];
    const bool is_for_another = trigger.who == (cause.drone ? Who::player : Who::drones) &&
                                cause.sector != SectorIndex::none;
    return !play.machinery.is_spent[index] && trigger.on == cue.value_or(trigger.on) &&
           !is_for_another;
}

bool fire_one(Play& play, std::size_t index, const Cause& cause) {
    const MapTrigger& trigger = play.script.triggers[index];
    if (cause.drone ? !trigger.key.empty() : !has_key(play, trigger.key)) {
        return false;
    }
    if (trigger.delay > 0) {
        play.machinery.delayed.emplace(play.ticks + ticks_in(trigger.delay),
                                       std::pair(index, cause));
    } else if (!act(play, trigger, cause)) {
        return false;
    }
    play.machinery.is_spent[index] = trigger.once;
    return true;
}

void move_planes(Play& play) {
    std::vector<MoverEvent> events;
    for (const Body* const body :
         play.machinery.movers.advance(play.world, bodies_of(play), events)) {
        if (body == &play.player.body) {
            play.hurt(crush_damage * tick_seconds);
        } else {
            damage(play, body->self, crush_damage * tick_seconds);
        }
    }
    for (const MoverEvent& event : events) {
        const bool is_floor = event.plane == Deed::floor;
        if (event.kind == MoverEvent::Kind::moving) {
            play.news.noises.push_back(
                {"motor",
                 {event.sector},
                 0.7,
                 true,
                 loop_number(is_floor ? Looper::floor : Looper::ceiling, number_of(event.sector))});
        } else if (event.kind == MoverEvent::Kind::arrived || !is_floor) {
            play.news.noises.push_back({event.kind == MoverEvent::Kind::arrived ? "clunk" : "door",
                                        {event.sector},
                                        0.8,
                                        true});
        }
        if (event.model != SectorIndex::none) {
            take_floor_of(play, event.sector, event.model);
        }
    }
}

void glimmer(Play& play) {
    int seed = 0;
    for (const GlimmerRule& rule : play.machinery.glimmers) {
        const Flicker kind = rule.glimmer.kind;
        const double level = flicker_at(kind, play.world.seconds * rule.glimmer.rate, seed += 2);
        const double share = (level - least_of(kind)) / (1 - least_of(kind));
        play.world.set_light(rule.sector, rule.dim + static_cast<int>(std::lround(
                                                         (rule.bright - rule.dim) * share)));
    }
}

} // namespace

bool has_key(Play& play, const std::string& key) {
    if (key.empty() || play.player.keys.contains(key)) {
        return true;
    }
    const std::string need = fmt::format("You need the {} key", key);
    if (play.saying.text != need || play.saying.ticks_left < 2 * ticks_per_second) {
        play.say(need);
        play.sound("refusal");
    }
    return false;
}

bool fire(Play& play, std::string_view name, std::optional<Cue> cue, const Cause& cause) {
    bool did_something = false;
    for (const std::size_t index : triggers_named(play.script, name)) {
        did_something =
            (answers(play, index, cue, cause) && fire_one(play, index, cause)) || did_something;
    }
    return did_something;
}

void fire_side(Play& play, Cue cue, const Cause& cause) {
    const std::string_view name = firing_of(play.script, cause.side);
    if (!fire(play, name, cue, cause) || cue == Cue::cross ||
        play.machinery.pressed.contains(cause.side) ||
        !play.world.press(cause.side, play.level.materials)) {
        return;
    }
    play.sound("switch");
    if (std::ranges::any_of(triggers_named(play.script, name), [&](std::size_t index) {
            return !play.machinery.is_spent[index] &&
                   play.script.triggers[index].action != Deed::toggle;
        })) {
        play.machinery.pressed[cause.side] = play.ticks + ticks_per_second;
    }
}

bool use_side_ahead(Play& play) {
    const World& world = play.world;
    const Body& body = play.player.body;
    std::optional<Cause> used;
    glide(world, body.middle(), direction_of(body.yaw, 0) * (use_reach * body.size),
          [&](const Side& side, Vec3, const Transform&) {
              const Cause cause{{}, world.index_of(side), side.sector};
              if (std::ranges::any_of(
                      triggers_named(play.script, firing_of(play.script, cause.side)),
                      [&](std::size_t index) { return answers(play, index, Cue::use, cause); })) {
                  used = cause;
              }
              return used || is_shut(world, side) || world.doorway_in(side) != nullptr ? Flow::stop
                                                                                       : Flow::pass;
          });
    if (used) {
        fire_side(play, Cue::use, *used);
    }
    return used.has_value();
}

void fire_on_the_way(Play& play, std::optional<std::size_t> drone, const Place& from,
                     const Stride& stride) {
    const World& world = play.world;
    const Vec3 motion =
        inverse(stride.transform).point(body_of(play, drone).feet.position) - from.position;
    if (play.script.triggers.empty() || motion.xy() == Vec2{}) {
        return;
    }
    std::vector<SideIndex> crossed;
    const Vec3 waist{
        0, 0, body_of(play, drone).height / 2 * body_of(play, drone).size / stride.transform.scale};
    glide(world, {from.sector, from.position + waist}, motion,
          [&](const Side& side, Vec3, const Transform&) {
              if (side.is_open()) {
                  crossed.push_back(world.index_of(side));
              }
              return Flow::pass;
          });
    for (const SideIndex index : crossed) {
        const Side& side = world.side(index);
        fire_side(play, Cue::cross, {drone, index, side.sector});
        const SectorIndex entered = world.beyond(side);
        if (const std::string& name = play.script.sectors[slot(entered)].fires;
            name != play.script.sectors[slot(side.sector)].fires) {
            fire(play, name, std::nullopt, {drone, SideIndex::none, entered});
        }
    }
}

void teleport(Play& play, std::optional<std::size_t> drone, const Place& to, double yaw) {
    constexpr int glints = 60;
    Body& body = body_of(play, drone);
    const auto shimmer = [&] {
        emit(play.world, {body.middle(), {0, 0, 1}, direction_of(body.yaw), 2 * body.size},
             style_of(Effect::glitter), glints);
        play.sound("teleport", body.middle());
    };
    shimmer();
    body.feet = to;
    body.yaw = wrap_degrees(yaw);
    body.velocity = {};
    body.on_ground = false;
    const Clearance room = room_for(play.world, body);
    body.feet.position.z =
        std::max(std::min(to.position.z, room.ceiling - body.height * body.size), room.floor);
    shimmer();
    play.was_carried_off = play.was_carried_off || !drone;
}

void advance_machinery(Play& play) {
    Machinery& machinery = play.machinery;
    for (std::size_t i = 0; play.ticks == 0 && i < play.script.triggers.size(); ++i) {
        if (play.script.triggers[i].on == Cue::start) {
            fire_one(play, i, {});
        }
    }
    while (!machinery.delayed.empty() && machinery.delayed.begin()->first <= play.ticks) {
        const auto [index, cause] = machinery.delayed.extract(machinery.delayed.begin()).mapped();
        act(play, play.script.triggers[index], cause);
    }
    std::erase_if(machinery.pressed, [&](const auto& entry) {
        if (entry.second <= play.ticks) {
            play.world.press(entry.first, play.level.materials);
        }
        return entry.second <= play.ticks;
    });
    move_planes(play);
    glimmer(play);

    const Body& body = play.player.body;
    const double floor = clearance_at(play.world, body.feet.sector, body.feet.position.xy()).floor;
    if (play.ticks % (ticks_per_second / 2) == 0 && body.feet.position.z < floor + body.size) {
        play.hurt(machinery.damage[slot(body.feet.sector)] / 2);
    }
}

} // namespace lintel
