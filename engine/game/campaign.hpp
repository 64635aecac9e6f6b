// One player's way through levels: exits, deaths, and maps that change while they are played.
#pragma once

#include "game/director.hpp"
#include "game/module.hpp"

#include <functional>

namespace lintel {

class Campaign {
public:
    /// Says why, if it gives nothing.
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

    /// Grows whenever the world is replaced.
    [[nodiscard]] int levels_started() const { return levels_started_; }

    /// The first level is a copy of `original`: its exits start from there, and lead back to it.
    void stand_in_for(MapAddress original) { stand_in_ = {address_, std::move(original)}; }

    /// At the end of the last tick.
    [[nodiscard]] Framing framing(double fov) const;

    CameraName camera{rig_names[0]};
    Module module;
    std::filesystem::path module_path;

    /// About exits and the module. They are the caller's to clear.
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

    /// Leaves the present act without a level, so another must begin at once.
    [[nodiscard]] LoadedLevel take_fresh_level(WorldState fresh) const;

    /// `id` is that of the sector that the player is in.
    void carry_on_in(LoadedLevel level, SectorId id);

    MapAddress address_;
    std::optional<StandIn> stand_in_;
    Loader loader_;
    std::unique_ptr<LevelRun> run_;
    int levels_started_ = 0;
    Player initial_player_; ///< With `fresh_`, what a death goes back to.
    std::optional<WorldState> fresh_;
};

/// Hears a journey, from its camera.
class Listener {
public:
    /// The sound of the last tick. Call it after each.
    SoundBlock hear(const Campaign& campaign, double volume = 1);

private:
    Soundscape soundscape_;
    int run_ = 0;
};

} // namespace lintel
