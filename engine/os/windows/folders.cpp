// Implements os/folders.hpp for Windows.
#include "os/folders.hpp"

#include "os/windows/system.hpp"

namespace lintel::os {

std::filesystem::path user_folder(UserFolder kind) {
    const std::filesystem::path folder =
        path_in_variable(kind == UserFolder::cache ? L"LOCALAPPDATA" : L"APPDATA");
    return std::filesystem::absolute(folder / "Lintel");
}

std::filesystem::path home_folder() {
    return path_in_variable(L"USERPROFILE");
}

std::vector<std::filesystem::path> wad_folders() {
    std::vector<std::filesystem::path> folders{path_in_variable(L"DOOMWADDIR"), program_folder()};
    std::erase(folders, std::filesystem::path{});
    return folders;
}

std::vector<std::filesystem::path> sound_font_paths() {
    const std::filesystem::path chosen = path_in_variable(L"LINTEL_SOUNDFONT");
    return {chosen.empty() ? program_folder() / "default.sf2" : chosen};
}

std::filesystem::path program_path() {
    constexpr DWORD longest = 32768;
    std::wstring path(longest, L'\0');
    path.resize(::GetModuleFileNameW(nullptr, path.data(), longest));
    return path;
}

} // namespace lintel::os
