// Replays: the input of every tick, as a TOML file.
#pragma once

#include "core/report.hpp"
#include "level/level.hpp"

namespace lintel {

constexpr int replay_format = 1;
constexpr int max_replay_ticks = 24 * 60 * 60 * ticks_per_second;
constexpr std::size_t max_replay_bytes = 64 * mebibyte;

struct ReplayStep {
    int ticks = 1;
    Input input; ///< Its turn and look are for the whole step.

    [[nodiscard]] Input each_tick() const;
    friend bool operator==(const ReplayStep&, const ReplayStep&) = default;
};

/// The map that a replay is for. An empty field is unknown.
struct ReplayMap {
    std::string file;    ///< Without its folder.
    std::string wad_map; ///< The map's name in a WAD.
    std::string hash;    ///< Of the map as it would be saved, so comments and layout do not count.
};

struct Replay {
    StartRequest start;
    std::vector<ReplayStep> steps;
    ReplayMap map;
    GameChoice choice;

    /// Adds a tick, so that playing back gives exactly this input.
    void record(const Input& input);
};

/// Hands out a replay's ticks in order.
class Playback {
public:
    explicit Playback(const Replay& replay) : steps_(replay.steps) {}

    std::optional<Input> next();

private:
    std::span<const ReplayStep> steps_;
    int ticks_done_ = 0;
};

std::optional<Replay> parse_replay(std::string_view text, const Report& report);
std::optional<Replay> load_replay(const std::filesystem::path& path, const Report& report);
std::string format_replay(const Replay& replay);

/// One step, as format_replay gives it.
std::string format_step(const ReplayStep& step);

/// Reads the map, and returns its name and hash.
ReplayMap identify_map(const std::filesystem::path& path, const WadChoice& wad);

/// Warns if the replay names a map, and this is another or has changed.
void warn_of_wrong_map(const Replay& replay, const std::filesystem::path& path,
                       const WadChoice& wad, const Report& report);

} // namespace lintel
