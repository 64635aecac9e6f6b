// The inspector's fields for [[door]].
#include "core/text.hpp"
#include "document/fields/field_list.hpp"
#include "document/fields/inspect.hpp"

namespace lintel::edit {

std::vector<FieldGroup> inspect_doors(const Map& map, const std::vector<std::size_t>& positions) {
    if (positions.empty()) {
        return {};
    }
    FieldList<MapDoor> list =
        fields_at(map, &Map::doors, positions, [](const MapDoor& old, MapDoor& door) {
            if (door.frame != old.frame) {
                door.outline.clear();
            }
            door.frame = door.outline.empty() ? door.frame : MapDoor{}.frame;
            door.style = door.mesh != old.mesh && !door.mesh.empty() ? DoorStyle::mesh : door.style;
        });
    list.imply("width", [](const Map& edited, const MapDoor& door) {
        return length(segment_of(edited, door.where.wall)) - 2 * std::abs(door.offset);
    });
    list.leave_out({"sector"});
    list.add_all({"opens", "trigger", "locked", "key", "tag", "seconds", "wait"});
    FieldGroup opening{"Door: opening", list.take(), true};
    list.add_all({"frame.points", "mesh", "travel"});
    FieldGroup own_shape{"Door: own shape and mesh", list.take(), true};
    list.add("open").kind = FieldKind::fraction;
    return {{positions.size() == 1 ? "Door" : counted(positions.size(), "door"),
             list.add_rest().take()},
            std::move(opening),
            std::move(own_shape)};
}

} // namespace lintel::edit
