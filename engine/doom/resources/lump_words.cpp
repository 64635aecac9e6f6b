// The scanner keeps one word ahead. It never fails: an unclosed string or comment runs to the end.
#include "doom/resources/lump_words.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

constexpr std::string_view lump_marks = "{}[]=,;";

} // namespace

std::optional<Pixel> parse_lump_color(std::string text) {
    constexpr auto names = std::to_array<std::pair<std::string_view, Pixel>>({{"black", 0},
                                                                              {"white", 0xffffff},
                                                                              {"red", 0xff0000},
                                                                              {"green", 0xff00},
                                                                              {"blue", 0xff},
                                                                              {"yellow", 0xffff00},
                                                                              {"gray", 0xbebebe},
                                                                              {"grey", 0xbebebe}});
    const auto named = std::ranges::find(names, text, &std::pair<std::string_view, Pixel>::first);
    std::erase_if(text, [](char c) { return c == ' ' || c == '#'; });
    return named != names.end() ? named->second : parse_color('#' + text);
}

LumpWords::LumpWords(std::string_view text, std::string_view comment_marks, std::string_view blanks)
    : rest_(text), comment_marks_(comment_marks), blanks_(blanks) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    rest_.remove_prefix(rest_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    scan();
}

void LumpWords::take_through(std::string_view end) {
    const std::size_t found = rest_.find(end);
    const std::string_view taken =
        rest_.substr(0, found == std::string_view::npos ? found : found + end.size());
    scan_line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
}

void LumpWords::skip_blanks() {
    while (!rest_.empty()) {
        if (rest_.starts_with("//") || comment_marks_.find(rest_[0]) != std::string_view::npos) {
            take_through("\n");
        } else if (rest_.starts_with("/*")) {
            rest_.remove_prefix(2);
            take_through("*/");
        } else if (static_cast<unsigned char>(rest_[0]) <= ' ' ||
                   blanks_.find(rest_[0]) != std::string_view::npos) {
            take_through(rest_.substr(0, 1));
        } else {
            return;
        }
    }
}

void LumpWords::scan() {
    skip_blanks();
    next_.clear();
    next_line_ = scan_line_;
    has_next_ = !rest_.empty();
    is_quoted_ = rest_.starts_with('"');
    std::size_t size = has_next_ ? 1 : 0;
    if (is_quoted_) {
        for (; size < rest_.size() && rest_[size] != '"'; ++size) {
            size += rest_.substr(size).starts_with("\\\"") ? 1U : 0U;
            scan_line_ += rest_[size] == '\n' ? 1 : 0;
            next_ += rest_[size];
        }
        is_unclosed_ = size >= rest_.size();
        size = std::min(size + 1, rest_.size());
    } else if (has_next_) {
        const auto ends_word = [&](std::string_view from) {
            return static_cast<unsigned char>(from[0]) <= ' ' || from[0] == '"' ||
                   lump_marks.find(from[0]) != std::string_view::npos || from.starts_with("//") ||
                   from.starts_with("/*");
        };
        while (!ends_word(rest_) && size < rest_.size() && !ends_word(rest_.substr(size))) {
            ++size;
        }
        next_ = rest_.substr(0, size);
    }
    rest_.remove_prefix(size);
    lower_ = lowercase(next_);
}

std::string LumpWords::text() {
    std::string taken = std::move(next_);
    line_ = has_next_ ? scan_line_ : line_;
    scan();
    return taken;
}

std::string LumpWords::word() {
    return lowercase(text());
}

bool LumpWords::accept(std::string_view wanted) {
    const bool is_it = has_next_ && !is_quoted_ && lower_ == wanted;
    if (is_it) {
        text();
    }
    return is_it;
}

std::optional<double> LumpWords::number() {
    const std::optional<double> value = is_quoted_ ? std::nullopt : parse_number(next_);
    if (value) {
        text();
    }
    return value;
}

void LumpWords::skip_line() {
    while (is_on_same_line() && (is_quoted_ || (lower_ != "{" && lower_ != "}"))) {
        text();
    }
}

void LumpWords::skip_block() {
    for (int depth = 1; depth > 0 && has_next_;) {
        if (accept("{")) {
            ++depth;
        } else if (accept("}")) {
            --depth;
        } else {
            text();
        }
    }
}

void warn_if_unclosed(const Resources& resources, const LumpEntry& lump,
                      std::string_view comment_marks, const Report& report) {
    std::vector<int> open_braces;
    int first_long_string = 0; // After a quote is left out, strings run on from line to line.
    for (LumpWords words(resources.data(&lump), comment_marks); !words.at_end();) {
        if (words.accept("{")) {
            open_braces.push_back(words.line());
        } else if (words.accept("}")) {
            open_braces.resize(open_braces.size() - (open_braces.empty() ? 0 : 1));
        } else {
            const bool is_unclosed = words.is_unclosed();
            const auto breaks = static_cast<int>(std::ranges::count(words.text(), '\n'));
            first_long_string = first_long_string == 0 && (breaks > 0 || is_unclosed)
                                    ? words.line() - breaks
                                    : first_long_string;
            if (is_unclosed) {
                return report.warn(0, "{}, line {}: a quote is never closed",
                                   resources.describe(lump), first_long_string);
            }
        }
    }
    if (!open_braces.empty()) {
        report.warn(0, "{}, line {}: a brace is never closed", resources.describe(lump),
                    open_braces.front());
    }
}

} // namespace lintel
