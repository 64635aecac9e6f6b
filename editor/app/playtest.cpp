// Writes a play-test copy of the map, and starts the game on it as a child process, with no shell.
#include "app/playtest.hpp"

#include "campaign/load.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "map/sector_file.hpp"
#include "os/folders.hpp"
#include "storage/file_names.hpp"

#include <algorithm>
#include <utility>

namespace lintel::edit {

namespace {

/// Writes the map's own mesh edits in `folder`, and makes its models name those copies.
bool place_mesh_edits(Map& map, const std::filesystem::path& folder, const Report& report) {
    const auto give_a_name = [&](std::string& mesh) {
        const std::string name = fmt::format("model {:x}", std::hash<std::string>{}(mesh));
        if (!map.models.contains(lowercase(mesh)) &&
            map.mesh_edits.contains(MapModel{mesh}.edits_file())) {
            map.models[name].file = std::exchange(mesh, name);
        }
    };
    std::ranges::for_each(map.things, give_a_name, &MapThing::mesh);
    std::ranges::for_each(map.doors, give_a_name, &MapDoor::mesh);
    int copies = 0;
    for (auto& [name, model] : map.models) {
        if (const auto own = map.mesh_edits.find(model.edits_file()); own != map.mesh_edits.end()) {
            model.edits = (std::filesystem::absolute(folder) / fmt::format("{}.edits", ++copies))
                              .generic_string();
            if (!write_file(model.edits, format_mesh_edits(own->second), report)) {
                return false;
            }
        }
    }
    return true;
}

/// A map cannot name a folder whose path is not UTF-8, so it gets a link in `scratch` instead.
std::string name_from_scratch(const std::filesystem::path& file,
                              const std::filesystem::path& scratch) {
    if (is_utf8(file.string())) {
        return file.generic_string();
    }
    const std::filesystem::path link = fmt::format("{:x}", hash_value(file.parent_path()));
    std::error_code ignored; // It may be there from the last time.
    std::filesystem::create_directory_symlink(file.parent_path(), scratch / link, ignored);
    return (link / file.filename()).generic_string();
}

} // namespace

std::optional<std::filesystem::path> Playtest::write_copy(Map map, const MapFile& file,
                                                          const std::filesystem::path& scratch,
                                                          const Report& report) {
    if (std::exchange(images_, file.images) != file.images) {
        placed_.clear();
    }
    if (map.name.empty()) {
        map.name = as_utf8(file.path.empty() ? file.title() : file.path.stem().string());
    }
    if (!make_folder(scratch, report) || !place_mesh_edits(map, scratch, report)) {
        return std::nullopt;
    }
    // Only in-memory (held) images need writing: the rest are on disk already.
    PlacedImages placed = placed_;
    for_each_file(map, [&](FileKind kind, std::string& name) {
        if (kind == FileKind::map) {
            placed[exit_file(name)] = name;
        } else if (kind == FileKind::script) {
            placed[name] = name; // The game finds it beside the original.
        } else if (!images_->holds(name)) {
            name = name_from_scratch(full_name(*images_, kind, name), scratch);
            placed[name] = name;
        }
    });
    const std::filesystem::path copy = scratch / "play.sectors";
    if (!place_images(map, *images_, copy, placed, report, files_of_script) ||
        !write_file(copy, format_map(map), report)) {
        return std::nullopt;
    }
    placed_ = std::move(placed);
    std::erase_if(placed_, [&](const auto& entry) { return !images_->holds(entry.first); });
    return copy;
}

Verdict Playtest::start(Map map, const MapFile& file, const std::filesystem::path& scratch,
                        const std::optional<Pose>& pose) {
    std::vector<Message> messages;
    const std::optional<std::filesystem::path> copy =
        write_copy(std::move(map), file, scratch, Report(messages, ""));
    if (!copy) {
        return "Cannot play: " + to_string(messages.front());
    }

    const std::filesystem::path program = os::sibling_program("lintel");
    std::vector<std::string> words{program.string(), "play", copy->string()};
    if (file.is_in_wad()) {
        words.insert(words.end(), {"--copy-of", file.source.string(), "--map", file.wad.map});
        for (const std::filesystem::path& more : file.wad.files) {
            words.insert(words.end(), {"--file", more.string()});
        }
        if (!file.wad.iwad.empty()) {
            words.insert(words.end(), {"--iwad", file.wad.iwad.string()});
        }
    } else {
        words.insert(
            words.end(),
            {"--copy-of",
             (file.path.empty() ? std::filesystem::absolute(file.title()) : file.path).string()});
    }
    if (!game.empty()) {
        words.push_back("--game=" + game.string());
    }
    if (pose) {
        words.push_back(fmt::format("--sector={}", number_of(pose->sector)));
        words.push_back(fmt::format("--at={},{}{}", pose->at.x, pose->at.y,
                                    pose->eye_z ? fmt::format(",{}", *pose->eye_z) : ""));
        words.push_back(fmt::format("--yaw={}", pose->yaw));
    }
    os::ChildProcess process;
    if (const std::error_code error = process.start(words)) {
        return fmt::format("Cannot start {}: {}.", program.string(), error.message());
    }
    games_.push_back(process);
    return std::nullopt;
}

Verdict Playtest::collect() {
    Verdict verdict;
    std::erase_if(games_, [&](const os::ChildProcess& process) {
        const os::ChildProcess::Status status = process.poll();
        if (status == os::ChildProcess::Status::failed) {
            verdict = "The game stopped with an error, which it printed on the terminal.";
        }
        return status != os::ChildProcess::Status::running;
    });
    return verdict;
}

} // namespace lintel::edit
