// Parses and formats "#rrggbb" colours.
#include "core/color.hpp"

#include <fmt/format.h>

#include <charconv>

namespace lintel {

std::optional<Pixel> parse_color(std::string_view text) {
    if (text.size() != std::string_view("#rrggbb").size() || text[0] != '#') {
        return std::nullopt;
    }
    Pixel color = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, color, 16).ptr != end) {
        return std::nullopt;
    }
    return color;
}

std::string format_color(Pixel color) {
    return fmt::format("#{:06x}", color & ~opaque);
}

} // namespace lintel
