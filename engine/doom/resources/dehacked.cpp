// A patch is lines: a header starts a block, `key = value` adds to it, and # starts a comment.
#include "doom/resources/dehacked.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <charconv>

namespace lintel {
namespace {

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return without_blanks(line);
}

/// Takes the number at its start; 0 if there is none.
int take_number(std::string_view& text) {
    text = without_blanks(text);
    int number = 0;
    text.remove_prefix(
        slot(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data()));
    return number;
}

/// A backslash at the end of a line carries a value on to the next.
std::string take_value(std::string_view start, std::string_view& text) {
    std::string value(without_blanks(start));
    while (value.ends_with('\\') && !text.empty()) {
        value.pop_back();
        value += take_line(text);
    }
    return value;
}

void read_patch_file(std::string_view text, int file, std::vector<DehackedBlock>& blocks) {
    for (bool is_in_block = false; !text.empty() && blocks.size() < max_lumps;) {
        std::string_view line = take_line(text);
        const std::size_t equals = line.find('=');
        if (line.empty() || line.starts_with('#') ||
            (equals != std::string_view::npos && !is_in_block)) {
            continue;
        }
        if (equals != std::string_view::npos) {
            blocks.back().values.emplace_back(lowercase(without_blanks(line.substr(0, equals))),
                                              take_value(line.substr(equals + 1), text));
            continue;
        }
        const std::string kind = lowercase(line.substr(0, line.find_first_of(" \t")));
        line.remove_prefix(kind.size());
        if (kind == "par" && is_in_block) {
            blocks.back().values.emplace_back(kind, without_blanks(line.substr(0, line.find('#'))));
        }
        if (kind == "patch" || kind == "par") {
            continue;
        }
        DehackedBlock& block =
            blocks.emplace_back(DehackedBlock{kind, take_number(line), {}, file});
        is_in_block = true;
        if (kind == "text") {
            const std::string_view old = text.substr(0, slot(std::max(block.number, 0)));
            const std::string_view fresh =
                text.substr(old.size(), slot(std::max(take_number(line), 0)));
            block.values.emplace_back(old, fresh);
            text.remove_prefix(old.size() + fresh.size());
        } else if (const std::size_t frame = lowercase(line).find("(frame");
                   kind == "pointer" && frame != std::string::npos) {
            line.remove_prefix(frame + std::string_view("(frame").size());
            block.number = take_number(line);
        }
    }
}

} // namespace

std::vector<DehackedBlock> read_dehacked(const Resources& resources) {
    std::vector<DehackedBlock> blocks;
    for (const LumpEntry* const lump : resources.all("DEHACKED")) {
        std::string text(resources.data(lump));
        std::erase(text, '\r');
        read_patch_file(text, lump->file, blocks);
    }
    return blocks;
}

} // namespace lintel
