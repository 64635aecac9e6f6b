// An export may bake light for minutes, so it is another process, and editing goes on meanwhile.
#include "app/exporter.hpp"

#include "core/file.hpp"
#include "core/utf8.hpp"
#include "export/manifest.hpp"
#include "os/folders.hpp"

namespace lintel::edit {

void Exporter::ask(const std::filesystem::path& module) {
    if (is_running()) {
        context_.accept("The last export has not finished.");
        return;
    }
    module_ = module;
    const auto choice = [this](const char* label, ExportTarget target) {
        return Answer{label, [=, this] { choose_place(target); }};
    };
    const Question where{"Export the game",
                         "You get a folder, and a zip archive of it, with this map and all that it "
                         "leads to. Where will the game be played?\n\nSource has the game's files "
                         "alone, for someone who has Lintel.",
                         {choice("Browser", ExportTarget::web),
                          choice("Windows", ExportTarget::windows),
                          choice("Linux", ExportTarget::gnu_linux),
                          choice("Source", ExportTarget::source),
                          {"Cancel"}}};
    const Step then = [=, this] { files_.question = where; };
    files_.file().path.empty() ? files_.save(then) : then();
}

void Exporter::choose_place(ExportTarget target) {
    const std::filesystem::path map = std::filesystem::absolute(files_.file().path);
    const std::filesystem::path name =
        map.stem() == "game" ? map.parent_path().filename() : map.stem();
    const auto take = [=, this](const std::filesystem::path& folder) {
        const Step then = [=, this] { start(target, folder); };
        files_.is_modified() ? files_.save(then) : then();
    };
    files_.path_request = {
        "Export to the folder",
        "Export",
        files_.folder() / fmt::format("{}-{}", name.string(), export_target_names[slot(target)]),
        {},
        take,
        true,
        is_export};
}

std::filesystem::path Exporter::log() const {
    return files_.autosave().scratch() / "export.txt";
}

void Exporter::start(ExportTarget target, const std::filesystem::path& folder) {
    const std::filesystem::path program = os::sibling_program("lintel");
    std::vector<std::string> words{program.string(),
                                   "export",
                                   std::filesystem::absolute(files_.file().path).string(),
                                   "--for=" + std::string(export_target_names[slot(target)]),
                                   "--output=" + folder.string(),
                                   "--zip"};
    words.insert(words.end(), module_.empty() ? 0 : 1, "--game=" + module_.string());
    std::error_code error;
    std::filesystem::create_directories(log().parent_path(), error);
    if ((error = process_.emplace().start(words, log()))) {
        process_.reset();
        context_.accept(fmt::format("Cannot start {}: {}.", program.string(), error.message()));
        return;
    }
    context_.say("Exporting. You can go on working.");
}

bool Exporter::poll() {
    using Status = os::ChildProcess::Status;
    const Status status =
        process_ && !files_.question && !files_.path_request ? process_->poll() : Status::running;
    if (status == Status::running) {
        return false;
    }
    process_.reset();
    constexpr std::size_t most_shown = 1500;
    std::vector<Message> ignored;
    std::string text = read_file(log(), 64 * mebibyte, Report(ignored, "")).value_or("");
    text.erase(0, text.size() > most_shown ? text.rfind('\n', text.size() - most_shown) + 1 : 0);
    files_.question = {status == Status::ended ? "The game is exported"
                                               : "The game was not exported",
                       as_utf8(text),
                       {{"OK"}}};
    context_.say("");
    return true;
}

} // namespace lintel::edit
