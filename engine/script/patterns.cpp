// Lua's pattern matching, as section 6.4.1 of its manual describes it. Lua's own can backtrack for
// hours inside one call, where no hook fires. This one is charged for each step.
#include "script/library.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace lintel {
namespace {

constexpr std::size_t no_match = std::string_view::npos;

bool is_between(unsigned char letter, char first, char last) {
    return letter >= first && letter <= last;
}

/// `name` is what follows a %.
bool is_in_class(unsigned char letter, char name) {
    const bool is_lower = is_between(letter, 'a', 'z');
    const bool is_upper = is_between(letter, 'A', 'Z');
    const bool is_digit = is_between(letter, '0', '9');
    const bool is_printed = is_between(letter, '!', '~');
    const bool is_word = is_lower || is_upper || is_digit;
    const std::array<std::pair<char, bool>, 10> classes{
        {{'a', is_lower || is_upper},
         {'c', letter < ' ' || letter == 127},
         {'d', is_digit},
         {'g', is_printed},
         {'l', is_lower},
         {'p', is_printed && !is_word},
         {'s', letter == ' ' || is_between(letter, '\t', '\r')},
         {'u', is_upper},
         {'w', is_word},
         {'x', is_digit || is_between(letter, 'a', 'f') || is_between(letter, 'A', 'F')}}};
    for (const auto& [known, holds] : classes) {
        if (name == known || name == known - 'a' + 'A') {
            return holds == (name == known);
        }
    }
    return letter == static_cast<unsigned char>(name);
}

/// `set` is what stands between the brackets.
bool is_in_set(unsigned char letter, std::string_view set) {
    const bool is_negated = set.starts_with('^');
    for (std::size_t i = is_negated ? 1 : 0; i < set.size(); ++i) {
        const auto at = [&](std::size_t index) { return static_cast<unsigned char>(set[index]); };
        bool holds = letter == at(i);
        if (set[i] == '%') {
            holds = is_in_class(letter, set[++i]);
        } else if (i + 2 < set.size() && set[i + 1] == '-') {
            holds = letter >= at(i) && letter <= at(i + 2);
            i += 2;
        }
        if (holds) {
            return !is_negated;
        }
    }
    return is_negated;
}

class Matcher {
public:
    Matcher(lua_State* lua, std::string_view subject, std::string_view pattern)
        : lua_(lua), subject_(subject), pattern_(pattern) {}

    /// Where a match that starts at `start` ends; or no_match.
    std::size_t match_at(std::size_t start) {
        captures_.clear();
        return match(start, 0, 0);
    }

    /// With no captures, number 0 is the whole match.
    void push_capture(std::size_t number, std::string_view whole) const {
        if (number >= std::max<std::size_t>(captures_.size(), 1)) {
            luaL_error(lua_, "invalid capture index %%%d", static_cast<int>(number) + 1);
        }
        if (!captures_.empty() && captures_[number].length == open_capture) {
            luaL_error(lua_, "unfinished capture");
        }
        if (!captures_.empty() && captures_[number].length == position_capture) {
            lua_pushinteger(lua_, static_cast<lua_Integer>(captures_[number].start) + 1);
            return;
        }
        const std::string_view text =
            captures_.empty() ? whole
                              : subject_.substr(captures_[number].start, captures_[number].length);
        lua_pushlstring(lua_, text.data(), text.size());
    }

    /// `least` is 1 to push the whole match where there are no captures.
    [[nodiscard]] int push_captures(std::string_view whole, std::size_t least) const {
        const std::size_t count = std::max(captures_.size(), least);
        luaL_checkstack(lua_, static_cast<int>(count), "too many captures");
        for (std::size_t i = 0; i < count; ++i) {
            push_capture(i, whole);
        }
        return static_cast<int>(count);
    }

private:
    static constexpr std::size_t open_capture = no_match;
    static constexpr std::size_t position_capture = no_match - 1;

    struct Capture {
        std::size_t start = 0;
        std::size_t length = 0;
    };

    [[nodiscard]] char pattern_at(std::size_t index) const {
        return index < pattern_.size() ? pattern_[index] : '\0';
    }

    /// The end of the character class that starts there.
    [[nodiscard]] std::size_t end_of_class(std::size_t start) const {
        std::size_t end = start + (pattern_[start] == '%' ? 2 : 1);
        if (pattern_[start] == '[') {
            end += pattern_at(end) == '^' ? 1U : 0U;
            do {
                end += pattern_at(end) == '%' ? 2U : 1U;
            } while (end < pattern_.size() && pattern_[end] != ']');
            ++end;
        }
        if (end > pattern_.size()) {
            luaL_error(lua_, "malformed pattern (%s)",
                       pattern_[start] == '%' ? "ends with '%'" : "missing ']'");
        }
        return end;
    }

    [[nodiscard]] bool accepts(std::size_t at, std::string_view item) const {
        Sandbox::of(lua_).charge(1 + std::ssize(item) / 8);
        if (at >= subject_.size()) {
            return false;
        }
        const auto letter = static_cast<unsigned char>(subject_[at]);
        if (item[0] == '%' || item[0] == '[') {
            return item[0] == '%' ? is_in_class(letter, item[1])
                                  : is_in_set(letter, item.substr(1, item.size() - 2));
        }
        return item[0] == '.' || item[0] == subject_[at];
    }

    std::size_t match_capture(std::size_t at, std::size_t next, int depth) {
        if (pattern_[next] == '(') {
            const bool is_position = pattern_at(next + 1) == ')';
            captures_.push_back({at, is_position ? position_capture : open_capture});
            const std::size_t end = match(at, next + (is_position ? 2 : 1), depth + 1);
            captures_.resize(captures_.size() - (end == no_match ? 1 : 0));
            return end;
        }
        const auto open =
            std::ranges::find(captures_.rbegin(), captures_.rend(), open_capture, &Capture::length);
        if (open == captures_.rend()) {
            luaL_error(lua_, "invalid pattern capture");
        }
        const std::size_t number = slot(captures_.rend() - open) - 1;
        captures_[number].length = at - captures_[number].start;
        const std::size_t end = match(at, next + 1, depth + 1);
        captures_[number].length = end == no_match ? open_capture : captures_[number].length;
        return end;
    }

    [[nodiscard]] std::size_t end_of_balance(std::size_t at, std::size_t next) const {
        if (next + 4 > pattern_.size()) {
            luaL_error(lua_, "malformed pattern (missing arguments to '%%b')");
        }
        int open = at < subject_.size() && subject_[at] == pattern_[next + 2] ? 1 : 0;
        while (open > 0 && ++at < subject_.size()) {
            Sandbox::of(lua_).charge(1);
            if (subject_[at] == pattern_[next + 3] && --open == 0) {
                return at + 1;
            }
            open +=
                subject_[at] == pattern_[next + 2] && subject_[at] != pattern_[next + 3] ? 1 : 0;
        }
        return no_match;
    }

    /// %b, %f, or %1 to %9. Moves `next` past it, and gives where it ends in the subject.
    std::size_t match_escape(std::size_t at, std::size_t& next) const {
        const char name = pattern_[next + 1];
        if (name == 'b') {
            return end_of_balance(at, std::exchange(next, next + 4));
        }
        next += 2;
        if (name == 'f') {
            if (pattern_at(next) != '[') {
                luaL_error(lua_, "missing '[' after '%%f' in pattern");
            }
            const std::size_t start = std::exchange(next, end_of_class(next));
            const std::string_view set = pattern_.substr(start + 1, next - start - 2);
            Sandbox::of(lua_).charge(std::ssize(set));
            const auto is_in = [&](std::size_t i) {
                return is_in_set(i < subject_.size() ? static_cast<unsigned char>(subject_[i]) : 0,
                                 set);
            };
            return !is_in(at - 1) && is_in(at) ? at : no_match;
        }
        const std::size_t number = slot(name - '1');
        if (number >= captures_.size() || captures_[number].length >= position_capture) {
            luaL_error(lua_, "invalid capture index %%%c in pattern", name);
        }
        const std::string_view again =
            subject_.substr(captures_[number].start, captures_[number].length);
        Sandbox::of(lua_).charge(1 + std::ssize(again) / 64);
        return subject_.substr(at).starts_with(again) ? at + again.size() : no_match;
    }

    /// An item with *, +, - or ? after it, and then the rest of the pattern.
    std::size_t match_repeated(std::size_t at, std::string_view item, std::size_t suffix,
                               int depth) {
        if (pattern_[suffix] == '-') {
            for (;; ++at) {
                if (const std::size_t end = match(at, suffix + 1, depth + 1);
                    end != no_match || !accepts(at, item)) {
                    return end;
                }
            }
        }
        const std::size_t most = pattern_[suffix] == '?' ? 1 : no_match;
        std::size_t count = 0;
        while (count < most && accepts(at + count, item)) {
            ++count;
        }
        for (++count; count-- > (pattern_[suffix] == '+' ? 1U : 0U);) {
            if (const std::size_t end = match(at + count, suffix + 1, depth + 1); end != no_match) {
                return end;
            }
        }
        return no_match;
    }

    std::size_t match(std::size_t at, std::size_t next, int depth) {
        constexpr int deepest = 200;
        if (depth > deepest) {
            luaL_error(lua_, "pattern too complex");
        }
        while (at != no_match && next < pattern_.size()) {
            Sandbox::of(lua_).charge(1);
            const char escaped = pattern_[next] == '%' ? pattern_at(next + 1) : '\0';
            if (pattern_[next] == '(' || pattern_[next] == ')') {
                return match_capture(at, next, depth);
            }
            if (pattern_.substr(next) == "$") {
                return at == subject_.size() ? at : no_match;
            }
            if (escaped == 'b' || escaped == 'f' || (escaped >= '0' && escaped <= '9')) {
                at = match_escape(at, next);
                continue;
            }
            const std::size_t start = std::exchange(next, end_of_class(next));
            const std::string_view item = pattern_.substr(start, next - start);
            if (std::string_view("*+-?").find(pattern_at(next)) != no_match) {
                return match_repeated(at, item, next, depth);
            }
            at = accepts(at, item) ? at + 1 : no_match;
        }
        return at;
    }

    lua_State* lua_;
    std::string_view subject_;
    std::string_view pattern_;
    std::vector<Capture> captures_;
};

std::string_view text_argument(lua_State* lua, int index) {
    std::size_t length = 0;
    const char* const text = luaL_checklstring(lua, index, &length);
    return {text, length};
}

/// From a position that counts from 1, or back from the end. It may be past the end.
std::size_t start_argument(lua_State* lua, int index, std::string_view subject) {
    const lua_Integer position = luaL_optinteger(lua, index, 1);
    return position > 0
               ? slot(position - 1)
               : slot(position == 0 ? 0 : std::max<lua_Integer>(std::ssize(subject) + position, 0));
}

bool take_anchor(std::string_view& pattern) {
    const bool is_anchored = pattern.starts_with('^');
    pattern.remove_prefix(is_anchored ? 1 : 0);
    return is_anchored;
}

int search(lua_State* lua, bool gives_positions) {
    const std::string_view subject = text_argument(lua, 1);
    std::string_view pattern = text_argument(lua, 2);
    const bool is_plain = gives_positions && lua_toboolean(lua, 4) != 0;
    const bool is_anchored = !is_plain && take_anchor(pattern);
    Matcher matcher(lua, subject, pattern);
    for (std::size_t start = start_argument(lua, 3, subject); start <= subject.size(); ++start) {
        Sandbox::of(lua).charge(is_plain ? 1 + std::ssize(pattern) / 256 : 1);
        const std::size_t if_plain = is_plain && subject.substr(start).starts_with(pattern)
                                         ? start + pattern.size()
                                         : no_match;
        if (const std::size_t end = is_plain ? if_plain : matcher.match_at(start);
            end != no_match) {
            lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
            lua_pushinteger(lua, static_cast<lua_Integer>(end));
            return matcher.push_captures(subject.substr(start, end - start),
                                         gives_positions ? 0 : 1) +
                   (gives_positions ? 2 : 0);
        }
        if (is_anchored) {
            break;
        }
    }
    lua_pushnil(lua);
    return 1;
}

/// Its upvalues are the subject, the pattern, where to go on from, and where the last match ended.
int next_match(lua_State* lua) {
    const std::string_view subject = text_argument(lua, lua_upvalueindex(1));
    Matcher matcher(lua, subject, text_argument(lua, lua_upvalueindex(2)));
    for (std::size_t start = slot(lua_tointeger(lua, lua_upvalueindex(3))); start <= subject.size();
         ++start) {
        const std::size_t end = matcher.match_at(start);
        if (end != no_match &&
            static_cast<lua_Integer>(end) != lua_tointeger(lua, lua_upvalueindex(4))) {
            lua_pushinteger(lua, static_cast<lua_Integer>(end));
            lua_copy(lua, -1, lua_upvalueindex(3));
            lua_replace(lua, lua_upvalueindex(4));
            return matcher.push_captures(subject.substr(start, end - start), 1);
        }
    }
    return 0;
}

int all_matches(lua_State* lua) {
    const std::size_t start = start_argument(lua, 3, text_argument(lua, 1));
    text_argument(lua, 2);
    lua_settop(lua, 2);
    lua_pushinteger(lua, static_cast<lua_Integer>(start));
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

void add_template(lua_State* lua, luaL_Buffer& buffer, const Matcher& matcher,
                  std::string_view whole) {
    const std::string_view text = text_argument(lua, 3);
    Sandbox::of(lua).charge(std::ssize(text));
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char escaped = text[i] == '%' && i + 1 < text.size() ? text[i + 1] : '\0';
        if (text[i] != '%' || escaped == '%') {
            luaL_addchar(&buffer, text[i]);
        } else if (escaped == '0') {
            luaL_addlstring(&buffer, whole.data(), whole.size());
        } else if (escaped >= '1' && escaped <= '9') {
            matcher.push_capture(slot(escaped - '1'), whole);
            luaL_addvalue(&buffer);
        } else {
            luaL_error(lua, "invalid use of '%%' in replacement string");
        }
        i += text[i] == '%' ? 1U : 0U;
    }
}

void add_replacement(lua_State* lua, luaL_Buffer& buffer, const Matcher& matcher,
                     std::string_view whole) {
    if (lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_call(lua, matcher.push_captures(whole, 1), 1);
    } else if (lua_istable(lua, 3)) {
        matcher.push_capture(0, whole);
        lua_gettable(lua, 3);
    } else {
        return add_template(lua, buffer, matcher, whole);
    }
    if (lua_toboolean(lua, -1) == 0) {
        lua_pop(lua, 1);
        luaL_addlstring(&buffer, whole.data(), whole.size());
    } else if (lua_isstring(lua, -1) != 0) {
        luaL_addvalue(&buffer);
    } else {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
}

int substitute(lua_State* lua) {
    const std::string_view subject = text_argument(lua, 1);
    std::string_view pattern = text_argument(lua, 2);
    luaL_argexpected(lua,
                     lua_isstring(lua, 3) != 0 || lua_isfunction(lua, 3) || lua_istable(lua, 3), 3,
                     "string/function/table");
    const lua_Integer most = luaL_optinteger(lua, 4, std::ssize(subject) + 1);
    const bool is_anchored = take_anchor(pattern);
    Matcher matcher(lua, subject, pattern);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    lua_Integer count = 0;
    std::size_t at = 0;
    for (std::size_t last = no_match; count < most;) {
        if (const std::size_t end = matcher.match_at(at); end != no_match && end != last) {
            ++count;
            add_replacement(lua, buffer, matcher, subject.substr(at, end - at));
            at = last = end;
        } else if (at < subject.size()) {
            luaL_addchar(&buffer, subject[at++]);
        } else {
            break;
        }
        if (is_anchored) {
            break;
        }
    }
    luaL_addlstring(&buffer, subject.data() + at, subject.size() - at);
    luaL_pushresult(&buffer);
    lua_pushinteger(lua, count);
    return 2;
}

} // namespace

void replace_pattern_functions(lua_State* lua) {
    constexpr std::array<luaL_Reg, 5> replacements{
        {{"find", [](lua_State* state) { return search(state, true); }},
         {"match", [](lua_State* state) { return search(state, false); }},
         {"gmatch", all_matches},
         {"gsub", substitute},
         {}}};
    luaL_setfuncs(lua, replacements.data(), 0);
}

} // namespace lintel
