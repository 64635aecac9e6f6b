// Changes the heights of whole sectors: gradients, slopes and pitched roofs.
#pragma once

#include "document/edits/basics.hpp"
#include "document/plan.hpp"

namespace lintel::edit {

/// Moves the floor, and leaves the textures of the sector's walls where they were, so that courses
/// of brick run level from one step to the next.
void set_floor_keeping_courses(Map& map, SectorId sector, double z);

/// Raises a ceiling that is lower than z.
void make_headroom(MapSector& sector, double z);

enum class Graded : std::uint8_t { floor, ceiling, light };

double graded_value(const MapSector& sector, Graded what);

/// How far each of the sectors is along the way from `first` (0) to `last` (1). Where walls join
/// those two through the others, it counts sectors, so it follows a winding stair. Otherwise it
/// measures along the line between them.
std::map<SectorId, double> fractions_between(const Plan& plan, const std::set<SectorId>& sectors,
                                             SectorId first, SectorId last);

/// `ends` has the values at 0 and at 1.
void apply_gradient(Map& map, const std::map<SectorId, double>& fractions, Graded what, Range ends);

/// `slab` is both faces of each sector's highest slab.
enum class Sloped : std::uint8_t { floor, ceiling, slab };

/// A plane, by its heights at the ends of a line. It is level across that line.
struct Incline {
    Segment line;
    double from = 0;
    double to = 0;

    /// Upward from a to b.
    [[nodiscard]] double degrees() const;
};

/// The surface that would be sloped. Null if the sector has no slab.
const MapFlat* sloped_flat(const Map& map, const MapSector& sector, Sloped what);

void slope_sectors(Map& map, const std::set<SectorId>& sectors, Sloped what,
                   const Incline& incline);

struct Roof {
    Segment ridge; ///< Its line runs on across all the sectors.
    double degrees = 30;
    std::optional<double> eaves; ///< By default, the top of the highest wall.
};

/// Cuts the sectors along the ridge. Under a sky they get a sloping slab, and walls that reach the
/// eaves rise to meet it as gables. Indoors their ceilings slope. Returns all the pieces.
std::set<SectorId> add_roof(Map& map, std::set<SectorId> sectors, const Roof& roof);

} // namespace lintel::edit
