// In plan, shafts are the runs of a flood. Upright, each opening adds the planes through its edges,
// and those that no longer touch the light's cross-section are dropped.
//
// The sun is an eye so far off that its rays are parallel. It starts afresh behind every side that
// could shade a sector under the sky, with that side's top as its first edge.
#include "light/shine.hpp"

#include "core/angle.hpp"
#include "core/hash.hpp"
#include "world/locate.hpp"
#include "world/sight.hpp"
#include "world/trace.hpp"

namespace lintel {
namespace {

constexpr double sun_distance = 1e9;
constexpr double greatest_scale = 0x1p20;
constexpr double widest_penumbra = 0.25; ///< In radians.
constexpr double over_all_walls = 4 * max_coordinate;
constexpr Linear everywhere{{}, 1e9};
constexpr Vec3 upward{0, 0, 1};

/// No wall of an ordinary map lies along this.
constexpr Vec2 odd_turn{0.9611684580, 0.2759623079};

bool is_wall(const World& world, SideIndex index) {
    return index != SideIndex::none && is_shut(world, world.side(index)) &&
           !world.portal_of(world.side(index)).is_mirror;
}

/// The slopes of the rays, by `eye`, between which all these points lie.
Wedge wedge_round(std::span<const Vec3> points, const Transform& eye) {
    Wedge wedge{1e300, -1e300};
    for (const Vec3 point : points) {
        const Vec2 seen = eye.point_back(point.xy());
        wedge = {std::min(wedge.left, -seen.y / seen.x), std::max(wedge.right, -seen.y / seen.x)};
    }
    return wedge;
}

class Shiner {
public:
    Shiner(const World& world, const Emitter& emitter, Doors doors, Shine& result)
        : world_(world), emitter_(emitter), doors_(doors), result_(result),
          is_sun_(emitter.kind == LightKind::sun), aim_(emitter.aim()) {}

    void start_lamp(Vec3 offset) {
        const Transform centre{direction_of(emitter_.yaw), 1, emitter_.place.position};
        const Trace path = emitter_.path_along(world_, centre.vector(offset * emitter_.size));
        const SectorIndex sector = path.end.sector;
        const Vec3 at = path.end.position;
        Job job{.beam = {sector, SideIndex::none, {}, {-1, 1}},
                .frame = then(centre, path.transform)};
        const Vec2 inside =
            nudged_inside(world_, sector, at.xy(), job.frame.x_axis).value_or(at.xy());
        job.beam.eye = {rotated(normalized(odd_turn), job.frame.x_axis), job.frame.scale,
                        with_z(inside, at.z)};
        if (emitter_.kind == LightKind::spot) {
            add_cone(job.frame, job.beam.eye.offset);
        }
        job.edges = pending_.size();
        for (int quarter = 0; quarter < 4; ++quarter) {
            jobs_.push_back(job);
            job.beam.eye.x_axis = left_of(job.beam.eye.x_axis);
        }
    }

    void start_sun(Vec3 offset) {
        constexpr double least_slant = 1e-3;
        aim_ = normalized(aim_ + (Vec3{0, offset.y, 0} + Vec3{-aim_.z, 0, aim_.x} * offset.z) *
                                     emitter_.size);
        aim_.x = length(aim_.xy()) < least_slant ? 2 * least_slant : aim_.x;
        for (int i = 0; i < count_of(world_.sectors()) && aim_.z < 0; ++i) {
            for (const Side& side : world_.sides_of(SectorIndex{i})) {
                start_sun_behind(side);
            }
        }
    }

    void run() {
        for (std::size_t next = 0; next < jobs_.size() && result_.shafts.size() < budget();
             ++next) {
            const Job job = jobs_[next];
            const double reach = is_sun_ ? std::numeric_limits<double>::infinity()
                                         : emitter_.radius * job.frame.scale;
            find_nearest_sides(world_, job.beam, runs_, reach);
            find_corners(job);
            for (const SideRun& run : runs_) {
                add_shaft(job, run, reach);
            }
        }
    }

private:
    struct Job {
        Beam beam;
        Transform frame;
        int parent = -1;
        DoorSet doors;
        std::size_t first_edge = 0; ///< In pending_.
        std::size_t edges = 0;
    };

    /// Where a wall ends, and the rays beside it go on.
    struct Corner {
        Wedge penumbra;
        ShadowEdge edge;
    };

    [[nodiscard]] std::size_t budget() const { return is_sun_ ? sun_shaft_budget : shaft_budget; }

    /// Four planes round a spot's cone.
    void add_cone(const Transform& frame, Vec3 apex) {
        const Vec2 half = direction_of(emitter_.cone / 2);
        for (const Vec3 across : {Vec3{0, 1, 0}, Vec3{-aim_.z, 0, aim_.x}}) {
            for (const double sign : {-1, 1}) {
                const Vec3 inward = frame.vector(aim_ * half.y + across * (sign * half.x));
                pending_.push_back({Linear::through(apex, normalized(inward))});
            }
        }
    }

    /// Whether sunlight leaves by the side as if it were not there. All that is over a sector's sky
    /// is lit, so it starts afresh wherever the sky comes lower.
    [[nodiscard]] bool is_open_air(const Side& side) const {
        const auto is_no_lower_at = [&](Vec2 p) {
            return clearance_beyond(world_, side, p).ceiling >=
                   clearance_at(world_, side.sector, p).ceiling;
        };
        return is_between_skies(side) && side.portal == PortalIndex::none &&
               side.aperture == ApertureIndex::none &&
               world_.sector(side.sector).east == world_.sector(world_.beyond(side)).east &&
               is_no_lower_at(side.a) && is_no_lower_at(side.b);
    }

    [[nodiscard]] bool is_between_skies(const Side& side) const {
        return side.is_open() && world_.sector(side.sector).ceiling.is_sky &&
               world_.sector(world_.beyond(side)).ceiling.is_sky;
    }

    [[nodiscard]] bool leads_back(const Side& side) const {
        return world_.side(side.leads_to).leads_to == world_.index_of(side);
    }

    void start_sun_behind(const Side& side) {
        const Sector& sector = world_.sector(side.sector);
        const bool is_sky_wall =
            !side.is_open() &&
            world_.detail(world_.index_of(side)).parts[slot(WallPart::middle)].is_sky;
        const bool has_twin = is_between_skies(side) && leads_back(side);
        if (!is_sky_wall &&
            (!sector.ceiling.is_sky || (has_twin && is_open_air(world_.side(side.leads_to))))) {
            return;
        }
        Job job{.frame = {rotated(direction_of(emitter_.yaw), sector.east), sector.scale}};
        const Vec2 heading = normalized(job.frame.vector(aim_.xy()));
        const Vec2 eye =
            sector.origin + rotated(odd_turn - Vec2{sun_distance, 0}, heading) * sector.scale;
        if (side_of(side.a, side.b, eye) >= 0) {
            return;
        }
        job.beam = {side.sector, world_.index_of(side), {heading, sector.scale, with_z(eye, 0)}};
        job.beam.wedge =
            wedge_round(std::array{with_z(side.a, 0), with_z(side.b, 0)}, job.beam.eye);
        job.beam.way = mix(std::bit_cast<std::uint64_t>(sector.east.x),
                           std::bit_cast<std::uint64_t>(sector.east.y));
        job.first_edge = pending_.size();

        const bool has_door = has_twin && side.aperture != ApertureIndex::none;
        const auto top_at = [&](Vec2 p) {
            const double own = sector.ceiling.height.at(p);
            return with_z(p, has_door ? std::min(own, clearance_beyond(world_, side, p).ceiling)
                                      : own);
        };
        if (!(is_sky_wall && sector.ceiling.is_sky)) {
            pending_.push_back(edge_along(job, top_at(side.a), top_at(side.b),
                                          upward * (is_sky_wall ? -1 : 1), !has_twin || has_door));
        }
        job.edges = pending_.size() - job.first_edge;
        jobs_.push_back(job);
    }

    /// `inward` points from the line into the opening.
    [[nodiscard]] ShadowEdge edge_along(const Job& job, Vec3 from, Vec3 to, Vec3 inward,
                                        bool is_soft) const {
        const Vec3 along = normalized(to - from);
        const Vec3 ray = is_sun_ ? job.frame.vector(aim_) : from - job.beam.eye.offset;
        const Vec3 across = ray - along * dot(ray, along);
        const double distance = length(across);
        if (!(distance > 0)) {
            return {everywhere};
        }
        const Vec3 normal = cross(along, across) * (1 / distance);
        ShadowEdge edge{Linear::through(from, dot(normal, inward) < 0 ? normal * -1 : normal)};
        const double spread = emitter_.size * (is_sun_ ? 1 : job.frame.scale / distance);
        if (is_soft && spread > 0) {
            edge.blur =
                Linear::through(from, across * (std::min(spread, widest_penumbra) / distance));
        }
        return edge;
    }

    /// How far ahead of the eye, in its own units, a ray meets a side.
    [[nodiscard]] double distance_along(const Beam& beam, double slope, SideIndex index) const {
        if (index == SideIndex::none) {
            return std::numeric_limits<double>::infinity();
        }
        const Side& side = world_.side(index);
        return cross(side.a - beam.eye.offset.xy(), side.b - side.a) /
               cross(beam.eye.vector(Vec2{1, -slope}), side.b - side.a);
    }

    /// Under the sky a wall has a top, and sunlight comes over it, so its ends stay sharp.
    void find_corners(const Job& job) {
        corners_.clear();
        const bool has_corners =
            emitter_.size > 0 && !(is_sun_ && world_.sector(job.beam.sector).ceiling.is_sky);
        for (std::size_t i = 1; i < runs_.size() && has_corners; ++i) {
            add_corner(job, runs_[i].wedge.left, runs_[i - 1].side, runs_[i].side, 1);
            add_corner(job, runs_[i].wedge.left, runs_[i].side, runs_[i - 1].side, -1);
        }
    }

    /// Whether a shaped portal runs on past this end of the wall, which is then no corner.
    [[nodiscard]] bool is_between_slices(const Side& wall, Vec2 end) const {
        bool is_between = false;
        world_.for_each_aperture(wall, [&](const Aperture& aperture) {
            is_between = is_between || (aperture.sliced_from && distance_to(aperture.sill(), end) <
                                                                    1e-3 * aperture.scale());
        });
        return is_between;
    }

    /// `sign` is 1 if `beside` is on the wall's right.
    void add_corner(const Job& job, double slope, SideIndex wall, SideIndex beside, double sign) {
        if (!is_wall(world_, wall)) {
            return;
        }
        const Transform& eye = job.beam.eye;
        const double distance = distance_along(job.beam, slope, wall);
        const double gap = distance_along(job.beam, slope, beside) - distance;
        constexpr double rounding = 1e-3;
        if (!(gap > (is_wall(world_, beside) ? rounding : -rounding))) {
            return;
        }
        const Vec3 foot = with_z(eye.point(Vec2{1, -slope} * distance), 0);
        if (is_between_slices(world_.side(wall), foot.xy())) {
            return;
        }
        const ShadowEdge edge =
            edge_along(job, foot, foot + upward, with_z(eye.y_axis() * -sign, 0), true);
        constexpr double sun_throw = 1024;
        const double width = length(edge.blur.gradient) *
                             (is_sun_ ? sun_throw / sun_distance : 2 + 2 * slope * slope);
        corners_.push_back(
            {sign > 0 ? Wedge{slope, slope + width} : Wedge{slope - width, slope}, edge});
    }

    void add_shaft(const Job& job, const SideRun& run, double reach) {
        const Transform& eye = job.beam.eye;
        const auto flank = [&](double slope, double sign) {
            const Vec2 inward = normalized(eye.vector(Vec2{-slope, -1})) * sign;
            return Linear::through(eye.offset, with_z(inward, 0));
        };
        const auto inside_of = [&](SideIndex side) {
            return side == SideIndex::none ? everywhere : Linear::left_of(world_.side(side));
        };
        const double narrowest = is_sun_ ? 1e-5 / sun_distance : 1e-9;
        if (run.wedge.right - run.wedge.left < narrowest) {
            return;
        }
        Shaft shaft{.sector = job.beam.sector,
                    .frame = job.frame,
                    .way = job.beam.way,
                    .parent = job.parent,
                    .doors = job.doors,
                    .exit = run.side,
                    .sides = {flank(run.wedge.left, 1), flank(run.wedge.right, -1),
                              inside_of(job.beam.entry), inside_of(run.side)},
                    .first_edge = result_.edges.size()};
        std::ranges::copy(std::span(pending_).subspan(job.first_edge, job.edges),
                          std::back_inserter(result_.edges));
        for (const Corner& corner : corners_) {
            if (corner.penumbra.left < run.wedge.right && run.wedge.left < corner.penumbra.right) {
                result_.edges.push_back(corner.edge);
            }
        }
        shaft.edges = result_.edges.size() - shaft.first_edge;
        result_.shafts.push_back(shaft);
        if (run.side != SideIndex::none) {
            go_on(job, run, reach);
        }
    }

    /// From the last shaft, through whatever is open in its exit.
    void go_on(const Job& job, const SideRun& run, double reach) {
        const Side& side = world_.side(run.side);
        const auto end_at = [&](double slope) {
            const Vec2 ray = job.beam.eye.vector(Vec2{1, -slope});
            const double along =
                cross(ray, job.beam.eye.offset.xy() - side.a) / cross(ray, side.b - side.a);
            return lerp(side.a, side.b, std::isfinite(along) ? std::clamp(along, 0.0, 1.0) : 0);
        };
        const Segment window{end_at(run.wedge.left), end_at(run.wedge.right)};
        result_.shafts.back().ends_at_wall =
            !side.is_open() && side.aperture == ApertureIndex::none;
        if (window.a == window.b || distance_to(window, job.beam.eye.offset.xy()) > reach) {
            return;
        }
        if (side.aperture == ApertureIndex::none && side.is_open()) {
            begin_window(job, side, window);
            pass(job, run.wedge, side, DoorIndex::none);
        }
        world_.for_each_aperture(side, [&](const Aperture& aperture) {
            if (aperture.door != DoorIndex::none && doors_ == Doors::as_they_are &&
                world_.door(aperture.door).hides()) {
                return;
            }
            for (const Outline& piece : aperture.shape->convex_pieces()) {
                if (jobs_.size() >= budget()) {
                    return;
                }
                begin_window(job, world_.side(aperture.through), window);
                add_outline(job, aperture, piece);
                pass(job, run.wedge, world_.side(aperture.through), aperture.door);
            }
        });
    }

    /// Sets section_ to the opening, and window_ to the last shaft's edges and the opening's.
    void begin_window(const Job& job, const Side& side, Segment window) {
        const std::span<const ShadowEdge> inherited = result_.edges_of(result_.shafts.back());
        window_.assign(inherited.begin(), inherited.end());
        const Sector& here = world_.sector(side.sector);
        const Sector& there = world_.sector(world_.beyond(side));
        const Transform& through = world_.portal_of(side).transform;
        const Plane far_floor = plane_back(through, there.floor.height);
        const Plane far_ceiling = plane_back(through, there.ceiling.height);
        const auto line_of = [&](const Plane& plane) {
            return std::array{with_z(window.a, plane.at(window.a)),
                              with_z(window.b, plane.at(window.b))};
        };
        const bool is_roofless = is_between_skies(side);
        const std::array low = line_of(here.floor.height);
        const std::array high =
            line_of(is_roofless ? Plane{{}, over_all_walls} : here.ceiling.height);
        section_ = {low[0], low[1], high[1], high[0]};

        // A flat that runs on unbroken cuts off nothing that could come out again.
        const auto add_step = [&](const Plane& near, const Plane& far, double sign,
                                  bool is_an_edge) {
            const double slack = 1e-5 * job.frame.scale;
            const double first = (far.at(window.a) - near.at(window.a)) * sign;
            const double last = (far.at(window.b) - near.at(window.b)) * sign;
            const bool far_juts = std::max(first, last) > slack;
            const bool near_juts = std::min(first, last) < -slack;
            const bool is_bent = is_an_edge || length(far.slope - near.slope) > 1e-9;
            if (far_juts) {
                window_.push_back(
                    edge_along(job, line_of(far)[0], line_of(far)[1], upward * sign, true));
            }
            if (near_juts || (is_bent && !far_juts)) {
                window_.push_back(
                    edge_along(job, line_of(near)[0], line_of(near)[1], upward * sign, true));
            }
        };
        add_step(here.floor.height, far_floor, 1, false);
        if (!is_roofless) {
            add_step(here.ceiling.height, far_ceiling, -1,
                     here.ceiling.is_sky != there.ceiling.is_sky);
        } else if (is_sun_ && !is_open_air(side)) {
            // What lies over this, the far sector's own sun takes care of.
            const std::array top = line_of(far_ceiling);
            window_.push_back(edge_along(job, top[0], top[1], upward * -1, false));
        }
    }

    /// Pieces of a shape meet along upright lines, and those must not be softened.
    void add_outline(const Job& job, const Aperture& aperture, const Outline& piece) {
        const Box& box = aperture.whole().bounds();
        const double floor = floor_at(world_, aperture);
        const auto placed = [&](Vec2 p) {
            return with_z(aperture.point_at(p.x), aperture.origin.z + p.y * aperture.scale());
        };
        for (std::size_t i = 0; i < piece.size(); ++i) {
            const Vec2 from = piece[i];
            const Vec2 to = piece[(i + 1) % piece.size()];
            const bool is_a_joint = from.x == to.x && from.x != box.low.x && from.x != box.high.x;
            const Vec2 inward = left_of(to - from);
            if (from != to && std::max(from.y, to.y) > floor) {
                window_.push_back(edge_along(job, placed(from), placed(to),
                                             placed(from + inward) - placed(from), !is_a_joint));
            }
        }
    }

    void clip_section(const Linear& clear) {
        clipped_.clear();
        for (std::size_t i = 0; i < section_.size(); ++i) {
            const Vec3 here = section_[i];
            const Vec3 next = section_[(i + 1) % section_.size()];
            const double room = clear.at(here);
            const double next_room = clear.at(next);
            if (room > 0) {
                clipped_.push_back(here);
            }
            if ((room > 0) != (next_room > 0)) {
                clipped_.push_back(here + (next - here) * (room / (room - next_room)));
            }
        }
        section_.swap(clipped_);
    }

    void pass(const Job& job, Wedge wedge, const Side& side, DoorIndex door) {
        for (const ShadowEdge& edge : window_) {
            clip_section(edge.clear);
        }
        const Transform& through = world_.portal_of(side).transform;
        const double scale = job.frame.scale * through.scale;
        if (section_.empty() || is_shut_off(side) || scale > greatest_scale ||
            scale < 1 / greatest_scale) {
            return;
        }
        const Wedge open = wedge_round(section_, job.beam.eye);
        const double rounding = is_sun_ ? 1e-4 / sun_distance : 1e-7;
        wedge = {std::max(wedge.left, open.left - rounding),
                 std::min(wedge.right, open.right + rounding)};
        Job next{beam_through(world_, job.beam, side, wedge), then(job.frame, through),
                 count_of(result_.shafts) - 1, job.doors.with(door), pending_.size()};

        constexpr double sun_throw = 256;
        const double slack = (emitter_.size * (is_sun_ ? sun_throw : 1) + 1e-3) * job.frame.scale;
        const Affine back = affine_of(inverse(through));
        for (const ShadowEdge& edge : window_) {
            const auto is_near = [&](Vec3 p) {
                return edge.clear.at(p) < std::max(edge.blur.at(p), 0.0) + slack;
            };
            if (std::ranges::any_of(section_, is_near)) {
                pending_.push_back({linear_back(back, edge.clear) * through.scale,
                                    linear_back(back, edge.blur) * through.scale});
            }
        }
        next.edges = pending_.size() - next.first_edge;
        jobs_.push_back(next);
    }

    /// Between skies only the floors count.
    [[nodiscard]] bool is_shut_off(const Side& side) const {
        const auto has_gap_at = [&](Vec2 p) {
            const Clearance here = clearance_at(world_, side.sector, p);
            const Clearance there = clearance_beyond(world_, side, p);
            return std::min(here.ceiling, there.ceiling) > std::max(here.floor, there.floor);
        };
        return !is_between_skies(side) && !has_gap_at(side.a) && !has_gap_at(side.b) &&
               !has_gap_at(lerp(side.a, side.b, 0.5));
    }

    const World& world_;
    const Emitter& emitter_;
    Doors doors_;
    Shine& result_;
    bool is_sun_;
    Vec3 aim_;
    std::vector<Job> jobs_;
    std::vector<ShadowEdge> pending_; ///< The jobs' edges.
    std::vector<SideRun> runs_;
    std::vector<Corner> corners_;
    std::vector<ShadowEdge> window_;
    std::vector<Vec3> section_; ///< Where the light meets the side that it is passing.
    std::vector<Vec3> clipped_;
};

} // namespace

void shine(const World& world, const Emitter& emitter, Doors doors, Vec3 offset, Shine& result) {
    result.shafts.clear();
    result.edges.clear();
    Shiner shiner(world, emitter, doors, result);
    emitter.kind == LightKind::sun ? shiner.start_sun(offset) : shiner.start_lamp(offset);
    shiner.run();
}

bool may_meet(const Shine& shine, const Shaft& shaft, const Ball& ball) {
    const auto has_room = [&](const Linear& plane) { return plane.at(ball.centre) > -ball.radius; };
    return std::ranges::all_of(shaft.sides, has_room) &&
           std::ranges::all_of(shine.edges_of(shaft), has_room, &ShadowEdge::clear);
}

bool is_same_image(LightKind kind, const Transform& a, const Transform& b) {
    return kind == LightKind::sun ? is_alike({a.x_axis}, {b.x_axis}) : is_alike(a, b);
}

} // namespace lintel
