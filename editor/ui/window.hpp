// The adapter between SDL and Dear ImGui. Everything is in the drawable's pixels.
#pragma once

#include "core/vec.hpp"
#include "platform/display.hpp"

#include <deque>
#include <filesystem>

namespace lintel::edit {

struct KeyPress {
    std::string chord;    ///< "Ctrl+S", by the key's label.
    std::string by_place; ///< The same by the key's place on a US keyboard, for other alphabets.
    bool is_repeat = false;
};

/// A frame's input, besides what ImGui receives.
struct FrameInput {
    std::optional<KeyPress> key;
    std::vector<std::filesystem::path> dropped;
    bool wants_to_close = false;
    bool is_shown = false; ///< False for frames that only process queued events.
};

class Window {
public:
    /// Throws if there can be no window. `scale` overrides the display's.
    Window(Vec2 size, std::optional<double> scale);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// The remembered size, as far as the screen has room; or else most of the screen.
    static Vec2 fitting_size(std::optional<Vec2> remembered);

    /// Ends a wait, from any thread.
    static void wake();

    /// Sleeps until there is something to do, or for that long. True if there is.
    bool wait(std::chrono::milliseconds longest);

    /// ImGui 1.86 sees only the state at each frame, so a frame takes at most one change of a key
    /// or a button, and the rest stay queued. It is given keys only if `is_typing`.
    FrameInput begin_frame(bool is_typing);

    /// Copies what ImGui has rendered to the screen, if the frame is one to show.
    void show(const FrameInput& input);

    /// The next event waits a few more frames, as a box is about to take the keyboard.
    void hold_events();

    [[nodiscard]] Vec2 size() const;

    /// Whether it has the keyboard or the pointer.
    [[nodiscard]] bool has_focus() const;

    [[nodiscard]] const Display& display() const { return display_; }
    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] bool is_held(SDL_Scancode key) const { return held_[key]; }
    void set_title(const std::string& title);

private:
    void take_events(bool is_typing, FrameInput& input);

    /// Handles one event. True if this frame must handle no more.
    bool take(const SDL_Event& event, bool is_typing, FrameInput& input);
    void take_key(const SDL_KeyboardEvent& event, bool is_typing, FrameInput& input);
    void point_at(int x, int y) const;
    void measure();
    void load_font();
    void draw_lists() const;

    Display display_;
    Owned<SDL_Texture> font_{nullptr, SDL_DestroyTexture};
    std::optional<double> chosen_scale_;
    double scale_ = 0;
    double density_ = 1; ///< Pixels for each of the window's own units.
    std::string title_;
    std::deque<SDL_Event> events_;
    std::vector<std::filesystem::path> dropping_;
    std::array<bool, SDL_NUM_SCANCODES> held_{};
    bool key_was_command_ = false; ///< So its letter is not typed into a box that it opened.
    int frames_to_settle_ = 0;
    bool owes_a_frame_ = true;
    std::chrono::steady_clock::time_point last_frame_;
    std::chrono::steady_clock::time_point owed_since_;
};

} // namespace lintel::edit
