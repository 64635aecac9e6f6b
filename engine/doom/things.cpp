// The table of Doom's thing types, and their placement. Monsters are not solid, since nothing could
// move them out of the player's path.
#include "doom/things.hpp"

#include "core/segment_bvh.hpp"

namespace lintel {
namespace {

struct ThingType {
    int number = 0;
    std::string_view sprite;
    std::string_view frames;
    int radius = 0; ///< 0 if it is not solid.
    bool glows = false;
    int hanging = 0; ///< How far below the ceiling its base is; 0 if it stands on the floor.
};

constexpr std::array<ThingType, 114> thing_types{{
    {3004, "POSS", "AB"},
    {9, "SPOS", "AB"},
    {65, "CPOS", "AB"},
    {3001, "TROO", "AB"},
    {3002, "SARG", "AB"},
    {58, "SARG", "AB"},
    {3006, "SKUL", "AB", 0, true},
    {3005, "HEAD", "A"},
    {69, "BOS2", "AB"},
    {3003, "BOSS", "AB"},
    {68, "BSPI", "AB"},
    {71, "PAIN", "A"},
    {66, "SKEL", "AB"},
    {67, "FATT", "AB"},
    {64, "VILE", "AB"},
    {7, "SPID", "AB"},
    {16, "CYBR", "AB"},
    {84, "SSWV", "AB"},
    {72, "KEEN", "A", 0, false, 72},
    {88, "BBRN", "A", 16},
    {2005, "CSAW", "A"},
    {2001, "SHOT", "A"},
    {82, "SGN2", "A"},
    {2002, "MGUN", "A"},
    {2003, "LAUN", "A"},
    {2004, "PLAS", "A"},
    {2006, "BFUG", "A"},
    {2007, "CLIP", "A"},
    {2048, "AMMO", "A"},
    {2008, "SHEL", "A"},
    {2049, "SBOX", "A"},
    {2010, "ROCK", "A"},
    {2046, "BROK", "A"},
    {2047, "CELL", "A"},
    {17, "CELP", "A"},
    {8, "BPAK", "A"},
    {2011, "STIM", "A"},
    {2012, "MEDI", "A"},
    {2014, "BON1", "ABCDCB"},
    {2015, "BON2", "ABCDCB"},
    {2018, "ARM1", "AB"},
    {2019, "ARM2", "AB"},
    {83, "MEGA", "ABCD", 0, true},
    {2013, "SOUL", "ABCDCB", 0, true},
    {2022, "PINV", "ABCD", 0, true},
    {2023, "PSTR", "A", 0, true},
    {2024, "PINS", "ABCD", 0, true},
    {2025, "SUIT", "A", 0, true},
    {2026, "PMAP", "ABCDCB", 0, true},
    {2045, "PVIS", "AB", 0, true},
    {5, "BKEY", "AB"},
    {6, "YKEY", "AB"},
    {13, "RKEY", "AB"},
    {40, "BSKU", "AB"},
    {39, "YSKU", "AB"},
    {38, "RSKU", "AB"},
    {2035, "BAR1", "AB", 10},
    {70, "FCAN", "ABC", 16, true},
    {48, "ELEC", "A", 16},
    {30, "COL1", "A", 16},
    {31, "COL2", "A", 16},
    {32, "COL3", "A", 16},
    {33, "COL4", "A", 16},
    {36, "COL5", "AB", 16},
    {37, "COL6", "A", 16},
    {41, "CEYE", "ABCB", 16, true},
    {42, "FSKU", "ABC", 16, true},
    {47, "SMIT", "A", 16},
    {43, "TRE1", "A", 16},
    {54, "TRE2", "A", 32},
    {2028, "COLU", "A", 16, true},
    {85, "TLMP", "ABCD", 16, true},
    {86, "TLP2", "ABCD", 16, true},
    {34, "CAND", "A", 0, true},
    {35, "CBRA", "A", 16, true},
    {44, "TBLU", "ABCD", 16, true},
    {45, "TGRN", "ABCD", 16, true},
    {46, "TRED", "ABCD", 16, true},
    {55, "SMBT", "ABCD", 16, true},
    {56, "SMGT", "ABCD", 16, true},
    {57, "SMRT", "ABCD", 16, true},
    {25, "POL1", "A", 16},
    {26, "POL6", "AB", 16},
    {27, "POL4", "A", 16},
    {28, "POL2", "A", 16},
    {29, "POL3", "AB", 16, true},
    {24, "POL5", "A"},
    {79, "POB1", "A"},
    {80, "POB2", "A"},
    {81, "BRS1", "A"},
    {10, "PLAY", "W"},
    {12, "PLAY", "W"},
    {15, "PLAY", "N"},
    {18, "POSS", "L"},
    {19, "SPOS", "L"},
    {20, "TROO", "M"},
    {21, "SARG", "N"},
    {22, "HEAD", "L"},
    {49, "GOR1", "ABCB", 16, false, 68},
    {50, "GOR2", "A", 16, false, 84},
    {51, "GOR3", "A", 16, false, 84},
    {52, "GOR4", "A", 16, false, 68},
    {53, "GOR5", "A", 16, false, 52},
    {63, "GOR1", "ABCB", 0, false, 68},
    {59, "GOR2", "A", 0, false, 84},
    {61, "GOR3", "A", 0, false, 52},
    {60, "GOR4", "A", 0, false, 68},
    {62, "GOR5", "A", 0, false, 52},
    {73, "HDB1", "A", 16, false, 88},
    {74, "HDB2", "A", 16, false, 88},
    {75, "HDB3", "A", 16, false, 64},
    {76, "HDB4", "A", 16, false, 64},
    {77, "HDB5", "A", 16, false, 64},
    {78, "HDB6", "A", 16, false, 64},
}};

/// The gameplay role of a thing that is more than scenery.
struct ThingRole {
    int number = 0;
    std::string_view kind;
    double health = 0;
    std::string_view key;
};

constexpr std::array<ThingRole, 12> thing_roles{{
    {2011, "health", 10},
    {2012, "health", 25},
    {2014, "health", 1},
    {2013, "health", 100},
    {2023, "health", 100},
    {2035, "explosive", 20},
    {5, "key", 0, "blue"},
    {40, "key", 0, "blue"},
    {6, "key", 0, "yellow"},
    {39, "key", 0, "yellow"},
    {13, "key", 0, "red"},
    {38, "key", 0, "red"},
}};

void assign_role(int type, MapThing& thing) {
    const auto* const part = std::ranges::find(thing_roles, type, &ThingRole::number);
    if (part != thing_roles.end()) {
        thing.kind = part->kind;
        thing.health = part->health > 0 ? std::optional(part->health) : std::nullopt;
        thing.key = part->key;
    }
}

/// The sector that holds the point; null outside the map. On a line between two sectors, a thing
/// stands on the higher floor.
const MapSector* home_of(const Map& map, const Topology& topology, const SegmentBvh& sectors,
                         Vec2 at) {
    const MapSector* home = nullptr;
    sectors.for_each_in({at, at}, [&](std::size_t i) {
        const MapSector& sector = map.sectors[i];
        const bool is_higher = home == nullptr || std::pair(sector.floor.z, sector.id) >
                                                      std::pair(home->floor.z, home->id);
        home =
            is_higher && holds(topology.sides_of(static_cast<SectorIndex>(i)), at) ? &sector : home;
    });
    return home;
}

/// Nothing for a thing that stands on its sector's floor.
std::optional<double> base_height_of(const DoomThing& thing, const ThingType& type, const Map& map,
                                     const MapSector& home, const Footing& footing) {
    constexpr std::array fliers{3005, 3006, 71};
    constexpr double least_room = 16;
    const double floor = height_at(map, home, home.floor, thing.at);
    double z = floor + thing.lift;
    if (type.hanging > 0) {
        z = height_at(map, home, home.ceiling, thing.at) - type.hanging - thing.lift;
    } else if (const std::optional<double> rest = footing.under(
                   thing, static_cast<SectorIndex>(&home - map.sectors.data()), least_room)) {
        z = std::ranges::count(fliers, thing.type) > 0 ? std::max(z, *rest) : *rest;
    } else if (thing.lift == 0) {
        return std::nullopt;
    }
    return std::clamp(z, -max_coordinate, max_coordinate);
}

} // namespace

Footing::Footing(const Map& map, const Topology& topology) : map_(map) {
    if (!map.slabs.empty()) {
        storeys_.emplace(map, topology);
    }
}

std::optional<double> Footing::under(const DoomThing& thing, SectorIndex sector,
                                     double tall) const {
    if (!storeys_ || storeys_->slabs_in(sector).empty()) {
        return std::nullopt;
    }
    const MapSector& home = map_.sectors[slot(sector)];
    const double z = height_at(map_, home, home.floor, thing.at) + thing.lift;
    std::optional<double> rest;
    for (const Range room : storeys_->rooms_at(sector, thing.at)) {
        if (room.size() >= tall) {
            rest = std::clamp(room.low, -max_coordinate, max_coordinate);
            if (z < room.high) {
                break;
            }
        }
    }
    return rest;
}

void add_things(const DoomMap& doom, const Topology& topology, const Footing& footing,
                TextureImporter& textures, Map& map) {
    std::vector<Segment> extents;
    for (int i = 0; i < count_of(map.sectors); ++i) {
        Box box = empty_box;
        for (const TopologySide& side : topology.sides_of(SectorIndex{i})) {
            box = box_around(box, side.segment.a);
        }
        extents.push_back({box.low, box.high});
    }
    const SegmentBvh tree(extents);
    for (const DoomThing& from : doom.things) {
        const auto* const type = std::ranges::find(thing_types, from.type, &ThingType::number);
        constexpr int teleport_destination = 14;
        if (from.type != teleport_destination && (type == thing_types.end() || !from.is_in_play)) {
            continue;
        }
        const MapSector* const home = home_of(map, topology, tree, from.at);
        if (from.type == teleport_destination) {
            if (home != nullptr) {
                map.markers.push_back(
                    {.sector = home->id,
                     .at = from.at,
                     .z = footing.under(from, topology.find(home->id), doom_player_height),
                     .yaw = from.angle});
            }
            continue;
        }
        const std::string sprite =
            home != nullptr ? textures.sprite_for(type->sprite, type->frames) : "";
        if (sprite.empty()) {
            continue;
        }
        MapThing& thing = map.things.emplace_back(MapThing{.sector = home->id,
                                                           .at = from.at,
                                                           .sprite = sprite,
                                                           .yaw = from.angle,
                                                           .glows = type->glows});
        thing.z = base_height_of(from, *type, map, *home, footing);
        assign_role(from.type, thing);
        thing.radius = type->radius > 0 ? std::optional(1.0 * type->radius) : std::nullopt;
    }
}

} // namespace lintel
