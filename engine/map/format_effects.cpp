// Writes a map's decals and emitters.
#include "map/format.hpp"

namespace lintel {
namespace {

void set_style(Table& table, const ParticleStyle& style, const ParticleStyle& usual) {
    table.set_unless("rate", style.rate, usual.rate);
    table.choose("shape", style.shape, scatter_names, usual.shape);
    table.set_unless("radius", style.radius, usual.radius);
    table.set_unless("spread", style.spread, usual.spread);
    table.set_unless("speed", style.speed, usual.speed);
    table.set_unless("life", style.life, usual.life);
    table.set_unless("size", style.size, usual.size);
    table.set_unless("color", format_color(style.color), format_color(usual.color));
    table.set_unless("end_color", format_color(style.end_color),
                     format_color(style.color == usual.color ? usual.end_color : style.color));
    table.set_unless("opacity", style.opacity, usual.opacity);
    table.set_unless("gravity", style.gravity, usual.gravity);
    table.set_unless("drag", style.drag, usual.drag);
    table.set_unless("bounce", style.bounce, usual.bounce);
    table.set_unless("glows", style.glows, usual.glows);
}

} // namespace

std::string section(const MapDecal& decal) {
    Table table;
    set_place(table, decal);
    table.choose("on", decal.on, decal_surface_names);
    table.set("material", decal.material);
    table.set("size", decal.size);
    table.set_unless("yaw", decal.yaw, 0);
    return table.under("[[decal]]");
}

std::string section(const MapEmitter& emitter) {
    const MapEmitter usual;
    Table table;
    set_place(table, emitter);
    table.set_unless("yaw", emitter.yaw, usual.yaw);
    table.set_unless("pitch", emitter.pitch, usual.pitch);
    table.set_unless("scale", emitter.scale, usual.scale);
    table.choose("effect", emitter.effect, effect_names);
    set_style(table, emitter.style, effect_styles[slot(emitter.effect)]);
    table.set_unless("sound", emitter.sound, {});
    table.set_unless("volume", emitter.volume, usual.volume);
    table.set_unless("on", emitter.on, usual.on);
    table.set_unless("tag", emitter.tag, {});
    return table.under("[[emitter]]");
}

std::string format_effects(const Map& map) {
    return sections(map.decals) + sections(map.emitters);
}

} // namespace lintel
