// The campaign: runs one player through a series of levels, handling exits, deaths and hot reloads.
#pragma once

#include "game/director.hpp"
#include "game/module.hpp"

#include <functional>

namespace lintel {

class Campaign {
public:
    /// Loads a level, or reports why it cannot.
    using Loader = std::function<std::optional<LoadedLevel>(const MapAddress&, const Report&)>;

    /// Without a loader, an exit or a death is the end, and no spare copy of the world is kept.
    Campaign(LoadedLevel level, const Spawn& spawn, MapAddress address = {}, Loader loader = {});

    /// One tick. A replay's reload, or an exit or a restart that the last tick asked for, comes
    /// first.
    const Tick& advance(const Input& input);

    /// Starts a new version of the level. The player keeps its place, if that is still there.
    void replace(LoadedLevel level);

    [[nodiscard]] const MapAddress& address() const { return address_; }
    [[nodiscard]] LoadedLevel& level() const { return run_->level; }
    [[nodiscard]] GameState& play() const { return run_->play; }
    [[nodiscard]] CameraDirector& director() const { return run_->director; }

    /// Increases whenever the world is replaced.
    [[nodiscard]] int levels_started() const { return levels_started_; }

    /// The first level is a copy of `original`: its exits start from there, and lead back to it.
    void stand_in_for(MapAddress original) { stand_in_ = {address_, std::move(original)}; }

    /// The camera at the end of the last tick.
    [[nodiscard]] Framing framing(double fov) const;

    CameraName camera{rig_names[0]};
    Module module;
    std::filesystem::path module_path;

    /// Messages about exits and the module. The caller clears them.
    std::vector<Message> messages;

private:
    struct LevelRun {
        LevelRun(LoadedLevel loaded, const Player& player)
            : level(std::move(loaded)), play(level, player) {}

        LoadedLevel level;
        GameState play;
        CameraDirector director;
    };

    struct StandIn {
        MapAddress copy;
        MapAddress original;
    };

    [[nodiscard]] MapAddress destination_of(const std::string& exit) const;
    void begin(LoadedLevel level, const Player& player);
    void leave(const std::string& exit);
    void restart();

    /// Moves the level out of the current run, so another run must begin at once.
    [[nodiscard]] LoadedLevel take_fresh_level(WorldState fresh) const;

    /// Continues in `level`. `id` is the id of the player's sector.
    void continue_in(LoadedLevel level, SectorId id);

    MapAddress address_;
    std::optional<StandIn> stand_in_;
    Loader loader_;
    std::unique_ptr<LevelRun> run_;
    int levels_started_ = 0;
    Player initial_player_; ///< With `fresh_`, the state that is restored after a death.
    std::optional<WorldState> fresh_;
};

/// Mixes a campaign's audio, as heard from its camera.
class Listener {
public:
    /// The samples of the last tick. Call it after every tick.
    SoundBlock hear(const Campaign& campaign, double volume = 1);

private:
    Soundscape soundscape_;
    int run_ = 0;
};

} // namespace lintel
