// Regroups a recording by column, and prints a column or a pixel.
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
                       transform.flips_y || transform.flips_z ? ", mirrored" : "");
}

std::string entry_of(const World& world, const RecordedVisit& visit) {
    if (visit.entry_flat) {
        return fmt::format("by its {}", flat_names[slot(*visit.entry_flat)]);
    }
    return visit.entry == SideIndex::none ? "from the eye"
                                          : "by wall " + to_string(world.detail(visit.entry).wall);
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
            // The sweep is depth first, and the windows of two branches never overlap.
            int parent = count_of(chain) - 1;
            while (parent > 0 && (rows.top < chain[slot(parent)].window.top ||
                                  rows.bottom > chain[slot(parent)].window.bottom)) {
                parent = chain[slot(parent)].parent;
            }
            if (parent >= 0 && !visit.entry_flat) {
                chain[slot(parent)].leaves = enters;
            }
            chain.push_back({index, rows, enters, enters, {}, parent});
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
    const Chain& chain = report.chains[slot(column)];
    const auto visit_of = [&](int link) -> const RecordedVisit& {
        return recording.visits[slot(chain[slot(link)].visit)];
    };
    const auto portals_of = [&](int link) {
        return link < 0 ? 0 : recording.views[slot(visit_of(link).view)].portals;
    };
    for (int i = 0; i < count_of(chain); ++i) {
        const ChainLink& link = chain[slot(i)];
        const RecordedVisit& visit = visit_of(i);
        if (link.parent != i - 1) {
            const RowRange from = chain[slot(link.parent)].window;
            text += fmt::format("fork: back to {}, window [{}, {})\n",
                                sector_label(world, visit_of(link.parent).sector), from.top,
                                from.bottom);
        }
        if (portals_of(i) != portals_of(link.parent)) {
            text += fmt::format("through portal {}: {}\n", portals_of(i),
                                describe(transform_of(recording, visit)));
        }
        text += fmt::format("{} {}: window [{}, {}), distance {:.1f} to {:.1f}\n",
                            sector_label(world, visit.sector), entry_of(world, visit),
                            link.window.top, link.window.bottom, link.enters, link.leaves);
        for (const ChainSpan& span : link.spans) {
            const RecordedPiece& piece = recording.pieces[slot(span.piece)];
            text += fmt::format("  {:<7} [{}, {})  {}\n", name_of(piece.part), span.rows.top,
                                span.rows.bottom, printable(material_name(report.scene, piece)));
        }
    }
    return text;
}

std::string pixel_text(const Recording& recording, const Explanation& explanation, int x, int y) {
    std::string text =
        fmt::format("pixel {},{} is {}, in column {}\n", x, y,
                    format_color(recording.picture.at(x, y)), recording.column_at(x, y));
    for (const int number : explanation.lines_at.of(slot(y * recording.picture.width + x))) {
        const Explanation::Line& line = explanation.lines[slot(number)];
        text += fmt::format("  {:<7} {}\n", line.kind, line.text);
    }
    return text;
}

} // namespace lintel
