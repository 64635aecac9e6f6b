// One playing of a level: its game, its scripts and its camera.
#pragma once

#include "game/director.hpp"

namespace lintel {

/// What a player brings into a level. Whatever is left out starts as the level has it.
struct Baggage {
    Data packed; ///< From Script::pack().
    std::optional<double> health;
};

struct LevelRun {
    /// The scripts are loaded, and wait for start() or restore(). `keeps_fresh` keeps a copy of the
    /// world as it is now, without which the level can be neither saved nor started again.
    LevelRun(LoadedLevel loaded, const Player& player, bool keeps_fresh);

    /// `reason` is as for start_level().
    void start(const Baggage& baggage, std::string_view reason);

    /// What the scripts cannot save is reported.
    [[nodiscard]] Data snapshot(const Report& report);

    /// As restore_snapshot().
    void restore(const Data& snapshot, bool is_lenient);

    /// The level as it was before play. It has this one's materials, which must be given back
    /// unless this run is at an end.
    [[nodiscard]] LoadedLevel lend_fresh_level();

    LoadedLevel level;
    std::optional<WorldState> fresh;
    GameState play;
    CameraDirector director;
};

} // namespace lintel
