// The keys of [[decal]] and [[emitter]].
#include "map/schema/builder.hpp"

namespace lintel {
namespace {

MapEmitter emitter_defaults(const MapEmitter& emitter, HasKey has) {
    MapEmitter defaults{.style = effect_styles[slot(emitter.effect)]};
    if (has("color")) {
        defaults.style.end_color = emitter.style.color;
    }
    return defaults;
}

} // namespace

template <>
const Schema& schema_of<MapDecal>() {
    static const Schema schema = make_schema<MapDecal>(
        "decal", {
                     sector_key<MapDecal>(),
                     position_key<MapDecal>(
                         "Half-way up a wall",
                         "Where its middle is. On a wall, it is half-way up without a z."),
                     key<&MapDecal::on>(
                         "on", "On", "The surface that it lies on. `wall` is its sector's nearest.")
                         .one_of(decal_surface_names),
                     key<&MapDecal::material>("material", "Material",
                                              "Any material, such as `bullet_hole`, `scorch` or a "
                                              "sign. It is blended by its opacity.")
                         .material(MaterialUse::flat)
                         .required(),
                     key<&MapDecal::size>("size", "Width", "Its width.")
                         .within(decal_size_range)
                         .otherwise("The material's"),
                     yaw_key<MapDecal>("Turns it counter-clockwise, as someone facing it sees it."),
                     editor_group_key<MapDecal>(),
                 });
    return schema;
}

template <>
const Schema& schema_of<MapEmitter>() {
    static const Schema schema = make_schema<MapEmitter>(
        "emitter",
        {
            sector_key<MapEmitter>(),
            position_key<MapEmitter>("On the floor", "Without a z it is on the floor."),
            yaw_key<MapEmitter>("Which way it aims."),
            key<&MapEmitter::pitch>("pitch", "Pitch", "How many degrees upward it aims.")
                .within(pitch_range)
                .step(15),
            key<&MapEmitter::scale>("scale", "Scale", "Multiplies all its lengths and speeds.")
                .within(scale_range),
            key<&MapEmitter::effect>(
                "effect", "Effect",
                "A preset, which changes the defaults of the keys from `rate` to `glows`.")
                .one_of(effect_names),
            key<&MapEmitter::style, &ParticleStyle::rate>("rate", "Rate", "Particles a second.")
                .within(particle_rate_range)
                .step(10),
            key<&MapEmitter::style, &ParticleStyle::shape>(
                "shape", "Shape",
                "Where particles start, evenly spread. A disc is perpendicular to the aim.")
                .one_of(scatter_names),
            key<&MapEmitter::style, &ParticleStyle::radius>("radius", "Radius",
                                                            "The radius of that shape.")
                .within(orbit_range)
                .step(4),
            key<&MapEmitter::style, &ParticleStyle::spread>(
                "spread", "Spread", "The most degrees by which a particle leaves the aim.")
                .within(spread_range)
                .step(5),
            key<&MapEmitter::style, &ParticleStyle::speed>(
                "speed", "Speed", "The least and the most, in units a second.")
                .within(speed_range)
                .form(KeyForm::one_or_two),
            key<&MapEmitter::style, &ParticleStyle::life>("life", "Life",
                                                          "The least and the most, in seconds.")
                .within(particle_life_range)
                .form(KeyForm::one_or_two),
            key<&MapEmitter::style, &ParticleStyle::size>(
                "size", "Size", "A particle's width at birth and at death.")
                .within(particle_size_range)
                .form(KeyForm::one_or_two),
            key<&MapEmitter::style, &ParticleStyle::color>("color", "Colour",
                                                           "A particle's colour at birth."),
            key<&MapEmitter::style, &ParticleStyle::end_color>("end_color", "End colour",
                                                               "A particle's colour at death.")
                .otherwise("`color`"),
            key<&MapEmitter::style, &ParticleStyle::opacity>(
                "opacity", "Opacity", "A particle's opacity. It fades as it dies.")
                .within(fraction_range),
            key<&MapEmitter::style, &ParticleStyle::gravity>(
                "gravity", "Gravity", "The downward acceleration, in units a second squared.")
                .within(pull_range)
                .step(50),
            key<&MapEmitter::style, &ParticleStyle::drag>(
                "drag", "Drag", "The fraction of its speed that a particle loses in a second.")
                .within(drag_range)
                .step(0.5),
            key<&MapEmitter::style, &ParticleStyle::bounce>(
                "bounce", "Bounce",
                "The fraction of its speed into a surface that a particle keeps.")
                .within(fraction_range),
            key<&MapEmitter::style, &ParticleStyle::look>(
                "look", "Look", "A soft disc, or a built-in picture that plays over its life.")
                .one_of(particle_look_names),
            key<&MapEmitter::style, &ParticleStyle::streak>(
                "streak", "Streak",
                "A particle is stretched over the way that it goes in this many seconds.")
                .within(streak_range)
                .step(0.01),
            key<&MapEmitter::style, &ParticleStyle::spin>(
                "spin", "Spin",
                "The most degrees a second that a picture turns by. With any, it starts at a "
                "random angle. One that streaks points along its way instead.")
                .within(particle_spin_range)
                .step(10),
            key<&MapEmitter::style, &ParticleStyle::glows>(
                "glows", "Glows", "Particles are blended additively, and need no light."),
            key<&MapEmitter::picture>("picture", "Picture",
                                      "A material to draw in place of the `look`, tinted by the "
                                      "particle's colour. Its frames play once over each life.")
                .material(MaterialUse::picture),
            key<&MapEmitter::sound>("sound", "Sound",
                                    "A sound that loops, such as `fire`, `hum` or `wind`.")
                .name(),
            key<&MapEmitter::volume>("volume", "Volume", "The volume of that sound.")
                .within(volume_range)
                .step(0.1),
            key<&MapEmitter::on>("on", "On", "Whether it starts on."),
            key<&MapEmitter::tag>("tag", "Tag", "A name by which triggers turn it on and off.")
                .name(),
            editor_group_key<MapEmitter>(),
        },
        {.defaults = emitter_defaults});
    return schema;
}

} // namespace lintel
