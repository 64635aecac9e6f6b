// Reads and writes whole files, and turns the system's errors into messages.
#include "core/file.hpp"

#include "core/text.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

#include <xxhash.h>

#include <set>

namespace lintel {

std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes,
                                     const Report& report) {
    std::string bytes;
    const std::error_code error = os::read_file(path, max_bytes, bytes);
    if (error == std::errc::file_too_large) {
        report.about(path).error(0, "the file is larger than the limit of {} MiB",
                                 max_bytes / mebibyte);
    } else if (error) {
        report.about(path).error(0, "cannot read the file: {}", error.message());
    }
    return error ? std::nullopt : std::optional(std::move(bytes));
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
    std::string name = path.filename().string();
    if (name.size() + suffix.size() > os::max_name_bytes) {
        const std::string mark = fmt::format("~{}", hash_of_bytes(name));
        std::size_t kept = os::max_name_bytes - suffix.size() - mark.size();
        while (kept > 0 && (static_cast<unsigned char>(name[kept]) & 0xc0U) == 0x80U) {
            --kept; // Not in the middle of a UTF-8 character.
        }
        name = name.substr(0, kept) + mark;
    }
    return path.parent_path() / name.append(suffix);
}

bool write_file(const std::filesystem::path& path, std::string_view bytes, const Report& report) {
    std::error_code error;
    if (is_special_file(path) || std::filesystem::is_directory(path, error)) {
        error = os::write_to_device(path, bytes);
    } else {
        const std::filesystem::path target = link_target(path);
        const std::string suffix = fmt::format(".{}.tmp", os::process_id());
        error = os::replace_file(target, with_suffix(target, suffix), bytes);
    }
    if (error) {
        report.about(path).error(0, "cannot write the file: {}", error.message());
    }
    return !error;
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
