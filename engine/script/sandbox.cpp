// Enforces the limits, from Lua's allocator and its count hook, finds scripts' files, and turns
// errors into messages with a file and a line.
#include "script/sandbox.hpp"

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

#include <charconv>
#include <cstdlib>
#include <cstring>
#include <utility>

#include <algorithm>

namespace lintel {
namespace {

constexpr int instructions_between_hooks = 1000;
constexpr int instructions_between_checks = 4000;

/// One instruction can compare two huge strings, so instructions alone do not bound the time.
constexpr std::chrono::seconds longest_tick{8};

/// A chunk's name starts with one of these.
constexpr char own_chunk = '@';
constexpr std::string_view shipped_chunk = "=scripts/";

/// Takes "file:12: " off the front of a message, and gives the two.
std::optional<SourceLine> take_position(std::string& text) {
    for (std::size_t colon = text.find(':'); colon < LUA_IDSIZE;
         colon = text.find(':', colon + 1)) {
        int line = 0;
        const auto [end, error] =
            std::from_chars(text.data() + colon + 1, text.data() + text.size(), line);
        if (error == std::errc{} && *end == ':' && end[1] == ' ') {
            const SourceLine where{text.substr(0, colon), line};
            text.erase(0, slot(end + 2 - text.data()));
            return where;
        }
    }
    return std::nullopt;
}

/// Says why a script does not have a part of Lua that it has tried to use.
std::string advice_on_error(const std::string& text) {
    const auto names = [&](std::initializer_list<std::string_view> globals) {
        return std::ranges::any_of(globals, [&](std::string_view name) {
            return text.find(fmt::format("nil value (global '{}')", name)) != std::string::npos;
        });
    };
    if (names({"io", "os", "debug", "package", "dofile", "loadfile", "load", "collectgarbage"})) {
        return "; scripts have no access to files, the system or Lua's internals";
    }
    return names({"coroutine"}) ? "; a coroutine could not be saved, so use a timer" : "";
}

bool is_under(const std::filesystem::path& folder, const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path root =
        std::filesystem::canonical(folder.empty() ? "." : folder, error);
    const std::filesystem::path file = std::filesystem::canonical(path, error);
    return !error && std::ranges::mismatch(root, file).in1 == root.end();
}

} // namespace

BlockHeader& header_of(lua_State* lua, int index) {
    return *(static_cast<BlockHeader*>(const_cast<void*>(lua_topointer(lua, index))) - 1);
}

int raising_faults(lua_State* lua, std::string_view prefix, FunctionRef<int()> work) {
    std::string text;
    try {
        return work();
    } catch (const ScriptFault& fault) {
        text = prefix.empty() ? fault.what() : fmt::format("{}: {}", prefix, fault.what());
    }
    return luaL_error(lua, "%s", text.c_str());
}

Sandbox::Sandbox(ScriptFiles scripts) : files(std::move(scripts)) {
    lua_ = lua_newstate(allocate, this);
    if (lua_ == nullptr) {
        throw std::bad_alloc();
    }
    *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
    lua_sethook(
        lua_, [](lua_State* lua, lua_Debug*) { of(lua).charge(instructions_between_hooks); },
        LUA_MASKCOUNT, instructions_between_hooks);
}

Sandbox::~Sandbox() {
    lua_close(lua_);
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    Sandbox& sandbox = *static_cast<Sandbox*>(self);
    BlockHeader* const old = block != nullptr ? static_cast<BlockHeader*>(block) - 1 : nullptr;

    // For a new block, Lua passes the type of its object in place of the old size.
    const std::size_t type = old == nullptr ? std::exchange(old_size, 0) : 0;
    if (size == 0) {
        sandbox.memory_ -= old_size;
        std::free(old);
        return nullptr;
    }
    const bool is_long_string = type == LUA_TSTRING && size > max_script_string + 64;
    if (is_long_string ||
        (size > old_size &&
         size - old_size >
             sandbox.memory_limit_ - std::min(sandbox.memory_, sandbox.memory_limit_))) {
        sandbox.note_refusal(type == LUA_TSTRING || type == LUA_TTABLE || type == LUA_TFUNCTION,
                             is_long_string);
        return nullptr;
    }
    void* const memory = std::realloc(old, sizeof(BlockHeader) + size);
    if (memory == nullptr) {
        return nullptr;
    }
    sandbox.memory_ += size - old_size;
    sandbox.spent_ += static_cast<std::int64_t>(size / 256);
    return (old == nullptr ? new (memory) BlockHeader{++sandbox.blocks_}
                           : static_cast<BlockHeader*>(memory)) +
           1;
}

/// The stack may be read only while a new object is being made. At other times it may itself be
/// what is growing.
void Sandbox::note_refusal(bool knows_line, bool is_string) {
    const SourceLine where =
        knows_line ? running_line() : SourceLine{file_of(checked_chunk_), checked_line_};
    refusal_ = {Severity::error, where.file, where.line,
                is_string ? fmt::format("a string has passed the memory limit of {} MiB for one",
                                        max_script_string / mebibyte)
                          : fmt::format("the scripts have passed their memory limit of {} MiB",
                                        max_script_memory / mebibyte)};
}

void Sandbox::renew() {
    spent_ = 0;
    next_check_ = instructions_between_checks;
    time_spent_ = {};
}

void Sandbox::check() {
    next_check_ = spent_ + instructions_between_checks;
    const std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now();
    time_spent_ += now - std::exchange(last_check_, now).value_or(now);
    lua_Debug frame;
    for (int level = 0; level < 2 && lua_getstack(lua_, level, &frame) != 0; ++level) {
        if (lua_getinfo(lua_, "Sl", &frame) != 0 && frame.source[0] == own_chunk) {
            checked_chunk_ = frame.source;
            checked_line_ = frame.currentline;
            break;
        }
    }
    if (spent_ > max_script_instructions || time_spent_ > longest_tick) {
        fail(running_line(),
             fmt::format(
                 "the scripts have passed their limit of {} {}; is this loop endless?",
                 spent_ > max_script_instructions
                     ? fmt::format("{} million instructions", max_script_instructions / 1'000'000)
                     : fmt::format("{} seconds", longest_tick.count()),
                 is_loading ? "while loading" : "in one tick"));
    }
    rethrow();
}

void Sandbox::fail(const SourceLine& where, std::string text) {
    if (!error_) {
        error_ = Message{Severity::error, where.file, where.line, std::move(text)};
    }
    next_check_ = 0;
}

void Sandbox::rethrow() const {
    if (error_) {
        lua_settop(lua_, std::max(lua_gettop(lua_) - 1, 0));
        lua_pushnil(lua_);
        lua_error(lua_);
    }
}

std::string Sandbox::file_of(std::string_view chunk) const {
    if (chunk.empty() && !files.main.empty()) {
        return (files.folder / files.main).string();
    }
    const std::string name(chunk.substr(chunk.empty() ? 0 : 1));
    return chunk.starts_with(own_chunk) ? (files.folder / name).string() : name;
}

SourceLine Sandbox::running_line() const {
    constexpr int deepest = 64;
    std::optional<SourceLine> shipped;
    lua_Debug frame;
    for (int level = 0; level < deepest && lua_getstack(lua_, level, &frame) != 0; ++level) {
        lua_getinfo(lua_, "Sl", &frame);
        if (frame.source[0] == own_chunk) {
            return {file_of(frame.source), frame.currentline};
        }
        if (frame.currentline > 0 && !shipped) {
            shipped = {file_of(frame.source), frame.currentline};
        }
    }
    return shipped.value_or(SourceLine{file_of("")});
}

/// An error in a shipped script is most often the fault of the map's script that called it.
int Sandbox::describe_error(lua_State* lua) {
    Sandbox& sandbox = of(lua);
    const bool is_text = lua_type(lua, 1) == LUA_TSTRING || lua_type(lua, 1) == LUA_TNUMBER;
    std::string text = is_text
                           ? lua_tostring(lua, 1)
                           : fmt::format("the error is a {}, and not text", luaL_typename(lua, 1));
    SourceLine where = sandbox.running_line();
    if (const std::optional<SourceLine> stated = take_position(text)) {
        if (where.file.ends_with(stated->file.substr(stated->file.starts_with("...") ? 3 : 0))) {
            where.line = stated->line;
        } else if (sandbox.files.sources.contains(stated->file)) {
            where = {sandbox.file_of(own_chunk + stated->file), stated->line};
        } else {
            text += fmt::format(" (at {}:{})", stated->file, stated->line);
        }
    }
    constexpr std::size_t longest = 2000;
    sandbox.raised_ = {Severity::error, where.file, where.line,
                       text.substr(0, longest) + advice_on_error(text)};
    return 1;
}

int Sandbox::call_protected(FunctionRef<void()> work) {
    const int top = lua_gettop(lua_);
    if (lua_checkstack(lua_, 4) == 0) {
        return LUA_ERRMEM;
    }
    if (depth_++ == 0) {
        last_check_.reset();
    }
    lua_pushcfunction(lua_, describe_error);
    lua_pushcfunction(lua_, [](lua_State* lua) {
        const auto& task = *static_cast<const FunctionRef<void()>*>(lua_touserdata(lua, 1));
        lua_pop(lua, 1);
        return raising_faults(lua, "", [&] {
            task();
            return 0;
        });
    });
    lua_pushlightuserdata(lua_, &work);
    const int status = lua_pcall(lua_, 1, 0, top + 1);
    lua_settop(lua_, top);
    --depth_;
    return status;
}

bool Sandbox::run(FunctionRef<void()> work) {
    if (const std::optional<std::string> text = attempt(work)) {
        fail({raised_.file, raised_.line}, *text);
    }
    return !error_;
}

std::optional<std::string> Sandbox::attempt(FunctionRef<void()> work) {
    const int status = error_ ? LUA_ERRRUN : call_protected(work);
    if (status == LUA_OK) {
        return std::nullopt;
    }
    if (status != LUA_ERRRUN) {
        note_failure(status);
    }
    return error_ ? error_->text : raised_.text;
}

std::optional<std::string> Sandbox::attempt_regardless(FunctionRef<void()> work) {
    const std::optional<Message> error = std::exchange(error_, {});
    const std::int64_t spent = std::exchange(spent_, std::numeric_limits<std::int64_t>::min() / 2);
    memory_limit_ = 2 * max_script_memory;
    std::optional<std::string> failure = attempt(work);
    memory_limit_ = max_script_memory;
    spent_ = spent;
    error_ = error;
    return failure;
}

void Sandbox::note_failure(int status) {
    if (status == LUA_ERRMEM && !refusal_.text.empty()) {
        fail({refusal_.file, refusal_.line}, refusal_.text);
    } else {
        fail(running_line(),
             status == LUA_ERRERR ? "stack overflow" : "there is not enough memory");
    }
}

void Sandbox::load_chunk(const std::string& chunk, std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    const std::string clean = as_utf8(text);
    const std::string_view::const_iterator stray = std::ranges::mismatch(text, clean).in1;
    if (stray != text.end() || text.starts_with(LUA_SIGNATURE)) {
        fail({file_of(chunk), 1 + static_cast<int>(std::count(text.begin(), stray, '\n'))},
             "a script must be text, saved as UTF-8");
    } else if (luaL_loadbufferx(lua_, text.data(), text.size(), chunk.c_str(), "t") != LUA_OK) {
        std::string cause = lua_tostring(lua_, -1);
        const int line = take_position(cause).value_or(SourceLine{}).line;
        fail({file_of(chunk), line}, cause);
    }
    rethrow();
}

const std::string* Sandbox::own_source(const std::string& path) {
    if (files.reads_disk && !files.sources.contains(path)) {
        const std::filesystem::path file = path_in_any_case(files.folder, path);
        files.tried.insert(file);
        if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
            return nullptr;
        }
        if (!is_under(files.folder, file)) {
            throw ScriptFault(
                fmt::format("{} is outside the map's folder, where no script may be", quote(path)));
        }
        std::vector<Message> messages;
        std::optional<std::string> text =
            read_file(file, max_script_file_bytes, Report(messages, ""));
        if (!text) {
            throw ScriptFault(fmt::format("{}: {}", quote(path), messages.front().text));
        }
        files.sources[path] = std::move(*text);
    }
    const auto found = files.sources.find(path);
    return found != files.sources.end() ? &found->second : nullptr;
}

void Sandbox::load_main() {
    const std::string* const text = own_source(files.main);
    if (text == nullptr) {
        throw ScriptFault("there is no such file");
    }
    has_reached_main_ = true;
    load_own(files.main);
}

std::string module_path(std::string_view name) {
    std::string path(name.substr(0, name.size() - (name.ends_with(".lua") ? 4 : 0)));
    std::ranges::replace(path, '.', '/');
    if (path.empty() || path.starts_with('/') || path.find("//") != std::string::npos ||
        path.find_first_of(std::string_view("\\:\0", 3)) != std::string::npos) {
        throw ScriptFault(fmt::format("{} is not the name of a script in the map's folder, such as "
                                      "\"enemies\" or \"lib.enemies\"",
                                      quote(name)));
    }
    return path + ".lua";
}

std::optional<std::string> Sandbox::find_own_module(const std::string& path) {
    const std::filesystem::path beside = std::filesystem::path(files.main).parent_path() / path;
    for (const std::string& own : {beside.generic_string(), path}) {
        if (has_reached_main_ && own != files.main && own_source(own) != nullptr) {
            return own;
        }
    }
    return std::nullopt;
}

void Sandbox::load_own(const std::string& path) {
    load_chunk(own_chunk + path, files.sources.at(path));
}

void Sandbox::load_shipped(const std::string& path) {
    const std::span<const EmbeddedFile> shipped = embedded_scripts();
    const auto found = std::ranges::find(shipped, path, &EmbeddedFile::name);
    if (found == shipped.end()) {
        throw ScriptFault(fmt::format(
            "there is no {} in the map's folder, or among Lintel's scripts", quote(path)));
    }
    load_chunk(std::string(shipped_chunk) + path, found->bytes);
}

} // namespace lintel
