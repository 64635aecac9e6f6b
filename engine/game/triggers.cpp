// Decides which triggers fire. An attempt that has no effect, such as calling a lift that is
// already moving, does not use up a `once` trigger.
#include "game/triggers.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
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
        trigger.who == (counts_as_player(play, cause.actor) ? Who::drones : Who::player) &&
        cause.sector != SectorIndex::none;
    const bool is_awaited = activation ? trigger.on == activation : trigger.on != Activation::stand;
    if (play.machinery.is_spent[index] || !is_awaited || is_for_another) {
        return false;
    }
    if (trigger.turns != Turns::all &&
        (trigger.turns == Turns::even) != play.machinery.on_even_turn.contains(trigger.name)) {
        return false;
    }
    const Actor* const actor = trigger.health ? play.actors.find(cause.actor) : nullptr;
    return actor == nullptr || health_of(play, *actor) <= trigger.health;
}

bool is_moving(const GameState& play, std::string_view name, SideIndex side, SectorIndex source) {
    const World& world = play.world;
    const auto& movers = play.machinery.movers.all();
    return std::ranges::any_of(play.logic.triggers_named(name), [&](std::size_t index) {
        const MapTrigger& trigger = play.logic.triggers[index];
        return std::ranges::any_of(
            play.logic.sectors_of(world, trigger, side, source), [&](SectorIndex sector) {
                return movers.contains({world.leader_of(sector), trigger.action, SlabIndex::none});
            });
    });
}

bool has_keys(GameState& play, const KeyNeeds& needs) {
    std::vector<std::string> lacks;
    for (const std::vector<std::string>& choices : needs) {
        if (std::ranges::none_of(
                choices, [&](const std::string& key) { return play.player.keys.contains(key); })) {
            lacks.push_back(fmt::format("the {} key", fmt::join(choices, " or ")));
        }
    }
    if (lacks.empty()) {
        return true;
    }
    const std::string need = fmt::format("You need {}", fmt::join(lacks, " and "));
    if (play.hud_message.text != need || play.hud_message.ticks_left < 2 * ticks_per_second) {
        play.say(need);
        play.sound("refusal");
    }
    return false;
}

bool fire_one(GameState& play, std::size_t index, const Activator& cause) {
    const MapTrigger& trigger = play.logic.triggers[index];
    if (const KeyNeeds needs = trigger.needs();
        !needs.empty() && !(counts_as_player(play, cause.actor) && has_keys(play, needs))) {
        return false;
    }
    if (trigger.delay > 0) {
        play.machinery.delayed.emplace(play.ticks + ticks_in(trigger.delay),
                                       std::pair(index, cause));
    } else if (!act(play, trigger, cause)) {
        return false;
    }
    play.machinery.is_spent[index] = trigger.once || trigger.action == TriggerAction::secret;
    return true;
}

bool is_usable(const GameState& play, std::string_view name, const Activator& cause) {
    return std::ranges::any_of(play.logic.triggers_named(name), [&](std::size_t index) {
        return answers(play, index, Activation::use, cause);
    });
}

bool is_switch_thing(const Actor& thing) {
    return !thing.fires.empty() && thing.kind->name == scenery_kind;
}

} // namespace

bool counts_as_player(const GameState& play, ActorId id) {
    const Actor* const actor = id == ActorId::player ? nullptr : play.actors.find(id);
    return id == ActorId::player || (actor != nullptr && actor->traits.acts_as_player);
}

bool has_key(GameState& play, const std::string& key) {
    return key.empty() || has_keys(play, {{key}});
}

bool fire(GameState& play, std::string_view name, std::optional<Activation> activation,
          const Activator& cause) {
    const std::span<const std::size_t> named = play.logic.triggers_named(name);
    const auto any = [&](auto test) {
        return std::ranges::any_of(
            named, [&](std::size_t index) { return test(play.logic.triggers[index]); });
    };
    const bool is_busy = any([](const MapTrigger& trigger) { return trigger.exclusive; }) &&
                         is_moving(play, name, cause.side, cause.sector);
    bool did_something = false;
    for (const std::size_t index : named) {
        did_something = (!(is_busy && play.logic.triggers[index].exclusive) &&
                         answers(play, index, activation, cause) && fire_one(play, index, cause)) ||
                        did_something;
    }
    if (!did_something) {
        return false;
    }
    if (any([](const MapTrigger& trigger) { return trigger.turns != Turns::all; })) {
        if (const auto [entry, is_new] = play.machinery.on_even_turn.emplace(name); !is_new) {
            play.machinery.on_even_turn.erase(entry);
        }
    }
    play.script->raise("trigger", {name, cause.actor});
    return true;
}

void fire_thing(GameState& play, const Actor& thing, Activation activation, ActorId by) {
    if (is_switch_thing(thing)) {
        fire(play, std::string(thing.fires), activation,
             {by, SideIndex::none, thing.body.feet.sector});
    }
}

bool is_usable_thing(const GameState& play, const Actor& thing) {
    return is_switch_thing(thing) &&
           is_usable(play, thing.fires, {ActorId::player, SideIndex::none, thing.body.feet.sector});
}

void fire_touched(GameState& play, const Actor& actor, const Hit& hit) {
    if (const Actor* const thing = actor_of(play, hit.object)) {
        fire_thing(play, *thing, Activation::touch, actor.id);
    } else if (hit.side != SideIndex::none) {
        fire_side(play, Activation::touch, {actor.id, hit.side, hit.place.sector});
    }
}

bool fire_side(GameState& play, Activation activation, const Activator& cause) {
    const std::string_view name = firing_of(play, cause.side);
    if (!fire(play, name, activation, cause)) {
        return false;
    }
    if (activation == Activation::cross ||
        play.machinery.pressed.contains(play.world.home_of(cause.side)) ||
        !play.world.press(cause.side, play.level.materials)) {
        return true;
    }
    play.sound("switch");
    if (std::ranges::any_of(play.logic.triggers_named(name), [&](std::size_t index) {
            return !play.machinery.is_spent[index] &&
                   play.logic.triggers[index].action != TriggerAction::toggle;
        })) {
        play.machinery.pressed[play.world.home_of(cause.side)] = play.ticks + ticks_per_second;
    }
    return true;
}

std::vector<Activator> usable_sides_ahead(const GameState& play) {
    const World& world = play.world;
    const Body& body = play.player.body;
    std::vector<Activator> used;
    glide(world, body.middle(), direction_of(body.yaw, 0) * (play.player.gait.reach * body.size),
          [&](const Side& side, Vec3, const Transform&) {
              const Activator cause{ActorId::player, world.index_of(side), side.sector};
              bool ends = is_shut(world, side) || world.doorway_in(side) != nullptr;
              if (is_usable(play, firing_of(play, cause.side), cause)) {
                  used.push_back(cause);
                  ends = !side.is_open() ||
                         !play.logic.passing_use.contains(world.home_of(cause.side));
              }
              return ends ? Flow::stop : Flow::pass;
          });
    return used;
}

void fire_shot_through(GameState& play, const Place& from, Vec3 motion, ActorId by) {
    constexpr double just_short = 1 - 1e-6; // The side that it ends on is hit, and not passed.
    std::vector<Activator> passed;
    glide(play.world, from, motion * just_short, [&](const Side& side, Vec3, const Transform&) {
        passed.push_back({by, play.world.index_of(side), side.sector});
        return Flow::pass;
    });
    for (const Activator& cause : passed) {
        fire_side(play, Activation::shoot, cause);
    }
}

bool is_running(const GameState& play, const Lift& lift) {
    return is_moving(play, lift.trigger, lift.side, lift.sector);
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
