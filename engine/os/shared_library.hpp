// Loads shared libraries, such as game modules, in a way that lets them be rebuilt while in use.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace lintel::os {

/// The library stays loaded for as long as any copy of this exists.
using SharedLibrary = std::shared_ptr<void>;

/// Loads a library from the bytes of its file. Null on failure, with `cause` set.
SharedLibrary load_library(std::string_view bytes, std::string& cause);

/// Null if the library is null or has no such symbol.
const void* find_symbol(const SharedLibrary& library, const char* name);

/// Whether the file is as a linker at work leaves it: missing, blank or cut short.
bool is_half_built(const std::filesystem::path& path);

} // namespace lintel::os
