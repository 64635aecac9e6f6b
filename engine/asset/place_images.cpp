// Copies a map's files and, following its exits, the maps that it leads to. Each copy gets a name
// that overwrites nothing.
#include "asset/place_images.hpp"

#include "asset/file_copier.hpp"
#include "map/comments.hpp"
#include "map/sector_file.hpp"

#include <deque>

namespace lintel {
namespace {

namespace fs = std::filesystem;

class MapCopier {
public:
    MapCopier(const fs::path& output, const Report& report,
              const ScriptFileFinder& find_script_files)
        : output_(fs::absolute(output)), home_(output_.parent_path()), report_(report),
          find_script_files_(find_script_files) {}

    bool run(Map& map, const ImageSource& images, PlacedImages& placed) && {
        for (const auto& [name, place] : placed) {
            if (name == exit_file(name)) {
                names_[identity_of(images.path_of(name))] = place.generic_string();
            }
        }
        FileCopier copier(images, output_, placed, report_);
        if (!copier.copy_files_of(map, find_script_files_)) {
            return false;
        }
        // The exits of a WAD's map name its other maps, which are not files.
        if (!images.folder.empty() || images.held.empty()) {
            follow_exits(map, images, copier);
        }
        const std::size_t own_exits = exits_.size();
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t i = 0; i < copies_.size(); ++i) {
            Copy& copy = copies_[i];
            const ImageSource its_images{copy.source.parent_path(), {}};
            PlacedImages its_own;
            FileCopier its_copier(its_images, home_ / copy.source.filename(), its_own, report_);
            if (!its_copier.copy_files_of(copy.map, find_script_files_)) {
                return false;
            }
            follow_exits(copy.map, its_images, its_copier);
        }
        choose_names();
        for (const Exit& exit : std::span(exits_).first(own_exits)) {
            placed[exit_file(exit.old_target)] = *exit.target;
        }
        return std::ranges::all_of(copies_, [&](const Copy& copy) {
            std::error_code ignored;
            return fs::exists(home_ / *copy.name, ignored) ||
                   write_file(home_ / *copy.name, text_of(copy), report_);
        });
    }

private:
    struct Copy {
        fs::path source;
        std::string text;
        std::string formatted; ///< The same, as Lintel would write it.
        Map map;
        std::string* name = nullptr;
        int number = 1;
    };

    struct Exit {
        std::string* target = nullptr;
        std::string old_target;
        const std::string* destination = nullptr;
    };

    static fs::path identity_of(const fs::path& file) {
        std::error_code ignored;
        return fs::weakly_canonical(fs::absolute(file), ignored);
    }

    void follow_exits(Map& map, const ImageSource& images, const FileCopier& copier) {
        for_each_file(map, [&](FileKind kind, std::string& target) {
            if (kind != FileKind::map || copier.stays(target)) {
                return;
            }
            const fs::path file = images.path_of(exit_file(target));
            if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
                return;
            }
            const auto [entry, is_new] = names_.try_emplace(identity_of(file));
            if (is_new) {
                add_destination(file, entry->second, copier);
            }
            exits_.push_back({&target, target, &entry->second});
        });
    }

    void add_destination(const fs::path& file, std::string& name, const FileCopier& copier) {
        if (const std::optional<std::string> inside = name_inside(home_, file)) {
            name = *inside;
            return;
        }
        std::vector<Message> messages;
        const Report report(messages, "");
        const std::string text = read_file(file, max_sector_file_bytes, report).value_or("");
        std::optional<Map> map = parse_map(text, report);
        if (!map || report.has_errors()) {
            name = copier.left_behind(
                file, std::ranges::find(messages, Severity::error, &Message::severity)->text);
            return;
        }
        name = file.filename().string();
        copies_.push_back({file, text, format_map(*map), std::move(*map), &name});
    }

    static std::string text_of(const Copy& copy) {
        const std::string text = format_map(copy.map);
        return text == copy.formatted ? copy.text : with_map_comments(text, copy.text);
    }

    /// Renaming a map changes the text of those that lead to it, so they are looked at again.
    void choose_names() {
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (const Exit& exit : exits_) {
                const bool is_same = exit_file(exit.old_target) == *exit.destination;
                *exit.target = is_same ? exit.old_target : *exit.destination;
            }
            std::set<std::string> taken{output_.filename().string()};
            for (Copy& copy : copies_) {
                if (!is_free_for(home_ / *copy.name, text_of(copy)) ||
                    !taken.insert(*copy.name).second) {
                    *copy.name =
                        numbered_file(copy.source.filename(), ++copy.number).generic_string();
                    has_changed = true;
                }
            }
        }
    }

    fs::path output_;
    fs::path home_;
    const Report& report_;
    const ScriptFileFinder& find_script_files_;
    std::map<fs::path, std::string> names_; ///< Of each map that an exit leads to, from home_.
    std::deque<Copy> copies_;
    std::vector<Exit> exits_;
};

} // namespace

bool place_images(Map& map, const ImageSource& images, const fs::path& output, PlacedImages& placed,
                  const Report& report, const ScriptFileFinder& find_script_files) {
    return MapCopier(output, report, find_script_files).run(map, images, placed);
}

} // namespace lintel
