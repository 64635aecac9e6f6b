// Removes crossings and overlaps from one layer after lines were drawn or moved on it. Drawing,
// dragging, pasting and deleting all end here.
#pragma once

#include "core/segment_bvh.hpp"
#include "document/edits/basics.hpp"

namespace lintel::edit {

enum class Lines {
    moved,  ///< They are walls already.
    path,   ///< They are to be walls, and empty ground that they cut off is to be a sector.
    outline ///< The same, for lines that close: all the empty ground inside is to be sectors.
};

/// Where sectors overlap, the one with the higher rank keeps the area.
enum class Rank { still, stretched, carried };

struct LayerChange {
    std::string layer;
    Lines kind = Lines::moved;
    std::vector<Segment> lines;
    Box reach = empty_box;          ///< Bounds all the area whose owner may have changed.
    std::map<SectorId, Rank> ranks; ///< The rest are Rank::still.
    bool carries_pillars = false;   ///< Whether a hole that left its sector takes ground too.
};

/// Walls that meet the lines are split and welded to them; nothing else is, so rooms that only
/// touch stay apart. Returns the sectors that drawn lines made.
std::set<SectorId> resolve(Map& map, const LayerChange& change);

} // namespace lintel::edit
