// Writes and recovers autosaves. A folder holds map.sectors, an ordinary sector file; origin.toml,
// which names the original and the copies of mesh edits; and pasted/, for images pasted from a WAD.
// Bytes of file names that are not UTF-8 are escaped.
#include "storage/recovery.hpp"

#include "core/text.hpp"
#include "core/toml_reader.hpp"
#include "core/utf8.hpp"
#include "map/sector_file.hpp"
#include "os/process.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <utility>

namespace lintel::edit {
namespace {

namespace fs = std::filesystem;

constexpr int origin_format = 1;
constexpr std::string_view map_name = "map.sectors";
constexpr std::string_view origin_name = "origin.toml";
constexpr std::string_view pasted_name = "pasted";

std::string copy_name(const std::string& edits_file) {
    return fmt::format("{:x}.edits", std::hash<std::string>{}(edits_file));
}

/// Adds the mesh edits to `map`, if there is one.
MapFile read_origin(const fs::path& folder, Map* map = nullptr) {
    std::vector<Message> ignored;
    const Report report(ignored, "");
    MapFile file;
    TableReader::read_document(
        read_file(folder / origin_name, mebibyte, report).value_or(""), origin_format, report,
        [&](TableReader& table) {
            file.path = unescape_bytes(table.optional("path").text().value_or(""));
            file.source = unescape_bytes(table.optional("source").text().value_or(""));
            file.wad.map = table.optional("map").text().value_or("");
            file.wad.iwad = unescape_bytes(table.optional("iwad").text().value_or(""));
            if (const Value files = table.optional("files"); files.is_list()) {
                for (const Value& more : files.list()) {
                    file.wad.files.emplace_back(unescape_bytes(more.text().value_or("")));
                }
            }
            table.optional("edits").table([&](TableReader& copies) {
                copies.each_entry([&](std::string_view name, const Value& copy) {
                    const std::optional<MeshEdits> edits =
                        map != nullptr ? read_mesh_edits(folder / copy.text().value_or(""), report)
                                       : std::nullopt;
                    if (edits) {
                        map->mesh_edits[std::string(name)] = *edits;
                    }
                });
            });
        });
    return file;
}

/// An autosave of format 1 may name the views of a WAD's sprites as images, such as "trooa1.png".
void add_sprite_images(const Map& map, ImageSource& images) {
    constexpr std::size_t rotation_at = 5;
    for (const auto& entry : map.materials) {
        const std::string& name = entry.second.image;
        if (images.pack && name.size() > rotation_at && !images.holds(name)) {
            std::vector<PackedPicture> views =
                images.pack->views(name.substr(0, 4) + '_' + name[4]);
            if (const std::size_t view = slot(std::max(name[rotation_at] - '1', 0));
                view < views.size()) {
                images.held[name] = std::move(views[view].image);
            }
        }
    }
}

} // namespace

Autosave::Autosave(const fs::path& state) {
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    folder_ = state / "recovery" / fmt::format("{}-{}", now, os::process_id());
    std::error_code ignored; // The first write will say why.
    fs::create_directories(folder_, ignored);
    lock_ = os::Handle::locking_folder(folder_);
}

Autosave::~Autosave() {
    writer_.wait();
    std::error_code ignored;
    fs::remove_all(fs::exists(folder_ / map_name, ignored) ? scratch() : folder_, ignored);
}

void Autosave::keep(const MapFile& file, PlanPtr plan) {
    std::string origin =
        fmt::format("format = {}\npath = {}\nsource = {}\nmap = {}\niwad = {}\n", origin_format,
                    quote(file.path.generic_string()), quote(file.source.generic_string()),
                    quote(file.wad.map), quote(file.wad.iwad.generic_string()));
    std::vector<std::string> files(file.wad.files.size());
    std::ranges::transform(file.wad.files, files.begin(),
                           [](const fs::path& more) { return quote(more.generic_string()); });
    origin += files.empty() ? "" : fmt::format("files = [{}]\n", fmt::join(files, ", "));
    writer_.submit([this, origin = std::move(origin), plan = std::move(plan), images = file.images,
                    pasted = file.pasted] { write(origin, plan->map(), *images, pasted); });
}

void Autosave::write(std::string origin, const Map& map, const ImageSource& images,
                     const std::set<std::string>& pasted) {
    std::vector<Message> messages;
    const Report report(messages, "");
    bool is_written = make_folder(folder_, report);
    for (const auto& [name, material] : map.materials) {
        const fs::path path = folder_ / pasted_name / material.image;
        if (std::error_code ignored;
            pasted.contains(material.image) && !fs::exists(path, ignored)) {
            is_written =
                is_written && make_folder(folder_ / pasted_name, report) &&
                write_file(path, encode_png(images.held.at(material.image), Alpha::keep), report);
        }
    }
    origin += "[edits]\n";
    for (const auto& [name, edits] : map.mesh_edits) {
        is_written =
            is_written && write_file(folder_ / copy_name(name), format_mesh_edits(edits), report);
        origin += fmt::format("{} = {}\n", quote(name), quote(copy_name(name)));
    }
    is_written = is_written && write_file(folder_ / origin_name, escape_bytes(origin), report) &&
                 write_file(folder_ / map_name, escape_bytes(format_map(map)), report);
    const std::lock_guard lock(mutex_);
    failure_ = is_written ? std::nullopt : std::optional(to_string(messages.front()));
}

void Autosave::clear() {
    writer_.submit([this] {
        std::error_code ignored;
        fs::remove(folder_ / map_name, ignored);
        fs::remove_all(folder_ / pasted_name, ignored);
    });
    writer_.wait();
}

bool Autosave::flush() {
    writer_.wait();
    const std::lock_guard lock(mutex_);
    return !failure_;
}

std::optional<std::string> Autosave::take_failure() {
    const std::lock_guard lock(mutex_);
    return std::exchange(failure_, std::nullopt);
}

std::string describe(const LostWork& work) {
    const auto time = std::chrono::time_point_cast<std::chrono::seconds>(
        std::chrono::file_clock::to_sys(work.time));
    return fmt::format("{}, from {:%d %b at %H:%M}", work.file.title(),
                       os::local_time(std::chrono::system_clock::to_time_t(time)));
}

std::vector<LostWork> find_lost_work(const fs::path& state) {
    std::vector<LostWork> found;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(state / "recovery", error)) {
        const os::Handle lock = os::Handle::locking_folder(entry.path());
        if (!lock.is_open()) {
            continue;
        }
        const fs::file_time_type time = fs::last_write_time(entry.path() / map_name, error);
        if (!error) {
            found.push_back({entry.path(), read_origin(entry.path()), time});
        } else if (error == std::errc::no_such_file_or_directory) {
            fs::remove_all(entry.path(), error);
        }
    }
    std::ranges::sort(found, std::greater{}, &LostWork::time);
    return found;
}

std::optional<OpenedMap> recover(const LostWork& work, const Report& report) {
    std::vector<Message> ignored;
    const Report quiet(ignored, "");
    std::optional<OpenedMap> recovered = open_map(work.folder / map_name, {}, report);
    if (!recovered) {
        return std::nullopt;
    }
    MapFile& file = recovered->file = read_origin(work.folder, &recovered->map);
    rename_files(recovered->map,
                 [](FileKind, const std::string& name) { return unescape_bytes(name); });
    ImageSource images{file.source.parent_path(), {}};
    if (is_wad_path(file.source)) {
        const std::optional<OpenedMap> wad = open_map(file.source, file.wad, quiet);
        images = wad ? *wad->file.images : images;
        add_sprite_images(recovered->map, images);
    }
    std::error_code error;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(work.folder / pasted_name, error)) {
        std::string cause;
        if (std::optional<Image> image = read_image(entry.path(), cause)) {
            images.held[*file.pasted.insert(entry.path().filename().string()).first] =
                std::move(*image);
        }
    }
    file.images = std::make_shared<ImageSource>(std::move(images));
    // A file that was written after the crash counts as changed on disk for the recovered map.
    if (fs::last_write_time(file.path, error) <= work.time && !error) {
        file.on_disk = read_file(file.path, max_sector_file_bytes, quiet);
    }
    for (const auto& entry : recovered->map.mesh_edits) {
        const fs::path path = file.images->path_of(entry.first);
        const bool is_older = fs::last_write_time(path, error) <= work.time;
        file.saved_edits[entry.first] =
            is_older ? read_mesh_edits(path, quiet).value_or(MeshEdits{}) : MeshEdits{};
    }
    return recovered;
}

void discard(const LostWork& work) {
    std::error_code ignored;
    fs::remove_all(work.folder, ignored);
}

} // namespace lintel::edit
