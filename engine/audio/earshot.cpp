// Dijkstra's search over corners. A shortest way bends only at a corner and toward its shadow, so
// each corner floods half a circle. Cutting a wall or a sector in two makes no new corner.
#include "audio/earshot.hpp"

#include "core/angle.hpp"
#include "world/locate.hpp"

#include <utility>

namespace lintel {
namespace {

/// A way through more shut doors than this is not followed.
constexpr double most_doors = 2.5;

/// How shut a side that leads somewhere is.
double doors_in(const World& world, const Side& side) {
    const Aperture* const doorway = world.doorway_in(side);
    if (doorway != nullptr) {
        const Door& door = world.door(doorway->door);
        return door.models->is_opaque ? 1 - door.open : 0;
    }
    return is_shut(world, side) ? 1 : 0;
}

} // namespace

Earshot::Earshot(const World& world, const Viewpoint& listener) : world_(world) {
    waiting_.emplace(
        0, Post{listener.eye, {direction_of(listener.yaw), listener.size, listener.eye.position}});
}

Earshot::Leg Earshot::go_on(const Post& post, Vec3 motion) const {
    Heard way = post.way;
    const Vec3 own = post.frame.vector_back(motion);
    way.from = post.shadow || own == Vec3{} ? way.from : normalized(own);
    way.distance += length(own);

    // A door of Doom's kind is a shut sector, with two sides to cross.
    bool was_shut = false;
    const Glide line =
        glide(world_, post.place, motion, [&](const Side& side, Vec3, const Transform&) {
            const bool is_solid = side.is_open() && is_shut(world_, side);
            if (!std::exchange(was_shut, is_solid) || !is_solid) {
                way.doors += doors_in(world_, side);
            }
            return way.doors > most_doors ? Flow::stop : Flow::pass;
        });
    return {line, way};
}

/// It is a corner if a line can just pass it.
void Earshot::try_corner(const Post& post, SideIndex side, bool is_left, Vec2 at) {
    const Vec2 apart = at - post.place.position.xy();
    if (rounded_.contains({side, is_left}) || length(apart) < post.frame.scale / 8) {
        return;
    }
    const Vec2 ahead = normalized(apart);
    const Vec2 past = (ahead + left_of(ahead) * (is_left ? 0.01 : -0.01)) * (post.frame.scale / 32);
    const Leg leg = go_on(post, with_z(apart + past, 0));
    if (leg.line.is_whole && leg.way.distance < hearing_range) {
        const Transform& transform = leg.line.transform;
        waiting_.emplace(leg.way.cost(),
                         Post{leg.line.end,
                              then(post.frame, transform),
                              leg.way,
                              normalized(transform.vector(is_left ? -ahead : ahead)),
                              {side, is_left}});
    }
}

Flow Earshot::look(Post& post, const Sighting& seen) {
    const Side& side = world_.side(seen.side);
    const bool is_wall = !side.is_open() || world_.portal_of(side).is_mirror;
    if (is_wall || is_shut(world_, side) || seen.aperture != nullptr) {
        // What lies past the end of a wall lies just inside the end of a shaped portal.
        const bool is_hole = seen.aperture != nullptr;
        const double rounding = 1e-4 * post.frame.scale;
        if (length(seen.transform.point_back(side.a) - seen.window.a) < rounding) {
            try_corner(post, seen.side, is_hole, seen.window.a);
        }
        if (length(seen.transform.point_back(side.b) - seen.window.b) < rounding) {
            try_corner(post, seen.side, !is_hole, seen.window.b);
        }
    }
    if (is_wall) {
        return Flow::stop;
    }
    const SectorIndex beyond = world_.beyond(side);
    add_image(post.images, {beyond, then(seen.transform, world_.portal_of(side).transform)});
    const Vec2 here = post.place.position.xy();
    const Vec2 brink = nearest_point(seen.window, here) - here;
    Vec2& nearest = post.brinks.try_emplace(world_.leader_of(beyond), brink).first->second;
    nearest = length(brink) < length(nearest) ? brink : nearest;
    return Flow::pass;
}

bool Earshot::settle_next(double limit) {
    while (!waiting_.empty() && waiting_.begin()->first < limit &&
           count_of(posts_) <= corner_budget) {
        Post post = std::move(waiting_.extract(waiting_.begin()).mapped());
        if (!rounded_.insert(post.corner).second) {
            continue;
        }
        post.images = {{post.place.sector, {}}};
        post.brinks[world_.leader_of(post.place.sector)] = {};
        const double radius = (hearing_range - post.way.distance) * post.frame.scale;
        const auto visit = [&](const Sighting& seen) { return look(post, seen); };
        if (post.shadow) {
            flood_left_of(world_, post.place.sector, post.place.position.xy(), *post.shadow, radius,
                          visit);
        } else {
            flood(world_, post.place.sector, post.place.position.xy(), radius, visit);
        }
        posts_.push_back(std::move(post));
        return true;
    }
    return false;
}

std::optional<Heard> Earshot::best_of(Ways ways) {
    std::optional<Heard> best;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < posts_.size() || settle_next(least); ++i) {
        if (posts_[i].way.cost() >= least) {
            break;
        }
        ways(posts_[i], [&](const Heard& way) {
            if (way.distance < hearing_range && way.cost() < least) {
                best = way;
                least = way.cost();
            }
        });
    }
    return best;
}

std::optional<Heard> Earshot::hear(const Place& source) {
    return best_of([&](const Post& post, FunctionRef<void(const Heard&)> offer) {
        for (const SectorImage& image : post.images) {
            if (image.sector != source.sector) {
                continue;
            }
            const Vec3 apart =
                inverse(image.transform).point(source.position) - post.place.position;
            Leg leg = go_on(post, apart * (1 - 1e-9)); // The source may lie on a wall.
            leg.line.end.sector = source.sector;
            if (arrives_at(leg.line, source)) {
                offer(leg.way);
            }
        }
    });
}

std::optional<Heard> Earshot::hear(SectorIndex source) {
    return best_of([&](const Post& post, FunctionRef<void(const Heard&)> offer) {
        if (const auto brink = post.brinks.find(world_.leader_of(source));
            brink != post.brinks.end()) {
            offer(go_on(post, with_z(brink->second * 0.999, 0)).way);
        }
    });
}

} // namespace lintel
