// Draws the list of keys, generated from the command tables, and of mouse controls.
#include "ui/keys.hpp"

#include "ui/steering_keys.hpp"

#include <imgui_stdlib.h>

namespace lintel::edit {
namespace {

using Control = std::pair<std::string_view, std::string_view>;

constexpr std::array mouse_on_plan{
    Control{"Click, or drag a box", "Select; with Shift, add"},
    Control{"Drag", "Move; with Shift, off the grid"},
    Control{"Double-click", "Split a wall; select a room; open a group"},
    Control{"Right click", "The menu; or finish drawing"},
    Control{"Wheel", "Zoom at the cursor"},
    Control{"A digit", "Types into the tool's first box"},
};

constexpr std::array mouse_in_scene{
    Control{"Drag", "Look round"},
    Control{"Middle drag", "Orbit; so does Alt and drag"},
    Control{"Click", "Select; with Shift, add"},
    Control{"Right click", "The menu"},
    Control{"Double-click", "Edit a model"},
    Control{"Wheel", "Height; with Shift, by ones"},
    Control{"Alt+wheel", "Height of a whole slab"},
    Control{"Ctrl+wheel", "Light"},
};

void list_controls(std::string_view title, std::span<const Control> controls) {
    text(title, colors::hovered);
    for (const auto& [keys, effect] : controls) {
        text(keys, faint_color);
        ImGui::SameLine(points(150));
        wrapped(effect);
    }
    ImGui::Spacing();
}

void draw_mouse_controls() {
    const std::string pan =
        fmt::format("Pan; so does {} and drag", key_labels(std::array{steering_keys::pan}, ""));
    std::vector on_plan(mouse_on_plan.begin(), mouse_on_plan.end());
    on_plan.emplace_back("Right or middle drag", pan);
    list_controls("On the plan", on_plan);

    const std::string move = key_labels(steering_keys::move, " ");
    const std::string rise = key_labels(std::array{steering_keys::up, steering_keys::down}, ", ");
    std::vector in_scene{Control{move, "Move; with Shift, faster"},
                         Control{rise, "Up and down, or jump and crouch"}};
    in_scene.insert(in_scene.end(), mouse_in_scene.begin(), mouse_in_scene.end());
    list_controls("In 3D, or over the preview", in_scene);
}

} // namespace

bool KeyList::take(Ui& ui, const std::string& chord) {
    if (waiting_ == nullptr || !ui.editor.layout.shows_keys) {
        return false;
    }
    for (const std::string_view modifier : {"Ctrl", "Shift", "Alt", "GUI"}) {
        if (chord.ends_with(modifier)) {
            return true;
        }
    }
    if (const Command& command = *std::exchange(waiting_, nullptr); chord != "Escape") {
        rebind(command, chord, ui.editor);
    }
    return true;
}

void KeyList::draw_command(Ui& ui, const Command& command) {
    const float key_width = points(132);
    const float start = ImGui::GetContentRegionMax().x - key_width;
    ImGui::PushID(&command);
    ImGui::AlignTextToFramePadding();
    text(shortened(std::string(command.label), start - points(8)));
    ImGui::SameLine(start);
    const std::string_view key =
        command.first_key(ui.editor).empty() ? "None" : command.first_key(ui.editor);
    if (button(waiting_ == &command ? "Press a key" : key, waiting_ == &command, key_width)) {
        waiting_ = waiting_ == &command ? nullptr : &command;
    }
    if (waiting_ == &command) {
        if (button("No key")) {
            rebind(*std::exchange(waiting_, nullptr), "", ui.editor);
        }
        ImGui::SameLine();
        if (button("Default")) {
            ui.editor.context.preferences.keys.erase(command.id());
            waiting_ = nullptr;
        }
    }
    ImGui::PopID();
}

void KeyList::draw_commands(Ui& ui) {
    for (const Menu& menu : menus()) {
        bool has_title = false;
        for (const Command& command : menu.commands) {
            if (command.run == nullptr ||
                !search_rank(fmt::format("{} {}", command.label, command.keys_in(ui.editor)),
                             search_)) {
                continue;
            }
            if (!std::exchange(has_title, true)) {
                text(menu.title, colors::hovered);
            }
            draw_command(ui, command);
        }
    }
}

void KeyList::draw(Ui& ui) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Appearing, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(points(900), window.x - points(16)),
                              std::min(points(640), window.y - points(40))},
                             ImGuiCond_Appearing);
    begin_floating("Keys and mouse", ui.editor.layout.shows_keys);
    ImGui::BeginChild("keys", {ImGui::GetContentRegionAvail().x * 0.53F, 0});
    if (button("Restore all")) {
        ui.editor.context.preferences.keys.clear();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Search. Click a key to change it.", &search_);
    ImGui::BeginChild("list");
    draw_commands(ui);
    ImGui::EndChild();
    ImGui::EndChild();
    ImGui::SameLine(0, points(16));
    ImGui::BeginChild("mouse");
    draw_mouse_controls();
    ImGui::EndChild();
    ImGui::End();
}

} // namespace lintel::edit
