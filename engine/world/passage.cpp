// Finds the rectangle of an aperture that a hull can pass through. It does not depend on where the
// body is, so it cannot shift under its feet.
#include "world/passage.hpp"

#include "world/surroundings.hpp"
#include "world/tiers.hpp"

namespace lintel {
namespace {

// For a hull of size 1.
constexpr double sill_spacing = 2;
constexpr double highest_step = 24;

/// A lower sill is taken if it leaves this much of the best width.
constexpr double wide_enough = 0.85;

/// The best rectangle for the hull to pass through, in the shape's coordinates, as is `hull`.
std::optional<Box> best_rectangle(const Shape& shape, double floor, const Box& clear,
                                  const Hull& hull) {
    const double slack = height_tolerance * hull.size;
    const auto width_at = [&](Range heights) {
        const Range xs = heights.high <= clear.high.y + slack
                             ? shape.widest_for({heights.low, heights.high - slack})
                             : Range{};
        return Range{std::max(xs.low, clear.low.x), std::min(xs.high, clear.high.x)};
    };
    const double lowest = std::max({shape.bounds().low.y, clear.low.y, floor});
    const auto best_up_to = [&](double highest) {
        constexpr int most_sills = 64;
        const double spacing = std::max(sill_spacing * hull.size, (highest - lowest) / most_sills);
        std::array<Range, most_sills + 1> widths;
        for (int i = 0; i <= most_sills && lowest + i * spacing <= highest + slack; ++i) {
            widths[slot(i)] = width_at({lowest + i * spacing, lowest + i * spacing + hull.height});
        }
        const double wanted =
            std::max(wide_enough * std::ranges::max(widths, {}, &Range::size).size(),
                     2 * hull.radius - slack);
        const auto found =
            std::ranges::find_if(widths, [&](Range xs) { return xs.size() >= wanted; });
        const double sill = lowest + static_cast<double>(found - widths.begin()) * spacing;
        return found == widths.end()
                   ? std::nullopt
                   : std::optional(Box{{found->low, sill}, {found->high, sill + hull.height}});
    };
    std::optional<Box> box = best_up_to(floor + highest_step * hull.size);
    box = box ? box : best_up_to(shape.bounds().high.y - hull.height);
    if (!box) {
        return box;
    }
    // As tall as it can be at that width.
    const double width = box->high.x - box->low.x;
    Range top{box->high.y, std::max(std::min(shape.bounds().high.y, clear.high.y), box->high.y)};
    for (double trial = top.high; top.size() > sill_spacing * hull.size;
         trial = (top.low + top.high) / 2) {
        (width_at({box->low.y, trial}).size() >= width - slack ? top.low : top.high) = trial;
    }
    box->high.y = top.low;
    return box;
}

Box clear_of(const World& world, const Aperture& aperture) {
    return aperture.door == DoorIndex::none ? aperture.whole().bounds()
                                            : world.door_gap(aperture.door);
}

} // namespace

std::optional<Passage> passage_of(const World& world, const Aperture& aperture, const Hull& hull,
                                  double feet) {
    const double scale = aperture.scale();
    const Box clear = hull.opens_doors && aperture.door != DoorIndex::none
                          ? world.door_definition(aperture.door).clear_when_open
                          : clear_of(world, aperture);
    const std::optional<Box> box =
        best_rectangle(aperture.whole(), floor_at(world, aperture), clear, hull.scaled(1 / scale));
    if (!box) {
        return std::nullopt;
    }
    Passage passage{
        {aperture.point_at(box->low.x), aperture.point_at(box->high.x)},
        {aperture.origin.z + box->low.y * scale, aperture.origin.z + box->high.y * scale}};
    const Side& host = world.side(aperture.host);
    if (dot(aperture.right, host.b - host.a) < 0) {
        std::swap(passage.between_jambs.a, passage.between_jambs.b);
    }
    const double slack = 2 * height_tolerance * hull.size;
    const bool is_level = passage.heights.floor <= feet + hull.step + slack &&
                          feet + hull.height <= passage.heights.ceiling + slack;
    return is_level ? std::optional(passage) : std::nullopt;
}

const Side* side_through(const World& world, const Side& side, Vec3 feet, const Hull& hull) {
    return side_through_tier(world, tier_at(world, side, feet + Vec3{0, 0, probe_height(hull)}),
                             feet, hull);
}

const Side* side_through_tier(const World& world, const Side& tier, Vec3 feet, const Hull& hull) {
    const Side& side = host_at(world, tier, feet + Vec3{0, 0, probe_height(hull)});
    const Side* through = side.aperture == ApertureIndex::none ? &side : nullptr;
    world.for_each_aperture(side, [&](const Aperture& aperture) {
        const Vec2 at = aperture.local(feet);
        const auto takes_body = [&] {
            const std::optional<Passage> passage = passage_of(world, aperture, hull, feet.z);
            const double along = passage ? nearest_fraction(passage->between_jambs, feet.xy()) : 0;
            return along > 0 && along < 1;
        };
        const auto is_covered = [&] {
            const Clearance beyond =
                clearance_beyond(world, world.side(aperture.through), feet.xy());
            return aperture.door == DoorIndex::none &&
                   (feet.z < beyond.floor || feet.z > beyond.ceiling);
        };
        const auto takes_ray = [&] {
            const Box clear = clear_of(world, aperture);
            return aperture.whole().holds(at) && !is_covered() && clear.low.x < at.x &&
                   at.x < clear.high.x && clear.low.y <= at.y && at.y < clear.high.y;
        };
        constexpr double rounding = 1e-4;
        const Box& slice = aperture.shape.bounds();
        const bool is_in_slice = slice.low.x - rounding < at.x && at.x < slice.high.x + rounding;
        if (through == nullptr && is_in_slice && (hull.radius > 0 ? takes_body() : takes_ray())) {
            through = &world.side(aperture.through);
        }
    });
    return through;
}

} // namespace lintel
