// The fields of one of the map's own materials.
#include "document/fields/field_list.hpp"
#include "document/fields/inspect.hpp"

#include "document/edits/basics.hpp"

namespace lintel::edit {
namespace {

std::vector<Field> relief_fields(FieldList<MapFinish> list) {
    list.add_material("Normal map", "materials.normal", &MapFinish::normal, MaterialUse::picture)
        .hint = "none";
    list.add("Relief", "materials.relief", &MapFinish::relief, relief_range).hint = "try 1";
    list.add("Shine", "materials.shine", &MapFinish::shine, shine_range).step = 0.25;
    list.add("Gloss", "materials.gloss", &MapFinish::gloss, gloss_range).step = 16;
    list.add("Glows", "materials.glows", &MapFinish::glows);
    list.add_choice("Filter", "materials.filter", &MapFinish::filter, filter_names);
    return std::move(list).fields();
}

/// Giving one kind of surroundings takes away the others.
std::vector<Field> reflection_fields(const FieldList<MapFinish>& finish) {
    const auto each = [each = finish.each()](Map& map, FunctionRef<void(MapFinish&)> visit) {
        each(map, [&](MapFinish& edited) {
            const MapFinish old = edited;
            visit(edited);
            if (edited.environments() > 1) {
                edited.cube = edited.cube == old.cube ? std::vector<std::string>{} : edited.cube;
                edited.sphere = edited.sphere == old.sphere ? "" : edited.sphere;
                edited.capture = edited.capture == old.capture ? "" : edited.capture;
            }
        });
    };
    FieldList<MapFinish> list({finish.objects().front()}, each);
    list.add_material("Sphere map", "materials.sphere", &MapFinish::sphere, MaterialUse::picture)
        .hint = "try studio";
    list.add("Cube map", "materials.cube", &MapFinish::cube).hint = "one material, or six";
    list.add_name("Capture at", "materials.capture", &MapFinish::capture).hint = "a marker";
    list.add("Reflect", "materials.reflect", &MapFinish::reflect, share_range).step = 0.1;
    return std::move(list).fields();
}

std::vector<Field> shader_fields(FieldList<MapFinish> list) {
    list.add_name("Surface", "materials.shader", &MapFinish::shader).hint = "try plasma";
    list.add_name("Vertex", "materials.vertex_shader", &MapFinish::vertex_shader).hint = "try flag";
    list.add("Settings", "materials.settings", &MapFinish::settings, coordinate_range).hint =
        "up to four numbers";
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
        if (material.base != old_base && material.finish == stock_finish(old_base)) {
            material.finish = stock_finish(material.base);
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
    list.add("Opacity", "materials.opacity", &MapMaterial::opacity, share_range);
    list.add("Frames", "materials.frames", &MapMaterial::frames).hint = "others, in turn";
    list.add("Rate", "materials.rate", &MapMaterial::rate, rate_range);
    list.add_material("Pressed", "materials.pressed", &MapMaterial::pressed, MaterialUse::override)
        .hint = "it is no switch";
    const FieldList<MapFinish> finish = list.within(&MapMaterial::finish);
    return {{"Picture", std::move(list).fields()},
            {"Relief and shine", relief_fields(finish), true},
            {"Reflection", reflection_fields(finish), true},
            {"Shaders", shader_fields(finish), true}};
}

} // namespace lintel::edit
