// Runs the Doom importer's steps in order: read, repair, slope and cut; convert geometry, slabs and
// portals; and then add things, looks and specials.
#include "doom/import.hpp"

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "doom/extra_data.hpp"
#include "doom/games.hpp"
#include "doom/music.hpp"
#include "doom/open_flats.hpp"
#include "doom/portals.hpp"
#include "doom/resources/unread_lumps.hpp"
#include "doom/self_references.hpp"
#include "doom/slabs.hpp"
#include "doom/slopes.hpp"
#include "doom/specials/transfers.hpp"
#include "doom/specials/triggers.hpp"
#include "doom/things.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// Doom shades a wall by one of its sixteen light levels, according to its direction (fake
/// contrast).
constexpr int doom_contrast = 16;

const LumpEntry* find_map(const OpenResources& open, const Report& report) {
    constexpr std::size_t most_listed = 40;
    const Resources& resources = open.resources;
    std::vector<std::string> known;
    for (int file = resources.files(); known.empty() && file-- > open.first_with_maps;) {
        known = resources.map_names(file);
    }
    const std::string name = open.map.empty() && !known.empty() ? known.front() : open.map;
    const LumpEntry* const map = resources.find(name, {LumpSpace::maps});
    if (map != nullptr && map->file >= open.first_with_maps) {
        return map;
    }
    known.resize(std::min(known.size(), most_listed));
    report.error(0, "{}",
                 known.empty() ? "it holds no maps; those of a PK3 or a folder must be WADs at its "
                                 "top, or in its folder `maps`"
                               : fmt::format("no map is called {}; the maps are {}", quote(name),
                                             fmt::join(known, " ")));
    return nullptr;
}

/// The game ends where the map that would follow is not there.
MapInfo find_map_info(const OpenResources& open, const LumpEntry& map,
                      std::span<const DehackedBlock> patches, Unsupported& unsupported,
                      const Report& report) {
    MapInfo info = read_map_info(open.resources, map, patches, unsupported, report);
    const auto is_there = [&](const std::string& name) {
        const LumpEntry* const found = open.resources.find(name, {LumpSpace::maps});
        return found != nullptr && found->file >= open.first_with_maps;
    };
    for (int number = 1; number < 100; ++number) {
        info.numbered.try_emplace(number, fmt::format("MAP{:02}", number));
    }
    std::erase_if(info.numbered, [&](const auto& entry) { return !is_there(entry.second); });
    for (const std::string& next : std::set{info.next, info.secret_next}) {
        if (!next.empty() && info.named_maps.contains(next) && !is_there(next)) {
            report.warn(0, "{}: its next map is given as {}, and no file has that", map.name,
                        quote(next));
        }
    }
    info.next = is_there(info.next) ? info.next : "";
    info.secret_next = is_there(info.secret_next) ? info.secret_next : info.next;
    return info;
}

void lift_sunken_ceilings(DoomMap& doom, const Report& report) {
    for (int i = 0; i < count_of(doom.sectors); ++i) {
        DoomSector& sector = doom.sectors[slot(i)];
        const bool is_level = sector.floor.slope == Vec2{} && sector.ceiling.slope == Vec2{};
        if (is_level && sector.ceiling.z < sector.floor.z) {
            report.note(0,
                        "{}: sector {} has its ceiling ({}) under its floor ({}); made them meet",
                        doom.name, i, sector.ceiling.z, sector.floor.z);
            sector.ceiling.z = sector.floor.z;
        }
    }
}

/// Lays the map out, and again if gaps had to be closed or lines cut to fit portals.
std::optional<Layout> clean_up(DoomMap& doom, std::span<const Lump> lumps,
                               std::span<const LinePortal> portals, const Report& report) {
    const DoomNodes nodes(lumps, doom);
    std::optional<Layout> layout = lay_out(doom, nodes, {});
    const std::vector<std::string> closings =
        layout ? close_gaps(doom, *layout) : std::vector<std::string>{};
    if (!closings.empty()) {
        layout = lay_out(doom, nodes, {});
    }
    const std::vector<Vec2> cuts =
        layout ? portal_cuts(doom, *layout, portals) : std::vector<Vec2>{};
    if (!cuts.empty()) {
        layout = lay_out(doom, nodes, cuts);
    }
    if (!layout) {
        report.error(0, "{}: its lines are too tangled to separate into at most {} pieces",
                     doom.name, max_arrangement_edges);
        return std::nullopt;
    }
    layout->plan.repairs.insert(layout->plan.repairs.begin(), closings.begin(), closings.end());
    return layout;
}

/// Cuts sectors where the planes of 3D floors cross, and to fit portals.
void cut_to_fit(DoomMap& doom, Layout& layout, const ExtraFloors& extra,
                const SectorPortals& sector_portals, std::span<const LinePortal> line_portals,
                const Report& report) {
    const std::vector<FaceCut> crossings = crossing_cuts(doom, layout, extra);
    if (!crossings.empty() && !cut_faces(doom, layout, crossings)) {
        report.warn(0, "{}: its 3D floors cross too often to cut its sectors there", doom.name);
    }
    if (!cut_for_sector_portals(doom, layout, sector_portals)) {
        report.warn(0, "{}: its sector portals need too many cuts to line up; some stay closed",
                    doom.name);
    }
    const std::vector<Vec2> points = portal_cuts(doom, layout, line_portals);
    if (!points.empty() && !cut_faces(doom, layout, {}, points)) {
        report.warn(0, "{}: its line portals need too many cuts to line up; some stay closed",
                    doom.name);
    }
}

/// A compiled ACS lump with no scripts in it is this long.
constexpr std::size_t empty_behavior_bytes = 16;

/// The map in Doom's terms, once it has been repaired and cut.
struct PreparedMap {
    DoomMap doom;
    DoomExtensions extensions;
    Layout layout;
    std::vector<LinePortal> line_portals;
    ExtraFloors extra;
    SectorPortals sector_portals;
};

std::optional<PreparedMap> prepare_map(const Resources& resources, const LumpEntry& entry,
                                       const MapInfo& info, DoomGraphics& graphics,
                                       Unsupported& unsupported, const Report& report) {
    const std::vector<Lump> lumps = resources.map_lumps(entry, report);
    DoomExtensions extensions;
    std::optional<DoomMap> doom =
        lumps.empty() ? std::nullopt
                      : read_doom_map(entry.name, lumps, extensions, unsupported, report);
    if (!doom) {
        return std::nullopt;
    }
    if (lumps.front().name != "TEXTMAP") {
        read_extra_data(resources.data(resources.find_file(info.extra_data)), *doom, extensions,
                        report);
        index_tags(*doom, extensions);
    }
    if (find_lump(lumps, "BEHAVIOR").size() > empty_behavior_bytes) {
        unsupported.add(Lack::script, "ACS");
    }
    recognise_game(resources, *doom);
    if (!doom->game.empty()) {
        unsupported.add(Lack::feature, "the game " + doom->game);
    }
    prepare_transfers(resources, graphics.decoder().palette(), info, *doom, extensions,
                      unsupported);
    align_planes(*doom);
    std::vector<LinePortal> portals = find_line_portals(*doom, report);
    std::optional<Layout> layout = clean_up(*doom, lumps, portals, report);
    if (!layout) {
        return std::nullopt;
    }
    apply_slopes(*doom, extensions, *layout, report);
    ExtraFloors extra = find_extra_floors(*doom, extensions, report);
    lift_sunken_ceilings(*doom, report);
    for (const std::string& repair : layout->plan.repairs) {
        report.note(0, "{}: {}", doom->name, repair);
    }
    SectorPortals sector_portals = find_sector_portals(*doom, extensions, *layout, portals, report);
    cut_to_fit(*doom, *layout, extra, sector_portals, portals, report);
    return PreparedMap{std::move(*doom),   std::move(extensions), std::move(*layout),
                       std::move(portals), std::move(extra),      std::move(sector_portals)};
}

std::optional<ImportedMap> import_entry(const OpenResources& open, const LumpEntry& entry,
                                        const Definitions& rules, const Report& report) {
    const Resources& resources = open.resources;
    ImportedMap result;
    const std::vector<DehackedBlock> patches = read_dehacked(resources);
    const MapInfo info = find_map_info(open, entry, patches, result.unsupported, report);
    DoomGraphics graphics(resources, report);
    const std::optional<PreparedMap> prepared =
        prepare_map(resources, entry, info, graphics, result.unsupported, report);
    if (!prepared) {
        return std::nullopt;
    }
    const auto& [doom, extensions, layout, line_portals, extra, sector_portals] = *prepared;
    Map& map = result.map;
    map.name = entry.name;
    map.title = as_utf8(info.title);
    map.falloff = Falloff::doom;
    map.contrast = info.has_contrast ? doom_contrast : 0;
    if (doom.game.empty()) {
        map.rules = Rules::doom;
        map.wad = held_pack_name;
        for (const auto& [feature, count] : rules.unsupported) {
            result.unsupported.add(Lack::script, feature, count);
        }
    }
    result.things = doom.things;
    const DoomAnimations animations(resources, graphics, report);
    TextureImporter textures(graphics, animations, result, report);
    const std::vector<LineSides> line_sides = convert_geometry(doom, layout, textures, map, report);
    if (map.sectors.empty()) {
        report.error(0, "{}: its lines enclose no sector", doom.name);
        return std::nullopt;
    }
    add_portals(doom, layout, line_portals, map, report);
    const Topology topology(map);
    const SlabSources slabs = add_slabs(doom, layout, extra, textures, map, report);
    add_flat_portals(doom, layout, sector_portals, topology, textures, map, report);

    Conversion conversion(
        {doom, extensions, layout, info, line_sides, textures, map, result.unsupported, report},
        topology);
    const std::vector<ThingSpecial> thing_specials = add_things(conversion, rules);
    hide_self_references(conversion);
    result.specials = add_specials(conversion, thing_specials, rules);
    follow_control_sectors(doom, layout, extra, slabs, map, report);
    textures.link_animations();
    add_music(resources, info.music, result, report);
    count_unread_lumps(resources, result.unsupported);
    return textures.check_limits() && conversion.check_limits() ? std::optional(std::move(result))
                                                                : std::nullopt;
}

} // namespace

std::optional<ImportedMap> convert_doom_map(const OpenResources& open, const Definitions& rules,
                                            const Report& report) {
    const LumpEntry* const entry = find_map(open, report);
    std::optional<ImportedMap> result =
        entry != nullptr ? import_entry(open, *entry, rules, report) : std::nullopt;
    return open.resources.report_failures(report) ? std::move(result) : std::nullopt;
}

} // namespace lintel
