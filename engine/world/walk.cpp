// Steps a line from sector to sector. Each exit is chosen by the same exact ordering as in
// sight.hpp.
#include "world/walk.hpp"

#include "world/locate.hpp"
#include "world/open_flats.hpp"
#include "world/sight.hpp"

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

/// Nearer than this to a side is on it: a portal's rounding must not send a point back and forth.
constexpr double on_the_side = 1e-9;

/// A box this near a line is searched, so that rounding loses no side.
constexpr double box_margin = 1e-3;

} // namespace

Walk::Walk(const World& world, SectorIndex sector, Vec2 from, Vec2 to)
    : world_(&world), sector_(sector), line_{from, to}, nudged_start_(from) {
    if (length(to - from) < on_the_side) {
        leaves_ = 1;
        return;
    }
    nudged_start_ = nudged_inside(world, sector, from, normalized(to - from)).value_or(from);
    find_exit(nullptr);
}

std::optional<FlatExit> Walk::flat_exit(Range heights) const {
    for (const FlatSide which : both_flats) {
        const Plane& plane = world_->sector(sector_).flat(which).height;
        const auto room_at = [&](double fraction) {
            const double z = transform_.height(heights.low + heights.size() * fraction);
            return (z - plane.at(point_at(fraction))) * facing_of(which);
        };
        if (const double after = room_at(leaves_); after < 0) {
            const double before = std::max(room_at(enters_), 0.0);
            return FlatExit{which, enters_ + (leaves_ - enters_) * before / (before - after)};
        }
    }
    return std::nullopt;
}

void Walk::divert(const Side& through) {
    if (std::exchange(exit_, &through) == &through) {
        return;
    }
    const ApertureIndex owner = world_->detail(world_->index_of(through)).owner;
    if (owner == ApertureIndex::none || !world_->aperture(owner).sliced_from) {
        return;
    }
    // Where two slices meet, the nudged line decides between them, as it does between two sides.
    const Aperture& chosen = world_->aperture(owner);
    world_->for_each_aperture(world_->side(chosen.host), [&](const Aperture& other) {
        const Side& side = world_->side(other.through);
        if (other.sliced_from && other.origin == chosen.origin &&
            side_of(nudged_start_, line_.b, side.a) <= 0 &&
            side_of(nudged_start_, line_.b, side.b) > 0) {
            exit_ = &side;
        }
    });
}

void Walk::cross() {
    const Transform& through = world_->portal_of(*exit_).transform;
    const Side& entry = world_->side(exit_->leads_to);
    sector_ = entry.sector;
    transform_ = then(transform_, through);
    line_ = {through.point(line_.a), through.point(line_.b)};
    nudged_start_ = through.point(nudged_start_);
    enters_ = leaves_;
    find_exit(&entry);
}

/// The line starts afresh from there, as the two outlines need not agree exactly.
void Walk::cross(FlatSide which, double fraction) {
    const bool is_at_exit =
        exit_ != nullptr && distance_to(*exit_, point_at(fraction)) < box_margin;
    const Flat& flat = world_->sector(sector_).flat(which);
    const Transform& through = world_->portal_of(flat).transform;
    sector_ = world_->beyond(flat, which);
    transform_ = then(transform_, through);
    line_ = {through.point(line_.a), through.point(line_.b)};
    enters_ = fraction;
    const bool moves = length(line_) >= on_the_side;
    const Vec2 heading = moves ? normalized(line_.b - line_.a) : Vec2{1, 0};
    const Vec2 start = landing_in(*world_, sector_, point_at(fraction), heading);
    if (const Vec2 shift = start - point_at(fraction); shift != Vec2{}) {
        line_ = {line_.a + shift, line_.b + shift};
    }
    // The far side of a free-standing wall is in the sector too, so a nudge might pass through it.
    const Vec2 short_of_exit = start - heading * box_margin;
    const Vec2 from =
        is_at_exit && contains(*world_, sector_, short_of_exit) ? short_of_exit : start;
    nudged_start_ = nudged_inside(*world_, sector_, from, heading).value_or(from);
    exit_ = nullptr;
    leaves_ = 1;
    if (moves) {
        find_exit(nullptr);
    }
}

void Walk::settle(double z) {
    const double fraction = leaves_;
    for (int laps = 0; laps < most_laps && world_->has_open_flats(); ++laps) {
        const std::optional<FlatSide> which =
            flat_passed(*world_, sector_, with_z(point_at(fraction), transform_.height(z)));
        if (!which) {
            return;
        }
        cross(*which, fraction);
    }
}

void Walk::find_exit(const Side* entry) {
    const Vec2 start = nudged_start_;
    const Vec2 end = line_.b;
    exit_ = nullptr;
    const Box path = box_around(Segment{start, end});
    const Vec2 across = left_of(end - start);
    const auto is_near = [&](const Box& box) {
        const Vec2 half = (box.high - box.low) * 0.5;
        const double reach =
            std::abs(across.x) * (half.x + box_margin) + std::abs(across.y) * (half.y + box_margin);
        return meet(box, path) && std::abs(dot(across, box.low + half - start)) <= reach;
    };
    world_->for_each_side(sector_, is_near, [&](const Side& side) {
        const bool leaves_by_it =
            side_of(side.a, side.b, end) < 0 && side_of(side.a, side.b, start) > 0 &&
            side_of(start, end, side.a) <= 0 && side_of(start, end, side.b) > 0;
        if (leaves_by_it && (entry == nullptr || comes_first(*entry, side, start)) &&
            (exit_ == nullptr || comes_first(side, *exit_, start))) {
            exit_ = &side;
        }
    });
    if (exit_ == nullptr || distance_to(*exit_, end) < on_the_side) {
        exit_ = nullptr;
        leaves_ = 1;
        return;
    }
    const Vec2 along = exit_->b - exit_->a;
    const double before = std::max(lintel::cross(along, line_.a - exit_->a), 0.0);
    const double after = std::max(-lintel::cross(along, end - exit_->a), 0.0);
    leaves_ = std::max(enters_, before > 0 ? before / (before + after) : 0);
}

} // namespace lintel
