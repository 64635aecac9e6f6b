// Four quarter-turn beams, followed breadth first so that a spent budget loses only far things.
#include "world/flood.hpp"

#include "world/locate.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// Narrower runs are rounding errors at the ends of portals.
constexpr double narrowest_wedge = 1e-9;

/// Where the ray of this slope meets the side. Both are in the eye's frame.
Vec2 point_at_slope(Segment side, double slope) {
    const Vec2 ray{1, -slope};
    const double across = cross(side.b - side.a, ray);
    const double fraction = across == 0 ? 0 : cross(ray, side.a) / across;
    return lerp(side.a, side.b, std::clamp(fraction, 0.0, 1.0));
}

/// The first quarter is centred on `facing`, and the rest follow to its left.
void flood_quarters(const World& world, SectorIndex sector, Vec2 origin, Vec2 facing, int quarters,
                    double radius, FunctionRef<Flow(const Sighting&)> visit) {
    struct Job {
        Beam beam;
        Transform first_eye;
    };
    std::vector<Job> jobs;
    Transform eye{facing};
    eye.offset = with_z(nudged_inside(world, sector, origin, facing).value_or(origin), 0);
    for (int quarter = 0; quarter < quarters; ++quarter) {
        jobs.push_back({{sector, SideIndex::none, eye, {-1, 1}}, eye});
        eye.x_axis = left_of(eye.x_axis);
    }

    std::vector<SideRun> runs;
    for (std::size_t next = 0; next < jobs.size() && next < flood_budget; ++next) {
        const Beam beam = jobs[next].beam;
        const Transform first_eye = jobs[next].first_eye;
        const Transform transform = then(inverse(first_eye), beam.eye);
        find_nearest_sides(world, beam, runs, radius * beam.eye.scale);
        const auto meet_run = [&](const SideRun& run, const Aperture* aperture) {
            if (run.wedge.right - run.wedge.left < narrowest_wedge) {
                return;
            }
            const Side& side = world.side(run.side);
            const Segment seen{beam.eye.point_back(side.a), beam.eye.point_back(side.b)};
            const Segment window{first_eye.point(point_at_slope(seen, run.wedge.right)),
                                 first_eye.point(point_at_slope(seen, run.wedge.left))};
            if (distance_to(window, origin) <= radius &&
                visit({run.side, transform, window, beam.way, beam.entry, aperture}) ==
                    Flow::pass &&
                side.is_open()) {
                jobs.push_back({beam_through(world, beam, side, run.wedge), first_eye});
            }
        };
        for (const SideRun& run : runs) {
            if (run.side == SideIndex::none) {
                continue;
            }
            meet_run(run, nullptr);
            world.for_each_aperture(world.side(run.side), [&](const Aperture& aperture) {
                if (aperture.through != run.side) {
                    const Wedge wedge = wedge_of(world.side(aperture.through), beam);
                    meet_run({{std::max(wedge.left, run.wedge.left),
                               std::min(wedge.right, run.wedge.right)},
                              aperture.through},
                             &aperture);
                }
            });
        }
    }
}

} // namespace

void flood(const World& world, SectorIndex sector, Vec2 origin, double radius,
           FunctionRef<Flow(const Sighting&)> visit) {
    flood_quarters(world, sector, origin, {1, 0}, 4, radius, visit);
}

void flood_left_of(const World& world, SectorIndex sector, Vec2 origin, Vec2 edge, double radius,
                   FunctionRef<Flow(const Sighting&)> visit) {
    flood_quarters(world, sector, origin, normalized(edge + left_of(edge)), 2, radius, visit);
}

std::array<Vec2, 4> ground_of(const World& world, Vec2 origin, const Sighting& seen) {
    const auto entering = [&](Vec2 end) {
        if (seen.entry == SideIndex::none) {
            return origin;
        }
        const Side& entry = world.side(seen.entry);
        const Vec2 start = seen.transform.point_back(entry.a);
        const Vec2 along = seen.transform.vector_back(entry.b - entry.a);
        const double closing = cross(end - origin, along);
        return lerp(origin, end,
                    closing == 0 ? 0
                                 : std::clamp(cross(start - origin, along) / closing, 0.0, 1.0));
    };
    return {entering(seen.window.a), seen.window.a, seen.window.b, entering(seen.window.b)};
}

} // namespace lintel
