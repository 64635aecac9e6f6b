// Loads shared libraries, such as game modules, in a way that lets them be rebuilt while in use.
#pragma once

#include <bit>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::os {

/// The library stays loaded for as long as any copy of this exists.
using SharedLibrary = std::shared_ptr<void>;

/// Loads a library from the bytes of its file. Null on failure, with `cause` set.
SharedLibrary load_library(std::string_view bytes, std::string& cause);

/// Null if the library is null or has no such symbol.
const void* find_symbol(const SharedLibrary& library, const char* name);

/// One of the system's, by its plain name and the major version of its interface. Null if it is not
/// installed.
SharedLibrary load_installed_library(std::string_view name, int version);

/// The files of those that this process has loaded. None but on Linux.
std::vector<std::filesystem::path> loaded_libraries();

/// Calls a C function of the library, which must be there. Its pointers may be of any type.
template <class Result, class... Arguments>
#ifdef __clang__
[[clang::no_sanitize("function")]]
#endif
Result call_symbol(const SharedLibrary& library, const char* name, Arguments... arguments) {
    return std::bit_cast<Result (*)(Arguments...)>(find_symbol(library, name))(arguments...);
}

/// Whether the file is as a linker at work leaves it: missing, blank or cut short.
bool is_half_built(const std::filesystem::path& path);

} // namespace lintel::os
