// A Lua state that a downloaded map's script may run in: it can reach no file, and has limits on
// its time and its memory.
#pragma once

#include "core/file.hpp"
#include "core/function_ref.hpp"
#include "core/ids.hpp"

#include <lauxlib.h>
#include <lua.h>

#include <array>
#include <chrono>
#include <map>
#include <set>
#include <stdexcept>

namespace lintel {

/// For loading, and then for each tick. The engine's own work for a script counts too.
constexpr std::int64_t max_script_instructions = 50'000'000;
constexpr std::size_t max_script_memory = 256 * mebibyte;
constexpr std::size_t max_script_string = 16 * mebibyte;
constexpr std::size_t max_script_file_bytes = 16 * mebibyte;

/// Thrown by the engine's functions, and raised in the script at the line that called one.
class ScriptFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class HandleType : std::int32_t { none, actor, sector, door, light, emitter, sound, portal };
constexpr std::array<const char*, 8> handle_type_names{"",      "Actor",   "Sector", "Door",
                                                       "Light", "Emitter", "Sound",  "Portal"};

/// Comes before each block that Lua allocates.
struct alignas(16) BlockHeader {
    /// Orders tables and functions by age. Their addresses would differ from run to run.
    std::uint64_t serial = 0;
    HandleType type = HandleType::none; ///< With `id`, what a table stands for in the engine.
    std::int32_t id = 0;
};

/// For a table, or a function that is Lua's or has upvalues.
BlockHeader& header_of(lua_State* lua, int index);

struct SourceLine {
    std::string file;
    int line = 0;
};

/// Where a sandbox's scripts come from.
struct ScriptFiles {
    std::filesystem::path folder;
    std::string main; ///< From the folder. Without one, only the shipped scripts can be required.

    /// The text of those in the folder, by their paths from it. With `reads_disk`, each that is
    /// read is added, and each path that is tried is added to `tried`.
    std::map<std::string, std::string> sources;
    bool reads_disk = false;
    std::set<std::filesystem::path> tried;
};

class Sandbox {
public:
    explicit Sandbox(ScriptFiles scripts);
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

    [[nodiscard]] lua_State* lua() const { return lua_; }

    /// Runs `work`, which may raise Lua's errors or throw ScriptFault, and restores the stack. The
    /// first error is kept, and after it nothing more is run. Returns whether there is none.
    bool run(FunctionRef<void()> work);

    /// The same, but an error is given and not kept, unless a limit was passed.
    std::optional<std::string> attempt(FunctionRef<void()> work);

    /// The same, even after an error, which it leaves as it was. It is for the engine's own work on
    /// the scripts' tables, which may take as much memory again.
    std::optional<std::string> attempt_regardless(FunctionRef<void()> work);

    [[nodiscard]] const std::optional<Message>& error() const { return error_; }
    void fail(const SourceLine& where, std::string text);
    void add_to_error(std::string_view text) {
        if (error_) {
            error_->text += text;
        }
    }

    /// Starts a new allowance of instructions.
    void renew();

    /// Spends some of the allowance on the engine's own work. It raises an error if none is left.
    void charge(std::int64_t instructions) {
        spent_ += instructions;
        if (spent_ >= next_check_) {
            check();
        }
    }

    /// Keeps a protected call's failure for lack of memory or stack as the error.
    void note_failure(int status);

    /// Raises an error if there has been one that no script may catch.
    void rethrow() const;

    /// The map's own file for a module, if it has one. Until the map's script starts it has none,
    /// so that no file can stand in for the prelude or the rules.
    [[nodiscard]] std::optional<std::string> find_own_module(const std::string& path);

    /// Pushes the function of a file that find_own_module() has given.
    void load_own(const std::string& path);

    /// Pushes the function of one of Lintel's own scripts.
    void load_shipped(const std::string& path);

    /// Pushes the function of the map's own script.
    void load_main();

    /// The innermost line that is running in the map's own scripts, or else in any.
    [[nodiscard]] SourceLine running_line() const;

    /// The file that a chunk came from, as a message should name it.
    [[nodiscard]] std::string file_of(std::string_view chunk) const;

    ScriptFiles files;
    bool is_loading = true; ///< The scripts' top levels are running.
    std::uint64_t random_state = 0;

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static int describe_error(lua_State* lua);
    int call_protected(FunctionRef<void()> work);
    void note_refusal(bool knows_line, bool is_string);
    void check();
    [[nodiscard]] const std::string* own_source(const std::string& path);
    void load_chunk(const std::string& chunk, std::string_view text);

    std::size_t memory_ = 0;
    std::size_t memory_limit_ = max_script_memory;
    std::uint64_t blocks_ = 0;
    lua_State* lua_ = nullptr;
    std::optional<Message> error_;
    Message raised_;  ///< The last error that reached the top of a call.
    Message refusal_; ///< For the last allocation that was refused.

    std::int64_t spent_ = 0;
    std::int64_t next_check_ = 0;
    int depth_ = 0;
    bool has_reached_main_ = false;
    std::optional<std::chrono::steady_clock::time_point> last_check_; ///< In the running call.
    std::chrono::steady_clock::duration time_spent_{};
    std::string checked_chunk_; ///< With the next, what was running at the last check.
    int checked_line_ = 0;
};

/// The path of the file that `require` looks for.
std::string module_path(std::string_view name);

/// Calls `work` from a C function of Lua's, and raises a ScriptFault as an error, after `prefix`.
int raising_faults(lua_State* lua, std::string_view prefix, FunctionRef<int()> work);

} // namespace lintel
