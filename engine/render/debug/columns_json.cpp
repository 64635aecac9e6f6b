// Writes columns.json, one column to a line.
#include "render/debug/columns.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"

#include <map>

namespace lintel {
namespace {

template <class Items, class Format>
std::string list_of(const Items& items, const Format& format, std::string_view separator = ",") {
    std::string text = "[";
    for (const auto& item : items) {
        text.append(text.size() > 1 ? separator : "").append(format(item));
    }
    return text + "]";
}

/// Rounds away the noise that the eye's nudge and rounding leave in the last digits.
double tidy(double value) {
    return std::round(value * 1e4) / 1e4 + 0.0;
}

class JsonWriter {
public:
    explicit JsonWriter(const ColumnReport& report)
        : report_(report), recording_(report.recording), world_(report.scene.world) {
        for (const RecordedVisit& visit : recording_.visits) {
            if (rooms_.emplace(std::pair(visit.view, visit.sector), count_of(rooms_)).second) {
                first_visits_.push_back(&visit);
            }
        }
    }

    [[nodiscard]] std::string document() const {
        const Viewpoint& from = report_.scene.viewpoint;
        const FrameStatistics& counts = recording_.statistics;
        return fmt::format(
            R"({{"format":1,"map":{},"width":{},"height":{},)"
            R"("eye":{{"sector":{},"pos":[{},{},{}],"yaw":{},"pitch":{},"fov":{}}},)"
            R"("statistics":{{"visits":{},"pieces":{},"surfaces":{},"row_spans":{},)"
            R"("deepest_portal":{},"columns_over_budget":{}}},)"
            "\n\"fans\":{},\n\"plan\":{},\n\"columns\":{}}}\n",
            quote(report_.map_name), recording_.picture.width, recording_.picture.height,
            number_of(world_.sector(from.eye.sector).id), from.eye.position.x, from.eye.position.y,
            from.eye.position.z, from.yaw, from.pitch, report_.scene.projection.fov,
            counts.sweep.visits, recording_.pieces.size(), recording_.surfaces, counts.spans,
            counts.sweep.deepest, counts.sweep.columns_over_budget, list_of(recording_.fans, fan),
            list_of(
                first_visits_, [&](const RecordedVisit* visit) { return room(*visit); }, ",\n"),
            list_of(report_.chains, [&](const Chain& chain) { return column(chain); }, ",\n"));
    }

private:
    static std::string fan(const Fan& fan) {
        return fmt::format(R"({{"backward":{},"columns":{},"rows":[{},{}],"spread":[{},{}]}})",
                           fan.backward, fan.columns(), fan.first_row, fan.end_row,
                           fan.spread[slot(fan.first_row)], fan.spread[slot(fan.end_row - 1)]);
    }

    [[nodiscard]] std::string ends_of(const Side& side, const RecordedVisit& visit) const {
        const Transform& eye = recording_.views[slot(visit.view)].eye;
        const Vec2 a = eye.point_back(side.a);
        const Vec2 b = eye.point_back(side.b);
        return fmt::format("{},{},{},{}", tidy(a.x), tidy(a.y), tidy(b.x), tidy(b.y));
    }

    [[nodiscard]] std::string room(const RecordedVisit& visit) const {
        const auto wall = [&](const Side& side) {
            const char* const open = side.portal == PortalIndex::none ? "open" : "portal";
            return fmt::format(R"([{},"{}"])", ends_of(side, visit),
                               side.is_open() ? open : "solid");
        };
        const int id = number_of(world_.sector(visit.sector).id);
        return fmt::format(R"({{"sector":{},"color":"{}","walls":{}}})", id,
                           format_color(label_color(id)),
                           list_of(world_.sides_of(visit.sector), wall));
    }

    [[nodiscard]] std::string span(const ChainSpan& span) const {
        const RecordedPiece& piece = recording_.pieces[slot(span.piece)];
        return fmt::format(
            R"({{"part":"{}","top":{},"bottom":{},"material":{},"surface":{},"order":{}}})",
            name_of(piece.part), span.rows.top, span.rows.bottom,
            quote(material_name(report_.scene, piece)), piece.surface, span.piece);
    }

    [[nodiscard]] std::string link(const ChainLink& link) const {
        const RecordedVisit& visit = recording_.visits[slot(link.visit)];
        const Transform to = transform_of(recording_, visit);
        std::string entry = "null";
        std::string entry_line = entry;
        if (visit.entry != SideIndex::none) {
            const Wall wall = world_.detail(visit.entry).wall;
            entry = fmt::format("[{},{}]", number_of(wall.from), number_of(wall.to));
            entry_line = fmt::format("[{}]", ends_of(world_.side(visit.entry), visit));
        }
        return fmt::format(
            R"({{"sector":{},"storey":{},"parent":{},"entry":{},"entry_line":{},"entry_flat":{},)"
            R"("portals":{},"window":[{},{}],"distance":[{},{}],"plan":{},)"
            R"("transform":{{"turn":{},"scale":{:.9g},"offset":[{},{},{}],"mirrored":{}}},"spans":{}}})",
            number_of(world_.sector(visit.sector).id), storey_number(world_, visit.sector),
            link.parent < 0 ? "null" : std::to_string(link.parent), entry, entry_line,
            visit.entry_flat ? quote(flat_names[slot(*visit.entry_flat)]) : "null",
            recording_.views[slot(visit.view)].portals, link.window.top, link.window.bottom,
            tidy(link.enters), tidy(link.leaves), rooms_.at({visit.view, visit.sector}),
            tidy(angle_of(to.x_axis)), to.scale, tidy(to.offset.x), tidy(to.offset.y),
            tidy(to.offset.z), to.flips_y || to.flips_z,
            list_of(link.spans, [&](const ChainSpan& each) { return span(each); }));
    }

    [[nodiscard]] std::string column(const Chain& chain) const {
        const int number = static_cast<int>(&chain - report_.chains.data());
        const auto [fan, in_fan] = recording_.locate(number);
        return fmt::format(R"({{"column":{},"backward":{},"slope":{},"chain":{}}})", number,
                           fan.backward, fan.slopes[slot(in_fan)],
                           list_of(chain, [&](const ChainLink& each) { return link(each); }));
    }

    const ColumnReport& report_;
    const Recording& recording_;
    const World& world_;
    std::map<std::pair<int, SectorIndex>, int> rooms_; ///< Entries of the plan, by view and sector.
    std::vector<const RecordedVisit*> first_visits_;
};

} // namespace

std::string columns_json(const ColumnReport& report) {
    return JsonWriter(report).document();
}

} // namespace lintel
