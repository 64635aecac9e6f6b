// Keeps bytes that are not UTF-8 out of the files that Lintel writes, which could not be read back.
#pragma once

#include <string>
#include <string_view>

namespace lintel {

/// Each byte that is no part of a UTF-8 character is spelt out, as in "caf%E9".
std::string as_utf8(std::string_view text);

} // namespace lintel
