// Formats and parses the inspector's lists of lists, with commas inside and semicolons between.
#include "document/fields/codec.hpp"

#include "core/text.hpp"
#include "document/edits/basics.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <sstream>

namespace lintel::edit {
namespace {

using Words = std::vector<std::vector<std::string>>;

} // namespace

std::string to_text(const Words& frames) {
    std::string text;
    for (const std::vector<std::string>& frame : frames) {
        text += fmt::format("{}{}", text.empty() ? "" : "; ", fmt::join(frame, ", "));
    }
    return text;
}

void read_text(const std::string& text, Words& frames, Range /*range*/) {
    frames.clear();
    std::istringstream all(lowercase(text));
    for (std::string group; std::getline(all, group, ';');) {
        std::vector<std::string> words;
        std::istringstream some(group);
        for (std::string word; std::getline(some, word, ',');) {
            if (!trimmed(word).empty()) {
                words.push_back(trimmed(word));
            }
        }
        if (!words.empty()) {
            frames.push_back(std::move(words));
        }
    }
}

std::string to_text(const std::vector<double>& settings) {
    return fmt::format("{}", fmt::join(settings, ", "));
}

void read_text(const std::string& text, std::vector<double>& settings, Range range) {
    std::vector<std::string> words;
    read_text(text, words, {});

    settings.assign(words.size(), 0);
    for (std::size_t i = 0; i < words.size(); ++i) {
        read_text(words[i], settings[i], range);
    }
}

std::string to_text(const Outline& outline) {
    Words words;
    for (const Vec2 point : outline) {
        words.push_back({to_text(point.x), to_text(point.y)});
    }
    return to_text(words);
}

void read_text(const std::string& text, Outline& outline, Range /*range*/) {
    Words words;
    read_text(text, words, {});
    outline.assign(words.size(), {});
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i].size() != 2 || i == max_outline_points) {
            throw Refusal(fmt::format("An outline is up to {} points, as in: -32, 0; 32, 0; 0, 96",
                                      max_outline_points));
        }
        read_text(words[i][0], outline[i].x, {-extent_range.high, extent_range.high});
        read_text(words[i][1], outline[i].y, {-extent_range.high, extent_range.high});
    }
}

} // namespace lintel::edit
