// The connect tool's gesture for flats: click inside one sector, then another or the same, to open
// the floor of the first into the ceiling of the second.
#include "core/angle.hpp"
#include "document/edits/connect_flats.hpp"
#include "map/flat_portals.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"
#include "views/plan_view.hpp"
#include "views/storey_marks.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

class FlatConnectTool final : public Tool {
public:
    using Tool::Tool;

    void move(const Pointer& pointer) override { pointer_ = pointer; }

    void press(const Pointer& pointer) override {
        const std::optional<SectorId> sector = hovered();
        if (first_ && target_) {
            return press_to_cut(*first_, pointer);
        }
        if (!sector) {
            cancel();
            return context().select({});
        }
        if (!first_) {
            first_ = sector;
            turn_ = 0;
            const auto is_open = [&](FlatSide flat) {
                return flat_portal_at(plan().map(), *sector, flat) != nullptr;
            };
            flat_ = is_open(FlatSide::ceiling) && !is_open(FlatSide::floor) ? FlatSide::ceiling
                                                                            : FlatSide::floor;
            return context().select({.sectors = {*sector}});
        }
        const std::vector<FlatFit> fits = fits_into(*sector);
        if (!fits.empty() && !fits.front().portal.scale) {
            return join(fits.front().portal);
        }
        target_ = sector;
        pinned_ = pointer;
    }

    void confirm() override {
        if (!first_ || !target_) {
            return cancel();
        }
        const auto edit = [&, from = *first_, to = *target_](Map& map) {
            cut_and_connect(map, from, flat_, to, placing(from));
        };
        if (context().apply("Connect", edit)) {
            cancel();
        }
    }

    [[nodiscard]] bool is_busy() const override { return first_.has_value(); }

    void cancel() override {
        first_.reset();
        target_.reset();
    }

    [[nodiscard]] std::string prompt() const override {
        if (target_) {
            return fmt::format(
                "Click the outline or press {} to cut it. Click elsewhere to move it. {} cancels.",
                context().key(hotkey::finish), context().key(hotkey::cancel));
        }
        if (first_) {
            return fmt::format("Click the sector whose {} this {} should open into. It may be the "
                               "same one. {} cancels.",
                               flat_names[slot(opposite_flat(flat_))], flat_names[slot(flat_)],
                               context().key(hotkey::cancel));
        }
        return current() != nullptr
                   ? "Connected. Change the portal above, or click a wall or a sector for another."
                   : "Click a wall, or inside a sector to open its floor.";
    }

    std::vector<Option> options() override {
        if (target_) {
            return cutting_options(*target_);
        }
        std::vector<Option> options;
        if (first_) {
            options.push_back({"Open its"});
            for (const FlatSide flat : both_flats) {
                options.push_back({flat == FlatSide::floor ? "Floor" : "Ceiling",
                                   [this, flat] { flat_ = flat; }, flat_ == flat});
            }
        }
        if (const MapFlatPortal* const portal = current()) {
            add_portal_options(*portal, options);
        }
        return options;
    }

    void draw(Painter& painter) const override {
        const std::optional<SectorId> other = target_ ? target_ : hovered();
        if (first_ && other) {
            draw_proposal(painter, *first_, *other);
        } else if (first_ && pointer_) {
            painter.dashes({middle(*first_), pointer_->at}, {colors::portal});
        }
        if (const std::optional<SectorId> marked = first_ ? first_ : other) {
            for (const Segment& side : outline(*marked)) {
                painter.line(side, {colors::portal, first_ ? 3.0 : 2.0, first_ ? 1 : 0.5});
            }
        }
    }

private:
    [[nodiscard]] std::optional<SectorId> hovered() const {
        const SectorIndex sector =
            pointer_ ? sector_at(context(), pointer_->at) : SectorIndex::none;
        return sector == SectorIndex::none ? std::nullopt : std::optional(plan().sector(sector).id);
    }

    [[nodiscard]] std::vector<Segment> outline(SectorId id) const {
        const SectorIndex sector = plan().topology().find(id);
        return sector == SectorIndex::none ? std::vector<Segment>{}
                                           : outline_in_plan(plan(), sector);
    }

    [[nodiscard]] Vec2 middle(SectorId id) const {
        const SectorIndex sector = plan().topology().find(id);
        return sector == SectorIndex::none ? Vec2{} : centre_of(plan().bounds(sector));
    }

    [[nodiscard]] std::vector<FlatFit> fits_into(SectorId target) const {
        return first_ ? fits_between(plan().map(), plan().topology(), *first_, flat_, target)
                      : std::vector<FlatFit>{};
    }

    /// Takes the sector's outline to the pointer, or to where it was put, with its first corner on
    /// the grid.
    [[nodiscard]] Transform placing(SectorId id) const {
        const Pointer pointer = target_ ? pinned_ : pointer_.value_or(Pointer{});
        const std::vector<Segment> sides = outline(id);
        Transform transform{direction_of(turn_)};
        const Vec2 corner = transform.vector(sides.empty() ? Vec2{} : sides.front().a);
        const Vec2 wanted = pointer.at + corner - transform.vector(middle(id));
        transform.offset =
            with_z(rounded_to(wanted, snap_step(context(), pointer.shift)) - corner, 0);
        return transform;
    }

    /// The portal on the selected sector's flat.
    [[nodiscard]] const MapFlatPortal* current() const {
        const std::set<SectorId>& sectors = context().selection.sectors;
        return sectors.empty() ? nullptr : flat_portal_at(plan().map(), *sectors.begin(), flat_);
    }

    /// A click on the outline cuts it, and a click elsewhere moves it there.
    void press_to_cut(SectorId from, const Pointer& pointer) {
        const SectorIndex sector = plan().topology().find(from);
        if (sector != SectorIndex::none &&
            holds(plan().topology().sides_of(sector), placing(from).point_back(pointer.at))) {
            confirm();
        } else if (const std::optional<SectorId> other = hovered()) {
            target_ = other;
            pinned_ = pointer;
        }
    }

    void join(const MapFlatPortal& portal) {
        context().apply("Connect", [&](Map& map) { connect_flats(map, portal); });
        cancel();
    }

    std::vector<Option> cutting_options(SectorId target) {
        std::vector<Option> options{
            {"The outlines differ."},
            {fmt::format("Cut a matching outline ({})", context().key(hotkey::finish)),
             [this] { confirm(); }, true},
            {fmt::format("Turn it ({}°)", turn_), [this] { turn_ = (turn_ + 90) % 360; }}};
        if (const std::vector<FlatFit> fits = fits_into(target); !fits.empty()) {
            options.push_back({fmt::format("Scale by {:.4g}", fits.front().transform.scale),
                               [this, portal = fits.front().portal] { join(portal); }});
        }
        options.push_back({"Cancel", [this] { cancel(); }});
        return options;
    }

    /// An option that replaces the portal, or removes it.
    Option replacing(std::string label, const MapFlatPortal& old, std::optional<MapFlatPortal> next,
                     bool is_on = false) {
        const auto act = [=, this] {
            cancel();
            context().apply(label, [&](Map& map) {
                std::erase(map.flat_portals, old);
                if (next) {
                    map.flat_portals.push_back(*next);
                }
            });
        };
        return {std::move(label), act, is_on};
    }

    void add_portal_options(const MapFlatPortal& portal, std::vector<Option>& options) {
        constexpr std::size_t most_turns_listed = 6;
        if (options.empty()) {
            options.push_back(
                {fmt::format("From {} to {}", to_string(portal.a), to_string(portal.b))});
        }
        const std::vector<FlatFit> fits = fits_of(plan().map(), plan().topology(), portal);
        const std::string turn =
            turn_name(join_flats(plan().map(), plan().topology(), portal).transform);
        for (std::size_t i = 0; i < fits.size() && fits.size() > 1; ++i) {
            const std::string name = turn_name(fits[i].transform);
            if (fits.size() <= most_turns_listed) {
                options.push_back(replacing("Turn " + name, portal, fits[i].portal, name == turn));
            } else if (name == turn) {
                options.push_back(replacing(fmt::format("Next turn ({})", turn), portal,
                                            fits[(i + 1) % fits.size()].portal));
            }
        }
        options.push_back(replacing(
            "One way", portal, MapFlatPortal{portal.a, portal.b, !portal.one_way, portal.scale},
            portal.one_way));
        if (portal.one_way) {
            options.push_back(replacing("Reverse", portal,
                                        MapFlatPortal{portal.b, portal.a, true, portal.scale}));
        }
        options.push_back(replacing("Disconnect", portal, std::nullopt));
    }

    /// The far room shows as a ghost where it will seem to be: under the floor, or over the
    /// ceiling.
    void draw_proposal(Painter& painter, SectorId from, SectorId to) const {
        constexpr std::size_t most_shown = 256;
        const std::vector<FlatFit> fits = target_ ? std::vector<FlatFit>{} : fits_into(to);
        const bool fits_whole = !fits.empty() && !fits.front().portal.scale;
        const Transform transform = fits_whole ? fits.front().transform : placing(from);
        if (const SectorIndex far = plan().topology().find(to);
            far != SectorIndex::none && from != to) {
            draw_ghost(painter, plan(), plan().room_around(far, most_shown), transform, 0.45);
        }
        std::vector<Segment> sides = outline(from);
        for (Segment& side : sides) {
            side = {transform.point(side.a), transform.point(side.b)};
            fits_whole ? painter.line(side, {colors::portal, 3})
                       : painter.dashes(side, {colors::portal, 2});
        }
        painter.tint(sides, colors::portal, 0.25);
        const Segment link{middle(from), transform.point(middle(from))};
        if (link.a != link.b) {
            painter.dashes(link, {colors::portal});
        }
    }

    std::optional<Pointer> pointer_;
    std::optional<SectorId> first_;
    FlatSide flat_ = FlatSide::floor; ///< Of the first sector.
    std::optional<SectorId> target_;  ///< Only while the tool offers to cut an outline in it.
    Pointer pinned_;                  ///< Where that outline was put.
    int turn_ = 0;                    ///< Of that outline, in degrees.
};

} // namespace

std::unique_ptr<Tool> make_flat_connect_tool(EditorContext& context) {
    return std::make_unique<FlatConnectTool>(context);
}

} // namespace lintel::edit
