// Reads a sector file into a Map.
#include "map/sector_file.hpp"

#include "core/text.hpp"
#include "map/parse.hpp"

#include <charconv>

namespace lintel {
namespace {

/// One number for both axes, or one for each. A negative one flips the texture.
Vec2 read_scale(const Value& value) {
    Vec2 scale{1, 1};
    if (value.is_list()) {
        scale = value.pair(flipping_scale_range).value_or(scale);
    } else {
        scale = scale * value.number(flipping_scale_range).value_or(1);
    }
    if (std::abs(scale.x) < scale_range.low || std::abs(scale.y) < scale_range.low) {
        value.reject("must not be nearer to 0 than 1/1024");
        return {1, 1};
    }
    return scale;
}

Loop read_loop(const Value& value) {
    Loop loop;
    for (const Value& item : value.list()) {
        if (const std::optional<VertexId> id = read_id<VertexId>(item)) {
            loop.push_back(*id);
        }
    }
    if (loop.size() > 1 && loop.front() == loop.back()) {
        loop.pop_back(); // Loops close by themselves, but many people close them by hand.
    }
    return loop;
}

MapFlat read_flat(const Value& value) {
    MapFlat flat;
    value.table([&](TableReader& table) {
        flat.z = table.required("z").number(coordinate_range).value_or(0);
        flat.material = read_name(table.required("material"));
        flat.slope = table.optional("slope").pair(slope_range).value_or(Vec2{});
        flat.pivot = table.optional("pivot").pair(coordinate_range);
        flat.offset = table.optional("offset").pair(coordinate_range).value_or(Vec2{});
        flat.scale = read_scale(table.optional("scale"));
        flat.rotation = table.optional("rotation").number(coordinate_range).value_or(0);
        flat.light = table.optional("light").integer(light_change_range).value_or(0);
        set_if(flat.scroll, table.optional("scroll").pair(coordinate_range));
    });
    return flat;
}

Fog read_fog(const Value& value) {
    Fog fog;
    value.table([&](TableReader& table) {
        fog.color = read_color(table.required("color")).value_or(0);
        fog.distance = table.required("distance").number({1, max_coordinate}).value_or(0);
    });
    return fog;
}

SectorFlicker read_flicker(const Value& value) {
    SectorFlicker flicker;
    if (value.is_text()) {
        set_if(flicker.kind, value.choice<Flicker>(flicker_names));
        return flicker;
    }
    value.table([&](TableReader& table) {
        set_if(flicker.kind, table.required("kind").choice<Flicker>(flicker_names));
        flicker.dim = table.optional("dim").integer(light_range);
        set_if(flicker.rate, table.optional("rate").number(rate_range));
    });
    return flicker;
}

void read_sector(TableReader& table, Map& map) {
    MapSector sector;
    sector.line = table.line();
    const std::optional<SectorId> id = read_id<SectorId>(table.required("id"));
    if (id) {
        sector.id = *id;
        table.call_it(fmt::format("sector {}", number_of(*id)));
    }
    sector.outline = read_loop(table.required("outline"));
    for (const Value& hole : table.optional("holes").list()) {
        if (!hole.is_list()) {
            hole.reject("must be a list of loops, as in [[5, 6, 7]]");
            break;
        }
        sector.holes.push_back(read_loop(hole));
    }
    for (const Value& item : table.optional("walls").list()) {
        if (!item.is_list()) {
            item.reject("must be a list of walls, as in [[5, 6]]");
            break;
        }
        if (const std::optional<Wall> wall = read_wall(item)) {
            sector.walls.push_back(*wall);
        }
    }
    sector.floor = read_flat(table.required("floor"));
    sector.ceiling = read_flat(table.required("ceiling"));
    sector.material = read_name(table.required("material"));
    sector.light = table.optional("light").integer(light_range).value_or(sector.light);
    sector.fog = read_fog(table.optional("fog"));
    sector.group = read_id<GroupId>(table.optional("group"));
    sector.origin = table.optional("origin").pair(coordinate_range).value_or(Vec2{});
    sector.north = table.optional("north").number(coordinate_range).value_or(0);
    sector.texture_scale = table.optional("texture_scale").number(scale_range).value_or(1);
    sector.layer = table.optional("layer").text().value_or("");
    sector.tags = read_names(table.optional("tag"));
    sector.fires = read_name(table.optional("fires"));
    set_if(sector.damage, table.optional("damage").number(health_range));
    sector.flicker = read_flicker(table.optional("flicker"));
    sector.water = read_water(table.optional("water"));
    if (id) {
        map.sectors.push_back(std::move(sector));
    }
}

/// Only a grate has `repeats`.
MapWallTexture read_paint(const Value& value, Vec2 usual_offset, bool* repeats = nullptr) {
    MapWallTexture paint{.offset = usual_offset};
    if (value.is_text()) {
        paint.material = read_name(value);
        return paint;
    }
    value.table([&](TableReader& table) {
        paint.material =
            read_name(repeats != nullptr ? table.required("material") : table.optional("material"));
        paint.offset = table.optional("offset").pair(coordinate_range).value_or(usual_offset);
        paint.scale = read_scale(table.optional("scale"));
        paint.anchor = table.optional("anchor").choice<Anchor>(anchor_names).value_or(paint.anchor);
        if (repeats != nullptr) {
            *repeats = table.optional("repeat").flag().value_or(true);
        }
    });
    return paint;
}

void read_side(TableReader& table, Map& map) {
    MapSide side;
    side.line = table.line();
    const std::optional<SideRef> where = read_side_ref(table);
    side.material = read_name(table.optional("material"));
    const Vec2 offset = table.optional("offset").pair(coordinate_range).value_or(Vec2{});
    for (std::size_t part = 0; part < side.parts.size(); ++part) {
        side.parts[part] = read_paint(table.optional(wall_part_names[part]), offset);
    }
    side.grate = read_paint(table.optional("grate"), {}, &side.grate_repeats);
    side.light = table.optional("light").integer(light_change_range).value_or(0);
    side.solid = table.optional("solid").flag();
    side.blocks = table.optional("blocks").flag().value_or(false);
    side.mirror = table.optional("mirror").flag().value_or(false);
    set_if(side.scroll, table.optional("scroll").pair(coordinate_range));
    side.fires = read_name(table.optional("fires"));
    if (where) {
        side.where = *where;
        map.sides.push_back(std::move(side));
    }
}

void read_portal(TableReader& table, Map& map) {
    std::optional<SideRef> a;
    std::optional<SideRef> b;
    table.required("a").table([&](TableReader& end) { a = read_side_ref(end); });
    table.required("b").table([&](TableReader& end) { b = read_side_ref(end); });
    const double floor_step = table.optional("floor_step").number(coordinate_range).value_or(0);
    const bool one_way = table.optional("one_way").flag().value_or(false);
    const bool scale = table.optional("scale").flag().value_or(false);
    if (a && b) {
        map.portals.push_back({*a, *b, floor_step, one_way, scale, table.line()});
    }
}

void read_vertex(std::string_view key, const Value& value,
                 std::map<VertexId, MapVertex>& vertices) {
    int number = 0;
    const char* const end = key.data() + key.size();
    const std::from_chars_result result = std::from_chars(key.data(), end, number);
    if (result.ec != std::errc{} || result.ptr != end || number < 0) {
        value.reject(fmt::format("is not a vertex id: a whole number from 0 to {}", id_range.high));
        return;
    }
    const std::optional<Vec2> at = value.pair(coordinate_range);
    if (at && !vertices.emplace(VertexId{number}, MapVertex{*at, value.line()}).second) {
        value.reject(fmt::format("defines vertex {} a second time", number));
    }
}

void read_material_definition(std::string_view name, const Value& value, Map& map) {
    MapMaterial material;
    material.line = value.line();
    if (value.is_text()) {
        material.image = value.text().value_or("");
    } else {
        value.table([&](TableReader& table) {
            material.image = table.optional("image").text().value_or("");
            material.base = read_name(table.optional("base"));
            material.tint = read_color(table.optional("tint"));
            material.text = table.optional("text").text().value_or("");
            material.scale = table.optional("scale").number(scale_range).value_or(1);
            material.opacity = table.optional("opacity").number(fraction_range).value_or(1);
            material.frames = read_names(table.optional("frames"));
            set_if(material.rate, table.optional("rate").number(rate_range));
            material.pressed = read_name(table.optional("pressed"));
            material.parameters = read_parameters(table, builtin_parameters(material.base));
        });
    }
    if (material.image.empty() == material.base.empty()) {
        value.reject(R"(needs either an "image" or a "base")");
    }
    const std::string key = lowercase(name);
    if (key.empty() || key == sky_material || key == no_material || key.starts_with('#')) {
        value.reject("is a reserved name");
    } else if (!map.materials.emplace(key, material).second) {
        value.reject("is defined twice (letter case does not count)");
    }
}

void read_start(TableReader& table, MapStart& start) {
    start.line = table.line();
    start.sector = read_id<SectorId>(table.optional("sector"));
    start.at = table.required("at").pair(coordinate_range);
    start.yaw = table.optional("yaw").number(coordinate_range).value_or(0);
    set_if(start.portal_gun, table.optional("portal_gun").flag());
}

void read_sky(TableReader& table, MapSky& sky) {
    sky.line = table.line();
    sky.material = read_name(table.required("material"));
    sky.repeat = table.optional("repeat").integer(sky_repeat_range).value_or(1);
    sky.horizon = table.optional("horizon").number(sky_row_range);
}

void read_map(TableReader& file, Map& map) {
    map.name = file.optional("name").text().value_or("");
    map.falloff = file.optional("falloff").choice<Falloff>(falloff_names).value_or(map.falloff);
    map.contrast = file.optional("contrast").integer(light_range).value_or(0);
    set_if(map.filter, file.optional("filter").choice<Filter>(filter_names));
    file.required("start").table([&](TableReader& table) { read_start(table, map.start); });
    file.optional("sky").table([&](TableReader& table) { read_sky(table, map.sky); });
    file.optional("materials").table([&](TableReader& table) {
        table.each_entry([&](std::string_view name, const Value& value) {
            read_material_definition(name, value, map);
        });
    });
    file.required("vertices").table([&](TableReader& table) {
        std::map<VertexId, MapVertex> vertices;
        table.each_entry(
            [&](std::string_view key, const Value& value) { read_vertex(key, value, vertices); });
        map.vertices.insert({vertices.begin(), vertices.end()});
    });
    file.optional("sector").tables([&](TableReader& table) { read_sector(table, map); });
    file.optional("side").tables([&](TableReader& table) { read_side(table, map); });
    file.optional("portal").tables([&](TableReader& table) { read_portal(table, map); });
    read_objects(file, map);
    read_lights(file, map);
    read_effects(file, map);
    read_script(file, map);
}

} // namespace

std::string read_name(const Value& value) {
    const std::optional<std::string> name = value.text();
    if (name && name->empty()) {
        value.reject("must not be empty");
    }
    return lowercase(name.value_or(""));
}

void set_name(std::string& target, const Value& value) {
    if (std::string name = read_name(value); !name.empty()) {
        target = std::move(name);
    }
}

std::vector<std::string> read_names(const Value& value) {
    std::vector<std::string> names;
    for (const Value& item : value.is_text() ? std::vector{value} : value.list()) {
        names.push_back(read_name(item));
    }
    return names;
}

std::optional<Pixel> read_color(const Value& value) {
    const std::optional<std::string> text = value.text();
    const std::optional<Pixel> color = text ? parse_color(*text) : std::nullopt;
    if (text && !color) {
        value.reject(fmt::format("must be written as \"#rrggbb\", not {}", quote(*text)));
    }
    return color;
}

std::optional<Wall> read_wall(const Value& value) {
    if (!value.exists()) {
        return std::nullopt;
    }
    const std::vector<Value> ends = value.is_list() ? value.list() : std::vector<Value>{};
    if (ends.size() != 2) {
        value.reject("needs two vertex ids for a wall, as in [5, 6]");
        return std::nullopt;
    }
    const std::optional<VertexId> from = read_id<VertexId>(ends[0]);
    const std::optional<VertexId> to = read_id<VertexId>(ends[1]);
    return from && to ? std::optional(Wall{*from, *to}) : std::nullopt;
}

std::optional<SideRef> read_side_ref(TableReader& table) {
    const std::optional<SectorId> sector = read_id<SectorId>(table.required("sector"));
    const std::optional<Wall> wall = read_wall(table.required("wall"));
    return sector && wall ? std::optional(SideRef{*sector, *wall}) : std::nullopt;
}

std::optional<Map> parse_map(std::string_view text, const Report& report) {
    Map map;
    const bool readable = TableReader::read_document(
        text, map_format, report, [&](TableReader& file) { read_map(file, map); });
    return readable ? std::optional(std::move(map)) : std::nullopt;
}

} // namespace lintel
