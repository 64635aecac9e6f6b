// Picking and snapping in the 2D view. There are few enough sectors to test all their bounds.
#include "tools/pick.hpp"

#include "core/angle.hpp"
#include "document/edits/groups.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

/// Visits the shown sectors whose boxes meet `box`.
void for_each_sector(const Plan& plan, const Layers& layers, const Box& box,
                     FunctionRef<void(SectorIndex)> visit) {
    for (int i = 0; i < count_of(plan.map().sectors); ++i) {
        if (meet(plan.bounds(SectorIndex{i}), box) && layers.shows(plan.sector(SectorIndex{i}))) {
            visit(SectorIndex{i});
        }
    }
}

void for_each_side(const Plan& plan, const Layers& layers, const Box& box,
                   FunctionRef<void(const TopologySide&)> visit) {
    for_each_sector(plan, layers, box, [&](SectorIndex sector) {
        std::ranges::for_each(plan.topology().sides_of(sector), visit);
    });
}

/// Keeps the best of the candidates that are within reach.
template <class Item>
class Nearest {
public:
    explicit Nearest(double reach) : reach_(reach * (1 + 1e-9)) {}

    /// A handicap breaks a tie.
    void offer(const Item& item, double distance, bool is_active, double handicap = 0) {
        const std::pair score(!is_active, distance + handicap * reach_);
        if (distance <= reach_ && (!best_ || score < score_)) {
            best_ = item;
            score_ = score;
        }
    }

    [[nodiscard]] const std::optional<Item>& best() const { return best_; }

private:
    double reach_;
    std::optional<Item> best_;
    std::pair<bool, double> score_;
};

bool is_active(const EditorContext& context, const Plan& plan, SectorIndex sector) {
    return plan.sector(sector).layer == context.layers.active;
}

bool is_unlocked(const EditorContext& context, SectorIndex sector) {
    return context.layers.offers_group(context.plan().sector(sector).editor_group);
}

std::optional<VertexId> vertex_near(const EditorContext& context, Vec2 point) {
    const double reach = context.camera.units_in(pick_distance);
    Nearest<VertexId> nearest(reach);
    for_each_side(context.plan(), context.layers, box_around({point, point}, reach),
                  [&](const TopologySide& side) {
                      nearest.offer(side.wall.from, length(side.segment.a - point),
                                    is_active(context, context.plan(), side.sector));
                  });
    return nearest.best();
}

/// The nearest thing, and then any others that lie on the same spot.
std::vector<ObjectRef> stack_near(const EditorContext& context, Vec2 point) {
    const std::optional<ObjectRef> top = thing_near(context, point);
    if (!top) {
        return {};
    }
    const Map& map = context.plan().map();
    const Vec2 spot = top->kind->placement(map, top->index).at;
    std::vector stack{*top};
    for (const ObjectRef thing : objects_in(map)) {
        if (thing != stack.front() && context.layers.offers(context.plan(), thing) &&
            length(thing.kind->placement(map, thing.index).at - spot) <
                context.camera.units_in(pick_distance / 2)) {
            stack.push_back(thing);
        }
    }
    return stack;
}

/// The first selected thing in the stack, or the one `skip` after it. Failing that, the first of
/// all.
std::optional<ObjectRef> thing_in_stack(const EditorContext& context, Vec2 point,
                                        std::size_t skip) {
    const std::vector<ObjectRef> stack = stack_near(context, point);
    for (std::size_t i = 0; i < stack.size(); ++i) {
        if (context.selection.things.contains(stack[i])) {
            return stack[(i + skip) % stack.size()];
        }
    }
    return stack.empty() ? std::nullopt : std::optional(stack.front());
}

/// Where the wall crosses a line of the grid, next to `point`.
Vec2 along_wall(Segment wall, Vec2 point, double step) {
    const Vec2 along = wall.b - wall.a;
    const Vec2 offset = rounded_to(nearest_point(wall, point), step) - wall.a;
    const double fraction =
        std::abs(along.x) >= std::abs(along.y) ? offset.x / along.x : offset.y / along.y;
    return lerp(wall.a, wall.b, std::clamp(fraction, 0.0, 1.0));
}

} // namespace

std::optional<ObjectRef> thing_near(const EditorContext& context, Vec2 point) {
    const double reach = context.camera.units_in(pick_distance);
    Nearest<ObjectRef> nearest(reach);
    for (const ObjectRef thing : objects_in(context.plan().map())) {
        const double distance =
            length(thing.kind->placement(context.plan().map(), thing.index).at - point) -
            thing.kind->radius();
        if (distance < 2 * reach && context.layers.offers(context.plan(), thing)) {
            nearest.offer(thing, distance, true);
        }
    }
    return nearest.best();
}

SideIndex facing_side_near(const EditorContext& context, Vec2 point) {
    const Plan& plan = context.plan();
    const SideIndex side = side_near(context, point);
    if (side == SideIndex::none || !plan.is_opening(side)) {
        return side;
    }
    const auto floor_of = [&](SideIndex face) {
        return shown_storey(plan, plan.side(face).sector, point, context.layers.level).heights.low;
    };
    return floor_of(plan.back(side)) < floor_of(side) ? plan.back(side) : side;
}

Selection with_whole_groups(const EditorContext& context, Selection picked) {
    for (const std::string& group : groups_touched_by(context.plan(), picked)) {
        if (group != context.open_group) {
            picked.add(members_of(context.plan(), group));
        }
    }
    return picked;
}

SideIndex side_near(const EditorContext& context, Vec2 point) {
    const Plan& plan = context.plan();
    const double reach = context.camera.units_in(pick_distance);
    Nearest<SideIndex> nearest(reach);
    for_each_side(
        plan, context.layers, box_around({point, point}, reach), [&](const TopologySide& side) {
            const bool faces_away = side_of(side.segment.a, side.segment.b, point) < 0;
            const SideIndex back = plan.back(plan.index_of(side));
            if (!faces_away || back == SideIndex::none ||
                !context.layers.shows(plan.sector(plan.side(back).sector))) {
                nearest.offer(plan.index_of(side), distance_to(side.segment, point),
                              is_active(context, plan, side.sector), faces_away ? 0.01 : 0);
            }
        });
    return nearest.best().value_or(SideIndex::none);
}

SectorIndex sector_at(const EditorContext& context, Vec2 point) {
    Nearest<SectorIndex> nearest(1);
    for_each_sector(context.plan(), context.layers, {point, point}, [&](SectorIndex sector) {
        if (holds(context.plan().topology().sides_of(sector), point)) {
            nearest.offer(sector, 0, is_active(context, context.plan(), sector));
        }
    });
    return nearest.best().value_or(SectorIndex::none);
}

Selection pick(const EditorContext& context, Vec2 point, Stacked stacked) {
    Selection picked;
    if (context.mode == Mode::vertex) {
        if (const std::optional<VertexId> vertex = vertex_near(context, point)) {
            picked.vertices = {*vertex};
        }
    } else if (context.mode == Mode::wall) {
        if (const SideIndex side = side_near(context, point);
            side != SideIndex::none && is_unlocked(context, context.plan().side(side).sector)) {
            picked.sides = {context.plan().ref(side)};
        }
    } else if (context.mode == Mode::sector) {
        if (const SectorIndex sector = sector_at(context, point);
            sector != SectorIndex::none && is_unlocked(context, sector)) {
            picked.sectors = {context.plan().sector(sector).id};
        }
    } else if (const std::optional<ObjectRef> thing =
                   thing_in_stack(context, point, stacked == Stacked::next ? 1 : 0)) {
        picked.things = {*thing};
    }
    return picked;
}

Selection pick(const EditorContext& context, const Box& box) {
    const Plan& plan = context.plan();
    Selection picked;
    for_each_side(plan, context.layers, box, [&](const TopologySide& side) {
        const Box& bounds = plan.bounds(side.sector);
        if (!is_unlocked(context, side.sector)) {
            return;
        }
        if (context.mode == Mode::vertex && holds(box, side.segment.a)) {
            picked.vertices.insert(side.wall.from);
        } else if (context.mode == Mode::wall && holds(box, side.segment.a) &&
                   holds(box, side.segment.b)) {
            picked.sides.insert(plan.ref(plan.index_of(side)));
        } else if (context.mode == Mode::sector && holds(box, bounds.low) &&
                   holds(box, bounds.high)) {
            picked.sectors.insert(plan.sector(side.sector).id);
        }
    });
    for (const ObjectRef thing : objects_in(plan.map())) {
        if (context.mode == Mode::thing && context.layers.offers(plan, thing) &&
            holds(box, thing.kind->placement(plan.map(), thing.index).at)) {
            picked.things.insert(thing);
        }
    }
    return picked;
}

double snap_step(const EditorContext& context, bool is_free) {
    constexpr double close_up = 8;
    const double unit = context.camera.zoom > close_up * context.camera.pen ? Grid::finest : 1;
    return context.grid.snaps != is_free ? context.grid.size : std::min(unit, context.grid.size);
}

Vec2 rounded_to(Vec2 point, double step) {
    return Vec2{std::round(point.x / step), std::round(point.y / step)} * step;
}

Vec2 snapped(const EditorContext& context, Vec2 point, bool is_free,
             const std::set<VertexId>& moving) {
    const Plan& plan = *context.document.settled();
    const double step = snap_step(context, is_free);
    const Vec2 on_grid = rounded_to(point, step);
    const double reach = context.camera.units_in(pick_distance);
    Nearest<Vec2> corner(reach);
    Nearest<Segment> wall(reach / 2);
    for_each_side(
        plan, context.layers, box_around({point, point}, reach), [&](const TopologySide& side) {
            if (!is_active(context, plan, side.sector) || moving.contains(side.wall.from)) {
                return;
            }
            corner.offer(side.segment.a, length(side.segment.a - point), true);
            if (!moving.contains(side.wall.to) && side.segment.a != side.segment.b) {
                wall.offer(side.segment, distance_to(side.segment, point), true);
            }
        });
    if (const std::optional<Vec2>& at = corner.best()) {
        return *at;
    }
    const std::optional<Segment>& line = wall.best();
    return line ? along_wall(*line, point, step) : on_grid;
}

Pose pose_facing(const Plan& plan, SideIndex side, Vec2 point) {
    const TopologySide& wall = plan.side(side);
    const Vec2 inward = left_of(normalized(wall.segment.b - wall.segment.a));
    double distance = 144;
    while (distance > 16 &&
           !holds(plan.topology().sides_of(wall.sector), point + inward * (distance + 8))) {
        distance -= 16;
    }
    return {plan.sector(wall.sector).id, point + inward * distance, angle_of(-inward)};
}

Pose on_shown_storey(const EditorContext& context, Pose pose) {
    const SectorIndex sector = context.plan().topology().find(pose.sector);
    if (!pose.eye_z && sector != SectorIndex::none) {
        const Storey storey = shown_storey(context.plan(), sector, pose.at, context.layers.level);
        pose.eye_z =
            storey.number > 0 ? std::optional(eye_height_in(storey.heights)) : std::nullopt;
    }
    return pose;
}

} // namespace lintel::edit
