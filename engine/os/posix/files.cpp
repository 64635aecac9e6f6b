// Implements os/files.hpp with POSIX calls.
#include "os/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <utility>

namespace lintel::os {
namespace {

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

/// The cause of the last call's failure, or no error if it succeeded.
std::error_code error_unless(bool has_succeeded) {
    return has_succeeded ? std::error_code{} : std::error_code{errno, std::generic_category()};
}

bool write_all(const File& file, std::string_view bytes) {
    return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
           std::fflush(file.get()) == 0;
}

/// Makes a rename durable. The file is whole either way, so a failure here is not an error.
void sync_folder(const std::filesystem::path& folder) {
    const int descriptor = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
}

} // namespace

std::error_code read_file(const std::filesystem::path& path, std::size_t max_bytes,
                          std::string& bytes) {
    const File file(std::fopen(path.c_str(), "rbe"));
    if (!file) {
        return error_unless(false);
    }
    struct stat status{};
    const std::size_t stated_size =
        ::fstat(::fileno(file.get()), &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
    bytes.reserve(stated_size <= max_bytes ? stated_size : 0);
    std::array<char, 65536> block{};
    while (std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (stated_size > max_bytes || bytes.size() > max_bytes) {
            return std::make_error_code(std::errc::file_too_large);
        }
    }
    return error_unless(std::ferror(file.get()) == 0);
}

std::error_code replace_file(const std::filesystem::path& path, const std::filesystem::path& draft,
                             std::string_view bytes) {
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) {
        return error_unless(false); // A loop of links, for example, which a rename would replace.
    }
    if (const std::error_code error = exists ? check_writable(path) : std::error_code{}) {
        return error; // A rename would succeed even though the file is read-only.
    }
    std::error_code ignored;
    std::filesystem::remove(draft, ignored); // A link of that name must not be followed.
    const File file(std::fopen(draft.c_str(), "wbxe"));
    if (file && exists) {
        ::fchmod(::fileno(file.get()), old.st_mode);
    }
    if (const std::error_code error =
            error_unless(write_all(file, bytes) && ::fsync(::fileno(file.get())) == 0 &&
                         std::rename(draft.c_str(), path.c_str()) == 0)) {
        std::filesystem::remove(draft, ignored);
        return error;
    }
    sync_folder(path.parent_path());
    return {};
}

std::error_code write_to_device(const std::filesystem::path& path, std::string_view bytes) {
    const File device(std::fopen(path.c_str(), "wbe"));
    return error_unless(write_all(device, bytes));
}

std::error_code check_writable(const std::filesystem::path& path) {
    return error_unless(::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0);
}

Handle::~Handle() {
    if (is_open()) {
        ::close(descriptor_);
    }
}

Handle::Handle(Handle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

Handle& Handle::operator=(Handle&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

Handle Handle::for_writing(const std::filesystem::path& path) {
    return Handle(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
}

Handle Handle::locking_folder(const std::filesystem::path& folder) {
    Handle handle(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
    const bool is_locked = handle.is_open() && ::flock(handle.descriptor_, LOCK_EX | LOCK_NB) == 0;
    return is_locked ? std::move(handle) : Handle{};
}

std::error_code Handle::write_at(std::size_t offset, std::string_view bytes) const {
    errno = ENOSPC; // A short write does not set it.
    return error_unless(::pwrite(descriptor_, bytes.data(), bytes.size(),
                                 static_cast<off_t>(offset)) == std::ssize(bytes));
}

std::error_code Handle::truncate(std::size_t size) const {
    return error_unless(::ftruncate(descriptor_, static_cast<off_t>(size)) == 0);
}

std::error_code Handle::sync() const {
    return error_unless(::fsync(descriptor_) == 0);
}

} // namespace lintel::os
