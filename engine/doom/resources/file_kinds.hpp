// Tells what a file is from its first bytes, so that one which cannot be opened can be named.
#pragma once

#include <optional>
#include <string_view>

namespace lintel {

inline bool is_wad_data(std::string_view start) {
    return start.starts_with("IWAD") || start.starts_with("PWAD");
}

inline bool is_zip_data(std::string_view start) {
    return start.starts_with("PK\3\4") || start.starts_with("PK\5\6");
}

/// Such as "a Build map (Duke Nukem 3D and others)". Nothing for what might be a sector file, a
/// WAD or a zip archive.
std::optional<std::string_view> foreign_kind_of(std::string_view start);

/// Such as "GIF", by the end of a path in lower case. Empty for any other file.
std::string_view unread_picture_format(std::string_view path);

} // namespace lintel
