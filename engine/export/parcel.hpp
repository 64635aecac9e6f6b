// The files of an export, and writing them as a folder or an archive.
#pragma once

#include "core/report.hpp"

#include <filesystem>
#include <map>
#include <optional>

namespace lintel {

struct ParcelFile {
    std::filesystem::path from; ///< If it is empty, the file is `bytes`.
    std::string bytes;
    bool is_program = false;
};

/// By their paths in the export, with forward slashes.
using Parcel = std::map<std::string, ParcelFile>;

/// Adds each file under the folder but the hidden ones, and those that a link takes from
/// elsewhere.
void add_folder(Parcel& parcel, const std::filesystem::path& folder, const std::string& prefix);

std::optional<std::string> bytes_of(const ParcelFile& file, const Report& report);

[[nodiscard]] bool write_parcel(const Parcel& parcel, const std::filesystem::path& folder,
                                const Report& report);

/// The same bytes for the same files. The file must not exist yet.
[[nodiscard]] bool write_zip(const Parcel& parcel, const std::filesystem::path& path,
                             const Report& report);

/// Nothing if it is not a zip archive that has all of its files inside one folder.
std::optional<Parcel> read_zip(const std::filesystem::path& path);

} // namespace lintel
