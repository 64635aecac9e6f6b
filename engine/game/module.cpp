// The library is loaded from a copy in memory. So a linker may write over the file at any time,
// and the loader cannot mistake a new build for the one that it already has.
#include "game/module.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace lintel {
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

/// Null on failure, with `cause` set.
std::shared_ptr<void> open_library(std::string_view bytes, std::string& cause) {
    const int copy = ::memfd_create("lintel-game", MFD_CLOEXEC);
    const std::string name = fmt::format("/proc/self/fd/{}", copy);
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

} // namespace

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

bool Module::load(const std::filesystem::path& path, const Report& report) {
    const std::optional<std::string> bytes = read_file(path, max_module_bytes, report);
    if (!bytes) {
        return false;
    }
    std::string cause = "it is not a whole shared library";
    const std::shared_ptr<void> library =
        is_whole_library(*bytes, bytes->size()) ? open_library(*bytes, cause) : nullptr;
    const auto symbol = [&](const char* name) {
        return library ? ::dlsym(library.get(), name) : nullptr;
    };
    const auto* const entry = static_cast<const GameModule*>(symbol("lintel_game_module"));
    const auto* const shaders = static_cast<const ShaderModule*>(symbol("lintel_shader_module"));
    if (entry == nullptr && shaders == nullptr) {
        cause = library ? "it has no LINTEL_GAME(State), and no LINTEL_SHADERS" : cause;
    } else if ((entry != nullptr && entry->version > GameModule{}.version) ||
               (shaders != nullptr && shaders->version > ShaderModule{}.version)) {
        cause = "it was built for a later release of Lintel";
    } else if (entry != nullptr && entry->state_size > max_module_state_bytes) {
        cause = fmt::format("its state is over {} MiB", max_module_state_bytes / mebibyte);
    } else {
        if (entry != nullptr) {
            std::vector<std::byte> state(entry->state_size);
            entry->start(state.data());
            std::copy_n(state_.begin(), std::min(state.size(), state_.size()), state.begin());
            state_ = std::move(state);
        }
        library_ = library;
        entry_ = entry;
        shaders_ = shaders != nullptr ? std::span(shaders->shaders, shaders->count)
                                      : std::span<const NamedShader>{};
        return true;
    }
    report.about(path).error(0, "cannot load the game: {}", cause);
    return false;
}

void Module::tick(GameState& play, const Report& report) {
    try {
        if (entry_ != nullptr) {
            host_game(play, [&](Game& game) { entry_->tick(state_.data(), game); });
        }
    } catch (const std::exception& error) {
        entry_ = nullptr;
        report.error(0, "the game has stopped, on an exception: {}", error.what());
    } catch (...) {
        entry_ = nullptr;
        report.error(0, "the game has stopped, on an exception");
    }
}

} // namespace lintel
