// What a sector file says about the editor's groups. The game ignores them.
#pragma once

#include "core/vec.hpp"

#include <string>

namespace lintel {

/// Sectors and objects that are selected as one. Each names its group in `editor_group`.
struct MapEditorGroup {
    std::string name;
    std::string link; ///< Groups with the same link are copies of each other, and change together.

    // Its own frame, which moves with it. A change is carried from one copy's frame to another's.
    Vec2 origin;
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};

    bool locked = false;
    bool hidden = false;
    int line = 0;

    friend bool operator==(const MapEditorGroup&, const MapEditorGroup&) = default;
};

} // namespace lintel
