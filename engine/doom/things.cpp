// Places each of a Doom map's things.
#include "doom/things.hpp"

#include "core/angle.hpp"
#include "doom/light_things.hpp"

#include <ranges>

namespace lintel {
namespace {

constexpr int player_one_start = 1;
constexpr int deathmatch_start = 11;

/// Starts, destinations, spots, and the things that shape a map as it loads.
constexpr auto helper_types = std::to_array(
    {1,    2,    3,    4,    11,   14,   23,   1500, 1501, 1504, 1505, 4001, 4002, 4003,
     4004, 5001, 5002, 9001, 9013, 9025, 9043, 9044, 9073, 9077, 9078, 9080, 9081, 9082,
     9083, 9300, 9301, 9302, 9303, 9500, 9501, 9502, 9503, 9510, 9511, 9998, 32000});

using KindsByType = std::map<int, const ActorKind*>;

/// Nothing for a thing that stands on its sector's floor.
std::optional<double> base_height_of(const Conversion& conversion, const DoomThing& thing,
                                     const ActorKind* kind, const MapSector& home) {
    constexpr double least_room = 16;
    const double z = conversion.height_of(thing, home);
    if (kind != nullptr && kind->hangs) {
        return std::clamp(height_at(conversion.map, home, home.ceiling, thing.at) -
                              kind->traits.height - thing.lift,
                          -max_coordinate, max_coordinate);
    }
    if (const std::optional<double> rest = conversion.footing_of(thing, home, least_room)) {
        return kind != nullptr && kind->traits.gravity == 0 ? std::max(z, *rest) : *rest;
    }
    return thing.lift == 0 ? std::nullopt : std::optional(z);
}

/// Gives the index of the thing, or -1.
int place_start(Conversion& conversion) {
    const DoomMap& doom = conversion.doom;
    Map& map = conversion.map;
    for (const int type : {player_one_start, deathmatch_start}) {
        // Of several starts for one player, Doom uses the last. One with an argument is for coming
        // back.
        for (const bool is_any : {false, true}) {
            for (int i = count_of(doom.things); i-- > 0;) {
                const DoomThing& thing = doom.things[slot(i)];
                if (const MapSector* const home =
                        thing.type == type && (is_any || thing.args[0] == 0)
                            ? conversion.home_of(thing.at)
                            : nullptr) {
                    map.start = {.at = thing.at,
                                 .z = conversion.footing_of(thing, *home, doom_player_height),
                                 .yaw = thing.angle};
                    return i;
                }
            }
        }
    }
    const MapSector& roomiest = *std::ranges::max_element(
        map.sectors, {}, [](const MapSector& sector) { return sector.ceiling.z - sector.floor.z; });
    const std::vector<Vec2> points = points_inside(
        conversion.layout.plan, conversion.layout.faces.faces[slot(number_of(roomiest.id) - 1)]);
    const Vec2 at =
        points.empty() ? map.vertices.at(roomiest.outline[0]).at : points[points.size() / 2];
    map.start = {roomiest.id, at};
    conversion.report.warn(0, "{}: no player start is inside the map; starting at ({:.8g}, {:.8g})",
                           doom.name, at.x, at.y);
    return -1;
}

/// ZDoom's invisible bridges are squares.
std::optional<MapPrism> bridge_of(Conversion& conversion, const DoomThing& thing) {
    constexpr int custom_bridge = 9990;
    constexpr std::array<std::pair<int, int>, 4> radii{
        {{5061, 32}, {5064, 16}, {5065, 8}, {custom_bridge, 32}}};
    const auto found = std::ranges::find(radii, thing.type, &std::pair<int, int>::first);
    if (found == radii.end()) {
        return std::nullopt;
    }
    const auto given = [&](std::size_t index, int usual) {
        return thing.type == custom_bridge && thing.args[index] > 0
                   ? std::min(thing.args[index], 4096)
                   : usual;
    };
    const double radius = given(0, found->second);
    return MapPrism{{{-radius, -radius}, {radius, -radius}, {radius, radius}, {-radius, radius}},
                    1.0 * given(1, thing.type == custom_bridge ? 4 : 8),
                    {conversion.textures.plain(0, 0)}};
}

std::optional<MapThing> thing_of(Conversion& conversion, const DoomThing& from,
                                 const MapSector& home, const KindsByType& kinds) {
    MapThing thing{.sector = home.id, .at = from.at, .yaw = from.angle};
    if (from.type == player_one_start && from.args[0] == 0) {
        thing.kind = "doll";
        thing.z = base_height_of(conversion, from, nullptr, home);
        return thing;
    }
    copy_skills(from, thing);
    if (std::optional<MapPrism> prism = bridge_of(conversion, from)) {
        thing.kind = "barrier";
        thing.z = conversion.height_of(from, home);
        thing.yaw = 0;
        thing.prism = std::move(*prism);
        return thing;
    }
    const auto found = kinds.find(from.type);
    if (found == kinds.end()) {
        return std::nullopt;
    }
    const ActorKind& kind = *found->second;
    thing.kind = kind.name;
    thing.key = kind.key;
    thing.z = base_height_of(conversion, from, &kind, home);
    thing.scale =
        from.scale.y > 0 ? std::clamp(from.scale.y, resize_range.low, resize_range.high) : 1;
    if (from.is_ambush && kind.find_field("ambush") != nullptr) {
        thing.fields["ambush"] = true;
    }
    return thing;
}

void keep_as_marker(Conversion& conversion, const DoomThing& thing, const MapSector& home) {
    const std::string& game = conversion.doom.game;
    const bool is_hexens_polyobject = game == "Hexen" && thing.type >= 3000 && thing.type <= 3002;
    if (std::ranges::count(helper_types, thing.type) == 0 && !is_hexens_polyobject) {
        conversion.unsupported.add(Lack::thing, game.empty()
                                                    ? fmt::format("thing type {}", thing.type)
                                                    : game + "'s things");
    }
    conversion.map.markers.push_back({.sector = home.id,
                                      .at = thing.at,
                                      .z = base_height_of(conversion, thing, nullptr, home),
                                      .yaw = thing.angle,
                                      .name = fmt::format("thing_{}", thing.type)});
}

} // namespace

void copy_skills(const DoomThing& from, MapThing& thing) {
    for (std::size_t i = 0; i < from.skills.size(); ++i) {
        thing.not_on_skills.insert(thing.not_on_skills.end(), from.skills[i] ? 0 : 1,
                                   static_cast<double>(i + 1));
    }
    thing.multiplayer = !from.is_in_single_player;
}

std::vector<ThingSpecial> add_things(Conversion& conversion, const Definitions& rules) {
    const DoomMap& doom = conversion.doom;
    const int start = place_start(conversion);
    KindsByType kinds;
    for (const auto& [name, kind] : rules.kinds) {
        if (kind.doom.type > 0 && conversion.map.rules == Rules::doom) {
            kinds[kind.doom.type] = &kind;
        }
    }
    conversion.map.start.portal_gun = conversion.map.rules != Rules::doom;
    std::vector<ThingSpecial> specials;
    for (int i = 0; i < count_of(doom.things); ++i) {
        const DoomThing& from = doom.things[slot(i)];
        const MapSector* const home = conversion.home_of(from.at);
        if (home == nullptr && std::ranges::count(helper_types, from.type) == 0) {
            conversion.report.note(0, "{}: thing {} is outside the map; left it out", doom.name, i);
        }
        if (i == start || home == nullptr || add_light_thing(conversion, from, *home)) {
            continue;
        }
        if (std::optional<MapThing> thing = thing_of(conversion, from, *home, kinds)) {
            specials.insert(specials.end(), from.special != 0 ? 1 : 0,
                            {i, conversion.map.things.size()});
            conversion.map.things.push_back(std::move(*thing));
        } else {
            keep_as_marker(conversion, from, *home);
        }
    }
    return specials;
}

} // namespace lintel
