// The keys of [[door]] and [[shaped_portal]].
#include "map/schema/builder.hpp"

namespace lintel {
namespace {

MapDoor door_defaults(const MapDoor& door, HasKey /*has*/) {
    return {.style = door.mesh.empty() ? DoorStyle::split : DoorStyle::mesh,
            .opens = door.trigger ? DoorActivation::trigger : DoorActivation::use};
}

} // namespace

template <>
const Schema& schema_of<MapDoor>() {
    static const Schema schema = make_schema<MapDoor>(
        "door",
        {
            key<&MapDoor::where, &SideRef::sector>("sector", "Sector",
                                                   "The sector that the side faces.")
                .identifying(),
            key<&MapDoor::where, &SideRef::wall>("wall", "Wall", "The wall's vertices.")
                .identifying(),
            key<&MapDoor::style>("style", "Style", "The shape of its leaves, and how they move.")
                .one_of(door_style_names)
                .always_written(),
            key<&MapDoor::mesh>("mesh", "Mesh",
                                "A model's name or file, which implies that style. Its front faces "
                                "`sector`, with its origin at the middle of the sill. It is not "
                                "resized, and the whole frame blocks while it is shut."),
            key<&MapDoor::travel>("travel", "Travel",
                                  "How far the mesh moves: to the right, and up. By default it "
                                  "moves right until it is clear.")
                .otherwise("Automatic"),
            shape_key<&MapDoor::frame>("frame", "Frame", "The outline of the opening.")
                .one_of(outline_names),
            key<&MapDoor::width>("width", "Width",
                                 "The width of the opening. A round one takes the smaller of this "
                                 "and `height` for both.")
                .within(extent_range)
                .otherwise("The wall's"),
            key<&MapDoor::height>("height", "Height", "The height of the opening.")
                .within(extent_range)
                .otherwise("The clearance"),
            key<&MapDoor::offset>("offset", "Offset",
                                  "How far its middle is to the right of the wall's.")
                .step(8),
            key<&MapDoor::lift>("lift", "Lift",
                                "Where the wall has several openings, one above another: a height "
                                "over the sector's floor that lies in the door's.")
                .step(8)
                .otherwise("A portal's, or the lowest"),
            key<&MapDoor::material>("material", "Leaves", "The material of its leaves.")
                .material(MaterialUse::flat),
            key<&MapDoor::trim>("trim", "Trim", "The material of its frame, or `none`.")
                .material(MaterialUse::wall),
            key<&MapDoor::handle>(
                "handle", "Handle",
                "How far the handles stick out, or 0 for none. For `split` and `slide`.")
                .within(handle_range)
                .step(1),
            key<&MapDoor::window>("window", "Window",
                                  "Gives it glass panes. For `split` and `slide`."),
            key<&MapDoor::display>("display", "Display",
                                   "Gives it an animated panel. For `split` and `slide`."),
            key<&MapDoor::teeth>(
                "teeth", "Teeth",
                "The leaves of a `split` door interlock. If false, they meet in a straight line."),
            key<&MapDoor::open>("open", "Open",
                                "How far open it starts. It rests there until it is operated.")
                .within(fraction_range),
            key<&MapDoor::opens>("opens", "Opens by",
                                 "What opens it: the use key or a body's approach, each within 96 "
                                 "units, or a trigger.")
                .one_of(door_activation_names),
            key<&MapDoor::trigger>("trigger", "Trigger",
                                   "A sector. The door opens when a body enters it. It implies "
                                   "that `opens` is `trigger`."),
            key<&MapDoor::locked>("locked", "Locked", "Only a trigger's action opens it."),
            key<&MapDoor::seconds>("seconds", "Seconds", "How long it takes to open.")
                .within(seconds_range),
            key<&MapDoor::wait>("wait", "Wait",
                                "The seconds before it shuts again, or 0 to stay open.")
                .within(seconds_range),
            key<&MapDoor::key>("key", "Key", "The key that the player must have.").name(),
            key<&MapDoor::tag>("tag", "Tag", "A name by which triggers can target it.").name(),
        },
        {.defaults = door_defaults});
    return schema;
}

template <>
const Schema& schema_of<MapSpot>() {
    static const Schema schema = make_schema<MapSpot>(
        "shaped portal end",
        {
            key<&MapSpot::sector>("sector", "Sector", "The sector that this end faces.")
                .identifying(),
            key<&MapSpot::at>("at", "At", "The middle of its base, within 16 units of the wall.")
                .identifying(),
            key<&MapSpot::lift>("lift", "Lift", "The height of its base above the floor.").step(8),
        });
    return schema;
}

template <>
const Schema& schema_of<MapShapedPortal>() {
    static const Schema schema = make_schema<MapShapedPortal>(
        "shaped_portal",
        {
            key<&MapShapedPortal::a>("a", "A", "One end.").identifying(),
            key<&MapShapedPortal::b>("b", "B", "The other end.").identifying(),
            shape_key<&MapShapedPortal::shape>(
                "shape", "Shape",
                "An outline, such as `oval` or `arch`. Or a material as a mask: its opaque texels "
                "or, if all are opaque, its bright ones.")
                .always_written(),
            key<&MapShapedPortal::size>("size", "Size", "The width and height at a.")
                .within(extent_range),
            key<&MapShapedPortal::resize>(
                "resize", "Resize",
                "The size of b, divided by that of a. It resizes whatever crosses.")
                .within(resize_range),
            key<&MapShapedPortal::one_way>("one_way", "One way",
                                           "It leads from a to b, and leaves b's wall as it was."),
        });
    return schema;
}

} // namespace lintel
