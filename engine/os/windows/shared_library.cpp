// Implements os/shared_library.hpp for Windows, where only installed libraries are loaded.
#include "os/shared_library.hpp"

#include "os/windows/system.hpp"

namespace lintel::os {

SharedLibrary load_library(std::string_view /*bytes*/, std::string& cause) {
    cause = "game modules run only on Linux";
    return nullptr;
}

SharedLibrary load_installed_library(std::string_view name, int version) {
    const std::filesystem::path file =
        "lib" + std::string(name) + '-' + std::to_string(version) + ".dll";
    HMODULE library = ::LoadLibraryExW(file.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return library != nullptr ? SharedLibrary(library, [](void* /*handle*/) {}) : nullptr;
}

std::vector<std::filesystem::path> loaded_libraries() {
    return {};
}

const void* find_symbol(const SharedLibrary& library, const char* name) {
    return library ? std::bit_cast<const void*>(
                         ::GetProcAddress(static_cast<HMODULE>(library.get()), name))
                   : nullptr;
}

bool is_half_built(const std::filesystem::path& /*path*/) {
    return false;
}

} // namespace lintel::os
