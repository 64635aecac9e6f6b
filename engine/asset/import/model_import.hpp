// What the readers of all model formats share: side files, materials, limits and messages.
#pragma once

#include "asset/import/model_material.hpp"
#include "core/file.hpp"

#include <stdexcept>

namespace lintel {

constexpr std::size_t max_model_file_bytes = 1024 * mebibyte;
constexpr std::size_t max_joints = 65535;
constexpr std::size_t max_morph_deltas = std::size_t{1} << 24U;

/// Ends an import. import_model() reports it.
struct ImportError : std::runtime_error {
    explicit ImportError(const std::string& cause, int in_line = 0)
        : std::runtime_error(cause), line(in_line) {}

    int line;
};

/// The state of one model's import. Node 0 converts the file's axes and units to the map's.
class ModelImport {
public:
    ModelImport(std::filesystem::path file, Materials& materials, const Report& about_file)
        : path(std::move(file)), report(about_file), materials_(materials) {}

    const std::filesystem::path path;
    const Report& report;
    Model model;
    MeshBuilder builder{model};

    /// A file that the model names, in any letter case. Exporters often write the path that it had
    /// on the artist's machine, so the ends of that path are tried too, from the model's folder.
    [[nodiscard]] std::optional<std::filesystem::path> locate(std::string name) const;

    /// As locate(), and adds the file to the level's dependencies. If it is missing, returns where
    /// it should be.
    std::filesystem::path note_file(const std::string& name);

    /// Null, with a warning, if it cannot be used. Each name is decoded only once.
    ImagePtr texture_in_file(const std::string& name);
    ImagePtr texture_in_memory(const std::string& name, FunctionRef<std::string()> bytes);

    PartStyle style_of(const ModelMaterial& material, bool has_vertex_alpha = false);

    /// Starts a mesh: sets the builder's style, counts `triangles` against the limit, and adds
    /// `joint` as the mesh's own joint.
    void begin_mesh(const PartStyle& style, std::string_view name, Joint joint,
                    std::size_t triangles);

    std::uint16_t add_joint(Joint joint);

    /// Keeps the largest max_influences of the weights that it is given.
    void add_influence(Skin& skin, std::uint16_t joint, float weight);

    /// Makes the weights add up to 1. A vertex that has none follows the mesh's own joint.
    void normalize(Skin& skin) const;

    /// Appends what each target does to one vertex, and gives its VertexExtras::morph_row.
    std::uint32_t add_morph_row(MorphTargets& morph, FunctionRef<MeshVertex(std::size_t)> delta_of);

    /// Records a feature of the file that is not drawn. Use a note for minor shading features.
    void leave_out(std::string what, Severity severity = Severity::warning) {
        left_out_[severity].insert(std::move(what));
    }

    void report_left_out() const;

private:
    ImagePtr texture(const std::string& key, const std::string& name,
                     FunctionRef<std::optional<Image>(std::string& cause)> decode);

    Materials& materials_;
    std::map<std::string, ImagePtr> textures_;
    std::map<std::string, int> mesh_numbers_;
    std::map<Severity, std::set<std::string>> left_out_;
    std::size_t triangles_ = 0;
    std::size_t morph_deltas_ = 0;
};

/// Nothing if the file is missing. A file that exists but cannot be read throws ImportError.
std::optional<std::string> read_model_file(const std::filesystem::path& file);

/// The text without its UTF-8 byte order mark. UTF-16 throws ImportError.
std::string_view model_text_of(std::string_view bytes);

} // namespace lintel
