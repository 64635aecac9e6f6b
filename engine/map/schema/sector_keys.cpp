// The keys of [[sector]], and of its floor, ceiling, fog, flicker and water.
#include "map/schema/builder.hpp"
#include "map/schema/read.hpp"
#include "map/schema/write.hpp"

namespace lintel {

namespace {

void read_own_sky(MapSector& sector, const Value& value) {
    if (MapSky sky; read_table(schema_of<MapSky>(), value, &sky)) {
        sector.sky = sky;
    }
}

std::optional<std::string> write_own_sky(const MapSector& sector) {
    return sector.sky ? std::optional(write_table(schema_of<MapSky>(), &*sector.sky))
                      : std::nullopt;
}

} // namespace

void read_water(std::optional<WaterSettings>& water, const Value& value) {
    WaterSettings read;
    if (value.is_number()) {
        value.reject("must be a table with its level, as in { z = 20 }");
    } else if (read_table(schema_of<WaterSettings>(), value, &read)) {
        water = read;
    }
}

std::optional<std::string> write_water(const std::optional<WaterSettings>& water) {
    return water ? std::optional(write_table(schema_of<WaterSettings>(), &*water)) : std::nullopt;
}

template <>
const Schema& schema_of<MapSector>() {
    static const Schema schema = make_schema<MapSector>(
        "sector",
        {
            key<&MapSector::id>("id", "Id", "A number that no other sector has.")
                .identifying()
                .names_object(),
            key<&MapSector::outline>("outline", "Outline",
                                     "The corners, in either winding. The outline need not be "
                                     "convex, and closes by itself.")
                .required(),
            key<&MapSector::holes>("holes", "Holes",
                                   "More loops, inside the outline. A hole is a pillar, unless "
                                   "another sector fills it."),
            key<&MapSector::walls>("walls", "Free walls",
                                   "Walls that stand free inside the sector."),
            key<&MapSector::floor>("floor", "Floor", "Its height, slope and texture.").required(),
            key<&MapSector::ceiling>("ceiling", "Ceiling", "Its height, slope and texture.")
                .required(),
            key<&MapSector::material>("material", "Wall material",
                                      "The material of its walls, unless a side has its own.")
                .material(MaterialUse::wall)
                .required(),
            key<&MapSector::light>("light", "Light", "The ambient light.")
                .within(light_range)
                .step(16)
                .always_written(),
            key<&MapSector::fog>("fog", "Fog", "Fades this sector's surfaces with distance."),
            key<&MapSector::group>(
                "group", "Moves with",
                "Sectors with the same number change height and light together."),
            key<&MapSector::origin>("origin", "Origin", "Where floor and ceiling textures start."),
            key<&MapSector::north>("north", "North",
                                   "How many degrees its textures, sky and contrast are turned.")
                .step(15),
            key<&MapSector::texture_scale>("texture_scale", "Scale", "Enlarges all its textures.")
                .within(scale_range),
            key<&MapSector::layer>("layer", "Layer",
                                   "The name of its layer in the editor. The game ignores it."),
            key<&MapSector::tags>("tag", "Tags", "Names by which triggers can target it.")
                .form(KeyForm::one_or_list),
            key<&MapSector::fires>("fires", "Fires", "The trigger that fires when a body comes in.")
                .name(),
            key<&MapSector::damage>("damage", "Damage",
                                    "The health that a player on its floor loses each second.")
                .within(health_range),
            key<&MapSector::damage_every>(
                "damage_every", "Damage every",
                "The seconds between one blow of that damage and the next.")
                .within({tick_seconds, seconds_range.high}),
            key<&MapSector::lethal>("lethal", "Lethal",
                                    "If false, its damage leaves the player 1 health."),
            key<&MapSector::current>(
                "current", "Current",
                "Sweeps a player on its floor along, in units a second east and north."),
            key<&MapSector::wind>(
                "wind", "Wind",
                "The speed that a player in the air gains each second, east and north."),
            key<&MapSector::tint>("tint", "Tint", "Multiplies the colours of everything in it."),
            custom_key<MapSector>("sky", "Its own sky, in place of the map's.")
                .table(schema_of<MapSky>())
                .read_by(read_own_sky)
                .written_by(write_own_sky),
            key<&MapSector::heights_from>("heights_from", "Heights from",
                                          "A sector's tag. The floor and ceiling are drawn at that "
                                          "sector's heights, and bodies meet the real ones.")
                .name(),
            key<&MapSector::own_ceiling>("own_ceiling", "Own ceiling",
                                         "With `heights_from`, only the floor is drawn elsewhere."),
            key<&MapSector::drawn_as>("drawn_as", "Drawn as",
                                      "The same, with that sector's materials and light too.")
                .name(),
            key<&MapSector::flicker>("flicker", "Flicker", "Varies its ambient light."),
            water_key<MapSector>("Fills it with water."),
            editor_group_key<MapSector>(),
        });
    return schema;
}

template <>
const Schema& schema_of<MapFlat>() {
    static const Schema schema = make_schema<MapFlat>(
        "flat",
        {
            key<&MapFlat::z>("z", "Height", "Its height.").step(8).required(),
            key<&MapFlat::material>("material", "Material", "Its material.")
                .material(MaterialUse::flat)
                .required(),
            key<&MapFlat::slope>("slope", "Slope",
                                 "The rise for each unit of x, and for each unit of y.")
                .within(slope_range),
            key<&MapFlat::pivot>("pivot", "Pivot", "The point where a slope's height is `z`.")
                .otherwise("First vertex"),
            key<&MapFlat::offset>("offset", "Offset",
                                  "Shifts the texture west and north, in map units."),
            key<&MapFlat::scale>(
                "scale", "Scale",
                "Enlarges the texture, across and down. A negative number flips it.")
                .within(flipping_scale_range)
                .form(KeyForm::texture_scale),
            key<&MapFlat::rotation>("rotation", "Rotation", "Turns the texture, in degrees.")
                .step(15),
            key<&MapFlat::light>("light", "Light", "Added to the sector's light.")
                .within(light_change_range)
                .step(8),
            key<&MapFlat::scroll>("scroll", "Scroll", "Added to `offset` each second."),
            key<&MapFlat::mirror>("mirror", "Mirror",
                                  "Reflects. It must be level, and a sector's own."),
            key<&MapFlat::light_from>(
                "light_from", "Light from",
                "A sector's tag. It takes that sector's light in place of its own sector's.")
                .name(),
            key<&MapFlat::carry>("carry", "Conveyor",
                                 "It moves the bodies that stand on it, in units a "
                                 "second east and north."),
            drive_key<MapFlat>(),
            drive_mode_key<MapFlat>(),
            drive_rest_key<MapFlat>(),
            key<&MapFlat::friction>(
                "friction", "Friction",
                "Multiplies how fast bodies on it lose speed. Ice has about 0.3.")
                .within(friction_range)
                .step(0.1),
            key<&MapFlat::pace>("pace", "Pace",
                                "Multiplies the player's speed on it. Mud has about 0.5.")
                .within(friction_range)
                .step(0.1),
        });
    return schema;
}

template <>
const Schema& schema_of<Fog>() {
    static const Schema schema = make_schema<Fog>(
        "fog",
        {
            key<&Fog::color>("color", "Colour", "The colour that surfaces fade to.").required(),
            key<&Fog::distance>("distance", "Distance",
                                "The distance at which it hides half of a surface. At twice that, "
                                "it hides four fifths.")
                .within({1, max_coordinate})
                .step(100)
                .required(),
        });
    return schema;
}

template <>
const Schema& schema_of<SectorFlicker>() {
    static const Schema schema = make_schema<SectorFlicker>(
        "flicker",
        {
            key<&SectorFlicker::kind>("kind", "Flicker", "The pattern.")
                .one_of(flicker_names)
                .required(),
            key<&SectorFlicker::dim>("dim", "Dim",
                                     "The light at its darkest. A sector with no darker neighbour "
                                     "dims to half its own light.")
                .within(light_range)
                .otherwise("Darkest neighbour"),
            key<&SectorFlicker::rate>("rate", "Rate",
                                      "How many times as fast as a lamp it flickers.")
                .within(rate_range)
                .step(0.25),
            key<&SectorFlicker::bright>("bright", "Bright", "The light at its brightest.")
                .within(light_range)
                .otherwise("Its own"),
            key<&SectorFlicker::duty>("duty", "Duty",
                                      "The fraction of the time that a strobe is bright.")
                .within(fraction_range),
            key<&SectorFlicker::phase>(
                "phase", "Phase",
                "How many seconds of the pattern, at a rate of 1, have passed at the start.")
                .within(seconds_range),
        },
        {.shorthand = "kind"});
    return schema;
}

template <>
const Schema& schema_of<WaterSettings>() {
    static const Schema schema = make_schema<WaterSettings>(
        "water",
        {
            key<&WaterSettings::z>("z", "Level",
                                   "The height of its surface. It does not move with the floor.")
                .step(8)
                .required(),
            key<&WaterSettings::color>(
                "color", "Colour", "The colour of deep water, under the sector's ambient light."),
            key<&WaterSettings::clarity>(
                "clarity", "Clarity", "The distance through it that hides half of what is there.")
                .within(clarity_range)
                .step(16),
            key<&WaterSettings::reflect>(
                "reflect", "Reflect",
                "The fraction that it reflects from straight above. It grows at shallow angles.")
                .within(fraction_range)
                .step(0.1),
            key<&WaterSettings::ripples>("ripples", "Ripples",
                                         "How much it distorts what is seen. 0 is still water.")
                .within(ripples_range)
                .step(0.25),
            key<&WaterSettings::waves>("waves", "Waves",
                                       "The height of crests. Above 0 the surface is a displaced "
                                       "grid, out to 768 units from the eye.")
                .within(waves_range)
                .step(1),
        });
    return schema;
}

} // namespace lintel
