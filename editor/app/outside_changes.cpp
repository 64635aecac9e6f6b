// Reloads the open map and its mesh edits when another program changes them.
#include "app/files.hpp"

#include "core/text.hpp"

namespace lintel::edit {

void Files::watch_own_files() {
    own_files_ = {};
    own_files_.add(file_.path);
    for (const auto& entry : file_.saved_edits) {
        own_files_.add(file_.images->path_of(entry.first));
    }
}

bool Files::follow_outside_changes() {
    if (!own_files_.has_changed()) {
        return false;
    }
    for (const std::string& name :
         file_.edits_changed_on_disk(context_.document.settled()->map())) {
        read_edits_again(name);
    }
    if (file_.has_changed_on_disk()) {
        read_map_again();
    }
    return true;
}

void Files::take_outside_version(const std::string& name, Map map) {
    const bool was_saved = !is_modified();
    context_.document.replace("Read " + name + " again", std::move(map));
    context_.prune();
    saved_ = was_saved ? context_.document.revision() : saved_;
    context_.say(fmt::format("{} has changed on disk, and is read again.", name));
}

void Files::read_edits_again(const std::string& name) {
    const std::filesystem::path path = file_.images->path_of(name);
    Map map = context_.document.settled()->map();
    std::vector<Message> messages;
    const std::optional<MeshEdits> edits = read_mesh_edits(path, Report(messages, path));
    if (!edits) {
        context_.accept(to_string(messages.front()));
    } else if (map.mesh_edits.at(name) != file_.saved_edits.at(name)) {
        context_.accept(fmt::format("{} has changed on disk, and here too. A save will ask first.",
                                    path.filename().string()));
    } else {
        map.mesh_edits[name] = *edits;
        file_.saved_edits[name] = *edits;
        take_outside_version(path.filename().string(), std::move(map));
    }
}

void Files::read_map_again() {
    if (is_modified()) {
        context_.accept(
            fmt::format("{} has changed on disk, and here too. File > Revert reads it; a "
                        "save will ask first.",
                        file_.title()));
        return;
    }
    std::vector<Message> messages;
    const Report report(messages, file_.title());
    std::optional<OpenedMap> opened = open_map(file_.path, {}, report);
    if (!opened || report.has_errors()) {
        context_.accept(to_string(std::ranges::max(messages, {}, &Message::severity)));
        return;
    }
    sort_into_layers(opened->map);
    opened->map.mesh_edits = context_.document.settled()->map().mesh_edits;
    file_.on_disk = std::move(opened->file.on_disk);
    warnings_ = std::move(messages);
    take_outside_version(file_.title(), std::move(opened->map));
}

} // namespace lintel::edit
