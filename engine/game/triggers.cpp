// Decides which triggers fire. An attempt that has no effect, such as calling a lift that is
// already moving, does not use up a `once` trigger.
#include "game/triggers.hpp"

#include "core/angle.hpp"
#include "game/machinery.hpp"
#include "sim/doors.hpp"
#include "world/bearings.hpp"

#include <utility>

namespace lintel {
namespace {

bool act(GameState& play, const MapTrigger& trigger, const Activator& cause) {
    if (!run_action(play, trigger, cause)) {
        return false;
    }
    if (std::vector<std::string>& fired = play.events.fired;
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

std::string_view firing_of(const GameState& play, SideIndex side) {
    const MapLogic& logic = play.logic;
    const auto found =
        logic.side_fires.find(side == SideIndex::none ? side : play.world.home_of(side));
    return found == logic.side_fires.end() ? std::string_view{} : found->second;
}

bool answers(const GameState& play, std::size_t index, std::optional<Activation> activation,
             const Activator& cause) {
    const MapTrigger& trigger = play.logic.triggers[index];
    const bool is_for_another =
        trigger.who == (cause.actor != ActorId::player ? Who::player : Who::drones) &&
        cause.sector != SectorIndex::none;
    return !play.machinery.is_spent[index] && trigger.on == activation.value_or(trigger.on) &&
           !is_for_another;
}

bool fire_one(GameState& play, std::size_t index, const Activator& cause) {
    const MapTrigger& trigger = play.logic.triggers[index];
    if (cause.actor != ActorId::player ? !trigger.key.empty() : !has_key(play, trigger.key)) {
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

} // namespace

bool has_key(GameState& play, const std::string& key) {
    if (key.empty() || play.player.keys.contains(key)) {
        return true;
    }
    const std::string need = fmt::format("You need the {} key", key);
    if (play.hud_message.text != need || play.hud_message.ticks_left < 2 * ticks_per_second) {
        play.say(need);
        play.sound("refusal");
    }
    return false;
}

bool fire(GameState& play, std::string_view name, std::optional<Activation> activation,
          const Activator& cause) {
    bool did_something = false;
    for (const std::size_t index : play.logic.triggers_named(name)) {
        did_something = (answers(play, index, activation, cause) && fire_one(play, index, cause)) ||
                        did_something;
    }
    if (did_something) {
        play.script->raise("trigger", {name, cause.actor});
    }
    return did_something;
}

void fire_side(GameState& play, Activation activation, const Activator& cause) {
    const std::string_view name = firing_of(play, cause.side);
    if (!fire(play, name, activation, cause) || activation == Activation::cross ||
        play.machinery.pressed.contains(play.world.home_of(cause.side)) ||
        !play.world.press(cause.side, play.level.materials)) {
        return;
    }
    play.sound("switch");
    if (std::ranges::any_of(play.logic.triggers_named(name), [&](std::size_t index) {
            return !play.machinery.is_spent[index] &&
                   play.logic.triggers[index].action != TriggerAction::toggle;
        })) {
        play.machinery.pressed[play.world.home_of(cause.side)] = play.ticks + ticks_per_second;
    }
}

std::optional<Activator> usable_side_ahead(const GameState& play) {
    const World& world = play.world;
    const Body& body = play.player.body;
    std::optional<Activator> used;
    glide(world, body.middle(), direction_of(body.yaw, 0) * (use_reach * body.size),
          [&](const Side& side, Vec3, const Transform&) {
              const Activator cause{ActorId::player, world.index_of(side), side.sector};
              if (std::ranges::any_of(play.logic.triggers_named(firing_of(play, cause.side)),
                                      [&](std::size_t index) {
                                          return answers(play, index, Activation::use, cause);
                                      })) {
                  used = cause;
              }
              return used || is_shut(world, side) || world.doorway_in(side) != nullptr ? Flow::stop
                                                                                       : Flow::pass;
          });
    return used;
}

bool is_running(const GameState& play, const Lift& lift) {
    const World& world = play.world;
    const auto& movers = play.machinery.movers.all();
    return std::ranges::any_of(play.logic.triggers_named(lift.trigger), [&](std::size_t index) {
        const MapTrigger& trigger = play.logic.triggers[index];
        return std::ranges::any_of(
            play.logic.sectors_of(world, trigger, lift.side, lift.sector), [&](SectorIndex sector) {
                return movers.contains({world.leader_of(sector), trigger.action, SlabIndex::none});
            });
    });
}

void fire_crossed_triggers(GameState& play, const Actor& actor, const Place& from,
                           const MoveResult& stride) {
    const Body& body = play.body_of(actor);
    if (play.logic.triggers.empty() ||
        (body.feet.sector == from.sector && stride.portals == 0 &&
         is_in_the_open(play.world, from, length(body.feet.position.xy() - from.position.xy())))) {
        return;
    }
    const World& world = play.world;
    const Vec3 motion = inverse(stride.transform).point(body.feet.position) - from.position;
    if (motion.xy() == Vec2{} && stride.portals == 0) {
        return;
    }
    std::vector<SideIndex> crossed;
    const Vec3 waist{0, 0, body.height / 2 * body.size / stride.transform.scale};
    glide(world, {from.sector, from.position + waist}, motion,
          [&](const Side& side, Vec3, const Transform&) {
              if (side.is_open()) {
                  crossed.push_back(world.index_of(side));
              }
              return Flow::pass;
          });
    const SectorIndex end = body.feet.sector;
    SectorIndex last = from.sector;
    const auto enter = [&](SectorIndex sector) {
        const auto name_of = [&](SectorIndex index) -> const std::string& {
            const SlabIndex slab = world.sector(index).floor.slab;
            return slab != SlabIndex::none ? play.logic.slab_fires[slot(slab)]
                                           : play.logic.sectors[slot(world.home_of(index))].fires;
        };
        if (name_of(sector) != name_of(std::exchange(last, sector))) {
            fire(play, name_of(sector), std::nullopt, {actor.id, SideIndex::none, sector});
        }
    };
    for (const SideIndex index : crossed) {
        const Side& side = world.side(index);
        fire_side(play, Activation::cross, {actor.id, index, side.sector});
        last = side.sector;
        enter(world.beyond(side));
    }
    if (crossed.empty() && stride.portals > 0) {
        enter(end); // By a floor or a ceiling.
    }
}

void advance_triggers(GameState& play) {
    Machinery& machinery = play.machinery;
    for (std::size_t i = 0; play.ticks == 0 && i < play.logic.triggers.size(); ++i) {
        if (play.logic.triggers[i].on == Activation::start && fire_one(play, i, {})) {
            play.script->raise("trigger", {play.logic.triggers[i].name, ActorId::player});
        }
    }
    while (!machinery.delayed.empty() && machinery.delayed.begin()->first <= play.ticks) {
        const auto [index, cause] = machinery.delayed.extract(machinery.delayed.begin()).mapped();
        act(play, play.logic.triggers[index], cause);
    }
    std::erase_if(machinery.pressed, [&](const auto& entry) {
        if (entry.second <= play.ticks) {
            play.world.press(entry.first, play.level.materials);
        }
        return entry.second <= play.ticks;
    });
}

} // namespace lintel
