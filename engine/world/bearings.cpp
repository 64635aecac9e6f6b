// Finds a place's images through portals, and follows 2D lines through them. A flood lists the
// candidate images, and a trace to each confirms that it is reachable.
#include "world/bearings.hpp"

#include "world/passage.hpp"
#include "world/walk.hpp"

namespace lintel {
namespace {

/// Of shaped portals one above another, the one at the point's height.
const Side& side_through_in_plan(const World& world, const Side& side, Vec3 at) {
    const Side* through = side_through(world, side, at, {});
    world.for_each_aperture(side, [&](const Aperture& aperture) {
        const double along = nearest_fraction(aperture.sill(), at.xy());
        const Side& own = world.side(aperture.through);
        if (through == nullptr && along > 0 && along < 1 && !is_shut(world, own)) {
            through = &own;
        }
    });
    return through != nullptr ? *through : side;
}

bool is_at(const Place& end, const Transform& transform, const Place& place) {
    constexpr double rounding = 1e-3;
    return end.sector == place.sector &&
           length(end.position - place.position) < rounding * transform.scale;
}

} // namespace

bool add_image(std::vector<SectorImage>& images, const SectorImage& image) {
    // A flood meets a sector again soon, if at all.
    const bool is_new = std::none_of(images.rbegin(), images.rend(), [&](const SectorImage& other) {
        return other.sector == image.sector && is_alike(other.transform, image.transform);
    });
    if (is_new) {
        images.push_back(image);
    }
    return is_new;
}

std::vector<SectorImage> sectors_near(const World& world, const Place& from, double radius) {
    std::vector<SectorImage> images{{from.sector, {}}};
    flood(world, from.sector, from.position.xy(), radius, [&](const Sighting& seen) {
        const Side& side = world.side(seen.side);
        if (is_shut(world, side)) {
            return Flow::stop;
        }
        add_image(images,
                  {world.beyond(side), then(seen.transform, world.portal_of(side).transform)});
        return Flow::pass;
    });
    return images;
}

std::optional<Bearing> bearing_of(const World& world, const Place& from,
                                  std::span<const SectorImage> near, const Place& target,
                                  double radius, const Hull& ray) {
    constexpr double just_short = 1 - 1e-9; // The target may lie on a wall or a floor.
    std::optional<Bearing> nearest;
    for (const SectorImage& image : near) {
        if (image.sector != target.sector) {
            continue;
        }
        const Vec3 offset = inverse(image.transform).point(target.position) - from.position;
        if (length(offset) > radius) {
            continue;
        }
        const Trace line = trace(world, from, offset * just_short, ray);
        if (!line.hit && is_at({target.sector, line.end.position}, line.transform, target)) {
            nearest = {offset, image.transform};
            radius = length(offset);
        }
    }
    return nearest;
}

Glide glide(const World& world, const Place& from, Vec3 motion, SideVisitor visit) {
    Walk walk(world, from.sector, from.position.xy(), from.position.xy() + motion.xy());
    for (int portals = 0;;) {
        const Vec3 at = with_z(walk.point_at(walk.leaves()),
                               walk.transform().point(from.position + motion * walk.leaves()).z);
        if (walk.exit() == nullptr) {
            return {{walk.sector(), at}, walk.transform(), true};
        }
        const Side& side = side_through_in_plan(world, *walk.exit(), at);
        if (visit(side, at, walk.transform()) == Flow::stop || !side.is_open() ||
            world.portal_of(side).is_mirror || portals == flood_budget) {
            return {{walk.sector(), at}, walk.transform(), false};
        }
        portals += side.portal == PortalIndex::none ? 0 : 1;
        walk.divert(side);
        walk.cross();
    }
}

Glide glide(const World& world, const Place& from, Vec3 motion) {
    return glide(world, from, motion,
                 [](const Side&, Vec3, const Transform&) { return Flow::pass; });
}

bool meets_wall_by_door(const World& world, const Side& side, Vec2 at) {
    const Aperture* const doorway = world.doorway_in(side);
    return doorway != nullptr &&
           distance_to(doorway->sill(), at) > 10 * nudge_length * doorway->scale();
}

bool arrives_at(const Glide& line, const Place& place) {
    return line.is_whole && is_at(line.end, line.transform, place);
}

} // namespace lintel
