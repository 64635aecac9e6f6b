// Writes a Map as a sector file: its settings and its geometry.
#include "map/sector_file.hpp"

#include "map/format.hpp"

#include <algorithm>

namespace lintel {

std::string toml(Wall wall) {
    return fmt::format("[{}, {}]", toml(wall.from), toml(wall.to));
}

std::string toml(const SideRef& side) {
    Table table;
    table.set("sector", side.sector);
    table.set("wall", side.wall);
    return table.in_line();
}

std::string toml(const Fog& fog) {
    Table table;
    table.set("color", format_color(fog.color));
    table.set("distance", fog.distance);
    return table.in_line();
}

std::string toml(const MapFlat& flat) {
    Table table;
    table.set("z", flat.z);
    table.set("material", flat.material);
    table.set_unless("slope", flat.slope, {});
    table.set("pivot", flat.pivot);
    table.set_unless("offset", flat.offset, {});
    table.set_unless("scale", flat.scale, {1, 1});
    table.set_unless("rotation", flat.rotation, 0);
    table.set_unless("light", flat.light, 0);
    table.set_unless("scroll", flat.scroll, {});
    return table.in_line();
}

Table keys_of(const MapWallTexture& paint) {
    const MapWallTexture plain;
    Table table;
    table.set_unless("material", paint.material, {});
    table.set_unless("offset", paint.offset, plain.offset);
    table.set_unless("scale", paint.scale, plain.scale);
    table.choose("anchor", paint.anchor, anchor_names);
    return table;
}

std::string toml(const MapWallTexture& paint) {
    return paint == MapWallTexture{paint.material} ? toml(paint.material) : toml(keys_of(paint));
}

std::string toml(const MapSound& sound) {
    return toml(sound.file);
}

std::string toml(const SectorFlicker& flicker) {
    Table table;
    table.choose("kind", flicker.kind, flicker_names, std::nullopt);
    table.set("dim", flicker.dim);
    table.set_unless("rate", flicker.rate, 1);
    return flicker == SectorFlicker{flicker.kind} ? quote(flicker_names[slot(flicker.kind)])
                                                  : table.in_line();
}

std::string toml(const MapModel& model) {
    Table table;
    table.set("file", model.file);
    table.set_unless("scale", model.scale, 1);
    table.choose("up", model.up, up_axis_names);
    table.set_unless("edits", model.edits, {});
    return table.in_line();
}

std::string toml(const MapSprite& sprite) {
    Table table;
    table.set("frames", sprite.frames);
    table.set_unless("rate", sprite.rate, MapSprite{}.rate);
    return table.in_line();
}

std::string toml(const WaterSettings& water) {
    const WaterSettings usual;
    Table table;
    table.set("z", water.z);
    table.set_unless("color", format_color(water.color), format_color(usual.color));
    table.set_unless("clarity", water.clarity, usual.clarity);
    table.set_unless("reflect", water.reflect, usual.reflect);
    table.set_unless("ripples", water.ripples, usual.ripples);
    table.set_unless("waves", water.waves, usual.waves);
    return table.in_line();
}

void set_parameters(Table& table, const MapMaterialParameters& parameters,
                    const MapMaterialParameters& usual) {
    table.set_unless("normal", parameters.normal, {});
    table.set("relief", parameters.relief);
    table.set_unless("shine", parameters.shine, usual.shine);
    table.set_unless("gloss", parameters.gloss, usual.gloss);
    parameters.cube.size() == 1 ? table.set("cube", parameters.cube.front())
                                : table.set_unless("cube", parameters.cube, {});
    table.set_unless("sphere", parameters.sphere, usual.sphere);
    table.set_unless("capture", parameters.capture, {});
    table.set_unless("reflect", parameters.reflect, usual.reflect);
    table.choose("filter", parameters.filter, filter_names);
    table.set_unless("glows", parameters.glows, usual.glows);
    table.set_unless("shader", parameters.shader, usual.shader);
    table.set_unless("vertex_shader", parameters.vertex_shader, usual.vertex_shader);
    table.set_unless("settings", parameters.settings, {});
}

std::string toml(const MapMaterial& material) {
    if (material == MapMaterial{.image = material.image, .line = material.line}) {
        return toml(material.image);
    }
    Table table;
    table.set_unless("image", material.image, {});
    table.set_unless("base", material.base, {});
    if (material.tint) {
        table.set("tint", format_color(*material.tint));
    }
    table.set_unless("text", material.text, {});
    table.set_unless("scale", material.scale, 1);
    table.set_unless("opacity", material.opacity, 1);
    table.set_unless("frames", material.frames, {});
    table.set_unless("rate", material.rate, MapMaterial{}.rate);
    table.set_unless("pressed", material.pressed, {});
    set_parameters(table, material.parameters, builtin_parameters(material.base));
    return table.in_line();
}

std::string section(const MapSector& sector) {
    Table table;
    table.set("id", sector.id);
    table.set("outline", sector.outline);
    table.set_unless("holes", sector.holes, {});
    table.set_unless("walls", sector.walls, {});
    table.set("floor", sector.floor);
    table.set("ceiling", sector.ceiling);
    table.set("material", sector.material);
    table.set("light", sector.light);
    table.set_unless("fog", sector.fog, {});
    table.set("group", sector.group);
    table.set_unless("origin", sector.origin, {});
    table.set_unless("north", sector.north, 0);
    table.set_unless("texture_scale", sector.texture_scale, 1);
    table.set_unless("layer", sector.layer, {});
    sector.tags.size() == 1 ? table.set("tag", sector.tags.front())
                            : table.set_unless("tag", sector.tags, {});
    table.set_unless("fires", sector.fires, {});
    table.set_unless("damage", sector.damage, 0);
    table.set_unless("flicker", sector.flicker, {});
    table.set("water", sector.water);
    return table.under("[[sector]]");
}

std::string section(const MapSide& side) {
    Table table;
    table.set("sector", side.where.sector);
    table.set("wall", side.where.wall);
    table.set_unless("material", side.material, {});
    const Vec2 first = side.parts[0].offset;
    const bool shares_offset =
        std::ranges::count(side.parts, first, &MapWallTexture::offset) == std::ssize(side.parts);
    table.set_unless("offset", shares_offset ? first : Vec2{}, {});
    for (std::size_t part = 0; part < side.parts.size(); ++part) {
        MapWallTexture paint = side.parts[part];
        paint.offset = shares_offset ? Vec2{} : paint.offset;
        table.set_unless(wall_part_names[part], paint, {});
    }
    if (!side.grate.material.empty()) {
        Table grate = keys_of(side.grate);
        grate.set_unless("repeat", side.grate_repeats, true);
        side.grate_repeats ? table.set("grate", side.grate) : table.set("grate", grate);
    }
    table.set_unless("light", side.light, 0);
    table.set("solid", side.solid);
    table.set_unless("blocks", side.blocks, false);
    table.set_unless("mirror", side.mirror, false);
    table.set_unless("scroll", side.scroll, {});
    table.set_unless("fires", side.fires, {});
    return table.under("[[side]]");
}

std::string section(const MapPortal& portal) {
    Table table;
    table.set("a", portal.a);
    table.set("b", portal.b);
    table.set_unless("floor_step", portal.floor_step, 0);
    table.set_unless("one_way", portal.one_way, false);
    table.set_unless("scale", portal.scale, false);
    return table.under("[[portal]]");
}

namespace {

std::string key_for(const std::string& name) {
    const bool bare =
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return bare ? name : quote(name);
}

template <class Object>
std::string definitions(std::string_view header, const std::map<std::string, Object>& objects) {
    Table table;
    for (const auto& [name, object] : objects) {
        table.set(key_for(name), object);
    }
    return objects.empty() ? "" : table.under(header);
}

std::string preamble(const Map& map) {
    Table top;
    top.set("format", map_format);
    top.set_unless("name", map.name, {});
    top.choose("falloff", map.falloff, falloff_names);
    top.set_unless("contrast", map.contrast, 0);
    top.choose("filter", map.filter, filter_names);

    Table start;
    start.set("sector", map.start.sector);
    start.set("at", map.start.at);
    start.set("yaw", map.start.yaw);
    start.set_unless("portal_gun", map.start.portal_gun, true);

    Table sky;
    sky.set("material", map.sky.material);
    sky.set_unless("repeat", map.sky.repeat, 1);
    sky.set("horizon", map.sky.horizon);
    const bool usual_sky =
        map.sky.material == MapSky{}.material && map.sky.repeat == 1 && !map.sky.horizon;

    Table bake;
    bake.set_unless("luxel", map.bake.luxel, BakeSettings{}.luxel);
    bake.set_unless("bounce", map.bake.bounce, BakeSettings{}.bounce);

    return top.as_lines() + start.under("[start]") + (usual_sky ? "" : sky.under("[sky]")) +
           (map.bake == BakeSettings{} ? "" : bake.under("[bake]"));
}

} // namespace

std::string format_map(const Map& map) {
    Table vertices;
    for (const auto& [id, vertex] : map.vertices) {
        vertices.set(toml(id), vertex.at);
    }
    return preamble(map) + definitions("[materials]", map.materials) +
           definitions("[models]", map.models) + definitions("[sprites]", map.sprites) +
           definitions("[sounds]", map.sounds) + vertices.under("[vertices]") +
           sections(map.sectors, &MapSector::id) + sections(map.sides, &MapSide::where) +
           sections(map.portals, &MapPortal::a) + format_objects(map) + format_effects(map) +
           format_script(map);
}

} // namespace lintel
