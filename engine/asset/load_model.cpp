// Imports a model and applies its mesh edits. A model with no edits is used as it was imported.
#include "asset/load_model.hpp"

#include "asset/import/import_model.hpp"
#include "core/text.hpp"

namespace lintel {
namespace {

void add_edited(const ModelJob& job, const std::string& name, ModelOrigin origin,
                Materials& materials) {
    const bool is_being_edited = job.map.mesh_edits.contains(origin.edits_file);
    ModelPtr model = origin.imported;
    if (is_being_edited || !origin.edits.empty()) {
        Mesh mesh = mesh_of(*origin.imported);
        origin.skips = apply_mesh_edits(mesh, origin.edits);
        model = std::make_shared<Model>(model_of(mesh, *origin.imported, job.stock, origin.points));
        if (const std::string_view fault = fault_of(*model); !fault.empty()) {
            job.report.about(origin.edits_path).error(0, "after these edits, {}", fault);
            model = nullptr;
        }
        origin.mesh = is_being_edited ? std::optional(std::move(mesh)) : std::nullopt;
    }
    materials.add_model(name, std::move(model));
    materials.origins[name] = std::make_shared<ModelOrigin>(std::move(origin));
}

} // namespace

void load_model(const ModelJob& job, const std::string& name, const MapModel& settings, int line,
                std::string_view user, Materials& materials) {
    const std::filesystem::path path = job.source.path_of(settings.file);
    const std::string edits_file = settings.edits_file();
    const std::filesystem::path edits_path = job.source.path_of(edits_file);
    materials.files.insert({path, edits_path});
    if (std::error_code ignored;
        !is_model_path(path) || !std::filesystem::is_regular_file(path, ignored)) {
        return job.report.error(line, "{}: cannot use {}: {}", user, quote(path.generic_string()),
                                is_model_path(path)
                                    ? "there is no such file"
                                    : "a model is a .gltf, .glb, .obj, .fbx or .x file");
    }
    std::optional<Model> model = import_model(path, settings, materials, job.report);
    const auto held = job.map.mesh_edits.find(edits_file);
    std::optional<MeshEdits> edits =
        held != job.map.mesh_edits.end() ? held->second : read_mesh_edits(edits_path, job.report);
    if (model && edits) {
        add_edited(
            job, name,
            {std::make_shared<Model>(std::move(*model)), edits_file, edits_path, std::move(*edits)},
            materials);
    }
}

void update_models(const ModelJob& job, Materials& materials) {
    for (const auto& [name, origin] : std::map(materials.origins)) {
        const auto held = job.map.mesh_edits.find(origin->edits_file);
        if (held != job.map.mesh_edits.end() && (held->second != origin->edits || !origin->mesh)) {
            add_edited(job, name,
                       {origin->imported, origin->edits_file, origin->edits_path, held->second},
                       materials);
        }
    }
}

void warn_of_skipped_edits(const Materials& materials, const Report& report) {
    std::set<std::string> files;
    for (const auto& [name, origin] : materials.origins) {
        for (const Skip& skip : files.insert(origin->edits_file).second ? std::span(origin->skips)
                                                                        : std::span<const Skip>{}) {
            const MeshAction& action = *origin->edits[skip.action];
            report.about(origin->edits_path)
                .warn(action.line, "action {} ({}) is skipped: {}", skip.action + 1,
                      describe(action), skip.cause);
        }
    }
}

} // namespace lintel
