// Implements os/files.hpp for Windows.
#include "os/files.hpp"

#include "os/windows/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <utility>

namespace lintel::os {
namespace {

/// Closes its descriptor.
struct OpenFile {
    OpenFile(const std::filesystem::path& path, int flags) : descriptor(open_file(path, flags)) {}
    ~OpenFile() { descriptor >= 0 ? void(::_close(descriptor)) : void(); }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    static int open_file(const std::filesystem::path& path, int flags, int sharing = _SH_DENYNO) {
        return ::_wsopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, sharing,
                         _S_IREAD | _S_IWRITE);
    }

    const int descriptor;
};

std::error_code errno_unless(bool has_succeeded) {
    return has_succeeded ? std::error_code{} : std::error_code{errno, std::generic_category()};
}

bool write_all(int descriptor, std::string_view bytes) {
    errno = descriptor >= 0 ? ENOSPC : errno; // A short write does not set it.
    return descriptor >= 0 && ::_write(descriptor, bytes.data(),
                                       static_cast<unsigned>(bytes.size())) == std::ssize(bytes);
}

/// A virus scanner or an indexer may hold either file for a moment.
std::error_code move_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    constexpr int most_tries = 20;
    for (int tries = 1; ::MoveFileExW(from.c_str(), to.c_str(),
                                      MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0;
         ++tries) {
        const DWORD cause = ::GetLastError();
        if (tries == most_tries ||
            (cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED)) {
            return error_unless(false);
        }
        ::Sleep(25);
    }
    return {};
}

} // namespace

std::error_code read_file(const std::filesystem::path& path, std::size_t max_bytes,
                          std::string& bytes) {
    const OpenFile file(path, _O_RDONLY);
    if (file.descriptor < 0) {
        return errno_unless(false);
    }
    const auto stated_size =
        static_cast<std::size_t>(std::max(::_filelengthi64(file.descriptor), 0LL));
    bytes.reserve(stated_size <= max_bytes ? stated_size : 0);
    std::array<char, 65536> block{};
    int count = 0;
    while ((count = ::_read(file.descriptor, block.data(), block.size())) > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(count));
        if (stated_size > max_bytes || bytes.size() > max_bytes) {
            return std::make_error_code(std::errc::file_too_large);
        }
    }
    return errno_unless(count == 0);
}

std::error_code replace_file(const std::filesystem::path& path, const std::filesystem::path& draft,
                             std::string_view bytes) {
    std::error_code ignored;
    std::error_code error =
        std::filesystem::exists(path, ignored) ? check_writable(path) : std::error_code{};
    std::filesystem::remove(draft, ignored);
    if (!error) {
        const OpenFile file(draft, _O_WRONLY | _O_CREAT | _O_EXCL);
        error = errno_unless(write_all(file.descriptor, bytes) && ::_commit(file.descriptor) == 0);
    }
    error = error ? error : move_over(draft, path);
    std::filesystem::remove(draft, ignored);
    return error;
}

std::error_code write_to_device(const std::filesystem::path& path, std::string_view bytes) {
    const OpenFile device(path, _O_WRONLY);
    return errno_unless(write_all(device.descriptor, bytes));
}

std::error_code check_writable(const std::filesystem::path& path) {
    constexpr int for_writing = 2;
    return errno_unless(::_waccess(path.c_str(), for_writing) == 0);
}

Handle::~Handle() {
    if (is_open()) {
        ::_close(descriptor_);
    }
}

Handle::Handle(Handle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

Handle& Handle::operator=(Handle&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

Handle Handle::for_writing(const std::filesystem::path& path) {
    return Handle(OpenFile::open_file(path, _O_WRONLY));
}

/// The lock is a file beside the folder, so the folder can be removed while it is held.
Handle Handle::locking_folder(const std::filesystem::path& folder) {
    return Handle(OpenFile::open_file(std::filesystem::path(folder) += ".lock",
                                      _O_RDWR | _O_CREAT | _O_TEMPORARY, _SH_DENYRW));
}

std::error_code Handle::write_at(std::size_t offset, std::string_view bytes) const {
    return errno_unless(::_lseeki64(descriptor_, static_cast<std::int64_t>(offset), SEEK_SET) >=
                            0 &&
                        write_all(descriptor_, bytes));
}

std::error_code Handle::truncate(std::size_t size) const {
    return {::_chsize_s(descriptor_, static_cast<std::int64_t>(size)), std::generic_category()};
}

std::error_code Handle::sync() const {
    return errno_unless(::_commit(descriptor_) == 0);
}

} // namespace lintel::os
