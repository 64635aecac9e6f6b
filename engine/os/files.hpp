// The file operations that the standard library lacks: atomic replacement, syncing and locking.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace lintel::os {

/// The longest name of a file, without its folder.
constexpr std::size_t max_name_bytes = 255;

/// Gives `file_too_large` if the file has more than `max_bytes`.
std::error_code read_file(const std::filesystem::path& path, std::size_t max_bytes,
                          std::string& bytes);

/// Writes `draft`, syncs it and renames it to `path`, so that a crash leaves the old file or the
/// new one. The file keeps its permissions. `path` must not be a symbolic link.
std::error_code replace_file(const std::filesystem::path& path, const std::filesystem::path& draft,
                             std::string_view bytes);

/// For a device or a pipe, which cannot be replaced.
std::error_code write_to_device(const std::filesystem::path& path, std::string_view bytes);

/// Gives the reason if this process may not write to the file or the folder.
std::error_code check_writable(const std::filesystem::path& path);

/// An open file or folder, which is closed with it.
class Handle {
public:
    Handle() = default;
    ~Handle();
    Handle(Handle&& other) noexcept;
    Handle& operator=(Handle&& other) noexcept;
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    /// Opens an existing file for write_at(). The handle is empty on failure.
    static Handle for_writing(const std::filesystem::path& path);

    /// Holds a lock until the handle is closed or its process ends. The handle is empty if another
    /// has the lock.
    static Handle locking_folder(const std::filesystem::path& folder);

    [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }

    [[nodiscard]] std::error_code write_at(std::size_t offset, std::string_view bytes) const;
    [[nodiscard]] std::error_code truncate(std::size_t size) const;

    /// Waits until all that was written is on the disk.
    [[nodiscard]] std::error_code sync() const;

private:
    explicit Handle(int descriptor) : descriptor_(descriptor) {}

    int descriptor_ = -1;
};

} // namespace lintel::os
