// Pasting a clip into a map.
#pragma once

#include "document/edits/clipboard.hpp"
#include "document/edits/move.hpp"
#include "document/storey_choice.hpp"

namespace lintel::edit {

struct PasteRequest {
    std::string layer; ///< For the clip's first layer. Any others keep their names.
    Motion motion;
    /// The clip was cut from this map and not yet put back, so it keeps its triggers, tags and
    /// groups, and the start.
    bool is_move = false;

    ShownLevel level; ///< For loose objects. By default, that of the floor that they stood on.
    std::optional<Host> host; ///< If the clip has one too, it is fitted to this.
    bool keeps_names = false; ///< Its tags, triggers and groups have the names that they should.
};

struct Pasted {
    std::set<SectorId> sectors;
    std::set<ObjectRef> things; ///< Those that were loose, as the sides were.
    std::set<SideRef> sides;
    /// How many objects of each kind could not be placed, such as a door with nothing behind it.
    std::map<std::string, std::size_t> left_out;
};

void move_clip(Map& clip, const Motion& motion);

/// Adds the clip under ids of its own, on top of what is there.
Pasted paste(Map& map, Clip clip, const PasteRequest& request);

} // namespace lintel::edit
