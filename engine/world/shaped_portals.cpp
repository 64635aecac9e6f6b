// Opens and closes shaped portals, in slices where their walls are cut into several sides.
#include "world/world.hpp"

#include "world/straight_wall.hpp"

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

/// Part of one end of a shaped portal: that which lies on one side.
struct EndPart {
    Aperture aperture;
    double scale = 1;
    Range xs; ///< In the shape's terms.
};

double reach_of(const Shape& shape, const Mount& mount) {
    return std::max(-shape.bounds().low.x, shape.bounds().high.x) * mount.scale;
}

/// `sign` is 1 for the end that is seen from the front, and -1 for the other.
std::vector<EndPart> parts_of_end(const World& world, const Shape& shape, const Mount& mount,
                                  std::span<const WallStretch> wall, double sign) {
    const double reach = reach_of(shape, mount);
    std::vector<EndPart> parts;
    for (const WallStretch& stretch : wall) {
        const Side& host = world.side(stretch.side);
        const Mount on_host = stretch.carry(world, mount);
        const double low = &stretch == &wall.front() ? -2 * reach : stretch.along.low;
        const double high = &stretch == &wall.back() ? 2 * reach : stretch.along.high;
        parts.push_back({{shape, on_host.at, normalized(host.a - host.b) * (sign * on_host.scale),
                          stretch.side},
                         on_host.scale,
                         sign > 0 ? Range{-high / mount.scale, -low / mount.scale}
                                  : Range{low / mount.scale, high / mount.scale}});
    }
    return parts;
}

} // namespace

SideIndex World::host_for(SideIndex tier) {
    if (!side(tier).is_open()) {
        return tier;
    }
    if (detail(tier).backing == SideIndex::none) {
        Side backing{side(tier), side(tier).sector};
        backing.own_detail = count_of(state_.own_details);
        state_.own_details.push_back(SideDetail(detail(tier)));
        own_detail(tier).backing = SideIndex{count_of(state_.sides)};
        Side& listed = state_.sides[slot(listed_side(side(tier)))];
        listed.is_tiered = listed.forks = true;
        state_.sides.push_back(backing);
    }
    return detail(tier).backing;
}

/// Opens one end of a shaped portal. The end's own side is in no sector's list, and leads out of
/// the far host.
ApertureIndex World::open_end(Aperture aperture, SideIndex host, SideIndex exit,
                              const Transform& transform) {
    host = host_for(host);
    if (state_.free_apertures.empty()) {
        state_.free_apertures.push_back(ApertureIndex{count_of(state_.apertures)});
        state_.apertures.push_back({.through = SideIndex{count_of(state_.sides)}});
        state_.sides.emplace_back().own_detail = count_of(state_.own_details);
        state_.own_details.emplace_back();
    }
    const ApertureIndex index = state_.free_apertures.back();
    state_.free_apertures.pop_back();
    aperture.host = host;
    aperture.through = state_.apertures[slot(index)].through;
    aperture.next = std::exchange(state_.sides[slot(host)].aperture, index);

    Side& own = state_.sides[slot(aperture.through)];
    own.a = aperture.point_at(aperture.shape.bounds().low.x);
    own.b = aperture.point_at(aperture.shape.bounds().high.x);
    if (dot(own.b - own.a, side(host).b - side(host).a) < 0) {
        std::swap(own.a, own.b);
    }
    own.sector = side(host).sector;
    own_detail(aperture.through).wall = detail(host).wall;
    own_detail(aperture.through).owner = index;
    own_detail(aperture.through).home = aperture.through;
    set_portal(aperture.through, exit, {transform, false});
    state_.apertures[slot(index)] = std::move(aperture);
    relink_objects_in(own.sector);
    return index;
}

ShapedPortal World::open_portal(const Shape& shape, const Mount& a, const Mount& b, bool is_one_way,
                                std::optional<PortalWalls> walls) {
    constexpr double narrowest_slice = 1e-7;
    const Box& box = shape.bounds();
    ShapedPortal portal{{},
                        walls ? std::move(*walls)
                              : PortalWalls{straight_wall(*this, a, reach_of(shape, a)),
                                            straight_wall(*this, b, reach_of(shape, b))}};
    const std::vector<EndPart> far_parts = parts_of_end(*this, shape, b, portal.walls[1], -1);
    for (const EndPart& near_part : parts_of_end(*this, shape, a, portal.walls[0], 1)) {
        for (const EndPart& far_part : far_parts) {
            Aperture near = near_part.aperture;
            Aperture far = far_part.aperture;
            const Range xs{std::max({near_part.xs.low, far_part.xs.low, box.low.x}),
                           std::min({near_part.xs.high, far_part.xs.high, box.high.x})};
            if (xs.low > box.low.x || xs.high < box.high.x) {
                near.sliced_from = far.sliced_from = shape;
                near.shape = far.shape = Shape(shape, xs);
            }
            if (xs.high - xs.low < narrowest_slice || near.shape.layers() == 0) {
                continue;
            }
            Transform transform{
                rotated(normalized(far.right), normalized(Vec2{near.right.x, -near.right.y})),
                far_part.scale / near_part.scale};
            transform.offset = far.origin - transform.vector(near.origin);
            portal.apertures.push_back(open_end(near, near.host, far.host, transform));
            if (!is_one_way) {
                portal.apertures.push_back(open_end(far, far.host, near.host, inverse(transform)));
            }
        }
    }
    return portal;
}

void World::close_portal(const ShapedPortal& portal) {
    for (const ApertureIndex index : portal.apertures) {
        ApertureIndex* link = &state_.sides[slot(aperture(index).host)].aperture;
        while (*link != index) {
            link = &state_.apertures[slot(*link)].next;
        }
        *link = aperture(index).next;
        state_.free_apertures.push_back(index);
        disconnect(aperture(index).through);
    }
}

} // namespace lintel
