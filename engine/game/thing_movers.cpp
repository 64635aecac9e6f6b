// Each thing has a mover of its own for sliding, and one for turning. It pushes and carries bodies
// as a platform does. A wall that meets its origin ends its travel.
#include "game/thing_movers.hpp"

#include "game/actors.hpp"
#include "game/platforms.hpp"

namespace lintel {
namespace {

ThingMover thing_mover_for(const GameState& play, const Actor& actor, const MapTrigger& trigger) {
    if (trigger.action == TriggerAction::turn) {
        Mover mover = mover_for(trigger, trigger.by, 0, 1);
        mover.is_instant = false;
        return {mover};
    }
    const Sector& sector = play.world.sector(actor.body.feet.sector);
    const Vec3 motion = with_z(rotated(trigger.vector, sector.east), trigger.vector_z.value_or(0));
    Mover mover = mover_for(trigger, length(motion), 0, 1);
    mover.is_instant = false;
    return {mover, motion == Vec3{}
                       ? motion
                       : inverse(actor.travel).vector(normalized(motion) * sector.scale)};
}

void move_thing(GameState& play, Actor& actor, TriggerAction action, ThingMover& thing) {
    Mover& mover = thing.mover;
    const bool turns = action == TriggerAction::turn;
    const bool spins = turns && mover.repeats && !mover.wait;
    const double step = spins ? std::copysign(mover.speed * tick_seconds, mover.to) : mover.step();
    const std::optional<ActorId> obstacle =
        shift_platform(play, actor, actor.travel.vector(thing.way) * step, turns ? step : 0);
    if (Actor* const body = obstacle ? play.actors.find(*obstacle) : nullptr) {
        if (mover.crushes) {
            damage(play, *body, mover.crush_damage * tick_seconds);
        }
        return mover.meet_body();
    }
    if (spins) {
        return;
    }
    if (!std::exchange(mover.is_under_way, true)) {
        play.sound("door", middle_of(play, actor), 0.8);
    }
    const bool is_last = step == mover.left();
    mover.at += obstacle ? 0 : step;
    if (is_last || obstacle) {
        mover.arrive();
    }
}

} // namespace

bool start_things(GameState& play, const MapTrigger& trigger) {
    bool did_something = false;
    play.actors.for_each([&](const Actor& actor) {
        if (actor.tag.empty() || actor.tag != trigger.target || actor.is_player() ||
            actor.traits.physics == Physics::dynamic) {
            return;
        }
        auto& movers = play.machinery.thing_movers;
        if (const auto busy = movers.find({actor.id, trigger.action}); busy != movers.end()) {
            did_something = busy->second.mover.restart(Reversal::none) || did_something;
        } else if (ThingMover thing = thing_mover_for(play, actor, trigger);
                   thing.mover.has_work()) {
            movers[{actor.id, trigger.action}] = std::move(thing);
            did_something = true;
        }
    });
    return did_something;
}

bool stop_things(GameState& play, const std::string& tag) {
    bool did_something = false;
    for (auto& [key, thing] : play.machinery.thing_movers) {
        if (const Actor* const actor = play.actors.find(key.first);
            actor != nullptr && actor->tag == tag) {
            did_something = !std::exchange(thing.mover.is_stopped, true) || did_something;
        }
    }
    return did_something;
}

void move_things(GameState& play) {
    auto& movers = play.machinery.thing_movers;
    for (auto& [key, thing] : movers) {
        Actor* const actor = play.actors.find(key.first);
        thing.mover.is_done = actor == nullptr;
        if (actor != nullptr && thing.mover.takes_turn()) {
            move_thing(play, *actor, key.second, thing);
        }
    }
    std::erase_if(movers, [](const auto& entry) { return entry.second.mover.is_done; });
}

} // namespace lintel
