// Says where this system keeps the user's files, Doom's WADs, SoundFonts and the running program.
#pragma once

#include <filesystem>
#include <vector>

namespace lintel::os {

enum class UserFolder { settings, cache, state };

/// Lintel's own folder of that kind. It may not exist yet.
std::filesystem::path user_folder(UserFolder kind);

/// Empty if it is not known.
std::filesystem::path home_folder();

/// The folders to look for an IWAD in, in order.
std::vector<std::filesystem::path> wad_folders();

/// The files that may be a General MIDI SoundFont, in order.
std::vector<std::filesystem::path> sound_font_paths();

/// The running program. Empty if it is not known.
std::filesystem::path program_path();

inline std::filesystem::path program_folder() {
    return program_path().parent_path();
}

/// Another of Lintel's programs, beside the running one.
inline std::filesystem::path sibling_program(const char* name) {
    return (program_folder() / name).concat(program_path().extension() == ".exe" ? ".exe" : "");
}

/// The exported game that this process plays, if any. It has bakes, and may have Freedoom. Set it
/// before anything is loaded.
inline std::filesystem::path& export_folder() {
    static std::filesystem::path folder;
    return folder;
}

} // namespace lintel::os
