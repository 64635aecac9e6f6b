// Finds a place's images through portals, and follows 2D lines through them. A flood lists the
// candidate images, and a trace to each confirms that it is reachable.
#include "world/bearings.hpp"

#include "world/open_flats.hpp"
#include "world/passage.hpp"
#include "world/tiers.hpp"
#include "world/walk.hpp"

namespace lintel {
namespace {

/// Of shaped portals one above another, the one at the point's height.
const Side& side_through_in_plan(const World& world, const Side& side, Vec3 at) {
    const Side* through = side_through_tier(world, side, at, {});
    world.for_each_aperture(side, [&](const Aperture& aperture) {
        const double along = nearest_fraction(aperture.sill(), at.xy());
        const Side& own = world.side(aperture.through);
        if (through == nullptr && along > 0 && along < 1 && !is_shut(world, own)) {
            through = &own;
        }
    });
    return through != nullptr ? *through : side;
}
const Side& side_through_in_plan(const World&, const Side&&, Vec3) = delete;

/// The open tier that is nearest to the point's height, or null if all are shut.
const Side* nearest_open_tier(const World& world, const Side& side, Vec3 at) {
    const Side* nearest = nullptr;
    double least = all_heights.high;
    world.for_each_tier(side, [&](const Side& tier) {
        if (!is_shut(world, tier)) {
            const double distance =
                std::abs(clearance_beyond(world, tier, at.xy()).fit(at.z) - at.z);
            nearest = distance < least ? &tier : nearest;
            least = std::min(least, distance);
        }
    });
    return nearest;
}

/// Takes the walk to the nearest open tier of its exit, in its own sector or else up or down its
/// shaft. Null if there is none. The height is in the walk's first coordinates.
const Side* find_way_on(const World& world, Walk& walk, double z) {
    constexpr int most_flats = 4;
    const auto way_on = [&](const Walk& from) {
        return from.exit() == nullptr ? nullptr
                                      : nearest_open_tier(world, *from.exit(),
                                                          with_z(from.point_at(from.leaves()),
                                                                 from.transform().height(z)));
    };
    if (const Side* const tier = way_on(walk)) {
        return tier;
    }
    for (const FlatSide which : both_flats) {
        Walk other = walk;
        for (int i = 0; i < most_flats &&
                        admits(world, world.sector(other.sector()).flat(which), {.is_sight = true});
             ++i) {
            other.cross(which, walk.leaves());
            if (const Side* const tier = way_on(other)) {
                walk = other;
                return tier;
            }
        }
    }
    return nullptr;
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
    std::vector<SectorImage> images;
    flood(
        world, from, FloodReach::all_round(radius),
        [&](const Sighting& seen) {
            const Side& side = world.side(seen.side);
            if (is_shut(world, side)) {
                return Flow::stop;
            }
            add_image(images,
                      {world.beyond(side), then(seen.transform, world.portal_of(side).transform)});
            return Flow::pass;
        },
        [&](SectorIndex sector, const Transform& transform, std::uint64_t) {
            add_image(images, {sector, transform});
        });
    return images;
}

void add_adjoining_images(const World& world, Vec2 p, double radius,
                          std::vector<SectorImage>& images) {
    constexpr std::size_t most_images = 256;
    for (std::size_t next = 0; next < images.size() && images.size() < most_images; ++next) {
        const SectorImage image = images[next];
        const Vec2 at = image.transform.point(p);
        const auto add_beyond = [&](const Side& side) {
            if (side.is_open() && !world.portal_of(side).is_mirror &&
                distance_to(side, at) < radius * image.transform.scale) {
                add_image(images, {world.beyond(side),
                                   then(image.transform, world.portal_of(side).transform)});
            }
        };
        world.for_each_tier(image.sector, [&](const Side& tier) {
            add_beyond(tier);
            world.for_each_aperture(
                tier, [&](const Aperture& aperture) { add_beyond(world.side(aperture.through)); });
        });
    }
}

std::optional<Bearing> bearing_of(const World& world, const Place& from,
                                  std::span<const SectorImage> near, const Place& given,
                                  double radius, const Hull& ray) {
    const Settled settled = settle(world, given);
    const Place& target = settled.place;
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
            nearest = {offset, then(image.transform, inverse(settled.transform))};
            radius = length(offset);
        }
    }
    return nearest;
}

Glide glide(const World& world, const Place& from, Vec3 motion, SideVisitor visit,
            Detours detours) {
    Walk walk(world, from.sector, from.position.xy(), from.position.xy() + motion.xy());
    for (int portals = 0;;) {
        const auto z = [&] { return from.position.z + motion.z * walk.leaves(); };
        const auto point = [&] {
            return with_z(walk.point_at(walk.leaves()), walk.transform().height(z()));
        };
        walk.settle(z());
        if (walk.exit() == nullptr) {
            return {{walk.sector(), point()}, walk.transform(), true};
        }
        const Side* tier = &tier_at(world, *walk.exit(), point());
        if (detours == Detours::up_and_down && tier->aperture == ApertureIndex::none &&
            is_shut(world, *tier)) {
            const Side* const other = find_way_on(world, walk, z());
            tier = other != nullptr ? other : tier;
        }
        const Vec3 at = point();
        const Side& side = side_through_in_plan(world, *tier, at);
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
