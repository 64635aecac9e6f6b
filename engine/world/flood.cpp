// The 2D portal flood. Four quarter-turn beams are followed breadth first, so that running out of
// budget loses only distant things.
#include "world/flood.hpp"

#include "core/hash.hpp"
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

Wedge overlap_of(Wedge a, Wedge b) {
    return {std::max(a.left, b.left), std::min(a.right, b.right)};
}

/// The rays of `wedge` that `flow` lets through the side.
Wedge passing(const World& world, const Beam& beam, const Side& side, Wedge wedge, Flow flow) {
    const Aperture* const doorway = flow == Flow::pass ? nullptr : world.doorway_in(side);
    if (doorway == nullptr) {
        return wedge;
    }
    const Box& frame = doorway->shape.bounds();
    const Box clear = flow == Flow::pass_leaves ? world.door_gap(doorway->door) : frame;
    const Range xs{std::max(frame.low.x, clear.low.x), std::min(frame.high.x, clear.high.x)};
    Segment gap{doorway->point_at(xs.low), doorway->point_at(xs.high)};
    if (dot(doorway->right, side.b - side.a) < 0) {
        std::swap(gap.a, gap.b);
    }
    return xs.low < xs.high ? overlap_of(wedge, wedge_of(gap, beam)) : Wedge{};
}

class Flooder {
public:
    Flooder(const World& world, Vec2 origin, double radius,
            FunctionRef<Flow(const Sighting&)> visit)
        : world_(world), origin_(origin), radius_(radius), visit_(visit) {}

    /// The first quarter is centred on `facing`, and the rest follow to its left.
    void run(SectorIndex sector, Vec2 facing, int quarters) {
        Transform eye{facing};
        eye.offset = with_z(nudged_inside(world_, sector, origin_, facing).value_or(origin_), 0);
        for (std::size_t quarter = 0; quarter < slot(quarters); ++quarter) {
            first_eyes_[quarter] = eye;
            jobs_.push_back({{sector, SideIndex::none, eye, {-1, 1}}, quarter});
            eye.x_axis = left_of(eye.x_axis);
        }
        for (; next_ < jobs_.size(); ++next_) {
            follow(Job(jobs_[next_]));
        }
    }

private:
    struct Job {
        Beam beam;
        std::size_t quarter = 0;
        bool has_looped = false;
    };

    /// Most floods end within this many beams, and skip the hash tables below.
    static constexpr std::size_t few_beams = 32;

    void follow(const Job& job) {
        const Transform transform = then(inverse(first_eyes_[job.quarter]), job.beam.eye);
        find_nearest_sides(world_, job.beam, runs_, radius_ * job.beam.eye.scale);
        for (const SideRun& run : runs_) {
            if (run.side == SideIndex::none) {
                continue;
            }
            meet_run(job, transform, run, nullptr);
            world_.for_each_aperture(world_.side(run.side), [&](const Aperture& aperture) {
                if (aperture.through != run.side) {
                    const Wedge wedge = wedge_of(world_.side(aperture.through), job.beam);
                    meet_run(job, transform, {overlap_of(wedge, run.wedge), aperture.through},
                             &aperture);
                }
            });
        }
    }

    void meet_run(const Job& job, const Transform& transform, const SideRun& run,
                  const Aperture* aperture) {
        if (run.wedge.right - run.wedge.left < narrowest_wedge) {
            return;
        }
        const Beam& beam = job.beam;
        const Transform& first_eye = first_eyes_[job.quarter];
        const Side& side = world_.side(run.side);
        const Segment seen{beam.eye.point_back(side.a), beam.eye.point_back(side.b)};
        const Segment window{first_eye.point(point_at_slope(seen, run.wedge.right)),
                             first_eye.point(point_at_slope(seen, run.wedge.left))};
        const Flow flow =
            distance_to(window, origin_) <= radius_
                ? visit_({run.side, transform, window, beam.portal_path, beam.entry, aperture})
                : Flow::stop;
        if (flow == Flow::stop || !side.is_open()) {
            return;
        }
        const Wedge wedge = passing(world_, beam, side, run.wedge, flow);
        if (wedge.left < wedge.right) {
            add({beam_through(world_, beam, side, wedge), job.quarter,
                 job.has_looped || is_seen_elsewhere(run.side, transform)});
        }
    }

    bool is_seen_elsewhere(SideIndex side, const Transform& transform) {
        return world_.side(side).portal != PortalIndex::none && jobs_.size() >= few_beams &&
               !is_alike(portals_seen_.try_emplace(side, transform).first->second, transform);
    }

    /// Each vertex splits a beam. Joining the halves again, where they go through one side, keeps
    /// the cost of a finely cut room in step with its sectors.
    void add(const Job& job) {
        std::size_t* latest = nullptr;
        if (jobs_.size() >= few_beams) {
            latest = &latest_[mix(mix(job.beam.portal_path, slot(job.beam.entry)), job.quarter)];
            if (*latest > next_ && join(jobs_[*latest].beam.wedge, job.beam.wedge)) {
                return;
            }
        }
        if (job.has_looped && looped_++ >= flood_budget) {
            return;
        }
        if (latest != nullptr) {
            *latest = jobs_.size();
        }
        jobs_.push_back(job);
    }

    static bool join(Wedge& wedge, Wedge other) {
        const Wedge common = overlap_of(wedge, other);
        const bool touches = common.left - common.right < narrowest_wedge;
        if (touches) {
            wedge = {std::min(wedge.left, other.left), std::max(wedge.right, other.right)};
        }
        return touches;
    }

    const World& world_;
    Vec2 origin_;
    double radius_;
    FunctionRef<Flow(const Sighting&)> visit_;
    std::array<Transform, 4> first_eyes_;
    std::vector<Job> jobs_;
    std::size_t next_ = 0;
    int looped_ = 0;
    std::vector<SideRun> runs_;
    std::unordered_map<SideIndex, Transform> portals_seen_;
    /// Jobs, by portal path, entry and quarter.
    std::unordered_map<std::uint64_t, std::size_t> latest_;
};

} // namespace

void flood(const World& world, SectorIndex sector, Vec2 origin, double radius,
           FunctionRef<Flow(const Sighting&)> visit) {
    Flooder(world, origin, radius, visit).run(sector, {1, 0}, 4);
}

void flood_left_of(const World& world, SectorIndex sector, Vec2 origin, Vec2 edge, double radius,
                   FunctionRef<Flow(const Sighting&)> visit) {
    Flooder(world, origin, radius, visit).run(sector, normalized(edge + left_of(edge)), 2);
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
