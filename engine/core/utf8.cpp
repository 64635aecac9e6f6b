// Well-formed means what it does to TOML: no long forms, no surrogates, nothing past U+10FFFF.
#include "core/utf8.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

namespace lintel {
namespace {

/// The bytes in the character that `text` starts with; 0 if it starts with none.
std::size_t first_character_size(std::string_view text) {
    constexpr std::array<unsigned, 5> least_code{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) {
        return 1;
    }
    if (size == 1 || size >= least_code.size() || size > text.size()) {
        return 0;
    }
    unsigned code = lead & (0x7fU >> size);
    for (const char c : text.substr(1, size - 1)) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::countl_one(byte) != 1) {
            return 0;
        }
        code = code << 6U | (byte & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code >= least_code[size] && code <= 0x10ffff && !is_surrogate ? size : 0;
}

} // namespace

std::string as_utf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        if (const std::size_t size = first_character_size(text); size > 0) {
            result += text.substr(0, size);
            text.remove_prefix(size);
        } else {
            result += fmt::format("%{:02X}", static_cast<unsigned char>(text[0]));
            text.remove_prefix(1);
        }
    }
    return result;
}

} // namespace lintel
