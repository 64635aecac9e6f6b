// Finds a model's side files, and keeps the model within its limits.
#include "asset/import/model_import.hpp"

#include "asset/image_source.hpp"
#include "core/text.hpp"

#include <fmt/ranges.h>

#include <numeric>

namespace lintel {

std::optional<std::filesystem::path> ModelImport::locate(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    std::vector<std::string> tries{name};
    for (std::size_t i = name.size(); i > 0 && tries.size() < 8; --i) {
        if (name[i - 1] == '/') {
            tries.push_back(name.substr(i));
        }
    }
    for (const std::string& one : tries) {
        const std::filesystem::path file = path_in_any_case(path.parent_path(), one);
        if (std::error_code ignored; std::filesystem::exists(file, ignored) &&
                                     !std::filesystem::is_directory(file, ignored)) {
            return file;
        }
    }
    return std::nullopt;
}

std::filesystem::path ModelImport::note_file(const std::string& name) {
    std::optional<std::filesystem::path> file = locate(name);
    if (!file) {
        const bool is_foreign = name.find(':') != std::string::npos || name.starts_with('/');
        file = ImageSource{path.parent_path(), {}}.path_of(
            is_foreign ? name.substr(name.find_last_of("/\\:") + 1) : name);
        materials_.lost_files.insert(*file);
    }
    if (std::error_code ignored; !std::filesystem::is_directory(*file, ignored)) {
        materials_.files.insert(*file);
    }
    return *file;
}

std::optional<std::string> read_model_file(const std::filesystem::path& file) {
    if (is_special_file(file)) {
        throw ImportError(fmt::format("{} is not an ordinary file", quote(file.generic_string())));
    }
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        return std::nullopt;
    }
    std::vector<Message> messages;
    std::optional<std::string> bytes = read_file(file, max_model_file_bytes, Report(messages, ""));
    if (!bytes) {
        throw ImportError(
            fmt::format("{}: {}", quote(file.generic_string()), messages.front().text));
    }
    return bytes;
}

ImagePtr ModelImport::texture(const std::string& key, const std::string& name,
                              FunctionRef<std::optional<Image>(std::string&)> decode) {
    const auto [entry, is_new] = textures_.try_emplace(key);
    if (is_new) {
        std::string cause;
        if (std::optional<Image> image = decode(cause)) {
            entry->second = std::make_shared<Image>(std::move(*image));
        } else {
            report.warn(0, "cannot use the texture {}: {}", quote(name), cause);
        }
    }
    return entry->second;
}

// Modelling programs ignore a texture's Exif orientation, so we do too.

ImagePtr ModelImport::texture_in_file(const std::string& name) {
    const std::filesystem::path file = note_file(name);
    return texture("file " + file.string(), name,
                   [&](std::string& cause) { return read_image(file, cause, Exif::ignore); });
}

ImagePtr ModelImport::texture_in_memory(const std::string& name, FunctionRef<std::string()> bytes) {
    return texture("memory " + name, name,
                   [&](std::string& cause) { return decode_image(bytes(), cause, Exif::ignore); });
}

PartStyle ModelImport::style_of(const ModelMaterial& material, bool has_vertex_alpha) {
    const int number = count_of(model.material_names);
    model.material_names.push_back(name_of(material));
    const std::optional<MaterialIndex> index = add_material(
        material, has_vertex_alpha, fmt::format("{}#{}", path.string(), number), materials_);
    if (!index) {
        throw ImportError(
            fmt::format("its textures take the map past its limit of {} texels", max_texels));
    }
    return {.material = *index, .is_two_sided = material.is_two_sided, .named_material = number};
}

void ModelImport::begin_mesh(const PartStyle& style, std::string_view name, Joint joint,
                             std::size_t triangles) {
    triangles_ += triangles;
    if (triangles_ > max_model_triangles) {
        throw ImportError(fmt::format("it is past the limit of {} triangles", max_model_triangles));
    }
    if (joint.morph && joint.morph->weights.size() > max_morph_targets) {
        throw ImportError(fmt::format("the mesh {} is past the limit of {} morph targets",
                                      quote(name), max_morph_targets));
    }
    const auto [entry, is_new] = mesh_numbers_.try_emplace(
        name.empty() ? "unnamed" : spelt_out(name), count_of(model.mesh_names));
    if (is_new) {
        model.mesh_names.push_back(entry->first);
    }
    builder.style = style;
    builder.style.mesh = entry->second;
    builder.style.joint = add_joint(std::move(joint));
}

std::uint16_t ModelImport::add_joint(Joint joint) {
    if (model.joints.size() > max_joints) {
        throw ImportError(fmt::format("it is past the limit of {} bones and meshes", max_joints));
    }
    model.joints.push_back(std::move(joint));
    return static_cast<std::uint16_t>(model.joints.size() - 1);
}

void ModelImport::add_influence(Skin& skin, std::uint16_t joint, float weight) {
    constexpr float least_seen = 0.01F;
    for (std::size_t i = 0; i < max_influences && std::isfinite(weight); ++i) {
        if (weight > skin.weights[i]) {
            std::swap(weight, skin.weights[i]);
            std::swap(joint, skin.joints[i]);
        }
    }
    if (weight > least_seen) {
        leave_out(fmt::format("the weights of a vertex beyond its {} largest", max_influences));
    }
}

void ModelImport::normalize(Skin& skin) const {
    const float total = std::accumulate(skin.weights.begin(), skin.weights.end(), 0.0F);
    for (float& weight : skin.weights) {
        weight /= total > 0 ? total : 1;
    }
    if (!(skin.weights[0] > 0)) {
        skin = {{static_cast<std::uint16_t>(builder.style.joint)}, {1}};
    }
}

std::uint32_t ModelImport::add_morph_row(MorphTargets& morph,
                                         FunctionRef<MeshVertex(std::size_t)> delta_of) {
    for (std::uint32_t target = 0; target < morph.weights.size(); ++target) {
        const MeshVertex by = delta_of(target);
        const double size = length(vector_of(by.position)) + length(vector_of(by.normal)) +
                            std::abs(by.uv[0]) + std::abs(by.uv[1]);
        if (size > 0 && std::isfinite(size)) {
            morph.deltas.push_back({target, by});
            ++morph_deltas_;
        }
    }
    if (morph_deltas_ + max_morph_targets > max_morph_deltas) {
        throw ImportError(fmt::format("its morph targets are past the limit of {} moved vertices",
                                      max_morph_deltas));
    }
    if (morph.deltas.size() == morph.starts.back()) {
        return 0;
    }
    morph.starts.push_back(static_cast<std::uint32_t>(morph.deltas.size()));
    return static_cast<std::uint32_t>(morph.starts.size() - 2);
}

void ModelImport::report_left_out() const {
    for (const auto& [severity, names] : left_out_) {
        report.add(severity, 0, fmt::format("Lintel leaves out {}", fmt::join(names, "; ")));
    }
}

std::string_view model_text_of(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        throw ImportError("it is UTF-16; save it as UTF-8");
    }
    return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

} // namespace lintel
