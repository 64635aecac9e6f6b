// Builds the collision prisms of solid objects, and intersects rays with them by clipping against
// each face's plane in turn.
#include "world/solids.hpp"

namespace lintel {

Vec2 Solid::nearest_to(Vec2 p) const {
    Vec2 nearest = corners[0];
    bool is_inside = count >= 3;
    for (int i = 0; i < count; ++i) {
        const Vec2 on_edge = nearest_point(edge(i), p);
        nearest = length(on_edge - p) < length(nearest - p) ? on_edge : nearest;
        is_inside = is_inside && side_of(edge(i).a, edge(i).b, p) >= 0;
    }
    return is_inside ? p : nearest;
}

std::optional<Solid> solid_of(const World& world, const SectorLink& link,
                              const Transform& to_sector, Vec2 near, double reach) {
    const Object& object = world.object(link.object);
    if (object.footprint.empty()) {
        return std::nullopt;
    }
    double square = 0;
    for (const Vec2 corner : object.footprint) {
        square = std::max(square, dot(corner, corner));
    }
    const Vec2 apart = to_sector.point(near) - link.frame.offset.xy();
    if (const double most = 1.5 * reach * to_sector.scale + std::sqrt(square) * link.frame.scale;
        dot(apart, apart) > most * most) {
        return std::nullopt;
    }
    Solid solid{link.object};
    Box box = empty_box;
    for (const Vec2 corner : object.footprint) {
        box = box_around(box, solid.corners[slot(solid.count++)] =
                                  to_sector.point_back(link.frame.point(corner)));
    }
    const auto height = [&](double z) {
        return to_sector.height_back(link.frame.point(Vec3{0, 0, z}).z);
    };
    const Range heights = world.level().heights_of(object);
    solid.heights = {height(heights.low), height(heights.high)};
    return meet(box, box_around({near, near}, reach)) ? std::optional(solid) : std::nullopt;
}

const SolidFinder::Crowd* SolidFinder::crowd_in(SectorIndex sector) {
    Crowd& crowd = crowds_[sector];
    if (crowd.queries++ != few) {
        return &crowd;
    }
    const std::span<const SectorLink> links = world_.links_in(sector);
    std::vector<Segment> diagonals;
    for (std::size_t i = 0; i < links.size(); ++i) {
        const std::vector<Vec2>& footprint = world_.object(links[i].object).footprint;
        Box box = empty_box;
        for (const Vec2 corner : footprint) {
            box = box_around(box, links[i].frame.point(corner));
        }
        if (!footprint.empty()) {
            crowd.solids.push_back(i);
            diagonals.push_back({box.low, box.high});
        }
    }
    crowd.tree.emplace(diagonals);
    return &crowd;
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
    for (int i = 0; i < solid.count; ++i) {
        const Segment edge = solid.edge(i);
        clip(with_z(edge.a, 0), with_z(-left_of(normalized(edge.b - edge.a)), 0));
    }
    return solid.count >= 3 && entering.fraction >= 0 && entering.fraction <= leaves
               ? std::optional(entering)
               : std::nullopt;
}

} // namespace lintel
