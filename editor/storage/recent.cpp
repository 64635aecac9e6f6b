// Reads and writes the list of recent files. recent.toml is read again before each change, as
// several editors may be open.
#include "storage/recent.hpp"

#include "core/file.hpp"
#include "core/text.hpp"
#include "core/toml_reader.hpp"
#include "core/utf8.hpp"
#include "os/folders.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

constexpr int recent_format = 1;
constexpr std::size_t most_recent_files = 10;

} // namespace

std::filesystem::path state_folder() {
    return os::user_folder(os::UserFolder::state);
}

std::vector<std::filesystem::path> recent_files(const std::filesystem::path& state) {
    std::vector<Message> ignored;
    const Report report(ignored, "");
    std::vector<std::filesystem::path> files;
    if (const std::optional<std::string> text =
            read_file(state / "recent.toml", mebibyte, report)) {
        TableReader::read_document(*text, recent_format, report, [&](TableReader& table) {
            for (const Value& item : table.optional("files").list()) {
                files.emplace_back(unescape_bytes(item.text().value_or("")));
            }
        });
    }
    return files;
}

void remember_file(const std::filesystem::path& state, const std::filesystem::path& file) {
    std::vector<std::filesystem::path> files = recent_files(state);
    std::erase(files, file);
    files.insert(files.begin(), file);
    files.resize(std::min(files.size(), most_recent_files));
    std::string text = fmt::format("format = {}\nfiles = [\n", recent_format);
    for (const std::filesystem::path& each : files) {
        text += fmt::format("    {},\n", quote(escape_bytes(each.generic_string())));
    }
    std::vector<Message> ignored;
    const Report report(ignored, "");
    static_cast<void>(make_folder(state, report) &&
                      write_file(state / "recent.toml", text + "]\n", report));
}

} // namespace lintel::edit
