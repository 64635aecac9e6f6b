// A piece is hidden if most of its boundary is lines that name one sector on both sides.
#include "doom/self_references.hpp"

namespace lintel {
namespace {

/// The face that it borders most by such lines; Faces::outside if it is not hidden.
int surrounding_face(const DoomMap& doom, const Layout& layout, int face) {
    const int own = layout.sector_by_face[slot(face)];
    std::map<int, double> borders;
    double hidden = 0;
    double whole = 0;
    for (const HalfEdge half : layout.faces.faces[slot(face)].half_edges()) {
        const int other = layout.sector_left_of(twin_of(half));
        const Linedef& line = doom.lines[slot(edge_of(layout.plan, half).uses[0].line)];
        const double size = other == own ? 0 : length(segment_of(layout.plan, half));
        whole += size;
        if (other != Layout::the_void && doom.sector_of(line.front) == own &&
            doom.sector_of(line.back) == own) {
            borders[layout.faces.left_of(twin_of(half))] += size;
            hidden += size;
        }
    }
    return 2 * hidden > whole ? std::ranges::max_element(
                                    borders, {}, [](const auto& entry) { return entry.second; })
                                    ->first
                              : Faces::outside;
}

} // namespace

void hide_self_references(Conversion& conversion) {
    constexpr int most_steps = 16;
    std::map<int, int> surroundings;
    for (const MapSector& sector : conversion.map.sectors) {
        const int face = number_of(sector.id) - 1;
        if (const int around = surrounding_face(conversion.doom, conversion.layout, face);
            around != Faces::outside) {
            surroundings[face] = around;
        }
    }
    for (MapSector& sector : conversion.map.sectors) {
        int face = number_of(sector.id) - 1;
        for (int step = 0; step < most_steps && surroundings.contains(face); ++step) {
            face = surroundings.at(face);
        }
        if (face != number_of(sector.id) - 1 && !surroundings.contains(face) &&
            !conversion.is_stacked(sector)) {
            sector.drawn_as = conversion.own_tag(conversion.layout.sector_by_face[slot(face)]);
        }
    }
}

} // namespace lintel
