// Arches: doorways and windows cut through walls, and arches built across open ground.
#pragma once

#include "document/edits/basics.hpp"
#include "document/storey_choice.hpp"

namespace lintel::edit {

enum class ArchShape : std::uint8_t { round, pointed, flat };

struct ArchStyle {
    ArchShape shape = ArchShape::round;
    double width = 64;
    double height = 96; ///< From the sill to the crown.
    double sill = 0;    ///< Over the floor.
};

struct Arch {
    Segment span; ///< On its near face. The arch lies to the right of it.
    double depth = 16;
    ArchShape shape{};
    Range heights;
    std::string floor_material;
    bool is_niche = false; ///< It does not come out on the other side.

    [[nodiscard]] std::vector<Vec2> outline() const;
};

/// The arch that goes through the wall behind a side, as near to `near` as fits, on the shown
/// storey. Refuses if the side is open there.
Arch arch_through(const Plan& plan, SideIndex side, Vec2 near, double step, ShownLevel level,
                  const ArchStyle& style);

/// Opens the arch through whatever is solid. Returns its sectors.
std::set<SectorId> cut_arch(Map& map, const std::string& layer, const Arch& arch);

/// Builds the arch in the open: the ceiling comes down to it, or under a sky it gets a slab.
std::set<SectorId> span_arch(Map& map, const std::string& layer, const Arch& arch);

} // namespace lintel::edit
