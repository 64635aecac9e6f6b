// Copies an export's files, and packs them with libzip.
#include "export/parcel.hpp"

#include "asset/file_copier.hpp"
#include "core/file.hpp"

#include <zip.h>

#include <memory>

namespace lintel {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_parcel_file_bytes = 2047 * mebibyte;

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

Archive open_archive(const fs::path& path, int flags) {
    return {zip_open(path.string().c_str(), flags, nullptr), zip_discard};
}

bool add_to_archive(zip_t* archive, const std::string& name, const ParcelFile& file) {
    constexpr zip_uint16_t first_day_of_1980 = 0x21;
    zip_source_t* const source =
        file.from.empty() ? zip_source_buffer(archive, file.bytes.data(), file.bytes.size(), 0)
                          : zip_source_file(archive, file.from.string().c_str(), 0, 0);
    const zip_int64_t added =
        source != nullptr ? zip_file_add(archive, name.c_str(), source, 0) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    const auto index = static_cast<zip_uint64_t>(added);
    const zip_uint32_t mode = file.is_program ? 0100755 : 0100644;
    return zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, mode << 16U) == 0 &&
           zip_file_set_dostime(archive, index, 0, first_day_of_1980, 0) == 0 &&
           zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 9) == 0;
}

} // namespace

void add_folder(Parcel& parcel, const fs::path& folder, const std::string& prefix) {
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file() && name_inside(folder, link_target(entry->path()))) {
            const bool is_program =
                (entry->status().permissions() & fs::perms::owner_exec) != fs::perms::none;
            parcel[prefix + entry->path().lexically_relative(folder).generic_string()] = {
                entry->path(), "", is_program};
        }
    }
}

std::optional<std::string> bytes_of(const ParcelFile& file, const Report& report) {
    return file.from.empty() ? file.bytes
                             : read_file(file.from, max_parcel_file_bytes, report.about(file.from));
}

bool write_parcel(const Parcel& parcel, const fs::path& folder, const Report& report) {
    for (const auto& [name, file] : parcel) {
        const fs::path path = folder / name;
        const std::optional<std::string> bytes = bytes_of(file, report);
        if (!bytes || !make_folder(path.parent_path(), report) ||
            !write_file(path, *bytes, report.about(path))) {
            return false;
        }
        if (file.is_program) {
            fs::permissions(path,
                            fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                            fs::perm_options::add);
        }
    }
    return true;
}

bool write_zip(const Parcel& parcel, const fs::path& path, const Report& report) {
    Archive archive = open_archive(path, ZIP_CREATE | ZIP_EXCL);
    const auto add = [&](const auto& entry) {
        return add_to_archive(archive.get(), entry.first, entry.second);
    };
    if (!archive || !std::ranges::all_of(parcel, add) || zip_close(archive.get()) != 0) {
        report.about(path).error(0, "cannot write the archive: {}",
                                 archive ? zip_strerror(archive.get()) : "it cannot be made");
        return false;
    }
    std::ignore = archive.release(); // Closing has freed it.
    return true;
}

std::optional<Parcel> read_zip(const fs::path& path) {
    const Archive archive = open_archive(path, ZIP_RDONLY);
    if (!archive) {
        return std::nullopt;
    }
    Parcel parcel;
    std::uint64_t room = max_parcel_file_bytes;
    for (zip_stat_t entry; zip_stat_index(archive.get(), parcel.size(), 0, &entry) == 0;
         room -= entry.size) {
        const fs::path name = fs::path(entry.name).lexically_normal();
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
            zip_fopen_index(archive.get(), entry.index, 0), zip_fclose);
        if (!file || entry.size > room || name.empty() || name.has_root_path() ||
            *name.begin() == ".." || parcel.contains(entry.name)) {
            return std::nullopt;
        }
        std::string& bytes = parcel[entry.name].bytes;
        bytes.resize(static_cast<std::size_t>(entry.size));
        if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
            return std::nullopt;
        }
    }
    return parcel;
}

} // namespace lintel
