// Pasting a clip into a map.
#pragma once

#include "document/edits/clipboard.hpp"
#include "document/edits/move.hpp"

namespace lintel::edit {

struct PasteRequest {
    std::string layer; ///< For the clip's first layer. Any others keep their names.
    Motion motion;
    /// The clip was cut from this map and not yet put back, so it keeps its triggers, tags and
    /// groups, and the start.
    bool is_move = false;
};

struct Pasted {
    std::set<SectorId> sectors;
    /// How many objects of each kind could not be placed, such as a door with nothing behind it.
    std::map<std::string, std::size_t> left_out;
};

/// Adds the clip under ids of its own, on top of what is there.
Pasted paste(Map& map, Clip clip, const PasteRequest& request);

} // namespace lintel::edit
