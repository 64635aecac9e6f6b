// Splits the text lumps of Doom's ports into words: MAPINFO, TEXTURES, ANIMDEFS and the like.
#pragma once

#include "core/color.hpp"
#include "doom/resources/resources.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace lintel {

/// From "rrggbb", "#rrggbb" or "rr gg bb", in lower case; or from one of a few names.
std::optional<Pixel> parse_lump_color(std::string text);

class LumpWords {
public:
    /// `//` and `/* */` are always comments, and so is a line from any of `comment_marks` on.
    /// `blanks` mean no more than a space does.
    explicit LumpWords(std::string_view text, std::string_view comment_marks = "",
                       std::string_view blanks = "");

    [[nodiscard]] bool at_end() const { return !has_next_; }

    /// The next word, string or mark, in lower case. Empty at the end.
    [[nodiscard]] const std::string& peek() const { return lower_; }

    /// Whether that is on the same line as the last.
    [[nodiscard]] bool is_on_same_line() const { return has_next_ && next_line_ == line_; }

    /// The line of the last that was taken.
    [[nodiscard]] int line() const { return line_; }

    /// Whether the next is a string that runs to the end of the text.
    [[nodiscard]] bool is_unclosed() const { return is_unclosed_; }

    /// Takes it, in lower case or as it was written.
    std::string word();
    std::string text();

    /// Takes it if it is that, and not in quotes.
    bool accept(std::string_view wanted);

    /// Takes it if it is a number.
    std::optional<double> number();

    /// Takes the rest of the line, up to any brace.
    void skip_line();

    /// Takes all up to the brace that closes one which has been taken.
    void skip_block();

private:
    void skip_blanks();
    void take_through(std::string_view end);
    void scan();

    std::string_view rest_;
    std::string_view comment_marks_;
    std::string_view blanks_;
    std::string next_;
    std::string lower_;
    bool has_next_ = false;
    bool is_quoted_ = false;
    bool is_unclosed_ = false;
    int line_ = 0;
    int next_line_ = 1;
    int scan_line_ = 1;
};

/// Warns of a quote or a brace that is never closed.
void warn_if_unclosed(const Resources& resources, const LumpEntry& lump,
                      std::string_view comment_marks, const Report& report);

} // namespace lintel
