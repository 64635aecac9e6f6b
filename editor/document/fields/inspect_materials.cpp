// The inspector's fields for one of the map's own materials.
#include "document/fields/field_list.hpp"
#include "document/fields/inspect.hpp"

#include "document/edits/basics.hpp"

namespace lintel::edit {
namespace {

/// A material has one environment map, so giving one kind takes away the others.
void keep_newest_environment(const MapMaterialParameters& old, MapMaterialParameters& edited) {
    if (edited.environments() > 1) {
        edited.cube = edited.cube == old.cube ? std::vector<std::string>{} : edited.cube;
        edited.sphere = edited.sphere == old.sphere ? "" : edited.sphere;
        edited.capture = edited.capture == old.capture ? "" : edited.capture;
    }
}

} // namespace

std::vector<FieldGroup> inspect_material(const Map& map, const std::string& name) {
    // A material is made from an image or from a base, so setting either clears the other.
    const auto each = [name](Map& edited, FunctionRef<void(MapMaterial&)> visit) {
        MapMaterial& material = edited.materials.at(name);
        const MapMaterial old = material;
        visit(material);
        if (material.parameters != old.parameters) {
            keep_newest_environment(old.parameters, material.parameters);
        }
        if (material.base != old.base) {
            follow_defaults(schema_of<MapMaterial>(), &old, &material);
        }
        if (!material.image.empty() && !material.base.empty()) {
            (old.image.empty() ? material.base : material.image).clear();
        } else if (material.image.empty() && material.base.empty()) {
            throw Refusal("A material needs an image or a base.");
        }
    };
    FieldList<MapMaterial> list({&map.materials.at(name)}, each, "materials.");
    std::vector<FieldGroup> groups{{"Picture"}};
    list.add_all({"normal", "relief", "shine", "gloss", "glows", "filter"});
    groups.push_back({"Relief and shine", list.take(), true});
    list.add_all({"sphere", "cube", "capture", "reflect"});
    groups.push_back({"Reflection", list.take(), true});
    list.add_all({"shader", "vertex_shader", "settings"});
    groups.push_back({"Shaders", list.take(), true});
    groups.front().fields = list.add_rest().take();
    return groups;
}

} // namespace lintel::edit
