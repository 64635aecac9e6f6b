// The fields of one of the map's own materials.
#include "document/fields/field_list.hpp"
#include "document/fields/inspect.hpp"

#include "document/edits/basics.hpp"

namespace lintel::edit {
namespace {

std::vector<Field> relief_fields(FieldList<MapMaterialParameters> list) {
    list.add_material("Normal map", "materials.normal", &MapMaterialParameters::normal,
                      MaterialUse::picture)
        .hint = "none";
    list.add("Relief", "materials.relief", &MapMaterialParameters::relief, relief_range).hint =
        "try 1";
    list.add("Shine", "materials.shine", &MapMaterialParameters::shine, shine_range).step = 0.25;
    list.add("Gloss", "materials.gloss", &MapMaterialParameters::gloss, gloss_range).step = 16;
    list.add("Glows", "materials.glows", &MapMaterialParameters::glows);
    list.add_choice("Filter", "materials.filter", &MapMaterialParameters::filter, filter_names);
    return std::move(list).fields();
}

/// Giving one kind of surroundings takes away the others.
std::vector<Field> reflection_fields(const FieldList<MapMaterialParameters>& parameters) {
    const auto each = [each = parameters.each()](Map& map,
                                                 FunctionRef<void(MapMaterialParameters&)> visit) {
        each(map, [&](MapMaterialParameters& edited) {
            const MapMaterialParameters old = edited;
            visit(edited);
            if (edited.environments() > 1) {
                edited.cube = edited.cube == old.cube ? std::vector<std::string>{} : edited.cube;
                edited.sphere = edited.sphere == old.sphere ? "" : edited.sphere;
                edited.capture = edited.capture == old.capture ? "" : edited.capture;
            }
        });
    };
    FieldList<MapMaterialParameters> list({parameters.objects().front()}, each);
    list.add_material("Sphere map", "materials.sphere", &MapMaterialParameters::sphere,
                      MaterialUse::picture)
        .hint = "try studio";
    list.add("Cube map", "materials.cube", &MapMaterialParameters::cube).hint =
        "one material, or six";
    list.add_name("Capture at", "materials.capture", &MapMaterialParameters::capture).hint =
        "a marker";
    list.add("Reflect", "materials.reflect", &MapMaterialParameters::reflect, fraction_range).step =
        0.1;
    return std::move(list).fields();
}

std::vector<Field> shader_fields(FieldList<MapMaterialParameters> list) {
    list.add_name("Surface", "materials.shader", &MapMaterialParameters::shader).hint =
        "try plasma";
    list.add_name("Vertex", "materials.vertex_shader", &MapMaterialParameters::vertex_shader).hint =
        "try flag";
    list.add("Settings", "materials.settings", &MapMaterialParameters::settings, coordinate_range)
        .hint = "up to four numbers";
    return std::move(list).fields();
}

} // namespace

std::vector<FieldGroup> inspect_material(const Map& map, const std::string& name) {
    // It is made from an image or from a base, so giving either takes away the other.
    const auto each = [name](Map& edited, FunctionRef<void(MapMaterial&)> visit) {
        MapMaterial& material = edited.materials.at(name);
        const bool had_image = !material.image.empty();
        const std::string old_base = material.base;
        visit(material);
        if (material.base != old_base && material.parameters == builtin_parameters(old_base)) {
            material.parameters = builtin_parameters(material.base);
        }
        if (!material.image.empty() && !material.base.empty()) {
            (had_image ? material.image : material.base).clear();
        } else if (material.image.empty() && material.base.empty()) {
            throw Refusal("A material needs an image or a base.");
        }
    };
    FieldList<MapMaterial> list({&map.materials.at(name)}, each);
    list.add("Image", "materials.image", &MapMaterial::image).hint = "none";
    list.add_material("Base", "materials.base", &MapMaterial::base, MaterialUse::base).hint =
        "none";
    list.add("Tint", "materials.tint", &MapMaterial::tint).hint = "none";
    list.add("Text", "materials.text", &MapMaterial::text).hint = "none";
    list.add("Scale", "materials.scale", &MapMaterial::scale, scale_range);
    list.add("Opacity", "materials.opacity", &MapMaterial::opacity, fraction_range);
    list.add("Frames", "materials.frames", &MapMaterial::frames).hint = "others, in turn";
    list.add("Rate", "materials.rate", &MapMaterial::rate, rate_range);
    list.add_material("Pressed", "materials.pressed", &MapMaterial::pressed, MaterialUse::override)
        .hint = "it is no switch";
    const FieldList<MapMaterialParameters> parameters = list.within(&MapMaterial::parameters);
    return {{"Picture", std::move(list).fields()},
            {"Relief and shine", relief_fields(parameters), true},
            {"Reflection", reflection_fields(parameters), true},
            {"Shaders", shader_fields(parameters), true}};
}

} // namespace lintel::edit
