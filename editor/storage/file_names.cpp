// Resolves a map's file names to absolute paths, and checks that the files can be read.
#include "storage/file_names.hpp"

#include "asset/import/import_model.hpp"
#include "asset/load_sounds.hpp"

namespace lintel::edit {

namespace fs = std::filesystem;

bool is_same_folder(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

std::string full_name(const ImageSource& images, FileKind kind, const std::string& name) {
    std::string file = kind == FileKind::map ? exit_file(name) : name;
    std::ranges::replace(file, '\\', '/');
    const fs::path path = fs::absolute(images.path_of(file));
    std::error_code ignored;
    if (images.holds(name) || kind == FileKind::script ||
        (kind == FileKind::map && !fs::exists(path, ignored))) {
        return name;
    }
    // The last part keeps its letter case, so that a model's name and its edits' stay alike.
    return (fs::weakly_canonical(path.parent_path(), ignored) / fs::path(file).filename())
        .generic_string();
}

std::optional<Message> try_reading(const ImageSource& images, FileKind kind,
                                   const std::string& name, Vec3* size) {
    const std::vector<std::string> frames = images.sequence_of(name);
    const fs::path path = images.path_of(frames.empty() ? name : frames.front());
    std::vector<Message> messages;
    const Report report(messages, path);
    std::error_code ignored;
    Vec3 measured;
    if (!fs::is_regular_file(path, ignored)) {
        report.error(0, "there is no such file");
    } else if (std::string cause; kind == FileKind::image) {
        const std::optional<Image> image = read_image(path, cause);
        measured = image ? Vec3{1.0 * image->width, 1.0 * image->height} : Vec3{};
        if (!image) {
            report.error(0, "{}", cause);
        }
    } else if (kind == FileKind::sound) {
        Materials materials;
        Map map;
        map.sounds["sound"].file = name;
        load_sounds(map, images, report, materials);
    } else if (kind == FileKind::model && !is_model_path(path)) {
        report.error(0, "it is not a kind of model that Lintel reads");
    } else if (kind == FileKind::model) {
        Materials materials;
        if (const std::optional<Model> model =
                import_model(path, {.scale = scale_range.low}, materials, report)) {
            measured = (model->bounds.high - model->bounds.low) * (1 / scale_range.low);
        }
    }
    if (size != nullptr) {
        *size = measured;
    }
    if (messages.empty()) {
        return std::nullopt;
    }
    Message gravest = std::ranges::max(messages, {}, &Message::severity);
    gravest.file = fs::path(gravest.file).filename().string();
    return gravest;
}

} // namespace lintel::edit
