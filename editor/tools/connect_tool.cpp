// The connect tool: click one side, then another, to join them with a portal. Clicks inside sectors
// go to the flat connect tool.
#include "core/angle.hpp"
#include "document/edits/connect.hpp"
#include "map/validate.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"
#include "views/plan_view.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

constexpr std::size_t most_ghosts = 256;

/// A side, and where on it the click was, which is where an opening would be cut.
struct End {
    SideRef side;
    Segment segment;
    Vec2 click;
};

/// Makes b's textures and sky carry on from a's.
void match_textures(Map& map, const MapPortal& portal) {
    const Transform across = transform_of(map, portal);
    const MapSector from = sector_in(map, portal.a.sector);
    MapSector& to = sector_in(map, portal.b.sector);
    to.origin = tidy(across.point(from.origin));
    to.north = tidy(wrap_degrees(from.north + angle_of(across.x_axis)));
    to.texture_scale =
        std::clamp(tidy(from.texture_scale * across.scale), scale_range.low, scale_range.high);
}

class ConnectTool final : public Tool {
public:
    explicit ConnectTool(EditorContext& context)
        : Tool(context), flats_(make_flat_connect_tool(context)) {
        context.select({});
    }

    void move(const Pointer& pointer) override {
        pointer_ = pointer;
        flats_->move(pointer);
    }

    void press(const Pointer& pointer) override {
        if (points_at_flats()) {
            return flats_->press(pointer);
        }
        const std::optional<End> end = hovered();
        if (first_ && second_) {
            return confirm();
        }
        if (!end || (first_ && end->side == first_->side)) {
            if (!pointer.is_double) {
                cancel();
                context().select({});
            }
        } else if (!first_) {
            first_ = end;
            context().select({.sides = {end->side}});
        } else if (second_ = end; are_equal(*first_, *end)) {
            finish(Fit::as_is);
        }
    }

    void confirm() override { flats_->is_busy() ? flats_->confirm() : finish(Fit::cut); }
    [[nodiscard]] bool is_busy() const override { return first_.has_value() || flats_->is_busy(); }

    void cancel() override {
        first_.reset();
        second_.reset();
        flats_->cancel();
    }

    [[nodiscard]] std::string prompt() const override {
        if (is_about_flats()) {
            return flats_->prompt();
        }
        if (second_) {
            return fmt::format(
                "The widths differ. Click or press {} to cut the opening shown, or choose "
                "Scale above.",
                context().key(hotkey::finish));
        }
        if (first_) {
            return current() != nullptr
                       ? "Change this portal above, or click another side to "
                         "connect to that instead."
                       : fmt::format("Click the side that it should lead to. {} cancels.",
                                     context().key(hotkey::cancel));
        }
        return current() != nullptr
                   ? fmt::format("Connected. {} plays from the cursor, and {} looks around in 3D.",
                                 context().key(hotkey::play), context().key(hotkey::view_3d))
                   : "Click a wall, from the side where the portal is to be, or inside a sector to "
                     "open its floor.";
    }

    std::vector<Option> options() override {
        if (is_about_flats()) {
            return flats_->options();
        }
        if (first_ && second_) {
            const double a = length(first_->segment);
            const double b = length(second_->segment);
            return {{fmt::format("These sides are {} and {} wide.", format_length(a),
                                 format_length(b))},
                    {fmt::format("Cut a matching opening ({})", context().key(hotkey::finish)),
                     [this] { finish(Fit::cut); }, true},
                    {fmt::format("Scale by {:.4g}", b / a), [this] { finish(Fit::as_is); }},
                    {"Cancel", [this] { cancel(); }}};
        }
        const MapPortal* const portal = current();
        if (portal == nullptr) {
            return {};
        }
        std::vector<Option> options{
            {fmt::format("Portal from sector {} to {}", number_of(portal->a.sector),
                         number_of(portal->b.sector))},
            option(
                "One way", [](Map&, MapPortal& it) { it.one_way = !it.one_way; }, portal->one_way)};
        if (portal->one_way) {
            options.push_back(option("Reverse", [](Map& map, MapPortal& it) { reverse(map, it); }));
        }
        if (portal->a.sector != portal->b.sector) {
            options.push_back(option("Line up textures",
                                     [](Map& map, MapPortal& it) { match_textures(map, it); }));
        }
        options.push_back(option(
            "Disconnect", [](Map& map, MapPortal& it) { std::erase(map.portals, MapPortal(it)); }));
        return options;
    }

    void draw(Painter& painter) const override {
        if (points_at_flats()) {
            return flats_->draw(painter);
        }
        const std::optional<End> other = second_ ? second_ : hovered();
        if (first_ && other && other->side != first_->side) {
            draw_proposal(painter, *first_, *other);
            return;
        }
        if (first_ && pointer_) {
            painter.dashes({lerp(first_->segment.a, first_->segment.b, 0.5), pointer_->at},
                           {colors::portal});
        }
        if (const std::optional<End> end = first_ ? first_ : other) {
            painter.line(end->segment, {colors::portal, 4, first_ ? 1 : 0.7});
            painter.normal(end->segment, 18, {colors::portal, 2.5});
            painter.measure({end->segment.b, end->segment.a}, colors::portal);
        }
    }

private:
    enum class Fit { as_is, cut };

    static bool are_equal(const End& a, const End& b) {
        return std::abs(length(a.segment) - length(b.segment)) <= portal_width_tolerance;
    }

    [[nodiscard]] bool points_at_flats() const {
        return flats_->is_busy() || (!first_ && !hovered());
    }

    [[nodiscard]] bool is_about_flats() const {
        return flats_->is_busy() || !context().selection.sectors.empty();
    }

    [[nodiscard]] std::optional<End> hovered() const {
        const SideIndex side = pointer_ ? side_near(context(), pointer_->at) : SideIndex::none;
        if (!pointer_ || side == SideIndex::none || length(plan().side(side).segment) == 0) {
            return std::nullopt;
        }
        return End{plan().ref(side), plan().side(side).segment, pointer_->at};
    }

    /// The portal on the selected side: the one on the shown storey, if it has several.
    [[nodiscard]] const MapPortal* current() const {
        const std::set<SideRef>& sides = context().selection.sides;
        const SideIndex side =
            sides.empty() ? SideIndex::none : plan().topology().find(*sides.begin());
        if (side == SideIndex::none) {
            return nullptr;
        }
        const std::optional<MapOpening> shown = shown_opening(plan(), side, context().layers.level);
        return shown && shown->portal != nullptr ? shown->portal : plan().portal(side);
    }

    Option option(const std::string& label, void (*change)(Map&, MapPortal&), bool is_on = false) {
        const auto act = [=, this, portal = *current()] {
            cancel();
            context().apply(label, [&](Map& map) {
                if (const auto found = std::ranges::find(map.portals, portal);
                    found != map.portals.end()) {
                    change(map, *found);
                }
            });
        };
        return {label, act, is_on};
    }

    /// What of `end` is left once it has been cut to match `other`.
    [[nodiscard]] Segment opening_of(const End& end, const End& other) const {
        if (are_equal(end, other) || length(end.segment) < length(other.segment)) {
            return end.segment;
        }
        return opening_in(end.segment, length(other.segment), end.click,
                          snap_step(context(), false));
    }

    void finish(Fit fit) {
        if (!first_ || !second_) {
            return cancel();
        }
        MapPortal made;
        const auto edit = [&, a = *first_, b = *second_](Map& map) {
            const auto side_of = [&](const End& end, const End& other) {
                return fit == Fit::cut ? cut_opening(map, end.side, opening_of(end, other))
                                       : end.side;
            };
            made = connect(map, side_of(a, b), side_of(b, a), context().layers.level);
        };
        if (context().apply("Connect", edit)) {
            context().select({.sides = {made.a}});
            if (made.height) {
                context().say(fmt::format(
                    "Connected, with an opening {} high. The inspector has its Height and Lift.",
                    format_length(*made.height)));
            }
        }
        cancel();
    }

    void draw_proposal(Painter& painter, const End& first, const End& second) const {
        const Segment a = opening_of(first, second);
        const Segment b = opening_of(second, first);
        const SectorIndex beyond = plan().topology().find(second.side.sector);
        draw_ghost(painter, plan(), plan().room_around(beyond, most_ghosts),
                   segment_onto(a.a, a.b, b.b, b.a), 0.6);
        for (const End& end : {first, second}) {
            painter.line(end.segment, {colors::portal, 1.5, 0.6});
            painter.measure({end.segment.b, end.segment.a}, colors::portal);
        }
        draw_link(painter, a, b, false, {colors::portal, 4});
    }

    std::unique_ptr<Tool> flats_;
    std::optional<Pointer> pointer_;
    std::optional<End> first_;
    std::optional<End> second_; ///< Only while the tool asks what to do about their widths.
};

} // namespace

std::unique_ptr<Tool> make_connect_tool(EditorContext& context) {
    return std::make_unique<ConnectTool>(context);
}

} // namespace lintel::edit
