// The UI's style and small widgets. User text goes through these, never into an ImGui label or
// format string.
#pragma once

#include "asset/draw.hpp"

#include <imgui.h>

#include <bit>
#include <functional>
#include <utility>

namespace lintel::edit {

constexpr float font_points = 16;

void set_style(double scale);

/// Converts UI points to pixels.
inline float points(float count) {
    return std::round(count * ImGui::GetFontSize() / font_points);
}

/// It is a pointer in some versions of Dear ImGui, and an integer in others.
inline ImTextureID texture_id(void* texture) {
    return std::bit_cast<ImTextureID>(texture);
}

inline ImVec2 to_imgui(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline Vec2 from_imgui(ImVec2 v) {
    return {v.x, v.y};
}

inline ImU32 to_imgui(Pixel color, unsigned alpha = 255) {
    return red_of(color) | green_of(color) << 8U | blue_of(color) << 16U | alpha << 24U;
}

constexpr Pixel text_color = 0xe4e7ed;
constexpr Pixel faint_color = 0x98a2b3;
constexpr Pixel disabled_color = 0x6c7585;
constexpr Pixel error_color = 0xff8a80;
constexpr Pixel warning_color = 0xf2d27a;

void text(std::string_view words, Pixel color = text_color);
void wrapped(std::string_view words, Pixel color = text_color);

/// Cut to a width in pixels, with an ellipsis.
std::string shortened(std::string words, float width);

inline bool is_enter(std::string_view chord) {
    return chord == "Return" || chord == "Keypad Enter";
}

/// For the last widget.
void tooltip(std::string_view words);

bool button(std::string_view label, bool is_on = false, float width = 0);

/// A button for the caller to draw on.
bool blank_button(std::string_view id, bool is_on, ImVec2 size);

/// A line of a list.
bool row(std::string_view label, bool is_selected, Pixel color = text_color,
         ImGuiSelectableFlags flags = 0);

/// Puts the next button on this line, if it fits.
void flow(std::string_view next_label, float more_width = 0);

/// Begins an ImGui window that is fixed at `place`. ImGui::End ends it.
void begin_panel(const char* name, Rect place, ImGuiWindowFlags flags = 0);

/// Begins a window that can be moved and closed. ImGui::End ends it.
void begin_floating(const char* title, bool& is_open, ImGuiWindowFlags flags = 0);

/// As ImGui::BeginPopup, in the middle of the window.
bool begin_centred_popup(const char* name, ImVec2 size);

/// A draggable line, of no width or no height. Returns how far it has moved since the last frame.
/// It must be made before the panels that it lies on.
double splitter(const char* name, Rect line);

/// Gives the keyboard to the text box that is drawn next.
void focus_next_box();

/// Text that is being typed. It takes effect when its box is left, by whatever means, on the
/// objects that the box showed at the time.
class Draft {
public:
    using Take = std::function<void(const std::string&)>;

    /// `shown` is nothing where the selected objects differ.
    void box(const char* id, const std::optional<std::string>& shown, const std::string& hint,
             float width, const Take& take);

    /// Types into the box that has the keyboard, in the next frame.
    void type(const std::string& text) { typed_ += text; }

    /// Once a frame, before all boxes.
    void start();

    /// Once a frame, after all boxes.
    void update();

    /// Applies the typed text now.
    void finish();

private:
    std::function<void()> pending_;
    std::string typed_;
    ImGuiID id_ = 0;
    bool is_active_ = false;
};

} // namespace lintel::edit
