// Opens a glTF file, checks its extensions, and walks its default scene.
#include "asset/import/gltf/gltf_reader.hpp"

#include "asset/import/gltf/gltf_animation.hpp"
#include "asset/import/gltf/gltf_material.hpp"
#include "asset/import/gltf/gltf_mesh.hpp"
#include "core/text.hpp"

#include <fmt/ranges.h>

#include <cstring>

namespace lintel {
namespace {

constexpr std::size_t max_gltf_nodes = 1'000'000;

constexpr std::array<std::string_view, 8> known_extensions{"EXT_mesh_gpu_instancing",
                                                           "EXT_texture_webp",
                                                           "KHR_draco_mesh_compression",
                                                           "KHR_materials_emissive_strength",
                                                           "KHR_materials_pbrSpecularGlossiness",
                                                           "KHR_materials_unlit",
                                                           "KHR_mesh_quantization",
                                                           "KHR_texture_transform"};

/// Blender marks these as required, but a model is whole without its lights and other materials.
constexpr std::array<std::string_view, 2> needless_extensions{"KHR_lights_punctual",
                                                              "KHR_materials_variants"};

void check_extensions(const Json& root, ModelImport& job) {
    std::vector<std::string> lacking;
    for (const bool is_required : {true, false}) {
        for (const Json& item :
             root[is_required ? "extensionsRequired" : "extensionsUsed"].items()) {
            const std::string name = item.text();
            if (std::ranges::count(known_extensions, name) > 0) {
                continue;
            }
            if (is_required && std::ranges::count(needless_extensions, name) == 0) {
                lacking.push_back(printable(name));
            }
            job.leave_out("the extension " + printable(name));
        }
    }
    if (!lacking.empty()) {
        throw ImportError(fmt::format("it requires {}, which Lintel does not support",
                                      fmt::join(lacking, " and ")));
    }
}

struct GlbChunks {
    std::string_view json;
    std::string_view binary;
};

constexpr std::size_t glb_header_bytes = 12;

std::uint32_t glb_word_at(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    if (at + sizeof word > bytes.size()) {
        throw ImportError("the file is cut short");
    }
    std::memcpy(&word, &bytes[at], sizeof word);
    return word;
}

/// Each chunk is its length, its type, and then its bytes. Other types are to be passed over.
GlbChunks chunks_of(std::string_view bytes) {
    constexpr std::size_t chunk_header_bytes = 8;
    GlbChunks chunks;
    bytes.remove_prefix(std::min(glb_header_bytes, bytes.size()));
    while (chunks.json.empty() || (chunks.binary.empty() && bytes.size() >= chunk_header_bytes)) {
        const std::size_t length = glb_word_at(bytes, 0);
        if (bytes.size() < chunk_header_bytes || length > bytes.size() - chunk_header_bytes) {
            throw ImportError("the file is cut short");
        }
        const std::string_view type = bytes.substr(4, 4);
        const std::string_view body = bytes.substr(chunk_header_bytes, length);
        chunks.json = type == "JSON" ? body : chunks.json;
        chunks.binary = type.starts_with("BIN") ? body : chunks.binary;

        // Chunks start at multiples of four, if the exporter has kept to the specification.
        bytes.remove_prefix(chunk_header_bytes + length);
        const bool is_unpadded = bytes.size() >= chunk_header_bytes && bytes.substr(4, 3) == "BIN";
        bytes.remove_prefix(is_unpadded ? 0 : std::min((4 - length % 4) % 4, bytes.size()));
    }
    return chunks;
}

/// glTF's matrices go by columns.
Affine affine_of_columns(const auto& at) {
    return {{at(0), at(1), at(2)},
            {at(4), at(5), at(6)},
            {at(8), at(9), at(10)},
            {at(12), at(13), at(14)}};
}

Affine rest_of(const Json& node) {
    if (node["matrix"].size() > 0) {
        const std::array<double, 16> matrix = node["matrix"].numbers<16>({});
        return affine_of_columns([&](std::size_t i) { return matrix[i]; });
    }
    const NodeTransform own(node);
    return affine_of(own.position, own.turn, own.scale);
}

class SceneReader {
public:
    explicit SceneReader(GltfFile& file)
        : file_(file), job_(file.job), nodes_(file.root["nodes"]), model_nodes_(nodes_.size()) {}

    void run() && {
        const std::vector<std::size_t> orphans = find_orphans();
        const Json scenes = file_.root["scenes"];
        if (scenes.size() == 0) {
            add_trees(orphans);
        } else {
            const Json chosen = file_.root["scene"];
            add_trees(indices_in((chosen ? chosen.item_of(scenes) : scenes.item(0))["nodes"]));
        }
        const std::size_t shown = placed_.size();

        // A bone may be outside the scene.
        std::vector<std::size_t> others;
        std::ranges::copy_if(orphans, std::back_inserter(others),
                             [&](std::size_t i) { return model_nodes_[i] == 0; });
        add_trees(others);
        if (const auto lost = std::ranges::find(model_nodes_, 0); lost != model_nodes_.end()) {
            nodes_.item(slot(lost - model_nodes_.begin()))
                .fail("is in a loop of parents, or under one");
        }
        for (std::size_t i = 0; i < shown; ++i) {
            add_mesh(nodes_.item(placed_[i].index), static_cast<int>(i) + 1);
        }
        for (const Json& animation : file_.root["animations"].items()) {
            job_.model.clips.push_back(read_gltf_animation(animation, model_nodes_, file_));
        }
        if (scenes.size() > 1) {
            job_.leave_out("every scene but the default", Severity::note);
        }
    }

private:
    struct Placed {
        std::size_t index = 0; ///< In the file.
        std::size_t depth = 0;
    };

    struct Look {
        ModelMaterial material;
        std::array<std::optional<PartStyle>, 2> styles; ///< Without vertex alpha, and with it.
    };

    [[nodiscard]] std::vector<std::size_t> indices_in(const Json& list) const {
        std::vector<std::size_t> indices;
        for (const Json& item : list.items()) {
            static_cast<void>(item.item_of(nodes_));
            indices.push_back(item.whole());
        }
        return indices;
    }

    [[nodiscard]] std::vector<std::size_t> find_orphans() const {
        std::vector<bool> has_parent(nodes_.size());
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            for (const std::size_t child : indices_in(nodes_.item(i)["children"])) {
                has_parent[child] = true;
            }
        }
        std::vector<std::size_t> orphans;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (!has_parent[i]) {
                orphans.push_back(i);
            }
        }
        return orphans;
    }

    void place(std::size_t index, int parent, std::size_t depth) {
        if (depth > nodes_.size()) {
            nodes_.item(index).fail("is in a loop of parents, or under one");
        }
        if (placed_.size() == max_gltf_nodes) {
            throw ImportError(fmt::format("it is past the limit of {} nodes", max_gltf_nodes));
        }
        placed_.push_back({index, depth});
        model_nodes_[index] = model_nodes_[index] == 0 ? count_of(placed_) : model_nodes_[index];
        job_.model.nodes.push_back({parent, rest_of(nodes_.item(index))});
    }

    /// Breadth first, so that parents come first.
    void add_trees(std::span<const std::size_t> roots) {
        std::size_t next = placed_.size();
        for (const std::size_t root : roots) {
            place(root, 0, 0);
        }
        for (; next < placed_.size(); ++next) {
            const Placed parent = placed_[next];
            for (const std::size_t child : indices_in(nodes_.item(parent.index)["children"])) {
                place(child, static_cast<int>(next) + 1, parent.depth + 1);
            }
        }
    }

    std::span<const std::uint16_t> joints_of(const Json& skin_index) {
        if (!skin_index) {
            return {};
        }
        const auto [entry, is_new] = skins_.try_emplace(skin_index.whole());
        if (!is_new) {
            return entry->second;
        }
        const Json skin = skin_index.item_of(file_.root["skins"]);
        const std::vector<std::size_t> bones = indices_in(skin["joints"]);
        const Json given = skin["inverseBindMatrices"];
        const AccessorPtr binds = given ? file_.accessor(given) : nullptr;
        if (binds && (binds->width != 16 || binds->size() < bones.size())) {
            given.fail("must have a MAT4 for each joint");
        }
        for (std::size_t i = 0; i < bones.size(); ++i) {
            const auto bind_at = [&](std::size_t k) { return double{binds->at(i, k)}; };
            entry->second.push_back(job_.add_joint(
                {model_nodes_[bones[i]], binds ? affine_of_columns(bind_at) : Affine{}}));
        }
        return entry->second;
    }

    /// Where each copy of the node's mesh is, in the node's own frame.
    std::vector<Affine> instances_of(const Json& node) {
        const Json attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
        std::optional<std::size_t> count;
        const auto read = [&](const std::string& name, std::size_t width) {
            AccessorPtr values =
                attributes[name] ? file_.accessor(attributes[name], width == 4) : nullptr;
            if (values &&
                (values->width != width || count.value_or(values->size()) != values->size())) {
                attributes[name].fail(fmt::format("must have a VEC{} for each instance", width));
            }
            count = values ? values->size() : count;
            return values;
        };
        const AccessorPtr positions = read("TRANSLATION", 3);
        const AccessorPtr turns = read("ROTATION", 4);
        const AccessorPtr scales = read("SCALE", 3);

        // One instance over max_joints is enough to trigger the limit's error later.
        std::vector<Affine> instances(std::min(count.value_or(1), max_joints + 1));
        for (std::size_t i = 0; i < instances.size(); ++i) {
            instances[i] =
                affine_of(positions ? positions->vector(i) : Vec3{},
                          turns ? Quaternion{turns->vector(i), turns->at(i, 3)} : Quaternion{},
                          scales ? scales->vector(i) : Vec3{1, 1, 1});
        }
        return instances;
    }

    Look& look_of(const Json& primitive) {
        const Json index = primitive["material"];
        const Json from = index ? index.item_of(file_.root["materials"]) : index;
        const auto [entry, is_new] = looks_.try_emplace(index ? from.place() : "");
        if (is_new) {
            entry->second.material = read_gltf_material(from, file_);
        }
        return entry->second;
    }

    const GltfPrimitive& primitive_of(const Json& from) {
        const auto [entry, is_new] = primitives_.try_emplace(from.place());
        if (is_new) {
            entry->second = read_primitive(from, file_);
        }
        return entry->second;
    }

    /// The primitive's morph targets, with default weights and no rows yet. Null if it has none.
    static std::shared_ptr<MorphTargets> morph_of(const GltfPrimitive& primitive,
                                                  const Json& weights) {
        if (primitive.targets.empty()) {
            return nullptr;
        }
        auto morph = std::make_shared<MorphTargets>();
        for (std::size_t i = 0; i < primitive.targets.size(); ++i) {
            morph->weights.push_back(
                static_cast<float>(std::clamp(weights.item(i).number(0), -1e6, 1e6)));
        }
        return morph;
    }

    void add_mesh(const Json& node, int number) {
        if (!node["mesh"]) {
            return;
        }
        const Json mesh = node["mesh"].item_of(file_.root["meshes"]);
        const std::string name = node["name"].text().empty() ? node.place() : node["name"].text();
        const std::vector<Affine> instances = instances_of(node);
        for (const Json& from : mesh["primitives"].items()) {
            const GltfPrimitive& primitive = primitive_of(from);
            if (primitive.triangles.empty()) {
                continue;
            }
            Look& look = look_of(from);
            const bool has_alpha = has_vertex_alpha(primitive, look.material);
            std::optional<PartStyle>& style = look.styles[has_alpha ? 1 : 0];
            style = style ? *style : job_.style_of(look.material, has_alpha);
            const std::span<const std::uint16_t> joints = joints_of(node["skin"]);
            for (const Affine& instance : instances) {
                const std::shared_ptr<MorphTargets> morph =
                    morph_of(primitive, node["weights"] ? node["weights"] : mesh["weights"]);
                job_.begin_mesh(*style, name, {number, instance, morph},
                                primitive.triangles.size());
                add_triangles({from, primitive, look.material, has_alpha, joints, morph.get()},
                              file_);
            }
        }
    }

    GltfFile& file_;
    ModelImport& job_;
    Json nodes_;
    std::vector<int> model_nodes_; ///< File node to model node; 0 until it is placed.
    std::vector<Placed> placed_;   ///< For each of the model's nodes but the first.
    std::map<std::size_t, std::vector<std::uint16_t>> skins_;

    // Caches, keyed by JSON path.
    std::map<std::string, Look> looks_;
    std::map<std::string, GltfPrimitive> primitives_;
};

} // namespace

bool read_gltf_2(std::string_view bytes, ModelImport& job) {
    const bool is_binary = bytes.starts_with("glTF");
    if (is_binary && glb_word_at(bytes, 4) == 1) {
        return false;
    }
    const GlbChunks chunks = is_binary ? chunks_of(bytes) : GlbChunks{bytes};
    GltfFile file(Json::parse(model_text_of(chunks.json)), chunks.binary, job);

    // Version 1 has a number there, a string, or nothing.
    const Json asset = file.root["asset"];
    const std::string version = asset["version"].text();
    if (version.starts_with("1") || (version.empty() && !file.root["meshes"].keys().empty())) {
        return false;
    }
    const std::string least = asset["minVersion"].text();
    if ((!version.empty() && !version.starts_with("2")) || (!least.empty() && least != "2.0")) {
        throw ImportError(fmt::format("it needs glTF {}, and Lintel reads up to 2.0",
                                      printable(least.empty() ? version : least)));
    }
    check_extensions(file.root, job);
    file.note_files();
    SceneReader(file).run();
    return true;
}

} // namespace lintel
