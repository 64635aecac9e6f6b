// Prefab files. A prefab is a sector file with one group, in a room that stands for its host, so it
// can be opened and played like any map.
#pragma once

#include "document/edits/clipboard.hpp"
#include "storage/map_file.hpp"

namespace lintel::edit {

constexpr std::string_view prefab_suffix = ".prefab.sectors";

bool is_prefab_path(const std::filesystem::path& path);

/// In lower case, without the suffix.
std::string prefab_name(const std::filesystem::path& path);

/// The clip's files are those of `file`. They are copied if the prefab goes to another folder.
[[nodiscard]] bool save_prefab(Clip clip, const MapFile& file, const std::filesystem::path& path,
                               const Report& report);

struct Prefab {
    Clip clip; ///< One group, which is linked by the prefab's name.
    ImagesPtr images;
};

/// A sector file with no group of the prefab's name is taken whole.
std::optional<Prefab> load_prefab(const std::filesystem::path& path, const Report& report);

} // namespace lintel::edit
