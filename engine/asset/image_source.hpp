// Finds and reads the files that a map names.
#pragma once

#include "asset/image.hpp"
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
        held_files; ///< Those that are not images.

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
