// Rotates a file's backups, and keeps a hand-written version for good.
#include "core/file_backup.hpp"

#include "os/files.hpp"

namespace lintel {
namespace {

bool file_holds(const std::filesystem::path& path, const std::string& text) {
    std::vector<Message> ignored;
    return !is_special_file(path) && read_file(path, text.size(), Report(ignored, "")) == text;
}

bool keep_original(const std::filesystem::path& path, const std::string& text,
                   const Report& report) {
    for (int number = 1;; ++number) {
        const std::filesystem::path name =
            with_suffix(path, number > 1 ? fmt::format(".original{}", number) : ".original");
        std::error_code ignored;
        const bool is_taken = exists(std::filesystem::symlink_status(name, ignored));
        if (is_taken && !file_holds(name, text)) {
            continue;
        }
        report.about(path).note(0, "Its comments and layout are kept in {}.",
                                name.filename().string());
        return is_taken || write_file(name, text, report);
    }
}

bool keep_backup(const std::filesystem::path& path, const std::string& text, const Report& report) {
    const auto name = [&](int number) { return with_suffix(path, fmt::format(".bak{}", number)); };
    if (file_holds(name(1), text)) {
        return true; // From a save that failed.
    }
    // Written first, so that a full disk costs none of the older ones.
    std::error_code ignored;
    std::filesystem::remove(name(0), ignored); // A link of that name must not be followed.
    if (!write_file(name(0), text, report)) {
        return false;
    }
    for (int number = backup_count; number > 0; --number) {
        std::filesystem::rename(name(number - 1), name(number), ignored);
    }
    return true;
}

} // namespace

bool replace_with_backup(const std::filesystem::path& path, const std::string& text,
                         std::size_t max_bytes, FunctionRef<bool(const std::string&)> is_generated,
                         const Report& report) {
    // A read-only file is refused by write_file, and must not push a backup out first.
    if (std::error_code ignored;
        !std::filesystem::is_regular_file(path, ignored) || os::check_writable(path)) {
        return write_file(path, text, report);
    }
    const std::optional<std::string> old = read_file(path, max_bytes, report);
    const bool is_kept = old && (*old == text || old->empty() ||
                                 ((is_generated(*old) || keep_original(path, *old, report)) &&
                                  keep_backup(path, *old, report)));
    return is_kept && write_file(path, text, report);
}

} // namespace lintel
