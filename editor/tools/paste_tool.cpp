// The paste tool: the clipboard, or a prefab, follows the pointer until a click places it.
#include "document/edits/paste.hpp"
#include "tools/hotkeys.hpp"
#include "tools/pasting.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"
#include "views/plan_view.hpp"

namespace lintel::edit {
namespace {

class PasteTool final : public Tool {
public:
    PasteTool(EditorContext& context, bool is_prefab)
        : Tool(context), is_prefab_(is_prefab), is_done_(clip().is_empty()) {
        shape_ghost();
    }

    void move(const Pointer& pointer) override { pointer_ = pointer; }
    void press(const Pointer& /*pointer*/) override { confirm(); }

    void confirm() override {
        if (is_done_) {
            return;
        }
        if (is_prefab_) {
            place_prefab(context(), clip(), motion());
        } else {
            is_done_ = paste_clipboard(context(), motion(), context().layers.level);
        }
    }

    bool turn(const Motion& motion) override {
        turn_ = turn_.then({motion.x_axis, motion.y_axis});
        shape_ghost();
        return true;
    }

    // A prefab's tool lasts for many copies, and undo should take one of them back.
    [[nodiscard]] bool is_busy() const override { return !is_done_ && !is_prefab_; }
    [[nodiscard]] bool is_spent() const override { return is_done_; }
    void cancel() override { is_done_ = is_done_ || !is_prefab_; }

    [[nodiscard]] std::string prompt() const override {
        return is_prefab_
                   ? fmt::format(
                         "Click to place a linked copy. An edit to one changes them all. {} ends.",
                         context().key(hotkey::cancel))
                   : fmt::format("Click to put the copy down on the active layer. {} cancels.",
                                 context().key(hotkey::cancel));
    }

    std::vector<Option> options() override {
        const auto turning = [this](std::string_view label, Hotkey key, const Motion& motion) {
            return Option{fmt::format("{} ({})", label, context().key(key)),
                          [this, motion] { turn(motion); }};
        };
        return {turning("Turn left", hotkey::turn_left, Motion::turn({}, 90)),
                turning("Turn right", hotkey::turn_right, Motion::turn({}, -90)),
                turning("Mirror", hotkey::mirror, Motion::scale({}, {-1, 1}))};
    }

    void draw(Painter& painter) const override {
        if (pointer_ && !is_done_) {
            draw_clip(painter, *ghost_, motion().offset, 0.8);
        }
    }

private:
    [[nodiscard]] const Clip& clip() const {
        return is_prefab_ ? context().prefab : context().clipboard.clip;
    }

    [[nodiscard]] Motion motion() const {
        return pointer_
                   ? motion_to(clip(), turn_, pointer_->at, snap_step(context(), pointer_->shift))
                   : Motion{};
    }

    void shape_ghost() {
        Map map = clip().map;
        move_clip(map, turn_);
        ghost_ = std::make_shared<Plan>(std::move(map));
    }

    bool is_prefab_;
    bool is_done_;
    PlanPtr ghost_;
    Motion turn_;
    std::optional<Pointer> pointer_;
};

} // namespace

std::unique_ptr<Tool> make_paste_tool(EditorContext& context) {
    return std::make_unique<PasteTool>(context, false);
}

std::unique_ptr<Tool> make_prefab_tool(EditorContext& context) {
    return std::make_unique<PasteTool>(context, true);
}

} // namespace lintel::edit
