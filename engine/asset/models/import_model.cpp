// Assimp does the parsing. Its scenes are right-handed, with y up and the front toward +z.
#include "asset/models/import_model.hpp"

#include "asset/finish_pictures.hpp"
#include "asset/load_materials.hpp"
#include "asset/models/builder.hpp"
#include "core/text.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/GltfMaterial.h>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <fmt/format.h>
#include <unordered_map>

namespace lintel {
namespace {

constexpr std::size_t max_joints = 65535;
constexpr std::size_t max_model_file_bytes = 1024 * mebibyte;

/// Notes the files that a model draws on, such as its buffers and material libraries.
class NotingFileSystem final : public Assimp::DefaultIOSystem {
public:
    NotingFileSystem(std::set<std::filesystem::path>& files, std::string& refusal)
        : files_(files), refusal_(refusal) {}

    /// Without opening it, which would wait for ever on a pipe.
    bool Exists(const char* file) const override {
        std::error_code ignored;
        return std::filesystem::exists(file, ignored);
    }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        files_.emplace(file);
        std::error_code error;
        if (is_special_file(file)) {
            refusal_ = fmt::format("{} is not an ordinary file", quote(file));
        } else if (std::filesystem::file_size(file, error) > max_model_file_bytes && !error) {
            refusal_ = fmt::format("{} is larger than the limit of {} MiB", quote(file),
                                   max_model_file_bytes / mebibyte);
        }
        return refusal_.empty() ? DefaultIOSystem::Open(file, "rb") : nullptr;
    }

private:
    std::set<std::filesystem::path>& files_;
    std::string& refusal_;
};

/// A name that a file of edits can hold, whatever its bytes.
std::string spelt_out(const aiString& name) {
    const std::string literal = fmt::format("{:?}", std::string_view(name.C_Str()));
    return literal.substr(1, literal.size() - 2);
}

Vec3 imported(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Affine affine_of(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

/// glTF's colour factors are linear light; pictures are not.
unsigned channel_of(float value, bool is_linear) {
    const double share = value > 0 ? std::min(double{value}, 1.0) : 0;
    return static_cast<unsigned>(std::lround(255 * (is_linear ? std::sqrt(share) : share)));
}

/// It is added if it is not there.
int number_among(std::vector<std::string>& names, const std::string& name) {
    const auto number = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (number == count_of(names)) {
        names.push_back(name);
    }
    return number;
}

class ModelImporter {
public:
    ModelImporter(const aiScene& scene, const std::filesystem::path& path, Materials& materials,
                  const Report& report)
        : scene_(scene), path_(path), materials_(materials), report_(report) {}

    std::optional<Model> run(const MapModel& settings) && {
        const Affine upright =
            settings.up == UpAxis::y ? Affine{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}} : Affine{};
        model_.nodes[0].rest = then(upright, lintel::affine_of(Transform{.scale = settings.scale}));
        add_nodes();
        for (const aiMaterial* const material :
             std::span(scene_.mMaterials, scene_.mNumMaterials)) {
            styles_.push_back(style_of(*material));
            if (materials_.has_overflowed()) {
                return std::nullopt;
            }
        }
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            for (const unsigned mesh : std::span(nodes_[i]->mMeshes, nodes_[i]->mNumMeshes)) {
                if (!add_mesh(*scene_.mMeshes[mesh], static_cast<int>(i) + 1)) {
                    return std::nullopt;
                }
            }
        }
        for (const aiAnimation* const animation :
             std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            add_clip(*animation);
        }
        model_.measure();
        if (const std::string_view fault = fault_of(model_); !fault.empty()) {
            report_.error(0, "{}", fault);
            return std::nullopt;
        }
        return std::move(model_);
    }

private:
    /// Breadth first, so that parents come first. Node 0 is ours.
    void add_nodes() {
        nodes_ = {scene_.mRootNode};
        model_.nodes.push_back({0, affine_of(scene_.mRootNode->mTransformation)});
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            nodes_by_name_.emplace(nodes_[i]->mName.C_Str(), i + 1);
            for (const aiNode* const child :
                 std::span(nodes_[i]->mChildren, nodes_[i]->mNumChildren)) {
                nodes_.push_back(child);
                model_.nodes.push_back(
                    {static_cast<int>(i) + 1, affine_of(child->mTransformation)});
            }
        }
    }

    [[nodiscard]] int node_named(const aiString& name) const {
        const auto found = nodes_by_name_.find(name.C_Str());
        return found == nodes_by_name_.end() ? 0 : found->second;
    }

    [[nodiscard]] std::optional<Image> read_texture(const aiString& name) const {
        std::string cause = "there is no such file";
        std::optional<Image> image;
        if (const aiTexture* const inside = scene_.GetEmbeddedTexture(name.C_Str());
            inside != nullptr && inside->mHeight == 0) {
            image = decode_image({reinterpret_cast<const char*>(inside->pcData), inside->mWidth},
                                 cause);
        } else {
            // Exporters often write the path that the file had on the artist's machine.
            const std::filesystem::path named =
                ImageSource{path_.parent_path(), {}}.path_of(name.C_Str());
            std::error_code ignored;
            const std::filesystem::path file = std::filesystem::exists(named, ignored)
                                                   ? named
                                                   : path_.parent_path() / named.filename();
            materials_.files.insert(file);
            image = read_image(file, cause);
        }
        if (!image) {
            report_.warn(0, "cannot use the texture {}: {}", quote(name.C_Str()), cause);
        }
        return image;
    }

    /// Only a material with a normal map has one.
    std::optional<Finish> finish_of(const aiMaterial& material, const std::string& key,
                                    Image& picture) {
        aiString name;
        std::optional<Image> normals =
            material.GetTexture(aiTextureType_NORMALS, 0, &name) == AI_SUCCESS ? read_texture(name)
                                                                               : std::nullopt;
        if (!normals && material.GetTexture(aiTextureType_HEIGHT, 0, &name) == AI_SUCCESS) {
            // An OBJ's map_Bump. Blender writes normal maps there, and others write heights.
            normals = read_texture(name);
            const Pixel mean =
                normals ? average(*normals, 0, 0, normals->width, normals->height) : 0;
            normals = normals && blue_of(mean) < red_of(mean) + 48 ? normals_of(*normals) : normals;
        }
        if (!normals) {
            return std::nullopt;
        }
        float roughness = 0.6F;
        material.Get(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
        const float polish = roughness > 0 ? 1 - std::min(roughness, 1.0F) : 1;
        refine(picture, *normals);
        return Finish{.normals = materials_.add(key + " normals", std::move(*normals), 1),
                      .shine = polish,
                      .gloss = 8 + 248 * polish * polish};
    }

    PartStyle style_of(const aiMaterial& material) {
        aiString name;
        const bool has_texture = material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS;
        std::optional<Image> texture = has_texture ? read_texture(name) : std::nullopt;
        aiString alpha_mode;
        const bool is_gltf = material.Get(AI_MATKEY_GLTF_ALPHAMODE, alpha_mode) == AI_SUCCESS;
        const std::string_view mode = alpha_mode.C_Str();

        // Only in glTF does the colour multiply the texture; elsewhere the texture replaces it.
        aiColor4D color(1, 1, 1, 1);
        float opacity = 1;
        if (is_gltf || !texture) {
            material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        }
        material.Get(AI_MATKEY_OPACITY, opacity);
        Image image = texture ? std::move(*texture) : Image(1, 1, ~Pixel{0});
        multiply(image, channel_of(opacity, false) << 24U |
                            rgb(channel_of(color.r, is_gltf), channel_of(color.g, is_gltf),
                                channel_of(color.b, is_gltf)));
        if (mode == "OPAQUE" || mode == "MASK") {
            float cutoff = 0.5F;
            material.Get(AI_MATKEY_GLTF_ALPHACUTOFF, cutoff);
            const unsigned least = mode == "MASK" ? channel_of(cutoff, false) : 0;
            for (Pixel& pixel : image.pixels) {
                pixel = alpha_of(pixel) >= least ? pixel | opaque : pixel & ~opaque;
            }
        }
        // One with no name goes by its colour, which is steadier than its place in the file.
        const std::string called = spelt_out(material.GetName());
        const int named = number_among(
            model_.material_names,
            called.empty()
                ? "unnamed " +
                      format_color(average(image, 0, 0, image.width, image.height) & ~opaque)
                : called);
        const std::string key = fmt::format("{}#{}", path_.string(), styles_.size());
        const std::optional<Finish> finish = finish_of(material, key, image);
        const std::optional<MaterialIndex> index = materials_.add(key, std::move(image), 1);
        if (index && finish) {
            materials_.set_finish(*index, *finish);
        }
        if (materials_.has_overflowed()) {
            report_.error(0, "its textures take the map past its limit of {} texels", max_texels);
        }
        int is_two_sided = 0;
        material.Get(AI_MATKEY_TWOSIDED, is_two_sided);
        return {.material = index.value_or(MaterialIndex{}),
                .is_two_sided = is_two_sided != 0,
                .named_material = named};
    }

    /// A vertex that no bone moves follows `own_joint`.
    std::vector<Skin> skin_of(const aiMesh& mesh, int own_joint) {
        std::vector<Skin> skin(mesh.mNumVertices);
        for (const aiBone* const bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto joint = static_cast<std::uint16_t>(model_.joints.size());
            model_.joints.push_back({node_named(bone->mName), affine_of(bone->mOffsetMatrix)});
            for (const aiVertexWeight& share : std::span(bone->mWeights, bone->mNumWeights)) {
                Skin& vertex = skin.at(share.mVertexId);
                Skin added{{joint}, {share.mWeight}};
                for (std::size_t i = 0; i < vertex.weights.size(); ++i) {
                    if (added.weights[0] > vertex.weights[i]) {
                        std::swap(added.weights[0], vertex.weights[i]);
                        std::swap(added.joints[0], vertex.joints[i]);
                    }
                }
            }
        }
        for (Skin& vertex : skin) {
            const float total =
                vertex.weights[0] + vertex.weights[1] + vertex.weights[2] + vertex.weights[3];
            for (float& weight : vertex.weights) {
                weight /= total > 0 ? total : 1;
            }
            if (mesh.HasBones() && !(vertex.weights[0] > 0)) {
                vertex = {{static_cast<std::uint16_t>(own_joint)}, {1}};
            }
        }
        return skin;
    }

    bool add_mesh(const aiMesh& mesh, int node) {
        triangles_ += mesh.mNumFaces;
        if (triangles_ > max_model_triangles ||
            model_.joints.size() + mesh.mNumBones >= max_joints) {
            report_.error(0,
                          "the model is past the limit of {} triangles, or of {} bones and meshes",
                          max_model_triangles, max_joints);
            return false;
        }
        builder_.style = styles_.at(mesh.mMaterialIndex);
        builder_.style.joint = count_of(model_.joints);
        const std::string called = spelt_out(nodes_[slot(node - 1)]->mName);
        builder_.style.mesh = number_among(model_.mesh_names, called.empty() ? "unnamed" : called);
        model_.joints.push_back({node});
        const std::vector<Skin> skin = skin_of(mesh, builder_.style.joint);
        const auto corner = [&](unsigned i) {
            const Vec3 uv = mesh.HasTextureCoords(0) ? imported(mesh.mTextureCoords[0][i]) : Vec3{};
            const Vec3 normal = mesh.HasNormals() ? imported(mesh.mNormals[i]) : Vec3{};
            return Corner{imported(mesh.mVertices[i]),
                          length(normal) > 0 ? normalized(normal) : Vec3{},
                          {uv.x, 1 - uv.y},
                          skin[i]};
        };
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                builder_.triangle(corner(face.mIndices[0]), corner(face.mIndices[1]),
                                  corner(face.mIndices[2]));
            }
        }
        return true;
    }

    void add_clip(const aiAnimation& animation) {
        const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
        Clip clip{animation.mName.C_Str(), std::isfinite(animation.mDuration / rate)
                                               ? std::max(animation.mDuration / rate, 0.0)
                                               : 0};
        for (const aiNodeAnim* const from :
             std::span(animation.mChannels, animation.mNumChannels)) {
            Channel channel{node_named(from->mNodeName)};
            for (const aiVectorKey& key : std::span(from->mPositionKeys, from->mNumPositionKeys)) {
                channel.positions.push_back({key.mTime / rate, imported(key.mValue)});
            }
            for (const aiQuatKey& key : std::span(from->mRotationKeys, from->mNumRotationKeys)) {
                channel.turns.push_back(
                    {key.mTime / rate, {{key.mValue.x, key.mValue.y, key.mValue.z}, key.mValue.w}});
            }
            for (const aiVectorKey& key : std::span(from->mScalingKeys, from->mNumScalingKeys)) {
                channel.scales.push_back({key.mTime / rate, imported(key.mValue)});
            }
            if (channel.node > 0) {
                clip.channels.push_back(std::move(channel));
            }
        }
        std::ranges::stable_sort(clip.channels, {}, &Channel::node);
        model_.clips.push_back(std::move(clip));
    }

    const aiScene& scene_;
    const std::filesystem::path& path_;
    Materials& materials_;
    const Report& report_;
    Model model_;
    MeshBuilder builder_{model_};
    std::vector<const aiNode*> nodes_;
    std::unordered_map<std::string, int> nodes_by_name_;
    std::vector<PartStyle> styles_;
    std::size_t triangles_ = 0;
};

} // namespace

std::string_view fault_of(const Model& model) {
    if (model.parts.empty()) {
        return "the model has no triangles";
    }
    return length(model.bounds.low) + length(model.bounds.high) < 2 * max_coordinate
               ? ""
               : "the model is larger than a map can be";
}

bool is_model_path(const std::filesystem::path& path) {
    return std::ranges::count(model_extensions, lowercase(path.extension().string())) > 0;
}

std::optional<Model> import_model(const std::filesystem::path& path, const MapModel& settings,
                                  Materials& materials, const Report& report) {
    const Report about_model = report.about(path);
    std::string refusal;
    Assimp::Importer importer;
    importer.SetIOHandler(new NotingFileSystem(materials.files, refusal)); // It takes ownership.
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 45);
    const unsigned steps = unsigned{aiProcess_Triangulate} | unsigned{aiProcess_GenSmoothNormals} |
                           unsigned{aiProcess_ValidateDataStructure};
    const aiScene* const scene = importer.ReadFile(path, steps);
    if (scene == nullptr || scene->mRootNode == nullptr || !refusal.empty()) {
        about_model.error(0, "cannot read the model: {}",
                          refusal.empty() ? importer.GetErrorString() : refusal);
        return std::nullopt;
    }
    return ModelImporter(*scene, path, materials, about_model).run(settings);
}

} // namespace lintel
