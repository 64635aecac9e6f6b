// Turns a glTF material, with its textures' samplers and transforms, into a ModelMaterial.
#include "asset/import/gltf/gltf_material.hpp"

#include "core/angle.hpp"

#include <numbers>

namespace lintel {
namespace {

Wrap wrap_of(const Json& mode) {
    constexpr std::size_t clamp_to_edge = 33071;
    constexpr std::size_t mirrored_repeat = 33648;
    if (mode.whole(0) == clamp_to_edge) {
        return Wrap::clamp;
    }
    return mode.whole(0) == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

/// KHR_texture_transform: scale, then rotation, then offset. The rotation is counter-clockwise,
/// with v running downward.
Affine texture_transform_of(const Json& from) {
    const auto [scale_u, scale_v] = from["scale"].numbers<2>({1, 1});
    const auto [offset_u, offset_v] = from["offset"].numbers<2>({0, 0});
    const double radians = std::clamp(from["rotation"].number(0), -1e6, 1e6);
    const Vec2 turn = direction_of(-radians * 180 / std::numbers::pi);
    return {with_z(turn * scale_u, 0),
            with_z(left_of(turn) * scale_v, 0),
            {0, 0, 1},
            {offset_u, offset_v, 0}};
}

ModelTexture read_texture(const Json& info, GltfFile& file) {
    if (!info) {
        return {};
    }
    const Json texture = info["index"].item_of(file.root["textures"]);
    const Json source =
        texture["source"] ? texture["source"] : texture.extension("EXT_texture_webp")["source"];
    if (!source) {
        file.job.report.warn(0, "cannot use {}: it has no PNG, JPEG or WebP image",
                             texture.place());
        return {};
    }
    const Json sampler =
        texture["sampler"] ? texture["sampler"].item_of(file.root["samplers"]) : texture["sampler"];
    const Json transform = info.extension("KHR_texture_transform");
    return {file.image(source), wrap_of(sampler["wrapS"]), wrap_of(sampler["wrapT"]),
            transform["texCoord"].whole(info["texCoord"].whole(0)),
            texture_transform_of(transform)};
}

AlphaMode alpha_mode_of(const Json& mode) {
    if (mode.text() == "MASK") {
        return AlphaMode::mask;
    }
    return mode.text() == "BLEND" ? AlphaMode::blend : AlphaMode::ignore;
}

void read_lighting(const Json& from, GltfFile& file, ModelMaterial& material) {
    const Json pbr = from["pbrMetallicRoughness"];
    material.roughness = pbr["roughnessFactor"].number(1);
    material[TextureSlot::normal] = read_texture(from["normalTexture"], file);
    material.relief = from["normalTexture"]["scale"].number(1);
    material[TextureSlot::occlusion] = read_texture(from["occlusionTexture"], file);
    material.occlusion_strength = from["occlusionTexture"]["strength"].number(1);

    const auto [red, green, blue] = from["emissiveFactor"].numbers<3>({0, 0, 0});
    material.emissive =
        Vec3{red, green, blue} *
        from.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    if (material.emissive != Vec3{} && from["emissiveTexture"]) {
        material[TextureSlot::emissive] = read_texture(from["emissiveTexture"], file);
        // If the texture is missing, the factor alone would make the whole mesh emissive.
        material.emissive = material[TextureSlot::emissive].image ? material.emissive : Vec3{};
    }

    if (pbr["metallicRoughnessTexture"]) {
        file.job.leave_out("metallic-roughness textures", Severity::note);
    } else if (pbr && pbr["metallicFactor"].number(1) > 0) {
        file.job.leave_out("metalness", Severity::note);
    }
}

} // namespace

ModelMaterial read_gltf_material(const Json& from, GltfFile& file) {
    ModelMaterial material{from["name"].text()};
    const Json pbr = from["pbrMetallicRoughness"];
    const Json specular = from.extension("KHR_materials_pbrSpecularGlossiness");
    if (specular) {
        file.job.leave_out("specular colours and glossiness", Severity::note);
    }
    const Json factor = specular ? specular["diffuseFactor"] : pbr["baseColorFactor"];
    const auto [red, green, blue, alpha] = factor.numbers<4>({1, 1, 1, 1});
    material.color = {red, green, blue};
    material.alpha = alpha;
    material.base = read_texture(
        specular["diffuseTexture"] ? specular["diffuseTexture"] : pbr["baseColorTexture"], file);
    material.alpha_mode = alpha_mode_of(from["alphaMode"]);
    material.cutoff = from["alphaCutoff"].number(0.5);
    material.is_two_sided = from["doubleSided"].is_true();
    material.is_unlit = static_cast<bool>(from.extension("KHR_materials_unlit"));
    if (!material.is_unlit) {
        read_lighting(from, file, material);
    }
    return material;
}

} // namespace lintel
