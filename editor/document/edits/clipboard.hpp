// Copying sectors out of a map.
#pragma once

#include "document/edits/basics.hpp"
#include "document/plan.hpp"

namespace lintel::edit {

/// In a clip, it stands for whichever sector lies in front of an outer face: the side of a
/// neighbour that looks at the copied sectors, such as the face of a raised block.
constexpr SectorId surrounding_sector{-2};

struct Clip {
    /// The sectors, with all that stands in them or on their outer faces, and the triggers and
    /// definitions that those use. A portal or a door may also name a sector that stayed behind.
    Map map;
    std::map<SideRef, Segment> far_sides; ///< Where the sides of those sectors were.
    bool has_start = false;
    bool is_foreign = false; ///< It came from another map, so those sectors are not there.
};

Clip copy_sectors(const Plan& plan, const std::set<SectorId>& sectors);

/// For a cut: takes the triggers off the sectors' outer faces, as they go with the clip.
void unhook_outer_faces(Map& map, const Plan& plan, const std::set<SectorId>& sectors);

} // namespace lintel::edit
