// Parses and formats sector files. Geometry is not validated here; see validate.hpp.
#pragma once

#include "core/file.hpp"
#include "map/map.hpp"

namespace lintel {

constexpr std::size_t max_sector_file_bytes = 64 * mebibyte;

/// Nothing if the text is not TOML or is of a newer format. Otherwise as much of the map as could
/// be read, with each bad value reported.
std::optional<Map> parse_map(std::string_view text, const Report& report);

/// Objects are sorted by id and defaults are left out, so equal maps give equal bytes.
std::string format_map(const Map& map);

} // namespace lintel
