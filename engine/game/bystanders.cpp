// Both searches start from the machinery, and go through the colliders of the sectors round it.
#include "game/bystanders.hpp"

#include "game/actors.hpp"
#include "game/neighbours.hpp"
#include "sim/doors.hpp"

namespace lintel {
namespace {

bool has_body(const Actor& actor) {
    return actor.is_player() || (actor.traits.physics == Physics::dynamic && !actor.is_dead &&
                                 !actor.traits.is_missile && actor.carrier == ActorId::none);
}

std::vector<Actor*> with_player(const GameState& play, std::vector<Actor*> actors) {
    actors.push_back(&play.player_actor());
    std::erase_if(actors, [](const Actor* actor) { return !has_body(*actor); });
    std::ranges::sort(actors, {}, &Actor::id);
    actors.erase(std::ranges::unique(actors).begin(), actors.end());
    return actors;
}

std::set<SectorIndex> moving_storeys(const GameState& play) {
    const World& world = play.world;
    std::set<SectorIndex> storeys;
    const auto add = [&](SectorIndex home) {
        world.for_each_storey(home, [&](SectorIndex storey) {
            storeys.insert({storey, world.sector(storey).floor.leads_to,
                            world.sector(storey).ceiling.leads_to});
        });
    };
    for (const auto& [key, mover] : play.machinery.movers.all()) {
        if (mover.is_stopped || mover.ticks_to_wait > 1) {
            continue;
        }
        for (const auto& slab : mover.slabs) {
            add(world.level().slabs[slot(slab.first)].sector);
        }
        world.for_each_in_group(std::get<SectorIndex>(key), [&](SectorIndex member) {
            add(member);
            const auto [first, end] = world.level().followers.equal_range(member);
            std::for_each(first, end, [&](const auto& follower) {
                add(world.level().slabs[slot(follower.second)].sector);
            });
        });
    }
    storeys.erase(SectorIndex::none);
    return storeys;
}

} // namespace

std::vector<Actor*> actors_by_movers(const GameState& play) {
    std::set<ObjectId> seen;
    std::vector<ObjectId> waiting;
    const auto add = [&](ObjectId object) {
        if (seen.insert(object).second) {
            waiting.push_back(object);
        }
    };
    for (const SectorIndex storey : moving_storeys(play)) {
        std::ranges::for_each(play.world.objects().colliders_in(storey).all(), add,
                              &Collider::object);
    }

    // Whatever rides may overhang its sector, with bodies on it or under it.
    std::vector<Actor*> actors;
    while (!waiting.empty()) {
        const ObjectId object = waiting.back();
        waiting.pop_back();
        if (Actor* const actor = actor_of(play, object)) {
            actors.push_back(actor);
        }
        for (const Neighbour& neighbour : neighbours_of(play, object, &has_body)) {
            if (neighbour.gap() < -1e-3 * neighbour.frame.scale ||
                play.world.object(object).rides) {
                add(neighbour.actor->object);
            }
        }
    }
    return with_player(play, std::move(actors));
}

std::vector<Actor*> actors_by_doors(const GameState& play) {
    const World& world = play.world;
    std::vector<DoorIndex> doors;
    for (int i = 0; i < count_of(world.doors()); ++i) {
        if (watches_bodies(world, DoorIndex{i})) {
            doors.push_back(DoorIndex{i});
        }
    }
    std::vector<Actor*> all;
    double largest = 0;
    for (std::size_t i = 0; i < play.actors.size() && !doors.empty(); ++i) {
        if (Actor& actor = play.actors[i]; !actor.is_removed && has_body(actor)) {
            all.push_back(&actor);
            largest = std::max(largest, play.body_of(actor).size);
        }
    }
    if (all.size() <= 4 * doors.size()) {
        return with_player(play, std::move(all));
    }

    // A flood from a doorway's middle sees less than the whole doorway does, so this goes by
    // adjoining sectors, and takes no notice of walls.
    std::vector<Actor*> near;
    for (const DoorIndex door : doors) {
        const Object& leaves = world.object(world.door_definition(door).object);
        std::vector<SectorImage> images;
        for (const auto& [sector, link] :
             world.objects().links_of(world.door_definition(door).object)) {
            add_image(images, {sector, then(inverse(leaves.frame()), link.frame)});
        }
        const double radius =
            length(world.door_definition(door).shape->bounds().high) * leaves.scale +
            approach_distance * largest;
        add_adjoining_images(world, leaves.place.position.xy(), radius, images);
        std::ranges::copy(actors_among(play, images, leaves.place, radius),
                          std::back_inserter(near));
    }
    return with_player(play, std::move(near));
}

bool is_occupied(const GameState& play, SectorIndex sector) {
    return play.world.home_of(play.player.body.feet.sector) == sector ||
           std::ranges::any_of(actors_in(play, sector),
                               [](const Actor* actor) { return has_body(*actor); });
}

} // namespace lintel
