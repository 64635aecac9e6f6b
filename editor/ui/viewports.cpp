// Handles the mouse in the 2D and 3D views, and draws them. The left button goes to the tool, and
// the others move the view.
#include "ui/viewports.hpp"

#include "tools/pick.hpp"
#include "ui/steering_keys.hpp"
#include "ui/widgets.hpp"
#include "views/section_view.hpp"

#include <imgui_internal.h>

namespace lintel::edit {
namespace {

constexpr double degrees_per_point = 0.25;

Vec2 corner_of(Rect rect) {
    return {1.0 * rect.x, 1.0 * rect.y};
}

Vec2 size_of(Rect rect) {
    return {1.0 * rect.width, 1.0 * rect.height};
}

bool has_mouse_in(Rect rect) {
    const Vec2 at = from_imgui(ImGui::GetIO().MousePos) - corner_of(rect);
    return at.x >= 0 && at.y >= 0 && at.x < rect.width && at.y < rect.height;
}

void show(const Screen& screen, Rect rect) {
    ImGui::GetBackgroundDrawList()->AddImage(texture_id(screen.texture()),
                                             to_imgui(corner_of(rect)),
                                             to_imgui(corner_of(rect) + size_of(rect)));
}

void draw_labels(std::span<const Label> labels, Rect view) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(to_imgui(corner_of(view)), to_imgui(corner_of(view) + size_of(view)));
    for (const Label& label : labels) {
        const Vec2 size = from_imgui(ImGui::CalcTextSize(label.text.c_str()));
        const Vec2 corner{std::round(label.pixel.x - size.x / 2),
                          std::round(label.pixel.y - size.y / 2)};
        const Vec2 margin{points(3), points(1)};
        list.AddRectFilled(to_imgui(corner - margin), to_imgui(corner + size + margin),
                           to_imgui(colors::background, 210), points(3));
        list.AddText(to_imgui(corner), to_imgui(label.color), label.text.c_str());
    }
    list.PopClipRect();
}

} // namespace

void Viewports::place(Rect plan, Rect scene) {
    const int section = editor_.context.section ? plan.height * 2 / 5 : 0;
    plan.height -= section;
    const int beside_preview = scene.width > 0 ? scene.x : plan.width;
    section_ = {plan.x, plan.y + plan.height, section > 0 ? beside_preview : 0, section};
    plan_ = plan;
    scene_ = scene;
    Camera& camera = editor_.context.camera;
    camera.window = from_imgui(ImGui::GetIO().DisplaySize);
    camera.pen = window_.scale();
    camera.view = plan.width > 0 ? plan : camera.view;
}

std::optional<Focus> Viewports::under_mouse() const {
    if (ImGui::GetIO().WantCaptureMouse) {
        return std::nullopt;
    }
    if (has_mouse_in(scene_)) {
        return Focus::scene;
    }
    return has_mouse_in(plan_) ? std::optional(Focus::plan) : std::nullopt;
}

void Viewports::take_input() {
    const std::optional<Focus> view = holder_ ? holder_ : under_mouse();
    has_dragged_ =
        holder_ && (has_dragged_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left, points(4)) ||
                    ImGui::IsMouseDragging(ImGuiMouseButton_Right, points(4)));
    editor_.focus = editor_.layout.is_3d ? Focus::scene : view.value_or(Focus::plan);
    if (view == Focus::plan) {
        point_on_plan();
    } else {
        editor_.leave();
    }
    if (view == Focus::scene) {
        point_in_scene();
    } else {
        editor_.scene.move(std::nullopt, false);
    }
    holder_ = ImGui::IsAnyMouseDown() ? view : std::nullopt;
    steer();
}

void Viewports::point_on_plan() {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = editor_.context.camera;
    const bool left_pans = io.MouseDown[ImGuiMouseButton_Left] && !tool_has_button_;
    if (holder_ && (left_pans || io.MouseDown[ImGuiMouseButton_Right] ||
                    io.MouseDown[ImGuiMouseButton_Middle])) {
        camera.pan(from_imgui(io.MouseDelta));
    }
    if (io.MouseWheel != 0) {
        camera.zoom_at(from_imgui(io.MousePos), std::pow(1.25, io.MouseWheel));
    }
    editor_.move({camera.to_map(from_imgui(io.MousePos)), io.KeyShift, io.KeyCtrl,
                  ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)});
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !window_.is_held(steering_keys::pan)) {
        tool_has_button_ = true;
        editor_.press();
    } else if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
               std::exchange(tool_has_button_, false)) {
        editor_.release();
    } else if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) && holder_ && !has_dragged_) {
        click_right_on_plan();
    }
}

/// What is under the pointer becomes the selection, unless it is a part of that.
void Viewports::click_right_on_plan() {
    EditorContext& context = editor_.context;
    if (editor_.tool().is_busy()) {
        return editor_.tool().confirm();
    }
    const Selection picked = with_whole_groups(
        context, pick(context, context.camera.to_map(from_imgui(ImGui::GetIO().MousePos))));
    if (picked.is_empty() || !context.selection.includes(picked)) {
        context.select(picked);
    }
    wants_menu_ = true;
}

void Viewports::click_right_in_scene() {
    const std::optional<SurfaceRef> pointed = editor_.preview.pointed();
    if (editor_.scene.model() == nullptr && !editor_.scene.click() && pointed &&
        !editor_.context.surfaces.contains(*pointed)) {
        editor_.choose_surface(false);
    }
    wants_menu_ = editor_.scene.model() == nullptr;
}

void Viewports::move_camera() {
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 turn = from_imgui(io.MouseDelta) * (-degrees_per_point / window_.scale());
    if (holder_ && (io.MouseDown[ImGuiMouseButton_Middle] || (io.KeyAlt && has_dragged_))) {
        return editor_.scene.orbit(turn.x, turn.y);
    }
    editor_.scene.end_orbit();
    if (has_dragged_) {
        editor_.preview.turn(turn.x, turn.y);
    }
}

void Viewports::point_in_scene() {
    const ImGuiIO& io = ImGui::GetIO();
    SceneTool& scene = editor_.scene;
    const bool is_looking =
        !tool_has_button_ && (has_dragged_ || io.MouseDown[ImGuiMouseButton_Middle]);
    scene.move(is_looking ? std::nullopt
                          : std::optional(from_imgui(io.MousePos) - corner_of(scene_)),
               io.KeyShift || io.KeyCtrl);
    if (!tool_has_button_) {
        move_camera();
    }
    wheel_ += io.MouseWheel;
    const auto notches = static_cast<int>(wheel_);
    wheel_ -= static_cast<float>(notches);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        is_double_click_ = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        tool_has_button_ = !io.KeyAlt && scene.press();
    } else if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        release_in_scene();
    } else if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) && holder_ && !has_dragged_) {
        click_right_in_scene();
    } else if (notches != 0 && !tool_has_button_) {
        editor_.targets().empty() ? scene.dolly(notches)
                                  : editor_.wheel(notches, io.KeyCtrl, io.KeyShift, io.KeyAlt);
    }
}

void Viewports::release_in_scene() {
    SceneTool& scene = editor_.scene;
    if (std::exchange(tool_has_button_, false)) {
        scene.release();
    } else if (holder_ && !has_dragged_ && !scene.click()) {
        editor_.choose_surface(ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl);
    }
    if (const std::optional<ObjectRef> thing = scene.active();
        thing && is_double_click_ && !has_dragged_ && scene.model() == nullptr) {
        editor_.edit_model(*thing);
    }
}

void Viewports::steer() {
    const auto held = [&](SDL_Scancode key) {
        return editor_.focus == Focus::scene && window_.is_held(key);
    };
    const auto axis = [&](SDL_Scancode plus, SDL_Scancode minus) {
        return (held(plus) ? 1.0 : 0.0) - (held(minus) ? 1.0 : 0.0);
    };
    const Steering steering{{.forward = axis(steering_keys::forward, steering_keys::back),
                             .strafe = axis(steering_keys::right, steering_keys::left),
                             .run = ImGui::GetIO().KeyShift,
                             .jump = held(steering_keys::up),
                             .crouch = held(steering_keys::down)},
                            axis(steering_keys::up, steering_keys::down)};
    is_moving_ = editor_.preview.advance(is_moving_ ? ImGui::GetIO().DeltaTime : 0, steering);
}

std::optional<Vec2> Viewports::scene_pointer() const {
    if (under_mouse() != Focus::scene || has_dragged_ || tool_has_button_) {
        return std::nullopt;
    }
    return from_imgui(ImGui::GetIO().MousePos) - corner_of(scene_);
}

void Viewports::draw_scene() {
    pointed_at_ = scene_pointer();
    scene_screen_.fill(window_.display(), scene_.width, scene_.height,
                       [&](const Canvas& canvas) { editor_.draw_scene(canvas, pointed_at_); });
}

void Viewports::draw_section_view(Segment line) {
    const EditorContext& context = editor_.context;
    Camera camera = context.camera;
    camera.view = section_;
    section_screen_.fill(
        window_.display(), section_.width, section_.height, [&](const Canvas& canvas) {
            show(section_screen_, section_);
            draw_labels(draw_section(canvas, camera, *context.analysis->materials,
                                     section_along(context.plan(), context.layers, line)),
                        section_);
        });
}

void Viewports::find_pointed() {
    if (scene_.width > 0 && scene_pointer() != pointed_at_) {
        draw_scene();
    }
}

void Viewports::animate() {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(animated_at_, now);
    is_animating_ = scene_.width > 0 && editor_.context.preferences.animates &&
                    window_.has_focus() &&
                    editor_.preview.animate(is_animating_ ? elapsed.count() : 0);
}

void Viewports::draw() {
    animate();
    if (plan_.width > 0) {
        plan_screen_.fill(window_.display(), plan_.width, plan_.height, [&](const Canvas& canvas) {
            Painter painter(canvas, editor_.context.camera, *editor_.context.analysis->materials);
            editor_.draw(painter);
            show(plan_screen_, plan_);
            draw_labels(painter.labels(), plan_);
        });
    }
    if (const std::optional<Segment> line = editor_.context.section; line && section_.width > 0) {
        draw_section_view(*line);
    }
    if (scene_.width > 0) {
        draw_scene();
        const Vec2 edge{1, 1};
        ImGui::GetBackgroundDrawList()->AddRectFilled(
            to_imgui(corner_of(scene_) - edge),
            to_imgui(corner_of(scene_) + size_of(scene_) + edge),
            ImGui::GetColorU32(ImGuiCol_Border));
        show(scene_screen_, scene_);
    }
    if (scene_.width > 0 && !editor_.preview.pose()) {
        const char* const words = "Draw a room to see it in 3D.";
        const Vec2 corner =
            corner_of(scene_) + (size_of(scene_) - from_imgui(ImGui::CalcTextSize(words))) / 2;
        ImGui::GetBackgroundDrawList()->AddText(ImFloor(to_imgui(corner)), to_imgui(faint_color),
                                                words);
    }
}

} // namespace lintel::edit
