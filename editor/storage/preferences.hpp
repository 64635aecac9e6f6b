// What the editor remembers about its user: keys, the sizes of panels, and recent choices.
#pragma once

#include "core/report.hpp"
#include "core/vec.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lintel::edit {

/// Sizes are in the interface's points.
struct PanelSizes {
    double sidebar = 350;
    double lists = 200;
    double preview = 320;
    bool has_sidebar_in_2d = true;
    bool has_sidebar_in_3d = false;
    bool has_lists = false; ///< Otherwise only their tabs show.
    bool has_preview = true;
    std::optional<Vec2> window;

    friend bool operator==(const PanelSizes&, const PanelSizes&) = default;
};

struct Preferences {
    PanelSizes panels;
    bool animates = true;

    /// By command, for those that the user has changed. "|" parts one key from the next.
    std::map<std::string, std::string, std::less<>> keys;

    std::vector<std::string> recent_materials;
    std::vector<std::string> recent_things;
    std::vector<std::string> prefabs; ///< Files.

    /// By the path of a map, the WADs whose textures it is offered.
    std::map<std::string, std::vector<std::string>> wads;

    friend bool operator==(const Preferences&, const Preferences&) = default;
};

/// $XDG_CONFIG_HOME/lintel/editor.toml
std::filesystem::path preferences_path();

/// What is missing or wrong keeps its default. A missing file is not an error.
Preferences load_preferences(const std::filesystem::path& path, const Report& report);

[[nodiscard]] bool save_preferences(const std::filesystem::path& path,
                                    const Preferences& preferences, const Report& report);

} // namespace lintel::edit
