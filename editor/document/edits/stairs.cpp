// Lays out a stair's steps, and builds them. On the ground a step is a raised floor. Over another
// step, or on an upper storey, it is a slab.
#include "document/edits/stairs.hpp"

#include "core/angle.hpp"
#include "document/edits/curves.hpp"
#include "document/edits/draw.hpp"
#include "document/edits/heights.hpp"
#include "document/edits/slabs.hpp"

#include <numbers>

namespace lintel::edit {
namespace {

constexpr double usual_riser = 16;
constexpr double usual_tread = 32;
constexpr double stair_headroom = 80;
constexpr double tread_thickness = 12;
constexpr double least_inner_radius = 12;

/// A stair's outline in plan, at any fraction of the way up.
class Flight {
public:
    explicit Flight(const StairRequest& request) : request_(request) {
        const Segment line = request.line;
        if (request.kind == StairKind::spiral) {
            centre_ = line.a;
            outer_ = length(line);
            start_ = normalized(line.b - line.a);
            inner_ = std::max(outer_ - request.width, least_inner_radius);
        } else if (request.kind == StairKind::curved) {
            const Vec2 half_turn = direction_of(request.turn / 2);
            const double radius = length(line) / 2 / std::abs(half_turn.y);
            centre_ = lerp(line.a, line.b, 0.5) +
                      left_of(line.b - line.a) * (half_turn.x / half_turn.y / 2);
            start_ = normalized(line.a - centre_);
            outer_ = radius + request.width / 2;
            inner_ = std::max(radius - request.width / 2, least_inner_radius);
        }
    }

    [[nodiscard]] Segment edge_at(double fraction) const {
        if (request_.kind == StairKind::straight) {
            const Vec2 half =
                left_of(normalized(request_.line.b - request_.line.a)) * (request_.width / 2);
            const Vec2 middle = lerp(request_.line.a, request_.line.b, fraction);
            return {middle + half, middle - half};
        }
        const Vec2 outward = rotated(start_, direction_of(request_.turn * fraction));
        const Segment radial{centre_ + outward * inner_, centre_ + outward * outer_};
        return request_.turn > 0 ? radial : Segment{radial.b, radial.a};
    }

    [[nodiscard]] double run() const {
        return request_.kind == StairKind::straight
                   ? length(request_.line)
                   : std::abs(request_.turn) * std::numbers::pi / 360 * (inner_ + outer_);
    }

    [[nodiscard]] bool has_post() const { return inner_ <= 2 * least_inner_radius; }

private:
    StairRequest request_;
    Vec2 centre_;
    Vec2 start_;
    double inner_ = 0;
    double outer_ = 0;
};

/// A point a little ahead of the edge's middle, or behind it.
Vec2 past_edge(Segment edge, double distance) {
    return lerp(edge.a, edge.b, 0.5) + left_of(normalized(edge.b - edge.a)) * distance;
}

/// The floor that a stair with this head should reach: the lowest above `base`, or else one below.
std::optional<double> landing_at(const Plan& plan, const std::string& layer, Segment head,
                                 double base) {
    constexpr double tallest_flight = 1024;
    constexpr double least_room = 56;
    const Vec2 at = past_edge(head, 4);
    const SectorIndex sector = sector_on_layer(plan.map(), plan.topology(), layer, at);
    std::optional<double> below;
    for (const Storey& storey :
         sector == SectorIndex::none ? std::vector<Storey>{} : storeys_in(plan, sector, at)) {
        const double rise = storey.heights.low - base;
        if (storey.heights.size() < least_room || std::abs(rise) > tallest_flight) {
            continue;
        }
        if (rise > 1) {
            return storey.heights.low;
        }
        below = rise < -1 ? std::optional(storey.heights.low) : std::nullopt;
    }
    return below;
}

std::vector<Vec2> outline_of_step(const Stair& stair, int step) {
    const Segment near = stair.edges[slot(step)];
    const Segment far = stair.edges[slot(step + 1)];
    return {near.a, near.b, far.b, far.a, near.a};
}

void build_step(Map& map, SectorId id, const Stair& stair, int step) {
    const double z = std::round((stair.base + stair.rise * (step + 1) / stair.steps()) * 16) / 16;
    const bool is_first_lap = step < stair.steps_per_lap;
    const bool is_floor = is_first_lap && !stair.is_on_slab;
    const double underside = is_floor ? -max_coordinate : z - tread_thickness;
    MapSector& sector = sector_in(map, id);
    const std::string tread = sector.floor.material;
    std::erase_if(map.slabs, [&](const MapSlab& slab) {
        return slab.sector == id && slab.top.z > underside &&
               slab.bottom.z < std::max(z, stair.base) + stair_headroom;
    });
    make_headroom(sector, z + stair_headroom);
    if (is_floor || underside <= sector.floor.z) {
        sector.floor.slope = {};
        sector.floor.pivot.reset();
        set_floor_keeping_courses(map, id, z);
    } else {
        insert_slab(map, {.sector = id, .bottom = {underside, tread}, .top = {z, tread}});
    }
}

} // namespace

Stair plan_stair(const Plan& plan, const std::string& layer, ShownLevel level,
                 const StairRequest& request) {
    if (length(request.line) < 2 * least_inner_radius) {
        throw Refusal("That is too short for a stair.");
    }
    const Flight flight(request);
    Stair stair;
    for (const double distance : {4.0, -4.0}) {
        const Vec2 at = past_edge(flight.edge_at(0), distance);
        if (const SectorIndex sector = sector_on_layer(plan.map(), plan.topology(), layer, at);
            sector != SectorIndex::none) {
            const Storey storey = shown_storey(plan, sector, at, level);
            const bool is_better =
                distance > 0 || storey.heights.low < stair.base + 24 || !stair.is_on_slab;
            stair.base = is_better ? storey.heights.low : stair.base;
            stair.is_on_slab = is_better ? storey.slab != nullptr : stair.is_on_slab;
        }
    }
    const std::optional<double> landing = landing_at(plan, layer, flight.edge_at(1), stair.base);
    const std::optional<double> rise =
        landing && !request.rise ? *landing - stair.base : request.rise;
    const double wanted =
        rise ? std::ceil(std::abs(*rise) / usual_riser) : std::round(flight.run() / usual_tread);
    int steps =
        request.steps.value_or(static_cast<int>(std::clamp(wanted, 2.0, stair_steps_range.high)));

    // A step is a quadrilateral, so it cannot turn far. A spiral's laps share their edges.
    const double turn = request.kind == StairKind::straight ? 0 : std::abs(request.turn);
    steps = std::max(steps, static_cast<int>(std::ceil(turn / 45)));
    double stretch = 1;
    stair.steps_per_lap = steps;
    if (turn >= 360) {
        stair.steps_per_lap = static_cast<int>(std::lround(steps * 360 / turn));
        stair.has_post = flight.has_post();
        stretch = 360.0 * steps / stair.steps_per_lap / turn;
    }
    stair.rise = rise.value_or(usual_riser * steps);
    if (stair.rise < 0 && steps > stair.steps_per_lap) {
        throw Refusal("A spiral of more than one turn must go up. Start it from the lower floor.");
    }
    for (int i = 0; i <= steps; ++i) {
        const int along = turn >= 360 ? i % stair.steps_per_lap : i;
        const Segment edge = flight.edge_at(stretch * along / steps);
        stair.edges.push_back(
            {tidy(rounded_for_walls(edge.a, 0)), tidy(rounded_for_walls(edge.b, 0))});
    }
    return stair;
}

std::set<SectorId> build_stair(Map& map, const std::string& layer, const Stair& stair) {
    std::vector<std::vector<Vec2>> outlines;
    std::array<std::vector<Vec2>, 2> flanks{{{stair.edges[0].a}, {stair.edges[0].b}}};
    for (int step = 0; step < stair.steps_per_lap; ++step) {
        outlines.push_back(outline_of_step(stair, step));
        flanks[0].push_back(stair.edges[slot(step + 1)].a);
        flanks[1].push_back(stair.edges[slot(step + 1)].b);
    }
    draw_loops(map, layer, outlines);
    for (const std::vector<Vec2>& flank : flanks) {
        run_textures_along(map, layer, flank);
    }

    std::set<SectorId> made;
    for (int step = 0; step < stair.steps(); ++step) {
        for (const SectorId id :
             sectors_inside(map, layer, outlines[slot(step % stair.steps_per_lap)])) {
            build_step(map, id, stair, step);
            made.insert(id);
        }
    }
    if (stair.has_post) {
        const bool is_left_inner =
            std::abs(signed_area(flanks[0])) < std::abs(signed_area(flanks[1]));
        for (const SectorId id : sectors_inside(map, layer, flanks[is_left_inner ? 0 : 1])) {
            std::erase_if(map.slabs, [&](const MapSlab& slab) { return slab.sector == id; });
            make_headroom(sector_in(map, id), stair.base + stair.rise + stair_headroom);
            MapSector& post = sector_in(map, id);
            post.floor.z = post.ceiling.material == sky_material
                               ? stair.base + std::max(stair.rise, 0.0) + 32
                               : post.ceiling.z;
            made.insert(id);
        }
    }
    return made;
}

} // namespace lintel::edit
