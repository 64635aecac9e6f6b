// The inset tool: the pointer sets the width of a band inside the selection's outline, or outside.
#include "document/edits/offset.hpp"
#include "tools/build_tool.hpp"
#include "tools/hotkeys.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

class InsetTool final : public BuildTool {
public:
    explicit InsetTool(EditorContext& context) : BuildTool(context) {
        const std::set<SectorId> sectors = with_contents(settled(), context.selection.sectors);
        borders_ = borders_of(settled(), sectors);
        is_choosing_ = !borders_.empty();
        if (is_choosing_) {
            layer_ = find_sector(settled().map(), *sectors.begin())->layer;
        } else {
            context.accept("Select the sectors to inset or outset first.");
        }
    }

    void move(const Pointer& pointer) override {
        if (!is_choosing_) {
            return;
        }
        double nearest = max_coordinate;
        int winding = 0;
        for (const std::vector<Vec2>& border : borders_) {
            for (std::size_t i = 0; i < border.size(); ++i) {
                const Segment wall{border[i], border[(i + 1) % border.size()]};
                nearest = std::min(nearest, distance_to(wall, pointer.at));
                winding += winding_contribution(wall, pointer.at);
            }
        }
        const double step = snap_step(context(), pointer.shift) / 4;
        const double distance =
            std::max(std::round(nearest / step), 1.0) * (winding > 0 ? step : -step);
        if (std::exchange(pointed_, distance) != distance) {
            distance_ = distance;
            show();
        }
    }

    void press(const Pointer& /*pointer*/) override { confirm(); }

    void confirm() override {
        if (is_choosing_) {
            is_choosing_ = !finish();
        } else {
            forget();
        }
    }

    [[nodiscard]] bool is_busy() const override { return is_choosing_; }
    [[nodiscard]] bool is_spent() const override { return !is_choosing_ && !can_revise(); }

    void cancel() override {
        is_choosing_ = false;
        context().document.cancel();
    }

    [[nodiscard]] std::string prompt() const override {
        return is_choosing_
                   ? fmt::format("Point inside the outline to inset it, or outside to outset it, "
                                 "and click. {} cancels.",
                                 context().key(hotkey::cancel))
                   : "The band is selected. Give it a Wall height above to raise it as walls.";
    }

    std::vector<Option> options() override {
        const std::optional<double> height =
            wall_height_ > 0 ? std::optional(wall_height_) : std::nullopt;
        return {number("Wall height", height, "None", {0, extent_range.high},
                       [this](std::optional<double> typed) { wall_height_ = typed.value_or(0); }),
                number("Width", std::abs(distance_), "", extent_range,
                       [this](std::optional<double> typed) {
                           distance_ = std::copysign(typed.value_or(16), distance_);
                       }),
                choice("Inset", distance_ > 0, [this] { distance_ = std::abs(distance_); }),
                choice("Outset", distance_ < 0, [this] { distance_ = -std::abs(distance_); })};
    }

    void draw(Painter& /*painter*/) const override {}

private:
    Build build() override {
        Box reach = empty_box;
        for (const std::vector<Vec2>& border : borders_) {
            reach = box_around(
                reach, box_around(reach_of(border), reach_of(offset_border(border, distance_))));
        }
        return {fmt::format("{} by {}", distance_ > 0 ? "Inset" : "Outset",
                            format_length(std::abs(distance_))),
                reach,
                [layer = layer_, borders = borders_, distance = distance_, height = wall_height_](
                    Map& map) { return add_band(map, layer, borders, distance, height); }};
    }

    std::vector<std::vector<Vec2>> borders_;
    std::string layer_;
    double pointed_ = 0;
    double distance_ = 16;
    double wall_height_ = 0;
    bool is_choosing_ = false;
};

} // namespace

std::unique_ptr<Tool> make_inset_tool(EditorContext& context) {
    return std::make_unique<InsetTool>(context);
}

} // namespace lintel::edit
