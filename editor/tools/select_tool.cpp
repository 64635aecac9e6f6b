// The select tool: selects by click and by box, and drags the selection.
#include "document/edits/groups.hpp"
#include "document/edits/split.hpp"
#include "tools/grip.hpp"
#include "tools/pick.hpp"
#include "views/plan_view.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

class SelectTool final : public Tool {
public:
    using Tool::Tool;

    void move(const Pointer& pointer) override {
        pointer_ = pointer.at;
        if (!press_) {
            return;
        }
        if (!grip_ && !is_boxing_ && is_a_drag(press_->at, pointer.at)) {
            start_drag(*press_);
        }
        if (grip_ && press_) {
            shift_ = grip_->shift_for(anchor_, press_->at, pointer);
            grip_->attempt(Motion::shift(shift_));
        }
    }

    void press(const Pointer& pointer) override {
        if (pointer.is_double) {
            double_click(pointer);
        } else {
            press_ = pointer;
        }
    }

    void release(const Pointer& pointer) override {
        if (grip_) {
            grip_->finish("Move");
        } else if (press_) {
            const bool adds = press_->shift || press_->ctrl;
            const Stacked stacked = adds ? Stacked::selected : Stacked::next;
            const Selection picked = with_whole_groups(
                context(), is_boxing_ ? pick(context(), box_around({press_->at, pointer.at}))
                                      : pick(context(), press_->at, stacked));
            Selection chosen = adds ? context().selection : Selection{};
            if (!is_boxing_ && chosen.includes(picked)) {
                chosen.remove(picked);
            } else {
                chosen.add(picked);
            }
            context().select(chosen);
        }
        cancel();
    }

    [[nodiscard]] bool is_busy() const override { return press_.has_value(); }

    void cancel() override {
        context().document.cancel();
        press_.reset();
        grip_.reset();
        is_boxing_ = false;
    }

    [[nodiscard]] std::string prompt() const override {
        constexpr std::array nouns{"a vertex", "a side of a wall", "a sector", "a thing"};
        constexpr std::array doubles{" Double-click a wall to split it.",
                                     " Double-click to split it.",
                                     " Double-click for its whole room.", ""};
        if (grip_) {
            return fmt::format("Moving by {}, {}. Shift {} the grid; {} cancels.",
                               format_length(shift_.x), format_length(shift_.y),
                               context().grid.snaps ? "ignores" : "uses",
                               context().key(hotkey::cancel));
        }
        if (is_boxing_) {
            return "Let go to select what is inside the box.";
        }
        if (const std::set<std::string> groups = groups_touched_by(plan(), context().selection);
            groups.size() == 1 && context().open_group.empty()) {
            return fmt::format(
                "The group {} is selected. Drag to move it, or double-click to select its parts.",
                *groups.begin());
        }
        if (!context().selection.is_empty()) {
            return fmt::format("{} selected. Drag to move; {} turns and scales; Shift+click adds.",
                               describe(context().selection), context().key(hotkey::transform));
        }
        return fmt::format("Click or drag {}, or drag a box.{}", nouns[slot(context().mode)],
                           doubles[slot(context().mode)]);
    }

    void draw(Painter& painter) const override {
        if (grip_) {
            grip_->draw(painter);
        } else if (is_boxing_ && press_ && pointer_) {
            painter.box(box_around({press_->at, *pointer_}), {colors::selected});
        } else if (pointer_) {
            Selection hovered = with_whole_groups(context(), pick(context(), *pointer_));
            for (const SideRef& side : hovered.sides) {
                painter.measure(segment_of(plan().map(), side.wall.reversed()), colors::hovered);
            }
            hovered.remove(context().selection);
            draw_selection(painter, plan(), hovered, colors::hovered);
        }
    }

private:
    void start_drag(const Pointer& press) {
        const Selection picked = pick(context(), press.at);
        const bool is_selected = context().selection.includes(picked);
        is_boxing_ = picked.is_empty() || press.ctrl || (press.shift && !is_selected);
        if (is_boxing_) {
            return;
        }
        if (!is_selected) {
            context().select(with_whole_groups(context(), picked));
        }
        anchor_ = grip_.emplace(context()).anchor_near(press.at);
    }

    void double_click(const Pointer& pointer) {
        const SectorIndex sector = sector_at(context(), pointer.at);
        const SideIndex side = side_near(context(), pointer.at);
        const Selection member = pick(context(), pointer.at);
        if (const std::set<std::string> groups = groups_touched_by(plan(), member);
            !groups.empty() && *groups.begin() != context().open_group) {
            context().open_group = *groups.begin();
            context().select(member);
            context().say(fmt::format(
                "The group {} is open, until you select something outside it.", *groups.begin()));
        } else if (context().mode == Mode::sector && sector != SectorIndex::none) {
            Selection room = pointer.shift ? context().selection : Selection{};
            for (const SectorIndex part : plan().room_around(sector, plan().map().sectors.size())) {
                room.sectors.insert(plan().sector(part).id);
            }
            context().select(room);
        } else if (context().mode <= Mode::wall && side != SideIndex::none) {
            const TopologySide wall = plan().side(side);
            const Vec2 at =
                snapped(context(), nearest_point(wall.segment, pointer.at), pointer.shift);
            context().apply("Split a wall", [&](Map& map) { split_wall(map, wall.wall, at); });
        }
    }

    std::optional<Vec2> pointer_;
    std::optional<Pointer> press_;
    bool is_boxing_ = false;
    std::optional<Grip> grip_;
    Vec2 anchor_;
    Vec2 shift_;
};

} // namespace

std::unique_ptr<Tool> make_select_tool(EditorContext& context) {
    return std::make_unique<SelectTool>(context);
}

} // namespace lintel::edit
