// The fields of [[door]].
#include "core/text.hpp"
#include "document/fields/field_list.hpp"
#include "document/fields/inspect.hpp"

namespace lintel::edit {

std::vector<FieldGroup> inspect_doors(const Map& map, const std::vector<std::size_t>& positions) {
    if (positions.empty()) {
        return {};
    }
    const FieldList<MapDoor> all =
        fields_at(map, &Map::doors, positions, [](const MapDoor& old, MapDoor& door) {
            if (door.frame != old.frame) {
                door.outline.clear();
            }
            door.frame = door.outline.empty() ? door.frame : MapDoor{}.frame;
            door.style = door.mesh != old.mesh && !door.mesh.empty() ? DoorStyle::mesh : door.style;
        });
    FieldList<MapDoor> look = all;
    look.add("Open", "door.open", &MapDoor::open, fraction_range).kind = FieldKind::fraction;
    look.add_choice("Style", "door.style", &MapDoor::style, door_style_names);
    look.add_choice("Frame", "door.frame", &MapDoor::frame, outline_names,
                    {outline_names.begin(), outline_names.end()});
    look.add("Width", "door.width", &MapDoor::width, extent_range).hint = "the wall's";
    look.add("Height", "door.height", &MapDoor::height, extent_range).hint = "the opening's";
    look.add("Offset", "door.offset", &MapDoor::offset, coordinate_range).step = 8;
    look.add_material("Leaves", "door.material", &MapDoor::material, MaterialUse::flat);
    look.add_material("Trim", "door.trim", &MapDoor::trim, MaterialUse::wall);
    look.add("Window", "door.window", &MapDoor::window);
    look.add("Display", "door.display", &MapDoor::display);
    look.add("Handle", "door.handle", &MapDoor::handle, handle_range).step = 1;

    FieldList<MapDoor> works = all;
    works.add_choice("Opens by", "door.opens", &MapDoor::opens, door_activation_names);
    works.add("Trigger", "door.trigger", &MapDoor::trigger, id_range).hint = "a sector";
    works.add("Locked", "door.locked", &MapDoor::locked);
    works.add_name("Key", "door.key", &MapDoor::key).hint = "none";
    works.add_name("Tag", "door.tag", &MapDoor::tag).hint = "for triggers";
    works.add("Seconds", "door.seconds", &MapDoor::seconds, seconds_range);
    works.add("Wait", "door.wait", &MapDoor::wait, seconds_range);

    FieldList<MapDoor> own = all;
    own.add("Outline", "door.frame.points", &MapDoor::outline).hint = "-32, 0; 32, 0; 0, 96";
    own.add("Mesh", "door.mesh", &MapDoor::mesh).hint = "a name or a file";
    own.add("Travel", "door.travel", &MapDoor::travel, coordinate_range).hint = "aside";
    return {{positions.size() == 1 ? "Door" : counted(positions.size(), "door"),
             std::move(look).fields()},
            {"Door: opening", std::move(works).fields(), true},
            {"Door: own shape and mesh", std::move(own).fields(), true}};
}

} // namespace lintel::edit
