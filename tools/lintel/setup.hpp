// What most subcommands do first: load the map and the replay, and place the player.
#pragma once

#include "outputs.hpp"

#include "campaign/campaign.hpp"
#include "campaign/load.hpp"
#include "campaign/replay.hpp"
#include "core/function_ref.hpp"

namespace lintel {

void print_message(const Message& message);

/// Collects messages, and prints them to standard error when it goes out of scope.
class Console {
public:
    /// Of a Doom map's notes and warnings, it prints only the first of each kind unless it is
    /// verbose.
    explicit Console(const std::filesystem::path& file, Severity least = Severity::warning,
                     bool is_verbose = false)
        : report_(messages_, file), least_(least), abridges_(!is_verbose && is_wad_path(file)) {}
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    [[nodiscard]] const Report& report() const { return report_; }
    [[nodiscard]] std::span<const Message> messages() const { return messages_; }
    [[nodiscard]] int count(Severity severity) const;
    [[nodiscard]] ExitStatus status() const {
        return report_.has_errors() ? ExitStatus::bad_input : ExitStatus::success;
    }

private:
    mutable std::vector<Message> messages_; ///< A const report still adds to them.
    Report report_;
    Severity least_;
    bool abridges_;
};

struct Setup {
    Campaign campaign;
    Replay replay; ///< Without steps if none was asked for.
    StartRequest start;
    std::vector<Message> warnings; ///< About the replay. They have been printed.
    GameInfo game;                 ///< As the first level has it.

    /// Prints, and gives, the campaign's errors since the last call.
    std::vector<Message> take_errors();

    /// One tick. What the scripts print goes to standard error. False if they have failed.
    bool advance(const Input& input);

    /// Plays the whole replay. False if the scripts fail.
    [[nodiscard]] bool play_out();

    /// The scene as the last tick left it, with the weapon only if the HUD is wanted.
    [[nodiscard]] Scene scene(const Options& options) const;
};

/// What the command line does not say is as a replay or an export has it.
GameChoice choice_in(const Options& options, const GameChoice& recorded);

/// The map that the options name.
MapAddress address_in(const Options& options);

/// What the options say about how a scene is drawn.
Scene with_options(Scene scene, const Options& options);

/// Gives the level its lightmap. A bake that takes a while shows its progress on standard error.
CachedBake bake_showing_progress(LoadedLevel& level, const Options& options);

/// Runs `command` on the set-up, or prints why there is none. There is none if one of `outputs`
/// may not be written.
ExitStatus with_setup(const Options& options, FunctionRef<ExitStatus(Setup&)> command,
                      std::span<const OutputFile> outputs = {});

/// The same, with the level's static lights baked.
ExitStatus with_lit_setup(const Options& options, FunctionRef<ExitStatus(Setup&)> command,
                          std::span<const OutputFile> outputs = {});

} // namespace lintel
