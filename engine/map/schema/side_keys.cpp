// The keys of [[side]], of its textures, and of [[portal]].
#include "map/schema/builder.hpp"
#include "map/schema/read.hpp"
#include "map/schema/write.hpp"

namespace lintel {
namespace {

constexpr std::string_view scale_help =
    "Enlarges the texture, across and down. A negative number flips it.";
constexpr std::string_view anchor_help = "The height that the texture hangs from: the sector's "
                                         "floor or ceiling, or the edge of the opening.";

// A MapSide keeps an offset in each part. The file has one for the side when all three are equal.

bool parts_share_offset(const MapSide& side) {
    return std::ranges::count(side.parts, side.parts[0].offset, &MapWallTexture::offset) ==
           std::ssize(side.parts);
}

void read_shared_offset(MapSide& side, const Value& value) {
    const Vec2 offset = value.pair(coordinate_range).value_or(Vec2{});
    for (MapWallTexture& texture : side.parts) {
        texture.offset = offset;
    }
}

std::optional<std::string> write_shared_offset(const MapSide& side) {
    const Vec2 offset = side.parts[0].offset;
    return parts_share_offset(side) && offset != Vec2{} ? std::optional(toml(offset))
                                                        : std::nullopt;
}

template <WallPart part>
KeyOf<MapSide> part_key(std::string_view help) {
    const auto read = [](MapSide& side, const Value& value) {
        read_table(schema_of<MapWallTexture>(), value, &side.parts[slot(part)]);
    };
    const auto write = [](const MapSide& side) -> std::optional<std::string> {
        MapWallTexture texture = side.parts[slot(part)];
        texture.offset = parts_share_offset(side) ? Vec2{} : texture.offset;
        if (texture == MapWallTexture{}) {
            return std::nullopt;
        }
        return write_table(schema_of<MapWallTexture>(), &texture);
    };
    return custom_key<MapSide>(wall_part_names[slot(part)], help)
        .table(schema_of<MapWallTexture>())
        .read_by(read)
        .written_by(write);
}

void read_grate(MapSide& side, const Value& value) {
    read_table(grate_schema(), value, &side);
}

std::optional<std::string> write_grate(const MapSide& side) {
    return side.grate.material.empty() ? std::nullopt
                                       : std::optional(write_table(grate_schema(), &side));
}

} // namespace

template <>
const Schema& schema_of<MapSide>() {
    static const Schema schema = make_schema<MapSide>(
        "side",
        {
            key<&MapSide::where, &SideRef::sector>("sector", "Sector",
                                                   "The sector that the side faces.")
                .identifying(),
            key<&MapSide::where, &SideRef::wall>("wall", "Wall", "The wall's vertices.")
                .identifying(),
            key<&MapSide::material>("material", "Material", "The material of all three parts.")
                .material(MaterialUse::override)
                .otherwise("The sector's"),
            custom_key<MapSide>("offset", "`[x, y]`: the texture offset of all three parts.")
                .otherwise("`[0, 0]`")
                .read_by(read_shared_offset)
                .written_by(write_shared_offset),
            part_key<WallPart::upper>("The wall above an opening."),
            part_key<WallPart::middle>("The whole of a solid side."),
            part_key<WallPart::lower>("The wall below an opening."),
            custom_key<MapSide>("grate",
                                "A see-through texture that hangs in the opening, and shows from "
                                "both sides. It stops bodies only with `blocks`.")
                .table(grate_schema())
                .read_by(read_grate)
                .written_by(write_grate),
            key<&MapSide::light>("light", "Light", "Added to the sector's light.")
                .within(light_change_range)
                .step(8),
            key<&MapSide::solid>(
                "solid", "Solid",
                "True closes a shared wall from this side. False opens a free-standing wall.")
                .otherwise("Automatic"),
            key<&MapSide::blocks>("blocks", "Blocks", "Stops bodies, but not sight."),
            key<&MapSide::blocks_player>("blocks_player", "Blocks player",
                                         "Stops the player alone."),
            key<&MapSide::blocks_drones>("blocks_drones", "Blocks drones",
                                         "Stops every actor but the player."),
            key<&MapSide::blocks_shots>("blocks_shots", "Blocks shots", "Stops shots."),
            key<&MapSide::blocks_noise>(
                "blocks_noise", "Blocks noise",
                "A noise that wakes Doom's monsters passes one such side, and not a second."),
            key<&MapSide::mirror>("mirror", "Mirror", "Reflects, and stops bodies."),
            key<&MapSide::scroll>("scroll", "Scroll", "Added to its offsets each second."),
            drive_key<MapSide>(),
            drive_mode_key<MapSide>(),
            drive_rest_key<MapSide>(),
            key<&MapSide::fires>(
                "fires", "Fires",
                "The trigger that fires when the side is used, crossed, touched or shot.")
                .name(),
            key<&MapSide::passes_use>("passes_use", "Passes use",
                                      "Using it also uses the next side behind it."),
        });
    return schema;
}

template <>
const Schema& schema_of<MapWallTexture>() {
    static const Schema schema = make_schema<MapWallTexture>(
        "wall part",
        {
            key<&MapWallTexture::material>("material", "Material",
                                           "The material of this part alone.")
                .material(MaterialUse::override)
                .otherwise("The side's"),
            key<&MapWallTexture::offset>("offset", "Offset",
                                         "Shifts the texture left and up, in map units.")
                .otherwise("The side's"),
            key<&MapWallTexture::scale>("scale", "Scale", scale_help)
                .within(flipping_scale_range)
                .form(KeyForm::texture_scale),
            key<&MapWallTexture::anchor>("anchor", "Anchor", anchor_help).one_of(anchor_names),
        },
        {.shorthand = "material"});
    return schema;
}

const Schema& grate_schema() {
    static const Schema schema = make_schema<MapSide>(
        "grate",
        {
            key<&MapSide::grate, &MapWallTexture::material>(
                "material", "Material", "What hangs in the opening, such as `bars` or `glass`.")
                .material(MaterialUse::override)
                .required(),
            key<&MapSide::grate, &MapWallTexture::offset>(
                "offset", "Offset", "Shifts the texture left and up, in map units."),
            key<&MapSide::grate, &MapWallTexture::scale>("scale", "Scale", scale_help)
                .within(flipping_scale_range)
                .form(KeyForm::texture_scale),
            key<&MapSide::grate, &MapWallTexture::anchor>("anchor", "Anchor", anchor_help)
                .one_of(anchor_names),
            key<&MapSide::grate_repeats>(
                "repeat", "Repeat",
                "Whether it repeats up and down. It always repeats along the wall."),
            key<&MapSide::grate_is_solid>(
                "solid", "Solid",
                "Bodies meet it as far as it reaches, so they can stand on it or pass under it."),
        },
        {.shorthand = "material"});
    return schema;
}

template <>
const Schema& schema_of<SideRef>() {
    static const Schema schema = make_schema<SideRef>(
        "portal end",
        {
            key<&SideRef::sector>("sector", "Sector", "The sector that the side faces.")
                .identifying(),
            key<&SideRef::wall>("wall", "Wall", "The wall's vertices.").identifying(),
        });
    return schema;
}

template <>
const Schema& schema_of<MapPortal>() {
    static const Schema schema = make_schema<MapPortal>(
        "portal",
        {
            key<&MapPortal::a>("a", "A", "One of the sides.").identifying(),
            key<&MapPortal::b>("b", "B", "The other side.").identifying(),
            key<&MapPortal::floor_step>("floor_step", "Floor step",
                                        "How far b's floor stands above a's, as seen from a.")
                .step(8),
            key<&MapPortal::one_way>("one_way", "One way",
                                     "It leads from a to b, and leaves b as it was."),
            key<&MapPortal::scale>("scale", "Scale",
                                   "Lets the widths differ, up to 64-fold, and resizes whatever "
                                   "crosses. Without it they must agree within 1/1024."),
            key<&MapPortal::height>("height", "Height",
                                    "How far up it is open. Outside the opening, each side is what "
                                    "it would be without the portal.")
                .within(extent_range)
                .step(8)
                .otherwise("All the way"),
            key<&MapPortal::lift>("lift", "Lift", "How far above a's floor the opening starts.")
                .step(8),
            key<&MapPortal::seam>(
                "seam", "Seam is meant",
                "The two sides are meant to differ, so the checks give no warning of that."),
        });
    return schema;
}

} // namespace lintel
