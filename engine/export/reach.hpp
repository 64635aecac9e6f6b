// Finds every map and file that a game can reach.
#pragma once

#include "core/function_ref.hpp"
#include "level/level.hpp"

namespace lintel {

struct GameFiles {
    std::vector<std::filesystem::path> maps; ///< Sector files. The first is where it starts.
    FileSet files;                           ///< All that they read, but for the next.
    FileSet wads;                            ///< What sprites and sounds come from.
};

/// Loads each level, and shows it to `visit`. Of a WAD it loads only the first. A file that is
/// missing is an error. `has_module` says that code which cannot be read may take any exit.
GameFiles files_in_reach(const MapAddress& start, bool has_module,
                         FunctionRef<void(LoadedLevel&)> visit, const Report& report);

} // namespace lintel
