// A tool turns the pointer on the 2D view into edits. It knows nothing of windows or widgets.
// A new one is a file with a make_ function, declared here, and a line in commands/tools.cpp.
#pragma once

#include "tools/context.hpp"
#include "tools/hotkeys.hpp"
#include "views/painter.hpp"

namespace lintel::edit {

struct Pointer {
    Vec2 at; ///< On the map.
    bool shift = false;
    bool ctrl = false;
    bool is_double = false; ///< For a press.
};

/// A button in the bar above the view.
struct Option {
    std::string label;
    std::function<void()> act; ///< Empty for a caption.
    bool is_on = false;

    /// If set, the option is a box to type a value into, which this is then given.
    std::function<void(const std::string&)> take;
    float width = 130;   ///< Of that box, in points.
    std::string caption; ///< Before the box, whose `label` shows while it is empty.
    std::string value;
};

class Tool {
public:
    explicit Tool(EditorContext& context) : context_(context) {}
    virtual ~Tool() = default;
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;

    // The left button. A press and a release always follow a move to the same place.
    virtual void move(const Pointer& pointer) = 0;
    virtual void press(const Pointer& pointer) = 0;
    virtual void release(const Pointer& /*pointer*/) {}

    /// Enter, or a click of the right button.
    virtual void confirm() { cancel(); }

    /// Backspace, and undo in the middle of a gesture.
    virtual void step_back() { cancel(); }

    /// The tool's key was pressed again. False if it has nothing else to offer.
    virtual bool choose_next() { return false; }

    /// Turns or mirrors what the tool is about to place. False if it has no such thing.
    virtual bool turn(const Motion& /*motion*/) { return false; }

    /// Whether a gesture has begun and not ended.
    [[nodiscard]] virtual bool is_busy() const = 0;

    /// Drops the gesture, and leaves the map as it was before.
    virtual void cancel() = 0;

    /// True once a single-use tool is done. The editor then returns to the select tool.
    [[nodiscard]] virtual bool is_spent() const { return false; }

    /// The hint that tells the user what to do next.
    [[nodiscard]] virtual std::string prompt() const = 0;

    virtual std::vector<Option> options() { return {}; }
    virtual void draw(Painter& painter) const = 0;

protected:
    [[nodiscard]] EditorContext& context() const { return context_; }
    [[nodiscard]] const Plan& plan() const { return context_.plan(); }

    /// Whether the pointer has gone far enough for a drag, rather than a click.
    [[nodiscard]] bool is_a_drag(Vec2 from, Vec2 to) const {
        return length(to - from) > context_.camera.units_in(4);
    }

private:
    EditorContext& context_;
};

using ToolMaker = std::unique_ptr<Tool> (*)(EditorContext&);

std::unique_ptr<Tool> make_select_tool(EditorContext& context);
std::unique_ptr<Tool> make_line_tool(EditorContext& context);
std::unique_ptr<Tool> make_rectangle_tool(EditorContext& context);
std::unique_ptr<Tool> make_ellipse_tool(EditorContext& context);
std::unique_ptr<Tool> make_curve_tool(EditorContext& context);
std::unique_ptr<Tool> make_arc_tool(EditorContext& context);
std::unique_ptr<Tool> make_stair_tool(EditorContext& context);
std::unique_ptr<Tool> make_arch_tool(EditorContext& context);
std::unique_ptr<Tool> make_inset_tool(EditorContext& context);
std::unique_ptr<Tool> make_slope_tool(EditorContext& context);
std::unique_ptr<Tool> make_roof_tool(EditorContext& context);
std::unique_ptr<Tool> make_gradient_tool(EditorContext& context);
std::unique_ptr<Tool> make_switch_tool(EditorContext& context);
std::unique_ptr<Tool> make_target_tool(EditorContext& context);
std::unique_ptr<Tool> make_prefab_tool(EditorContext& context);
std::unique_ptr<Tool> make_connect_tool(EditorContext& context);
std::unique_ptr<Tool> make_shaped_portal_tool(EditorContext& context);
std::unique_ptr<Tool> make_door_tool(EditorContext& context);
std::unique_ptr<Tool> make_thing_tool(EditorContext& context);
std::unique_ptr<Tool> make_light_tool(EditorContext& context);
std::unique_ptr<Tool> make_decal_tool(EditorContext& context);
std::unique_ptr<Tool> make_emitter_tool(EditorContext& context);
std::unique_ptr<Tool> make_camera_tool(EditorContext& context);
std::unique_ptr<Tool> make_marker_tool(EditorContext& context);
std::unique_ptr<Tool> make_transform_tool(EditorContext& context);
std::unique_ptr<Tool> make_paste_tool(EditorContext& context);
std::unique_ptr<Tool> make_unfold_tool(EditorContext& context);
std::unique_ptr<Tool> make_section_tool(EditorContext& context);

/// The part of the connect tool that joins floors to ceilings.
std::unique_ptr<Tool> make_flat_connect_tool(EditorContext& context);

} // namespace lintel::edit
