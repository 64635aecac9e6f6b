// From 9800, the tens of a type say how it blends and whether it is a spot, and the units how it
// varies. Its arguments are a colour and a radius, which GZDoom doubles.
#include "doom/light_things.hpp"
#include "core/angle.hpp"

namespace lintel {
namespace {

constexpr int first_light_type = 9800;
constexpr int first_spot_type = 9840;
constexpr int vavoom_light = 1502;
constexpr int vavoom_colored_light = 1503;

Pixel color_in(std::span<const int> channels) {
    const auto channel = [&](std::size_t i) {
        return static_cast<unsigned>(std::clamp(channels[i], 0, 255));
    };
    return rgb(channel(0), channel(1), channel(2));
}

} // namespace

bool is_light_thing(const DoomThing& thing) {
    constexpr int subtractive = 2;
    const int offset = thing.type - first_light_type;
    return thing.type == vavoom_light || thing.type == vavoom_colored_light ||
           (thing.type >= first_light_type && offset < 80 && offset % 10 <= 4 &&
            offset / 10 % 4 != subtractive);
}

std::string tag_of_lights(int id) {
    return fmt::format("light_{}", id);
}

bool add_light_thing(Conversion& conversion, const DoomThing& thing, const MapSector& home) {
    if (!is_light_thing(thing) || conversion.map.lights.size() == max_lights) {
        return false;
    }
    constexpr std::array flickers{Flicker::none, Flicker::pulse, Flicker::faulty, Flicker::none,
                                  Flicker::flame};
    constexpr int by_sector_light = 3;

    MapLight light{.sector = home.id,
                   .at = thing.at,
                   .z = conversion.height_of(thing, home),
                   .dynamic = true,
                   .shadows = false,
                   .on = !thing.is_dormant};
    light.tag = thing.id != 0 ? tag_of_lights(thing.id) : "";
    double radius = 4.0 * thing.args[0];
    if (thing.type == vavoom_colored_light) {
        light.color = color_in(std::span(thing.args).subspan(1));
    } else if (thing.type != vavoom_light) {
        const int variation = thing.type % 10;
        light.flicker = flickers[slot(variation)];
        light.color = color_in(thing.args);
        radius = variation == by_sector_light ? home.light * std::max(thing.args[3], 8) / 8.0
                                              : std::max(thing.args[3], thing.args[4]);
    }
    if (thing.type >= first_spot_type) {
        light.kind = LightKind::spot;
        light.color = thing.args[0] != 0 ? static_cast<Pixel>(thing.args[0]) & ~opaque : 0xffffff;
        light.cone = std::clamp(2.0 * std::max(thing.args[1], thing.args[2]), cone_range.low,
                                cone_range.high);
        light.yaw = thing.angle;
        light.pitch = std::clamp(-turn_between(0, thing.pitch), pitch_range.low, pitch_range.high);
    }
    light.radius = std::clamp(2 * radius, 1.0, 8192.0);
    conversion.map.lights.push_back(std::move(light));
    return true;
}

} // namespace lintel
