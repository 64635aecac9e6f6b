// A recording of everything that the renderer did for one frame, for the debug views.
#pragma once

#include "render/debug/pixel_lists.hpp"
#include "render/renderer.hpp"

namespace lintel {

/// A copy of a Window. Columns are numbered across both fans, the forward one first.
struct RecordedWindow {
    int first_column = 0;
    std::vector<RowRange> spans; ///< In the fan's own rows.
};

/// A run of columns crossing one sector.
struct RecordedVisit {
    SectorIndex sector{};
    SideIndex entry = SideIndex::none;
    int view = 0;
    RecordedWindow window;
    std::optional<FlatSide> entry_flat;
};

/// Everything seen through one chain of portals. Ordinary openings stay in the same view.
struct RecordedView {
    Transform eye; ///< From the viewer's frame (x ahead, y left) to the sector's.
    int portals = 0;
};

struct RecordedPiece {
    Part part = Part::fog;
    SideIndex side = SideIndex::none;
    MaterialIndex material{};
    int visit = 0;
    int surface = 0; ///< Pieces of one visplane have the same number.
    RecordedWindow window;
};

/// One part of an object or a grate in one view, or the particles, or the water.
struct RecordedOverlay {
    Overlay::Kind kind = Overlay::Kind::object;
    bool is_opaque = false;
    Appearance of;
    int portals = 0;
    const MeshPart* part = nullptr; ///< Null for a sprite or a grate.
    int instance = 0;               ///< Instances are numbered in the order painted.
};

struct Recording {
    Image picture;
    Image spans_alone;     ///< The picture before anything was painted over its spans.
    Image unlit_objects;   ///< With opaque objects. Those lit per pixel are not lit yet.
    Image before_blending; ///< With those lit, but with no water or translucency.
    FrameStatistics statistics;
    std::vector<Fan> fans;
    std::vector<RecordedView> views;
    std::vector<RecordedVisit> visits;
    std::vector<RecordedPiece> pieces; ///< In the order found.
    std::vector<int> shaded_rows;      ///< In the order shaded.
    std::vector<RecordedOverlay> overlays;
    int surfaces = 0;

    // One value for each pixel.
    std::vector<std::uint32_t> stencil;
    std::vector<int> piece_at;
    std::vector<int> span_at;          ///< Row spans are numbered in the order shaded.
    std::vector<int> times_covered;    ///< By column spans.
    std::vector<int> times_shaded;     ///< By row spans.
    std::vector<int> times_painted;    ///< By overlays.
    std::vector<int> object_at;        ///< The opaque overlay that shows, or -1.
    PixelLists other_overlays;         ///< Those masked out, and those blended, in order.
    int pixels_shaded_differently = 0; ///< Whose row span names another surface than their piece.

    [[nodiscard]] int columns() const;

    /// The fan that a column is in, and its number within that fan.
    [[nodiscard]] std::pair<const Fan&, int> locate(int column) const;

    /// The column that a pixel takes its surface from.
    [[nodiscard]] int column_at(int x, int y) const;

    /// A span of a column, in rows of the upright picture.
    [[nodiscard]] RowRange upright(int column, RowRange span) const;
};

Recording record_frame(FrameRenderer& renderer, const Scene& scene, int width, int height);

} // namespace lintel
