// Draws find and replace.
#include "ui/find_window.hpp"

#include "app/find.hpp"
#include "app/name_lists.hpp"
#include "core/text.hpp"
#include "document/fields/codec.hpp"

#include <imgui_stdlib.h>

namespace lintel::edit {
namespace {

void begin_row(std::string_view label) {
    ImGui::AlignTextToFramePadding();
    text(label, faint_color);
    ImGui::SameLine(points(104));
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - points(2));
}

} // namespace

void FindWindow::draw_replacement(Ui& ui) {
    constexpr std::array lists{NameList::none,     NameList::none, NameList::tags,
                               NameList::triggers, NameList::keys, NameList::sounds};
    begin_row("Replace with");
    ImGui::InputText("##to", &to_);
    ImGui::SameLine(0, points(2));
    ImGui::PushID("to");
    const auto take = [this](const std::string& name) { to_ = name; };
    if (kind_ != NameKind::material && kind_ != NameKind::thing) {
        draw_name_list(ui, [&] { return names_for(lists.at(slot(kind_)), ui.editor); }, take);
    } else if (ui.icon_button("search")) {
        ui.browse_request = {kind_ == NameKind::thing ? Browsing::things : Browsing::materials, to_,
                             take};
    }
    ImGui::PopID();
}

void FindWindow::draw(Ui& ui) {
    ImGui::SetNextWindowPos({points(16), static_cast<float>(ui.bars_height) + points(16)},
                            ImGuiCond_Appearing);
    ImGui::SetNextWindowSize({points(380), 0});
    begin_floating("Find and replace", ui.editor.layout.shows_find, ImGuiWindowFlags_NoResize);
    for (std::size_t i = 0; i < name_kind_labels.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine();
        }
        if (button(name_kind_labels[i], slot(kind_) == i)) {
            kind_ = static_cast<NameKind>(i);
            from_ = to_ = "";
        }
    }
    begin_row("Find");
    if (ImGui::IsWindowAppearing()) {
        focus_next_box();
    }
    const bool is_entered = ImGui::InputText(
        "##from", &from_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine(0, points(2));
    const auto in_use = [&] {
        std::vector<std::string> names;
        for (const auto& entry : names_in_use(ui.editor.context.plan().map(), kind_)) {
            names.push_back(entry.first);
        }
        return names;
    };
    draw_name_list(ui, in_use, [this](const std::string& name) { from_ = name; });
    draw_replacement(ui);
    ImGui::Checkbox("Replace only in the selection", &is_within_selection_);

    // A mesh that is a file keeps its letter case.
    const std::string from = kind_ == NameKind::thing && from_.find('.') != std::string::npos
                                 ? trimmed(from_)
                                 : lowercase(trimmed(from_));
    ImGui::BeginDisabled(from.empty());
    if (button("Select all") || (is_entered && !from.empty())) {
        ui.later([&editor = ui.editor, kind = kind_, from] { select_users(editor, kind, from); });
    }
    ImGui::SameLine();
    if (button("Replace all")) {
        ui.later([this, &editor = ui.editor, from] {
            replace_all(editor, kind_, from, to_, is_within_selection_);
        });
    }
    ImGui::EndDisabled();
    ImGui::End();
}

} // namespace lintel::edit
