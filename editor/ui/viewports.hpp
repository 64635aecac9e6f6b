// The 2D and 3D viewports: their mouse input and their images. They lie behind ImGui's windows, and
// get the input that those do not take.
#pragma once

#include "app/editor.hpp"
#include "ui/window.hpp"

namespace lintel::edit {

class Viewports {
public:
    Viewports(Editor& editor, const Window& window) : editor_(editor), window_(window) {}

    /// Sets the views' rectangles. Either may be empty.
    void place(Rect plan, Rect scene);

    /// Also sets the editor's focus.
    void take_input();

    void draw();

    /// In place of draw(), for a frame that is not shown: the next event may ask what is pointed
    /// at.
    void find_pointed();

    /// Whether the 3D camera needs more frames.
    [[nodiscard]] bool is_moving() const { return is_moving_; }

    /// Whether something in the 3D view moves by itself.
    [[nodiscard]] bool is_animating() const { return is_animating_; }

    /// True once, after a right click that asks for the menu.
    bool take_menu_request() { return std::exchange(wants_menu_, false); }

private:
    void click_right_on_plan();
    void click_right_in_scene();
    void animate();
    [[nodiscard]] std::optional<Focus> under_mouse() const;
    [[nodiscard]] std::optional<Vec2> scene_pointer() const;
    void point_on_plan();
    void point_in_scene();
    void release_in_scene();
    void move_camera();
    void steer();
    void draw_scene();
    void draw_section_view(Segment line);

    Editor& editor_;
    const Window& window_;
    Rect plan_;
    Rect scene_;
    Rect section_; ///< Under the plan, while there is a section line.
    Screen plan_screen_;
    Screen scene_screen_;
    Screen section_screen_;
    std::optional<Focus> holder_; ///< The view in which a button that is still down was pressed.
    std::optional<Vec2> pointed_at_;
    bool has_dragged_ = false;
    bool tool_has_button_ = false;
    bool is_double_click_ = false;
    float wheel_ = 0; ///< What a touchpad has left over, short of a notch.
    bool is_moving_ = false;
    bool is_animating_ = false;
    bool wants_menu_ = false;
    std::chrono::steady_clock::time_point animated_at_;
};

} // namespace lintel::edit
