// Regroups a recording by column, and prints one.
#include "render/debug/columns.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"
#include "map/validate.hpp"

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

double distance_along(Vec2 ray, const Side& side, const Transform& eye) {
    const Vec2 start = eye.point_back(side.a);
    const Vec2 along = eye.vector_back(side.b - side.a);
    const double closing = cross(ray, along);
    return closing == 0 ? length(start) : std::max(cross(start, along) / closing, 0.0);
}

/// Calls `take` with each column of the window that is open, and its rows.
template <class Take>
void for_open_columns(const Recording& recording, const RecordedWindow& window, const Take& take) {
    for (int i = 0; i < count_of(window.spans); ++i) {
        const RowRange span = window.spans[slot(i)];
        if (span.top < span.bottom) {
            take(window.first_column + i, recording.upright(window.first_column + i, span));
        }
    }
}

std::string describe(const Transform& transform) {
    const auto tidy = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    return fmt::format("turn {}, scale {:.4g}, offset ({}, {}, {}){}",
                       tidy(angle_of(transform.x_axis)), transform.scale, tidy(transform.offset.x),
                       tidy(transform.offset.y), tidy(transform.offset.z),
                       transform.flips_y ? ", mirrored" : "");
}

} // namespace

Vec2 ray_of(const Recording& recording, int column) {
    const auto [fan, in_fan] = recording.locate(column);
    const Vec2 ray = normalized(Vec2{1, -fan.slopes[slot(in_fan)]});
    return fan.backward ? -ray : ray;
}

Transform transform_of(const Recording& recording, const RecordedVisit& visit) {
    return visit.view == 0
               ? Transform{}
               : then(inverse(recording.views[0].eye), recording.views[slot(visit.view)].eye);
}

std::string_view name_of(Part part) {
    constexpr std::array names{"ceiling", "upper", "wall", "lower", "floor", "haze"};
    return names[slot(part)];
}

std::string_view material_of(const ColumnReport& report, const RecordedPiece& piece) {
    return piece.part == Part::fog ? ""
                                   : std::string_view(report.scene.materials[piece.material].name);
}

ColumnReport report_columns(std::string map_name, const Scene& scene, const Recording& recording) {
    std::vector<Chain> chains(slot(recording.columns()));
    const auto distance = [&](int column, SideIndex side, const RecordedVisit& visit) {
        return side == SideIndex::none
                   ? 0
                   : distance_along(ray_of(recording, column), scene.world.side(side),
                                    recording.views[slot(visit.view)].eye);
    };
    int piece = 0;
    for (int index = 0; index < count_of(recording.visits); ++index) {
        const RecordedVisit& visit = recording.visits[slot(index)];
        for_open_columns(recording, visit.window, [&](int column, RowRange rows) {
            Chain& chain = chains[slot(column)];
            const double enters = distance(column, visit.entry, visit);
            if (!chain.empty()) {
                chain.back().leaves = enters;
            }
            chain.push_back({index, rows, enters, enters, {}});
        });
        for (; piece < count_of(recording.pieces) && recording.pieces[slot(piece)].visit == index;
             ++piece) {
            const RecordedPiece& found = recording.pieces[slot(piece)];
            for_open_columns(recording, found.window, [&](int column, RowRange rows) {
                ChainLink& link = chains[slot(column)].back();
                link.spans.push_back({piece, rows});
                link.leaves = std::max(link.enters, distance(column, found.side, visit));
            });
        }
    }
    return {std::move(map_name), scene, recording, std::move(chains)};
}

std::string column_text(const ColumnReport& report, int column) {
    const Recording& recording = report.recording;
    const World& world = report.scene.world;
    const double heading =
        wrap_degrees(report.scene.viewpoint.yaw + angle_of(ray_of(recording, column)));
    std::string text =
        fmt::format("column {} of {}, heading {:.2f} degrees; rows are [top, bottom)\n", column,
                    recording.columns(), heading);
    int view = 0;
    for (const ChainLink& link : report.chains[slot(column)]) {
        const RecordedVisit& visit = recording.visits[slot(link.visit)];
        if (std::exchange(view, visit.view) != visit.view) {
            text += fmt::format("through portal {}: {}\n", recording.views[slot(view)].portals,
                                describe(transform_of(recording, visit)));
        }
        const std::string entry = visit.entry == SideIndex::none
                                      ? "from the eye"
                                      : "by wall " + to_string(world.detail(visit.entry).wall);
        text += fmt::format("sector {} {}: window [{}, {}), distance {:.1f} to {:.1f}\n",
                            number_of(world.sector(visit.sector).id), entry, link.window.top,
                            link.window.bottom, link.enters, link.leaves);
        for (const ChainSpan& span : link.spans) {
            const RecordedPiece& piece = recording.pieces[slot(span.piece)];
            text += fmt::format("  {:<7} [{}, {})  {}\n", name_of(piece.part), span.rows.top,
                                span.rows.bottom, printable(material_of(report, piece)));
        }
    }
    return text;
}

} // namespace lintel
