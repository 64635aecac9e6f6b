// Preserves TOML comments when a file is saved. Both texts are parsed, to match each object of the
// old one to its line in the new.
#include "map/comments.hpp"

#include "map/flat_portals.hpp"
#include "map/sector_file.hpp"
#include "map/validate.hpp"

#include <deque>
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

/// One object of a file, and what tells it from the others in its list.
struct ObjectLine {
    std::string identity;
    int line = 0;
};
using ObjectLists = std::vector<std::vector<ObjectLine>>;

std::string identity_of(const SideRef& side) {
    return fmt::format("{} {}", number_of(side.sector),
                       to_string(std::min(side.wall, side.wall.reversed())));
}

std::string identity_of(Vec2 at) {
    return fmt::format("{} {}", at.x + 0.0, at.y + 0.0);
}

ObjectLists objects_of(const Map& map) {
    ObjectLists lists{{{"start", map.start.line}}, {{"sky", map.sky.line}}};
    const auto add = [&](const auto& objects, const auto& identify) {
        std::vector<ObjectLine>& list = lists.emplace_back();
        for (const auto& object : objects) {
            list.push_back({identify(object), object.line});
        }
    };
    const auto add_named = [&](const auto& table) {
        std::vector<ObjectLine>& list = lists.emplace_back();
        for (const auto& [name, object] : table) {
            list.push_back({name, object.line});
        }
    };
    const auto by_side = [](const auto& object) { return identity_of(object.where); };
    const auto by_place = [](const auto& point) { return identity_of(point.at); };
    add_named(map.materials);
    add_named(map.models);
    add_named(map.sprites);
    add_named(map.sounds);
    lists.emplace_back();
    for (const auto& [id, vertex] : map.vertices) {
        lists.back().push_back({std::to_string(number_of(id)), vertex.line});
    }
    add(map.sectors, [](const MapSector& sector) { return std::to_string(number_of(sector.id)); });
    add(map.slabs, [](const MapSlab& slab) { return std::to_string(number_of(slab.sector)); });
    add(map.flat_portals, [](const MapFlatPortal& portal) { return to_string(portal.a); });
    add(map.sides, by_side);
    add(map.doors, by_side);
    add(map.portals, [](const MapPortal& portal) { return identity_of(portal.a); });
    add(map.shaped_portals, [](const MapShapedPortal& portal) { return identity_of(portal.a.at); });
    add(map.lights, by_place);
    for_each_point_list([&](auto list, auto...) { add(map.*list, by_place); });
    add(map.triggers, [](const MapTrigger& trigger) { return trigger.name; });
    add(map.editor_groups, [](const MapEditorGroup& group) { return group.name; });
    return lists;
}

ObjectLists objects_of(const MeshEdits& edits) {
    ObjectLists lists(1);
    for (const std::shared_ptr<const MeshAction>& action : edits) {
        lists[0].push_back({format_mesh_edits({action}), action->line});
    }
    return lists;
}

/// For the line of each old object, its line in the new text, or 0 if it is gone.
using LineMoves = std::map<std::size_t, std::size_t>;

/// Matches objects by identity. If equally many are left over in each list, they have been moved or
/// renamed, and pair up in order.
void match_objects(const std::vector<ObjectLine>& old, const std::vector<ObjectLine>& now,
                   LineMoves& moves) {
    std::map<std::string_view, std::deque<int>> free;
    for (const ObjectLine& object : now) {
        free[object.identity].push_back(object.line);
    }
    std::vector<int> old_left;
    for (const ObjectLine& object : old) {
        if (std::deque<int>& lines = free[object.identity]; lines.empty()) {
            old_left.push_back(object.line);
        } else {
            moves.emplace(object.line, lines.front());
            lines.pop_front();
        }
    }
    std::vector<int> new_left;
    for (const auto& entry : free) {
        new_left.insert(new_left.end(), entry.second.begin(), entry.second.end());
    }
    std::ranges::sort(old_left);
    std::ranges::sort(new_left);
    for (std::size_t i = 0; i < old_left.size(); ++i) {
        moves.emplace(old_left[i], old_left.size() == new_left.size() ? new_left[i] : 0);
    }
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
    const ObjectLists old_lists = objects_of(*before);
    const ObjectLists new_lists = objects_of(*after);
    LineMoves moves;
    for (std::size_t i = 0; i < old_lists.size(); ++i) {
        match_objects(old_lists[i], new_lists[i], moves);
    }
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
