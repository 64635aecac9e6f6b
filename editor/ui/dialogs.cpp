// Draws the modal dialogs. Each clears its request before acting, as acting may raise another.
#include "ui/dialogs.hpp"

#include "core/text.hpp"
#include "os/folders.hpp"

#include <imgui_stdlib.h>

namespace lintel::edit {
namespace {

namespace fs = std::filesystem;

bool begin_dialog(const std::string& title, float width) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const std::string name = title + "###dialog";
    if (!ImGui::IsPopupOpen(name.c_str())) {
        ImGui::OpenPopup(name.c_str());
    }
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(points(width), window.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(14), points(12)});
    const bool is_open = ImGui::BeginPopupModal(
        name.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return is_open;
}

void draw_question(Ui& ui, const Question& question, std::string_view chord) {
    wrapped(question.text);
    ImGui::Dummy({0, points(6)});
    for (const Answer& answer : question.answers) {
        const bool is_first = &answer == &question.answers.front();
        const bool is_last = &answer == &question.answers.back();
        if (!is_first) {
            flow(answer.label + "MM");
        }
        if (button(answer.label, is_first, points(72)) || (is_first && is_enter(chord)) ||
            (is_last && chord == "Escape")) {
            ImGui::CloseCurrentPopup();
            ui.later([&files = ui.editor.files, then = answer.then] {
                files.question.reset();
                if (then) {
                    then();
                }
            });
        }
    }
}

fs::path expanded(const std::string& typed) {
    const std::string home = os::home_folder().string();
    return !home.empty() && (typed == "~" || typed.starts_with("~/")) ? home + typed.substr(1)
                                                                      : typed;
}

} // namespace

void Dialogs::enter(const fs::path& folder, const PathRequest& request) {
    folder_ = (folder / "").lexically_normal();
    entries_.clear();
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
        std::error_code ignored;
        const bool is_file = !entry.is_directory(ignored);
        const std::string name = entry.path().filename().string();
        const bool suits = std::ranges::count(request.extensions,
                                              lowercase(entry.path().extension().string())) > 0;
        const bool is_like_file = request.is_like_file != nullptr && request.is_like_file(entry);
        if (!name.starts_with('.') && (!is_file || suits)) {
            entries_.push_back({is_file || is_like_file, name});
        }
    }
    std::ranges::sort(entries_);
    if (folder_.has_relative_path()) {
        entries_.insert(entries_.begin(), {false, ".."});
    }
    trouble_ = error ? error.message() : "";
    wants_focus_ = true;
}

void Dialogs::submit(Ui& ui, const PathRequest& request) {
    const fs::path path = (folder_ / expanded(name_)).lexically_normal();

    // Where a folder can be the answer, a slash after its name looks inside it.
    if (std::error_code ignored;
        fs::is_directory(path, ignored) && (!request.takes_folders || name_.ends_with('/'))) {
        name_.clear();
        return enter(path, request);
    }
    is_choosing_ = false;
    ImGui::CloseCurrentPopup();
    ui.later([&files = ui.editor.files, take = request.take, path] {
        files.path_request.reset();
        take(path);
    });
}

void Dialogs::draw_chooser(Ui& ui, const PathRequest& request, std::string_view chord) {
    if (!std::exchange(is_choosing_, true)) {
        name_ = request.start.filename().string();
        enter(request.start.parent_path(), request);
    }
    wrapped(trouble_.empty() ? folder_.string() : fmt::format("{}: {}", folder_.string(), trouble_),
            faint_color);
    std::optional<Entry> clicked;
    ImGui::BeginChild("entries", {0, std::min(points(280), ImGui::GetIO().DisplaySize.y / 2)},
                      true);
    for (const Entry& entry : entries_) {
        if (row(entry.is_file ? entry.name : entry.name + "/", entry.name == name_,
                entry.is_file ? text_color : colors::vertex,
                ImGuiSelectableFlags_AllowDoubleClick)) {
            clicked = entry;
        }
    }
    ImGui::EndChild();
    const bool is_double = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (clicked && clicked->is_file) {
        name_ = clicked->name;
    } else if (clicked && !is_double) {
        enter(folder_ / clicked->name, request);
    }

    if (std::exchange(wants_focus_, false)) {
        focus_next_box();
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##name", "A name, or a whole path", &name_,
                             ImGuiInputTextFlags_AutoSelectAll);
    if (button(request.takes_folders && name_.empty() ? request.verb + " this folder"
                                                      : request.verb,
               true, points(72)) ||
        is_enter(chord) || (clicked && clicked->is_file && is_double)) {
        submit(ui, request);
    }
    ImGui::SameLine();
    if (button("Cancel", false, points(72)) || chord == "Escape") {
        is_choosing_ = false;
        ImGui::CloseCurrentPopup();
        ui.later([&files = ui.editor.files] { files.path_request.reset(); });
    }
}

void Dialogs::draw(Ui& ui, std::string_view chord) {
    const Files& files = ui.editor.files;
    is_choosing_ = is_choosing_ && files.path_request;
    if (files.question) {
        if (begin_dialog(files.question->title, 520)) {
            draw_question(ui, *files.question, chord);
            ImGui::EndPopup();
        }
    } else if (files.path_request) {
        if (begin_dialog(files.path_request->title, 560)) {
            draw_chooser(ui, *files.path_request, chord);
            ImGui::EndPopup();
        }
    } else if (ImGui::BeginPopupModal("###dialog")) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
}

} // namespace lintel::edit
