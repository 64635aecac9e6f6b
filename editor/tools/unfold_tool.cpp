// The unfold tool: shows what lies beyond portals, as seen from the pointer's position.
#include "tools/pick.hpp"
#include "tools/tool.hpp"
#include "views/unfolded_view.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

class UnfoldTool final : public Tool {
public:
    explicit UnfoldTool(EditorContext& context) : Tool(context) {
        if (!context.selection.sectors.empty()) {
            const SectorId id = *context.selection.sectors.begin();
            eye_ = {id, roomiest_point(plan().topology().sides_of(plan().topology().find(id)))};
        } else if (!plan().map().sectors.empty()) {
            const Placement start = start_kind().placement(plan().map(), 0);
            stand_in(sector_under(plan().topology(), start), start.at);
        }
    }

    void move(const Pointer& pointer) override {
        if (!is_pinned_) {
            stand_in(sector_at(context(), pointer.at), pointer.at);
        }
    }

    void press(const Pointer& pointer) override {
        is_pinned_ = !is_pinned_;
        move(pointer);
    }

    [[nodiscard]] bool is_busy() const override { return false; }
    void cancel() override {}

    [[nodiscard]] std::string prompt() const override {
        if (!eye_) {
            return "Point at a sector to see what lies beyond its portals.";
        }
        return fmt::format(
            "Unfolded from sector {}: what is in sight is bright. Click to {} the eye; {} ends.",
            number_of(eye_->sector), is_pinned_ ? "free" : "pin", context().key(hotkey::cancel));
    }

    void draw(Painter& painter) const override {
        if (eye_) {
            draw_unfolded(painter, *context().analysis, eye_->sector, eye_->at,
                          on_shown_storey(context(), {eye_->sector, eye_->at}).eye_z);
        }
    }

private:
    struct Eye {
        SectorId sector{};
        Vec2 at;
    };

    void stand_in(SectorIndex sector, Vec2 at) {
        if (sector != SectorIndex::none) {
            eye_ = {plan().sector(sector).id, at};
        }
    }

    std::optional<Eye> eye_;
    bool is_pinned_ = false;
};

} // namespace

std::unique_ptr<Tool> make_unfold_tool(EditorContext& context) {
    return std::make_unique<UnfoldTool>(context);
}

} // namespace lintel::edit
