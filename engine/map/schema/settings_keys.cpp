// The keys at the top of a sector file, and of [start], [sky], [bake], [models] and [sprites].
#include "map/schema/builder.hpp"

namespace lintel {

template <>
const Schema& schema_of<MapSettings>() {
    static const Schema schema = make_schema<MapSettings>(
        "map",
        {
            key<&MapSettings::name>("name", "Name", "Shown in the window's title.")
                .otherwise("The file's name"),
            key<&MapSettings::title>("title", "Title", "Shown to the player in place of `name`."),
            key<&MapSettings::music>(
                "music", "Music",
                "A WAV, FLAC, Ogg, Opus, MP3 or MIDI file, relative to the map. It "
                "loops from the level's start."),
            key<&MapSettings::script>("script", "Script",
                                      "A Lua file, relative to the map. It runs after the rules, "
                                      "and may replace any part of them."),
            key<&MapSettings::rules>("rules", "Rules",
                                     "The scripts that run first. `standard` has the handgun, the "
                                     "portal gun, drones, pickups, props and the HUD. `doom` has "
                                     "Doom's monsters, weapons and things.")
                .one_of(rules_names),
            key<&MapSettings::wad>("wad", "WAD",
                                   "A WAD or a PK3, relative to the map, whose sprites, pictures, "
                                   "sounds and music the scripts may use.")
                .otherwise("Freedoom, under Doom's rules"),
            key<&MapSettings::falloff>(
                "falloff", "Falloff",
                "How ambient light dims with distance. `doom` has Doom's sixteen levels.")
                .one_of(falloff_names),
            key<&MapSettings::contrast>(
                "contrast", "Contrast",
                "Light that is added to walls that run north, and taken from those that run east.")
                .within(light_range)
                .step(8),
            key<&MapSettings::filter>("filter", "Filter", "`bilinear` smooths every material.")
                .one_of(filter_names),
        });
    return schema;
}

template <>
const Schema& schema_of<MapStart>() {
    static const Schema schema = make_schema<MapStart>(
        "start",
        {
            sector_key<MapStart>(),
            key<&MapStart::at>("at", "At", "Where the player starts.").required(),
            key<&MapStart::z>("z", "Height", "A height in the storey that the player starts on.")
                .step(8)
                .otherwise("The lowest"),
            yaw_key<MapStart>("Which way the player faces.").step(45).always_written(),
            key<&MapStart::portal_gun>("portal_gun", "Portal gun",
                                       "Whether the player starts with the portal gun."),
        });
    return schema;
}

template <>
const Schema& schema_of<MapSky>() {
    static const Schema schema = make_schema<MapSky>(
        "sky",
        {
            key<&MapSky::material>("material", "Material",
                                   "`day`, `dusk`, `night`, or any other material.")
                .material(MaterialUse::sky)
                .required(),
            key<&MapSky::repeat>("repeat", "Repeat",
                                 "How many copies of the image make a full turn.")
                .within(sky_repeat_range)
                .step(1),
            key<&MapSky::horizon>("horizon", "Horizon", "The image's row at eye level.")
                .within(sky_row_range)
                .otherwise("The bottom row"),
            key<&MapSky::turn>("turn", "Turn", "How many degrees the image is turned.").step(15),
            key<&MapSky::drift>("drift", "Drift", "The degrees that it turns each second.")
                .within(spin_range),
            key<&MapSky::view>("view", "Skybox",
                               "A marker. The sky shows what is seen from there, as if from far "
                               "away, with the image behind it.")
                .name(),
        },
        {.shorthand = "material"});
    return schema;
}

template <>
const Schema& schema_of<BakeSettings>() {
    static const Schema schema = make_schema<BakeSettings>(
        "bake", {
                    key<&BakeSettings::luxel>("luxel", "Luxel",
                                              "The distance between the samples of a lightmap.")
                        .within(luxel_range),
                    key<&BakeSettings::bounce>(
                        "bounce", "Bounce",
                        "Multiplies the light that bounces off surfaces. 0 turns it off.")
                        .within(bounce_range)
                        .step(0.25),
                });
    return schema;
}

template <>
const Schema& schema_of<MapModel>() {
    static const Schema schema = make_schema<MapModel>(
        "model",
        {
            key<&MapModel::file>(
                "file", "File",
                "A `.gltf`, `.glb`, `.obj`, `.fbx` or `.x` file, relative to the map.")
                .required(),
            key<&MapModel::scale>("scale", "Scale",
                                  "Map units for each of the file's. 32 is about right for metres, "
                                  "and 0.32 for centimetres, which are usual in FBX.")
                .within(scale_range),
            key<&MapModel::up>("up", "Up axis", "The file's upward axis.").one_of(up_axis_names),
            key<&MapModel::edits>("edits", "Edits", "Its file of mesh edits.")
                .otherwise("`file` plus `.edits`"),
        },
        {.shorthand = "file"});
    return schema;
}

template <>
const Schema& schema_of<MapSprite>() {
    static const Schema schema = make_schema<MapSprite>(
        "sprite",
        {
            key<&MapSprite::frames>("frames", "Frames",
                                    "Each frame is a material, or a list of views. The first view "
                                    "is from the front, and the rest go round to the thing's left.")
                .required(),
            key<&MapSprite::rate>("rate", "Rate", "Frames a second.").within(rate_range),
        });
    return schema;
}

} // namespace lintel
