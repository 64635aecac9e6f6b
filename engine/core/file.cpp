// POSIX file access, with errno turned into messages.
#include "core/file.hpp"

#include "core/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <set>

namespace lintel {
namespace {

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::string last_cause() {
    return std::generic_category().message(errno);
}

bool write_all(const File& file, std::string_view bytes) {
    return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
           std::fflush(file.get()) == 0;
}

/// Makes a rename last. The file is whole either way, so a failure here is no error.
void sync_folder(const std::filesystem::path& folder) {
    const int descriptor = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
}

} // namespace

std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes,
                                     const Report& report) {
    const File file(std::fopen(path.c_str(), "rbe"));
    std::string bytes;
    struct stat status{};
    std::size_t stated_size = 0;
    if (file && ::fstat(::fileno(file.get()), &status) == 0) {
        stated_size = static_cast<std::size_t>(status.st_size);
        bytes.reserve(stated_size <= max_bytes ? stated_size : 0);
    }
    std::array<char, 65536> block{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (stated_size > max_bytes || bytes.size() > max_bytes) {
            report.about(path).error(0, "the file is larger than the limit of {} MiB",
                                     max_bytes / mebibyte);
            return std::nullopt;
        }
    }
    if (!file || std::ferror(file.get()) != 0) {
        const std::string cause = last_cause();
        report.about(path).error(0, "cannot read the file: {}", cause);
        return std::nullopt;
    }
    return bytes;
}

std::string hash_of_bytes(std::string_view bytes) {
    return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

bool is_special_file(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
}

std::filesystem::path path_in_any_case(std::filesystem::path folder,
                                       const std::filesystem::path& name) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }
    for (const fs::path& part : name) {
        std::set<fs::path> alike;
        if (!fs::exists(folder / part, error)) {
            const std::string wanted = lowercase(part.string());
            for (fs::directory_iterator entry("." / folder, error), end; entry != end;
                 entry.increment(error)) {
                if (lowercase(entry->path().filename().string()) == wanted) {
                    alike.insert(entry->path().filename());
                }
            }
        }
        folder /= alike.size() == 1 ? *alike.begin() : part;
    }
    return folder;
}

std::filesystem::path link_target(std::filesystem::path path) {
    constexpr int most_links = 40; // As in the kernel.
    std::error_code error;
    for (int links = 0; links < most_links && std::filesystem::is_symlink(path, error); ++links) {
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    }
    return path;
}

std::filesystem::path with_suffix(const std::filesystem::path& path, std::string_view suffix) {
    std::string name = path.filename();
    if (name.size() + suffix.size() > NAME_MAX) {
        const std::string mark = fmt::format("~{}", hash_of_bytes(name));
        std::size_t kept = NAME_MAX - suffix.size() - mark.size();
        while (kept > 0 && (static_cast<unsigned char>(name[kept]) & 0xc0U) == 0x80U) {
            --kept; // Not in the middle of a UTF-8 character.
        }
        name = name.substr(0, kept) + mark;
    }
    return path.parent_path() / name.append(suffix);
}

bool write_file(const std::filesystem::path& path, std::string_view bytes, const Report& report) {
    const auto fail = [&] {
        const std::string cause = last_cause();
        report.about(path).error(0, "cannot write the file: {}", cause);
        return false;
    };
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) {
        return fail(); // A loop of links, for one, which a rename would replace.
    }
    if (exists && !S_ISREG(old.st_mode)) {
        // A device or a pipe is written to, never replaced.
        const File device(std::fopen(path.c_str(), "wbe"));
        return write_all(device, bytes) || fail();
    }
    if (exists && ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) {
        return fail(); // A rename would get round its being read-only.
    }

    std::error_code ignored;
    const std::filesystem::path target = link_target(path);
    const std::filesystem::path draft = with_suffix(target, fmt::format(".{}.tmp", ::getpid()));
    std::filesystem::remove(draft, ignored); // A link of that name must not be followed.
    const File file(std::fopen(draft.c_str(), "wbxe"));
    if (file && exists) {
        ::fchmod(::fileno(file.get()), old.st_mode);
    }
    if (!write_all(file, bytes) || ::fsync(::fileno(file.get())) != 0 ||
        std::rename(draft.c_str(), target.c_str()) != 0) {
        fail();
        std::filesystem::remove(draft, ignored);
        return false;
    }
    sync_folder(target.parent_path());
    return true;
}

std::filesystem::path user_folder(const char* variable, std::string_view usual) {
    const auto from_environment = [](const char* name) {
        const char* const value = std::getenv(name); // NOLINT(concurrency-mt-unsafe)
        return std::filesystem::path(value != nullptr ? value : "");
    };
    const std::filesystem::path chosen = from_environment(variable);
    return std::filesystem::absolute(
        (chosen.is_absolute() ? chosen : from_environment("HOME") / usual) / "lintel");
}

bool make_folder(const std::filesystem::path& path, const Report& report) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) {
        report.about(path).error(0, "cannot make the folder: {}", error.message());
    }
    return !error;
}

} // namespace lintel
