// Files keep their places relative to each other, so maps and scripts are copied as they are. Only
// a map that names a file by its whole path is written anew.
#include "export/game_parcel.hpp"

#include "asset/file_copier.hpp"
#include "campaign/load.hpp"
#include "core/text.hpp"
#include "export/notices.hpp"
#include "export/reach.hpp"
#include "map/named_files.hpp"
#include "map/sector_file.hpp"
#include "os/folders.hpp"

#include <ranges>

namespace lintel {
namespace {

namespace fs = std::filesystem;

fs::path whole_path(const fs::path& path) {
    return fs::absolute(path).lexically_normal();
}

bool is_under(const fs::path& folder, const fs::path& file) {
    const fs::path name = file.lexically_normal().lexically_relative(folder);
    return !name.empty() && *name.begin() != "..";
}

/// Says where each file goes. The export never shows the path to the game's folder.
class GameLayout {
public:
    GameLayout(const GameFiles& game, const std::map<fs::path, Map>& maps)
        : root_(game.maps.front().parent_path()) {
        const fs::path first = root_;
        for (const auto& entry : maps) {
            for_each_file(entry.second, [&](FileKind, const std::string& name) {
                if (fs::path(name).is_absolute() && !is_under(first, name)) {
                    outside_.emplace(whole_path(name).parent_path(),
                                     fmt::format("outside-{}/", outside_.size() + 1));
                }
            });
        }
        FileSet files = game.files;
        files.insert(game.maps.begin(), game.maps.end());
        for (const fs::path& file : files) {
            const auto holds_it = [&](const auto& entry) { return is_under(entry.first, file); };
            while (!is_under(root_, file) && std::ranges::none_of(outside_, holds_it) &&
                   root_.has_relative_path()) {
                root_ = root_.parent_path();
            }
        }
    }

    [[nodiscard]] std::string place_of(const fs::path& file) const {
        for (const auto& [folder, name] : outside_) {
            if (!is_under(root_, file) && is_under(folder, file)) {
                return name + whole_path(file).lexically_relative(folder).generic_string();
            }
        }
        return "game/" + whole_path(file).lexically_relative(root_).generic_string();
    }

private:
    fs::path root_;
    std::map<fs::path, std::string> outside_;
};

void add_sector_files(const GameFiles& game, GameParcel& parcel, const Report& report) {
    std::map<fs::path, Map> maps;
    for (const fs::path& path : game.maps) {
        maps[path] = read_sector_file(path, report.about(path)).value_or(MapSource{}).map;
    }
    const GameLayout layout(game, maps);
    for (const fs::path& file : game.files) {
        parcel.files[layout.place_of(file)] = {file};
    }
    for (auto& [path, map] : maps) {
        const fs::path place = layout.place_of(path);
        bool is_changed = false;
        for_each_file(map, [&](FileKind, std::string& name) {
            if (fs::path(name).is_absolute()) {
                name = fs::path(layout.place_of(name))
                           .lexically_relative(place.parent_path())
                           .generic_string();
                is_changed = true;
            }
        });
        parcel.files[place.generic_string()] =
            is_changed ? ParcelFile{.bytes = format_map(map)} : ParcelFile{path};
    }
    parcel.manifest.map = layout.place_of(game.maps.front());
}

/// It keeps its name, in a folder of its own if another has that.
fs::path add_by_name(const fs::path& path, Parcel& files) {
    std::string place = "game/" + path.filename().string();
    const auto is_taken = [&](const auto& entry) {
        return is_under(lowercase(place), lowercase(entry.first));
    };
    for (int copy = 2; std::ranges::any_of(files, is_taken); ++copy) {
        place = fmt::format("game/{}/{}", copy, path.filename().string());
    }
    fs::is_directory(path) ? add_folder(files, path, place + '/') : void(files[place] = {path});
    return place;
}

void add_wad_files(const MapAddress& address, GameParcel& parcel) {
    WadChoice& wad = parcel.manifest.wad;
    parcel.manifest.map = add_by_name(address.path, parcel.files);
    wad.iwad = wad.iwad.empty() ? wad.iwad : add_by_name(wad.iwad, parcel.files);
    for (fs::path& file : wad.files) {
        file = add_by_name(file, parcel.files);
    }
}

/// Those that nothing names are Freedoom, found where it is installed.
void add_iwads(const FileSet& wads, const FileSet& named, Parcel& files, const Report& report) {
    for (const fs::path& path : wads) {
        std::vector<Message> ignored;
        Resources resources;
        const bool is_iwad = resources.add(path, Report(ignored, "")) && resources.is_iwad(0);
        if (is_iwad && resources.find("FREEDOOM") == nullptr) {
            report.about(path).warn(0, "the export will include this IWAD, which is not Freedoom; "
                                       "do not hand it on unless its licence lets you");
        } else if (is_iwad) {
            add_notice_of(find_freedoom("").value_or(path), files);
        }
        if (!named.contains(path)) {
            files["wads/" + path.filename().string()] = {path};
        }
    }
}

void check_letter_case(const Parcel& files, const Report& report) {
    std::map<std::string, std::string> by_lower_case;
    for (const std::string& name : std::views::keys(files)) {
        if (const auto [other, is_new] = by_lower_case.emplace(lowercase(name), name); !is_new) {
            report.warn(0, "{} and {} would be one file on Windows", quote(other->second),
                        quote(name));
        }
    }
}

} // namespace

std::optional<GameParcel> gather_game(const MapAddress& address, const fs::path& module,
                                      LevelLighter light, const Report& report) {
    const MapAddress start{whole_path(address.path), address.wad};
    GameParcel parcel{{.wad = address.wad}};
    const auto take = [&](LoadedLevel& level) {
        const std::string& title = level.materials.definitions->game.title;
        if (parcel.title.empty()) {
            parcel.title = title.empty() ? level.title() : title;
        }
        parcel.has_midi =
            parcel.has_midi ||
            std::ranges::any_of(std::views::values(level.materials.music), &MusicFile::is_midi);
        if (const CachedBake bake = light(level); bake.lightmap) {
            parcel.files["bakes/" + bake.file.filename().string()].bytes =
                encode_bake(*bake.lightmap, bake.key);
        }
    };
    const GameFiles game = files_in_reach(start, !module.empty(), take, report);
    if (report.has_errors()) {
        return std::nullopt;
    }
    game.maps.empty() ? add_wad_files(start, parcel) : add_sector_files(game, parcel, report);
    FileSet named = game.files;
    named.insert({start.path, start.wad.iwad});
    named.insert(start.wad.files.begin(), start.wad.files.end());
    add_iwads(game.wads, named, parcel.files, report);
    parcel.manifest.module = module.empty() ? module : add_by_name(module, parcel.files);
    check_letter_case(parcel.files, report);
    return report.has_errors() ? std::nullopt : std::optional(std::move(parcel));
}

bool is_self_contained(const fs::path& folder, const ExportManifest& manifest,
                       const Report& report) {
    if (is_wad_path(folder / manifest.map)) {
        return true;
    }
    std::vector<Message> messages;
    const fs::path inside = whole_path(folder);
    GameFiles game = files_in_reach(
        {inside / manifest.map}, !manifest.module.empty(), [](LoadedLevel&) {},
        Report(messages, ""));
    for (const Message& message : messages) {
        if (message.severity == Severity::error) {
            report.error(0, "its copy does not load: {}", to_string(message));
        }
    }
    game.files.insert(game.maps.begin(), game.maps.end());
    for (const fs::path& file : game.files) {
        if (!is_under(inside, file)) {
            report.about(file).error(0, "a script or a model names it by its whole path, which "
                                        "no other machine has; name it from the map's folder");
        }
    }
    return !report.has_errors();
}

} // namespace lintel
