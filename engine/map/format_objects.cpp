// Writes what stands in a map's sectors and walls.
#include "map/format.hpp"

namespace lintel {

std::string toml(const MapSpot& spot) {
    Table table;
    table.set("sector", spot.sector);
    table.set("at", spot.at);
    table.set_unless("lift", spot.lift, 0);
    return table.in_line();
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
    table.choose("style", door.style, door_style_names, std::nullopt);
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
    table.choose("opens", door.opens, door_activation_names, door.trigger ? DoorActivation::trigger : DoorActivation::use);
    table.set("trigger", door.trigger);
    table.set_unless("locked", door.locked, false);
    table.set_unless("seconds", door.seconds, usual.seconds);
    table.set_unless("wait", door.wait, usual.wait);
    table.set_unless("key", door.key, {});
    table.set_unless("tag", door.tag, {});
    return table.under("[[door]]");
}

std::string section(const MapThing& thing) {
    Table table;
    table.choose("kind", thing.kind, thing_kind_names,
                 thing.key.empty() ? ThingKind::scenery : ThingKind::key);
    set_place(table, thing);
    table.set_unless("mesh", thing.mesh, {});
    table.set_unless("sprite", thing.sprite, {});
    table.set_unless("material", thing.material, {});
    table.set_unless("yaw", thing.yaw, 0);
    table.set_unless("pitch", thing.pitch, 0);
    table.set_unless("roll", thing.roll, 0);
    table.set_unless("scale", thing.scale, 1);
    table.set_unless("animation", thing.animation, {});
    table.set("solid", thing.solid);
    table.set("radius", thing.radius);
    table.set_unless("glows", thing.glows, false);
    table.set_unless("shadow", thing.shadow, true);
    table.set("health", thing.health);
    table.set_unless("key", thing.key, {});
    table.set_unless("fires", thing.fires, {});
    return table.under("[[thing]]");
}

std::string section(const MapLight& light) {
    const MapLight usual;
    Table table;
    table.choose("kind", light.kind, light_kind_names,
                 light.cone == usual.cone && light.picture.empty() ? LightKind::point
                                                                   : LightKind::spot);
    set_place(table, light);
    table.set_unless("radius", light.radius, usual.radius);
    table.set_unless("color", format_color(light.color), format_color(usual.color));
    table.set_unless("brightness", light.brightness, usual.brightness);
    table.set("size", light.size);
    table.set_unless("yaw", light.yaw, usual.yaw);
    table.set_unless("pitch", light.pitch, usual.pitch);
    table.set_unless("cone", light.cone, usual.cone);
    table.set_unless("picture", light.picture, {});
    table.set_unless("paints", light.paints, false);
    table.set_unless("dynamic", light.dynamic, usual.dynamic);
    table.set_unless("shadows", light.shadows, !light.paints);
    table.set_unless("bulb", light.bulb, usual.bulb);
    table.set_unless("spin", light.spin, usual.spin);
    table.set_unless("orbit", light.orbit, usual.orbit);
    table.choose("flicker", light.flicker, flicker_names);
    table.set_unless("on", light.on, usual.on);
    table.set_unless("switch", light.has_switch, usual.has_switch);
    table.set("trigger", light.trigger);
    table.set_unless("tag", light.tag, {});
    return table.under("[[light]]");
}

std::string format_objects(const Map& map) {
    return sections(map.shaped_portals) + sections(map.doors, &MapDoor::where) +
           sections(map.things) + sections(map.lights);
}

} // namespace lintel
