// It aims exactly, steps to and fro while it fights, and presses use when it is held up.
#include "support/doom_bot.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/senses.hpp"

namespace lintel::test {
namespace {

constexpr int ticks_in_a_step = 6;

struct Sighting {
    ActorId actor = ActorId::none;
    Bearing bearing;
};

std::optional<Sighting> nearest_seen(GameState& play, double range,
                                     FunctionRef<bool(const Actor&)> is_wanted) {
    std::optional<Sighting> nearest;
    const Viewpoint eye = viewpoint_of(play.player);
    play.actors.for_each([&](const Actor& actor) {
        if (!is_wanted(actor)) {
            return;
        }
        if (const std::optional<Bearing> seen = bearing_between(
                play, eye.eye, middle_of(play, actor), range * eye.size, {.other = actor.object})) {
            nearest = {actor.id, *seen};
            range = length(seen->offset) / eye.size;
        }
    });
    return nearest;
}

bool is_enemy(const Actor& actor) {
    return actor.kind->find_field("ambush") != nullptr && !actor.is_dead;
}

void steer(const Body& body, Vec2 way, Input& input) {
    input.turn = turn_between(body.yaw, angle_of(way));
    const Vec2 wish =
        normalized(way) * std::min(4 * length(way) + 100, 330.0) - body.velocity.xy() * 0.6;
    const Vec2 local = rotated(wish, direction_of(-body.yaw - input.turn / 2)) / 200;
    input.forward = std::clamp(local.x, -1.0, 1.0);
    input.strafe = std::clamp(-local.y, -1.0, 1.0);
}

/// Short numbers keep a replay small.
double tenths(double value) {
    return std::round(value * 10) / 10;
}

} // namespace

void DoomBot::fight(const GameState& play, const Bearing& enemy, Input& input) {
    const double distance = length(enemy.offset.xy());
    dodge_ = random_.between(0, 1) < 0.15 ? -dodge_ : dodge_;
    input.turn = turn_between(play.player.body.yaw, angle_of(enemy.offset.xy()));
    input.look = angle_of({distance, enemy.offset.z}) - play.player.pitch;
    input.fire = std::abs(input.turn) < 20;
    input.strafe = random_.between(0, 1) < 0.4 ? dodge_ : 0;
    input.forward = distance < 180 ? -1 : 0;
}

void DoomBot::follow_route(const GameState& play, Input& input) {
    const Body& body = play.player.body;
    const auto way = [&] { return route_[next_] - body.feet.position.xy(); };
    bool is_at_switch = false;
    while (next_ + 1 < route_.size() && length(way()) < 28) {
        is_at_switch = is_at_switch || route_[next_] == route_[next_ + 1];
        ++next_;
    }
    steer(body, way(), input);
    input.use = is_at_switch || steps_stuck_ % 20 == 2;
    if (steps_stuck_ > 45) { // A fight has taken it off the route.
        next_ -= std::min<std::size_t>(next_, 1);
        steps_stuck_ = 0;
    }
}

void DoomBot::wander(Input& input) {
    input.turn = steps_stuck_ % 6 == 5 ? random_.between(-180, 180) : random_.between(-12, 12);
    input.forward = 1;
    input.run = true;
    input.use = steps_stuck_ % 6 == 1;
    input.fire = random_.between(0, 1) < 0.05;
    input.alt_fire = random_.between(0, 1) < 0.05;
    input.weapon = random_.between(0, 1) < 0.03;
    input.jump = random_.between(0, 1) < 0.03;
}

bool DoomBot::collect(GameState& play, Input& input) {
    const Body& body = play.player.body;
    const std::optional<Sighting> item = nearest_seen(play, 220, [&](const Actor& actor) {
        return actor.kind->category == "Items" && steps_spent_on_[actor.id] < 14 &&
               std::abs(actor.body.feet.position.z - body.feet.position.z) < 20;
    });
    if (item) {
        ++steps_spent_on_[item->actor];
        steer(body, item->bearing.offset.xy(), input);
    }
    return item.has_value();
}

void DoomBot::mark_way_back(Vec2 here) {
    if (!route_.empty() && length(route_[next_] - here) > 40) {
        route_.insert(route_.begin() + static_cast<std::ptrdiff_t>(next_), here);
    }
}

ReplayStep DoomBot::decide(GameState& play) {
    Input input{.look = -play.player.pitch};
    const Vec2 here = play.player.body.feet.position.xy();
    steps_stuck_ = length(here - std::exchange(last_place_, here)) < 6 ? steps_stuck_ + 1 : 0;
    if (const std::optional<Sighting> enemy = nearest_seen(
            play, 700,
            [&](const Actor& actor) { return is_enemy(actor) && steps_spent_on_[actor.id] < 400; });
        enemy && !(route_.empty() && play.ticks / 120 % 2 == 0)) {
        ++steps_spent_on_[enemy->actor];
        steps_stuck_ = 0;
        fight(play, enemy->bearing, input);
        mark_way_back(here);
    } else if (route_.empty()) {
        wander(input);
    } else {
        collect(play, input) ? mark_way_back(here) : follow_route(play, input);
    }
    input.forward = tenths(input.forward);
    input.strafe = tenths(input.strafe);
    input.turn = tenths(input.turn);
    input.look = tenths(input.look);
    return {ticks_in_a_step, input};
}

} // namespace lintel::test
