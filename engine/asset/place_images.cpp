// Images that a WAD held become PNG files; the rest are copied byte for byte.
#include "asset/place_images.hpp"

#include "core/text.hpp"

#include <ranges>

namespace lintel {
namespace {

namespace fs = std::filesystem;

/// Under `wanted`, or a numbered name if a different file has that. Relative to `home`.
std::optional<fs::path> put(const fs::path& home, const fs::path& wanted, const std::string& bytes,
                            const Report& report) {
    fs::path name = wanted;
    std::error_code ignored;
    for (int twin = 2; fs::exists(home / name, ignored); ++twin) {
        if (fs::file_size(home / name, ignored) == bytes.size() &&
            read_file(home / name, max_image_file_bytes, report) == bytes) {
            return name;
        }
        name.replace_filename(fmt::format("{}-{}", twin, wanted.filename().string()));
    }
    const bool is_written =
        make_folder(home / name.parent_path(), report) && write_file(home / name, bytes, report);
    return is_written ? std::optional(name) : std::nullopt;
}

} // namespace

bool place_images(Map& map, const ImageSource& images, const fs::path& output, PlacedImages& placed,
                  const Report& report) {
    const fs::path home = fs::absolute(output).parent_path();
    const fs::path folder = output.stem().string() + "_images";
    std::error_code ignored;
    const bool is_at_home = fs::equivalent(home, "." / images.folder, ignored);
    // A model may need files beside it, so it stays where it is.
    const auto follow = [&](std::string& file) {
        if (!is_at_home && file.find('.') != std::string::npos &&
            !map.models.contains(lowercase(file))) {
            file = fs::proximate(images.path_of(file), home, ignored);
        }
    };
    std::ranges::for_each(std::views::values(map.models), follow, &MapModel::file);
    std::ranges::for_each(std::views::values(map.models), follow, &MapModel::edits);
    std::ranges::for_each(std::views::values(map.sounds), follow, &MapSound::file);
    std::ranges::for_each(map.things, follow, &MapThing::mesh);
    std::ranges::for_each(map.doors, follow, &MapDoor::mesh);
    for (auto& [name, material] : map.materials) {
        if (!images.sequence_of(material.image).empty()) {
            follow(material.image);
            continue;
        }
        const auto held = images.held.find(material.image);
        const bool is_held = held != images.held.end();
        const fs::path original = images.path_of(material.image);
        const bool stays = is_at_home && !(images.folder.empty() && original.is_absolute());
        if (!is_held && stays) {
            continue;
        }
        if (!placed.contains(material.image)) {
            // A missing picture must not stop the save, nor may a map get just any file copied.
            if (std::string cause; !is_held && !read_image(original, cause)) {
                continue;
            }
            const std::optional<std::string> bytes =
                is_held ? encode_png(held->second, Alpha::keep)
                        : read_file(original, max_image_file_bytes, report);
            const std::optional<fs::path> copy =
                bytes ? put(home, folder / original.filename(), *bytes, report) : std::nullopt;
            if (!copy) {
                return false;
            }
            placed[material.image] = *copy;
        }
        material.image = placed[material.image];
    }
    return true;
}

} // namespace lintel
