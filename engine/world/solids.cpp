// Builds the collision prisms of solid objects, and intersects rays with them by clipping against
// each face's plane in turn.
#include "world/solids.hpp"

namespace lintel {
namespace {

/// The fractions of its motion between which a point is within `radius` of the origin.
std::optional<Range> chord_of(Vec2 start, Vec2 motion, double radius) {
    const double square = dot(motion, motion);
    const double gap = dot(start, start) - radius * radius;
    if (square == 0) {
        return gap < 0 ? std::optional(all_heights) : std::nullopt;
    }
    const double closing = -dot(start, motion);
    const double discriminant = closing * closing - square * gap;
    const double root = std::sqrt(std::max(discriminant, 0.0));
    return discriminant < 0
               ? std::nullopt
               : std::optional(Range{(closing - root) / square, (closing + root) / square});
}

} // namespace

Vec2 Solid::nearest_to(Vec2 p) const {
    Vec2 nearest = corners[0];
    if (radius > 0) {
        const double distance = length(p - nearest);
        return distance <= radius ? p : lerp(nearest, p, radius / distance);
    }
    bool is_inside = count >= 3;
    for (int i = 0; i < count; ++i) {
        const Vec2 on_edge = nearest_point(edge(i), p);
        nearest = length(on_edge - p) < length(nearest - p) ? on_edge : nearest;
        is_inside = is_inside && side_of(edge(i).a, edge(i).b, p) >= 0;
    }
    return is_inside ? p : nearest;
}

Solid solid_of(const World& world, const Collider& collider, const Transform& to_sector) {
    const Object& object = world.object(collider.object);
    const Transform& frame =
        world.objects().links_of(collider.object)[slot(collider.link)].second.frame;
    Solid solid{collider.object};
    Range heights;
    if (const std::optional<Cylinder>& cylinder = object.cylinder) {
        solid.corners[slot(solid.count++)] = to_sector.point_back(collider.centre);
        solid.radius = collider.radius / to_sector.scale;
        solid.is_step = cylinder->is_step;
        heights = {cylinder->bottom, cylinder->top};
    } else {
        for (const Vec2 corner : object.footprint) {
            solid.corners[slot(solid.count++)] = to_sector.point_back(frame.point(corner));
        }
        heights = world.level().heights_of(object);
    }
    solid.heights = {to_sector.height_back(frame.height(heights.low)),
                     to_sector.height_back(frame.height(heights.high))};
    return solid;
}

void for_each_collider(const World& world, SectorIndex sector, Vec2 p, double reach,
                       FunctionRef<void(const Collider&)> visit) {
    std::array<const Collider*, 32> few;
    std::vector<const Collider*> many;
    std::size_t count = 0;
    world.objects().colliders_in(sector).for_each_near(p, reach, [&](const Collider& collider) {
        if (count == few.size()) {
            many.assign(few.begin(), few.end());
        }
        (count < few.size() ? few[count] : many.emplace_back()) = &collider;
        ++count;
    });
    const std::span<const Collider*> found(count <= few.size() ? few.data() : many.data(), count);
    std::ranges::sort(found,
                      [](const Collider* a, const Collider* b) { return a->comes_before(*b); });
    for (const Collider* const collider : found) {
        visit(*collider);
    }
}

std::optional<Entering> ray_into(const Solid& solid, Vec3 from, Vec3 motion) {
    Entering entering{-1};
    double leaves = 1e300;
    const auto clip = [&](Vec3 on_face, Vec3 normal) {
        const double outside = dot(from - on_face, normal);
        const double closing = -dot(motion, normal);
        if (closing > 0 && outside / closing > entering.fraction) {
            entering = {outside / closing, normal};
        } else if (closing <= 0) {
            const double if_parallel = outside > 0 ? -1 : leaves;
            leaves = std::min(leaves, closing < 0 ? outside / closing : if_parallel);
        }
    };
    clip({0, 0, solid.heights.high}, {0, 0, 1});
    clip({0, 0, solid.heights.low}, {0, 0, -1});
    if (solid.radius > 0) {
        const std::optional<Range> chord =
            chord_of(from.xy() - solid.corners[0], motion.xy(), solid.radius);
        if (chord && chord->low > entering.fraction) {
            const Vec2 outward = from.xy() + motion.xy() * chord->low - solid.corners[0];
            entering = {chord->low, with_z(normalized(outward), 0)};
        }
        leaves = chord ? std::min(leaves, chord->high) : -1;
    } else if (solid.count < 3) {
        return std::nullopt;
    } else {
        for (int i = 0; i < solid.count; ++i) {
            const Segment edge = solid.edge(i);
            clip(with_z(edge.a, 0), with_z(-left_of(normalized(edge.b - edge.a)), 0));
        }
    }
    return entering.fraction >= 0 && entering.fraction <= leaves ? std::optional(entering)
                                                                 : std::nullopt;
}

} // namespace lintel
