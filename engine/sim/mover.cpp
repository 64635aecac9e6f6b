// A mover goes out to `to`, waits, and comes to `back`; and again, if it repeats.
#include "sim/mover.hpp"

#include "sim/body.hpp"
#include "sim/goals.hpp"

#include <utility>

namespace lintel {

bool Mover::has_work() const {
    return is_instant || std::abs(to) >= same_height ||
           ((wait || repeats) && std::abs(back) >= same_height);
}

bool Mover::takes_turn() {
    return !is_stopped && (ticks_to_wait == 0 || --ticks_to_wait == 0);
}

double Mover::step() const {
    const double pace = (is_returning ? back_speed.value_or(speed) : speed) * tick_seconds *
                        (is_crushing ? crush_pace : 1);
    return is_instant || std::abs(left()) < pace + same_height ? left()
                                                               : std::copysign(pace, left());
}

void Mover::turn_round() {
    is_returning = ticks_to_wait == 0 ? !is_returning : is_returning;
    ticks_to_wait = 0;
    is_under_way = false;
}

void Mover::meet_body() {
    if (is_instant) {
        arrive();
    } else if (!crushes && is_returning != reverses) {
        turn_round();
    }
}

void Mover::arrive() {
    is_done = !repeats && (is_returning || !wait);
    ticks_to_wait = ticks_in(wait.value_or(0));
    is_returning = !is_returning;
    is_under_way = false;
    is_instant = false;
}

bool Mover::restart(Reversal reversal) {
    const bool is_allowed = reversal == Reversal::any || (reversal == Reversal::if_returning &&
                                                          is_returning && ticks_to_wait == 0);
    const bool turns = is_allowed && wait && !is_stopped;
    if (turns) {
        turn_round();
    }
    return std::exchange(is_stopped, false) || turns;
}

Mover mover_for(const MapTrigger& trigger, double to, double back, double scale) {
    const double heading = trigger.direction == MoverDirection::up ? 1 : -1;
    return {.wait = trigger.wait,
            .repeats = trigger.repeat,
            .crushes = trigger.crush,
            .speed = trigger.speed * scale,
            .to = to,
            .back = back,
            .back_speed =
                trigger.back_speed ? std::optional(*trigger.back_speed * scale) : std::nullopt,
            .crush_damage = trigger.crush_damage,
            .crush_pace = trigger.crush_pace,
            .reverses = trigger.reverses,
            .change_damage = trigger.change_damage,
            .sounds = trigger.sounds,
            .is_instant = trigger.direction != MoverDirection::any && to * heading < same_height};
}

} // namespace lintel
