// The list of recently opened or saved files.
#pragma once

#include <filesystem>
#include <vector>

namespace lintel::edit {

/// $XDG_STATE_HOME/lintel, where the editor keeps its own state.
std::filesystem::path state_folder();

/// Newest first.
std::vector<std::filesystem::path> recent_files(const std::filesystem::path& state);

/// The list is a convenience, so a failure is not reported.
void remember_file(const std::filesystem::path& state, const std::filesystem::path& file);

} // namespace lintel::edit
