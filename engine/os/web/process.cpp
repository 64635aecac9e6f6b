// Implements os/process.hpp and os/shared_library.hpp for a browser, which has no other programs
// and no libraries.
#include "os/process.hpp"

#include "os/shared_library.hpp"

#include <emscripten/heap.h>
#include <emscripten/threading.h>

#include <algorithm>

namespace lintel::os {

std::vector<std::string> start_program(int count, char** arguments) {
    return {arguments + std::min(count, 1), arguments + count};
}

void show_failure() {}

int process_id() {
    return 1;
}

int usable_cores() {
    constexpr int most = 4; // The page starts its workers beforehand, and has enough for this many.
    return emscripten_has_threading_support() != 0 ? std::min(emscripten_num_logical_cores(), most)
                                                   : 1;
}

void lower_thread_priority() {}

double peak_megabytes() {
    return static_cast<double>(emscripten_get_heap_size()) / 1e6;
}

std::tm local_time(std::time_t time) {
    std::tm local{};
    ::localtime_r(&time, &local);
    return local;
}

bool is_standard_error_a_terminal() {
    return false;
}

SilencedStandardError::SilencedStandardError() : original_(-1) {}
SilencedStandardError::~SilencedStandardError() = default;

SharedLibrary load_library(std::string_view /*bytes*/, std::string& cause) {
    cause = "a browser cannot load game modules";
    return nullptr;
}

SharedLibrary load_installed_library(std::string_view /*name*/, int /*version*/) {
    return nullptr;
}

std::vector<std::filesystem::path> loaded_libraries() {
    return {};
}

const void* find_symbol(const SharedLibrary& /*library*/, const char* /*name*/) {
    return nullptr;
}

bool is_half_built(const std::filesystem::path& /*path*/) {
    return false;
}

} // namespace lintel::os
