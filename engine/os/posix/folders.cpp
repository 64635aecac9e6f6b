// Implements os/folders.hpp by the XDG base directory specification.
#include "os/folders.hpp"

#include <cstdlib>
#include <utility>

namespace lintel::os {
namespace {

std::filesystem::path path_in_variable(const char* name) {
    const char* const value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): none is ever set.
    return value != nullptr ? value : "";
}

/// The variable that names the folder, and its place under the home folder if that is not set.
std::pair<const char*, const char*> location_of(UserFolder kind) {
    switch (kind) {
    case UserFolder::settings:
        return {"XDG_CONFIG_HOME", ".config"};
    case UserFolder::cache:
        return {"XDG_CACHE_HOME", ".cache"};
    case UserFolder::state:
        break;
    }
    return {"XDG_STATE_HOME", ".local/state"};
}

} // namespace

std::filesystem::path user_folder(UserFolder kind) {
    const auto [variable, under_home] = location_of(kind);
    const std::filesystem::path chosen = path_in_variable(variable);
    return std::filesystem::absolute((chosen.is_absolute() ? chosen : home_folder() / under_home) /
                                     "lintel");
}

std::filesystem::path home_folder() {
    return path_in_variable("HOME");
}

std::vector<std::filesystem::path> wad_folders() {
    std::vector<std::filesystem::path> folders{path_in_variable("DOOMWADDIR"),
                                               "/usr/share/games/doom", "/usr/share/doom"};
    std::erase(folders, std::filesystem::path{});
    return folders;
}

std::vector<std::filesystem::path> sound_font_paths() {
    if (const std::filesystem::path chosen = path_in_variable("LINTEL_SOUNDFONT");
        !chosen.empty()) {
        return {chosen};
    }
    return {"/usr/share/sounds/sf2/default-GM.sf2", "/usr/share/sounds/sf3/default-GM.sf3",
            "/usr/share/soundfonts/default.sf2", "/usr/share/soundfonts/FluidR3_GM.sf2"};
}

std::filesystem::path program_path() {
    std::error_code ignored;
    return std::filesystem::canonical("/proc/self/exe", ignored);
}

} // namespace lintel::os
