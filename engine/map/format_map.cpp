// Writes a Map as a sector file. fmt prints the shortest digits that read back exactly.
#include "map/sector_file.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace lintel {
namespace {

std::string toml(bool flag) {
    return flag ? "true" : "false";
}

std::string toml(double number) {
    return fmt::format("{}", number == 0 ? 0 : number); // Never "-0".
}

std::string toml(int number) {
    return std::to_string(number);
}

template <class Id>
    requires std::is_enum_v<Id>
std::string toml(Id id) {
    return toml(number_of(id));
}

std::string toml(Anchor anchor) {
    return quote(anchor_names[slot(anchor)]);
}

std::string toml(Falloff falloff) {
    return quote(falloff_names[slot(falloff)]);
}

std::string toml(DoorStyle style) {
    return quote(door_style_names[slot(style)]);
}

std::string toml(Opener opener) {
    return quote(opener_names[slot(opener)]);
}

std::string toml(LightKind kind) {
    return quote(light_kind_names[slot(kind)]);
}

std::string toml(Flicker flicker) {
    return quote(flicker_names[slot(flicker)]);
}

std::string toml(UpAxis axis) {
    return quote(up_axis_names[slot(axis)]);
}

std::string toml(const std::string& text) {
    return quote(text);
}

std::string toml(Vec2 v) {
    return fmt::format("[{}, {}]", toml(v.x), toml(v.y));
}

std::string toml(Wall wall) {
    return fmt::format("[{}, {}]", toml(wall.from), toml(wall.to));
}

template <class Item>
std::string toml(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) {
        text += (text.empty() ? "" : ", ") + toml(item);
    }
    return fmt::format("[{}]", text);
}

class Table;
std::string toml(const Table& table);
std::string toml(const SideRef& side);
std::string toml(const Fog& fog);
std::string toml(const MapFlat& flat);
std::string toml(const MapPaint& paint);
std::string toml(const MapMaterial& material);
std::string toml(const MapSpot& spot);
std::string toml(const MapModel& model);
std::string toml(const MapSprite& sprite);

/// The keys of one table, in the order given.
class Table {
public:
    template <class T>
    void set(std::string_view key, const T& value) {
        entries_.push_back(fmt::format("{} = {}", key, toml(value)));
    }

    template <class T>
    void set(std::string_view key, const std::optional<T>& value) {
        if (value) {
            set(key, *value);
        }
    }

    template <class T>
    void set_unless(std::string_view key, const T& value, const std::type_identity_t<T>& usual) {
        if (value != usual) {
            set(key, value);
        }
    }

    [[nodiscard]] std::string in_line() const { return fmt::format("{{ {} }}", joined(", ")); }
    [[nodiscard]] std::string as_lines() const { return joined("\n") + "\n"; }
    [[nodiscard]] std::string under(std::string_view header) const {
        return fmt::format("\n{}\n{}", header, as_lines());
    }

private:
    [[nodiscard]] std::string joined(std::string_view separator) const {
        std::string text;
        for (const std::string& entry : entries_) {
            text.append(text.empty() ? "" : separator).append(entry);
        }
        return text;
    }

    std::vector<std::string> entries_;
};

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
    return table.in_line();
}

std::string toml(const Table& table) {
    return table.in_line();
}

Table keys_of(const MapPaint& paint) {
    const MapPaint plain;
    Table table;
    table.set_unless("material", paint.material, {});
    table.set_unless("offset", paint.offset, plain.offset);
    table.set_unless("scale", paint.scale, plain.scale);
    table.set_unless("anchor", paint.anchor, plain.anchor);
    return table;
}

std::string toml(const MapPaint& paint) {
    return paint == MapPaint{paint.material} ? toml(paint.material) : toml(keys_of(paint));
}

std::string toml(const MapSpot& spot) {
    Table table;
    table.set("sector", spot.sector);
    table.set("at", spot.at);
    table.set_unless("lift", spot.lift, 0);
    return table.in_line();
}

std::string toml(const MapModel& model) {
    Table table;
    table.set("file", model.file);
    table.set_unless("scale", model.scale, 1);
    table.set_unless("up", model.up, UpAxis::y);
    return table.in_line();
}

std::string toml(const MapSprite& sprite) {
    Table table;
    table.set("frames", sprite.frames);
    table.set_unless("rate", sprite.rate, MapSprite{}.rate);
    return table.in_line();
}

std::string toml(const MapMaterial& material) {
    if (material.base.empty() && !material.tint && material.text.empty() && material.scale == 1 &&
        material.opacity == 1) {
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
    return table.under("[[sector]]");
}

std::string section(const MapSide& side) {
    Table table;
    table.set("sector", side.where.sector);
    table.set("wall", side.where.wall);
    table.set_unless("material", side.material, {});
    const Vec2 first = side.parts[0].offset;
    const bool shares_offset =
        std::ranges::count(side.parts, first, &MapPaint::offset) == std::ssize(side.parts);
    table.set_unless("offset", shares_offset ? first : Vec2{}, {});
    for (std::size_t part = 0; part < side.parts.size(); ++part) {
        MapPaint paint = side.parts[part];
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

std::string section(const MapShapedPortal& portal) {
    Table table;
    table.set("a", portal.a);
    table.set("b", portal.b);
    portal.outline.empty() ? table.set("shape", portal.shape) : table.set("shape", portal.outline);
    table.set_unless("size", portal.size, MapShapedPortal{}.size);
    table.set_unless("resize", portal.resize, 1);
    table.set_unless("one_way", portal.one_way, false);
    return table.under("[[shaped_portal]]");
}

std::string section(const MapDoor& door) {
    const MapDoor usual;
    Table table;
    table.set("sector", door.where.sector);
    table.set("wall", door.where.wall);
    table.set("style", door.style);
    table.set_unless("mesh", door.mesh, {});
    table.set("travel", door.travel);
    door.outline.empty() ? table.set_unless("frame", door.frame, usual.frame)
                         : table.set("frame", door.outline);
    table.set("width", door.width);
    table.set("height", door.height);
    table.set_unless("offset", door.offset, 0);
    table.set_unless("material", door.material, usual.material);
    table.set_unless("trim", door.trim, usual.trim);
    table.set_unless("handle", door.handle, usual.handle);
    table.set_unless("window", door.window, usual.window);
    table.set_unless("display", door.display, usual.display);
    table.set_unless("open", door.open, 0);
    table.set_unless("opens", door.opens, door.trigger ? Opener::trigger : Opener::use);
    table.set("trigger", door.trigger);
    table.set_unless("locked", door.locked, false);
    table.set_unless("seconds", door.seconds, usual.seconds);
    table.set_unless("wait", door.wait, usual.wait);
    return table.under("[[door]]");
}

std::string section(const MapThing& thing) {
    Table table;
    table.set("sector", thing.sector);
    thing.z ? table.set("at", std::vector{thing.at.x, thing.at.y, *thing.z})
            : table.set("at", thing.at);
    table.set_unless("mesh", thing.mesh, {});
    table.set_unless("sprite", thing.sprite, {});
    table.set_unless("yaw", thing.yaw, 0);
    table.set_unless("scale", thing.scale, 1);
    table.set_unless("animation", thing.animation, {});
    table.set("solid", thing.solid);
    table.set("radius", thing.radius);
    table.set_unless("glows", thing.glows, false);
    table.set_unless("shadow", thing.shadow, true);
    return table.under("[[thing]]");
}

std::string section(const MapLight& light) {
    const MapLight usual;
    Table table;
    table.set_unless("kind", light.kind,
                     light.cone == usual.cone ? LightKind::point : LightKind::spot);
    table.set("sector", light.sector);
    light.z ? table.set("at", std::vector{light.at.x, light.at.y, *light.z})
            : table.set("at", light.at);
    table.set_unless("radius", light.radius, usual.radius);
    table.set_unless("color", format_color(light.color), format_color(usual.color));
    table.set_unless("brightness", light.brightness, usual.brightness);
    table.set("size", light.size);
    table.set_unless("yaw", light.yaw, usual.yaw);
    table.set_unless("pitch", light.pitch, usual.pitch);
    table.set_unless("cone", light.cone, usual.cone);
    table.set_unless("dynamic", light.dynamic, usual.dynamic);
    table.set_unless("shadows", light.shadows, usual.shadows);
    table.set_unless("bulb", light.bulb, usual.bulb);
    table.set_unless("spin", light.spin, usual.spin);
    table.set_unless("orbit", light.orbit, usual.orbit);
    table.set_unless("flicker", light.flicker, usual.flicker);
    table.set_unless("on", light.on, usual.on);
    table.set_unless("switch", light.has_switch, usual.has_switch);
    table.set("trigger", light.trigger);
    return table.under("[[light]]");
}

/// For objects with nothing to sort them by.
template <class Object>
std::string sections(const std::vector<Object>& objects) {
    std::string text;
    for (const Object& object : objects) {
        text += section(object);
    }
    return text;
}

template <class Object, class Key>
std::string sections(const std::vector<Object>& objects, Key Object::* key) {
    std::multimap<Key, const Object*> sorted;
    for (const Object& object : objects) {
        sorted.emplace(object.*key, &object);
    }
    std::string text;
    for (const auto& entry : sorted) {
        text += section(*entry.second);
    }
    return text;
}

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
    top.set_unless("falloff", map.falloff, Falloff::soft);
    top.set_unless("contrast", map.contrast, 0);

    Table start;
    start.set("sector", map.start.sector);
    start.set("at", map.start.at);
    start.set("yaw", map.start.yaw);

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
           vertices.under("[vertices]") + sections(map.sectors, &MapSector::id) +
           sections(map.sides, &MapSide::where) + sections(map.portals, &MapPortal::a) +
           sections(map.shaped_portals) + sections(map.doors, &MapDoor::where) +
           sections(map.things) + sections(map.lights);
}

} // namespace lintel
