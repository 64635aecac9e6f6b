// The transform tool: handles round the selection, which move, scale and rotate it.
#include "core/angle.hpp"
#include "document/fields/codec.hpp"
#include "tools/grip.hpp"
#include "tools/pick.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

constexpr double angle_step = 15;

/// Where each scaling handle is, from -1 to 1 across the box.
constexpr std::array<Vec2, 8> handles{
    {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};

Vec2 point_of(const Box& box, Vec2 handle) {
    const Vec2 half = (box.high - box.low) / 2;
    return centre_of(box) + Vec2{half.x * handle.x, half.y * handle.y};
}

class TransformTool final : public Tool {
public:
    explicit TransformTool(EditorContext& context) : Tool(context) {
        if (context.selection.is_empty()) {
            context.accept("Select something to turn or scale first.");
        }
    }

    void move(const Pointer& pointer) override {
        if (!grip_) {
            return;
        }
        if (gesture_ == Gesture::turn) {
            grip_->attempt(turning(pointer));
        } else if (gesture_ == Gesture::scale) {
            grip_->attempt(scaling(pointer));
        } else {
            const Vec2 shift = grip_->shift_for(grip_->anchor_near(pressed_), pressed_, pointer);
            readout_ = fmt::format("{}, {}", format_length(shift.x), format_length(shift.y));
            grip_->attempt(Motion::shift(is_a_drag(pressed_, pointer.at) ? shift : Vec2{}));
        }
    }

    void press(const Pointer& pointer) override {
        box_ = bounds_of(plan(), context().selection);
        pressed_ = pointer.at;
        const auto is_at = [&](Vec2 point) {
            return length(point - pointer.at) <= context().camera.units_in(pick_distance);
        };
        const auto handle =
            std::ranges::find_if(handles, [&](Vec2 each) { return is_at(point_of(box_, each)); });
        if (is_at(knob_of(box_))) {
            gesture_ = Gesture::turn;
        } else if (handle != handles.end()) {
            gesture_ = Gesture::scale;
            handle_ = *handle;
        } else if (holds(box_, pointer.at)) {
            gesture_ = Gesture::move;
        } else {
            return confirm();
        }
        grip_.emplace(context());
        readout_.clear();
    }

    void release(const Pointer& /*pointer*/) override {
        constexpr std::array verbs{"Move", "Scale", "Turn"};
        if (grip_) {
            grip_->finish(verbs[slot(gesture_)]);
        }
        cancel();
    }

    void confirm() override {
        cancel();
        is_done_ = true;
    }

    [[nodiscard]] bool is_busy() const override { return grip_.has_value(); }
    [[nodiscard]] bool is_spent() const override {
        return is_done_ || context().selection.is_empty();
    }

    void cancel() override {
        context().document.cancel();
        grip_.reset();
    }

    [[nodiscard]] std::string prompt() const override {
        return grip_ ? readout_ + fmt::format("    Shift frees it from the steps; {} cancels.",
                                              context().key(hotkey::cancel))
                     : fmt::format("Drag a square to scale, the ring to turn, or the inside to "
                                   "move. {} ends.",
                                   context().key(hotkey::finish));
    }

    std::vector<Option> options() override {
        const auto typed = [this](const std::string& verb, Range range,
                                  Motion (*motion)(Vec2, double)) {
            return [=, this](const std::string& text) {
                double amount = 0;
                try {
                    read_text(text, amount, range);
                } catch (const Refusal& refusal) {
                    context().accept(refusal.what());
                    return;
                }
                Grip grip(context());
                grip.attempt(motion(centre_of(bounds_of(plan(), context().selection)), amount));
                grip.finish(verb);
            };
        };
        const auto scale = [](Vec2 about, double factor) {
            return Motion::scale(about, {factor, factor});
        };
        return {{.label = "Turn by degrees", .take = typed("Turn", {-360, 360}, Motion::turn)},
                {.label = "Scale by", .take = typed("Scale", scale_range, scale)},
                {"Done", [this] { confirm(); }}};
    }

    void draw(Painter& painter) const override {
        if (grip_) {
            grip_->draw(painter);
            painter.label(centre_of(box_), readout_, colors::hovered);
            return;
        }
        const Box box = bounds_of(plan(), context().selection);
        if (box.low.x > box.high.x) {
            return;
        }
        painter.box(box, {colors::hovered, 1, 0.7});
        painter.line({point_of(box, {0, 1}), knob_of(box)}, {colors::hovered, 1, 0.7});
        painter.ring(knob_of(box), context().camera.units_in(6), {colors::hovered, 2});
        for (const Vec2 handle : handles) {
            painter.dot(point_of(box, handle), 9, colors::hovered);
        }
    }

private:
    enum class Gesture { move, scale, turn };

    [[nodiscard]] Vec2 knob_of(const Box& box) const {
        return point_of(box, {0, 1}) + Vec2{0, context().camera.units_in(30)};
    }

    Motion turning(const Pointer& pointer) {
        const Vec2 centre = centre_of(box_);
        const double step = context().grid.snaps != pointer.shift ? angle_step : 1;
        const double swept =
            wrap_degrees(angle_of(pointer.at - centre) - angle_of(pressed_ - centre) + 180) - 180;
        const double degrees = std::round(swept / step) * step;
        readout_ = fmt::format("{}°", format_length(degrees));
        return Motion::turn(centre, degrees);
    }

    /// The opposite handle stays put. A corner keeps the proportions, unless Ctrl is held.
    Motion scaling(const Pointer& pointer) {
        const Vec2 fixed = point_of(box_, -handle_);
        const Vec2 before = point_of(box_, handle_) - fixed;
        const Vec2 after = rounded_to(pointer.at, snap_step(context(), pointer.shift)) - fixed;
        Vec2 factors{before.x == 0 ? 1 : after.x / before.x,
                     before.y == 0 ? 1 : after.y / before.y};
        if (before.x != 0 && before.y != 0 && !pointer.ctrl) {
            const double both = std::abs(before.x) >= std::abs(before.y) ? factors.x : factors.y;
            factors = {both, both};
        }
        readout_ = fmt::format("×{:.4g}, ×{:.4g}", factors.x, factors.y);
        return is_a_drag(pressed_, pointer.at) ? Motion::scale(fixed, factors) : Motion{};
    }

    std::optional<Grip> grip_;
    Gesture gesture_ = Gesture::move;
    Box box_;
    Vec2 handle_;
    Vec2 pressed_;
    std::string readout_;
    bool is_done_ = false;
};

} // namespace

std::unique_ptr<Tool> make_transform_tool(EditorContext& context) {
    return std::make_unique<TransformTool>(context);
}

} // namespace lintel::edit
