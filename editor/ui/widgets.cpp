// The UI's style and small widgets. ImGui reads "##" in a label as the start of an id, so labels
// are drawn apart from their widgets.
#include "ui/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <utility>

namespace lintel::edit {
namespace {

constexpr Pixel accent = 0x3d6fd1;

ImVec4 color_of(Pixel color, unsigned alpha = 255) {
    return ImGui::ColorConvertU32ToFloat4(to_imgui(color, alpha));
}

/// ImGui takes a null end to mean that the text is a C string, so an empty view must point
/// somewhere.
std::string_view never_null(std::string_view words) {
    return words.empty() ? "" : words;
}

ImVec2 size_of(std::string_view words) {
    words = never_null(words);
    return ImGui::CalcTextSize(words.data(), words.data() + words.size());
}

void write_at(ImVec2 corner, std::string_view words, Pixel color) {
    words = never_null(words);
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(to_imgui(color)), words.data(),
                                        words.data() + words.size());
}

} // namespace

void set_style(double scale) {
    ImGuiStyle& style = ImGui::GetStyle() = {};
    style.WindowPadding = {8, 6};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {5, 4};
    style.CellPadding = {2, 2};
    style.ScrollbarSize = 11;
    style.FrameRounding = style.TabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.ScaleAllSizes(static_cast<float>(scale));

    const auto set = [&](Pixel color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) {
            style.Colors[use] = color_of(color);
        }
    };
    set(text_color, {ImGuiCol_Text, ImGuiCol_CheckMark});
    set(0x7d8696, {ImGuiCol_TextDisabled});
    set(0x20232b, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
    set(0x191b21, {ImGuiCol_MenuBarBg});
    set(0x131519, {ImGuiCol_FrameBg});
    set(0x272b35, {ImGuiCol_PopupBg});
    set(0x353b48, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator, ImGuiCol_TitleBg,
                   ImGuiCol_TitleBgActive, ImGuiCol_FrameBgHovered});
    set(0x485164, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered,
                   ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    set(accent, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
                 ImGuiCol_SliderGrab, ImGuiCol_FrameBgActive});
    style.Colors[ImGuiCol_ModalWindowDimBg] = color_of(0, 120);
}

void text(std::string_view words, Pixel color) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(color));
    words = never_null(words);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void wrapped(std::string_view words, Pixel color) {
    ImGui::PushTextWrapPos();
    text(words, color);
    ImGui::PopTextWrapPos();
}

std::string shortened(std::string words, float width) {
    if (size_of(words).x <= width) {
        return words;
    }
    words.resize(std::min<std::size_t>(words.size(), 256));
    const auto ends_inside_a_letter = [&](std::size_t end) {
        return end < words.size() && (static_cast<unsigned char>(words[end]) & 0xc0U) == 0x80;
    };
    std::size_t end = words.size();
    while (end > 0 &&
           (ends_inside_a_letter(end) || size_of(words.substr(0, end) + "…").x > width)) {
        --end;
    }
    return words.substr(0, end) + "…";
}

void tooltip(std::string_view words) {
    if (!words.empty() && ImGui::IsItemHovered()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(points(340));
        text(words);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool blank_button(std::string_view id, bool is_on, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_on ? to_imgui(accent) : ImGui::GetColorU32(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on
                                                      ? to_imgui(blend(accent, text_color, 0.15))
                                                      : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool is_pressed = ImGui::Button(("##" + std::string(id)).c_str(), size);
    ImGui::PopStyleColor(2);
    return is_pressed;
}

bool button(std::string_view label, bool is_on, float width) {
    const ImVec2 size = size_of(label);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float whole = std::max(width, size.x + 2 * padding.x);
    const bool is_pressed = blank_button(label, is_on, {whole, 0});
    const ImVec2 corner = ImGui::GetItemRectMin();
    write_at({corner.x + std::floor((whole - size.x) / 2), corner.y + padding.y}, label,
             text_color);
    return is_pressed;
}

bool row(std::string_view label, bool is_selected, Pixel color, ImGuiSelectableFlags flags) {
    ImVec2 corner = ImGui::GetCursorScreenPos();
    corner.y += ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
    const bool is_pressed =
        ImGui::Selectable(("##" + std::string(label)).c_str(), is_selected, flags);
    write_at(corner, label, color);
    return is_pressed;
}

void flow(std::string_view next_label, float more_width) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float end = ImGui::GetItemRectMax().x + style.ItemSpacing.x + size_of(next_label).x +
                      more_width + 2 * style.FramePadding.x;
    if (end <= ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x) {
        ImGui::SameLine();
    }
}

void begin_panel(const char* name, Rect place, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(to_imgui(Vec2{1.0 * place.x, 1.0 * place.y}));
    ImGui::SetNextWindowSize(
        to_imgui(Vec2{std::max(1.0 * place.width, 1.0), std::max(1.0 * place.height, 1.0)}));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

void begin_floating(const char* title, bool& is_open, ImGuiWindowFlags flags) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(title, &is_open, flags | ImGuiWindowFlags_NoCollapse);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

bool begin_centred_popup(const char* name, ImVec2 size) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(
        {std::floor((window.x - size.x) / 2), std::floor((window.y - size.y) / 2)});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(12), points(12)});
    const bool is_open = ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return is_open;
}

double splitter(const char* name, Rect line) {
    const bool is_upright = line.width == 0;
    const auto grip = static_cast<int>(points(7));
    const Rect place{line.x, is_upright ? line.y : line.y - grip / 2,
                     is_upright ? grip : line.width, is_upright ? line.height : grip};
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    begin_panel(name, place, ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    ImGui::InvisibleButton("grip", ImGui::GetWindowSize());
    const bool is_held = ImGui::IsItemActive();
    if (is_held || ImGui::IsItemHovered()) {
        ImGui::GetForegroundDrawList()->AddRectFilled(ImGui::GetItemRectMin(),
                                                      ImGui::GetItemRectMax(), to_imgui(accent));
    }
    ImGui::End();
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    const double distance = is_upright ? moved.x : moved.y;
    return is_held ? distance : 0;
}

void focus_next_box() {
    ImGui::SetWindowFocus(); // ImGui 1.90.1 looks only in the window that has the focus.
    ImGui::SetKeyboardFocusHere();
}

void Draft::box(const char* id, const std::optional<std::string>& shown, const std::string& hint,
                float width, const Take& take) {
    std::string typed = shown.value_or("");
    ImGui::SetNextItemWidth(width);
    const bool is_changed =
        ImGui::InputTextWithHint(id, hint.c_str(), &typed, ImGuiInputTextFlags_AutoSelectAll);
    const bool is_emptied =
        !shown && ImGui::IsItemActive() &&
        (ImGui::IsKeyPressed(ImGuiKey_Backspace) || ImGui::IsKeyPressed(ImGuiKey_Delete));
    if (is_changed || is_emptied) {
        if (id_ != ImGui::GetID(id)) {
            finish();
        }
        id_ = ImGui::GetID(id);
        pending_ = [take, typed] { take(typed); };
    }
    if (id_ == ImGui::GetID(id)) {
        is_active_ = ImGui::IsItemActive();
        // A text box that has lost the keyboard focus to another widget shows its old text again.
        const bool is_escaped = typed == shown.value_or("") && ImGui::IsKeyPressed(ImGuiKey_Escape);
        if (is_escaped || (is_active_ && typed == shown)) {
            pending_ = nullptr;
        }
    }
}

void Draft::start() {
    ImGui::GetIO().AddInputCharactersUTF8(std::exchange(typed_, "").c_str());
}

void Draft::update() {
    if (!std::exchange(is_active_, false)) {
        finish();
    }
}

void Draft::finish() {
    if (const std::function<void()> take = std::exchange(pending_, nullptr)) {
        take();
    }
    if (id_ != 0 && ImGui::GetActiveID() == id_) {
        ImGui::ClearActiveID();
    }
    id_ = 0;
}

} // namespace lintel::edit
