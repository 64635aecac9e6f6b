// The campaign: runs one player through a series of levels, handling exits, deaths, checkpoints,
// saved games and hot reloads.
#pragma once

#include "campaign/level_run.hpp"
#include "campaign/module.hpp"
#include "save/save_file.hpp"

#include <functional>

namespace lintel {

class Campaign {
public:
    /// Loads a level, or reports why it cannot.
    using Loader = std::function<std::optional<LoadedLevel>(const MapAddress&, const Report&)>;

    /// Without a loader, an exit or a death is the end, nothing can be saved or loaded, and no
    /// spare copy of the world is kept.
    Campaign(LoadedLevel level, const Spawn& spawn, MapAddress address = {}, Loader loader = {});

    /// One tick. A replay's reload, or an exit or a restart that the last tick asked for, comes
    /// first. Nothing happens while there is a failure().
    const Tick& advance(const Input& input);

    /// The error that has stopped the level's scripts.
    [[nodiscard]] const std::optional<Message>& failure() const { return play().script->error(); }

    /// Goes on in a new version of the level. If only its scripts have changed, all the state is
    /// kept. Otherwise it starts afresh, and the player keeps its place, if that is still there.
    void replace(LoadedLevel level);

    /// Starts this level again, with what the player brought to it. It needs a loader.
    void restart_level();

    /// Starts the first level, with nothing carried over. False if that cannot be loaded. It is
    /// then at that skill, and in a WAD at that map, if they are given.
    bool start_over(const Report& report, std::optional<int> skill = {},
                    const std::string& map = {});

    /// Without a picture. Nothing if the scripts hold what cannot be saved, which is reported.
    [[nodiscard]] std::optional<SavedGame> save(const Report& report);

    /// False, with the cause reported, if the game does not fit. All then stays as it was.
    bool load(const SavedGame& saved, const Report& report);

    /// What a saved game knows this level's map by.
    [[nodiscard]] const std::string& map_hash();

    [[nodiscard]] const MapAddress& address() const { return address_; }
    [[nodiscard]] LoadedLevel& level() const { return run_->level; }
    [[nodiscard]] GameState& play() const { return run_->play; }
    [[nodiscard]] CameraDirector& director() const { return run_->director; }

    /// Of all the levels, and of the saved game that it went on from.
    [[nodiscard]] int ticks() const { return ticks_; }

    /// Increases whenever the world is replaced.
    [[nodiscard]] int levels_started() const { return levels_started_; }

    /// How often a hot reload has started the level afresh.
    [[nodiscard]] int reloads() const { return reloads_; }

    /// The first level is a copy of `original`: its exits start from there, and lead back to it.
    void stand_in_for(MapAddress original) { original_ = std::move(original); }

    /// The camera at the end of the last tick.
    [[nodiscard]] Framing framing(double fov) const;

    CameraName camera{rig_names[0]};
    Module module;
    std::filesystem::path module_path;

    /// Messages about exits, checkpoints and the module. The caller clears them.
    std::vector<Message> messages;

private:
    /// The address, or the copy's if it is the original's.
    [[nodiscard]] MapAddress standing_in(const MapAddress& address) const;

    /// The address of the level that is being played or, for a copy, of its original.
    [[nodiscard]] const MapAddress& true_address() const;

    [[nodiscard]] std::optional<LoadedLevel> load_from(const MapAddress& address,
                                                       const Report& report) const;
    [[nodiscard]] std::unique_ptr<LevelRun> new_run(LoadedLevel level, const Player& player) const;
    void switch_to(std::unique_ptr<LevelRun> run);
    void begin(LoadedLevel level, const Player& player, const Baggage& baggage,
               std::string_view reason);
    void leave(const std::string& exit);
    void restart();

    /// Starts `level` afresh, with the player as it is.
    void continue_in(LoadedLevel level);

    /// The level's snapshot, and the module's state.
    [[nodiscard]] Data moment(const Report& report);

    /// Goes on from a moment in `other`, or else in this level. On a SaveError all stays as it was.
    void resume(const Data& moment, std::optional<LoadedLevel> other, bool is_lenient);

    MapAddress first_;
    std::optional<MapAddress> original_; ///< Of the first.
    MapAddress address_;
    Loader loader_;
    std::unique_ptr<LevelRun> run_;
    int ticks_ = 0;
    int levels_started_ = 0;
    int reloads_ = 0;
    std::pair<std::shared_ptr<const Map>, std::string>
        hashed_; ///< The last map that was asked about.

    // After a death it goes on from the checkpoint or, without one, starts again with these.
    Data checkpoint_;
    Player initial_player_;
    Data initial_baggage_;
};

} // namespace lintel
