// Lays a game's own files out as an export has them.
#pragma once

#include "core/function_ref.hpp"
#include "export/manifest.hpp"
#include "export/parcel.hpp"
#include "level/level.hpp"

namespace lintel {

struct GameParcel {
    ExportManifest manifest; ///< Without its id and its contents.
    Parcel files;
    std::string title;
    bool has_midi = false;
};

/// Gives a level its lightmap, as light_level() does.
using LevelLighter = FunctionRef<CachedBake(LoadedLevel&)>;

/// Nothing after an error.
std::optional<GameParcel> gather_game(const MapAddress& address,
                                      const std::filesystem::path& module, LevelLighter light,
                                      const Report& report);

/// Whether the game that has been written in `folder` loads, and reads nothing from elsewhere.
bool is_self_contained(const std::filesystem::path& folder, const ExportManifest& manifest,
                       const Report& report);

} // namespace lintel
