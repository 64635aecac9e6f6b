// Saves and loads prefabs, by pasting into a map of their own and copying out of it.
#include "storage/prefab.hpp"

#include "core/text.hpp"
#include "document/document.hpp"
#include "document/edits/draw.hpp"
#include "document/edits/groups.hpp"
#include "document/edits/paste.hpp"
#include "document/edits/slabs.hpp"
#include "map/validate.hpp"

namespace lintel::edit {
namespace {

void make_one_group(Map& clip, const std::string& name) {
    const MapEditorGroup frame =
        clip.editor_groups.size() == 1 ? clip.editor_groups.front() : MapEditorGroup{};
    clip.editor_groups = {{name, name, frame.origin, frame.x_axis, frame.y_axis}};
    for_each_membership(clip, [&](std::string& group) { group = name; });
}

/// Returns where the start can stand.
Vec2 add_host_room(Map& map, const Clip& clip) {
    constexpr double margin = 128;
    const Box bounds = clip.bounds();
    const Box room = box_around({bounds.low, bounds.high}, margin);
    MapSector sector = clip.host ? clip.host->sector : plain_sector();
    if (!clip.host) {
        sector.floor.z = clip.ground;
        sector.ceiling.z = clip.ground + 2 * margin;
    }
    sector.layer = sector.editor_group = sector.fires = "";
    sector.tags.clear();
    sector.group.reset();
    const std::vector<Vec2> corners = rectangle_in(room);
    for (const Vec2 corner : std::span(corners).first(4)) {
        sector.outline.push_back(add_vertex(map, corner));
    }
    const SectorId id = add_sector(map, std::move(sector));
    for (MapSlab slab : clip.host ? clip.host->slabs : std::vector<MapSlab>{}) {
        slab = {id, slab.bottom, slab.top, slab.material, slab.solid};
        insert_slab(map, std::move(slab));
    }
    return room.low + Vec2{margin / 2, margin / 2};
}

} // namespace

bool is_prefab_path(const std::filesystem::path& path) {
    return lowercase(path.filename().string()).ends_with(prefab_suffix);
}

std::string prefab_name(const std::filesystem::path& path) {
    return lowercase((is_prefab_path(path) ? path.stem().stem() : path.stem()).string());
}

bool save_prefab(Clip clip, const MapFile& file, const std::filesystem::path& path,
                 const Report& report) {
    make_one_group(clip.map, prefab_name(path));
    clip.is_foreign = true;
    Document document(empty_map());
    const Verdict verdict = document.apply("", [&](Map& map) {
        if (clip.host || clip.map.sectors.empty()) {
            map.start = {.at = add_host_room(map, clip), .yaw = 45};
        }
        paste(map, clip, {.keeps_names = true});
    });
    if (verdict) {
        report.error(0, "{}", *verdict);
        return false;
    }
    MapFile copy{.images = file.images, .pasted = file.pasted};
    return save_map(copy, path, document.plan().map(), report).has_value();
}

std::optional<Prefab> load_prefab(const std::filesystem::path& path, const Report& report) {
    std::optional<OpenedMap> opened = open_map(path, {}, report);
    if (opened && opened->map.sectors.empty() && !report.has_errors()) {
        report.error(0, "{}", opened->file.on_disk ? "it has no sectors" : "there is no such file");
    }
    if (!opened || report.has_errors()) {
        return std::nullopt;
    }
    validate(opened->map, report);
    if (report.has_errors()) {
        return std::nullopt;
    }
    const Document document(std::move(opened->map));
    const Plan& plan = document.plan();
    const std::vector<MapEditorGroup>& groups = plan.map().editor_groups;
    const bool has_its_group = is_prefab_path(path) && groups.size() == 1;
    Selection members = members_of(plan, has_its_group ? groups.front().name : prefab_name(path));
    if (members.is_empty()) {
        std::ranges::transform(plan.map().sectors,
                               std::inserter(members.sectors, members.sectors.end()),
                               &MapSector::id);
    }
    Prefab prefab{copy_selection(plan, members), opened->file.images};
    make_one_group(prefab.clip.map, prefab_name(path));
    prefab.clip.is_foreign = true;
    return prefab;
}

} // namespace lintel::edit
