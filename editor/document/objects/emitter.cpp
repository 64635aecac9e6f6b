// Sources of particles and of steady sounds.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class EmitterKind final : public PointKind<MapEmitter, &Map::emitters> {
public:
    [[nodiscard]] std::string_view name() const override { return "Emitter"; }
    [[nodiscard]] Pixel color() const override { return 0xff8850; }
    [[nodiscard]] double radius() const override { return 8; }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        FieldList<MapEmitter> list =
            fields_of(map, std::move(indices), [](const MapEmitter& old, MapEmitter& emitter) {
                emitter.style = emitter.effect == old.effect ? emitter.style
                                                             : effect_styles[slot(emitter.effect)];
            });
        FieldList<ParticleStyle> style = list.within(&MapEmitter::style);
        list.add_choice("Effect", "emitter.effect", &MapEmitter::effect, effect_names);
        list.add_name("Sound", "emitter.sound", &MapEmitter::sound).hint = "fire, hum, wind";
        list.add("Volume", "emitter.volume", &MapEmitter::volume, volume_range).step = 0.1;
        list.add("On", "emitter.on", &MapEmitter::on);
        list.add_name("Tag", "emitter.tag", &MapEmitter::tag).hint = "for triggers";
        add_place(list, "emitter", "on the floor");
        list.add("Pitch", "emitter.pitch", &MapEmitter::pitch, pitch_range).step = 15;
        list.add("Scale", "emitter.scale", &MapEmitter::scale, scale_range);
        style.add("Rate", "emitter.rate", &ParticleStyle::rate, particle_rate_range).step = 10;
        style.add_choice("Shape", "emitter.shape", &ParticleStyle::shape, scatter_names);
        style.add("Radius", "emitter.radius", &ParticleStyle::radius, orbit_range).step = 4;
        style.add("Spread", "emitter.spread", &ParticleStyle::spread, spread_range).step = 5;
        style.add("Speed", "emitter.speed", &ParticleStyle::speed, speed_range);
        style.add("Life", "emitter.life", &ParticleStyle::life, particle_life_range);
        style.add("Size", "emitter.size", &ParticleStyle::size, particle_size_range);
        style.add("Colour", "emitter.color", &ParticleStyle::color);
        style.add("End colour", "emitter.end_color", &ParticleStyle::end_color);
        style.add("Opacity", "emitter.opacity", &ParticleStyle::opacity, fraction_range).kind =
            FieldKind::fraction;
        style.add("Glows", "emitter.glows", &ParticleStyle::glows);
        style.add("Gravity", "emitter.gravity", &ParticleStyle::gravity, pull_range).step = 50;
        style.add("Drag", "emitter.drag", &ParticleStyle::drag, drag_range).step = 0.5;
        style.add("Bounce", "emitter.bounce", &ParticleStyle::bounce, fraction_range).kind =
            FieldKind::fraction;
        std::vector<Field> fields = std::move(list).fields();
        std::ranges::move(std::move(style).fields(), std::back_inserter(fields));
        return fields;
    }
};

} // namespace

const ObjectKind& emitter_kind() {
    static const EmitterKind kind;
    return kind;
}

} // namespace lintel::edit
