// The arc tool: draws an arc through three points or, with walls selected, bends them.
#include "core/text.hpp"
#include "document/edits/curves.hpp"
#include "document/edits/draw.hpp"
#include "tools/build_tool.hpp"
#include "tools/hotkeys.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

class ArcTool final : public BuildTool {
public:
    explicit ArcTool(EditorContext& context)
        : BuildTool(context), sides_(context.selection.sides), is_bending_(!sides_.empty()) {
        if (is_bending_) {
            chord_ = segment_of(settled().map(), sides_.begin()->wall);
            points_ = 2;
        }
    }

    void move(const Pointer& pointer) override {
        at_ = snapped(context(), pointer.at, pointer.shift);
        if (points_ == 1) {
            chord_.b = *at_;
        } else if (points_ == 2) {
            const double step = snap_step(context(), pointer.shift) / 2;
            const double bulge = std::round(bulge_through(chord_, pointer.at) / step) * step;
            if (std::exchange(bulge_, bulge) != bulge && is_bending_) {
                show();
            }
        }
    }

    void press(const Pointer& /*pointer*/) override {
        if (points_ == 2) {
            confirm();
        } else if (points_ == 1 && chord_.a != chord_.b) {
            points_ = 2;
        } else if (points_ == 0 && at_) {
            chord_ = {*at_, *at_};
            forget();
            is_bending_ = false;
            bulge_ = 0;
            points_ = 1;
        }
    }

    void release(const Pointer& /*pointer*/) override {
        points_ = points_ == 1 && is_a_drag(chord_.a, chord_.b) ? 2 : points_;
    }

    void confirm() override {
        if (std::exchange(points_, 0) == 2) {
            finish();
        }
    }

    [[nodiscard]] bool is_busy() const override { return points_ > 0; }

    void cancel() override {
        points_ = 0;
        context().document.cancel();
    }

    [[nodiscard]] std::string prompt() const override {
        if (points_ == 2) {
            return fmt::format("Move to bend {}, and click. It bulges by {}. {} cancels.",
                               is_bending_ ? "the walls" : "the arc",
                               format_length(std::abs(bulge_)), context().key(hotkey::cancel));
        }
        return points_ == 1
                   ? "Click where the arc ends."
                   : "Drag from one end of the arc to the other. To bend walls, select them first.";
    }

    std::vector<Option> options() override {
        const std::optional<double> shown =
            segments_ > 0 ? std::optional<double>(segments_) : std::nullopt;
        return {number("Segments", shown, "Auto", curve_segments_range,
                       [this](std::optional<double> count) {
                           segments_ = static_cast<int>(count.value_or(0));
                       })};
    }

    void draw(Painter& painter) const override {
        if (points_ > 0 && !is_bending_) {
            const std::vector<Vec2> arc = arc_between(chord_, bulge_, segments_);
            for (std::size_t i = 1; i < arc.size(); ++i) {
                painter.line({arc[i - 1], arc[i]}, {colors::hovered, 2});
                painter.dot(arc[i - 1], 5, colors::hovered);
            }
        }
        if (points_ > 0) {
            painter.dashes(chord_, {colors::hovered, 1, 0.6});
            painter.measure(chord_, colors::hovered);
        }
        if (at_ && points_ < 2) {
            painter.dot(*at_, 7, colors::hovered);
        }
    }

private:
    Build build() override {
        if (!is_bending_) {
            const std::vector<Vec2> arc = arc_between(chord_, bulge_, segments_);
            return {"Draw an arc", reach_of(arc), [arc, layer = context().layers.active](Map& map) {
                        std::set<SectorId> made = draw_path(map, layer, arc);
                        run_textures_along(map, layer, arc);
                        return made;
                    }};
        }
        const double ratio = length(chord_) > 0 ? bulge_ / length(chord_) : 0;
        Box reach = empty_box;
        for (const SideRef& side : sides_) {
            const Segment wall = segment_of(settled().map(), side.wall);
            reach = box_around(reach, reach_of(arc_between(wall, ratio * length(wall), segments_)));
        }
        return {"Bend " + counted(sides_.size(), "wall"), reach,
                [sides = sides_, ratio, segments = segments_](Map& map) {
                    bend_sides(map, sides, ratio, segments);
                    return std::set<SectorId>{};
                }};
    }

    std::set<SideRef> sides_;
    bool is_bending_;
    int points_ = 0; ///< How many ends of the chord are fixed.
    Segment chord_;
    double bulge_ = 0;
    int segments_ = 0;
    std::optional<Vec2> at_;
};

} // namespace

std::unique_ptr<Tool> make_arc_tool(EditorContext& context) {
    return std::make_unique<ArcTool>(context);
}

} // namespace lintel::edit
