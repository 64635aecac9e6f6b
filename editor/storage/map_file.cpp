// Opening, backing up and saving.
#include "storage/map_file.hpp"

#include "core/file_backup.hpp"
#include "core/toml_limits.hpp"
#include "document/edits/basics.hpp"
#include "game/level_files.hpp"
#include "map/sector_file.hpp"
#include "map/validate.hpp"

#include <unistd.h>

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
    const auto fill = [](std::string& name, const std::string& usual) {
        name = name.empty() ? usual : name;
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
    if (is_there(path) && ::access(path.c_str(), W_OK) != 0) {
        report.about(path).error(0, "the file is read-only");
        return false;
    }
    return true;
}

bool save_mesh_edits(MapFile& file, const Map& map, const Report& report) {
    const auto is_own = [](const std::string& text) {
        std::vector<Message> ignored;
        const std::optional<MeshEdits> edits = parse_mesh_edits(text, Report(ignored, ""));
        return edits && format_mesh_edits(*edits) == text;
    };
    for (const auto& [name, edits] : map.mesh_edits) {
        const fs::path path = file.images->path_of(name);
        const auto saved = file.saved_edits.find(name);
        if ((saved != file.saved_edits.end() && saved->second == edits) ||
            (edits.empty() && !is_there(path))) {
            continue;
        }
        // The map chooses this name, and must not get just any file written.
        if (std::error_code ignored; fs::weakly_canonical(path, ignored).extension() != ".edits") {
            report.about(path).error(0, "mesh edits are saved only to a file that ends in .edits");
            return false;
        }
        const std::string text = format_mesh_edits(edits);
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

} // namespace

std::string MapFile::title() const {
    if (!path.empty()) {
        return path.filename();
    }
    return source.empty() ? "Untitled"
                          : fmt::format("{} of {}", wad.map, source.filename().string());
}

bool MapFile::has_changed_on_disk() const {
    return is_there(path) && peek(path) != on_disk;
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
    } else {
        file.path = file.source;
        std::optional<Map> map = Map{};
        if (is_there(path) || !is_there(file.path.parent_path())) {
            file.on_disk = read_file(path, max_sector_file_bytes, report);
            if (file.on_disk != "") {
                map = file.on_disk ? parse_map(*file.on_disk, report) : std::nullopt;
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

bool save_map(MapFile& file, const fs::path& path, Map map, const Report& report) {
    if (!is_writable(path, report) || !save_mesh_edits(file, map, report)) {
        return false;
    }
    PlacedImages placed = path == file.path ? file.placed : PlacedImages{};
    if (!place_images(map, *file.images, path, placed, report)) {
        return false;
    }
    std::string text = format_map(map);
    if (!write_sector_file(path, text, report)) {
        return false;
    }
    file.path = path;
    file.on_disk = std::move(text);
    file.placed = std::move(placed);
    return true;
}

} // namespace lintel::edit
