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

/// The folder of the running program. Empty if it is not known.
std::filesystem::path program_folder();

} // namespace lintel::os
