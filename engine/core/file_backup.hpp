// Replaces a text file, and keeps what it held.
#pragma once

#include "core/file.hpp"
#include "core/function_ref.hpp"

namespace lintel {

constexpr int backup_count = 5;

/// As write_file, but what was there is first kept as NAME.bak1, and older backups move up. Unless
/// `is_generated` says that Lintel could write the old text again, which it could not if that has
/// comments, it is also kept for good as NAME.original. An old file over `max_bytes` is an error.
[[nodiscard]] bool replace_with_backup(const std::filesystem::path& path, const std::string& text,
                                       std::size_t max_bytes,
                                       FunctionRef<bool(const std::string&)> is_generated,
                                       const Report& report);

} // namespace lintel
