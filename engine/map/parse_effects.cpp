// Reads a map's decals, emitters and sounds.
#include "map/parse.hpp"

namespace lintel {
namespace {

MapDecal read_decal(TableReader& table) {
    MapDecal decal;
    read_point(table, decal);
    set_if(decal.on, table.optional("on").choice<DecalSurface>(decal_surface_names));
    decal.material = read_name(table.required("material"));
    decal.size = table.optional("size").number(decal_size_range);
    return decal;
}

/// One number stands for both.
void set_pair(Vec2& pair, const Value& value, Range range) {
    if (value.is_list()) {
        set_if(pair, value.pair(range));
    } else if (const std::optional<double> both = value.number(range)) {
        pair = {*both, *both};
    }
}

void read_style(TableReader& table, ParticleStyle& style) {
    set_if(style.rate, table.optional("rate").number(particle_rate_range));
    set_if(style.shape, table.optional("shape").choice<Scatter>(scatter_names));
    set_if(style.radius, table.optional("radius").number(orbit_range));
    set_if(style.spread, table.optional("spread").number(spread_range));
    set_pair(style.speed, table.optional("speed"), speed_range);
    set_pair(style.life, table.optional("life"), particle_life_range);
    set_pair(style.size, table.optional("size"), particle_size_range);
    if (const std::optional<Pixel> color = read_color(table.optional("color"))) {
        style.color = style.end_color = *color;
    }
    set_if(style.end_color, read_color(table.optional("end_color")));
    set_if(style.opacity, table.optional("opacity").number(fraction_range));
    set_if(style.gravity, table.optional("gravity").number(pull_range));
    set_if(style.drag, table.optional("drag").number(drag_range));
    set_if(style.bounce, table.optional("bounce").number(fraction_range));
    set_if(style.glows, table.optional("glows").flag());
}

MapEmitter read_emitter(TableReader& table) {
    MapEmitter emitter;
    read_point(table, emitter);
    set_if(emitter.pitch, table.optional("pitch").number(pitch_range));
    set_if(emitter.scale, table.optional("scale").number(scale_range));
    set_if(emitter.effect, table.optional("effect").choice<Effect>(effect_names));
    emitter.style = effect_styles[slot(emitter.effect)];
    read_style(table, emitter.style);
    emitter.sound = read_name(table.optional("sound"));
    set_if(emitter.volume, table.optional("volume").number(volume_range));
    set_if(emitter.on, table.optional("on").flag());
    emitter.tag = read_name(table.optional("tag"));
    return emitter;
}

MapSound read_sound(const Value& value) {
    return {value.text().value_or(""), value.line()};
}

} // namespace

void read_effects(TableReader& file, Map& map) {
    read_named(file.optional("sounds"), map.sounds, read_sound);
    file.optional("decal").tables(
        [&](TableReader& table) { map.decals.push_back(read_decal(table)); });
    file.optional("emitter").tables(
        [&](TableReader& table) { map.emitters.push_back(read_emitter(table)); });
}

} // namespace lintel
