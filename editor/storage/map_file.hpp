// Where a map came from and where it is saved.
#pragma once

#include "checks/analysis.hpp"
#include "game/level.hpp"

namespace lintel::edit {

struct MapFile {
    std::filesystem::path path;   ///< Absolute. Empty until a new or imported map is saved.
    std::filesystem::path source; ///< What was opened, which the images belong to.
    WadChoice wad;
    ImagesPtr images = std::make_shared<ImageSource>();

    std::optional<std::string> on_disk; ///< What `path` held when it was last read or written.
    PlacedImages placed;                ///< The images that have been copied beside `path`.
    std::map<std::string, MeshEdits>
        saved_edits; ///< What the files of mesh edits hold, where that is known.

    /// For the window's title.
    [[nodiscard]] std::string title() const;

    /// Whether something else has written `path` since. A file that is gone has nothing to lose.
    [[nodiscard]] bool has_changed_on_disk() const;
};

struct OpenedMap {
    MapFile file;
    Map map;
};

/// A map with nothing in it, that can be saved.
Map empty_map();

/// Gives as much as could be read, with every value that a file must have; `report` says what was
/// wrong. A sector file that does not exist is an empty map that will be saved there.
std::optional<OpenedMap> open_map(const std::filesystem::path& path, const WadChoice& wad,
                                  const Report& report);

/// Writes to `path`, which becomes the file's. What was there is first kept as NAME.bak1, and older
/// ones move up. If the editor could not write it again, as when it has comments, it is also kept
/// for good as NAME.original. After a failure, which `report` explains, the old file is whole. Mesh
/// edits that have changed are written first, beside their models, in the same way.
[[nodiscard]] bool save_map(MapFile& file, const std::filesystem::path& path, Map map,
                            const Report& report);

} // namespace lintel::edit
