// Limits on the text of a TOML file, checked before it is parsed or saved.
#pragma once

#include "core/report.hpp"

#include <string_view>

namespace lintel {

/// A parsed key or value takes up to 150 bytes, however short its text.
constexpr std::size_t max_toml_items = 16'000'000;

/// The parser recurses once for each part of a dotted key.
constexpr int max_key_parts = 16;

/// Whether the text is within the limits above, which the parser itself does not have.
[[nodiscard]] bool fits_toml_limits(std::string_view text, const Report& report);

/// Whether text that is about to be saved will parse again, so that it never replaces a readable
/// file with an unreadable one.
[[nodiscard]] bool can_be_read_again(std::string_view text, std::size_t max_bytes,
                                     const Report& report);

} // namespace lintel
