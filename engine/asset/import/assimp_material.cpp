// Turns Assimp's properties into a ModelMaterial. In these formats a texture replaces its colour.
#include "asset/import/assimp_material.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"

#include <assimp/scene.h>

namespace lintel {
namespace {

Wrap wrap_of(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) {
        return Wrap::mirror;
    }
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : Wrap::clamp;
}

/// Assimp's v runs upward. FBX, the only one of these formats to turn a texture, gives degrees.
Affine uv_transform_of(const aiUVTransform& from) {
    const Affine flip{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 1, 0}};
    const Vec2 turn = direction_of(std::isfinite(from.mRotation) ? -from.mRotation : 0);
    const Affine own{with_z(turn * from.mScaling.x, 0),
                     with_z(left_of(turn) * from.mScaling.y, 0),
                     {0, 0, 1},
                     {from.mTranslation.x, from.mTranslation.y, 0}};
    return then(then(flip, own), flip);
}

class AssimpMaterial {
public:
    AssimpMaterial(const aiScene& scene, const aiMaterial& from, ModelImport& job)
        : scene_(scene), from_(from), job_(job) {}

    ModelMaterial read() && {
        ModelMaterial material{from_.GetName().C_Str()};
        material.base = texture({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
        if (!material.base.image) {
            material.color = color(AI_MATKEY_COLOR_DIFFUSE, 1);
        }
        read_emissive(material);

        // With an opacity texture, exporters leave an arbitrary value in the opacity factor.
        const ModelTexture opacity = texture({aiTextureType_OPACITY});
        material.alpha = number(AI_MATKEY_OPACITY, 1);
        material.alpha = opacity.image && material.alpha == 0 ? 1 : material.alpha;
        apply_opacity_map(material, opacity);

        ModelTexture& normals = material[TextureSlot::normal];
        normals = texture({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        if (!normals.image) {
            normals = texture({aiTextureType_HEIGHT});
            normals.image = normal_map_of_bumps(normals.image);
        }
        material.roughness = number(AI_MATKEY_ROUGHNESS_FACTOR, 0.6F);
        int is_two_sided = 0;
        from_.Get(AI_MATKEY_TWOSIDED, is_two_sided);
        material.is_two_sided = is_two_sided != 0;
        name_the_rest();
        return material;
    }

private:
    void read_emissive(ModelMaterial& material) {
        ModelTexture& emissive = material[TextureSlot::emissive];
        emissive = texture({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
        material.emissive = emissive.image ? Vec3{1, 1, 1} : color(AI_MATKEY_COLOR_EMISSIVE, 0);

        // In Direct3D, emissive colour is one more light term, multiplied by the base texture.
        if (!emissive.image && material.emissive != Vec3{} &&
            lowercase(job_.path.extension().string()) == ".x") {
            emissive = material.base;
        }
    }

    /// The material's first texture among these types.
    ModelTexture texture(std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            aiString name;
            unsigned uv_set = 0;
            std::array<aiTextureMapMode, 3> modes{};
            if (from_.GetTexture(type, 0, &name, nullptr, &uv_set, nullptr, nullptr,
                                 modes.data()) == AI_SUCCESS) {
                aiUVTransform transform;
                from_.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
                drawn_.insert(name.C_Str());
                return {image(name.C_Str()), wrap_of(modes[0]), wrap_of(modes[1]), uv_set,
                        uv_transform_of(transform)};
            }
        }
        return {};
    }

    ImagePtr image(const std::string& name) {
        const aiTexture* const inside = scene_.GetEmbeddedTexture(name.c_str());
        if (inside == nullptr || inside->mHeight != 0) {
            return job_.texture_in_file(name);
        }
        return job_.texture_in_memory(name, [&] {
            return std::string(reinterpret_cast<const char*>(inside->pcData), inside->mWidth);
        });
    }

    void name_the_rest() {
        for (const aiMaterialProperty* const property :
             std::span(from_.mProperties, from_.mNumProperties)) {
            aiString name;
            if (std::string_view(property->mKey.C_Str()) == _AI_MATKEY_TEXTURE_BASE &&
                from_.Get(_AI_MATKEY_TEXTURE_BASE, property->mSemantic, property->mIndex, name) ==
                    AI_SUCCESS &&
                !drawn_.contains(name.C_Str())) {
                job_.leave_out(fmt::format("the texture {}", quote(name.C_Str())), Severity::note);
                if (job_.locate(name.C_Str())) {
                    job_.note_file(name.C_Str());
                }
            }
        }
    }

    [[nodiscard]] float number(const char* key, unsigned type, unsigned index,
                               float otherwise) const {
        from_.Get(key, type, index, otherwise);
        return otherwise;
    }

    [[nodiscard]] Vec3 color(const char* key, unsigned type, unsigned index, float grey) const {
        aiColor4D own(grey, grey, grey, 1);
        from_.Get(key, type, index, own);
        return linear_color_of({own.r, own.g, own.b});
    }

    const aiScene& scene_;
    const aiMaterial& from_;
    ModelImport& job_;
    std::set<std::string> drawn_; ///< The names of the textures.
};

} // namespace

ModelMaterial read_assimp_material(const aiScene& scene, const aiMaterial& from, ModelImport& job) {
    return AssimpMaterial(scene, from, job).read();
}

} // namespace lintel
