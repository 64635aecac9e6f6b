// The shaped portal tool: two clicks on solid walls put a shaped portal between those spots.
// Where a side has openings, it goes on a lower wall, a slab's edge or an upper wall, shrunk to
// fit.
#include "document/edits/solid_walls.hpp"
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
        is_on_opening_ = false;
        const SideIndex side = side_near(context(), pointer.at);
        if (side == SideIndex::none) {
            return;
        }
        const Segment wall = plan().side(side).segment;
        if (const auto at =
                fit_on(wall, rounded_to(pointer.at, snap_step(context(), pointer.shift) / 2),
                       extent_of(pattern_))) {
            const std::optional<SolidWall> solid = solid_wall_at(side, *at);
            is_on_opening_ = !solid;
            if (!solid) {
                return;
            }
            // Just off the wall, which tells the two faces of a free-standing one apart.
            const MapSector& sector = plan().sector(plan().side(side).sector);
            const double floor = height_at(plan().map(), sector, sector.floor, *at);
            hovered_ = Site{{sector.id, tidy(*at + left_of(normalized(wall.b - wall.a))),
                             solid->heights.low - floor},
                            *solid};
        }
    }

    void press(const Pointer& pointer) override {
        if (is_on_opening_) {
            context().accept("There is only an opening there. A shaped portal needs some wall.");
        }
        if (!hovered_ || pointer.is_double) {
            return;
        }
        if (!first_) {
            first_ = hovered_;
            return;
        }
        MapShapedPortal portal = pattern_;
        const double tallest = std::min({first_->room(), hovered_->room(), portal.size.y});
        portal.size = tidy(portal.size * (tallest / portal.size.y));
        portal.a = first_->spot_for(portal.size.y);
        portal.b = hovered_->spot_for(portal.size.y);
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
                                    context().key(hotkey::cancel))
                      : "Click a wall, a step or a slab's edge, where the portal is to be.";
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
        options.push_back({"   Prefer"});
        for (const auto& [label, kind] : {std::pair("Lower wall", SolidKind::lower),
                                          {"Slab's edge", SolidKind::edge},
                                          {"Upper wall", SolidKind::upper}}) {
            options.push_back({label,
                               [this, wanted = kind] {
                                   preferred_ = preferred_ == wanted ? SolidKind::whole : wanted;
                               },
                               preferred_ == kind});
        }
        return options;
    }

    void draw(Painter& painter) const override {
        const auto span = [&](const std::optional<Site>& site) {
            return site ? span_of(plan(), site->spot, extent_of(pattern_)) : std::nullopt;
        };
        const std::optional<Segment> a = span(first_);
        const std::optional<Segment> b = span(hovered_);
        if (a || b) {
            draw_link(painter, a.value_or(b.value_or(Segment{})), b.value_or(a.value_or(Segment{})),
                      false, {colors::portal, 4});
        }
        if (hovered_ && hovered_->wall.kind != SolidKind::whole) {
            constexpr std::array names{"Wall", "Lower wall", "Slab's edge", "Upper wall"};
            const SolidWall& wall = hovered_->wall;
            painter.label(hovered_->spot.at,
                          fmt::format("{}, {} to {}", names.at(slot(wall.kind)),
                                      format_length(wall.heights.low),
                                      format_length(wall.heights.high)),
                          colors::portal, {0, -28});
        }
    }

private:
    /// A place for one end.
    struct Site {
        MapSpot spot; ///< At the foot of the wall.
        SolidWall wall;

        /// The tallest shape that it takes. A whole wall just hides what is over its ceiling.
        [[nodiscard]] double room() const {
            return wall.kind == SolidKind::whole ? all_heights.high : wall.heights.size();
        }

        /// A shape stands on a floor, and is centred on a wall that has none.
        [[nodiscard]] MapSpot spot_for(double height) const {
            const bool hangs = wall.kind == SolidKind::edge || wall.kind == SolidKind::upper;
            return {spot.sector, spot.at, tidy(spot.lift + (hangs ? (room() - height) / 2 : 0))};
        }
    };

    /// The preferred kind of wall, or else the lowest that takes the whole shape, or else the
    /// tallest.
    [[nodiscard]] std::optional<SolidWall> solid_wall_at(SideIndex side, Vec2 at) const {
        const Storey storey =
            shown_storey(plan(), plan().side(side).sector, at, context().layers.level);
        std::vector<SolidWall> walls = solid_walls(plan(), side, at, storey.heights);
        std::erase_if(walls, [](const SolidWall& wall) { return wall.heights.size() < 1; });
        if (walls.empty()) {
            return std::nullopt;
        }
        return std::ranges::max(walls, {}, [&](const SolidWall& wall) {
            return std::pair(wall.kind == preferred_,
                             std::min(wall.heights.size(), pattern_.size.y));
        });
    }

    MapShapedPortal pattern_;
    SolidKind preferred_ = SolidKind::whole;
    std::optional<Site> first_;
    std::optional<Site> hovered_;
    bool is_on_opening_ = false;
};

} // namespace

std::unique_ptr<Tool> make_shaped_portal_tool(EditorContext& context) {
    return std::make_unique<ShapedPortalTool>(context);
}

} // namespace lintel::edit
