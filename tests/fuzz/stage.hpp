// What the targets share: the project's files, and a short, small showing of a level.
#pragma once

#include "campaign/campaign.hpp"
#include "campaign/load.hpp"
#include "campaign/replay.hpp"

namespace lintel::fuzz {

/// A report that keeps its own messages.
struct Quiet {
    mutable std::vector<Message> messages; ///< A const report still adds to them.
    Report report{messages, "input"};

    /// Throws, with the first error, unless it is so.
    void require(bool is_so, std::string_view claim) const;
};

/// Where an input's images, models and sounds are looked for.
std::filesystem::path fixture_folder();
std::string fixture(std::string_view name);

/// The small files of a folder of the source tree that end so, in order of name.
std::vector<std::string> files_in(std::string_view folder, std::string_view extension);

/// Throws if the map has errors. `folder` is under the fixtures'.
LoadedLevel trusted_level(const std::string& text, std::string_view folder = "");

/// With luxels so large that it is quick. Nothing goes to the cache.
void bake_coarsely(LoadedLevel& level);

/// Walks, shoots and uses.
Replay short_walk();

/// Plays the start of each step, listens, and draws frames. `variety` picks the camera, shadows and
/// size. False if the player cannot start there.
bool show(LoadedLevel level, const Replay& replay, std::size_t variety);

/// The same, for a game that is under way.
void show(Campaign& campaign, const Replay& replay, std::size_t variety);

/// Compiles the map, checks that it survives a save, bakes it and shows it.
bool show_map(const MapSource& source, const Quiet& log, std::size_t variety);

} // namespace lintel::fuzz
