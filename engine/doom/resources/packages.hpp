// PK3s and folders: trees of files, whose top folders are Doom's namespaces.
#pragma once

#include "doom/resources/lump.hpp"

#include <memory>

namespace lintel {

/// An archive may unpack to this much, and so many times its own size besides. More is a zip bomb.
constexpr std::size_t free_unpacked_bytes = 64 * mebibyte;
constexpr std::size_t max_unpacking_ratio = 100;

/// These read only the list of files. `allowance` is how many bytes may still be unpacked, and the
/// archive's are taken from it. Null after an error.
std::unique_ptr<LumpSource> open_zip(const std::filesystem::path& path, std::uint64_t& allowance,
                                     const Report& report);
std::unique_ptr<LumpSource> open_zip_bytes(std::string bytes, std::uint64_t& allowance,
                                           const Report& report);
std::unique_ptr<LumpSource> open_folder(const std::filesystem::path& path, const Report& report);

} // namespace lintel
