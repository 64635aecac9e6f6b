// Lists a level's files without decoding its pictures, and writes sector files.
#include "level/level_files.hpp"

#include "core/file_backup.hpp"
#include "core/toml_limits.hpp"
#include "map/comments.hpp"
#include "map/named_files.hpp"
#include "map/sector_file.hpp"

#include <ranges>

namespace lintel {
namespace {

/// Only the importer knows a model's side files, so each model that `loaded` lacks is imported.
void add_model_files(const MapSource& source, const Materials& loaded, FileSet& files) {
    Map models;
    models.models = source.map.models;
    const auto add = [&](const std::string& mesh) {
        const bool is_a_file = mesh.find('.') != std::string::npos || models.models.contains(mesh);
        if (is_a_file && !loaded.model(mesh)) {
            models.things.push_back({.mesh = mesh});
        }
    };
    std::ranges::for_each(std::views::keys(source.map.models), add);
    std::ranges::for_each(source.map.things, add, &MapThing::mesh);
    std::ranges::for_each(source.map.doors, add, &MapDoor::mesh);
    if (!models.things.empty()) {
        std::vector<Message> ignored;
        files.merge(load_materials(models, source.images, Report(ignored, "")).files);
    }
}

} // namespace

FileSet files_read_by(const std::filesystem::path& map, const Materials& loaded) {
    FileSet files = loaded.files;
    FileSet visited;
    const Materials none;
    for (std::vector waiting{map}; !waiting.empty();) {
        const std::filesystem::path path = waiting.back();
        waiting.pop_back();
        files.insert(path);

        // A map's names start from its folder, so one file in two folders is two maps.
        std::error_code error;
        const std::filesystem::path folder =
            std::filesystem::canonical(std::filesystem::absolute(path).parent_path(), error);
        if (is_wad_path(path) || is_special_file(path) ||
            !visited.insert(folder / path.filename()).second) {
            continue;
        }
        std::vector<Message> ignored;
        const std::optional<MapSource> source = read_sector_file(path, Report(ignored, ""));
        if (!source) {
            continue;
        }
        for_each_file(source->map, [&](FileKind kind, const std::string& name) {
            if (kind == FileKind::map) {
                waiting.push_back(address_after({path}, name).path);
                return;
            }
            files.insert(source->images.path_of(name));
            if (kind == FileKind::image) {
                for (const std::string& frame : source->images.sequence_of(name)) {
                    files.insert(source->images.path_of(frame));
                }
            }
        });
        add_model_files(*source, visited.size() == 1 ? loaded : none, files);
    }
    return files;
}

bool write_sector_file(const std::filesystem::path& path, const std::string& text,
                       const Report& report) {
    // Comments count as generated only while the new text still has them.
    const auto is_generated = [&](const std::string& old) {
        std::vector<Message> ignored;
        const std::optional<Map> map = parse_map(old, Report(ignored, ""));
        return map && with_map_comments(format_map(*map), text) == old;
    };
    return can_be_read_again(text, max_sector_file_bytes, report.about(path)) &&
           replace_with_backup(path, text, max_sector_file_bytes, is_generated, report);
}

} // namespace lintel
