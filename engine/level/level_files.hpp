// The files behind a level: listing those that it reads, and writing its sector file.
#pragma once

#include "level/level.hpp"

namespace lintel {

/// Every file that the map names, whether or not it uses it, with the side files of its models; and
/// the same for each map that its exits lead to, however far. `loaded` is the map's own materials.
FileSet files_read_by(const std::filesystem::path& map, const Materials& loaded);

/// Keeps what was there, as replace_with_backup does. Text that could not be read again is refused.
[[nodiscard]] bool write_sector_file(const std::filesystem::path& path, const std::string& text,
                                     const Report& report);

} // namespace lintel
