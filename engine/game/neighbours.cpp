// Two objects that touch both reach into the sector that has the point of contact, so the colliders
// of an object's own sectors are all that need be tried.
#include "game/neighbours.hpp"

#include "game/actors.hpp"
#include "world/sector_links.hpp"

namespace lintel {
namespace {

void sort_by_id(std::vector<Actor*>& actors) {
    std::ranges::sort(actors, {}, &Actor::id);
    actors.erase(std::ranges::unique(actors).begin(), actors.end());
}

Vec2 centre_of(const Solid& solid) {
    Vec2 sum;
    for (const Vec2 corner : std::span(solid.corners).first(slot(solid.count))) {
        sum = sum + corner;
    }
    return sum / solid.count;
}

/// From the nearest point of the solid's outline to p. It is below zero inside.
std::pair<double, Vec2> way_out_of(const Solid& solid, Vec2 p) {
    if (solid.radius > 0) {
        const double distance = length(p - solid.corners[0]);
        return {distance - solid.radius,
                distance > 0 ? (p - solid.corners[0]) / distance : Vec2{1, 0}};
    }
    if (const Vec2 apart = p - solid.nearest_to(p); apart != Vec2{}) {
        return {length(apart), normalized(apart)};
    }
    std::pair<double, Vec2> nearest{all_heights.low, {1, 0}};
    for (int i = 0; i < solid.count; ++i) {
        if (const Segment edge = solid.edge(i);
            -distance_to(edge, p) > nearest.first && edge.a != edge.b) {
            nearest = {-distance_to(edge, p), -left_of(normalized(edge.b - edge.a))};
        }
    }
    return nearest;
}

/// A cylinder has one corner, so this is exact if `other` is one.
double least_gap(const Solid& solid, const Solid& other) {
    double least = all_heights.high;
    for (const Vec2 corner : std::span(other.corners).first(slot(other.count))) {
        least = std::min(least, way_out_of(solid, corner).first - other.radius);
    }
    return least;
}

} // namespace

double Neighbour::gap() const {
    if (own.radius > 0 || solid.radius > 0) {
        return own.radius > 0 ? least_gap(solid, own) : least_gap(own, solid);
    }
    return std::min(least_gap(own, solid), least_gap(solid, own));
}

Vec2 Neighbour::away() const {
    return way_out_of(own, centre_of(solid)).second;
}

Transform Neighbour::to_body(const World& world) const {
    const Transform home = world.object(actor->object).frame();
    return home == frame ? Transform{} : then(inverse(frame), home);
}

std::vector<Neighbour> neighbours_of(const GameState& play, ObjectId object,
                                     FunctionRef<bool(const Actor&)> is_wanted) {
    const World& world = play.world;
    const auto links = world.objects().links_of(object);
    std::vector<Neighbour> found;
    for (std::size_t i = 0; i < links.size(); ++i) {
        const SectorIndex sector = links[i].first;
        const Collider own = world.objects().collider_of(object, i);
        const auto add = [&](const Collider& collider) {
            Actor* const actor =
                collider.object != object ? play.actors.find(collider.actor) : nullptr;
            if (actor != nullptr && is_wanted(*actor)) {
                found.push_back(
                    {actor, sector, solid_of(world, own), solid_of(world, collider),
                     links[i].second.frame,
                     world.objects().links_of(collider.object)[slot(collider.link)].second.frame});
            }
        };
        if (own.radius > 0) {
            for_each_collider(world, sector, own.centre, own.radius * (1 + touch_margin), add);
        }
    }
    if (found.size() > 1) {
        const auto id_of = [](const Neighbour& neighbour) { return neighbour.actor->id; };
        std::ranges::stable_sort(found, {}, id_of);
        found.erase(std::ranges::unique(found, {}, id_of).begin(), found.end());
    }
    return found;
}

std::vector<Actor*> actors_among(const GameState& play, std::span<const SectorImage> images,
                                 const Place& place, double radius) {
    std::vector<Actor*> found;
    for (const SectorImage& image : images) {
        play.world.objects()
            .colliders_in(image.sector)
            .for_each_near(image.transform.point(place.position.xy()),
                           radius * image.transform.scale, [&](const Collider& collider) {
                               if (Actor* const actor = play.actors.find(collider.actor)) {
                                   found.push_back(actor);
                               }
                           });
    }
    sort_by_id(found);
    return found;
}

std::vector<Actor*> actors_in(const GameState& play, SectorIndex sector) {
    std::vector<Actor*> found;
    play.world.for_each_storey(sector, [&](SectorIndex storey) {
        for (const Collider& collider : play.world.objects().colliders_in(storey).all()) {
            Actor* const actor = play.actors.find(collider.actor);
            if (actor != nullptr &&
                play.world.home_of(play.body_of(*actor).feet.sector) == sector) {
                found.push_back(actor);
            }
        }
    });
    sort_by_id(found);
    return found;
}

} // namespace lintel
