// Finds the bytes that are not UTF-8, by table 3-7 of the Unicode standard.
#include "core/utf8.hpp"

namespace lintel {
namespace {

/// The first two bytes of U+10FE80 to U+10FEFF.
constexpr std::string_view escape_prefix = "\xf4\x8f";

/// The length of the character that the text starts with, or 0 if it is ill-formed.
std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t i) {
        return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
    };
    const unsigned first = byte(0);
    if (first < 0x80) {
        return 1;
    }
    const std::size_t length = 2 + (first >= 0xe0 ? 1U : 0U) + (first >= 0xf0 ? 1U : 0U);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xc0U) != 0x80) {
            return 0;
        }
    }
    const bool is_overlong =
        first < 0xc2 || (first == 0xe0 && byte(1) < 0xa0) || (first == 0xf0 && byte(1) < 0x90);
    const bool is_surrogate = first == 0xed && byte(1) >= 0xa0;
    const bool is_too_high = first > 0xf4 || (first == 0xf4 && byte(1) >= 0x90);
    return is_overlong || is_surrogate || is_too_high ? 0 : length;
}

std::string replace_stray_bytes(std::string_view text, std::string (*replacement)(unsigned)) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        if (length > 0) {
            result += text.substr(0, length);
        } else {
            result += replacement(static_cast<unsigned char>(text.front()));
        }
        text.remove_prefix(length > 0 ? length : 1);
    }
    return result;
}

} // namespace

Letter first_letter(std::string_view text) {
    const std::size_t length = character_length(text);
    if (length == 0) {
        return {0xfffd, 1};
    }
    char32_t code = static_cast<unsigned char>(text[0]) & (length == 1 ? 0x7fU : 0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    return {code, length};
}

bool is_utf8(std::string_view text) {
    return as_utf8(text) == text;
}

std::string as_utf8(std::string_view text) {
    return replace_stray_bytes(text, [](unsigned) { return std::string("_"); });
}

std::string escape_bytes(std::string_view text) {
    return replace_stray_bytes(text, [](unsigned byte) {
        return std::string(escape_prefix) + static_cast<char>(0xb8U | byte >> 6U) +
               static_cast<char>(0x80U | (byte & 0x3fU));
    });
}

std::string unescape_bytes(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const bool is_escape = text.size() >= 4 && text.starts_with(escape_prefix) &&
                               (text[2] == '\xba' || text[2] == '\xbb');
        if (is_escape) {
            const unsigned high = text[2] == '\xba' ? 0x80U : 0xc0U;
            result += static_cast<char>(high | (static_cast<unsigned char>(text[3]) & 0x3fU));
        } else {
            result += text.front();
        }
        text.remove_prefix(is_escape ? 4 : 1);
    }
    return result;
}

} // namespace lintel
