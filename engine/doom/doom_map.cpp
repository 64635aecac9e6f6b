// Reads the binary map formats (Doom's and Hexen's), and checks references for those and UDMF.
#include "doom/doom_map.hpp"

#include "doom/bytes.hpp"

namespace lintel {
namespace {

Vec2 read_point(ByteReader& in) {
    const double x = in.i16();
    return {x, static_cast<double>(in.i16())};
}

int read_sidedef_index(ByteReader& in) {
    const int index = in.u16();
    return index == 0xffff ? no_sidedef : index;
}

/// Hexen's lines have no field for an id, so some specials carry one in an argument.
int id_from_arguments(const Linedef& line) {
    constexpr int set_identification = 121;
    constexpr int set_portal = 156;
    constexpr int set_3d_floor = 160;
    constexpr int plane_align = 181;
    constexpr int polyobject_start = 1;
    constexpr int polyobject_line = 5;
    constexpr int translucent_line = 208;
    constexpr int teleport_line = 215;
    constexpr int scroll_by_model = 222;
    switch (line.special) {
    case polyobject_start:
        return line.args[3];
    case polyobject_line:
        return line.args[4];
    case translucent_line:
    case teleport_line:
    case scroll_by_model:
        return line.args[0];
    case set_identification:
        return line.args[0] + 256 * line.args[4];
    case set_portal:
        return line.args[1];
    case set_3d_floor:
        return line.args[1] / 8 % 2 != 0 ? line.args[4] : 0;
    case plane_align:
        return line.args[2];
    default:
        return 0;
    }
}

/// Some editors set every flag that they do not know, and bit 11 with them.
void read_boom_flags(int flags, Linedef& line) {
    flags = has_bit(flags, 11) ? 0 : flags;
    line.passes_use = has_bit(flags, 9);
    line.has_solid_middle = has_bit(flags, 10);
    line.blocks_monsters = line.blocks_monsters || has_bit(flags, 12);
    line.blocks_players = has_bit(flags, 13);
}

void read_hexen_flags(int flags, Linedef& line, Unsupported& unsupported) {
    constexpr std::array kinds{Activation::cross, Activation::use,   Activation::cross,
                               Activation::shoot, Activation::touch, Activation::start,
                               Activation::use,   Activation::shoot};
    constexpr int by_monsters = 2;
    constexpr int by_projectiles = 5;
    constexpr int use_through = 6;
    const int kind = flags / 1024 % 8;
    LineActivation& activation = line.activation;
    activation.repeats = has_bit(flags, 9);
    if (kind != by_projectiles) {
        activation.by_player[slot(kinds[slot(kind)])] = kind != by_monsters;
        activation.by_monsters[slot(kinds[slot(kind)])] = kind == by_monsters || has_bit(flags, 13);
    } else if (line.special != 0) {
        activation.is_only_for_projectiles = true;
        unsupported.add(Lack::feature, std::string(projectile_lines));
    }
    line.passes_use = kind == use_through;
    line.blocks_players = has_bit(flags, 14);
    line.blocks = line.blocks || has_bit(flags, 15);
    line.blocks_shots = has_bit(flags, 15);

    // Line_SetIdentification and TranslucentLine carry more flags in an argument.
    const int more =
        (line.special == 121 ? line.args[1] : 0) + (line.special == 208 ? line.args[3] : 0);
    line.wraps_middle = has_bit(more, 4);
    line.has_solid_middle = has_bit(more, 5);
    activation.is_front_only = has_bit(more, 7);
    if (has_bit(more, 1)) {
        unsupported.add(Lack::feature, "railings");
    }
}

Linedef read_line(ByteReader in, Specials format, Unsupported& unsupported) {
    Linedef line;
    line.from = in.u16();
    line.to = in.u16();
    const int flags = in.u16();
    line.blocks = has_bit(flags, 0);
    line.blocks_monsters = has_bit(flags, 1);
    line.upper_unpegged = has_bit(flags, 3);
    line.lower_unpegged = has_bit(flags, 4);
    line.is_secret = has_bit(flags, 5);
    line.blocks_noise = has_bit(flags, 6);
    if (has_bit(flags, 5) || has_bit(flags, 7) || has_bit(flags, 8)) {
        unsupported.add(Lack::feature, std::string(automap_flags));
    }
    if (format == Specials::hexen) {
        line.special = in.u8();
        for (int& argument : line.args) {
            argument = in.u8();
        }
        line.id = id_from_arguments(line);
        read_hexen_flags(flags, line, unsupported);
    } else {
        line.special = in.u16();
        // ZDoom's first four slopes are Eternity's 386 to 389.
        line.special += line.special >= 340 && line.special <= 343 ? 386 - 340 : 0;
        line.id = in.u16();
        read_boom_flags(flags, line);
    }
    line.front = read_sidedef_index(in);
    line.back = read_sidedef_index(in);
    return line;
}

Sidedef read_side(ByteReader in) {
    Sidedef side;
    const Vec2 offset = side.offset = read_point(in);
    for (const WallPart part : {WallPart::upper, WallPart::lower, WallPart::middle}) {
        const std::string name = in.name();
        side.parts[slot(part)] = {name.empty() ? std::string(no_texture) : name, offset};
    }
    side.sector = in.u16();
    return side;
}

DoomSector read_sector(ByteReader in) {
    DoomSector sector;
    sector.floor.z = in.i16();
    sector.ceiling.z = in.i16();
    sector.floor.mapping.texture = in.name();
    sector.ceiling.mapping.texture = in.name();
    sector.light = in.i16();
    sector.special = in.u16();
    sector.tag = in.u16();
    return sector;
}

DoomThing read_thing(ByteReader in, Specials format) {
    const bool is_hexen = format == Specials::hexen;
    DoomThing thing;
    thing.id = is_hexen ? in.u16() : 0;
    thing.at = read_point(in);
    thing.lift = is_hexen ? in.i16() : 0;
    thing.angle = in.i16();
    thing.type = in.u16();
    const int flags = in.u16();
    thing.skills = {has_bit(flags, 0), has_bit(flags, 0), has_bit(flags, 1), has_bit(flags, 2),
                    has_bit(flags, 2)};
    thing.is_in_single_player = is_hexen ? has_bit(flags, 8) : !has_bit(flags, 4);
    thing.is_ambush = has_bit(flags, 3);
    thing.is_dormant = is_hexen && has_bit(flags, 4);
    thing.special = in.u8(); // Doom's format has ended, so these are 0.
    for (int& argument : thing.args) {
        argument = in.u8();
    }
    return thing;
}

bool read_binary(std::span<const Lump> lumps, DoomMap& map, Unsupported& unsupported,
                 const Report& report) {
    const auto read_all = [&](std::string_view name, std::size_t size, auto& records, auto read) {
        ByteReader lump(find_lump(lumps, name));
        if (lump.left() / size > max_doom_records) {
            report.error(0, "{}: {} has {} records, and the limit is {}", map.name, name,
                         lump.left() / size, max_doom_records);
            return;
        }
        if (lump.left() % size != 0) {
            report.warn(0, "{}: {} ends in the middle of a record", map.name, name);
        }
        while (lump.left() >= size) {
            records.push_back(read(ByteReader(lump.take(size))));
        }
    };
    for (const Lump& lump : lumps) {
        map.specials = lump.name == "BEHAVIOR" ? Specials::hexen : map.specials;
    }
    map.sector_specials = map.specials;
    const bool is_hexen = map.specials == Specials::hexen;
    read_all("VERTEXES", 4, map.vertices, [](ByteReader in) { return read_point(in); });
    read_all("SIDEDEFS", 30, map.sides, read_side);
    read_all("SECTORS", 26, map.sectors, read_sector);
    read_all("LINEDEFS", is_hexen ? 16 : 14, map.lines,
             [&](ByteReader in) { return read_line(in, map.specials, unsupported); });
    read_all("THINGS", is_hexen ? 20 : 10, map.things,
             [&](ByteReader in) { return read_thing(in, map.specials); });
    return !report.has_errors();
}

/// A bad line is emptied rather than erased, so that the rest keep their numbers.
void drop_bad_references(DoomMap& map, const Report& report) {
    const auto in = [](int index, const auto& list) {
        return index >= 0 && index < count_of(list);
    };
    for (int i = 0; i < count_of(map.lines); ++i) {
        Linedef& line = map.lines[slot(i)];
        if (!in(line.from, map.vertices) || !in(line.to, map.vertices)) {
            report.warn(0, "{}: line {} names a vertex that does not exist; dropped it", map.name,
                        i);
            line = {};
        }
        for (int* const side : {&line.front, &line.back}) {
            if (*side != no_sidedef &&
                !(in(*side, map.sides) && in(map.sector_of(*side), map.sectors))) {
                report.warn(
                    0, "{}: line {}: sidedef {} or its sector does not exist; dropped that side",
                    map.name, i, *side);
                *side = no_sidedef;
            }
        }
    }
}

} // namespace

std::optional<DoomMap> read_doom_map(std::string_view name, std::span<const Lump> lumps,
                                     DoomExtensions& extensions, Unsupported& unsupported,
                                     const Report& report) {
    DoomMap map;
    map.name = name;
    if (lumps.front().name == "TEXTMAP"
            ? !read_udmf(lumps.front().data, map, extensions, unsupported, report)
            : !read_binary(lumps, map, unsupported, report)) {
        return std::nullopt;
    }
    if (map.vertices.empty() || map.lines.empty() || map.sides.empty() || map.sectors.empty()) {
        report.error(
            0, "{}: a map needs vertices, lines, sidedefs and sectors; it has {}, {}, {} and {}",
            map.name, map.vertices.size(), map.lines.size(), map.sides.size(), map.sectors.size());
        return std::nullopt;
    }
    drop_bad_references(map, report);
    return map;
}

} // namespace lintel
