// Chooses a reader for a model's file. All give right-handed scenes, whose front is +z if y is up.
#include "asset/import/import_model.hpp"

#include "asset/import/assimp_reader.hpp"
#include "asset/import/gltf/gltf_reader.hpp"
#include "core/text.hpp"

namespace lintel {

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
    ModelImport job(path, materials, about_model);
    const Affine upright =
        settings.up == UpAxis::y ? Affine{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}} : Affine{};
    job.model.nodes[0].rest = then(upright, affine_of(Transform{.scale = settings.scale}));
    try {
        std::string bytes = read_model_file(path).value_or("");
        const bool is_gltf = lowercase(path.extension().string()).starts_with(".gl");
        if (!is_gltf || !read_gltf_2(bytes, job)) {
            read_with_assimp(std::move(bytes), settings.up, job);
        }
    } catch (const ImportError& error) {
        about_model.error(error.line, "cannot read the model: {}", error.what());
        return std::nullopt;
    }
    job.report_left_out();
    job.model.measure();
    if (const std::string_view fault = fault_of(job.model); !fault.empty()) {
        about_model.error(0, "{}", fault);
        return std::nullopt;
    }
    return std::move(job.model);
}

} // namespace lintel
