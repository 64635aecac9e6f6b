// The stair tool: one drag makes a straight, curved or spiral stair.
#include "tools/build_tool.hpp"
#include "tools/hotkeys.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

class StairTool final : public BuildTool {
public:
    explicit StairTool(EditorContext& context) : BuildTool(context), request_(context.stair) {}

    void move(const Pointer& pointer) override {
        const Vec2 at = rounded_to(pointer.at, snap_step(context(), pointer.shift) / 2);
        if (std::exchange(at_, at) != at && is_dragging_) {
            request_.line.b = at;
            show();
        }
    }

    void press(const Pointer& pointer) override {
        if (is_dragging_) {
            return confirm();
        }
        if (at_ && !pointer.is_double) {
            request_.line = {*at_, *at_};
            forget();
            stair_.reset();
            is_dragging_ = true;
        }
    }

    void release(const Pointer& /*pointer*/) override {
        if (is_dragging_ && is_a_drag(request_.line.a, request_.line.b)) {
            confirm();
        }
    }

    void confirm() override {
        if (std::exchange(is_dragging_, false)) {
            finish();
        }
    }

    bool choose_next() override {
        choose(static_cast<StairKind>((slot(request_.kind) + 1) % kind_names.size()));
        revise();
        return true;
    }

    [[nodiscard]] bool is_busy() const override { return is_dragging_; }

    void cancel() override {
        is_dragging_ = false;
        context().document.cancel();
    }

    [[nodiscard]] std::string prompt() const override {
        if (stair_ && (is_dragging_ || can_revise())) {
            return fmt::format("{} steps of {}, from {} to {}.{}", stair_->steps(),
                               format_length(stair_->rise / stair_->steps()),
                               format_length(stair_->base),
                               format_length(stair_->base + stair_->rise),
                               is_dragging_ ? "" : " The bar above still changes them.");
        }
        return fmt::format(
            "Drag from {}. It climbs to the floor that it ends at. {} picks the next kind.",
            request_.kind == StairKind::spiral ? "the middle out to the first step"
                                               : "the foot of the stair to its head",
            context().key(hotkey::stairs));
    }

    std::vector<Option> options() override {
        std::vector<Option> options;
        for (std::size_t i = 0; i < kind_names.size(); ++i) {
            const auto kind = static_cast<StairKind>(i);
            options.push_back(
                choice(kind_names[i], request_.kind == kind, [this, kind] { choose(kind); }));
        }
        options.push_back(number("Rise", request_.rise, "Auto", coordinate_range,
                                 [this](std::optional<double> rise) { request_.rise = rise; }));
        options.push_back(number("Steps", request_.steps, "Auto", stair_steps_range,
                                 [this](std::optional<double> steps) {
                                     request_.steps = steps
                                                          ? std::optional(static_cast<int>(*steps))
                                                          : std::nullopt;
                                 }));
        options.push_back(number("Width", request_.width, "", stair_width_range,
                                 [this](std::optional<double> width) {
                                     request_.width = width.value_or(StairRequest{}.width);
                                 }));
        if (request_.kind != StairKind::straight) {
            const Range turns{15, request_.kind == StairKind::spiral ? 1440.0 : 270.0};
            options.push_back(number(
                "Turn", std::abs(request_.turn), "", turns, [this](std::optional<double> turn) {
                    request_.turn = std::copysign(turn.value_or(90), request_.turn);
                }));
            options.push_back(choice("Left", request_.turn > 0,
                                     [this] { request_.turn = std::abs(request_.turn); }));
            options.push_back(choice("Right", request_.turn < 0,
                                     [this] { request_.turn = -std::abs(request_.turn); }));
        }
        return options;
    }

    void draw(Painter& painter) const override {
        if (is_dragging_ && stair_) {
            for (int i = 0; i < stair_->steps(); ++i) {
                const Segment near = stair_->edges[slot(i)];
                const Segment far = stair_->edges[slot(i + 1)];
                const Segment up{lerp(near.a, near.b, 0.5), lerp(far.a, far.b, 0.5)};
                i + 1 == stair_->steps() ? painter.arrow(up, {colors::hovered, 2})
                                         : painter.line(up, {colors::hovered, 2});
            }
        }
        if (at_) {
            painter.dot(*at_, 7, colors::hovered);
        }
    }

private:
    static constexpr std::array kind_names{"Straight", "Curved", "Spiral"};

    void choose(StairKind kind) {
        request_.kind = kind;
        request_.turn = std::copysign(kind == StairKind::spiral ? 360 : 90, request_.turn);
    }

    Build build() override {
        stair_.reset();
        const Stair& stair = stair_.emplace(
            plan_stair(settled(), context().layers.active, context().layers.level, request_));
        Box reach = empty_box;
        for (const Segment edge : stair.edges) {
            reach = box_around(reach, box_around(edge));
        }
        return {"Build a stair", reach, [stair, layer = context().layers.active](Map& map) {
                    return build_stair(map, layer, stair);
                }};
    }

    StairRequest& request_;
    std::optional<Stair> stair_;
    std::optional<Vec2> at_;
    bool is_dragging_ = false;
};

} // namespace

std::unique_ptr<Tool> make_stair_tool(EditorContext& context) {
    return std::make_unique<StairTool>(context);
}

} // namespace lintel::edit
