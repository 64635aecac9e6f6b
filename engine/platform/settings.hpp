// The player's settings, and the file that they are kept in. docs/playing.md describes each key.
#pragma once

#include "common/camera_rigs.hpp"
#include "light/lighting.hpp"
#include "platform/keys.hpp"

#include "core/file.hpp"
#include "render/post/auto_scale.hpp"

namespace lintel {

constexpr int settings_format = 1;
constexpr Range sensitivity_range{0.01, 100};
constexpr std::string_view automatic_scale = "auto";

struct Settings {
    double volume = 0.8;
    double sensitivity = 1;
    bool invert = false; ///< Pushing forward looks down.
    double fov = 90;
    Rig camera = Rig::first;
    Shadows shadows = Shadows::map;
    bool bilinear = false; ///< Even where the map does not ask for it.
    bool fullscreen = false;
    bool vsync = true;
    double brightness = 1;
    bool antialias = false;
    std::optional<double> render_scale = 1; ///< Nothing for automatic.
    Bindings keys = default_bindings();
    double music_volume = 1; ///< A fraction of `volume`, as is the next.
    double effects_volume = 1;
    std::map<std::string, GameBindings> game_keys; ///< By game: those that the player has changed.
    std::map<std::string, std::vector<std::string>> game_options; ///< By game: those that are on.

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// $XDG_CONFIG_HOME/lintel/settings.toml
std::filesystem::path settings_path();

/// Missing or invalid settings keep their defaults. A missing file is not an error.
Settings load_settings(const std::filesystem::path& path, const Report& report);

[[nodiscard]] bool save_settings(const std::filesystem::path& path, const Settings& settings,
                                 const Report& report);

} // namespace lintel
