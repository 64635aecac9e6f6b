// The portal flood, in plan. Four quarter-turn beams are followed breadth first, so that running
// out of budget loses only distant things.
#include "world/flood.hpp"

#include "core/hash.hpp"
#include "world/locate.hpp"
#include "world/open_flats.hpp"
#include "world/tiers.hpp"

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
    Flooder(const World& world, const Place& origin, FloodReach reach, SightingVisitor visit,
            ArrivalVisitor arrive)
        : world_(world), start_(settle(world, origin)), origin_(origin.position.xy()),
          radius_(reach.radius),
          heights_{origin.position.z + reach.heights.low, origin.position.z + reach.heights.high},
          has_many_ways_(reach.heights.size() > 0 &&
                         (world.has_open_flats() || !world.state().slabs.empty())),
          visit_(visit), arrive_(arrive) {}

    /// The first quarter is centred on `facing`, and the rest follow to its left.
    void run(Vec2 facing, int quarters) {
        const SectorIndex sector = start_.place.sector;
        const Transform& settling = start_.transform;
        const Vec2 at = start_.place.position.xy();
        Transform eye = then({facing}, settling);
        eye.offset =
            with_z(nudged_inside(world_, sector, at, eye.x_axis).value_or(at), eye.offset.z);
        arrive_(sector, settling, 0);
        for (std::size_t quarter = 0; quarter < slot(quarters); ++quarter) {
            first_eyes_[quarter] = then(eye, inverse(settling));
            add({{sector, SideIndex::none, eye, {-1, 1}}, quarter});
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
        std::size_t earlier = 0; ///< One more than the last job with the same key, or 0.
    };

    /// Most floods end within this many beams, and skip the hash tables below.
    static constexpr std::size_t few_beams = 32;

    void follow(const Job& job) {
        const Transform transform = then(inverse(first_eyes_[job.quarter]), job.beam.eye);
        find_nearest_sides(world_, job.beam, runs_, radius_ * job.beam.eye.scale);
        for (const SideRun& run : runs_) {
            if (run.side != SideIndex::none) {
                meet_side(job, transform, run);
            }
        }
        for (const FlatSide which : both_flats) {
            if (has_many_ways_ && reaches_past(job.beam, transform, which)) {
                pass_flat(job, transform, which);
            }
        }
    }

    [[nodiscard]] bool reaches_past(const Beam& beam, const Transform& transform,
                                    FlatSide which) const {
        constexpr double scale_limit = 0x1p30;
        const Flat& flat = world_.sector(beam.sector).flat(which);
        if (!flat.is_open() || world_.portal_of(flat).is_mirror || beam.entry_flat == which ||
            transform.scale > scale_limit || transform.scale < 1 / scale_limit) {
            return false;
        }
        const double z = plane_back(transform, flat.height).at(origin_);
        const double spread = length(flat.height.slope) * radius_;
        return which == FlatSide::floor ? heights_.low < z + spread : heights_.high > z - spread;
    }

    void pass_flat(const Job& job, const Transform& transform, FlatSide which) {
        const Flat& flat = world_.sector(job.beam.sector).flat(which);
        const bool has_looped = job.has_looped || is_seen_elsewhere(flat.portal, transform);
        for_each_beam_through(world_, job.beam, which, job.beam.wedge, [&](Beam beam) {
            beam.portal_path = job.beam.portal_path;
            if (add({beam, job.quarter, has_looped})) {
                arrive_(beam.sector, then(transform, world_.portal_of(flat).transform),
                        beam.portal_path);
            }
        });
    }

    void meet_side(const Job& job, const Transform& transform, const SideRun& run) {
        const Side& side = world_.side(run.side);
        if (!side.is_tiered) {
            return meet_host(job, transform, run.wedge, side);
        }
        const Range heights = transform.heights(heights_);
        if (heights.size() == 0) {
            const Vec3 nearest = with_z(nearest_point(side, job.beam.eye.offset.xy()), heights.low);
            return meet_host(job, transform, run.wedge,
                             host_at(world_, tier_at(world_, side, nearest), nearest));
        }
        world_.for_each_tier(side, [&](const Side& tier) {
            const Range first = band_of(world_, tier, tier.a);
            const Range last = band_of(world_, tier, tier.b);
            if (std::min(first.low, last.low) < heights.high &&
                std::max(first.high, last.high) >= heights.low) {
                meet_host(job, transform, run.wedge, tier);
                if (const Side* const backing = world_.backing_of(tier)) {
                    meet_apertures(job, transform, run.wedge, *backing);
                }
            }
        });
    }

    void meet_host(const Job& job, const Transform& transform, Wedge wedge, const Side& host) {
        meet_run(job, transform, {wedge, world_.index_of(host)}, nullptr);
        meet_apertures(job, transform, wedge, host);
    }

    void meet_apertures(const Job& job, const Transform& transform, Wedge wedge, const Side& host) {
        world_.for_each_aperture(host, [&](const Aperture& aperture) {
            if (aperture.through != aperture.host) {
                const Wedge own = wedge_of(world_.side(aperture.through), job.beam);
                meet_run(job, transform, {overlap_of(own, wedge), aperture.through}, &aperture);
            }
        });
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
                 job.has_looped || is_seen_elsewhere(side.portal, transform)});
        }
    }

    bool is_seen_elsewhere(PortalIndex portal, const Transform& transform) {
        return portal != PortalIndex::none && jobs_.size() >= few_beams &&
               !is_alike(portals_seen_.try_emplace(portal, transform).first->second, transform);
    }

    /// Each vertex splits a beam, and so does each slab. Joining the parts again, where they go
    /// through one side, keeps the cost of a finely cut room in step with its sectors. False if the
    /// job adds nothing.
    bool add(Job job) {
        std::size_t* latest = nullptr;
        if (jobs_.size() >= few_beams || has_many_ways_) {
            const Beam& beam = job.beam;
            const std::uint64_t way =
                has_many_ways_ ? mix(hash_of(beam.eye), slot(beam.sector)) : beam.portal_path;
            latest = &latest_[mix(mix(way, slot(beam.entry)), job.quarter)];
            for (std::size_t after = *latest; after > 0; after = jobs_[after - 1].earlier) {
                Wedge& known = jobs_[after - 1].beam.wedge;
                if (after - 1 > next_ ? join(known, beam.wedge) : covers(known, beam.wedge)) {
                    return false;
                }
            }
            job.earlier = has_many_ways_ ? *latest : 0;
        }
        if (job.has_looped && looped_++ >= flood_budget) {
            return false;
        }
        jobs_.push_back(job);
        if (latest != nullptr) {
            *latest = jobs_.size();
        }
        return true;
    }

    static bool covers(Wedge wedge, Wedge other) {
        return wedge.left < other.left + narrowest_wedge &&
               wedge.right > other.right - narrowest_wedge;
    }

    static bool join(Wedge& wedge, Wedge other) {
        const Wedge both = overlap_of(wedge, other);
        const bool touches = both.left - both.right < narrowest_wedge;
        if (touches) {
            wedge = {std::min(wedge.left, other.left), std::max(wedge.right, other.right)};
        }
        return touches;
    }

    const World& world_;
    Settled start_;
    Vec2 origin_;
    double radius_;
    Range heights_;
    bool has_many_ways_; ///< Beams may part and meet again, over and under one another.
    SightingVisitor visit_;
    ArrivalVisitor arrive_;
    std::array<Transform, 4> first_eyes_;
    std::vector<Job> jobs_;
    std::size_t next_ = 0;
    int looped_ = 0;
    std::vector<SideRun> runs_;
    std::unordered_map<PortalIndex, Transform> portals_seen_;
    /// One more than the latest job, by the way that it came, its entry and its quarter.
    std::unordered_map<std::uint64_t, std::size_t> latest_;
};

} // namespace

void flood(const World& world, const Place& origin, FloodReach reach, SightingVisitor visit,
           ArrivalVisitor arrive) {
    if (is_in_the_open(world, origin, reach.radius)) {
        return arrive(origin.sector, {}, 0);
    }
    Flooder(world, origin, reach, visit, arrive).run({1, 0}, 4);
}

void flood(const World& world, const Place& origin, FloodReach reach, SightingVisitor visit) {
    flood(world, origin, reach, visit, [](SectorIndex, const Transform&, std::uint64_t) {});
}

void flood_left_of(const World& world, const Place& origin, Vec2 edge, FloodReach reach,
                   SightingVisitor visit, ArrivalVisitor arrive) {
    Flooder(world, origin, reach, visit, arrive).run(normalized(edge + left_of(edge)), 2);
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
