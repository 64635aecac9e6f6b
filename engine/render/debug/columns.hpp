// Reports a frame's recording column by column: as data, as text, as JSON and as a web page.
#pragma once

#include "render/debug/explanation.hpp"
#include "render/debug/names.hpp"
#include "render/debug/pictures.hpp"
#include "render/debug/slow_motion.hpp"

namespace lintel {

/// One part's span in one column.
struct ChainSpan {
    int piece = 0;
    RowRange rows; ///< On the upright picture, as is a window.
};

/// A column's crossing of one sector.
struct ChainLink {
    int visit = 0;
    RowRange window;
    double enters = 0; ///< Distance along the ray, in plan and in the viewer's units.
    double leaves = 0;
    std::vector<ChainSpan> spans;
    int parent = -1; ///< The link that it came from. At a fork that is not the one before it.
};

using Chain = std::vector<ChainLink>;

/// A frame's recording, with what is needed to name the things in it.
struct ColumnReport {
    std::string map_name;
    const Scene& scene;
    const Recording& recording;
    std::vector<Chain> chains; ///< By column.
};

ColumnReport report_columns(std::string map_name, const Scene& scene, const Recording& recording);

/// A column's direction in the viewer's frame, of unit length.
Vec2 ray_of(const Recording& recording, int column);

/// From the eye's sector to a visit's.
Transform transform_of(const Recording& recording, const RecordedVisit& visit);

std::string column_text(const ColumnReport& report, int column);
std::string pixel_text(const Recording& recording, const Explanation& explanation, int x, int y);

/// docs/columns.md describes it.
std::string columns_json(const ColumnReport& report);

/// Returns a self-contained HTML page.
std::string columns_page(const Recording& recording, std::string_view json,
                         const Explanation& explanation, const SlowMotion& replay,
                         std::span<const Diagram> diagrams, std::span<const std::string> pngs);

} // namespace lintel
