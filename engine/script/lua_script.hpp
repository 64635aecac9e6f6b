// Runs a map's scripts: the prelude, then its rules, and then its own.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Runs the scripts' top levels, with no game. After an error, which is reported, it gives what the
/// rules alone declare. Every file that is looked for is added to `files`. `source` is where the
/// map's WAD is, and its script too, unless `scripts` is given.
std::shared_ptr<const Definitions>
read_definitions(const Map& map, const ImageSource& source, const Report& report, FileSet& files,
                 const std::optional<std::filesystem::path>& scripts = {});

/// Loads the scripts for a game, and has them adopt its actors. Nothing is started.
void attach_script(GameState& play);

/// Every function and property that the engine gives scripts, as "trace" or "Actor:chase".
std::vector<std::string> api_names();

} // namespace lintel
