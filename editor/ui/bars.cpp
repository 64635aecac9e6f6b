// Draws the menu bar, the toolbar, the tool's options and the status line.
#include "ui/panels.hpp"

#include "commands/command.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "document/edits/layers.hpp"
#include "document/edits/slabs.hpp"
#include "ui/steering_keys.hpp"

namespace lintel::edit {
namespace {

void draw_file_lists(Ui& ui) {
    Files& files = ui.editor.files;
    const auto item = [](const std::string& label) {
        const float width = ImGui::CalcTextSize(label.c_str()).x;
        const bool is_pressed = row(label, false);
        ImGui::SameLine(ImGui::GetStyle().WindowPadding.x);
        ImGui::Dummy({width, 0});
        return is_pressed;
    };
    if (ImGui::BeginMenu("Open recent", !files.recent().empty())) {
        for (const std::filesystem::path& path : files.recent()) {
            if (item(as_utf8(path.string()))) {
                ui.later([&files, path] { files.open(path); });
            }
        }
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Recover", !files.lost_work().empty())) {
        for (const LostWork& work : files.lost_work()) {
            ImGui::PushID(&work);
            if (item(describe(work))) {
                ui.later([&files, work] { files.ask_about(work); });
            }
            ImGui::PopID();
        }
        ImGui::EndMenu();
    }
}

void draw_menu(Ui& ui, const Menu& menu) {
    for (const Command& command : menu.commands) {
        command.label.empty() ? ImGui::Separator() : draw_menu_item(ui, command);
        if (command.label == "Open...") {
            draw_file_lists(ui);
        }
    }
}

void draw_tool_button(Ui& ui, const Command& command, float side) {
    if (ui.icon_button(command.icon,
                       command.is_ticked(ui.editor) && (!command.focus || !ui.editor.layout.is_3d),
                       side)) {
        ui.run_later(command);
    }
    const std::string_view key = command.first_key(ui.editor);
    tooltip(fmt::format("{}{}{}{}", command.label, key.empty() ? "" : fmt::format(" ({})", key),
                        command.help.empty() ? "" : "\n", command.help));
}

void draw_toolbar(Ui& ui) {
    const float side = points(28);
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    bool is_first = true;
    for (const std::string_view title : {"Tools", "Build", "Place", "View", "File", "Help"}) {
        bool starts_group = true;
        for (const Command& command : std::ranges::find(menus(), title, &Menu::title)->commands) {
            starts_group = starts_group || command.label.empty();
            if (command.icon.empty()) {
                continue;
            }
            const float gap = points(std::exchange(starts_group, false) ? 13 : 1);
            const ImVec2 last = ImGui::GetItemRectMax();
            if (!std::exchange(is_first, false) &&
                last.x + gap + side < ImGui::GetContentRegionMax().x) {
                ImGui::SameLine(0, gap);
                ImGui::GetWindowDrawList()->AddRectFilled(
                    {last.x + points(6), last.y - side + points(4)},
                    {last.x + points(7), last.y - points(4)},
                    gap > points(6) ? ImGui::GetColorU32(ImGuiCol_Border) : 0);
            }
            draw_tool_button(ui, command, side);
        }
    }
    ImGui::PopStyleColor();
}

std::string hint_for_no_options(const Editor& editor) {
    const EditorContext& context = editor.context;
    if (editor.layout.is_3d) {
        const bool is_walking = editor.preview.is_walking();
        return fmt::format("{} ({} {}).  {} pastes {}.", is_walking ? "Walking" : "Flying",
                           context.key(hotkey::walk), is_walking ? "flies" : "walks",
                           context.key(hotkey::paste_in_3d),
                           context.pastes_material ? context.material
                                                   : context.clipboard.clip.describe());
    }
    return fmt::format("{} draws a room.   {} connects two walls.   {} looks in 3D.   {} plays.   "
                       "{} finds any command.",
                       context.key(hotkey::rectangle), context.key(hotkey::connect),
                       context.key(hotkey::view_3d), context.key(hotkey::play),
                       context.key(hotkey::commands));
}

void draw_option_box(Ui& ui, const Option& option, bool is_first) {
    if (!option.caption.empty()) {
        text(option.caption, faint_color);
        ImGui::SameLine();
    }
    if (is_first && !ui.typed_ahead.empty() && !ImGui::GetIO().WantTextInput) {
        focus_next_box();
    }
    ui.draft.box("##value", option.value, option.label, points(option.width), option.take);
    if (is_first && ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) {
        ui.draft.type(std::exchange(ui.typed_ahead, ""));
    }
}

void draw_options(Ui& ui) {
    Editor& editor = ui.editor;
    const std::vector<Option> options =
        editor.layout.is_3d ? editor.scene.options() : editor.tool().options();
    const auto first_box =
        std::ranges::find_if(options, [](const Option& option) { return option.take != nullptr; });
    if (first_box == options.end() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) ||
        ImGui::IsAnyMouseDown()) {
        ui.typed_ahead.clear();
    }
    for (auto option = options.begin(); option != options.end(); ++option) {
        if (option != options.begin()) {
            option->take ? flow(option->caption, points(option->width)) : flow(option->label);
        }
        ImGui::PushID(static_cast<int>(option - options.begin()));
        ImGui::AlignTextToFramePadding();
        if (option->take) {
            draw_option_box(ui, *option, option == first_box);
        } else if (!option->act) {
            text(option->label, faint_color);
        } else if (button(option->label, option->is_on)) {
            ui.later(option->act);
        }
        ImGui::PopID();
    }
    if (options.empty()) {
        ImGui::AlignTextToFramePadding();
        text(hint_for_no_options(editor), faint_color);
    }
}

std::string scene_prompt(const Editor& editor) {
    if (std::string own = editor.scene.prompt(); !own.empty()) {
        return own;
    }
    const std::optional<SurfaceRef> pointed = editor.preview.pointed();
    if (!pointed || !exists(editor.context.plan(), *pointed)) {
        return key_labels(steering_keys::move, "") +
               " moves, and a drag looks round. Point at a surface to change it.";
    }
    if (pointed->is_slab()) {
        const MapSlab& slab =
            slabs_of(editor.context.plan().map(), pointed->sector)[slot(pointed->slab)];
        return fmt::format("{} ({}; {} to {}).  {}", describe(*pointed),
                           material_of(editor.context.plan(), *pointed),
                           format_length(slab.bottom.z), format_length(slab.top.z),
                           pointed->is_flat() ? "Wheel: this face.  Alt+wheel: the whole slab."
                                              : "Wheel: the whole slab.");
    }
    const MapSector& sector =
        editor.context.plan().sector(editor.context.plan().topology().find(pointed->sector));
    return fmt::format(
        "{} ({}; {} to {}; light {}).  Wheel: height.  Ctrl+wheel: light.  {} and drag: move.",
        describe(*pointed), material_of(editor.context.plan(), *pointed),
        format_length(sector.floor.z), format_length(sector.ceiling.z), sector.light,
        key_labels(steering_keys::move, ""));
}

void draw_status(Editor& editor) {
    const EditorContext& context = editor.context;
    std::string facts;
    if (const std::optional<double> progress = editor.rebaker.progress()) {
        facts = fmt::format("Baking light: {:.0f}%    ", 100 * *progress);
    }
    if (const std::optional<Vec2> cursor = editor.cursor()) {
        facts += fmt::format("{:.0f}, {:.0f}    ", std::round(cursor->x) + 0.0,
                             std::round(cursor->y) + 0.0);
    }
    if (!editor.layout.is_3d) {
        facts += fmt::format(
            "Grid {}{}    Layer: {}", context.grid.size, context.grid.snaps ? "" : " (no snap)",
            context.layers.active.empty() ? main_layer_name : context.layers.active);
    }
    if (const std::size_t errors = context.analysis->count(Severity::error);
        errors > 0 && !context.plan().map().sectors.empty()) {
        text(counted(errors, "error") + ".", error_color);
        if (ImGui::IsItemClicked()) {
            editor.layout.show(Panel::checks);
        }
        tooltip("Click to list them.");
        ImGui::SameLine();
    }
    const std::string prompt =
        editor.focus == Focus::scene ? scene_prompt(editor) : editor.tool().prompt();
    const std::string words = printable(context.notice.text.empty() ? prompt : context.notice.text);
    const Pixel notice_color = context.notice.is_refusal ? error_color : colors::hovered;
    const std::string fitting = shortened(words, ImGui::GetContentRegionAvail().x);
    text(fitting, context.notice.text.empty() ? text_color : notice_color);
    tooltip(fitting == words ? "" : words);
    const float start = ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(facts.c_str()).x;
    if (ImGui::GetItemRectMax().x + points(12) < start) {
        ImGui::SameLine(start);
        text(facts, faint_color);
    }
}

} // namespace

Rect draw_bars(Ui& ui) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const auto width = static_cast<int>(window.x);
    const auto status = static_cast<int>(ImGui::GetFontSize() + 2 * style.WindowPadding.y);
    const int bottom = static_cast<int>(window.y) - status;

    begin_panel("bars", {0, 0, width, ui.bars_height}, ImGuiWindowFlags_MenuBar);
    if (ImGui::BeginMenuBar()) {
        for (const Menu& menu : menus()) {
            if (ImGui::BeginMenu(std::string(menu.title).c_str())) {
                draw_menu(ui, menu);
                ImGui::EndMenu();
            }
        }
        ImGui::EndMenuBar();
    }
    draw_toolbar(ui);
    draw_options(ui);
    const auto top =
        static_cast<int>(ImGui::GetCursorPosY() + style.WindowPadding.y - style.ItemSpacing.y);
    ui.bars_height = top;
    ImGui::End();

    begin_panel("status", {0, bottom, width, status});
    draw_status(ui.editor);
    ImGui::End();
    return {0, top, width, std::max(bottom - top, 1)};
}

} // namespace lintel::edit
