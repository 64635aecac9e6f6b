// Reads a map's lights.
#include "map/parse.hpp"

namespace lintel {
namespace {

MapLight read_light(TableReader& table) {
    MapLight light{.line = table.line()};
    light.picture = read_name(table.optional("picture"));
    set_if(light.paints, table.optional("paints").flag());
    const Value cone = table.optional("cone");
    light.kind =
        table.optional("kind")
            .choice<LightKind>(light_kind_names)
            .value_or(cone.exists() || !light.picture.empty() ? LightKind::spot : LightKind::point);
    const bool is_sun = light.kind == LightKind::sun;
    light.sector = read_id<SectorId>(table.optional("sector"));
    read_position(is_sun ? table.optional("at") : table.required("at"), light.at, light.z);
    set_if(light.radius, table.optional("radius").number(extent_range));
    set_if(light.color, read_color(table.optional("color")));
    set_if(light.brightness, table.optional("brightness").number(brightness_range));
    light.size = table.optional("size").number(is_sun ? sun_size_range : light_size_range);
    set_if(light.yaw, table.optional("yaw").number(coordinate_range));
    set_if(light.pitch, table.optional("pitch").number(pitch_range));
    set_if(light.cone, cone.number(cone_range));
    set_if(light.dynamic, table.optional("dynamic").flag());
    light.shadows = table.optional("shadows").flag().value_or(!light.paints);
    set_if(light.bulb, table.optional("bulb").number(light_size_range));
    set_if(light.spin, table.optional("spin").number(spin_range));
    set_if(light.orbit, table.optional("orbit").number(orbit_range));
    set_if(light.flicker, table.optional("flicker").choice<Flicker>(flicker_names));
    set_if(light.on, table.optional("on").flag());
    set_if(light.has_switch, table.optional("switch").flag());
    light.trigger = read_id<SectorId>(table.optional("trigger"));
    light.tag = read_name(table.optional("tag"));
    return light;
}

} // namespace

void read_lights(TableReader& file, Map& map) {
    file.optional("bake").table([&](TableReader& table) {
        set_if(map.bake.luxel, table.optional("luxel").number(luxel_range));
        set_if(map.bake.bounce, table.optional("bounce").number(bounce_range));
    });
    const Value lights = file.optional("light");
    lights.tables([&](TableReader& table) { map.lights.push_back(read_light(table)); });
    if (map.lights.size() > max_lights) {
        lights.reject(fmt::format("has more than the limit of {} lights", max_lights));
    }
}

} // namespace lintel
