// Finds or paints the picture behind each material name that a map uses.
#pragma once

#include "asset/materials.hpp"
#include "core/file.hpp"
#include "map/map.hpp"

#include <filesystem>

namespace lintel {

constexpr std::size_t max_image_file_bytes = 256 * mebibyte;

/// Where a map's images come from: those in `held`, by file name, and the rest from `folder`.
struct ImageSource {
    std::filesystem::path folder;
    std::map<std::string, Image> held;

    /// As on Windows, backslashes separate folders too, and letter case need not match.
    [[nodiscard]] std::filesystem::path path_of(std::string image) const;

    /// The files that a name such as "film/###.png" stands for, numbered from 0 or 1. Empty if it
    /// stands for itself.
    [[nodiscard]] std::vector<std::string> sequence_of(const std::string& image) const;
};

/// On failure, sets `cause`.
std::optional<Image> read_image(const std::filesystem::path& path, std::string& cause);

/// Reports each name that is unknown, and each image or model that cannot be read. Those in `held`
/// are kept, and not loaded again.
Materials load_materials(const Map& map, const ImageSource& source, const Report& report,
                         Materials held = {});

/// Warns of each shader that a material names and has not been given.
void warn_of_missing_shaders(const Materials& materials, const Report& report);

/// What one name shows, or nothing if it cannot be loaded.
std::optional<Image> picture_of(const Map& map, const ImageSource& source, const std::string& name);

} // namespace lintel
