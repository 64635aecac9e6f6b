// What `lintel check` and the editor both warn of, beyond what loading a level reports.
#pragma once

#include "asset/materials.hpp"
#include "map/validate.hpp"

namespace lintel {

struct LevelFacts {
    const Map& map;
    const Topology& topology;
    const Materials* materials = nullptr; ///< With their shaders bound. Null if they did not load.
    /// Where next maps are looked for. Nothing for a map of a WAD, whose exits lead within it.
    std::optional<std::filesystem::path> folder;
    bool has_module = false;
};

/// Dead ends, missing next maps and missing shaders. All are warnings.
std::vector<Fault> find_level_faults(const LevelFacts& level);

} // namespace lintel
