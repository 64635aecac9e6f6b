// The shape tools: draw rectangles and ellipses, by a drag or by two clicks.
#include "document/edits/draw.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

enum class Shape { rectangle, ellipse };

class ShapeTool final : public Tool {
public:
    ShapeTool(EditorContext& context, Shape shape) : Tool(context), shape_(shape) {}

    void move(const Pointer& pointer) override {
        corner_ = snapped(context(), pointer.at, pointer.shift);
        if (first_ && pointer.ctrl) {
            const Vec2 size = *corner_ - *first_;
            const double side = std::max(std::abs(size.x), std::abs(size.y));
            corner_ = *first_ + Vec2{std::copysign(side, size.x), std::copysign(side, size.y)};
        }
    }

    void press(const Pointer& pointer) override {
        if (first_) {
            finish();
        } else if (!pointer.is_double) {
            first_ = corner_;
        }
    }

    void release(const Pointer& /*pointer*/) override { finish(); }
    [[nodiscard]] bool is_busy() const override { return first_.has_value(); }
    void cancel() override { first_.reset(); }

    [[nodiscard]] std::string prompt() const override {
        if (first_) {
            return fmt::format("Now the opposite corner. Ctrl makes a {}; {} cancels.",
                               shape_ == Shape::ellipse ? "circle" : "square",
                               context().key(hotkey::cancel));
        }
        return plan().map().sectors.size() >= 2 && plan().map().portals.empty()
                   ? fmt::format(
                         "Drag out another room, or press {} to connect two walls with a portal.",
                         context().key(hotkey::connect))
                   : fmt::format("Drag out {}, or click two opposite corners.", noun());
    }

    std::vector<Option> options() override {
        std::vector<Option> options;
        if (shape_ == Shape::ellipse) {
            options.push_back({"Sides"});
            for (const int sides : {6, 8, 12, 16, 24, 32, 64}) {
                options.push_back(
                    {std::to_string(sides), [this, sides] { sides_ = sides; }, sides == sides_});
            }
        }
        return options;
    }

    void draw(Painter& painter) const override {
        if (const std::optional<Box> box = extent()) {
            const std::vector<Vec2> points = outline(*box);
            for (std::size_t i = 1; i < points.size(); ++i) {
                painter.line({points[i - 1], points[i]}, {colors::hovered, 2});
            }
            painter.measure({{box->high.x, box->low.y}, box->low}, colors::hovered);
            painter.measure({box->high, {box->high.x, box->low.y}}, colors::hovered);
        }
        for (const std::optional<Vec2>& corner : {first_, corner_}) {
            if (corner) {
                painter.dot(*corner, 7, colors::hovered);
            }
        }
    }

private:
    [[nodiscard]] std::string_view noun() const {
        return shape_ == Shape::ellipse ? "an ellipse" : "a rectangle";
    }

    /// Nothing until the corners enclose something.
    [[nodiscard]] std::optional<Box> extent() const {
        if (!first_ || !corner_ || first_->x == corner_->x || first_->y == corner_->y) {
            return std::nullopt;
        }
        return box_around({*first_, *corner_});
    }

    [[nodiscard]] std::vector<Vec2> outline(const Box& box) const {
        return shape_ == Shape::ellipse ? ellipse_in(box, sides_) : rectangle_in(box);
    }

    void finish() {
        const std::optional<Box> box = extent();
        if (!box) {
            return;
        }
        std::set<SectorId> made;
        if (context().apply(fmt::format("Draw {}", noun()), [&](Map& map) {
                made = draw_path(map, context().layers.active, outline(*box));
            })) {
            context().select({.sectors = made});
        }
        cancel();
    }

    Shape shape_;
    int sides_ = 16;
    std::optional<Vec2> first_;
    std::optional<Vec2> corner_;
};

} // namespace

std::unique_ptr<Tool> make_rectangle_tool(EditorContext& context) {
    return std::make_unique<ShapeTool>(context, Shape::rectangle);
}

std::unique_ptr<Tool> make_ellipse_tool(EditorContext& context) {
    return std::make_unique<ShapeTool>(context, Shape::ellipse);
}

} // namespace lintel::edit
