// Runs the game on a copy of the map.
#pragma once

#include "document/document.hpp"
#include "os/process.hpp"
#include "storage/map_file.hpp"
#include "views/preview.hpp"

namespace lintel::edit {

class Playtest {
public:
    /// Writes the copy in `scratch`, and starts the `lintel` that is beside this program. Without
    /// a pose, it plays from the map's start.
    Verdict start(Map map, const MapFile& file, const std::filesystem::path& scratch,
                  const std::optional<Pose>& pose);

    /// The first half of start(): writes the copy and returns its path. The copy refers to the
    /// map's own files where they are, and to copies of its unsaved mesh edits.
    std::optional<std::filesystem::path> write_copy(Map map, const MapFile& file,
                                                    const std::filesystem::path& scratch,
                                                    const Report& report);

    /// Returns an error message if a game has failed since the last call.
    Verdict collect();

    std::filesystem::path game; ///< A module to play with, if any.

private:
    std::vector<os::ChildProcess> games_;
    ImagesPtr images_;
    PlacedImages placed_; ///< A WAD's images are written once.
};

} // namespace lintel::edit
