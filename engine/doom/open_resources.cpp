// Finds the IWAD that a mod needs, and stacks its files.
#include "core/text.hpp"
#include "doom/import.hpp"
#include "doom/resources/stock_maps.hpp"
#include "os/folders.hpp"

namespace lintel {

std::optional<std::filesystem::path> find_freedoom(std::string_view map_name) {
    std::vector<std::filesystem::path> folders = os::wad_folders();
    folders.insert(folders.begin(), os::export_folder().empty() ? 0 : 1,
                   os::export_folder() / "wads");
    for (const std::filesystem::path& folder : folders) {
        const auto path = folder / (is_episodic(map_name) ? "freedoom1.wad" : "freedoom2.wad");
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored)) {
            return path;
        }
    }
    return std::nullopt;
}

std::optional<std::vector<std::string>> maps_in(const std::filesystem::path& path) {
    std::vector<Message> ignored;
    Resources resources;
    return resources.add(path, Report(ignored, "")) ? std::optional(resources.map_names(0))
                                                    : std::nullopt;
}

std::optional<OpenResources> open_resources(const std::filesystem::path& path,
                                            const WadChoice& choice, const Report& report) {
    // The IWAD depends on the map's name, so the map's own file is opened first, by itself.
    OpenResources open{.map = uppercase(choice.map)};
    std::vector<Message> first_messages;
    if (!open.resources.add(path, Report(first_messages, ""))) {
        Resources().add(path, report);
        return std::nullopt;
    }
    if (const std::vector<std::string> names = open.resources.map_names(0);
        open.map.empty() && !names.empty()) {
        open.map = names.front();
    }
    std::vector<std::filesystem::path> files = choice.files;
    if (!choice.iwad.empty()) {
        files.insert(files.begin(), choice.iwad);
    } else if (!open.resources.is_iwad(0)) {
        if (const std::optional<std::filesystem::path> iwad = find_freedoom(open.map)) {
            report.note(0, "no IWAD was given; took textures from {}", iwad->string());
            files.insert(files.begin(), *iwad);
            open.first_with_maps = 1;
        } else {
            report.warn(
                0,
                "no IWAD was given, and Freedoom is not installed; most textures will be missing");
        }
    }
    // An IWAD is at the bottom even when it is the map's own file, or no mod could change it.
    files.insert(choice.iwad.empty() && open.resources.is_iwad(0) ? files.begin() : files.end(),
                 path);
    open.resources = {};
    open.paths = files;
    const bool is_whole = std::ranges::all_of(
        files, [&](const std::filesystem::path& file) { return open.resources.add(file, report); });
    return is_whole ? std::optional(std::move(open)) : std::nullopt;
}

} // namespace lintel
