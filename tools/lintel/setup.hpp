// What most subcommands do first: load the map and the replay, and place the player.
#pragma once

#include "commands.hpp"
#include "core/function_ref.hpp"
#include "game/play.hpp"
#include "game/replay.hpp"

namespace lintel {

/// Collects messages, and prints them to standard error when it goes out of scope.
class Console {
public:
    explicit Console(const std::filesystem::path& file, Severity least = Severity::warning)
        : report_(messages_, file), least_(least) {}
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    [[nodiscard]] const Report& report() const { return report_; }
    [[nodiscard]] int count(Severity severity) const;
    [[nodiscard]] ExitStatus status() const {
        return report_.has_errors() ? ExitStatus::bad_input : ExitStatus::success;
    }

private:
    mutable std::vector<Message> messages_; ///< A const report still adds to them.
    Report report_;
    Severity least_;
};

struct Setup {
    LoadedLevel level;
    Replay replay; ///< Without steps if none was asked for.
    StartRequest start;
    Player player;
    Figure figure;

    /// Plays the whole replay.
    void play_out();

    /// Also puts the player's figure where the view is, and brings the lights up to date.
    Scene scene(const Options& options, const Viewpoint& view) {
        figure.show(level.world, level.materials, player, view);
        level.relight();
        return {level.world,        level.materials, view,           options.optics,
                !options.no_things, &level.lighting, options.shadows};
    }
    Scene scene(const Options& options) { return scene(options, viewpoint_of(player)); }
};

/// Gives the level its lightmap. A bake that takes a while shows its progress on standard error.
CachedBake bake_showing_progress(LoadedLevel& level, const Options& options);

/// Runs `command` on the set-up, or prints why there is none.
ExitStatus with_setup(const Options& options, FunctionRef<ExitStatus(Setup&)> command);

/// The same, with the level's static lights baked.
ExitStatus with_lit_setup(const Options& options, FunctionRef<ExitStatus(Setup&)> command);

} // namespace lintel
