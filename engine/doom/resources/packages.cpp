// Lists the files of a zip archive or a folder, and gives each a lump's name and namespace.
#include "doom/resources/packages.hpp"

#include "doom/bytes.hpp"
#include "doom/resources/file_kinds.hpp"

#include <zip.h>

#include <algorithm>
#include <fstream>

namespace lintel {
namespace {

namespace fs = std::filesystem;

/// The last three are those of a DeuTex source tree.
constexpr auto folder_spaces =
    std::to_array<std::pair<std::string_view, LumpSpace>>({{"flats", LumpSpace::flats},
                                                           {"sprites", LumpSpace::sprites},
                                                           {"patches", LumpSpace::patches},
                                                           {"textures", LumpSpace::textures},
                                                           {"hires", LumpSpace::hires},
                                                           {"colormaps", LumpSpace::colormaps},
                                                           {"graphics", LumpSpace::graphics},
                                                           {"music", LumpSpace::music},
                                                           {"sounds", LumpSpace::sounds},
                                                           {"maps", LumpSpace::maps},
                                                           {"levels", LumpSpace::maps},
                                                           {"musics", LumpSpace::music},
                                                           {"lumps", LumpSpace::global}});

std::string_view top_folder_of(std::string_view path) {
    return path.substr(0, path.find('/') == std::string_view::npos ? 0 : path.find('/'));
}

/// What lies beside a mod's pictures: artists' own files, and notes.
constexpr auto work_files = std::to_array<std::string_view>(
    {".psd", ".xcf", ".kra", ".ase", ".aseprite", ".pdn", ".txt", ".md", ".db", ".bak", ".zip"});

LumpSpace space_of(std::string_view path) {

    const std::string_view folder = top_folder_of(path);
    const auto found =
        std::ranges::find(folder_spaces, folder, &std::pair<std::string_view, LumpSpace>::first);
    if (found == folder_spaces.end()) {
        return folder.empty() ? LumpSpace::global : LumpSpace::other;
    }
    const bool is_for_people =
        found->second != LumpSpace::global &&
        std::ranges::any_of(work_files, [&](std::string_view end) { return path.ends_with(end); });
    if (is_for_people || !unread_picture_format(path).empty()) {
        return LumpSpace::other;
    }
    return found->second != LumpSpace::maps || path.ends_with(".wad") ? found->second
                                                                      : LumpSpace::other;
}

/// An archive that was made from a folder, and not from inside it, has all under that folder's
/// name.
void strip_common_folder(std::vector<LumpEntry>& entries) {
    const std::string folder(entries.empty() ? "" : top_folder_of(entries.front().path));
    const auto is_inside = [&](const LumpEntry& entry) {
        return top_folder_of(entry.path) == folder;
    };
    if (!folder.empty() && folder != "filter" && space_of(folder + "/.wad") == LumpSpace::other &&
        std::ranges::all_of(entries, is_inside)) {
        for (LumpEntry& entry : entries) {
            entry.path.erase(0, folder.size() + 1);
        }
    }
}

/// What is under filter/GAME/ counts as if it were at the top, and wins over that.
void apply_filters(std::vector<LumpEntry>& entries) {
    const auto filtered = std::ranges::stable_partition(entries, [](const LumpEntry& entry) {
        return !entry.path.starts_with("filter/doom") &&
               !entry.path.starts_with("filter/game-doom");
    });
    for (LumpEntry& entry : filtered) {
        entry.path.erase(0, entry.path.find('/', std::string_view("filter/").size()) + 1);
    }
}

void name_entries(std::vector<LumpEntry>& entries) {
    std::erase_if(entries, [](const LumpEntry& entry) {
        return entry.path.starts_with('.') || entry.path.find("/.") != std::string::npos ||
               entry.path.starts_with("__macosx/");
    });
    std::ranges::stable_sort(entries, {}, &LumpEntry::path);
    strip_common_folder(entries);
    apply_filters(entries);
    for (LumpEntry& entry : entries) {
        const std::string file = entry.path.substr(entry.path.rfind('/') + 1);
        entry.space = space_of(entry.path);
        entry.name = ByteReader::clean_name(
            file.substr(0, entry.space == LumpSpace::global ? file.find('.') : file.rfind('.')));
        if (entry.space == LumpSpace::sprites) {
            std::ranges::replace(entry.name, '^', '\\'); // A file's name cannot have the one.
        }
    }
}

bool leaves_archive(const std::string& path) {
    return path.starts_with('/') || (path.size() > 1 && path[1] == ':') ||
           ('/' + path + '/').find("/../") != std::string::npos;
}

class ZipSource final : public LumpSource {
public:
    /// For an archive in memory, which libzip reads where it lies.
    std::string bytes;

    bool open(zip_source_t* source, zip_error_t& error, std::uint64_t& allowance,
              const Report& report) {
        archive_.reset(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error)
                                         : nullptr);
        if (!archive_) {
            report.error(0, "the zip archive cannot be read: {}", zip_error_strerror(&error));
            zip_source_free(source);
        }
        zip_error_fini(&error);
        return archive_ && list(allowance, report);
    }

    std::optional<std::string> read(const LumpEntry& entry, std::size_t count,
                                    std::string& cause) override {
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            zip_fopen_index(archive_.get(), entry.place, 0), zip_fclose);
        if (!file) {
            cause = zip_strerror(archive_.get());
            return std::nullopt;
        }
        std::string data(count, '\0');
        char more = 0; // Reading past the end checks the checksum.
        if (zip_fread(file.get(), data.data(), count) != std::ssize(data) ||
            (count == entry.size && zip_fread(file.get(), &more, 1) != 0)) {
            cause = "it is damaged";
            return std::nullopt;
        }
        return data;
    }

private:
    bool list(std::uint64_t& allowance, const Report& report) {
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
        if (count > max_lumps) {
            report.error(0, "the archive has {} files, and the limit is {}", count, max_lumps);
            return false;
        }
        for (zip_uint64_t i = 0; i < count; ++i) {
            zip_stat_t file{};
            std::string path = zip_stat_index(archive_.get(), i, 0, &file) == 0 ? file.name : "";
            std::ranges::replace(path, '\\', '/');
            if (leaves_archive(path)) {
                report.error(0, "the path {} leads out of the archive", quote(path));
                return false;
            }
            if (file.size > allowance) {
                report.error(0,
                             "it is a zip bomb: at {}, it unpacks to more than the limit of {} MiB "
                             "and {} times its own size",
                             quote(path), free_unpacked_bytes / mebibyte, max_unpacking_ratio);
                return false;
            }
            allowance -= file.size;
            if (!path.empty() && !path.ends_with('/')) {
                entries.push_back(
                    {.path = lowercase(path),
                     .size = slot(std::min<zip_uint64_t>(file.size, max_lump_bytes + 1)),
                     .place = slot(i)});
            }
        }
        name_entries(entries);
        return true;
    }

    std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
};

class FolderSource final : public LumpSource {
public:
    std::vector<fs::path> files;

    std::optional<std::string> read(const LumpEntry& entry, std::size_t count,
                                    std::string& cause) override {
        std::string data(count, '\0');
        if (!std::ifstream(files[entry.place], std::ios::binary)
                 .read(data.data(), std::ssize(data))) {
            cause = "it cannot be read";
            return std::nullopt;
        }
        return data;
    }
};

/// A folder may have come from anyone, and what it holds may be exported with a game.
bool stays_inside(const fs::directory_entry& file, const fs::path& root) {
    std::error_code ignored;
    return !file.is_symlink(ignored) || !leaves_archive(fs::weakly_canonical(file.path(), ignored)
                                                            .lexically_relative(root)
                                                            .generic_string());
}

} // namespace

std::unique_ptr<LumpSource> open_zip(const fs::path& path, std::uint64_t& allowance,
                                     const Report& report) {
    auto zip = std::make_unique<ZipSource>();
    zip_error_t error;
    zip_error_init(&error);
    return zip->open(zip_source_file_create(path.string().c_str(), 0, -1, &error), error, allowance,
                     report)
               ? std::move(zip)
               : nullptr;
}

std::unique_ptr<LumpSource> open_zip_bytes(std::string bytes, std::uint64_t& allowance,
                                           const Report& report) {
    auto zip = std::make_unique<ZipSource>();
    zip->bytes = std::move(bytes);
    zip_error_t error;
    zip_error_init(&error);
    return zip->open(zip_source_buffer_create(zip->bytes.data(), zip->bytes.size(), 0, &error),
                     error, allowance, report)
               ? std::move(zip)
               : nullptr;
}

std::unique_ptr<LumpSource> open_folder(const fs::path& path, const Report& report) {
    auto folder = std::make_unique<FolderSource>();
    std::error_code error;
    const fs::path root = fs::canonical(path, error);
    std::size_t seen = 0;
    for (fs::recursive_directory_iterator file(root, fs::directory_options::skip_permission_denied,
                                               error);
         !error && file != fs::end(file); file.increment(error)) {
        if (++seen > max_lumps) {
            report.error(0, "the folder has more than the limit of {} files", max_lumps);
            return nullptr;
        }
        const std::string name = file->path().lexically_relative(root).generic_string();
        std::error_code ignored;
        if (file->path().filename().string().starts_with('.')) {
            file.disable_recursion_pending();
        } else if (!stays_inside(*file, root)) {
            report.warn(0,
                        "the link {} leads out of the folder, so it was left out; name what it "
                        "leads to with --file",
                        quote(name));
        } else if (file->is_regular_file(ignored)) {
            folder->entries.push_back({.path = lowercase(name),
                                       .size = slot(std::min<std::uintmax_t>(
                                           file->file_size(ignored), max_lump_bytes + 1)),
                                       .place = folder->files.size()});
            folder->files.push_back(file->path());
        }
    }
    if (error) {
        report.error(0, "the folder cannot be read: {}", error.message());
        return nullptr;
    }
    name_entries(folder->entries);
    return folder;
}

} // namespace lintel
