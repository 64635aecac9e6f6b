// Gathers, searches and draws the command list.
#include "ui/command_list.hpp"

#include "core/text.hpp"
#include "document/fields/inspect.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>
#include <ranges>

namespace lintel::edit {

void CommandList::add_fields(Ui& ui, std::span<const FieldGroup> groups, Panel panel) {
    for (const FieldGroup& group : groups) {
        for (const Field& field : group.fields) {
            const Draft::Take set = setter_for(ui, field, 0);
            const std::optional<std::string>& shown = field.cells.front().text;
            const auto offer = [&](const std::string& value) {
                items_.push_back({field.name_of_change(0, value), group.title, true,
                                  [set, value] { set(value); }});
            };
            if (const std::optional<std::size_t> trigger = field.aims) {
                items_.push_back(
                    {"Pick the trigger's target", group.title, true,
                     [&editor = ui.editor, position = *trigger] { editor.pick_target(position); }});
            }
            if (field.kind == FieldKind::choice) {
                std::ranges::for_each(field.choices, offer);
            } else if (field.kind == FieldKind::flag) {
                offer(shown == "true" ? "false" : "true");
            } else if (field.kind != FieldKind::button && field.kind != FieldKind::fraction) {
                const auto focus = [&ui, panel, key = field.key] {
                    ui.editor.layout.show(panel);
                    ui.wanted_field = key;
                };
                items_.push_back(
                    {fmt::format("Set {}...", field.title()), group.title, true, focus});
            }
        }
    }
}

void CommandList::gather(Ui& ui) {
    Editor& editor = ui.editor;
    items_.clear();
    for (const Option& option :
         editor.layout.is_3d ? editor.scene.options() : editor.tool().options()) {
        if (option.act) {
            items_.push_back({option.label, "Tool option", true, option.act});
        }
    }
    for (const Menu& menu : menus()) {
        for (const Command& command : menu.commands) {
            if (command.run != nullptr && command.id() != hotkey::commands.id) {
                const bool is_enabled =
                    command.is_enabled(editor) &&
                    (command.focus != Focus::scene || editor.focus == Focus::scene);
                items_.push_back({std::string(command.label),
                                  std::string(command.first_key(editor)), is_enabled,
                                  [&editor, &command] { run(command, editor); }, command.help});
            }
        }
    }
    const Plan& plan = *editor.context.document.settled();
    add_fields(ui,
               inspect(plan, pruned(plan, editor.context.selection),
                       *editor.context.analysis->materials->definitions),
               Panel::inspector);
    if (editor.context.selection.is_empty()) {
        std::vector<FieldGroup> groups = inspect_map(plan.map());
        std::erase_if(groups, [](const FieldGroup& group) {
            return group.title.starts_with("Trigger") || group.is_minor;
        });
        add_fields(ui, groups, Panel::map);
    }
}

std::vector<const CommandList::Item*> CommandList::found(Ui& ui) {
    std::multimap<std::pair<bool, int>, const Item*> ranked;
    for (const Item& item : items_) {
        if (const std::optional<int> rank = search_rank(item.label, search_)) {
            ranked.emplace(std::pair(!item.is_enabled, *rank), &item);
        } else if (search_rank(fmt::format("{} {}", item.label, item.help), search_)) {
            ranked.emplace(std::pair(!item.is_enabled, std::numeric_limits<int>::max()), &item);
        }
    }
    const std::string words = lowercase(search_);
    const double number =
        parse_number(words.starts_with("sector ") ? words.substr(7) : words).value_or(-1);
    const SectorId id{static_cast<int>(std::clamp(number, -1.0, id_range.high))};
    if (find_sector(ui.editor.context.plan().map(), id) != nullptr) {
        sector_ = {fmt::format("Go to sector {}", number_of(id)), "", true,
                   [&editor = ui.editor, id] { editor.reveal({.sectors = {id}}); }};
        ranked.emplace(std::pair(false, -1), &sector_);
    }
    std::vector<const Item*> items;
    std::ranges::copy(std::views::values(ranked), std::back_inserter(items));
    return items;
}

bool CommandList::draw(Ui& ui, std::string_view chord) {
    if (std::exchange(ui.editor.layout.wants_commands, false)) {
        gather(ui);
        search_.clear();
        chosen_ = 0;
        ImGui::OpenPopup("commands");
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    if (!begin_centred_popup("commands", {std::min(points(520), window.x - points(32)),
                                          std::min(points(400), window.y - points(48))})) {
        return false;
    }
    if (ImGui::IsWindowAppearing()) {
        focus_next_box();
    }
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##search", "A command, a field, or a sector's number",
                                 &search_)) {
        chosen_ = 0;
    }
    const std::vector<const Item*> items = found(ui);
    const int step = int{chord == "Down"} - int{chord == "Up"};
    chosen_ = std::clamp(chosen_ + step, 0, std::max(count_of(items) - 1, 0));

    const Item* taken = !items.empty() && is_enter(chord) ? items[slot(chosen_)] : nullptr;
    ImGui::BeginChild(("items" + search_).c_str());
    for (int i = 0; i < count_of(items); ++i) {
        const Item& item = *items[slot(i)];
        ImGui::PushID(i);
        taken = row(item.label, i == chosen_, item.is_enabled ? text_color : disabled_color,
                    ImGuiSelectableFlags_DontClosePopups)
                    ? &item
                    : taken;
        if (i == chosen_ && step != 0) {
            ImGui::SetScrollHereY();
        }
        ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(item.note.c_str()).x -
                        points(4));
        text(item.note, faint_color);
        ImGui::PopID();
    }
    if (items.empty()) {
        text("Nothing has those words.", faint_color);
    }
    ImGui::EndChild();
    if (taken != nullptr) {
        ui.later(
            taken->is_enabled ? taken->act : [&context = ui.editor.context, label = taken->label] {
                context.accept(fmt::format(
                    "\"{}\" does not apply to what is selected, or to this view.", label));
            });
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return true;
}

} // namespace lintel::edit
