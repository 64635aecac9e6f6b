// The 3D view's pointer tool for everything but surfaces: it picks objects and parts of models, and
// drives the gizmo. Pixels are relative to the view.
#pragma once

#include "scene/gizmo.hpp"
#include "scene/model_editor.hpp"
#include "scene/object_grip.hpp"
#include "tools/tool.hpp"

namespace lintel::edit {

struct GizmoSettings {
    Adjustment::Kind kind = Adjustment::Kind::move;
    bool is_local = false;
    bool snaps = true;
    std::array<double, 3> object_steps{8, 15, 0.25}; ///< By kind.
    std::array<double, 3> mesh_steps{1, 15, 0.1};
};

class SceneTool {
public:
    /// `catch_up` brings the analysis up to date, and then calls update().
    SceneTool(EditorContext& context, Preview& preview, std::function<void()> catch_up);

    GizmoSettings settings;
    bool shows_icons = true;

    /// After the analysis or the selection may have changed.
    void update();

    /// The selected object that the gizmo stands on.
    [[nodiscard]] std::optional<ObjectRef> active() const;

    /// Null unless a model is being edited.
    [[nodiscard]] ModelEditor* model() const { return is_editing_ ? model_.get() : nullptr; }

    /// The document must have adopted its edits, and the analysis have caught up.
    void edit_model(ObjectRef thing);
    void leave_model();

    /// Shift reverses snapping, and adds to a selection.
    void move(std::optional<Vec2> pixel, bool shift);

    /// False if the button is left to the camera.
    bool press();
    void release();

    /// Handles a click that press() left to the camera. False if no object is hovered.
    bool click();

    /// Whether the pointer belongs to this tool, rather than to a surface.
    [[nodiscard]] bool has_pointer() const { return is_editing_ || drag_ || handle_ || hovered_; }
    [[nodiscard]] bool is_busy() const { return drag_ || box_from_; }
    void cancel();

    /// Applies typed units, degrees or a factor along one of the gizmo's axes.
    void type(Handle handle, const std::string& text);

    // Camera controls. It orbits the selection, or else what is in the middle of the view.
    void orbit(double yaw, double pitch);
    void end_orbit() { orbit_pivot_.reset(); }
    void dolly(int notches);
    void frame_selection();

    [[nodiscard]] std::optional<Gizmo> gizmo() const;
    [[nodiscard]] std::vector<Option> options();

    /// The status line's hint; may be empty.
    [[nodiscard]] std::string prompt() const;

    /// Draws over the preview's last frame.
    void draw(const Canvas& canvas);

private:
    struct Drag {
        Gizmo gizmo;
        Handle handle;
        Vec2 from;
        Adjustment adjustment;
    };

    /// From the active object's sector to upright eye space, along the portal path that it was last
    /// seen through.
    [[nodiscard]] std::optional<Transform> frame() const;
    [[nodiscard]] std::optional<Ball> ball() const;
    [[nodiscard]] std::optional<Gizmo> gizmo_in(const Transform& to_eye) const;
    [[nodiscard]] Vec3 pivot() const;
    [[nodiscard]] GizmoTarget& gizmo_target();
    [[nodiscard]] double& step();
    void take_hold();
    void hover();

    EditorContext& context_;
    Preview& preview_;
    std::function<void()> catch_up_;
    ObjectGrip grip_;
    std::unique_ptr<ModelEditor>
        model_; ///< Kept after editing ends, since update() may be called from within it.
    bool is_editing_ = false;

    std::optional<ObjectRef> clicked_;
    Vec3 last_seen_; ///< The active object, in upright eye space.
    std::optional<Vec2> pointer_;
    bool shift_ = false;
    std::optional<Handle> handle_;
    std::optional<ObjectImage> hovered_;
    std::optional<Drag> drag_;
    std::optional<Vec2> box_from_;
    std::optional<Vec3> orbit_pivot_;
};

} // namespace lintel::edit
