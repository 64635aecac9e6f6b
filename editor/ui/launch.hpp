// Runs the editor in a window.
#pragma once

#include "doom/import.hpp"

#include <filesystem>
#include <optional>

namespace lintel::edit {

struct Launch {
    std::filesystem::path map;
    WadChoice wad;
    std::filesystem::path game;
    std::optional<Vec2> size;
    std::optional<Vec2> centre;
    std::optional<double> zoom;
    std::optional<double> scale;
};

/// Returns when the user quits. False if it could not start, having printed why.
bool run_interface(const Launch& launch);

} // namespace lintel::edit
