// The roof tool: a drag along the ridge, or a click for the long way, pitches a roof over the
// selection.
#include "document/edits/heights.hpp"
#include "tools/build_tool.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

class RoofTool final : public BuildTool {
public:
    explicit RoofTool(EditorContext& context)
        : BuildTool(context), sectors_(context.selection.sectors),
          bounds_(bounds_of(settled(), context.selection)), is_choosing_(!sectors_.empty()) {
        if (!is_choosing_) {
            context.accept("Select the rooms and the walls that the roof should cover first.");
            return;
        }
        const Vec2 size = bounds_.high - bounds_.low;
        const Vec2 half = size.x >= size.y ? Vec2{size.x / 2, 0} : Vec2{0, size.y / 2};
        roof_.ridge = {centre_of(bounds_) - half, centre_of(bounds_) + half};
        show();
    }

    void move(const Pointer& pointer) override {
        if (press_ && is_a_drag(press_->at, pointer.at)) {
            const double step = snap_step(context(), pointer.shift) / 2;
            const Segment ridge{rounded_to(press_->at, step), rounded_to(pointer.at, step)};
            if (ridge.a != ridge.b && std::exchange(roof_.ridge, ridge) != ridge) {
                show();
            }
        }
    }

    void press(const Pointer& pointer) override {
        press_ = is_choosing_ ? std::optional(pointer) : std::nullopt;
        forget();
    }

    void release(const Pointer& /*pointer*/) override {
        if (std::exchange(press_, std::nullopt)) {
            confirm();
        }
    }

    void confirm() override { is_choosing_ = is_choosing_ && !finish(); }
    [[nodiscard]] bool is_busy() const override { return is_choosing_; }
    [[nodiscard]] bool is_spent() const override { return !is_choosing_ && !can_revise(); }

    void cancel() override {
        is_choosing_ = false;
        press_.reset();
        context().document.cancel();
    }

    [[nodiscard]] std::string prompt() const override {
        return is_choosing_ ? "Click to keep this ridge, or drag another."
                            : "The bar above still changes the roof.";
    }

    std::vector<Option> options() override {
        return {number("Angle", roof_.degrees, "", {1, 80},
                       [this](std::optional<double> degrees) {
                           roof_.degrees = degrees.value_or(Roof{}.degrees);
                       }),
                number("Eaves", roof_.eaves, "Auto", coordinate_range,
                       [this](std::optional<double> z) { roof_.eaves = z; })};
    }

    void draw(Painter& painter) const override {
        if (is_choosing_) {
            painter.line(roof_.ridge, {colors::hovered, 3});
        }
    }

private:
    Build build() override {
        return {"Add a roof", bounds_, [sectors = sectors_, roof = roof_](Map& map) {
                    return add_roof(map, sectors, roof);
                }};
    }

    std::set<SectorId> sectors_;
    Box bounds_;
    bool is_choosing_;
    Roof roof_;
    std::optional<Pointer> press_;
};

} // namespace

std::unique_ptr<Tool> make_roof_tool(EditorContext& context) {
    return std::make_unique<RoofTool>(context);
}

} // namespace lintel::edit
