// Drags the selection in the 2D view. Each attempt runs the whole edit, so the preview during a
// drag is exactly the result of releasing.
#include "tools/grip.hpp"

#include "document/edits/groups.hpp"
#include "map/validate.hpp"
#include "tools/pick.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::edit {
namespace {

std::ptrdiff_t scaling_portals(const Plan& plan) {
    return std::ranges::count(plan.map().portals, true, &MapPortal::scale) +
           std::ranges::count(plan.map().flat_portals, true, &MapFlatPortal::scale);
}

} // namespace

Grip::Grip(EditorContext& context)
    : context_(&context), vertices_(vertices_of(context.plan(), context.selection)),
      things_(context.selection.things), groups_(groups_within(context.plan(), context.selection)) {
    const Plan& plan = context.plan();
    const Box bounds = bounds_of(plan, {.vertices = vertices_});
    for (const SectorIndex sector : sectors_near(plan, bounds, {})) {
        for (const TopologySide& side : plan.topology().sides_of(sector)) {
            if (vertices_.contains(side.wall.from) || vertices_.contains(side.wall.to)) {
                walls_.insert(undirected(side.wall));
            }
        }
    }

    // What stands in a sector that moves is carried by it.
    const std::set<SectorId> carried =
        things_.empty() ? std::set<SectorId>{} : sectors_of(plan, context.selection);
    std::erase_if(things_, [&](ObjectRef thing) { return stands_in(plan, thing, carried); });
}

Box Grip::reach_of(const Motion& motion) const {
    const Map& map = context_->document.settled()->map();
    Box reach = empty_box;
    const auto add = [&](Vec2 at, bool moves) {
        reach = box_around(box_around(reach, at), moves ? motion.point(at) : at);
    };
    for (const Wall wall : walls_) {
        add(position_of(map, wall.from), vertices_.contains(wall.from));
        add(position_of(map, wall.to), vertices_.contains(wall.to));
    }
    for (const ObjectRef thing : things_) {
        add(thing.kind->placement(map, thing.index).at, true);
    }
    return reach;
}

Vec2 Grip::anchor_near(Vec2 point) const {
    const Map& map = context_->document.settled()->map();
    std::vector<Vec2> held;
    held.reserve(vertices_.size() + things_.size());
    for (const VertexId id : vertices_) {
        held.push_back(position_of(map, id));
    }
    for (const ObjectRef thing : things_) {
        held.push_back(thing.kind->placement(map, thing.index).at);
    }
    return held.empty() ? point
                        : std::ranges::min(held, {}, [&](Vec2 at) { return length(at - point); });
}

Vec2 Grip::shift_for(Vec2 anchor, Vec2 from, const Pointer& pointer) const {
    const Vec2 wanted = anchor + pointer.at - from;
    const Vec2 target = !vertices_.empty()
                            ? snapped(*context_, wanted, pointer.shift, vertices_)
                            : rounded_to(wanted, snap_step(*context_, pointer.shift));
    return target - anchor;
}

void Grip::attempt(const Motion& motion) {
    if (motion == motion_) {
        return;
    }
    motion_ = motion;
    verdict_ = std::nullopt;
    if (motion == Motion{}) {
        context_->document.cancel();
    } else {
        const auto move = [motion, vertices = vertices_, groups = groups_,
                           level = context_->layers.level](Map& map, const Selection& moving) {
            if (!vertices.empty()) {
                move_vertices(map, vertices, motion);
            }
            if (!moving.things.empty()) {
                move_things(map, moving.things, motion, level);
            }
            for (const std::string& name : groups) {
                carry_group(group_in(map, name), motion);
            }
        };
        Selection moving = context_->selection;
        moving.things = things_;
        verdict_ = context_->document.preview(reach_of(motion), moving, move);
    }
    context_->accept(verdict_);
}

void Grip::finish(const std::string& verb) {
    if (!context_->accept(verdict_)) {
        context_->document.cancel();
        return;
    }
    const PlanPtr before = context_->document.settled();
    if (context_->accept(
            context_->document.commit(fmt::format("{} {}", verb, describe(context_->selection))))) {
        context_->report_losses(before->map());
    }
    if (scaling_portals(context_->plan()) > scaling_portals(*before)) {
        context_->say("A portal's ends now differ in size, so it resizes whatever crosses it.");
    }
    context_->prune();
}

void Grip::draw(Painter& painter) const {
    constexpr std::size_t most_measured = 16;
    const Map& map = context_->document.settled()->map();
    const auto moved = [&](VertexId id) {
        return vertices_.contains(id) ? motion_.point(position_of(map, id)) : position_of(map, id);
    };
    std::vector<Segment> stretched;
    for (const Wall wall : walls_) {
        const Segment line{moved(wall.from), moved(wall.to)};
        if (verdict_) {
            painter.line(line, {colors::error, 1.5});
        }
        if (std::abs(length(line) - length(segment_of(map, wall))) > portal_width_tolerance) {
            stretched.push_back(line);
        }
    }
    for (const Segment line :
         stretched.size() <= most_measured ? stretched : std::vector<Segment>{}) {
        painter.measure(line);
    }
}

} // namespace lintel::edit
