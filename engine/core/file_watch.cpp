// Detects file changes by polling modification times and sizes, which works however an editor
// replaces the file.
#include "core/file_watch.hpp"

#include <utility>

namespace lintel {

FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& path) {
    std::error_code missing;
    return {std::filesystem::last_write_time(path, missing),
            std::filesystem::file_size(path, missing)};
}

void FileWatch::add(const std::filesystem::path& path) {
    if (!stamps_.contains(path)) {
        stamps_[path] = stamp_of(path);
    }
}

bool FileWatch::has_changed() {
    bool differs = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stamp_of(path);
        differs = std::exchange(stamp, now) != now || differs;
    }
    return std::exchange(is_changing_, differs) && !differs;
}

} // namespace lintel
