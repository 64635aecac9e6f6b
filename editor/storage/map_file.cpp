// Opens, backs up and saves map files.
#include "storage/map_file.hpp"

#include "asset/file_copier.hpp"
#include "campaign/load.hpp"
#include "core/file_backup.hpp"
#include "core/toml_limits.hpp"
#include "document/edits/basics.hpp"
#include "level/level_files.hpp"
#include "map/comments.hpp"
#include "map/sector_file.hpp"
#include "map/validate.hpp"
#include "os/files.hpp"
#include "storage/file_names.hpp"

namespace lintel::edit {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

std::optional<std::string> peek(const fs::path& path) {
    std::vector<Message> ignored;
    return read_file(path, max_sector_file_bytes, Report(ignored, ""));
}

void fill_gaps(Map& map) {
    const auto fill = [](std::string& name, const std::string& fallback) {
        name = name.empty() ? fallback : name;
    };
    const MapSector plain = plain_sector();
    for (MapSector& sector : map.sectors) {
        fill(sector.material, plain.material);
        fill(sector.floor.material, plain.floor.material);
        fill(sector.ceiling.material, plain.ceiling.material);
        sector.fog = sector.fog.distance > 0 ? sector.fog : Fog{};
    }
    for (auto& [name, material] : map.materials) {
        material.base = material.image.empty() ? material.base : "";
        fill(material.image.empty() ? material.base : material.image, plain.material);
    }
    const Topology topology(map);
    for_each_point_list([&](auto list, auto...) {
        for (auto& point : map.*list) {
            const std::vector<SectorIndex> around =
                point.sector ? std::vector<SectorIndex>{} : topology.sectors_at(point.at);
            point.sector = around.size() == 1 ? map.sectors[slot(around[0])].id : point.sector;
        }
    });
    std::erase_if(map.sprites, [](const auto& entry) { return entry.second.frames.empty(); });
    fill(map.sky.material, MapSky{}.material);
    map.start.at = map.start.at.value_or(Vec2{});
}

/// Replacing a file by renaming would get round its being read-only.
bool is_writable(const fs::path& path, const Report& report) {
    if (is_there(path) && os::check_writable(path)) {
        report.about(path).error(0, "the file is read-only");
        return false;
    }
    return true;
}

bool save_mesh_edits(MapFile& file, const Map& map, const Report& report) {
    const auto is_own = [](const std::string& text) {
        std::vector<Message> ignored;
        const std::optional<MeshEdits> edits = parse_mesh_edits(text, Report(ignored, ""));
        return edits && with_mesh_edit_comments(format_mesh_edits(*edits), text) == text;
    };
    for (const auto& [name, edits] : map.mesh_edits) {
        const fs::path path = file.images->path_of(name);
        const auto saved = file.saved_edits.find(name);
        if ((saved != file.saved_edits.end() && saved->second == edits) ||
            (edits.empty() && !is_there(path))) {
            continue;
        }
        // This name comes from the map, which must not be able to overwrite arbitrary files.
        if (std::error_code ignored; fs::weakly_canonical(path, ignored).extension() != ".edits") {
            report.about(path).error(0, "mesh edits are saved only to a file that ends in .edits");
            return false;
        }
        const std::string text = with_mesh_edit_comments(
            format_mesh_edits(edits), is_special_file(path) ? "" : peek(path).value_or(""));
        if (!can_be_read_again(text, max_mesh_edits_bytes, report.about(path))) {
            return false;
        }
        if (!is_writable(path, report) ||
            !replace_with_backup(path, text, max_mesh_edits_bytes, is_own, report)) {
            return false;
        }
        file.saved_edits[name] = edits;
    }
    return true;
}

/// The names that a save at `path` must not treat as files to copy.
PlacedImages settled_names(const MapFile& file, const fs::path& path, const Map& map) {
    PlacedImages names;
    bool has_full_names = false;
    for_each_file(map, [&](FileKind kind, const std::string& name) {
        has_full_names = has_full_names || fs::path(name).is_absolute();
        // In a map that had no folder, next maps are relative to the folder that it is saved in.
        if (kind == FileKind::map && file.images->folder.empty() && fs::path(name).is_relative()) {
            names[exit_file(name)] = name;
        }
    });
    if (!is_same_folder(file.images->folder, path.parent_path())) {
        if (!file.path.empty()) {
            names[file.path.filename().string()] = path.filename(); // For an exit that leads back.
        }
    } else if (has_full_names && file.on_disk) {
        // Absolute paths already in the file are the user's choice. The rest were pasted or added.
        std::vector<Message> ignored;
        const Map old = parse_map(*file.on_disk, Report(ignored, "")).value_or(Map{});
        for_each_file(old, [&](FileKind kind, const std::string& name) {
            if (fs::path(name).is_absolute()) {
                names[kind == FileKind::map ? exit_file(name) : name] = name;
            }
        });
    }
    return names;
}

/// Copies the map's files to the folder of `path`, and makes the map and `file` find them there.
std::optional<Saved> move_home(MapFile& file, const fs::path& path, Map& map,
                               const Report& report) {
    PlacedImages placed = settled_names(file, path, map);
    if (!place_images(map, *file.images, path, placed, report, files_of_script)) {
        return std::nullopt;
    }
    const bool has_moved = !is_same_folder(file.images->folder, path.parent_path());
    if (!has_moved && std::ranges::all_of(placed, [](const auto& entry) {
            return entry.first == entry.second ||
                   entry.first == exit_file(entry.second.generic_string());
        })) {
        return Saved{};
    }
    // Names that only the history or the clipboard has still lead to the old folder.
    const FileRenaming renaming = [=, old = file.images](FileKind kind, const std::string& name) {
        const auto found = placed.find(kind == FileKind::map ? exit_file(name) : name);
        if (found != placed.end()) {
            return found->second.string();
        }
        return has_moved && kind != FileKind::map ? full_name(*old, kind, name) : name;
    };
    rename_edits_keys(map.mesh_edits, renaming);
    rename_edits_keys(file.saved_edits, renaming);
    auto images = std::make_shared<ImageSource>(ImageSource{path.parent_path(), {}});
    file.pasted.clear();
    for (const auto& [name, image] : file.images->held) {
        if (!placed.contains(name)) {
            images->held[name] = image;
            file.pasted.insert(name);
        }
    }
    file.images = std::move(images);
    return Saved{renaming};
}

} // namespace

std::string MapFile::title() const {
    if (!path.empty()) {
        return path.filename().string();
    }
    return source.empty() ? "Untitled"
                          : fmt::format("{} of {}", wad.map, source.filename().string());
}

bool MapFile::has_changed_on_disk() const {
    return is_there(path) && peek(path) != on_disk;
}

std::vector<std::string> MapFile::edits_changed_on_disk(const Map& map) const {
    std::vector<std::string> names;
    for (const auto& [name, saved] : saved_edits) {
        std::vector<Message> ignored;
        const std::optional<MeshEdits> now =
            read_mesh_edits(images->path_of(name), Report(ignored, ""));
        const std::string text = now ? format_mesh_edits(*now) : "";
        if (text != format_mesh_edits(saved) &&
            text != format_mesh_edits(map.mesh_edits.at(name))) {
            names.push_back(name);
        }
    }
    return names;
}

Map empty_map() {
    Map map;
    fill_gaps(map);
    return map;
}

std::optional<OpenedMap> open_map(const fs::path& path, const WadChoice& wad,
                                  const Report& report) {
    MapFile file{.source = fs::absolute(path).lexically_normal(), .wad = wad};
    std::optional<MapSource> source;
    if (is_wad_path(path)) {
        source = read_map_source(path, wad, report);
        file.wad.map = source ? source->map.name : "";
        file.wad.iwad = wad.iwad.empty() ? wad.iwad : fs::absolute(wad.iwad);
        std::ranges::for_each(file.wad.files, [](fs::path& more) { more = fs::absolute(more); });
    } else {
        file.path = file.source;
        std::optional<Map> map = Map{};
        if (is_there(path) || !is_there(file.path.parent_path())) {
            file.on_disk = read_file(path, max_sector_file_bytes, report);
            if (file.on_disk != "") {
                map = file.on_disk ? parse_sector_file(*file.on_disk, report) : std::nullopt;
            }
        }
        source = map ? std::optional(MapSource{std::move(*map), {file.path.parent_path(), {}}})
                     : std::nullopt;
    }
    if (!source) {
        return std::nullopt;
    }
    fill_gaps(source->map);
    file.images = std::make_shared<ImageSource>(std::move(source->images));
    return OpenedMap{std::move(file), std::move(source->map)};
}

void bring_files(Map& clip, const ImageSource& source, MapFile& file) {
    std::shared_ptr<ImageSource> images;
    const auto hold = [&](const std::string& name, const Image& image) {
        images = images ? images : std::make_shared<ImageSource>(*file.images);
        for (int number = 1;; ++number) {
            const std::string given =
                numbered_file(fs::path(name).filename(), number).generic_string();
            if (!is_there(images->path_of(given))) {
                const auto [held, is_new] = images->held.try_emplace(given, image);
                if (held->second == image) {
                    return is_new ? *file.pasted.insert(given).first : given;
                }
            }
        }
    };
    rename_files(clip, [&](FileKind kind, const std::string& name) {
        if (const auto held = source.held.find(name); held != source.held.end()) {
            return hold(name, held->second);
        }
        if (is_same_folder(source.folder, file.images->folder)) {
            return name;
        }
        // Saving copies a file with an absolute path into the map's folder.
        const std::string full = full_name(source, kind, name);
        const bool may_be_inside = fs::path(full).is_absolute() && !file.images->folder.empty();
        return may_be_inside ? name_inside(file.images->folder, full).value_or(full) : full;
    });
    file.images = images ? images : file.images;
}

std::optional<Saved> save_map(MapFile& file, const fs::path& path, Map map, const Report& report) {
    MapFile next = file;
    std::optional<Saved> saved =
        is_writable(path, report) ? move_home(next, path, map, report) : std::nullopt;
    if (!saved || !save_mesh_edits(next, map, report)) {
        return std::nullopt;
    }
    std::string text = with_map_comments(format_map(map), file.on_disk.value_or(""));
    if (!write_sector_file(path, text, report)) {
        return std::nullopt;
    }
    next.path = path;
    next.source = path;
    next.wad = {};
    next.on_disk = std::move(text);
    file = std::move(next);
    return saved;
}

} // namespace lintel::edit
