// Reads files that the user has chosen, and adds them to the map at a size that suits it.
#include "app/resources.hpp"

#include "asset/import/import_model.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "document/edits/definitions.hpp"
#include "document/edits/groups.hpp"
#include "document/edits/materials.hpp"
#include "document/edits/triggers.hpp"
#include "doom/resources/resources.hpp"
#include "storage/prefab.hpp"

#include <fmt/ranges.h>

namespace lintel::edit {
namespace {

constexpr std::array<std::string_view, 4> image_extensions{".png", ".jpg", ".jpeg", ".webp"};
constexpr std::array<std::string_view, 5> sound_extensions{".wav", ".ogg", ".flac", ".mp3",
                                                           ".opus"};

bool has_extension(const std::filesystem::path& path,
                   std::span<const std::string_view> extensions) {
    return std::ranges::count(extensions, lowercase(path.extension().string())) > 0;
}

bool is_folder(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

struct FoundImages {
    std::vector<std::filesystem::path> images;
    std::map<std::string, std::size_t> others; ///< By extension.
};

/// It stops once there are too many. Hidden files and folders are not the user's textures.
void find_images(const std::filesystem::path& folder, FoundImages& found) {
    constexpr std::size_t most_looked_at = 16 * max_images_added;
    const std::size_t first = found.images.size();
    std::error_code error;
    std::size_t seen = 0;
    for (std::filesystem::recursive_directory_iterator
             entry(folder, std::filesystem::directory_options::skip_permission_denied, error),
         end;
         entry != end && !error; entry.increment(error)) {
        if (++seen > most_looked_at || found.images.size() > max_images_added) {
            throw Refusal(fmt::format(
                "That folder has too much in it. At most {} images can be added at once.",
                max_images_added));
        }
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (has_extension(entry->path(), image_extensions)) {
            found.images.push_back(entry->path());
        } else if (!is_folder(entry->path())) {
            ++found.others[lowercase(entry->path().extension().string())];
        }
    }
    std::sort(found.images.begin() + static_cast<std::ptrdiff_t>(first), found.images.end());
}

/// A texel is a unit, as in Doom, unless that would make one repeat larger than a room.
double scale_for_image(Vec2 size) {
    constexpr double largest_repeat = 256;
    constexpr double usual_repeat = 128;
    const double side = std::max(size.x, size.y);
    return side > largest_repeat ? usual_repeat / side : 1;
}

/// The first of the usual units that gives a size in which a player could meet it.
double scale_for_model(const std::filesystem::path& path, double size) {
    constexpr double metre = 32;
    const std::string extension = lowercase(path.extension().string());
    const bool is_in_metres = extension == ".gltf" || extension == ".glb";
    const double own_unit = is_in_metres ? metre : metre / 100;
    if ((is_in_metres || extension == ".fbx") && size * own_unit >= 4 && size * own_unit <= 2048) {
        return own_unit;
    }
    for (const double unit : {1.0, metre, metre / 100, metre / 1000}) {
        if (size * unit >= 8 && size * unit <= 256) {
            return unit;
        }
    }
    return size > 0 ? std::clamp(std::stod(fmt::format("{:.2g}", 64 / size)), scale_range.low,
                                 scale_range.high)
                    : 1;
}

std::string left_out_of(const FoundImages& found, std::span<const std::string> faults) {
    std::vector<std::string> kinds;
    kinds.reserve(found.others.size());
    for (const auto& [extension, count] : found.others) {
        kinds.push_back(fmt::format("{} {}", count,
                                    extension.empty() ? "with no extension" : as_utf8(extension)));
    }
    std::string text = kinds.empty() ? ""
                                     : fmt::format("These files are not PNG, JPEG or WebP: {}.\n",
                                                   fmt::join(kinds, ", "));
    for (const std::string& fault : faults.first(std::min<std::size_t>(faults.size(), 8))) {
        text += fault + '\n';
    }
    return faults.size() > 8 ? fmt::format("{}And {} more.", text, faults.size() - 8) : text;
}

void add_wad_textures(Editor& editor, const std::filesystem::path& path) {
    std::vector<Message> messages;
    const std::optional<std::size_t> count = editor.library.add_wad(path, Report(messages, path));
    if (!count || *count == 0) {
        editor.context.accept(count
                                  ? as_utf8(path.filename().string()) + " has no textures or flats."
                                  : to_string(messages.back()));
        return;
    }
    editor.context.say(fmt::format("The material browser now has the {} of {}.",
                                   counted(*count, "texture"), as_utf8(path.filename().string())));
    editor.layout.wanted_browser = Browsing::materials;
    editor.layout.wanted_category = as_utf8(path.stem().string()) + " walls";
}

/// A folder is a mod if it has Doom's folders. Any other is a folder of images.
bool is_mod(const std::filesystem::path& path) {
    std::error_code ignored;
    const auto has = [&](std::string_view name) {
        return std::filesystem::is_directory(path_in_any_case(path, name), ignored);
    };
    return std::filesystem::is_directory(path, ignored)
               ? has("flats") || has("patches") ||
                     !maps_in(path).value_or(std::vector<std::string>{}).empty()
               : is_wad_path(path);
}

void drop_wad(Editor& editor, const std::filesystem::path& path) {
    const std::optional<std::vector<std::string>> wad = maps_in(path);
    if (wad && wad->empty()) {
        return add_wad_textures(editor, path);
    }
    if (!wad || editor.context.plan().map().sectors.empty()) {
        return editor.files.open(path);
    }
    editor.files.question = {
        "Open it, or take its textures?",
        as_utf8(path.filename().string()) + " has maps.",
        {{"Open a map", [&editor, path] { editor.files.open(path); }},
         {"Add its textures", [&editor, path] { add_wad_textures(editor, path); }},
         {"Cancel"}}};
}

void place_prefab_file(Editor& editor, const std::filesystem::path& path) {
    choose_to_place(editor, {.name = prefab_name(path), .prefab = path});
}

void drop_file(Editor& editor, const std::filesystem::path& path) {
    if (is_mod(path)) {
        drop_wad(editor, path);
    } else if (is_model_path(path)) {
        add_model_file(editor, path);
    } else if (has_extension(path, sound_extensions)) {
        add_sound_file(editor, path);
    } else if (is_prefab_path(path) && !editor.context.plan().map().sectors.empty()) {
        place_prefab_file(editor, path);
    } else if (lowercase(path.extension().string()) == ".sectors") {
        editor.files.open(path);
    } else {
        editor.context.accept(
            fmt::format("{} is not a map, a WAD, a prefab, an image, a model, a sound or a folder.",
                        as_utf8(path.filename().string())));
    }
}

} // namespace

void add_textures(Editor& editor, std::span<const std::filesystem::path> paths) {
    EditorContext& context = editor.context;
    FoundImages found;
    try {
        for (const std::filesystem::path& path : paths) {
            is_folder(path) ? find_images(path, found) : found.images.push_back(path);
        }
    } catch (const Refusal& refusal) {
        context.accept(refusal.what());
        return;
    }
    std::vector<std::pair<std::string, MapMaterial>> materials;
    std::vector<std::string> faults;
    for (const std::filesystem::path& path : found.images) {
        if (const std::optional<AddedFile> file = editor.files.add_file(FileKind::image, path)) {
            materials.emplace_back(
                path.stem().string(),
                MapMaterial{.image = file->name, .scale = scale_for_image(file->size.xy())});
        } else {
            faults.push_back(context.notice.text);
        }
    }
    if (materials.empty()) {
        context.accept(faults.empty() ? "There are no PNG, JPEG or WebP images there."
                                      : faults.front());
        return;
    }

    std::vector<std::string> names;
    const auto edit = [&](Map& map) {
        for (const auto& [name, material] : materials) {
            const auto same =
                std::ranges::find(map.materials, material.image,
                                  [](const auto& entry) { return entry.second.image; });
            names.push_back(same != map.materials.end() ? same->first
                                                        : add_material(map, name, material));
        }
    };
    if (!context.apply("Add " + counted(materials.size(), "texture"), edit)) {
        return;
    }
    context.choose_material(names.front());
    const std::string left_out = left_out_of(found, faults);
    context.say(fmt::format("Added {}. {}",
                            names.size() == 1 ? names.front() : counted(names.size(), "texture"),
                            faults.empty() ? left_out.substr(0, left_out.find('\n')) : ""));
    if (!faults.empty()) {
        editor.files.question = {"Some files were left out", left_out, {{"OK"}}};
    }
}

void add_model_file(Editor& editor, const std::filesystem::path& path) {
    const std::optional<AddedFile> file = editor.files.add_file(FileKind::model, path);
    if (!file) {
        return;
    }
    const double size = std::max({file->size.x, file->size.y, file->size.z});
    const double scale = scale_for_model(path, size);
    std::string name;
    const auto edit = [&](Map& map) {
        const std::size_t known = map.models.size();
        name = add_model(map, path.stem().string(), file->name);
        map.models.at(name).scale = map.models.size() > known ? scale : map.models.at(name).scale;
    };
    if (!editor.context.apply("Add a model", edit)) {
        return;
    }
    choose_to_place(editor, {.name = name, .thing = MapThing{.mesh = name}});
    if (editor.context.accept(file->warning)) {
        const double chosen = editor.context.plan().map().models.at(name).scale;
        editor.context.say(fmt::format("Click to place it. It is {:.0f} units long, at a scale of "
                                       "{}, which the Map panel changes.",
                                       size * chosen, chosen));
    }
}

std::string add_sound_file(Editor& editor, const std::filesystem::path& path) {
    const std::optional<AddedFile> file = editor.files.add_file(FileKind::sound, path);
    std::string name;
    const auto edit = [&](Map& map) {
        name = add_sound(map, path.stem().string(), file.value_or(AddedFile{}).name);
    };
    if (!file || !editor.context.apply("Add a sound", edit)) {
        return "";
    }
    editor.context.say(fmt::format("Added the sound {}. Triggers and emitters list it.", name));
    return name;
}

void drop_files(Editor& editor, std::span<const std::filesystem::path> paths) {
    editor.cancel_gesture();
    std::vector<std::filesystem::path> textures;
    for (const std::filesystem::path& path : paths) {
        is_folder(path) || has_extension(path, image_extensions) ? textures.push_back(path)
                                                                 : drop_file(editor, path);
    }
    if (!textures.empty()) {
        add_textures(editor, textures);
    }
}

void choose_to_place(Editor& editor, const CatalogEntry& entry) {
    if (entry.thing) {
        editor.context.choose_thing(entry);
        editor.use(make_thing_tool);
    } else if (editor.library.choose_prefab(entry)) {
        editor.use(make_prefab_tool);
    }
}

void choose_textures(Editor& editor) {
    const auto take = [&editor](const std::filesystem::path& path) {
        is_mod(path) ? add_wad_textures(editor, path) : add_textures(editor, {&path, 1});
    };
    std::vector<std::string> extensions(image_extensions.begin(), image_extensions.end());
    extensions.insert(extensions.end(), {".wad", ".pk3"});
    editor.files.path_request = {"Add textures: an image, a WAD, a PK3 or a whole folder",
                                 "Add",
                                 editor.files.folder(),
                                 extensions,
                                 take,
                                 true};
}

void choose_model(Editor& editor) {
    editor.files.path_request = {
        "Add a model",
        "Add",
        editor.files.folder(),
        {model_extensions.begin(), model_extensions.end()},
        [&editor](const std::filesystem::path& path) { add_model_file(editor, path); }};
}

void choose_sound(Editor& editor, std::function<void(const std::string&)> then) {
    const auto take = [&editor, then = std::move(then)](const std::filesystem::path& path) {
        if (const std::string name = add_sound_file(editor, path); !name.empty() && then) {
            then(name);
        }
    };
    editor.files.path_request = {"Add a sound",
                                 "Add",
                                 editor.files.folder(),
                                 {sound_extensions.begin(), sound_extensions.end()},
                                 take};
}

void choose_prefab_file(Editor& editor) {
    editor.files.path_request = {
        "Place a prefab, or any map",
        "Place",
        editor.files.folder(),
        {".sectors"},
        [&editor](const std::filesystem::path& path) { place_prefab_file(editor, path); }};
}

void choose_to_save_prefab(Editor& editor) {
    const auto save = [&editor](const std::filesystem::path& path) {
        editor.context.prefab = {};
        editor.library.save_selection(path);
        if (!editor.context.prefab.is_empty()) {
            editor.use(make_prefab_tool);
        }
    };
    const auto take = [&editor, save](std::filesystem::path path) {
        if (!is_prefab_path(path)) {
            path = lowercase(path.extension().string()) == ".sectors" ? path.replace_extension()
                                                                      : path;
            path += prefab_suffix;
        }
        if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
            return save(path);
        }
        editor.files.question = {"Replace the prefab?",
                                 fmt::format("{0} exists. Replacing it keeps it as {0}.bak1.",
                                             as_utf8(path.filename().string())),
                                 {{"Replace", [save, path] { save(path); }}, {"Cancel"}}};
    };
    std::string name = "untitled";
    for (const std::string& group :
         groups_within(editor.context.plan(), editor.context.selection)) {
        const std::string& link = find_group(editor.context.plan().map(), group)->link;
        name = link.empty() ? group : link;
    }
    std::ranges::replace(name, '/', '_');
    editor.files.path_request = {"Save as a prefab",
                                 "Save",
                                 editor.files.folder() / (name + std::string(prefab_suffix)),
                                 {".sectors"},
                                 take};
}

} // namespace lintel::edit
