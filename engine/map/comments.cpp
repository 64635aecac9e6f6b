// Preserves TOML comments when a file is saved. Both texts are parsed, to match each object of the
// old one to its line in the new.
#include "map/comments.hpp"

#include "map/match_objects.hpp"
#include "map/sector_file.hpp"

#include <utility>

namespace lintel {
namespace {

struct TomlLine {
    std::string code;
    std::string comment;   ///< From its "#".
    std::size_t start = 0; ///< The line on which its key or header is. A list may run on.
    std::size_t table = 0; ///< The line of the header above it, or 0.
    std::string key;       ///< Or the header, with its brackets. Without spaces or quotes.
};

/// Finds where comments start, and where strings and lists run on over the end of a line.
class TomlScanner {
public:
    [[nodiscard]] bool is_inside_value() const { return depth_ > 0 || !closer_.empty(); }

    /// The position of the line's comment, or its length.
    std::size_t scan(std::string_view line) {
        for (std::size_t at = 0; at < line.size(); ++at) {
            const std::string_view rest = line.substr(at);
            if (!closer_.empty()) {
                at += skip_in_string(rest);
            } else if (rest.front() == '#') {
                return at;
            } else if (rest.front() == '"' || rest.front() == '\'') {
                const std::string triple(3, rest.front());
                closer_ = rest.starts_with(triple) ? triple : triple.substr(2);
                at += closer_.size() - 1;
            } else {
                depth_ += rest.front() == '[' ? 1 : 0;
                depth_ -= rest.front() == ']' ? 1 : 0;
            }
        }
        return line.size();
    }

private:
    /// How many characters after the first belong with it.
    std::size_t skip_in_string(std::string_view rest) {
        if (!rest.starts_with(closer_)) {
            return closer_.front() == '"' && rest.front() == '\\' ? 1 : 0;
        }
        // A long string may end with quotes of its own.
        const std::size_t marks = std::min(rest.find_first_not_of(rest.front()), rest.size());
        const bool is_long = closer_.size() > 1;
        closer_.clear();
        return is_long ? marks - 1 : 0;
    }

    std::string closer_;
    int depth_ = 0;
};

/// Numbered from 1, as messages number them. Line 0 is empty.
std::vector<TomlLine> toml_lines(std::string_view text) {
    text.remove_prefix(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    std::vector<TomlLine> lines(1);
    TomlScanner scanner;
    while (!text.empty()) {
        std::string_view whole = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(whole.size() + 1, text.size()));
        whole = whole.substr(0, whole.find_last_not_of(" \t\r") + 1);

        TomlLine line{.start = scanner.is_inside_value() ? lines.back().start : lines.size(),
                      .table = lines.back().table};
        const std::string_view code = whole.substr(0, scanner.scan(whole));
        line.comment = whole.substr(code.size());
        line.code = code.substr(0, code.find_last_not_of(" \t") + 1);
        if (line.start == lines.size()) {
            line.key = line.code.substr(0, line.code.find('='));
            std::erase_if(line.key,
                          [](char c) { return c == ' ' || c == '\t' || c == '"' || c == '\''; });
            line.table = line.key.starts_with('[') ? lines.size() : line.table;
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

class CommentCarrier {
public:
    CommentCarrier(std::vector<TomlLine> old, std::vector<TomlLine> now, LineMoves moves)
        : old_(std::move(old)), now_(std::move(now)), moves_(std::move(moves)),
          above_(now_.size()) {}

    std::string run() && {
        std::string waiting;
        for (std::size_t i = 1; i < old_.size(); ++i) {
            const TomlLine& line = old_[i];
            if (!line.code.empty()) {
                attach(i, std::exchange(waiting, ""));
            } else if (!line.comment.empty() || (!waiting.empty() && !waiting.ends_with("\n\n"))) {
                waiting += line.comment + '\n';
            }
        }
        std::string text;
        for (std::size_t i = 1; i < now_.size(); ++i) {
            const TomlLine& line = now_[i];
            text += above_[i] + line.code + (line.comment.empty() ? "" : " ") + line.comment + '\n';
        }
        return waiting.empty() ? text : text + '\n' + waiting;
    }

private:
    void attach(std::size_t old_line, const std::string& above) {
        const std::string& comment = old_[old_line].comment;
        const std::size_t line = above.empty() && comment.empty() ? 0 : new_line_of(old_line);
        if (line == 0) {
            return;
        }
        above_[line] += above;
        if (now_[line].comment.empty()) {
            now_[line].comment = comment;
        } else if (!comment.empty()) {
            above_[line] += comment + '\n';
        }
    }

    /// The line of a key in the table that starts on `table`, or failing that of its header.
    [[nodiscard]] std::size_t line_of_key(std::size_t table, const std::string& key) const {
        for (std::size_t i = table + 1; i < now_.size() && now_[i].table == table; ++i) {
            if (now_[i].key == key) {
                return i;
            }
        }
        return std::max<std::size_t>(table, 1);
    }

    /// 0 if its object is gone.
    [[nodiscard]] std::size_t new_line_of(std::size_t old_line) const {
        const TomlLine& line = old_[old_line];
        const std::string& key = old_[line.start].key;
        for (const std::size_t own : {old_line, line.start}) {
            if (const auto moved = moves_.find(own); moved != moves_.end()) {
                return moved->second;
            }
        }
        if (const auto moved = moves_.find(line.table); moved != moves_.end()) {
            return moved->second == 0 ? 0 : line_of_key(moved->second, key);
        }
        // It is in a table that is no object, such as [vertices], or at the top.
        const auto header = std::ranges::find_if(now_, [&](const TomlLine& other) {
            return other.key == (line.table == 0 ? fmt::format("[{}]", key) : old_[line.table].key);
        });
        return line_of_key(header == now_.end() ? 0 : slot(header - now_.begin()), key);
    }

    std::vector<TomlLine> old_;
    std::vector<TomlLine> now_;
    LineMoves moves_;
    std::vector<std::string> above_; ///< By line of the new text.
};

template <class Parse>
std::string with_comments(const std::string& text, const std::string& old, const Parse& parse) {
    std::vector<TomlLine> old_lines = toml_lines(old);
    if (std::ranges::all_of(old_lines, &std::string::empty, &TomlLine::comment)) {
        return text;
    }
    std::vector<Message> ignored;
    const auto before = parse(old, Report(ignored, ""));
    ignored.clear();
    const auto after = parse(text, Report(ignored, ""));
    if (!before || !after) {
        return text;
    }
    LineMoves moves = match_lines(*before, *after);
    moves.erase(0);
    return CommentCarrier(std::move(old_lines), toml_lines(text), std::move(moves)).run();
}

} // namespace

std::string with_map_comments(const std::string& text, const std::string& old) {
    return with_comments(text, old, parse_map);
}

std::string with_mesh_edit_comments(const std::string& text, const std::string& old) {
    return with_comments(text, old, parse_mesh_edits);
}

} // namespace lintel
