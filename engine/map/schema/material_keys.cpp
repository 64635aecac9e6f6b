// The keys of a material in [materials].
#include "map/schema/builder.hpp"

namespace lintel {
namespace {

MapMaterial material_defaults(const MapMaterial& material, HasKey /*has*/) {
    MapMaterial defaults{.parameters = builtin_parameters(material.base)};
    if (!material.parameters.cube.empty() || !material.parameters.capture.empty()) {
        defaults.parameters.sphere.clear(); // A material has only one environment map.
    }
    return defaults;
}

} // namespace

template <>
const Schema& schema_of<MapMaterial>() {
    static const Schema schema = make_schema<MapMaterial>(
        "material",
        {
            key<&MapMaterial::image>(
                "image", "Image",
                "A PNG, JPEG or WebP of any size, relative to the map. A JPEG is turned upright by "
                "its Exif. A material needs this or a `base`."),
            key<&MapMaterial::base>("base", "Base",
                                    "A built-in material or a colour to start from. Its parameters "
                                    "become the defaults.")
                .material(MaterialUse::base),
            key<&MapMaterial::tint>("tint", "Tint", "Multiplies the colours."),
            key<&MapMaterial::text>("text", "Text",
                                    "One line of text, which makes the material a sign."),
            key<&MapMaterial::scale>("scale", "Scale", "Enlarges the texture.").within(scale_range),
            key<&MapMaterial::stretch>("stretch", "Stretch",
                                       "Enlarges it further, but only up and down.")
                .within(scale_range),
            key<&MapMaterial::drop>("drop", "Drop",
                                    "How far a sprite of it reaches below its thing's base. That "
                                    "part is drawn over the floor.")
                .within({0, extent_range.high}),
            key<&MapMaterial::opacity>(
                "opacity", "Opacity",
                "Multiplies the image's own alpha. It applies to grates and objects.")
                .within(fraction_range),
            key<&MapMaterial::frames>("frames", "Frames",
                                      "Other materials that it shows in turn, after itself."),
            key<&MapMaterial::rate>("rate", "Rate", "Frames a second.").within(rate_range),
            key<&MapMaterial::pressed>(
                "pressed", "Pressed",
                "What it turns into when its side is used or shot. The built-in `switch` has one. "
                "If that material names this one as its own `pressed`, it springs back while the "
                "trigger can fire again.")
                .material(MaterialUse::override),
            key<&MapMaterial::parameters, &MapMaterialParameters::normal>(
                "normal", "Normal map",
                "A tangent-space normal map: red is rightward and green upward, as in OpenGL and "
                "glTF. Its opacity multiplies `shine`.")
                .material(MaterialUse::picture),
            key<&MapMaterial::parameters, &MapMaterialParameters::relief>(
                "relief", "Relief",
                "The strength of the normal map. Without `normal` it makes one, from a built-in "
                "material's own heights or from an image's brightness.")
                .within(relief_range)
                .otherwise("1 with `normal`"),
            key<&MapMaterial::parameters, &MapMaterialParameters::shine>(
                "shine", "Shine", "The strength of specular highlights.")
                .within(shine_range)
                .step(0.25),
            key<&MapMaterial::parameters, &MapMaterialParameters::gloss>(
                "gloss", "Gloss", "The specular exponent. A higher one gives smaller highlights.")
                .within(gloss_range)
                .step(16),
            key<&MapMaterial::parameters, &MapMaterialParameters::cube>(
                "cube", "Cube map",
                "A cube map to reflect: six materials, or one with the faces in a row or in a "
                "cross four wide. The order is OpenGL's: east, west, up, down, north, south.")
                .form(KeyForm::one_or_list),
            key<&MapMaterial::parameters, &MapMaterialParameters::sphere>(
                "sphere", "Sphere map",
                "A sphere map to reflect, such as `studio`: a mirror ball, seen from the south.")
                .material(MaterialUse::picture)
                .form(KeyForm::name_or_empty),
            key<&MapMaterial::parameters, &MapMaterialParameters::capture>(
                "capture", "Capture at",
                "A marker. A cube map is drawn from there when the level loads, and reflected. A "
                "marker on the floor looks from eye height.")
                .name(),
            key<&MapMaterial::parameters, &MapMaterialParameters::reflect>(
                "reflect", "Reflect",
                "The fraction of the environment map that shows from straight on. It grows at "
                "shallow angles.")
                .within(fraction_range)
                .step(0.1),
            key<&MapMaterial::parameters, &MapMaterialParameters::filter>(
                "filter", "Filter", "How the texture is sampled.")
                .one_of(filter_names),
            key<&MapMaterial::parameters, &MapMaterialParameters::glows>(
                "glows", "Glows", "Makes it emissive: it ignores all light."),
            key<&MapMaterial::parameters, &MapMaterialParameters::shader>(
                "shader", "Surface", "The name of a surface shader, such as `plasma`.")
                .form(KeyForm::name_or_empty),
            key<&MapMaterial::parameters, &MapMaterialParameters::vertex_shader>(
                "vertex_shader", "Vertex", "The name of a vertex shader, such as `flag`.")
                .form(KeyForm::name_or_empty),
            key<&MapMaterial::parameters, &MapMaterialParameters::settings>(
                "settings", "Settings", "Numbers that are passed to the shaders.")
                .at_most(max_shader_settings),
        },
        {.shorthand = "image", .defaults = material_defaults});
    return schema;
}

} // namespace lintel
