// Where a map came from and where it is saved.
#pragma once

#include "checks/analysis.hpp"
#include "document/patch.hpp"
#include "level/level.hpp"

namespace lintel::edit {

struct MapFile {
    std::filesystem::path path;   ///< Absolute. Empty until a new or imported map is saved.
    std::filesystem::path source; ///< What was last opened or saved, which the images belong to.
    WadChoice wad;
    ImagesPtr images = std::make_shared<ImageSource>();

    std::optional<std::string> on_disk; ///< What `path` held when it was last read or written.
    std::set<std::string> pasted;       ///< In-memory images pasted from another WAD.
    std::map<std::string, MeshEdits>
        saved_edits; ///< What the files of mesh edits hold, where that is known.

    /// For the window's title.
    [[nodiscard]] std::string title() const;

    /// Whether something else has written `path` since. A file that is gone has nothing to lose.
    [[nodiscard]] bool has_changed_on_disk() const;

    /// The map's files of mesh edits that something else has written since.
    [[nodiscard]] std::vector<std::string> edits_changed_on_disk(const Map& map) const;

    /// Whether it is a WAD's map that has not been saved, so that its exits lead within the WAD.
    [[nodiscard]] bool is_in_wad() const { return path.empty() && is_wad_path(source); }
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

/// Renames the files of a clip, which are found in `source`, so that the map in `file` finds them.
/// That comes to hold any images that were held in `source`.
void bring_files(Map& clip, const ImageSource& source, MapFile& file);

struct Saved {
    /// Set if the map's files now go by other names, or are found from another folder.
    FileRenaming renaming;
};

/// Writes to `path`, which becomes the file's, with the comments that the file had. What was there
/// is first kept as NAME.bak1, and older ones move up. If the editor could not write it again, as
/// when it is laid out by hand, it is also kept for good as NAME.original. After a failure, which
/// `report` explains, the old file is whole. Before it come copies of the files that it needs, if
/// they are elsewhere, and then mesh edits that have changed, beside their models.
[[nodiscard]] std::optional<Saved> save_map(MapFile& file, const std::filesystem::path& path,
                                            Map map, const Report& report);

} // namespace lintel::edit
