// A load is swept out from inside its carrier in each tick. So it stops at walls, passes the
// portals that it fits, and takes the size of wherever it ends.
#include "game/carrying.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/motion.hpp"
#include "game/senses.hpp"

#include <utility>

namespace lintel {
namespace {

void hold(GameState& play, const Actor& carrier, Actor& load) {
    constexpr double arm = 14;
    const Body& own = play.body_of(carrier);
    const Viewpoint eye = eye_of(play, carrier);
    Body body = load.body;
    body.size = own.size * load.carried_size;
    body.yaw = own.yaw;
    body.velocity = own.velocity;
    body.ignored = carrier.object;
    body.meets_player = false;
    body.step = 0;
    body.on_ground = false;
    const double height = body.height * body.size;
    const double reach = (own.radius + arm) * own.size + body.radius * body.size;
    const double highest = std::max(own.height * own.size - height, 0.0);
    const double wanted = eye.eye.position.z - own.feet.position.z - height - 6 * own.size +
                          direction_of(eye.pitch).y * reach;
    body.feet = {own.feet.sector, own.feet.position + Vec3{0, 0, std::clamp(wanted, 0.0, highest)}};

    // It starts no wider than its carrier, so it is never left in a wall.
    body.radius = std::min(body.radius, own.radius / load.carried_size);
    const MoveResult stride = displace(
        play.world, body, with_z(direction_of(own.yaw) * reach, std::max(wanted - highest, 0.0)));
    const Body from = load.body;
    load.body.feet = body.feet;
    load.body.yaw = body.yaw;
    load.body.size = body.size;
    load.body.velocity = body.velocity;
    load.body.on_ground = false;

    // The two unroll their coordinates alike, which gives the portals that the load has passed.
    const Transform travel = then(carrier.travel, stride.transform);
    const bool has_crossed = !is_alike(travel, load.travel);
    finish_move(play, load, from,
                has_crossed ? MoveResult{then(inverse(load.travel), travel), 1} : MoveResult{});
}

} // namespace

bool pick_up(GameState& play, Actor& carrier, Actor& load) {
    const auto is_free = [](const Actor& actor) {
        return actor.load == ActorId::none && actor.carrier == ActorId::none;
    };
    if (&carrier == &load || load.is_player() || !is_free(carrier) || !is_free(load)) {
        return false;
    }
    const Body& own = play.body_of(carrier);
    const std::optional<Bearing> bearing =
        bearing_between(play, middle_of(play, carrier), middle_of(play, load), 1024 * own.size,
                        {.meets_objects = false});
    const Transform to_load = bearing ? bearing->transform : Transform{};
    carrier.load = load.id;
    load.carrier = carrier.id;
    load.carried_size = load.body.size / (own.size * to_load.scale);
    load.travel = then(carrier.travel, to_load);
    ++load.jumps;
    reshape_actor(play, load);
    return true;
}

Actor* let_go(GameState& play, Actor& carrier, double speed) {
    Actor* const load = play.actors.find(std::exchange(carrier.load, ActorId::none));
    if (load == nullptr) {
        return nullptr;
    }
    const Transform to_load = then(inverse(carrier.travel), load->travel);
    const Viewpoint eye = eye_of(play, carrier);
    load->carrier = ActorId::none;
    if (const std::optional<Body> clear = fitted(play.world, load->body);
        clear && clear->size == load->body.size) {
        load->body.feet = clear->feet;
    }
    reshape_actor(play, *load);
    set_velocity(play, *load,
                 load->body.velocity +
                     to_load.vector(direction_of(eye.yaw, eye.pitch) * (speed * eye.size)));
    return load;
}

void hold_loads(GameState& play) {
    play.actors.for_each([&](const Actor& carrier) {
        if (Actor* const load =
                carrier.load != ActorId::none ? play.actors.find(carrier.load) : nullptr) {
            hold(play, carrier, *load);
        }
    });
}

} // namespace lintel
