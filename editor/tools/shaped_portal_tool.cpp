// The shaped portal tool: two clicks on solid walls put a shaped portal between those spots.
#include "map/placing.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"
#include "views/plan_view.hpp"

namespace lintel::edit {
namespace {

class ShapedPortalTool final : public Tool {
public:
    explicit ShapedPortalTool(EditorContext& context) : Tool(context) { context.select({}); }

    void move(const Pointer& pointer) override {
        hovered_.reset();
        const SideIndex side = side_near(context(), pointer.at);
        if (side == SideIndex::none) {
            return;
        }
        const Segment wall = plan().side(side).segment;
        if (const auto at =
                fit_on(wall, rounded_to(pointer.at, snap_step(context(), pointer.shift) / 2),
                       extent_of(pattern_))) {
            // Just off the wall, which tells the two faces of a free-standing one apart.
            hovered_ = {plan().ref(side).sector, tidy(*at + left_of(normalized(wall.b - wall.a)))};
        }
    }

    void press(const Pointer& pointer) override {
        if (!hovered_ || pointer.is_double) {
            return;
        }
        if (!first_) {
            first_ = hovered_;
            return;
        }
        MapShapedPortal portal = pattern_;
        portal.a = *first_;
        portal.b = *hovered_;
        if (context().apply("Add a shaped portal",
                            [&](Map& map) { map.shaped_portals.push_back(portal); })) {
            context().select(
                {.things = {{&portal_end_kind(), 2 * plan().map().shaped_portals.size() - 2}}});
            if (const SideIndex side = side_at(plan().topology(), portal.a);
                side != SideIndex::none) {
                context().wanted_pose = pose_facing(plan(), side, portal.a.at);
            }
        }
        cancel();
    }

    [[nodiscard]] bool is_busy() const override { return first_.has_value(); }
    void cancel() override { first_.reset(); }

    [[nodiscard]] std::string prompt() const override {
        return first_ ? fmt::format("Click the spot that it should lead to. {} cancels.",
                                    hotkey::name(hotkey::cancel))
                      : "Click a solid wall, where the portal is to be.";
    }

    std::vector<Option> options() override {
        std::vector<Option> options;
        for (const std::string_view shape : outline_names) {
            const auto choose = [this, shape] {
                pattern_.shape = shape;
                pattern_.size = shape == "triangle" || shape == "round" ? Vec2{112, 120}
                                                                        : MapShapedPortal{}.size;
            };
            options.push_back({std::string(shape), choose, pattern_.shape == shape});
        }
        return options;
    }

    void draw(Painter& painter) const override {
        const auto span = [&](const std::optional<MapSpot>& spot) {
            return spot ? span_of(plan(), *spot, extent_of(pattern_)) : std::nullopt;
        };
        const std::optional<Segment> a = span(first_);
        const std::optional<Segment> b = span(hovered_);
        if (a || b) {
            draw_link(painter, a.value_or(b.value_or(Segment{})), b.value_or(a.value_or(Segment{})),
                      false, {colors::portal, 4});
        }
    }

private:
    MapShapedPortal pattern_;
    std::optional<MapSpot> first_;
    std::optional<MapSpot> hovered_;
};

} // namespace

std::unique_ptr<Tool> make_shaped_portal_tool(EditorContext& context) {
    return std::make_unique<ShapedPortalTool>(context);
}

} // namespace lintel::edit
