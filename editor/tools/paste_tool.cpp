// The paste tool: the clipboard follows the pointer until a click places it.
#include "core/text.hpp"
#include "document/edits/paste.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"
#include "views/plan_view.hpp"

namespace lintel::edit {
namespace {

class PasteTool final : public Tool {
public:
    explicit PasteTool(EditorContext& context) : Tool(context), clip_(context.clipboard.clip.map) {
        for (int i = 0; i < count_of(clip_.map().sectors); ++i) {
            sectors_.push_back(SectorIndex{i});
            bounds_ = box_around(bounds_, clip_.bounds(SectorIndex{i}));
        }
    }

    /// Moves by whole grid steps, so that what was on the grid stays on it.
    void move(const Pointer& pointer) override {
        shift_ = rounded_to(pointer.at - centre_of(bounds_), snap_step(context(), pointer.shift));
    }

    void press(const Pointer& /*pointer*/) override { confirm(); }

    void confirm() override {
        Clipboard& clipboard = context().clipboard;
        const Document& document = context().document;
        const bool is_move =
            document.is_in_effect(clipboard.cut) && !document.is_in_effect(clipboard.put_back);
        Pasted pasted;
        const auto edit = [&](Map& map) {
            pasted = paste(map, clipboard.clip,
                           {context().layers.active, Motion::shift(shift_), is_move});
        };
        if (!context().apply("Paste " + counted(sectors_.size(), "sector"), edit)) {
            return;
        }
        clipboard.put_back = is_move ? document.revision() : clipboard.put_back;
        std::string left_out;
        for (const auto& [kind, count] : pasted.left_out) {
            left_out.append(left_out.empty() ? "" : ", ").append(counted(count, kind));
        }
        if (!left_out.empty()) {
            context().say(
                fmt::format("Pasted without {}, for want of a free side to join.", left_out));
        }
        context().select({.sectors = pasted.sectors});
        cancel();
    }

    [[nodiscard]] bool is_busy() const override { return !is_spent(); }
    [[nodiscard]] bool is_spent() const override { return sectors_.empty(); }
    void cancel() override { sectors_.clear(); }

    [[nodiscard]] std::string prompt() const override {
        return fmt::format("Click to put the copy down. It takes the ground that it covers on the "
                           "active layer. {} cancels.",
                           hotkey::name(hotkey::cancel));
    }

    void draw(Painter& painter) const override {
        draw_ghost(painter, clip_, sectors_, {.offset = with_z(-shift_, 0)}, 0.8);
    }

private:
    Plan clip_;
    std::vector<SectorIndex> sectors_;
    Box bounds_ = empty_box;
    Vec2 shift_;
};

} // namespace

std::unique_ptr<Tool> make_paste_tool(EditorContext& context) {
    return std::make_unique<PasteTool>(context);
}

} // namespace lintel::edit
