// A folder holds map.sectors, an ordinary sector file, and origin.toml, which says whose it is and
// names the copies of mesh edits.
#include "storage/recovery.hpp"

#include "core/text.hpp"
#include "core/toml_reader.hpp"
#include "map/sector_file.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace lintel::edit {
namespace {

namespace fs = std::filesystem;

constexpr int origin_format = 1;
constexpr std::string_view map_name = "map.sectors";
constexpr std::string_view origin_name = "origin.toml";

/// A descriptor that holds the lock until it is closed or its process ends; -1 if another has it.
int lock_folder(const fs::path& folder) {
    const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && ::flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        ::close(descriptor);
        return -1;
    }
    return descriptor;
}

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
            file.path = table.optional("path").text().value_or("");
            file.source = table.optional("source").text().value_or("");
            file.wad.map = table.optional("map").text().value_or("");
            file.wad.iwad = table.optional("iwad").text().value_or("");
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

} // namespace

Autosave::Autosave(const fs::path& state) {
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    folder_ = state / "recovery" / fmt::format("{}-{}", now, ::getpid());
    std::error_code ignored; // The first write will say why.
    fs::create_directories(folder_, ignored);
    lock_ = lock_folder(folder_);
}

Autosave::~Autosave() {
    writer_.wait();
    std::error_code ignored;
    fs::remove_all(fs::exists(folder_ / map_name, ignored) ? scratch() : folder_, ignored);
    if (lock_ >= 0) {
        ::close(lock_);
    }
}

void Autosave::keep(const MapFile& file, PlanPtr plan) {
    std::string origin =
        fmt::format("format = {}\npath = {}\nsource = {}\nmap = {}\niwad = {}\n", origin_format,
                    quote(file.path.string()), quote(file.source.string()), quote(file.wad.map),
                    quote(file.wad.iwad.string()));
    writer_.submit(
        [this, origin = std::move(origin), plan = std::move(plan)] { write(origin, plan->map()); });
}

void Autosave::write(std::string origin, const Map& map) {
    std::vector<Message> messages;
    const Report report(messages, "");
    bool is_written = make_folder(folder_, report);
    origin += "[edits]\n";
    for (const auto& [name, edits] : map.mesh_edits) {
        is_written =
            is_written && write_file(folder_ / copy_name(name), format_mesh_edits(edits), report);
        origin += fmt::format("{} = {}\n", quote(name), quote(copy_name(name)));
    }
    is_written = is_written && write_file(folder_ / origin_name, origin, report) &&
                 write_file(folder_ / map_name, format_map(map), report);
    const std::lock_guard lock(mutex_);
    failure_ = is_written ? std::nullopt : std::optional(to_string(messages.front()));
}

void Autosave::clear() {
    writer_.submit([this] {
        std::error_code ignored;
        fs::remove(folder_ / map_name, ignored);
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
    const std::time_t time =
        std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(work.time));
    return fmt::format("{}, from {:%d %b at %H:%M}", work.file.title(), fmt::localtime(time));
}

std::vector<LostWork> find_lost_work(const fs::path& state) {
    std::vector<LostWork> found;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(state / "recovery", error)) {
        const int lock = lock_folder(entry.path());
        if (lock < 0) {
            continue;
        }
        const fs::file_time_type time = fs::last_write_time(entry.path() / map_name, error);
        if (!error) {
            found.push_back({entry.path(), read_origin(entry.path()), time});
        } else if (error == std::errc::no_such_file_or_directory) {
            fs::remove_all(entry.path(), error);
        }
        ::close(lock);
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
    file.images = std::make_shared<ImageSource>(ImageSource{file.source.parent_path(), {}});
    if (is_wad_path(file.source)) {
        const std::optional<OpenedMap> wad = open_map(file.source, file.wad, quiet);
        file.images = wad ? wad->file.images : file.images;
    }
    // A file that was written after the crash has changed on disk, as far as this work knows.
    std::error_code error;
    if (fs::last_write_time(file.path, error) <= work.time && !error) {
        file.on_disk = read_file(file.path, max_sector_file_bytes, quiet);
    }
    return recovered;
}

void discard(const LostWork& work) {
    std::error_code ignored;
    fs::remove_all(work.folder, ignored);
}

} // namespace lintel::edit
