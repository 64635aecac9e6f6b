// Finds and reads the files that a map names.
#pragma once

#include "asset/asset_pack.hpp"
#include "core/file.hpp"

#include <filesystem>
#include <map>
#include <memory>

namespace lintel {

constexpr std::size_t max_image_file_bytes = 256 * mebibyte;

/// Where a map's images come from: those in `held`, by file name, and the rest from `folder`.
struct ImageSource {
    std::filesystem::path folder;
    std::map<std::string, Image> held;
    std::map<std::string, std::shared_ptr<const std::string>>
        held_files;                        ///< Those that are not images.
    std::shared_ptr<const AssetPack> pack; ///< What held_pack_name names, if anything.

    /// Whether the file is in memory.
    [[nodiscard]] bool holds(const std::string& name) const {
        return held.contains(name) || held_files.contains(name) || (pack && name == held_pack_name);
    }

    /// As on Windows, backslashes separate folders too, and letter case need not match.
    [[nodiscard]] std::filesystem::path path_of(std::string image) const;

    /// The files of an image sequence such as "film/###.png", numbered from 0 or 1. Empty if the
    /// name is not a sequence.
    [[nodiscard]] std::vector<std::string> sequence_of(const std::string& image) const;
};

/// On failure, sets `cause`.
std::optional<Image> read_image(const std::filesystem::path& path, std::string& cause,
                                Exif exif = Exif::apply);

} // namespace lintel
