// Resolves a map's file names to paths, accepting either kind of slash and any letter case.
#include "asset/image_source.hpp"

#include <algorithm>

namespace lintel {

std::filesystem::path ImageSource::path_of(std::string image) const {
    std::ranges::replace(image, '\\', '/');
    // Two models whose names differ only in case must not share an edits file.
    const std::filesystem::path exact = folder / image;
    std::error_code ignored;
    const bool is_beside_its_model =
        exact.extension() == ".edits" &&
        std::filesystem::exists(exact.parent_path() / exact.stem(), ignored);
    return is_beside_its_model ? exact : path_in_any_case(folder, image);
}

std::vector<std::string> ImageSource::sequence_of(const std::string& image) const {
    const auto exists = [&](const std::string& name) {
        std::error_code ignored;
        return std::filesystem::exists(path_of(name), ignored);
    };
    const std::size_t last = image.rfind('#');
    std::vector<std::string> names;
    if (last == std::string::npos || exists(image)) {
        return names;
    }
    const std::size_t first = image.find_last_not_of('#', last) + 1;
    const auto numbered = [&](std::size_t number) {
        return fmt::format("{}{:0{}}{}", image.substr(0, first), number, last + 1 - first,
                           image.substr(last + 1));
    };
    for (std::size_t number = exists(numbered(0)) ? 0 : 1; exists(numbered(number)); ++number) {
        names.push_back(numbered(number));
    }
    return names;
}

std::optional<Image> read_image(const std::filesystem::path& path, std::string& cause, Exif exif) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        cause = "there is no such file";
        return std::nullopt;
    }
    std::vector<Message> messages;
    const std::optional<std::string> bytes =
        read_file(path, max_image_file_bytes, Report(messages, ""));
    cause = bytes ? "" : messages.front().text;
    return bytes ? decode_image(*bytes, cause, exif) : std::nullopt;
}

} // namespace lintel
