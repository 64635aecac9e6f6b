// Scans and parses UDMF text, which has two levels: blocks and their fields.
#include "doom/udmf_syntax.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lintel {
namespace {

constexpr std::size_t max_block_fields = 1024;
constexpr std::size_t max_word_bytes = 65536;

std::optional<double> number_in(std::string_view word) {
    if (word == "true" || word == "false") {
        return word == "true" ? 1 : 0;
    }
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    if (!word.starts_with("0x")) {
        return parse_number(word);
    }
    std::int64_t value = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + 2, end, value, 16);
    return error == std::errc{} && stop == end ? std::optional(static_cast<double>(value))
                                               : std::nullopt;
}

class Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) {
        constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
        advance(rest_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    }

    std::optional<UdmfError> parse(UdmfVisitor visit) {
        UdmfBlock block;
        for (skip_space(); !rest_.empty() && !error_; skip_space()) {
            block.fields.clear();
            block.line = line_;
            block.name = word("a name");
            if (accept('{')) {
                while (!error_ && !accept('}')) {
                    block.fields.push_back(field(word("a key or '}'")));
                    limit(block.fields.size(), max_block_fields, "keys in a block");
                }
            } else {
                block.fields.push_back(field(block.name));
                block.name.clear();
            }
            if (!error_ && !visit(block)) {
                break;
            }
        }
        return error_;
    }

private:
    std::string_view advance(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void skip_space() {
        while (!rest_.empty()) {
            if (static_cast<unsigned char>(rest_[0]) <= ' ') {
                advance(1);
            } else if (rest_.starts_with("//")) {
                advance(rest_.find('\n'));
            } else if (rest_.starts_with("/*")) {
                advance(std::min(rest_.find("*/", 2), rest_.size()) + 2);
            } else {
                return;
            }
        }
    }

    void fail(std::string_view expected) {
        if (!error_) {
            const std::string found = rest_.empty() ? "the end" : quote(rest_.substr(0, 1));
            error_ = {line_, fmt::format("expected {}, but found {}", expected, found)};
        }
    }

    void limit(std::size_t count, std::size_t most, std::string_view what) {
        if (count > most && !error_) {
            error_ = {line_, fmt::format("there are more than the limit of {} {}", most, what)};
        }
    }

    bool accept(char mark) {
        skip_space();
        return rest_.starts_with(mark) && !advance(1).empty();
    }

    void expect(char mark) {
        if (!accept(mark)) {
            fail(fmt::format("'{}'", mark));
        }
    }

    std::string word(std::string_view expected) {
        skip_space();
        const std::string_view found = advance(rest_.find_first_of("{}();=\"/ \t\r\n"));
        if (found.empty()) {
            fail(expected);
        }
        limit(found.size(), max_word_bytes, "bytes in a word");
        return lowercase(found.substr(0, max_word_bytes));
    }

    std::string rest_of_string() {
        std::string text;
        while (!rest_.empty() && rest_[0] != '"' && !error_) {
            advance(rest_[0] == '\\' ? 1 : 0);
            text += advance(1);
            limit(text.size(), max_word_bytes, "bytes in a string");
        }
        expect('"');
        return text;
    }

    UdmfField field(std::string key) {
        UdmfField result{std::move(key), {}, {}};
        expect('=');
        if (accept('"')) {
            result.text = rest_of_string();
        } else {
            result.text = word("a value");
            result.number = number_in(result.text);
        }
        expect(';');
        return result;
    }

    std::string_view rest_;
    int line_ = 1;
    std::optional<UdmfError> error_;
};

} // namespace

std::optional<UdmfError> parse_udmf(std::string_view text, UdmfVisitor visit) {
    return Parser(text).parse(visit);
}

} // namespace lintel
