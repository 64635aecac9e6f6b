// The keys of [[editor_group]].
#include "map/schema/builder.hpp"

namespace lintel {

template <>
const Schema& schema_of<MapEditorGroup>() {
    static const Schema schema = make_schema<MapEditorGroup>(
        "editor_group",
        {
            key<&MapEditorGroup::name>("name", "Name",
                                       "What its members call it in `editor_group`.")
                .name()
                .identifying()
                .names_object(),
            key<&MapEditorGroup::link>("link", "Link",
                                       "Groups with the same link are copies of each other. An "
                                       "edit to one is made to all.")
                .name(),
            key<&MapEditorGroup::origin>(
                "origin", "Origin", "The point of this copy that matches the others' `origin`."),
            key<&MapEditorGroup::x_axis>(
                "x_axis", "X axis",
                "Where its own x axis points, once it has been turned, scaled or mirrored."),
            key<&MapEditorGroup::y_axis>("y_axis", "Y axis", "The same for its y axis."),
            key<&MapEditorGroup::locked>("locked", "Locked",
                                         "It cannot be selected on the plan, or changed."),
            key<&MapEditorGroup::hidden>(
                "hidden", "Hidden", "The editor does not show it. It cannot be changed either."),
        });
    return schema;
}

} // namespace lintel
