// A conveyor adds to a body's drift what an ordinary floor takes away at the conveyor's own speed.
// So the body comes up to that speed smoothly, and coasts a little way off the end.
#include "game/floor_effects.hpp"

#include "game/actors.hpp"
#include "game/motion.hpp"
#include "game/neighbours.hpp"
#include "game/triggers.hpp"
#include "world/bearings.hpp"

namespace lintel {
namespace {

void run_clocks(World& world) {
    for (const auto& [drive, index] : world.level().drives) {
        DrivenClock& clock = world.clocks()[slot(index)];
        const double rise = world.outer_flat(drive.sector, FlatSide::floor).z +
                            world.outer_flat(drive.sector, FlatSide::ceiling).z - drive.start;
        const double next = drive.follows_position
                                ? rise + drive.rest * (world.seconds() + tick_seconds)
                                : clock.seconds + (rise + drive.rest) * tick_seconds;
        clock = {next, (next - clock.seconds) / tick_seconds};
    }
}

/// The sum over the floors that the body stands on with any part of itself. Floors that carry
/// alike count once unless their groups differ, so cutting a sector in two changes nothing.
Vec2 carry_under(const GameState& play, const Body& body) {
    const World& world = play.world;
    std::vector<std::pair<std::optional<GroupId>, Vec2>> counted;
    Vec2 sum;
    const Place ankle{body.feet.sector, body.feet.position + Vec3{0, 0, body.size}};
    for (const SectorImage& image :
         sectors_near(world, ankle, body.radius * body.size * (1 - 1e-6))) {
        const Flat& floor = world.sector(image.sector).floor;
        const SectorRule& rule = play.logic.sectors[slot(world.home_of(image.sector))];
        const Vec3 feet = image.transform.point(body.feet.position);
        const bool feels_current =
            body.traveller == Traveller::player && floor.slab == SlabIndex::none;
        const Vec2 there =
            floor.carry * world.clock(floor.clock).rate + (feels_current ? rule.current : Vec2{});
        const Vec2 carry = inverse(image.transform).vector(there);
        const auto is_alike = [&](const auto& other) {
            return other.first == rule.group && length(other.second - carry) < 1e-3 * body.size;
        };
        if (there != Vec2{} &&
            std::abs(feet.z - floor.height.at(feet.xy())) < body.size * image.transform.scale / 2 &&
            std::ranges::none_of(counted, is_alike)) {
            counted.emplace_back(rule.group, carry);
            sum = sum + carry;
        }
    }
    return sum;
}

void carry_bodies(GameState& play) {
    std::set<ActorId> near;
    for (const SectorIndex sector : play.logic.conveyors) {
        play.world.for_each_storey(sector, [&](SectorIndex storey) {
            for (const Collider& collider : play.world.objects().colliders_in(storey).all()) {
                near.insert(collider.actor);
            }
        });
    }
    for (const ActorId id : near) {
        Actor* const actor = play.actors.find(id);
        if (actor == nullptr || actor->carrier != ActorId::none ||
            play.body_of(*actor).weight == 0) {
            continue;
        }
        const Vec2 carry = carry_under(play, play.body_of(*actor));
        if (carry != Vec2{} && actor->traits.physics == Physics::fixed &&
            actor->kind->name != scenery_kind) {
            actor->traits.physics = Physics::dynamic;
            reshape_actor(play, *actor, play.world.object(actor->object));
        }
        if (actor->is_player() || actor->traits.physics == Physics::dynamic) {
            add_drift(play, *actor, carry * floor_drag);
        }
    }
}

void harm_player(GameState& play, const FloorDamage& harm) {
    const double interval = harm.every * ticks_per_second;
    const auto blows_by = [&](int ticks) { return std::floor(ticks / interval + 1e-9); };
    if (blows_by(play.ticks) != blows_by(play.ticks - 1)) {
        const double amount = harm.rate * harm.every;
        damage(play, play.player_actor(),
               harm.is_lethal ? amount : std::min(amount, play.player.health - 1), ActorId::none,
               "floor");
    }
}

void fire_standing(GameState& play, const Actor& actor) {
    const Body& body = play.body_of(actor);
    if (const Flat* const floor = floor_under(play.world, body)) {
        const std::string& name =
            floor->slab != SlabIndex::none
                ? play.logic.slab_fires[slot(floor->slab)]
                : play.logic.sectors[slot(play.world.home_of(body.feet.sector))].fires;
        fire(play, name, Activation::stand, {actor.id, SideIndex::none, body.feet.sector});
    }
}

} // namespace

void advance_floor_effects(GameState& play) {
    run_clocks(play.world);
    carry_bodies(play);

    const Body& body = play.player.body;
    const std::size_t home = slot(play.world.home_of(body.feet.sector));
    if (!body.on_ground) {
        add_drift(play, play.player_actor(), play.logic.sectors[home].wind * tick_seconds);
    }
    if (const Flat* const floor = floor_under(play.world, body);
        floor != nullptr && floor->slab == SlabIndex::none) {
        harm_player(play, play.machinery.damage[home]);
    }
    if (play.player.is_alive()) {
        fire_standing(play, play.player_actor());
    }
    for (const SectorIndex sector : play.logic.watched) {
        for (const Actor* const actor : actors_in(play, sector)) {
            if (!actor->is_player() && !actor->is_removed && !actor->is_dead &&
                actor->traits.fires_triggers && actor->traits.physics == Physics::dynamic) {
                fire_standing(play, *actor);
            }
        }
    }
}

} // namespace lintel
