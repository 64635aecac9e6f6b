// Validates and escapes UTF-8, since a file name may be any bytes and TOML holds only UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace lintel {

bool is_utf8(std::string_view text);

struct Letter {
    char32_t code = 0;      ///< U+FFFD for a byte that is not UTF-8.
    std::size_t length = 0; ///< In bytes.
};

/// The text must not be empty.
Letter first_letter(std::string_view text);

/// With "_" for each byte that is no part of a UTF-8 character.
std::string as_utf8(std::string_view text);

/// Turns each such byte into a private-use character, from U+10FE80 on. The rest is unchanged.
std::string escape_bytes(std::string_view text);
std::string unescape_bytes(std::string_view text);

} // namespace lintel
