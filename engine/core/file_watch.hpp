// Notices when files are saved.
#pragma once

#include <filesystem>
#include <map>

namespace lintel {

class FileWatch {
public:
    /// Starts watching a file, unless it is watched already. It need not exist.
    void add(const std::filesystem::path& path);

    /// True once for each change, at the first call that finds the files have stopped changing. So
    /// a file that is being written is not read too soon.
    bool has_changed();

    /// Whether the last has_changed() saw a change that has not yet settled.
    [[nodiscard]] bool is_changing() const { return is_changing_; }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static Stamp stamp_of(const std::filesystem::path& path);

    std::map<std::filesystem::path, Stamp> stamps_;
    bool is_changing_ = false;
};

} // namespace lintel
