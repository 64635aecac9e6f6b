// The tools that wire triggers by pointing: one makes a switch, and one aims a trigger that is
// there.
#include "asset/cutouts.hpp"
#include "core/text.hpp"
#include "document/edits/connect.hpp"
#include "document/edits/doors.hpp"
#include "document/edits/draw.hpp"
#include "document/edits/wiring.hpp"
#include "tools/hotkeys.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"
#include "views/plan_view.hpp"

namespace lintel::edit {
namespace {

/// An object that triggers can work, or else a door, or else a sector.
WireTarget target_at(const EditorContext& context, Vec2 at) {
    const Plan& plan = context.plan();
    if (const std::optional<ObjectRef> object = thing_near(context, at);
        object && target_kind_of(*object) != TargetKind::none) {
        return {.object = object};
    }
    if (const SideIndex side = side_near(context, at); side != SideIndex::none) {
        if (const std::vector<std::size_t> doors =
                doors_in(plan, {plan.ref(side)}, context.layers.level);
            !doors.empty()) {
            return {.door = doors.front()};
        }
    }
    const SectorIndex sector = sector_at(context, at);
    return sector == SectorIndex::none ? WireTarget{} : WireTarget{{plan.sector(sector).id}};
}

void draw_target(Painter& painter, const Plan& plan, const WireTarget& target, Vec2 at) {
    Selection marked{.sectors = target.sectors};
    std::string name = target.sectors.empty() ? "" : "This sector";
    if (target.object) {
        marked.things = {*target.object};
        name = "This " + lowercase(target.object->kind->name());
    } else if (target.door) {
        marked.sides = {plan.map().doors[*target.door].where};
        name = "This door";
    }
    draw_selection(painter, plan, marked, colors::trigger);
    if (!name.empty()) {
        painter.label(at, name, colors::trigger, {0, -24});
    }
}

class SwitchTool final : public Tool {
public:
    explicit SwitchTool(EditorContext& context) : Tool(context) { context.select({}); }

    void move(const Pointer& pointer) override { pointer_ = pointer; }

    void press(const Pointer& pointer) override {
        if (site_) {
            pressed_ = pointer;
            return;
        }
        const SideIndex side = facing_side_near(context(), pointer.at);
        if (side == SideIndex::none || plan().portal(side) != nullptr) {
            context().accept("Click the wall that the switch should be on.");
            return;
        }
        const TopologySide& wall = plan().side(side);
        site_ = {plan().ref(side), nearest_point(wall.segment, pointer.at),
                 shown_storey(plan(), wall.sector, pointer.at, context().layers.level).heights.low};
        if (is_exit_) {
            wire(*site_, "Add an exit", [](Map&, SideRef&) {
                return MapTrigger{.name = "exit", .action = TriggerAction::exit};
            });
        }
    }

    void release(const Pointer& pointer) override {
        const std::optional<Pointer> pressed = std::exchange(pressed_, std::nullopt);
        if (!pressed || !site_) {
            return;
        }
        const Site site = *site_;
        if (const std::optional<Box> platform = platform_between(*pressed, pointer)) {
            return wire(site, "Add a switch and a lift", [&](Map& map, SideRef& side) {
                const std::vector<Vec2> outline = rectangle_in(*platform);
                draw_loops(map, context().layers.active, {&outline, 1});
                const std::set<SectorId> sectors =
                    sectors_inside(map, context().layers.active, outline);
                side = side_now_at(map, site);
                return trigger_for(map, {sectors});
            });
        }
        const WireTarget target = target_at(context(), pressed->at);
        if (target.sectors.contains(site.side.sector)) {
            context().accept("That is the switch's own room. Drag out a platform in it, or click "
                             "something else.");
            return;
        }
        wire(site, target.sectors.empty() ? "Add a switch" : "Add a switch and a lift",
             [&](Map& map, SideRef&) { return trigger_for(map, target); });
    }

    bool choose_next() override {
        is_exit_ = !is_exit_;
        cancel();
        return true;
    }

    [[nodiscard]] bool is_busy() const override { return site_.has_value(); }

    void cancel() override {
        site_.reset();
        pressed_.reset();
    }

    [[nodiscard]] std::string prompt() const override {
        if (site_) {
            return fmt::format("Click a door, a light, a marker or a platform, or drag out a new "
                               "lift. {} cancels.",
                               context().key(hotkey::cancel));
        }
        return is_exit_ ? "Click the wall for a switch that ends the level."
                        : "Click the wall that the switch should be on.";
    }

    std::vector<Option> options() override {
        const auto choose = [this](bool is_exit) {
            return [this, is_exit] {
                is_exit_ = is_exit;
                cancel();
            };
        };
        return {{"The switch"},
                {"Works something", choose(false), !is_exit_},
                {"Ends the level", choose(true), is_exit_}};
    }

    void draw(Painter& painter) const override {
        if (!pointer_) {
            return;
        }
        if (!site_) {
            if (const SideIndex side = facing_side_near(context(), pointer_->at);
                side != SideIndex::none &&
                length(plan().side(side).segment) > switch_strip_size.x) {
                const Segment strip = opening_in(plan().side(side).segment, switch_strip_size.x,
                                                 pointer_->at, step());
                painter.line(strip, {colors::trigger, 5});
                painter.normal(strip, 12, {colors::trigger, 2});
            }
            return;
        }
        painter.dot(site_->at, 9, colors::trigger);
        painter.arrow({site_->at, pointer_->at}, {colors::trigger, 1.5});
        if (const std::optional<Box> platform =
                pressed_ ? platform_between(*pressed_, *pointer_) : std::nullopt) {
            painter.box(*platform, {colors::trigger, 2});
        } else {
            draw_target(painter, plan(), target_at(context(), pointer_->at), pointer_->at);
        }
    }

private:
    struct Site {
        SideRef side;
        Vec2 at;
        double floor = 0;
    };

    [[nodiscard]] double step() const { return snap_step(context(), false) / 4; }

    [[nodiscard]] std::optional<Box> platform_between(const Pointer& from,
                                                      const Pointer& to) const {
        const Box box = box_around(
            {snapped(context(), from.at, from.shift), snapped(context(), to.at, to.shift)});
        return is_a_drag(from.at, to.at) && box.low.x < box.high.x && box.low.y < box.high.y
                   ? std::optional(box)
                   : std::nullopt;
    }

    /// The platform may have cut the switch's wall.
    [[nodiscard]] SideRef side_now_at(const Map& map, const Site& site) const {
        const Segment old = segment_of(plan().map(), site.side.wall);
        const Topology topology(map);
        for (const TopologySide& side : topology.sides()) {
            const MapSector& sector = map.sectors[slot(side.sector)];
            if (distance_to(side.segment, site.at) < 1.0 / 64 &&
                dot(side.segment.b - side.segment.a, old.b - old.a) > 0 &&
                sector.layer == find_sector(plan().map(), site.side.sector)->layer) {
                return {sector.id, side.wall};
            }
        }
        throw Refusal("The platform would cover the switch.");
    }

    void wire(Site site, const std::string& name, FunctionRef<MapTrigger(Map&, SideRef&)> make) {
        SideRef strip = site.side;
        if (context().apply(name, [&](Map& map) {
                MapTrigger trigger = make(map, strip);
                strip = add_switch(map, strip, site.at, step(), site.floor, std::move(trigger));
            })) {
            context().select({.sides = {strip}});
            if (const SideIndex side = plan().topology().find(strip); side != SideIndex::none) {
                context().wanted_pose = pose_facing(plan(), side, site.at);
            }
            context().say("Wired. The inspector has its trigger.");
        }
        cancel();
    }

    std::optional<Pointer> pointer_;
    std::optional<Pointer> pressed_;
    std::optional<Site> site_;
    bool is_exit_ = false;
};

class TargetTool final : public Tool {
public:
    using Tool::Tool;

    void move(const Pointer& pointer) override { at_ = pointer.at; }

    void press(const Pointer& pointer) override {
        const WireTarget target = target_at(context(), pointer.at);
        const std::size_t position = context().aimed_trigger;
        is_done_ = position >= plan().map().triggers.size() ||
                   context().apply("Aim a trigger", [&](Map& map) {
                       aim_trigger(map, map.triggers[position], target);
                   });
    }

    [[nodiscard]] bool is_busy() const override { return !is_done_; }
    [[nodiscard]] bool is_spent() const override { return is_done_; }
    void cancel() override { is_done_ = true; }

    [[nodiscard]] std::string prompt() const override {
        return fmt::format("Click the sector, door, light, emitter, marker or camera that it "
                           "should work. {} cancels.",
                           context().key(hotkey::cancel));
    }

    void draw(Painter& painter) const override {
        if (at_) {
            draw_target(painter, plan(), target_at(context(), *at_), *at_);
        }
    }

private:
    std::optional<Vec2> at_;
    bool is_done_ = false;
};

} // namespace

std::unique_ptr<Tool> make_switch_tool(EditorContext& context) {
    return std::make_unique<SwitchTool>(context);
}

std::unique_ptr<Tool> make_target_tool(EditorContext& context) {
    return std::make_unique<TargetTool>(context);
}

} // namespace lintel::edit
