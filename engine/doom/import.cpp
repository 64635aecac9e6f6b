// Runs the Doom importer's steps in order: read, repair, slope and cut, then convert geometry,
// slabs, portals, things and triggers.
#include "doom/import.hpp"

#include "core/text.hpp"
#include "doom/convert.hpp"
#include "doom/open_flats.hpp"
#include "doom/portals.hpp"
#include "doom/slabs.hpp"
#include "doom/slopes.hpp"
#include "doom/things.hpp"
#include "doom/triggers.hpp"
#include "os/folders.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace lintel {
namespace {

constexpr int player_one_start = 1;
constexpr int deathmatch_start = 11;

/// Doom shades a wall by one of its sixteen light levels, according to its direction (fake
/// contrast).
constexpr int doom_contrast = 16;

std::span<const Lump> find_map(std::span<const Wad> wads, std::string& name, const Report& report) {
    constexpr std::size_t most_listed = 40;
    std::vector<std::string> known;
    for (const Wad& wad : std::views::reverse(wads)) {
        const std::vector<std::string> names = wad.map_names();
        name = name.empty() && !names.empty() ? names[0] : name;
        if (const std::span<const Lump> lumps = wad.map_lumps(name); !lumps.empty()) {
            return lumps;
        }
        known = known.empty() ? names : known;
    }
    std::string list;
    for (const std::string& other : std::span(known).first(std::min(known.size(), most_listed))) {
        list += ' ' + other;
    }
    report.error(0, "{}",
                 known.empty()
                     ? "the WAD holds no maps"
                     : fmt::format("no map is called {}; the maps are{}", quote(name), list));
    return {};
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

void place_start(const DoomMap& doom, const Layout& layout, const Topology& topology,
                 const Footing& footing, Map& map, const Report& report) {
    for (const int type : {player_one_start, deathmatch_start}) {
        // Of several starts for one player, Doom uses the last.
        for (const DoomThing& thing : std::views::reverse(doom.things)) {
            const std::vector<SectorIndex> homes =
                thing.type == type ? topology.sectors_at(thing.at) : std::vector<SectorIndex>{};
            if (!homes.empty()) {
                map.start = {.at = thing.at,
                             .z = footing.under(thing, homes[0], doom_player_height),
                             .yaw = thing.angle};
                return;
            }
        }
    }
    const MapSector& roomiest = *std::ranges::max_element(
        map.sectors, {}, [](const MapSector& sector) { return sector.ceiling.z - sector.floor.z; });
    const std::vector<Vec2> points =
        points_inside(layout.plan, layout.faces.faces[slot(number_of(roomiest.id) - 1)]);
    const Vec2 at =
        points.empty() ? map.vertices.at(roomiest.outline[0]).at : points[points.size() / 2];
    map.start = {roomiest.id, at};
    report.warn(0, "{}: no player start is inside the map; starting at ({:.8g}, {:.8g})", doom.name,
                at.x, at.y);
}

} // namespace

std::optional<std::filesystem::path> find_freedoom(std::string_view map_name) {
    const bool is_episodic = map_name.size() == 4 && map_name[0] == 'E' && map_name[2] == 'M';
    for (const std::filesystem::path& folder : os::wad_folders()) {
        const auto path = folder / (is_episodic ? "freedoom1.wad" : "freedoom2.wad");
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored)) {
            return path;
        }
    }
    return std::nullopt;
}

std::optional<ImportedMap> import_doom_map(std::span<const Wad> wads, std::string_view map_name,
                                           const Report& report) {
    std::string name = uppercase(map_name);
    const std::span<const Lump> lumps = find_map(wads, name, report);
    std::optional<DoomMap> doom = lumps.empty() ? std::nullopt : read_doom_map(name, lumps, report);
    const std::optional<DoomExtensions> extensions =
        doom ? read_extensions(wads, lumps, *doom, report) : std::nullopt;
    if (!doom || !extensions) {
        return std::nullopt;
    }
    align_planes(*doom);
    std::vector<LinePortal> portals = find_line_portals(*doom, report);
    std::optional<Layout> layout = clean_up(*doom, lumps, portals, report);
    if (!layout) {
        return std::nullopt;
    }
    apply_slopes(*doom, *extensions, *layout, report);
    const ExtraFloors extra = find_extra_floors(*doom, *extensions, report);
    lift_sunken_ceilings(*doom, report);
    for (const std::string& repair : layout->plan.repairs) {
        report.note(0, "{}: {}", name, repair);
    }
    const SectorPortals sector_portals =
        find_sector_portals(*doom, *extensions, *layout, portals, report);
    cut_to_fit(*doom, *layout, extra, sector_portals, portals, report);

    ImportedMap result;
    result.map.name = name;
    result.map.falloff = Falloff::doom;
    result.map.contrast = doom_contrast;
    result.things = doom->things;
    DoomGraphics graphics(wads);
    TextureImporter textures(graphics, result, report);
    const std::vector<LineSides> line_sides =
        convert_geometry(*doom, *layout, textures, result.map, report);
    if (result.map.sectors.empty()) {
        report.error(0, "{}: its lines enclose no sector", name);
        return std::nullopt;
    }
    add_portals(*doom, *layout, portals, result.map, report);
    const Topology topology(result.map);
    const SlabSources slabs = add_slabs(*doom, *layout, extra, textures, result.map, report);
    add_flat_portals(*doom, *layout, sector_portals, topology, textures, result.map, report);
    const Footing footing(result.map, topology);
    place_start(*doom, *layout, topology, footing, result.map, report);
    add_things(*doom, topology, footing, textures, result.map);
    result.specials = add_triggers(*doom, *layout, line_sides, result.map, report);
    follow_control_sectors(*doom, *layout, extra, slabs, result.map, report);
    textures.link_animations();
    return textures.check_limits() ? std::optional(std::move(result)) : std::nullopt;
}

std::optional<ImportedMap> import_doom_map(const std::filesystem::path& path,
                                           const WadChoice& choice, const Report& report) {
    std::optional<Wad> wad = Wad::load(path, report);
    if (!wad) {
        return std::nullopt;
    }
    std::vector<Wad> wads{std::move(*wad)};
    std::filesystem::path iwad = choice.iwad;
    if (iwad.empty() && !wads[0].is_iwad()) {
        // An IWAD that was found automatically supplies textures, never maps.
        std::string name = uppercase(choice.map);
        if (find_map(wads, name, report).empty()) {
            return std::nullopt;
        }
        iwad = find_freedoom(name).value_or("");
        if (iwad.empty()) {
            report.warn(
                0,
                "no IWAD was given, and Freedoom is not installed; most textures will be missing");
        } else {
            report.note(0, "no IWAD was given; took textures from {}", iwad.string());
        }
    }
    if (!iwad.empty()) {
        std::optional<Wad> base = Wad::load(iwad, report);
        if (!base) {
            return std::nullopt;
        }
        wads.insert(wads.begin(), std::move(*base));
    }
    return import_doom_map(wads, choice.map, report);
}

} // namespace lintel
