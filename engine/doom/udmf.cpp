// Reads UDMF blocks into a DoomMap, with ZDoom's and Eternity's extensions for textures, light,
// slopes and portals.
#include "doom/doom_map.hpp"

#include "doom/slopes.hpp"
#include "doom/udmf_fields.hpp"

#include <algorithm>

namespace lintel {
namespace {

LineActivation read_activation(const UdmfFields& fields) {
    LineActivation activation{.repeats = fields.flag("repeatspecial"),
                              .is_front_only = fields.flag("firstsideonly"),
                              .is_used_from_back = fields.flag("playeruseback"),
                              .lock = fields.integer("locknumber")};
    const bool monsters_too = fields.flag("monsteractivate");
    const bool is_crossed_by_any = fields.flag("anycross");
    const auto read = [&](Activation kind, std::string_view players, std::string_view monsters,
                          bool by_any) {
        const bool by_player = fields.flag(players) || by_any;
        activation.by_player[slot(kind)] = by_player;
        activation.by_monsters[slot(kind)] =
            fields.flag(monsters) || by_any || (by_player && monsters_too);
    };
    read(Activation::cross, "playercross", "monstercross", is_crossed_by_any);
    read(Activation::use, "playeruse", "monsteruse", false);
    read(Activation::touch, "playerpush", "monsterpush", false);
    read(Activation::shoot, "impact", "monstershoot", false);
    activation.by_player[slot(Activation::use)] |= activation.is_used_from_back;

    return activation;
}

void read_line_flags(const UdmfFields& fields, Linedef& line, Unsupported& unsupported) {
    const auto any = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::count_if(keys, [&](std::string_view key) { return fields.flag(key); }) >
               0;
    };
    line.blocks = any({"blocking", "blockeverything"});
    line.blocks_players = fields.flag("blockplayers");
    line.blocks_monsters = any({"blockmonsters", "blocklandmonsters"});
    line.blocks_shots = any({"blockhitscan", "blockeverything"});
    line.blocks_noise = fields.flag("blocksound");
    line.passes_use = fields.flag("passuse");
    line.is_secret = fields.flag("secret");
    line.wraps_middle = fields.flag("wrapmidtex");
    line.has_solid_middle = fields.flag("midtex3d");
    const double alpha =
        std::clamp(fields.number("alpha", fields.flag("translucent") ? 0.75 : 1), 0.0, 1.0);
    line.alpha = static_cast<int>(
        std::lround(255 * alpha / (fields.texture("renderstyle") == "ADD" ? 2 : 1)));
    if (LineActivation& activation = line.activation;
        fields.flag("missilecross") && line.special != 0) {
        unsupported.add(Lack::feature, std::string(projectile_lines));
        activation.is_only_for_projectiles = activation.by_player == std::array<bool, 6>{} &&
                                             activation.by_monsters == activation.by_player;
    }
    if (any({"secret", "dontdraw", "mapped"})) {
        unsupported.add(Lack::feature, std::string(automap_flags));
    }
    fields.ignore({"twosided", "clipmidtex", "midtex3dimpassible", "arg0", "arg1", "arg2", "arg3",
                   "arg4", "arg0str"});
}

Linedef read_line(const UdmfFields& fields, Specials specials, Unsupported& unsupported) {
    fields.require({"v1", "v2"});
    Linedef line{.from = fields.integer("v1"),
                 .to = fields.integer("v2"),
                 .front = fields.integer("sidefront", no_sidedef),
                 .back = fields.integer("sideback", no_sidedef),
                 .upper_unpegged = fields.flag("dontpegtop"),
                 .lower_unpegged = fields.flag("dontpegbottom"),
                 .special = fields.integer("special"),
                 .id = std::max(fields.integer("id"), 0),
                 .activation = read_activation(fields)};
    read_line_flags(fields, line, unsupported);
    for (std::size_t i = 0; i < line.args.size() && line.special != 0; ++i) {
        line.args[i] = fields.integer(fmt::format("arg{}", i));
    }
    if (specials == Specials::doom && line.id == 0) {
        line.id = line.args[0];
    }
    if (specials == Specials::hexen && line.special == 0) {
        line.args[0] = fields.integer("arg0"); // Vavoom's slope things name a line by it.
    }
    return line;
}

Sidedef read_side(const UdmfFields& fields) {
    constexpr std::array textures{"texturetop", "texturemiddle", "texturebottom"};
    const std::array<std::string, 3> suffixes{"_top", "_mid", "_bottom"};
    fields.require({"sector"});
    Sidedef side;
    side.sector = fields.integer("sector");
    side.light = fields.light("light");
    side.light_is_absolute = fields.flag("lightabsolute");
    side.wraps_middle = fields.flag("wrapmidtex");
    side.offset = fields.pair("offsetx", "offsety");
    fields.ignore({"clipmidtex"});
    for (std::size_t part = 0; part < side.parts.size(); ++part) {
        const std::string& suffix = suffixes[part];
        side.parts[part] = {fields.texture(textures[part]),
                            side.offset + fields.pair("offsetx" + suffix, "offsety" + suffix),
                            fields.pair("scalex" + suffix, "scaley" + suffix, 1)};
    }
    return side;
}

/// The plane is a x + b y + c z + d = 0.
void read_plane(const UdmfFields& fields, const std::string& which, DoomFlat& flat) {
    const std::string prefix = which + "plane_";
    const double c = fields.number(prefix + "c");
    fields.ignore({prefix + "a", prefix + "b", prefix + "d"});
    if (std::abs(c) < 1e-9 || !fields.has(prefix + "d")) {
        return;
    }
    set_plane(flat, -fields.pair(prefix + "a", prefix + "b") / c,
              -fields.number(prefix + "d", 0, 1e12) / c);
}

DoomFlat read_flat(const UdmfFields& fields, const std::string& which, int sector_light) {
    DoomFlat flat;
    flat.z = fields.number("height" + which);
    flat.mapping = {fields.texture("texture" + which),
                    fields.pair("xpanning" + which, "ypanning" + which),
                    fields.pair("xscale" + which, "yscale" + which, 1)};
    flat.rotation = fields.number("rotation" + which);
    flat.light = fields.light("light" + which) -
                 (fields.flag("light" + which + "absolute") ? sector_light : 0);
    read_plane(fields, which, flat);
    return flat;
}

DoomSector read_sector(const UdmfFields& fields) {
    constexpr int default_light_level = 160;
    const int light = fields.light("lightlevel", default_light_level);
    DoomSector sector{read_flat(fields, "floor", light),
                      read_flat(fields, "ceiling", light),
                      light,
                      static_cast<Pixel>(fields.integer("fadecolor")) & ~opaque,
                      fields.integer("special"),
                      fields.integer("id")};
    sector.tint = static_cast<Pixel>(fields.integer("lightcolor", no_tint)) & ~opaque;
    sector.fog_density = std::clamp(fields.number("fogdensity"), 0.0, 512.0);
    sector.damage = std::clamp(fields.integer("damageamount"), -10000, 10000);
    sector.damage_tics =
        std::clamp(fields.integer("damageinterval", sector.damage_tics), 1, 35 * 3600);
    sector.is_secret = fields.flag("secret");
    if (fields.has("frictionfactor")) {
        sector.friction = std::clamp(fields.number("frictionfactor"), 0.0, 1.0);
    }
    fields.ignore({"damagetype"});
    return sector;
}

DoomThing read_thing(const UdmfFields& fields) {
    DoomThing thing{fields.pair("x", "y"), fields.number("angle"), fields.integer("type"),
                    fields.number("height")};
    for (std::size_t i = 0; i < thing.skills.size(); ++i) {
        thing.skills[i] = fields.flag(fmt::format("skill{}", i + 1));
        thing.args[i] = fields.integer(fmt::format("arg{}", i));
    }
    thing.is_in_single_player = fields.flag("single");
    thing.is_dormant = fields.flag("dormant");
    thing.id = fields.integer("id");
    thing.special = fields.integer("special");
    thing.pitch = fields.number("pitch");
    thing.scale = fields.pair("scalex", "scaley", fields.number("scale", 1));
    thing.is_ambush = fields.flag("ambush");
    fields.ignore({"coop", "dm"});
    return thing;
}

/// Eternity numbers its lines as Hexen does, and its sectors as Doom does.
void read_namespace(const std::string& name, DoomMap& map) {
    constexpr std::array doom_like{"doom", "heretic", "strife", "zdoomtranslated"};
    map.specials = std::ranges::count(doom_like, name) > 0 ? Specials::doom : Specials::hexen;
    map.sector_specials = name == "eternity" ? Specials::doom : map.specials;
    if (name == "heretic" || name == "strife") {
        map.game = name == "heretic" ? "Heretic" : "Strife";
    }
}

void read_vertex_heights(const UdmfFields& fields, DoomExtensions& extensions) {
    constexpr std::array keys{"zfloor", "zceiling"};
    for (const FlatSide flat : both_flats) {
        if (fields.has(keys[slot(flat)])) {
            extensions.vertex_heights.push_back(
                {fields.pair("x", "y"), flat, fields.number(keys[slot(flat)])});
        }
    }
}

void read_flat_portals(const UdmfFields& fields, int sector, DoomExtensions& extensions) {
    constexpr std::array ids{"portalfloor", "portalceiling"};
    constexpr std::array disabled{"portal_floor_disabled", "portal_ceil_disabled"};
    constexpr std::array blocks{"portal_floor_nopass", "portal_ceil_nopass"};
    for (const FlatSide flat : both_flats) {
        const FlatPortalKeys keys{fields.integer(ids[slot(flat)]),
                                  fields.flag(disabled[slot(flat)]),
                                  fields.flag(blocks[slot(flat)])};
        if (keys.id != 0 || keys.is_disabled || keys.blocks) {
            extensions.flat_portals[{sector, flat}] = keys;
        }
    }
}

void read_wall_portals(const UdmfFields& fields, int line, DoomExtensions& extensions) {
    if (const int id = fields.integer("portal"); id != 0) {
        extensions.wall_portals[line] = id;
    }
    for (const FlatSide flat : both_flats) {
        if (fields.flag(flat == FlatSide::floor ? "lowerportal" : "upperportal")) {
            extensions.edge_portals.emplace_back(line, flat);
        }
    }
}

void read_block(const UdmfBlock& block, const UdmfFields& fields, DoomMap& map,
                DoomExtensions& extensions, Unsupported& unsupported) {
    if (block.name.empty() && fields.has("namespace")) {
        read_namespace(lowercase(block.fields[0].text), map);
    } else if (block.name == "vertex") {
        fields.require({"x", "y"});
        map.vertices.push_back(fields.pair("x", "y"));
        read_vertex_heights(fields, extensions);
    } else if (block.name == "linedef") {
        const int number = count_of(map.lines);
        extensions.lines.add(
            map.lines.emplace_back(read_line(fields, map.specials, unsupported)).id, number);
        fields.add_more_ids(extensions.lines, number);
        read_wall_portals(fields, number, extensions);
    } else if (block.name == "sidedef") {
        map.sides.push_back(read_side(fields));
    } else if (block.name == "sector") {
        const int number = count_of(map.sectors);
        extensions.sectors.add(map.sectors.emplace_back(read_sector(fields)).tag, number);
        fields.add_more_ids(extensions.sectors, number);
        read_flat_portals(fields, number, extensions);
    } else if (block.name == "thing") {
        const int number = count_of(map.things);
        extensions.things.add(map.things.emplace_back(read_thing(fields)).id, number);
    }
    fields.count_unread(unsupported);
}

} // namespace

bool read_udmf(std::string_view text, DoomMap& map, DoomExtensions& extensions,
               Unsupported& unsupported, const Report& report) {
    const std::optional<UdmfError> error = parse_udmf(text, [&](const UdmfBlock& block) {
        read_block(block, UdmfFields(block, map, report), map, extensions, unsupported);
        const bool fits = std::max({map.vertices.size(), map.lines.size(), map.sides.size(),
                                    map.sectors.size(), map.things.size()}) <= max_doom_records;
        if (!fits) {
            report.error(0, "{}: TEXTMAP line {}: more than the limit of {} {} blocks", map.name,
                         block.line, max_doom_records, block.name);
        }
        return fits && !(report.is_full() && report.has_errors());
    });
    if (error) {
        report.error(0, "{}: TEXTMAP line {}: {}", map.name, error->line, error->cause);
    }
    return !report.has_errors();
}

} // namespace lintel
