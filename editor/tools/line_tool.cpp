// The line tool: draws walls point by point. The curve tool draws a smooth line through the points.
#include "core/angle.hpp"
#include "document/edits/curves.hpp"
#include "document/edits/draw.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

class LineTool final : public Tool {
public:
    LineTool(EditorContext& context, bool is_smooth) : Tool(context), is_smooth_(is_smooth) {}

    void move(const Pointer& pointer) override {
        const bool closes = points_.size() > 2 && length(points_.front() - pointer.at) <=
                                                      context().camera.units_in(pick_distance);
        next_ = closes ? points_.front() : snapped(context(), pointer.at, pointer.shift);
    }

    void press(const Pointer& pointer) override {
        if (!next_ || (pointer.is_double && points_.empty())) {
            return;
        }
        if (!points_.empty() && *next_ == points_.back()) {
            if (points_.size() > 1) {
                confirm();
            }
            return;
        }
        points_.push_back(*next_);
        if (points_.size() > 3 && points_.front() == points_.back()) {
            confirm();
        }
    }

    void confirm() override {
        std::set<SectorId> made;
        const auto edit = [&](Map& map) {
            const std::vector<Vec2> path = is_smooth_ ? spline_through(points_) : points_;
            made = draw_path(map, context().layers.active, path);
            if (is_smooth_) {
                run_textures_along(map, context().layers.active, path);
            }
        };
        if (points_.size() > 1 &&
            context().apply(is_smooth_ ? "Draw a curve" : "Draw lines", edit)) {
            context().select({.sectors = made});
        }
        cancel();
    }

    void step_back() override { points_.resize(points_.empty() ? 0 : points_.size() - 1); }
    [[nodiscard]] bool is_busy() const override { return !points_.empty(); }
    void cancel() override { points_.clear(); }

    [[nodiscard]] std::string prompt() const override {
        if (points_.size() < 2) {
            return points_.empty() ? "Click where the first wall starts."
                                   : "Click where the wall ends.";
        }
        return fmt::format("Click the next corner. The first point closes the loop; {} or a right "
                           "click ends here; {} takes one back.",
                           context().key(hotkey::finish), context().key(hotkey::step_back));
    }

    void draw(Painter& painter) const override {
        if (is_smooth_) {
            return draw_curve(painter);
        }
        for (std::size_t i = 0; i < points_.size(); ++i) {
            if (i > 0) {
                painter.line({points_[i - 1], points_[i]}, {colors::selected, 2});
                painter.measure({points_[i], points_[i - 1]});
            }
            painter.dot(points_[i], i == 0 ? 9 : 6, colors::selected);
        }
        if (next_ && !points_.empty() && *next_ != points_.back()) {
            const double angle = wrap_degrees(angle_of(*next_ - points_.back()));
            painter.line({points_.back(), *next_}, {colors::hovered, 2});
            painter.measure({*next_, points_.back()}, colors::hovered,
                            fmt::format(" at {}°", format_length(angle)));
        }
        if (next_) {
            painter.dot(*next_, 7, colors::hovered);
        }
    }

private:
    void draw_curve(Painter& painter) const {
        std::vector<Vec2> through = points_;
        if (next_ && (through.empty() || *next_ != through.back())) {
            through.push_back(*next_);
        }
        const std::vector<Vec2> path = spline_through(through);
        for (std::size_t i = 1; i < path.size(); ++i) {
            painter.line({path[i - 1], path[i]}, {colors::hovered, 2});
        }
        for (const Vec2 point : through) {
            painter.dot(point, 7, colors::selected);
        }
    }

    bool is_smooth_;
    std::vector<Vec2> points_;
    std::optional<Vec2> next_;
};

} // namespace

std::unique_ptr<Tool> make_line_tool(EditorContext& context) {
    return std::make_unique<LineTool>(context, false);
}

std::unique_ptr<Tool> make_curve_tool(EditorContext& context) {
    return std::make_unique<LineTool>(context, true);
}

} // namespace lintel::edit
