// Edits to single floors, ceilings and parts of walls, as the 3D view makes them.
#pragma once

#include "asset/materials.hpp"
#include "document/edits/basics.hpp"
#include "document/selection.hpp"
#include "visibility/sweep.hpp"

namespace lintel::edit {

struct SurfaceRef {
    SectorId sector{};
    Part part = Part::floor;
    Wall wall; ///< With the sector on its left; nothing but zeros for a flat.

    friend auto operator<=>(const SurfaceRef&, const SurfaceRef&) = default;

    [[nodiscard]] bool is_flat() const { return part == Part::floor || part == Part::ceiling; }
    [[nodiscard]] SideRef side() const { return {sector, wall}; }
};

using Surfaces = std::set<SurfaceRef>;

bool exists(const Plan& plan, const SurfaceRef& surface);

/// One part of each selected side or sector. For a sector, any part of a wall means all its walls.
Surfaces surfaces_of(const Plan& plan, const Selection& selection, Part part);

/// "floor of sector 3"
std::string describe(const SurfaceRef& surface);

// The surfaces must exist, and `plan` is the map as it is now.

const std::string& material_of(const Plan& plan, const SurfaceRef& surface);
void paint(Map& map, const Surfaces& surfaces, const std::string& material);

/// Flats move, and so do the steps and lintels behind lower and upper walls. Each moves once, with
/// its group. Refuses to push a floor through its ceiling.
void raise(Map& map, const Plan& plan, const Surfaces& surfaces, double rise);

/// Changes the light of the surfaces' sectors, and of their groups.
void brighten(Map& map, const Surfaces& surfaces, int change);

/// Offsets textures right and up (for flats, east and north). An empty `by` resets the offsets.
void offset_textures(Map& map, const Surfaces& surfaces, std::optional<Vec2> by);

/// Aligns the texture seamlessly along all the connected walls that use it.
void align_textures(Map& map, const Plan& plan, const Materials& materials, const SurfaceRef& from);

} // namespace lintel::edit
