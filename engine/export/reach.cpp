// Follows exits. A script's are known by its texts, since only playing would tell for certain.
#include "export/reach.hpp"

#include "campaign/load.hpp"
#include "core/text.hpp"
#include "map/named_files.hpp"
#include "map/sector_file.hpp"

namespace lintel {
namespace {

namespace fs = std::filesystem;

bool is_a_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

struct ScriptExits {
    std::set<std::string> named; ///< Given to lintel.exit as they stand.
    std::set<std::string> texts; ///< Every text in quotes.
    bool is_worked_out = false;  ///< Some exit's name is.

    void read_line(std::string_view line) {
        constexpr std::string_view call = "lintel.exit";
        bool is_in_call = false;
        while (!line.empty() && !line.starts_with("--")) {
            const bool is_text = line.front() == '"' || line.front() == '\'';
            const std::size_t end =
                is_text ? std::min(line.find(line.front(), 1), line.size() - 1) : 0;
            const std::string_view rest = line.substr(end + 1);
            const bool is_whole =
                is_text &&
                !rest.substr(std::min(rest.find_first_not_of(' '), rest.size())).starts_with("..");
            if (is_text) {
                (is_in_call && is_whole ? named : texts).emplace(line.substr(1, end - 1));
            }
            if (is_in_call && line.front() != ' ' && line.front() != '(') {
                is_worked_out = is_worked_out || (!is_whole && line.front() != ')');
                is_in_call = false;
            }
            is_in_call = is_in_call || line.starts_with(call);
            line = line.starts_with(call) ? line.substr(call.size()) : rest;
        }
        is_worked_out = is_worked_out || is_in_call;
    }

    void read(const fs::path& script, const Report& report) {
        const std::string text =
            read_file(script, max_sector_file_bytes, report.about(script)).value_or("");
        for (std::size_t start = 0; start < text.size();) {
            const std::size_t end = std::min(text.find('\n', start), text.size());
            read_line(std::string_view(text).substr(start, end - start));
            start = end + 1;
        }
    }
};

std::vector<fs::path> maps_after(const fs::path& path, const LoadedLevel& level, bool has_module,
                                 const Report& report) {
    ScriptExits exits{.is_worked_out = has_module};
    for (const fs::path& file : level.materials.files) {
        if (lowercase(file.extension().string()) == ".lua" && is_a_file(file)) {
            exits.read(file, report);
        }
    }
    for_each_file(*level.map, [&](FileKind kind, const std::string& name) {
        if (kind == FileKind::map) {
            exits.named.insert(name);
        }
    });
    exits.named.erase("");
    exits.texts.insert(exits.named.begin(), exits.named.end());
    std::vector<fs::path> maps;
    for (const std::string& name : exits.texts) {
        if (const fs::path next = address_after({path}, name).path; is_a_file(next)) {
            maps.push_back(next);
        } else if (exits.named.contains(name)) {
            report.error(0, "an exit leads to {}, and there is no such file",
                         quote(exit_file(name)));
        }
    }
    if (exits.is_worked_out) {
        report.note(0,
                    "its code chooses its exits as it runs, so every map in its folder is taken");
        for (const fs::path& file : FileSet(fs::directory_iterator(path.parent_path()), {})) {
            const std::string name = lowercase(file.filename().string());
            if (name.ends_with(".sectors") && !name.ends_with(".prefab.sectors") &&
                is_a_file(file)) {
                maps.push_back(file);
            }
        }
    }
    return maps;
}

} // namespace

GameFiles files_in_reach(const MapAddress& start, bool has_module,
                         FunctionRef<void(LoadedLevel&)> visit, const Report& report) {
    GameFiles game;
    std::vector waiting{start.path};
    FileSet seen{start.path};
    for (std::size_t next = 0; next < waiting.size() && !report.has_errors(); ++next) {
        const fs::path path = waiting[next];
        const Report own = report.about(path);
        std::optional<LoadedLevel> level = load_level({path, start.wad}, own);
        if (!level) {
            break;
        }
        const Materials& materials = level->materials;
        for (const fs::path& file : materials.lost_files) {
            own.error(0, "a model needs {}, and there is no such file",
                      quote(file.generic_string()));
        }
        std::ranges::copy_if(materials.files, std::inserter(game.files, game.files.end()),
                             is_a_file);
        if (const std::shared_ptr<const AssetPack>& pack = materials.definitions->pack) {
            std::ranges::copy(pack->sources(), std::inserter(game.wads, game.wads.end()));
        }
        if (!is_wad_path(path)) {
            game.maps.push_back(path);
            for (const fs::path& later : maps_after(path, *level, has_module, own)) {
                waiting.insert(waiting.end(), seen.insert(later.lexically_normal()).second ? 1 : 0,
                               later.lexically_normal());
            }
        }
        visit(*level);
    }
    return game;
}

} // namespace lintel
