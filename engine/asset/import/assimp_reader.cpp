// Turns the scene that Assimp parses into a Model.
#include "asset/import/assimp_reader.hpp"

#include "asset/import/assimp_material.hpp"
#include "asset/import/obj_text.hpp"
#include "asset/srgb.hpp"
#include "core/text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <unordered_map>

namespace lintel {
namespace {

/// Gives Assimp the files that are in memory, and finds the others as for any model.
class ModelFileSystem final : public Assimp::IOSystem {
public:
    ModelFileSystem(std::map<std::string, std::string>& files, ModelImport& job)
        : files_(files), job_(job) {}

    bool Exists(const char* file) const override {
        return files_.contains(file) || job_.locate(file);
    }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        if (!files_.contains(file)) {
            std::optional<std::string> bytes = read_model_file(job_.note_file(file));
            if (!bytes) {
                return nullptr;
            }
            files_[file] = std::move(*bytes);
        }
        const std::string& bytes = files_[file];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                          bytes.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }

private:
    std::map<std::string, std::string>& files_;
    ModelImport& job_;
};

Vec3 imported(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Affine affine_of(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

/// The full-scale value of the mesh's vertex colours (1 or 255), or 0 if it has none. Some
/// exporters write bytes, and some write black where nothing was painted.
float full_color_of(const aiMesh& mesh) {
    float most = 0;
    for (const aiColor4D& color :
         std::span(mesh.mColors[0], mesh.HasVertexColors(0) ? mesh.mNumVertices : 0)) {
        most = std::max({most, color.r, color.g, color.b});
    }
    return most > 2 ? 255 : static_cast<float>(most > 0);
}

/// For an FBX take that states no start or end, Assimp finds them from the nodes' keys alone.
void fit_to_morph_keys(Clip& clip) {
    const auto for_each_time = [&](const auto& visit) {
        for (MorphChannel& channel : clip.morph_channels) {
            for (auto& keys : channel.weights) {
                std::ranges::for_each(keys, [&](auto& key) { visit(key.time); });
            }
        }
    };
    double first = std::numeric_limits<double>::infinity();
    for_each_time([&](double time) { first = std::min(first, time); });
    for_each_time([&](double& time) {
        time -= first;
        clip.seconds = std::max(clip.seconds, time);
    });
}

class AssimpReader {
public:
    /// `obj` is null for the other formats.
    AssimpReader(const aiScene& scene, const ObjText* obj, std::string extension, ModelImport& job)
        : scene_(scene), obj_(obj), extension_(std::move(extension)), job_(job), model_(job.model) {
    }

    void run() && {
        add_nodes();
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            for (const unsigned mesh : std::span(nodes_[i]->mMeshes, nodes_[i]->mNumMeshes)) {
                add_mesh(*scene_.mMeshes[mesh], static_cast<int>(i) + 1);
            }
        }
        for (const aiAnimation* const animation :
             std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            add_clip(*animation);
        }
        if (scene_.HasLights()) {
            job_.leave_out("lights", Severity::note);
        }
    }

private:
    struct Look {
        ModelMaterial material;
        PartStyle style;
    };

    /// Breadth first, so that parents come first.
    void add_nodes() {
        // An FBX's root has no matrix. From Assimp 5.4 on it gets one for the file's axes and
        // units, but the map gives those.
        nodes_ = {scene_.mRootNode};
        model_.nodes.push_back(
            {0, extension_ == ".fbx" ? Affine{} : affine_of(scene_.mRootNode->mTransformation)});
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

    [[nodiscard]] int node_named(const std::string& name) const {
        const auto found = nodes_by_name_.find(name);
        return found == nodes_by_name_.end() ? 0 : found->second;
    }

    const Look& look_of(unsigned index, bool has_colors) {
        const aiMaterial& from = *scene_.mMaterials[index];
        const std::string name = from.GetName().C_Str();

        // Vertex colours multiply a material's own. They replace a default's, and any in Direct3D.
        const bool is_default =
            obj_ != nullptr ? !obj_->materials.contains(name) : name == AI_DEFAULT_MATERIAL_NAME;
        const bool is_white = has_colors && (is_default || extension_ == ".x");
        const auto [entry, is_new] = looks_.try_emplace({index, is_white});
        Look& look = entry->second;
        if (is_new) {
            look.material = obj_ != nullptr ? material_of_mtl(*obj_, name, job_)
                                            : read_assimp_material(scene_, from, job_);
            const std::string own_name = name_of(look.material);
            look.material.color = is_white ? Vec3{1, 1, 1} : look.material.color;
            look.style = job_.style_of(look.material);
            model_.material_names.back() = own_name;
        }
        return look;
    }

    /// Empty if it has no bones.
    std::vector<Skin> skin_of(const aiMesh& mesh) {
        std::vector<Skin> skin(mesh.HasBones() ? mesh.mNumVertices : 0);
        for (const aiBone* const bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const std::uint16_t joint =
                job_.add_joint({node_named(bone->mName.C_Str()), affine_of(bone->mOffsetMatrix)});
            for (const aiVertexWeight& influence : std::span(bone->mWeights, bone->mNumWeights)) {
                job_.add_influence(skin.at(influence.mVertexId), joint, influence.mWeight);
            }
        }
        for (Skin& vertex : skin) {
            job_.normalize(vertex);
        }
        return skin;
    }

    /// The morph row of each vertex. Assimp gives absolute shapes, which become deltas here.
    std::vector<std::uint32_t> morph_rows_of(const aiMesh& mesh, MorphTargets& morph) {
        std::vector<std::uint32_t> rows(mesh.mNumVertices);
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            rows[i] = job_.add_morph_row(morph, [&](std::size_t target) {
                const aiAnimMesh& shape = *mesh.mAnimMeshes[target];
                const auto change = [&](const aiVector3D* to, const aiVector3D* from) {
                    const aiVector3D by = to != nullptr && from != nullptr && i < shape.mNumVertices
                                              ? to[i] - from[i]
                                              : aiVector3D{};
                    return std::array{by.x, by.y, by.z};
                };
                return MeshVertex{change(shape.mVertices, mesh.mVertices),
                                  change(shape.mNormals, mesh.mNormals)};
            });
        }
        return rows;
    }

    static Corner corner_of(const aiMesh& mesh, unsigned i, const Look& look, float full_color) {
        const Vec3 normal = mesh.HasNormals() ? imported(mesh.mNormals[i]) : Vec3{};
        Corner corner{imported(mesh.mVertices[i]),
                      length(normal) > 0 ? normalized(normal) : Vec3{}};
        set_uvs(corner, look.material, [&](std::size_t set) {
            const std::size_t known = mesh.HasTextureCoords(static_cast<unsigned>(set)) ? set : 0;
            const Vec3 uv =
                mesh.HasTextureCoords(0) ? imported(mesh.mTextureCoords[known][i]) : Vec3{};
            return Vec2{uv.x, 1 - uv.y};
        });
        for (unsigned k = 0; k < 3 && full_color > 0; ++k) {
            corner.extras.color[k] =
                static_cast<float>(linear_of_srgb(mesh.mColors[0][i][k] / full_color));
        }
        return corner;
    }

    void add_mesh(const aiMesh& mesh, int node) {
        const float full_color = full_color_of(mesh);
        const Look& look = look_of(mesh.mMaterialIndex, full_color > 0);
        const std::shared_ptr<MorphTargets> morph =
            mesh.mNumAnimMeshes > 0 ? std::make_shared<MorphTargets>(MorphTargets{
                                          .weights = std::vector<float>(mesh.mNumAnimMeshes)})
                                    : nullptr;
        job_.begin_mesh(look.style, nodes_[slot(node - 1)]->mName.C_Str(), {node, {}, morph},
                        mesh.mNumFaces);
        const std::vector<Skin> skin = skin_of(mesh);
        const std::vector<std::uint32_t> rows =
            morph ? morph_rows_of(mesh, *morph) : std::vector<std::uint32_t>{};
        const auto corner = [&](unsigned i) {
            Corner made = corner_of(mesh, i, look, full_color);
            made.skin = skin.empty() ? Skin{} : skin[i];
            made.extras.morph_row = rows.empty() ? 0 : rows[i];
            return made;
        };
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                job_.builder.triangle(corner(face.mIndices[0]), corner(face.mIndices[1]),
                                      corner(face.mIndices[2]));
            } else {
                job_.leave_out("points and lines");
            }
        }
    }

    [[nodiscard]] Channel channel_of(const aiNodeAnim& from, double rate) const {
        Channel channel{node_named(from.mNodeName.C_Str())};
        for (const aiVectorKey& key : std::span(from.mPositionKeys, from.mNumPositionKeys)) {
            channel.positions.push_back({key.mTime / rate, imported(key.mValue)});
        }
        for (const aiQuatKey& key : std::span(from.mRotationKeys, from.mNumRotationKeys)) {
            channel.turns.push_back(
                {key.mTime / rate, {{key.mValue.x, key.mValue.y, key.mValue.z}, key.mValue.w}});
        }
        for (const aiVectorKey& key : std::span(from.mScalingKeys, from.mNumScalingKeys)) {
            channel.scales.push_back({key.mTime / rate, imported(key.mValue)});
        }
        return channel;
    }

    /// Assimp names a morph channel after its node, with a '*' and a number.
    [[nodiscard]] MorphChannel channel_of(const aiMeshMorphAnim& from, double rate) const {
        const std::string name = from.mName.C_Str();
        MorphChannel channel{node_named(name.substr(0, name.rfind('*')))};
        for (const aiMeshMorphKey& key : std::span(from.mKeys, from.mNumKeys)) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (const std::size_t target = key.mValues[i]; target < max_morph_targets) {
                    channel.weights.resize(std::max(channel.weights.size(), target + 1));
                    channel.weights[target].push_back({key.mTime / rate, key.mWeights[i]});
                }
            }
        }
        return channel;
    }

    void add_clip(const aiAnimation& animation) {
        const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
        Clip clip{animation.mName.C_Str(), std::isfinite(animation.mDuration / rate)
                                               ? std::max(animation.mDuration / rate, 0.0)
                                               : 0};
        for (const aiNodeAnim* const from :
             std::span(animation.mChannels, animation.mNumChannels)) {
            if (Channel channel = channel_of(*from, rate); channel.node > 0) {
                clip.channels.push_back(std::move(channel));
            }
        }
        for (const aiMeshMorphAnim* const from :
             std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
            clip.morph_channels.push_back(channel_of(*from, rate));
        }
        if (clip.seconds == 0) {
            fit_to_morph_keys(clip);
        }
        std::ranges::stable_sort(clip.channels, {}, &Channel::node);
        std::ranges::stable_sort(clip.morph_channels, {}, &MorphChannel::node);
        model_.clips.push_back(std::move(clip));
    }

    const aiScene& scene_;
    const ObjText* obj_;
    std::string extension_;
    ModelImport& job_;
    Model& model_;
    std::vector<const aiNode*> nodes_;
    std::unordered_map<std::string, int> nodes_by_name_;
    std::map<std::pair<unsigned, bool>, Look> looks_;
};

} // namespace

void read_with_assimp(std::string bytes, UpAxis up, ModelImport& job) {
    const std::string name = job.path.filename().string();
    const std::string extension = lowercase(job.path.extension().string());
    ObjText text;
    if (extension == ".obj") {
        text = read_obj_text(bytes, job);
        if (!text.has_faces) {
            return;
        }
    } else {
        bytes.erase(0, bytes.size() - model_text_of(bytes).size());
        text.files[name] = std::move(bytes);
    }
    bytes = std::string();

    Assimp::Importer importer;
    importer.SetIOHandler(new ModelFileSystem(text.files, job)); // It takes ownership.
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 45);
    const unsigned steps = unsigned{aiProcess_Triangulate} | unsigned{aiProcess_GenSmoothNormals} |
                           unsigned{aiProcess_ValidateDataStructure};
    const aiScene* const scene = importer.ReadFile(name, steps);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        throw ImportError(importer.GetErrorString());
    }
    if (std::int32_t axis = 0; up == UpAxis::y && scene->mMetaData != nullptr &&
                               scene->mMetaData->Get("UpAxis", axis) && axis == 2) {
        job.report.warn(
            0,
            R"(the file says that z is up; to stand it upright, give it up = "z" under [models])");
    }
    AssimpReader(*scene, extension == ".obj" ? &text : nullptr, extension, job).run();
}

} // namespace lintel
