// Opens, saves and recovers maps. An operation that must ask the user something passes its next
// step to the question as a callback.
#include "app/files.hpp"

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "document/edits/layers.hpp"
#include "storage/file_names.hpp"
#include "storage/recent.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

namespace fs = std::filesystem;

std::string listed(std::span<const Message> messages, Severity severity) {
    constexpr std::size_t most = 8;
    std::string text;
    std::size_t count = 0;
    for (const Message& message : messages) {
        if (message.severity == severity && ++count <= most) {
            text += to_string(message) + "\n";
        }
    }
    return count > most ? fmt::format("{}and {} more\n", text, count - most) : text;
}

Question failure(std::string title, std::span<const Message> messages) {
    return {std::move(title), listed(messages, Severity::error), {{"OK"}}};
}

} // namespace

Files::Files(EditorContext& context, fs::path state, std::function<void(Map)> load)
    : context_(context), state_(std::move(state)), load_(std::move(load)),
      recent_(recent_files(state_)), lost_(find_lost_work(state_)), autosave_(state_) {}

fs::path Files::folder() const {
    const fs::path& known = file_.path.empty() && !recent_.empty() ? recent_.front() : file_.path;
    std::error_code ignored;
    return (known.empty() || is_wad_path(known) ? fs::current_path(ignored) : known.parent_path()) /
           "";
}

void Files::remember(const fs::path& path) {
    remember_file(state_, path);
    recent_ = recent_files(state_);
}

int Files::sort_into_layers(Map& map) {
    std::ranges::stable_sort(map.sectors, {}, &MapSector::id);
    try {
        return separate_overlaps(map);
    } catch (const Refusal&) {
        return 0; // Too tangled to sort into layers, but the user can still fix it.
    }
}

void Files::adopt(OpenedMap opened) {
    const int layers = sort_into_layers(opened.map);
    context_.clipboard = {std::move(context_.clipboard.clip)};
    context_.clipboard.clip.is_foreign = true;
    bring_files(context_.clipboard.clip.map, *file_.images, opened.file);
    warnings_.clear();
    file_ = std::move(opened.file);
    watch_own_files();
    tried_.clear();
    for_each_file(opened.map, [&](FileKind, const std::string& name) { tried_.insert(name); });
    load_(std::move(opened.map));
    saved_ = context_.document.revision();
    update();
    if (layers > 0 && !context_.notice.is_refusal) {
        context_.say(fmt::format("Rooms that overlap are on {} of their own: see Layers.",
                                 counted(slot(layers), "layer")));
    }
}

bool Files::open_now(const fs::path& path, const WadChoice& wad, const Report& report) {
    std::vector<Message> messages;
    std::optional<OpenedMap> opened = open_map(path, wad, Report(messages, path));
    for (const Message& message : messages) {
        report.about(message.file).add(message.severity, message.line, message.text);
    }
    if (!opened) {
        return false;
    }
    adopt(std::move(*opened));
    if (file_.on_disk || is_wad_path(path)) {
        remember(file_.source);
    }
    std::ranges::copy_if(messages, std::back_inserter(warnings_), [](const Message& message) {
        return message.severity == Severity::warning;
    });
    if (const std::string errors = listed(messages, Severity::error); !errors.empty()) {
        question = {
            "Some of the file could not be read",
            fmt::format("{}\nThe rest is open. Saving keeps the file as it is now, as {}.original.",
                        errors, file_.title()),
            {{"OK"}}};
    }
    return true;
}

void Files::open_or_explain(const fs::path& path, const WadChoice& wad) {
    std::vector<Message> messages;
    if (!open_now(path, wad, Report(messages, path))) {
        question = failure("The map could not be opened", messages);
    } else if (!question) {
        offer_recovery();
    }
}

void Files::choose_map_of(const fs::path& wad) {
    const std::vector<std::string> names = maps_in(wad).value_or(std::vector<std::string>{});
    if (names.size() < 2) {
        return open_or_explain(wad, {});
    }
    Question which{"Which map?", fmt::format("{} has {}.", wad.filename().string(),
                                             counted(names.size(), "map"))};
    for (const std::string& name : names) {
        which.answers.push_back({name, [=, this] { open_or_explain(wad, {name}); }});
    }
    which.answers.push_back({"Cancel"});
    question = std::move(which);
}

void Files::before_discarding(const Step& then) {
    if (!is_modified()) {
        return then();
    }
    question = {"Save changes?",
                fmt::format("{} has changes that are not saved.", file_.title()),
                {{"Save", [=, this] { save(then); }}, {"Discard", then}, {"Cancel"}}};
}

void Files::start_new() {
    before_discarding([this] { adopt({{}, empty_map()}); });
}

void Files::revert() {
    const Step reopen = [this] { open_or_explain(fs::path(file_.path), {}); };
    if (!is_modified()) {
        return reopen();
    }
    question = {"Read the file again?",
                fmt::format("The unsaved changes to {} will be lost.", file_.title()),
                {{"Revert", reopen}, {"Cancel"}}};
}

void Files::choose_and_open() {
    path_request = {"Open a map",
                    "Open",
                    folder(),
                    {".sectors", ".wad", ".pk3", ".zip"},
                    [this](const fs::path& path) { open(path); }};
}

void Files::open(const fs::path& path) {
    if (std::error_code ignored; !fs::exists(path, ignored)) {
        question = {"The map could not be opened",
                    fmt::format("There is no file {}.", path.string()),
                    {{"OK"}}};
        return;
    }
    before_discarding(
        [=, this] { is_wad_path(path) ? choose_map_of(path) : open_or_explain(path, {}); });
}

void Files::offer_recovery() {
    const auto is_relevant = [&](const LostWork& work) {
        if (file_.path.empty()) {
            return file_.source.empty() ||
                   (work.file.source == file_.source && work.file.wad.map == file_.wad.map);
        }
        return work.file.path == file_.path;
    };
    if (const auto work = std::ranges::find_if(lost_, is_relevant); work != lost_.end()) {
        ask_about(*work);
    } else if (!lost_.empty() && context_.notice.text.empty()) {
        context_.say("An earlier run left unsaved work: see File > Recover.");
    }
}

void Files::ask_about(const LostWork& work) {
    const auto drop = [=, this] {
        discard(work);
        lost_ = find_lost_work(state_);
    };
    std::error_code error;
    const bool is_older = fs::last_write_time(work.file.path, error) > work.time && !error;
    question = {"Recover unsaved work?",
                fmt::format("The editor stopped with unsaved changes to {}.{}", describe(work),
                            is_older ? " The file has been written since." : ""),
                {{"Recover", [=, this] { before_discarding([=, this] { restore(work); }); }},
                 {"Discard them", drop},
                 {"Later"}}};
}

void Files::restore(const LostWork& work) {
    std::vector<Message> messages;
    std::optional<OpenedMap> recovered = recover(work, Report(messages, work.folder));
    if (!recovered) {
        question = failure("The work could not be recovered", messages);
        return;
    }
    adopt(std::move(*recovered));
    saved_.reset();
    context_.say("Recovered. It is not saved yet.");
    update();
    if (autosave_.flush()) {
        discard(work);
    }
    lost_ = find_lost_work(state_);
}

void Files::save(const Step& then) {
    if (file_.path.empty()) {
        return save_as(then);
    }
    if (!file_.has_changed_on_disk()) {
        return write(file_.path, then);
    }
    question = {"The file has changed on disk",
                fmt::format("Something else has written {0} since it was opened here. Overwriting "
                            "keeps that version as {0}.bak1.",
                            file_.title()),
                {{"Save as...", [=, this] { save_as(then); }},
                 {"Overwrite", [=, this] { write(file_.path, then); }},
                 {"Cancel"}}};
}

void Files::save_as(const Step& then) {
    const auto take = [=, this](fs::path path) {
        if (lowercase(path.extension().string()) != ".sectors") {
            path += ".sectors";
        }
        if (std::error_code ignored; !fs::exists(path, ignored)) {
            return write(path, then);
        }
        question = {
            "Replace the file?",
            fmt::format("{0} exists. Replacing it keeps it as {0}.bak1.", path.filename().string()),
            {{"Replace", [=, this] { write(path, then); }}, {"Cancel"}}};
    };
    const std::string stem = file_.wad.map.empty() ? "untitled" : lowercase(file_.wad.map);
    path_request = {"Save the map as",
                    "Save",
                    file_.path.empty() ? folder() / (stem + ".sectors") : file_.path,
                    {".sectors"},
                    take};
}

void Files::write(const fs::path& path, const Step& then) {
    const Map& map = context_.document.settled()->map();
    for (const std::string& name : file_.edits_changed_on_disk(map)) {
        const fs::path edits = file_.images->path_of(name);
        const bool is_copied = !is_same_folder(file_.images->folder, path.parent_path()) &&
                               !name_inside(path.parent_path(), edits);
        if (!is_copied && map.mesh_edits.at(name) != file_.saved_edits.at(name)) {
            question = {"Mesh edits have changed on disk",
                        fmt::format("Something else has written {0} since it was read here. "
                                    "Overwriting keeps that version as {0}.bak1.",
                                    edits.filename().string()),
                        {{"Overwrite", [=, this] { write_now(path, then); }}, {"Cancel"}}};
            return;
        }
    }
    write_now(path, then);
}

void Files::write_now(const fs::path& path, const Step& then) {
    std::vector<Message> messages;
    const std::optional<Saved> saved =
        save_map(file_, path, context_.document.settled()->map(), Report(messages, path));
    if (!saved) {
        question = {"The map was not saved",
                    listed(messages, Severity::error) +
                        "\nThe file is as it was, and your changes are still here.",
                    {{"Save as...", [=, this] { save_as(then); }}, {"Cancel"}}};
        return;
    }
    bool has_files = false;
    if (saved->renaming) {
        context_.document.rename_files(saved->renaming);
        rename_files(context_.clipboard.clip.map, saved->renaming);
        for_each_file(context_.plan().map(), [&](FileKind, const std::string& name) {
            tried_.insert(name);
            has_files = true;
        });
    }
    watch_own_files();
    saved_ = context_.document.revision();
    update();
    remember(path);
    const auto note = std::ranges::find(messages, Severity::note, &Message::severity);
    context_.say(fmt::format("Saved {}.{}{}", as_utf8(path.string()),
                             has_files ? " It now uses the files in that folder." : "",
                             note == messages.end() ? "" : " " + note->text));
    if (const std::string warnings = listed(messages, Severity::warning); !warnings.empty()) {
        question = {"The map was saved, but not all of its files", warnings, {{"OK", then}}};
    } else if (then) {
        then();
    }
}

void Files::quit() {
    path_request.reset();
    before_discarding([this] {
        saved_ = context_.document.revision();
        update();
        has_quit_ = true;
    });
}

void Files::adopt_edits(const ModelOrigin& origin) {
    if (!context_.plan().map().mesh_edits.contains(origin.edits_file)) {
        context_.document.adopt(origin.edits_file, origin.edits);
        file_.saved_edits[origin.edits_file] = origin.edits;
        own_files_.add(origin.edits_path);
    }
}

std::optional<AddedFile> Files::add_file(FileKind kind, const fs::path& path) {
    if (!is_utf8(path.filename().string())) {
        context_.accept(
            fmt::format("{}: a map can hold only names that are UTF-8. Rename the file.",
                        as_utf8(path.filename().string())));
        return std::nullopt;
    }
    // Saving copies a file with an absolute path into the map's folder.
    const std::string relative = path.lexically_relative(file_.images->folder).generic_string();
    AddedFile file{relative.empty() || !is_utf8(relative) ? path.string() : relative};
    tried_.insert(file.name);
    const std::optional<Message> fault = try_reading(*file_.images, kind, file.name, &file.size);
    if (fault && fault->severity == Severity::error) {
        context_.accept(to_string(*fault));
        return std::nullopt;
    }
    file.warning = fault ? Verdict(to_string(*fault)) : std::nullopt;
    return file;
}

std::string Files::hold_image(const std::string& name, const Image& image) {
    Map user;
    user.materials["user"].image = name;
    adopt_files_of(user, {{}, {{name, image}}});
    return user.materials["user"].image;
}

void Files::adopt_files_of(Map& clip, const ImageSource& source) {
    bring_files(clip, source, file_);
}

void Files::try_new_files(const Analysis& analysis) {
    const ImageSource& images = *file_.images;
    for_each_file(context_.document.settled()->map(), [&](FileKind kind, const std::string& name) {
        const bool is_read_on_demand = kind == FileKind::image || kind == FileKind::model;
        if (analysis.plan != context_.document.settled() || !is_read_on_demand ||
            !tried_.insert(name).second || images.held.contains(name) ||
            analysis.materials->files.contains(images.path_of(name))) {
            return;
        }
        if (const std::optional<Message> fault = try_reading(images, kind, name)) {
            context_.accept(to_string(*fault));
        }
    });
}

void Files::update() {
    const std::optional<Revision> wanted =
        is_modified() ? std::optional(context_.document.revision()) : std::nullopt;
    if (wanted != autosaved_) {
        wanted ? autosave_.keep(file_, context_.document.settled()) : autosave_.clear();
        autosaved_ = wanted;
    }
    if (const std::optional<std::string> cause = autosave_.take_failure()) {
        context_.accept("Autosave failed: " + *cause);
    }
}

} // namespace lintel::edit
