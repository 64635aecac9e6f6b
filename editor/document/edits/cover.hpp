// Overlays sectors and loose lines in a planar arrangement, and finds which cover each face.
#pragma once

#include "document/edits/basics.hpp"
#include "map/faces.hpp"

namespace lintel::edit {

struct CoverLine {
    Segment segment;
    std::optional<SectorId> sector; ///< Nothing for a loose line.
    Wall wall;                      ///< With the sector on its left.
    bool stands_free = false;
};

/// The winding numbers of one face. Sectors with a winding number of 0 are left out.
struct Windings {
    std::map<SectorId, int> sectors; ///< Negative inside a hole that has strayed out of its sector.
    int loose = 0;                   ///< Means something only if the loose lines close.
};

class Cover {
public:
    /// Refuses if the lines are too tangled to take apart.
    Cover(const Map& map, std::span<const SectorId> sectors, std::span<const Segment> loose);

    [[nodiscard]] const Arrangement& graph() const { return graph_; }
    [[nodiscard]] const Faces& faces() const { return faces_; }
    [[nodiscard]] const CoverLine& line(LineUse use) const { return lines_[slot(use.line)]; }

    /// `face` may be Faces::outside.
    [[nodiscard]] const Windings& windings(int face) const { return windings_[slot(face + 1)]; }

    /// The vertex of a sector's line that lies at a vertex of the graph; nothing if the line only
    /// passes through.
    [[nodiscard]] std::optional<VertexId> end_at(const CoverLine& line, int vertex) const;

private:
    void wind();

    std::vector<CoverLine> lines_;
    Arrangement graph_;
    Faces faces_;
    std::vector<Windings> windings_; ///< The outside first.
};

} // namespace lintel::edit
