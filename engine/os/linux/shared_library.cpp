// Implements os/shared_library.hpp for Linux. A library is loaded from a copy in memory, so a
// linker may write over its file at any time, and the loader cannot mistake a new build for the old
// one.
#include "os/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace lintel::os {
namespace {

/// The loader would map a file that is cut short, and crash on reading it. `start` is the file's
/// first bytes, or all of them.
bool is_whole_library(std::string_view start, std::uintmax_t size) {
    ElfW(Ehdr) header{};
    if (start.size() < sizeof header || !start.starts_with(ELFMAG)) {
        return false;
    }
    std::memcpy(&header, start.data(), sizeof header);
    return header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize <= size;
}

} // namespace

SharedLibrary load_library(std::string_view bytes, std::string& cause) {
    if (!is_whole_library(bytes, bytes.size())) {
        cause = "it is not a whole shared library";
        return nullptr;
    }
    const int copy = ::memfd_create("lintel-game", MFD_CLOEXEC);
    const std::string name = "/proc/self/fd/" + std::to_string(copy);
    const bool is_copied =
        copy >= 0 && ::write(copy, bytes.data(), bytes.size()) == std::ssize(bytes);
    cause = std::generic_category().message(errno);
    void* const library = is_copied ? ::dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
    if (library == nullptr) {
        cause = is_copied ? ::dlerror() : cause; // NOLINT(concurrency-mt-unsafe): glibc's is safe.
        cause.erase(0, cause.starts_with(name) ? name.size() + 2 : 0);
        ::close(copy);
        return nullptr;
    }
    return {library, [copy, name](void* handle) {
                // The loader goes by name, so one that will not unload must keep its number.
                ::dlclose(handle);
                if (::dlopen(name.c_str(), RTLD_NOW | RTLD_NOLOAD) == nullptr) {
                    ::close(copy);
                }
            }};
}

SharedLibrary load_installed_library(std::string_view name, int version) {
    const std::string file = "lib" + std::string(name) + ".so." + std::to_string(version);
    void* const library = ::dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    return library != nullptr ? SharedLibrary(library, ::dlclose) : nullptr;
}

std::vector<std::filesystem::path> loaded_libraries() {
    std::vector<std::filesystem::path> paths;
    const auto add = [](dl_phdr_info* library, std::size_t, void* list) {
        if (library->dlpi_name[0] == '/') {
            static_cast<decltype(paths)*>(list)->emplace_back(library->dlpi_name);
        }
        return 0;
    };
    ::dl_iterate_phdr(add, &paths);
    return paths;
}

const void* find_symbol(const SharedLibrary& library, const char* name) {
    return library ? ::dlsym(library.get(), name) : nullptr;
}

bool is_half_built(const std::filesystem::path& path) {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(path, missing);
    std::string start(sizeof(ElfW(Ehdr)), '\0');
    if (!missing) {
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    }
    // A linker may write the header last.
    return start[0] == '\0' ||
           (start.starts_with(ELFMAG) && (size < start.size() || !is_whole_library(start, size)));
}

} // namespace lintel::os
