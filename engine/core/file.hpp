// Reading and writing whole files.
#pragma once

#include "core/report.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace lintel {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// The file's bytes, or an error in `report` that gives the cause.
std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes,
                                     const Report& report);

/// Sixteen hexadecimal digits.
std::string hash_of_bytes(std::string_view bytes);

/// A pipe, a device or a socket. A map may not name one, since reading it might never end.
bool is_special_file(const std::filesystem::path& path);

/// `name` in `folder`, as Windows would find it: where a part of it is not there, a file or folder
/// that differs only in letter case stands for it.
std::filesystem::path path_in_any_case(std::filesystem::path folder,
                                       const std::filesystem::path& name);

/// Where a write to `path` lands: past any symbolic links, even to a file that is not there yet.
std::filesystem::path link_target(std::filesystem::path path);

/// `path` with `suffix` added. A name that would be too long is cut short and given a hash.
std::filesystem::path with_suffix(const std::filesystem::path& path, std::string_view suffix);

/// Replaces the file in one step: after a failure or a power cut it is the old or the new, whole.
[[nodiscard]] bool write_file(const std::filesystem::path& path, std::string_view bytes,
                              const Report& report);

/// Makes the folder and any missing parents.
[[nodiscard]] bool make_folder(const std::filesystem::path& path, const Report& report);

} // namespace lintel
