// The keys of [[thing]] and [[light]].
#include "core/data_text.hpp"
#include "map/schema/builder.hpp"
#include "map/schema/read.hpp"

namespace lintel {
namespace {

MapThing thing_defaults(const MapThing& thing, HasKey /*has*/) {
    return {.kind = std::string(thing.key.empty() ? scenery_kind : key_kind)};
}

void read_thing_fields(MapThing& thing, const Value& value) {
    value.table([&](TableReader& table) {
        table.each_entry([&](std::string_view name, const Value& field) {
            Data& data = thing.fields[std::string(name)];
            if (field.is_number()) {
                data = tidy_number(field.number(all_heights).value_or(0));
            } else if (field.is_text()) {
                data = field.text().value_or("");
            } else if (field.is_flag()) {
                data = field.flag().value_or(false);
            } else {
                field.reject("must be a number, text, true or false");
            }
        });
    });
}

std::optional<std::string> write_thing_fields(const MapThing& thing) {
    Data table = Data::table();
    for (const auto& [name, value] : thing.fields) {
        table.add(name, value);
    }
    return thing.fields.empty() ? std::nullopt : std::optional(toml_of(table));
}

MapLight light_defaults(const MapLight& light, HasKey has) {
    return {.kind = has("cone") || !light.picture.empty() ? LightKind::spot : LightKind::point,
            .shadows = !light.paints};
}

void read_light_position(MapLight& light, const Value& value) {
    if (!value.exists() && light.kind != LightKind::sun) {
        value.reject("is missing");
    }
    read_value(schema_of<MapLight>().key("at"), value, &light);
}

void read_light_size(MapLight& light, const Value& value) {
    light.size = value.number(light.kind == LightKind::sun ? sun_size_range : light_size_range);
}

} // namespace

template <>
const Schema& schema_of<MapPrism>() {
    static const Schema schema = make_schema<MapPrism>(
        "prism",
        {
            key<&MapPrism::outline>(
                "outline", "Outline",
                "Its corners in plan, as pairs measured from the thing. Bodies meet it exactly if "
                "it is convex with at most 8 corners, and otherwise an octagon round it.")
                .form(KeyForm::loop)
                .required(),
            key<&MapPrism::height>("height", "Height", "How tall it is.")
                .within(extent_range)
                .step(8),
            key<&MapPrism::materials>("material", "Material",
                                      "One for all of it, or one for each edge from the first "
                                      "corner on. `none` leaves an edge open.")
                .form(KeyForm::one_or_list)
                .required(),
            key<&MapPrism::offsets>("offsets", "Offsets",
                                    "For each edge, a pair that shifts its texture left and up. "
                                    "Textures hang from the top."),
        });
    return schema;
}

template <>
const Schema& schema_of<MapThing>() {
    static const Schema schema = make_schema<MapThing>(
        "thing",
        {
            key<&MapThing::kind>("kind", "Kind",
                                 "The kind of actor that it is: one of the rules', or any that the "
                                 "map's script defines. A kind has its own look.")
                .name(),
            sector_key<MapThing>(),
            position_key<MapThing>("On the floor", "Where its origin is. Without a z it stands on "
                                                   "the floor. A drone in the air only turns."),
            key<&MapThing::mesh>(
                "mesh", "Mesh",
                "A model's name or file. Scenery needs this, a `sprite` or a `prism`."),
            key<&MapThing::sprite>(
                "sprite", "Sprite",
                "A sprite or any material. It stays upright, and turns to face the eye.")
                .name(),
            key<&MapThing::material>("material", "Material",
                                     "Replaces all the materials of its mesh.")
                .material(MaterialUse::picture)
                .otherwise("The mesh's own"),
            yaw_key<MapThing>("Which way it faces."),
            key<&MapThing::pitch>("pitch", "Pitch", "Tilts the front of a mesh up, in degrees.")
                .within(pitch_range)
                .step(15),
            key<&MapThing::roll>("roll", "Roll", "Tilts the left side of a mesh up, in degrees.")
                .step(15),
            key<&MapThing::scale>("scale", "Scale", "Enlarges it.").within(scale_range),
            key<&MapThing::animation>("animation", "Animation",
                                      "The clip of its model that it loops, or `none`.")
                .otherwise("The first clip"),
            key<&MapThing::solid>("solid", "Solid",
                                  "Whether it stops bodies and shots, and can be stood on. By "
                                  "default a mesh is solid, and so is a sprite with a `radius`.")
                .otherwise("Automatic"),
            key<&MapThing::radius>("radius", "Radius",
                                   "The radius of the solid. A sprite's is multiplied by `scale`.")
                .within(extent_range)
                .otherwise("From its size"),
            key<&MapThing::glows>("glows", "Glows", "Makes it emissive: it ignores all light."),
            key<&MapThing::shadow>("shadow", "Shadow", "Whether it casts a shadow."),
            key<&MapThing::health>("health", "Health",
                                   "The health that it has, or gives. By default a drone has 60, "
                                   "an explosive has 20, and a pickup gives 25.")
                .within(health_range)
                .otherwise("By `kind`"),
            key<&MapThing::key>("key", "Key",
                                "A key's name, which implies that kind. `red`, `blue` and `green` "
                                "have those colours, and other names are yellow.")
                .name(),
            key<&MapThing::fires>("fires", "Fires",
                                  "The trigger that fires when it is taken or destroyed.")
                .name(),
            key<&MapThing::tag>(
                "tag", "Tag", "A name by which scripts find it. Scenery with one is an actor too.")
                .name(),
            custom_key<MapThing>(
                "fields", "Values for the fields that its kind declares, as in `{ shells = 4 }`.")
                .read_by(read_thing_fields)
                .written_by(write_thing_fields),
            key<&MapThing::prism>("prism", "Prism", "Its own upright solid, in place of a mesh."),
            key<&MapThing::not_on_skills>("not_on_skills", "Not on skills",
                                          "The skills, from 1 to 5, at which it is left out.")
                .within(skill_range)
                .at_most(slot(skill_range.high)),
            key<&MapThing::multiplayer>(
                "multiplayer", "Multiplayer",
                "It is only for games of several players, and so is always left out."),
            editor_group_key<MapThing>(),
        },
        {.defaults = thing_defaults});
    return schema;
}

template <>
const Schema& schema_of<MapLight>() {
    static const Schema schema = make_schema<MapLight>(
        "light",
        {
            key<&MapLight::kind>("kind", "Kind", "A `cone` or a `picture` implies a spot.")
                .one_of(light_kind_names),
            sector_key<MapLight>(),
            position_key<MapLight>(
                "3/4 of the way up",
                "Without a z it is three quarters of the way up. A sun needs no position.")
                .read_by(read_light_position),
            key<&MapLight::radius>(
                "radius", "Radius",
                "The distance at which its light ends. At a distance d it gives (1 - d²/radius²)².")
                .within(extent_range)
                .step(16),
            key<&MapLight::color>("color", "Colour", "The colour of its light."),
            key<&MapLight::brightness>("brightness", "Brightness",
                                       "At 1, a white light shows a material as it is.")
                .within(brightness_range)
                .step(0.1),
            key<&MapLight::size>("size", "Size",
                                 "The lamp's radius, or the sun's in degrees, up to 30. A larger "
                                 "one has softer shadows.")
                .within(light_size_range)
                .otherwise("6, or 1 for a sun")
                .read_by(read_light_size),
            yaw_key<MapLight>(
                "Which way a spot or the sun shines. The sun's turns with each sector's `north`."),
            key<&MapLight::pitch>("pitch", "Pitch",
                                  "How many degrees upward a spot or the sun shines.")
                .within(pitch_range)
                .step(5),
            key<&MapLight::cone>(
                "cone", "Cone",
                "A spot's angle, in degrees across. The inner three fifths have full light.")
                .within(cone_range)
                .step(5),
            key<&MapLight::picture>(
                "picture", "Picture",
                "A material that a spot projects: its light cookie. The longer side fills the "
                "`cone`, and clear parts let white light through.")
                .material(MaterialUse::picture),
            key<&MapLight::paints>(
                "paints", "Paints",
                "Makes the picture a decal on all that it reaches, world and meshes alike. It "
                "gives no light, ends at `radius`, and by default has no `shadows`."),
            key<&MapLight::dynamic>(
                "dynamic", "Dynamic",
                "It is worked out in each frame, with no bounce, instead of being baked."),
            key<&MapLight::shadows>(
                "shadows", "Shadows",
                "Whether things, grates and doors cast shadows in it. Walls always do."),
            key<&MapLight::bulb>(
                "bulb", "Bulb",
                "The radius of a glowing ball that shows where it is, or 0 for none.")
                .within(light_size_range),
            key<&MapLight::halo>("halo", "Halo", "The radius of a glow in the air round it.")
                .within(light_size_range)
                .otherwise("7 times `bulb`"),
            key<&MapLight::spin>("spin", "Spin", "Degrees of yaw a second. It implies `dynamic`.")
                .within(spin_range)
                .step(10),
            key<&MapLight::orbit>(
                "orbit", "Orbit",
                "The radius of a circle that it follows as it spins. It implies `dynamic`.")
                .within(orbit_range)
                .step(8),
            key<&MapLight::flicker>("flicker", "Flicker",
                                    "The pattern in which its brightness varies.")
                .one_of(flicker_names),
            key<&MapLight::on>("on", "On", "Whether it starts on."),
            key<&MapLight::has_switch>("switch", "Switch",
                                       "The use key turns it on and off, from within 96 units."),
            key<&MapLight::trigger>("trigger", "Trigger",
                                    "A sector. The light is on while the player is in it."),
            key<&MapLight::tag>("tag", "Tag", "A name by which triggers turn it on and off.")
                .name(),
            editor_group_key<MapLight>(),
        },
        {.defaults = light_defaults});
    return schema;
}

} // namespace lintel
