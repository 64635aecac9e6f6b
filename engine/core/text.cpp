// Case conversion, escaping, number parsing and spelling suggestions.
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>
#include <numeric>
#include <vector>

namespace lintel {
namespace {

std::string shift_letters(std::string_view text, char from_a, char to_a) {
    std::string result(text);
    for (char& c : result) {
        if (c >= from_a && c <= from_a + ('z' - 'a')) {
            c = static_cast<char>(c - from_a + to_a);
        }
    }
    return result;
}

void append_printable(std::string& out, char c) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7f) {
        out += fmt::format("\\u{:04x}", byte);
    } else {
        out += c;
    }
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string lowercase(std::string_view text) {
    return shift_letters(text, 'A', 'a');
}

std::string uppercase(std::string_view text) {
    return shift_letters(text, 'a', 'A');
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        append_printable(result, c);
    }
    return result;
}

std::string quote(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') {
            result += '\\';
        }
        append_printable(result, c);
    }
    return result + '"';
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t longest_name = 64;
    const std::string wanted = lowercase(name.substr(0, longest_name));
    std::string_view nearest;
    std::size_t best = longest_name;
    for (const std::string_view candidate : known) {
        const std::size_t distance =
            edit_distance(wanted, lowercase(candidate.substr(0, longest_name)));
        const bool is_alike = 5 * distance <= 3 * std::max(wanted.size(), candidate.size());
        if (is_alike && distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest.empty() ? "" : fmt::format("; did you mean {}?", quote(nearest));
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    Number number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = fast_float::from_chars(text.data(), end, number);
    const bool is_number = error == std::errc{} && stop == end && std::isfinite(number);
    return is_number ? std::optional(number) : std::nullopt;
}

template std::optional<float> parse_number(std::string_view text);
template std::optional<double> parse_number(std::string_view text);

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
    if (count != 1 && !plural.empty()) {
        return fmt::format("{} {}", count, plural);
    }
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace lintel
