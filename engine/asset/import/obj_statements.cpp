// Tokenises OBJ and MTL lines, and parses their numbers.
#include "asset/import/obj_statements.hpp"

#include "core/ids.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace lintel {
namespace {

constexpr std::string_view blanks = " \t\f\v";

std::string_view without_blanks(std::string_view text) {
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos
               ? std::string_view{}
               : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

} // namespace

void ObjStatement::parse(std::string_view text) {
    text = without_blanks(text);
    const std::size_t end = std::min(text.find_first_of(blanks), text.size());
    keyword = lowercase(text.substr(0, end));
    rest = without_blanks(text.substr(end));
    words.clear();
    for (text = rest; !text.empty() && text.front() != '#';) {
        words.push_back(text.substr(0, text.find_first_of(blanks)));
        text = without_blanks(text.substr(words.back().size()));
    }
}

void for_each_statement(std::string_view text, FunctionRef<void(const ObjStatement&)> visit) {
    ObjStatement statement;
    std::string joined;
    while (!text.empty()) {
        const auto end =
            slot(std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) -
                 text.begin());
        joined += text.substr(0, end);
        text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
        ++statement.line;
        if (joined.ends_with('\\') && !joined.starts_with('#') && !text.empty()) {
            joined.back() = ' ';
            continue;
        }
        statement.parse(joined);
        if (!statement.keyword.empty() && statement.keyword.front() != '#') {
            visit(statement);
        }
        joined.clear();
    }
}

std::optional<double> number_in(std::string_view word) {
    // Some exporters write their locale's decimal comma.
    std::string text(word);
    std::ranges::replace(text, ',', '.');
    return parse_number<float>(text);
}

} // namespace lintel
