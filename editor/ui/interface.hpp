// The whole window: its panels, its dialogs and its views.
#pragma once

#include "ui/browser.hpp"
#include "ui/command_list.hpp"
#include "ui/dialogs.hpp"
#include "ui/find_window.hpp"
#include "ui/keys.hpp"
#include "ui/sidebar.hpp"
#include "ui/viewports.hpp"

namespace lintel::edit {

/// Where the plan's camera starts. By default it shows the whole map.
struct FirstView {
    std::optional<Vec2> centre;
    std::optional<double> zoom;
};

class Interface {
public:
    Interface(Window& window, Editor& editor, FirstView view);

    /// Returns when the user quits.
    void run();

    /// Handles the next event, and lays out and draws a frame, which the window has yet to show.
    FrameInput frame();

private:
    [[nodiscard]] bool is_asking() const {
        return editor_.files.question || editor_.files.path_request;
    }
    [[nodiscard]] std::optional<std::chrono::milliseconds> frame_timeout() const;
    void wait();
    void lay_out(Rect room);
    void aim_camera(const FirstView& view);

    /// True if one of them has the pointer and the keys, so that the views keep where they were.
    bool draw_popups(const FrameInput& input);
    void press(const KeyPress& key, bool is_typing);
    bool close_something();

    Window& window_;
    Editor& editor_;
    Ui ui_;
    Sidebar sidebar_;
    Dialogs dialogs_;
    Browser browser_;
    CommandList commands_;
    KeyList keys_;
    FindWindow find_;
    Viewports viewports_;
    std::optional<FirstView> first_view_;
    std::chrono::steady_clock::time_point last_watch_;
};

} // namespace lintel::edit
