// export.toml, which makes a folder an exported game.
#pragma once

#include "core/report.hpp"
#include "doom/import.hpp"

#include <filesystem>
#include <map>

namespace lintel {

constexpr std::string_view manifest_name = "export.toml";

/// Its paths are from the export's folder.
struct ExportManifest {
    std::string id; ///< Names the saved games, unless the game's script does.
    std::filesystem::path map;
    WadChoice wad;
    std::filesystem::path module;
    std::map<std::string, std::string> contents; ///< The hash of each file that was written.
};

bool is_export(const std::filesystem::path& folder);

std::optional<ExportManifest> read_manifest(const std::filesystem::path& folder,
                                            const Report& report);

std::string format_manifest(const ExportManifest& manifest);

} // namespace lintel
