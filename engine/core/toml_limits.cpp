// Counts the keys and values of TOML text with a minimal scan, before the real parser sees it.
#include "core/toml_limits.hpp"

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

/// The position of the last character of the string or comment that starts at `start`.
std::size_t end_of_quoted(std::string_view text, std::size_t start) {
    const char mark = text[start];
    if (mark == '#') {
        return std::min(text.find('\n', start), text.size()) - 1;
    }
    const std::string triple(3, mark);
    const std::size_t marks = text.substr(start).starts_with(triple) ? 3 : 1;
    std::size_t at = start + marks;
    while (at < text.size() && text.compare(at, marks, triple, 0, marks) != 0) {
        at += mark == '"' && text[at] == '\\' ? 2U : 1U;
    }
    // A long string may end with quotes of its own, just before the closing three.
    return marks == 1 ? at : std::min(text.find_first_not_of(mark, at), text.size()) - 1;
}

int line_at(std::string_view text, std::size_t at) {
    return static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
}

/// Counts keys and values from the punctuation between them.
struct Tally {
    std::size_t items = 0;
    int dots = 0;         ///< In the key or the value that is being passed.
    bool is_key = true;   ///< Or else it is a value.
    std::string brackets; ///< Those that are open. A table's header counts as 'h'.

    void add(char c) {
        if (c == '.') {
            ++dots;
            items += is_key ? 2U : 0U; // Another key, and a table.
        } else if (c == '[' || c == '{') {
            brackets += c == '[' && is_key ? 'h' : c;
            items += c == '[' ? 1U : 0U;
            is_key = brackets.back() != '[';
        } else if ((c == ']' || c == '}') && !brackets.empty()) {
            brackets.pop_back();
        } else if (c == '=') {
            items += 2;
            dots = 0;
            is_key = false;
        } else if (c == ',' || c == '\n') {
            dots = 0;
            is_key = !brackets.ends_with('[');
            items += c == ',' && !is_key ? 1U : 0U;
        }
    }
};

} // namespace

bool fits_toml_limits(std::string_view text, const Report& report) {
    Tally tally;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'' || c == '#') {
            at = end_of_quoted(text, at);
            continue;
        }
        tally.add(c);
        if (tally.dots == max_key_parts) {
            report.error(line_at(text, at), "a key has more than {} dotted parts", max_key_parts);
            return false;
        }
        if (tally.items > max_toml_items) {
            report.error(line_at(text, at),
                         "the file has more than the limit of {} keys and values", max_toml_items);
            return false;
        }
    }
    return true;
}

} // namespace lintel
