// A later step replaces an earlier one's sky, in this order: the map's, the second sky, transfers,
// and skyboxes.
#include "doom/specials/skies.hpp"

#include "doom/sector_portals.hpp"
#include "doom/specials/sector_types.hpp"
#include "map/uses.hpp"

namespace lintel {
namespace {

constexpr int sky_transfer = 271;
constexpr int mirrored_sky_transfer = 272;
constexpr int sky_static_init = 190;
constexpr int sky_property = 255;
constexpr int sky_viewpoint = 9080;
constexpr int sky_picker = 9081;
constexpr int eternity_sky_camera = 9083;

bool has_sky(const MapSector& sector) {
    return sector.floor.material == sky_material || sector.ceiling.material == sky_material;
}

/// The upper texture is the sky. Its offset turns it, by 65,536 to a whole turn.
void transfer_sky(Conversion& conversion, int number) {
    constexpr double rows_over_horizon = 28;
    const DoomMap& doom = conversion.doom;
    const Linedef& line = doom.lines[slot(number)];
    const DoomWallTexture& upper = doom.sides[slot(line.front)].parts[slot(WallPart::upper)];
    const bool is_hexen = doom.specials == Specials::hexen;
    const bool is_mirrored = is_hexen ? line.args[2] != 0 : line.special == mirrored_sky_transfer;
    std::optional<MapSky> sky =
        upper.texture == no_texture
            ? std::nullopt
            : conversion.textures.sky_for(upper.texture, is_mirrored,
                                          upper.offset.y - rows_over_horizon);
    if (!sky) {
        return;
    }
    constexpr double degrees_a_unit = -360.0 / 65536;
    sky->turn = upper.offset.x * degrees_a_unit;
    conversion.for_each_side(number, true, [&](const MapSide& side) {
        sky->drift = std::clamp(side.scroll.x * degrees_a_unit, spin_range.low, spin_range.high);
    });
    conversion.for_each_piece(is_hexen ? line.args[0] : line.id,
                              [&](MapSector& piece) { piece.sky = sky; });
}

/// Empty if the thing is outside the map.
std::string view_from(Conversion& conversion, int number) {
    const DoomThing& thing = conversion.doom.things[slot(number)];
    const MapSector* const home = conversion.home_of(thing.at);
    if (home == nullptr) {
        return "";
    }
    // The binary format has no heights for things, and Eternity's camera is then half-way up.
    const bool is_halfway =
        thing.type == eternity_sky_camera && conversion.doom.specials == Specials::doom;
    const double z =
        is_halfway ? (home->floor.z + home->ceiling.z) / 2 : conversion.height_of(thing, *home);
    return conversion.add_marker({.sector = home->id,
                                  .at = thing.at,
                                  .z = z,
                                  .yaw = thing.angle,
                                  .name = fmt::format("skybox_{}", number)});
}

void show_view(const Map& map, MapSector& sector, const std::string& view) {
    sector.sky = sector.sky.value_or(map.sky);
    sector.sky->view = view;
}

void add_skybox_portals(Conversion& conversion, const std::map<int, int>& cameras) {
    for (const SkyboxPortal& portal : find_skybox_portals(conversion.doom, conversion.extensions)) {
        const auto camera = cameras.find(portal.shown);
        const std::string view =
            camera == cameras.end() ? "" : view_from(conversion, camera->second);
        const auto show = [&](MapSector& piece) {
            (portal.flat == FlatSide::floor ? piece.floor : piece.ceiling).material = sky_material;
            show_view(conversion.map, piece, view);
        };
        if (portal.tag != 0) {
            conversion.for_each_piece(portal.tag, show);
        }
        for (MapSector* const piece : conversion.pieces_of(portal.sector)) {
            show(*piece);
        }
    }
}

void add_skyboxes(Conversion& conversion) {
    const std::vector<DoomThing>& things = conversion.doom.things;
    std::map<int, int> viewpoints; // By id.
    std::map<int, int> cameras;    // By sector.
    for (int i = 0; i < count_of(things); ++i) {
        const DoomThing& thing = things[slot(i)];
        if (const MapSector* const home =
                thing.type == sky_viewpoint || thing.type == eternity_sky_camera
                    ? conversion.home_of(thing.at)
                    : nullptr) {
            cameras.try_emplace(conversion.source_of(*home), i);
            viewpoints.try_emplace(thing.type == sky_viewpoint ? thing.id : -1, i);
        }
    }
    if (viewpoints.contains(0)) {
        conversion.map.sky.view = view_from(conversion, viewpoints.at(0));
        for (MapSector& sector : conversion.map.sectors) {
            sector.sky ? show_view(conversion.map, sector, conversion.map.sky.view) : void();
        }
    }
    for (const DoomThing& picker : things) {
        if (const MapSector* const home =
                picker.type == sky_picker ? conversion.home_of(picker.at) : nullptr) {
            const auto picked =
                picker.args[0] > 0 ? viewpoints.find(picker.args[0]) : viewpoints.end();
            for (MapSector* const piece : conversion.pieces_of(conversion.source_of(*home))) {
                show_view(conversion.map, *piece,
                          picked == viewpoints.end() ? "" : view_from(conversion, picked->second));
            }
        }
    }
    add_skybox_portals(conversion, cameras);
}

} // namespace

bool is_sky_transfer(const DoomMap& map, const Linedef& line) {
    return map.specials == Specials::hexen
               ? line.special == sky_static_init && line.args[1] == sky_property
               : line.special == sky_transfer || line.special == mirrored_sky_transfer;
}

void add_skies(Conversion& conversion) {
    constexpr double degrees_a_texel = 360.0 / 1024;
    Map& map = conversion.map;
    const DoomMap& doom = conversion.doom;
    bool shows_sky = false;
    for_each_material(
        map, [&](const std::string& name) { shows_sky = shows_sky || name == sky_material; });
    if (const std::optional<MapSky> sky =
            shows_sky ? conversion.textures.sky_for(conversion.info.sky) : std::nullopt) {
        map.sky = *sky;
        map.sky.drift = -conversion.info.sky_speed * tics_a_second * degrees_a_texel;
    }
    for (MapSector& sector : map.sectors) {
        if (shows_second_sky(doom, doom.sectors[slot(conversion.source_of(sector))]) &&
            !conversion.info.second_sky.empty()) {
            sector.sky = conversion.textures.sky_for(conversion.info.second_sky);
        }
    }
    for (int i = 0; i < count_of(doom.lines); ++i) {
        if (is_sky_transfer(doom, doom.lines[slot(i)]) && doom.lines[slot(i)].front != no_sidedef) {
            transfer_sky(conversion, i);
        }
    }
    add_skyboxes(conversion);
    for (MapSector& sector : map.sectors) {
        const bool may_show_it =
            has_sky(sector) || conversion.is_stacked(sector) || !sector.tags.empty();
        sector.sky = may_show_it && sector.sky != map.sky ? sector.sky : std::nullopt;
    }
}

} // namespace lintel
