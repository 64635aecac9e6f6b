// `lintel new`: copies the starter game to a new folder, and names it after that.
#include "setup.hpp"

#include "core/text.hpp"
#include "core/utf8.hpp"

namespace lintel {
namespace {

namespace fs = std::filesystem;

/// As a Lua string. Any byte may be written as three decimal digits.
std::string lua_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        quoted += byte < ' ' || letter == '"' || letter == '\\' ? fmt::format("\\{:03}", byte)
                                                                : std::string(1, letter);
    }
    return quoted + '"';
}

/// The hash keeps two games of one name from sharing their saves.
std::string id_for(const fs::path& folder) {
    constexpr std::size_t longest = 40;
    std::string id = lowercase(folder.filename().string().substr(0, longest));
    std::erase_if(id, [](char letter) {
        return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9');
    });
    return fmt::format(
        "{}-{}", id.empty() ? "game" : id,
        hash_of_bytes(fmt::format("{} {}", folder.string(), std::time(nullptr))).substr(0, 6));
}

std::string with_names(std::string script, const fs::path& folder) {
    for (const auto& [old, own] :
         {std::pair<std::string, std::string>{R"("starter")", id_for(folder)},
          {R"("Starter")", as_utf8(folder.filename().string())}}) {
        if (const std::size_t at = script.find(old); at != std::string::npos) {
            script.replace(at, old.size(), lua_string(own));
        }
    }
    return script;
}

bool copy_into(const fs::path& folder, const fs::path& from, const fs::path& name,
               const Report& report) {
    const std::optional<std::string> bytes = read_file(from, 64 * mebibyte, report);
    return bytes && make_folder((folder / name).parent_path(), report) &&
           write_file(folder / name, name == "game.lua" ? with_names(*bytes, folder) : *bytes,
                      report);
}

} // namespace

ExitStatus run_new(const Options& options) {
    const Console console(options.output);
    const Report& report = console.report();
    const fs::path folder = (fs::absolute(options.output) / "").lexically_normal().parent_path();
    if (std::error_code error; fs::exists(fs::symlink_status(folder, error)) &&
                               (!fs::is_directory(folder, error) || !fs::is_empty(folder, error))) {
        report.error(0, "it is there already, and is not an empty folder; nothing was written");
        return ExitStatus::bad_input;
    }
    const fs::path starter = shipped_maps() / "starter";
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(starter)) {
        if (entry.is_regular_file() &&
            !copy_into(folder, entry.path(), entry.path().lexically_relative(starter), report)) {
            return ExitStatus::bad_input;
        }
    }
    if (!copy_into(folder, shipped_maps() / "scripts/annotations/lintel.lua",
                   "annotations/lintel.lua", report)) {
        return ExitStatus::bad_input;
    }
    const std::string map = printable((options.output / "game.sectors").string());
    fmt::print("Made a game in {}.\n  Play it:          lintel play {}\n  Edit its map:     "
               "lintel-edit {}\n  Edit its script:  {}\n",
               printable(options.output.string()), map, map,
               printable((options.output / "game.lua").string()));
    return ExitStatus::success;
}

} // namespace lintel
