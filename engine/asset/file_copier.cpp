// Copies a map's asset files. Images from a WAD become PNG files; the rest are copied byte for
// byte. A file is copied only if it parses as the kind that the map claims, so a map cannot have
// private files copied.
#include "asset/file_copier.hpp"

#include "asset/import/import_model.hpp"
#include "asset/sound_stream.hpp"
#include "core/utf8.hpp"

#include <fstream>

namespace lintel {
namespace {

namespace fs = std::filesystem;

/// The size limit of the largest kind of file, a model.
constexpr std::size_t max_copied_bytes = 1024 * mebibyte;

/// The files that a model may depend on besides images: material libraries and glTF buffers.
constexpr std::array<std::string_view, 4> side_file_extensions{".mtl", ".bin", ".glbin", ".glbuf"};

/// The maps of one game share their WAD, so this is not named after any of them.
constexpr std::string_view packs_folder = "wad_files";

bool is_wad_file(const fs::path& file) {
    std::string start(4, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start == "IWAD" || start == "PWAD" ||
           (start == "PK\3\4" && lowercase(file.extension().string()).ends_with("pk3"));
}

/// A dangling symbolic link counts as taken.
bool name_is_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

bool is_below(const fs::path& relative) {
    return !relative.empty() && *relative.begin() != "..";
}

/// The files that importing the model reads. Those that it names by absolute path stay absolute;
/// the rest are relative to the model's folder. On failure, sets `cause`.
std::set<fs::path> side_files_of(const fs::path& model, std::string& cause) {
    std::error_code ignored;
    const fs::path folder = fs::canonical(fs::absolute(model).parent_path(), ignored)
                                .lexically_relative(fs::current_path());
    std::vector<Message> messages;
    Materials materials;
    if (!is_model_path(model) ||
        !import_model(folder / model.filename(), {}, materials, Report(messages, ""))) {
        cause = messages.empty() ? "it is not a model" : messages.back().text;
    }
    std::set<fs::path> files;
    for (const fs::path& file : materials.files) {
        const fs::path name =
            file.is_absolute()
                ? file
                : (fs::current_path() / file)
                      .lexically_normal()
                      .lexically_relative((fs::current_path() / folder).lexically_normal());
        if (name == model.filename() || !fs::is_regular_file(file, ignored)) {
            continue;
        }
        const std::string extension = lowercase(file.extension().string());
        if (std::string why;
            std::ranges::count(side_file_extensions, extension) > 0 || read_image(file, why)) {
            files.insert(name);
        } else if (extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
            cause = fmt::format("it draws on {}, which is no image, .mtl or .bin",
                                quote(file.filename().string()));
        }
    }
    return files;
}

} // namespace

std::optional<std::string> name_inside(const fs::path& folder, const fs::path& file) {
    std::error_code ignored;
    const fs::path name =
        (fs::weakly_canonical(fs::absolute(file).parent_path(), ignored) / file.filename())
            .lexically_relative(fs::weakly_canonical(folder, ignored));
    return is_below(name) && is_utf8(name.string()) ? std::optional(name.string()) : std::nullopt;
}

bool is_free_for(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    std::vector<Message> unheard;
    return !name_is_taken(path) || (fs::file_size(path, ignored) == bytes.size() &&
                                    read_file(path, bytes.size(), Report(unheard, "")) == bytes);
}

fs::path numbered_file(fs::path path, int number) {
    if (number > 1) {
        path.replace_filename(fmt::format("{}-{}", number, path.filename().string()));
    }
    return path;
}

FileCopier::FileCopier(const ImageSource& images, const fs::path& output, PlacedImages& placed,
                       const Report& report)
    : images_(images), placed_(placed), report_(report), home_(fs::absolute(output).parent_path()),
      images_folder_(as_utf8(output.stem().string()) + "_images"),
      files_folder_(as_utf8(output.stem().string()) + "_files") {
    std::error_code ignored;
    is_at_home_ = fs::equivalent(home_, "." / images.folder, ignored);
}

void FileCopier::copy_in_place(const fs::path& file) {
    const fs::path folder = fs::absolute("." / images_.folder).lexically_normal();
    const fs::path name = fs::absolute(file).lexically_normal().lexically_relative(folder);
    const std::string bytes = is_below(name) ? read(file) : "";
    if (is_below(name) && is_free_for(home_ / name, bytes)) {
        write(name, bytes);
    } else {
        report_.about(file).warn(0, "the script needs it, and it was not copied: {}",
                                 is_below(name) ? "another file of that name is there"
                                                : "it is outside the map's folder");
    }
}

bool FileCopier::copy_files_of(Map& map, const ScriptFileFinder& find_script_files) {
    if (!map.script.empty() && !is_at_home_ && !placed_.contains(map.script)) {
        std::ranges::for_each(find_script_files(map, images_.folder, report_),
                              [&](const fs::path& file) { copy_in_place(file); });
    }
    for_each_file(map, [&](FileKind kind, std::string& name) {
        if (kind == FileKind::map || kind == FileKind::script || has_failed_) {
            return;
        }
        const std::string key = kind == FileKind::edits ? edits_key(kind, name) : name;
        if (!placed_.contains(key)) {
            placed_.emplace(key, place(kind, name));
        }
        if (kind == FileKind::model) {
            placed_.emplace(edits_key(kind, name),
                            edits_key(kind, placed_.at(key).generic_string()));
        }
        name = placed_.at(key).generic_string();
    });
    return !has_failed_;
}

bool FileCopier::stays(const std::string& name) const {
    return is_at_home_ && fs::path(name).is_relative();
}

std::string FileCopier::left_behind(const fs::path& file, const std::string& cause) const {
    report_.about(file).warn(0, "it was not copied, so the map still needs it there: {}", cause);
    std::error_code ignored;
    return fs::proximate(file, home_, ignored).generic_string();
}

std::string FileCopier::place(FileKind kind, const std::string& name) {
    if (const auto held = images_.held.find(name); held != images_.held.end()) {
        return put(images_folder_ / fs::path(name).filename(),
                   encode_png(held->second, Alpha::keep))
            .generic_string();
    }
    if (const auto held = images_.held_files.find(name); held != images_.held_files.end()) {
        return put(files_folder_ / fs::path(name).filename(), *held->second).generic_string();
    }
    if (images_.holds(name)) {
        return put(fs::path(packs_folder) / name, images_.pack->bytes()).generic_string();
    }
    if (stays(name)) {
        return name;
    }
    const fs::path file = images_.path_of(name);
    const std::vector<std::string> frames =
        kind == FileKind::image ? images_.sequence_of(name) : std::vector<std::string>{};
    std::error_code ignored;
    if (kind != FileKind::edits && frames.empty() && !fs::is_regular_file(file, ignored)) {
        return name; // The checks name what is missing. It must not stop a save.
    }
    if (const std::optional<std::string> inside = name_inside(home_, file)) {
        return *inside;
    }
    std::string cause;
    switch (kind) {
    case FileKind::model:
        return copy_model(name);
    case FileKind::edits:
        return copy_edits(file);
    case FileKind::sound:
        return read_sound(file, cause) ? copy(file, files_folder_) : left_behind(file, cause);
    case FileKind::music:
        return SoundStream::open({file}, cause) ? copy(file, files_folder_)
                                                : left_behind(file, cause);
    case FileKind::wad:
        return is_wad_file(file) ? copy(file, packs_folder)
                                 : left_behind(file, "it is not a WAD or a PK3");
    case FileKind::image:
    case FileKind::map:
    case FileKind::script:
        break;
    }
    const auto is_image = [&](const std::string& frame) {
        return read_image(images_.path_of(frame), cause).has_value();
    };
    if (frames.empty()) {
        return is_image(name) ? copy(file, images_folder_) : left_behind(file, cause);
    }
    return std::ranges::all_of(frames, is_image) ? copy_film(frames) : left_behind(file, cause);
}

std::string FileCopier::copy_film(const std::vector<std::string>& frames) {
    const std::string extension = fs::path(frames.front()).extension().string();
    const auto frame_named = [&](std::size_t number) {
        return fmt::format("{:04}{}", number, extension);
    };
    Group film{.absent = frame_named(frames.size())};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        film.sources[frame_named(i)] = images_.path_of(frames[i]);
    }
    return (put(images_folder_ / "film", film) / ("####" + extension)).generic_string();
}

std::string FileCopier::copy_model(const std::string& name) {
    const fs::path file = images_.path_of(name);
    const fs::path edits = images_.path_of(edits_key(FileKind::model, name));
    std::string cause;
    const std::set<fs::path> side_files = side_files_of(file, cause);
    if (std::vector<Message> messages; !read_mesh_edits(edits, Report(messages, ""))) {
        cause = "its mesh edits cannot be read";
    }
    if (!cause.empty()) {
        return left_behind(file, cause);
    }

    // A side file such as ../textures/wood.png needs the folders above the model too.
    std::error_code ignored;
    const fs::path folder = fs::canonical(fs::absolute(file).parent_path(), ignored);
    fs::path root = folder;
    for (const fs::path& side : side_files) {
        while (side.is_relative() && root.has_relative_path() &&
               !is_below((folder / side).lexically_normal().lexically_relative(root))) {
            root = root.parent_path();
        }
    }
    const auto in_root = [&](const fs::path& relative) {
        return (folder / relative).lexically_normal().lexically_relative(root);
    };
    const fs::path model = in_root(file.filename());
    Group group{{{model, file}}};
    for (const fs::path& side : side_files) {
        // A side file with an absolute path goes beside the model, where the importer looks once
        // that path no longer exists.
        group.sources.emplace(in_root(side.is_absolute() ? side.filename() : side), folder / side);
    }
    if (fs::exists(edits, ignored)) {
        group.sources[model.string() + ".edits"] = edits;
    } else {
        group.absent = model.string() + ".edits";
    }
    return (put(files_folder_ / file.stem(), group) / model).generic_string();
}

std::string FileCopier::copy_edits(const fs::path& file) {
    std::vector<Message> messages;
    if (file.extension() != ".edits" || !read_mesh_edits(file, Report(messages, ""))) {
        return left_behind(file, "it is not a file of mesh edits");
    }
    // An edits file that does not exist yet still needs a unique name.
    return name_is_taken(file)
               ? copy(file, files_folder_)
               : put(files_folder_ / file.filename(), format_mesh_edits({})).generic_string();
}

std::string FileCopier::copy(const fs::path& file, const fs::path& folder) {
    return put(folder / file.filename(), read(file)).generic_string();
}

fs::path FileCopier::put(const fs::path& wanted, const std::string& bytes) {
    int number = 1;
    while (!is_free_for(home_ / numbered_file(wanted, number), bytes)) {
        ++number;
    }
    write(numbered_file(wanted, number), bytes);
    return numbered_file(wanted, number);
}

fs::path FileCopier::put(const fs::path& wanted, const Group& group) {
    const auto is_free = [&](const fs::path& folder) {
        std::error_code ignored;
        if (!fs::is_directory(folder, ignored)) {
            return !name_is_taken(folder);
        }
        return (group.absent.empty() || !name_is_taken(folder / group.absent)) &&
               std::ranges::all_of(group.sources, [&](const auto& entry) {
                   return is_free_for(folder / entry.first, read(entry.second));
               });
    };
    int number = 1;
    while (!is_free(home_ / numbered_file(wanted, number))) {
        ++number;
    }
    for (const auto& [name, source] : group.sources) {
        write(numbered_file(wanted, number) / name, read(source));
    }
    return numbered_file(wanted, number);
}

std::string FileCopier::read(const fs::path& file) {
    std::optional<std::string> bytes =
        has_failed_ ? std::nullopt : read_file(file, max_copied_bytes, report_);
    has_failed_ = !bytes;
    return std::move(bytes).value_or("");
}

void FileCopier::write(const fs::path& name, const std::string& bytes) {
    const fs::path path = home_ / name;
    if (!has_failed_ && !name_is_taken(path)) {
        has_failed_ =
            !make_folder(path.parent_path(), report_) || !write_file(path, bytes, report_);
    }
}

} // namespace lintel
