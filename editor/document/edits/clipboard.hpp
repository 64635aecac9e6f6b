// Copying sectors, walls and objects out of a map.
#pragma once

#include "document/edits/basics.hpp"
#include "document/edits/host.hpp"
#include "document/plan.hpp"
#include "document/selection.hpp"

namespace lintel::edit {

/// In a clip, it stands for whichever sector lies in front of an outer face: the side of a
/// neighbour that looks at the copied sectors, such as the face of a raised block.
constexpr SectorId surrounding_sector{-2};

/// The same for objects and walls that were copied without their sectors: it stands for whichever
/// sector they are put down in.
constexpr SectorId loose_sector{-3};

struct Clip {
    /// The sectors, with all that stands in them or on their outer faces, and the triggers and
    /// definitions that those use. A portal or a door may also name a sector that stayed behind.
    Map map;
    std::map<SideRef, Segment> far_sides; ///< Where the sides of those sectors were.
    bool has_start = false;
    bool is_foreign = false; ///< It came from another map, so those sectors are not there.
    std::optional<Host> host;
    double ground = 0; ///< The floor that its loose objects stood on.

    [[nodiscard]] bool has_loose_walls() const { return map.sectors.empty() && !map.sides.empty(); }
    [[nodiscard]] bool is_empty() const {
        return map.sectors.empty() && map.sides.empty() && objects_in(map).empty();
    }
    [[nodiscard]] Box bounds() const;

    /// "3 sectors"
    [[nodiscard]] std::string describe() const;
};

/// A face that shows its own room's walls is `pinned` to that material, to look the same anywhere.
enum class OuterFaces { pinned, as_they_are };

/// The sectors that are wholly selected and the selected objects; or, if there are none, the walls.
Clip copy_selection(const Plan& plan, const Selection& selection,
                    OuterFaces faces = OuterFaces::pinned);

/// Takes the textures and the triggers off the sectors' outer faces.
void reset_outer_faces(Map& map, const Plan& plan, const std::set<SectorId>& sectors);

/// For a cut: takes the triggers off the sectors' outer faces, as they go with the clip.
void unhook_outer_faces(Map& map, const Plan& plan, const std::set<SectorId>& sectors);

} // namespace lintel::edit
