// Picks objects and drives the gizmo in the 3D view. Portals may show an object several times, so
// the gizmo stays on the image that was clicked.
#include "scene/scene_tool.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"
#include "document/edits/basics.hpp"
#include "document/fields/codec.hpp"
#include "scene/marks.hpp"
#include "tools/hotkeys.hpp"
#include "views/object_marks.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

using Kind = Adjustment::Kind;

constexpr std::array<Range, 3> amount_ranges{coordinate_range, coordinate_range, scale_range};

/// How far apart two points in eye space are, weighted so that turning the eye changes it little.
double eye_space_distance(Vec3 a, Vec3 b) {
    return std::abs(length(a) - length(b)) + length(a - b) / 4;
}

std::string in_words(const Adjustment& adjustment) {
    const Vec3 by = adjustment.axis;
    if (adjustment.kind == Kind::move) {
        return fmt::format("Moved by {:.6g}, {:.6g}, {:.6g}.", tidy(by.x) + 0.0, tidy(by.y) + 0.0,
                           tidy(by.z) + 0.0);
    }
    return fmt::format("{} by {:.4g}{}.", adjustment.kind == Kind::turn ? "Turned" : "Scaled",
                       adjustment.amount + 0.0, adjustment.kind == Kind::turn ? " degrees" : "");
}

} // namespace

SceneTool::SceneTool(EditorContext& context, Preview& preview, std::function<void()> catch_up)
    : context_(context), preview_(preview), catch_up_(std::move(catch_up)), grip_(context) {}

void SceneTool::update() {
    if (is_editing_ &&
        (context_.selection != Selection{.things = {model_->thing()}} || !model_->update())) {
        leave_model();
    }
}

std::optional<ObjectRef> SceneTool::active() const {
    const std::set<ObjectRef>& things = context_.selection.things;
    if (clicked_ && things.contains(*clicked_)) {
        return clicked_;
    }
    const auto first = std::ranges::find_if(
        things, [&](ObjectRef ref) { return object_pose(*context_.analysis, ref).has_value(); });
    return first == things.end() ? std::nullopt : std::optional(*first);
}

void SceneTool::edit_model(ObjectRef thing) {
    cancel();
    context_.select({.things = {thing}});
    model_.reset();
    model_ = std::make_unique<ModelEditor>(context_, preview_, thing, catch_up_);
    is_editing_ = model_->update();
    hovered_.reset();
}

void SceneTool::leave_model() {
    drag_.reset();
    box_from_.reset();
    is_editing_ = false;
    preview_.override_model(ObjectId::none, nullptr);
}

std::optional<Transform> SceneTool::frame() const {
    const std::optional<ObjectRef> ref = active();
    const std::optional<ObjectPose> pose =
        ref ? object_pose(*context_.analysis, *ref) : std::nullopt;
    const std::vector<Transform> frames =
        ref && pose ? preview_.sight().frames_of(*ref) : std::vector<Transform>{};
    if (frames.empty() || !pose) {
        return std::nullopt;
    }
    const Vec3 last = ref == clicked_ ? last_seen_ : Vec3{};
    return std::ranges::min(frames, {}, [&](const Transform& to_eye) {
        return eye_space_distance(to_eye.point(pose->at), last);
    });
}

std::optional<Ball> SceneTool::ball() const {
    if (is_editing_) {
        return model_->ball();
    }
    const std::optional<ObjectRef> ref = active();
    const std::optional<ObjectPose> pose =
        ref ? object_pose(*context_.analysis, *ref) : std::nullopt;
    if (!ref || !pose) {
        return std::nullopt;
    }
    const Object* const object = context_.analysis->object_of(*ref);
    const Bounds bounds =
        object != nullptr ? context_.analysis->level().bounds_of(*object) : Bounds{};
    return object != nullptr ? Ball{object->frame().point((bounds.low + bounds.high) * 0.5),
                                    length(bounds.high - bounds.low) * object->scale / 2}
                             : Ball{pose->at, 48};
}

std::optional<Gizmo> SceneTool::gizmo_in(const Transform& to_eye) const {
    const std::optional<ObjectRef> ref = active();
    const std::optional<ObjectPose> pose =
        ref ? object_pose(*context_.analysis, *ref) : std::nullopt;
    if (!pose || (is_editing_ && model_->choice().items.empty())) {
        return std::nullopt;
    }
    Affine axes = settings.is_local ? pose->attitude.affine() : Affine{};
    axes.offset = is_editing_ ? model_->ball().centre : pose->at;
    return Gizmo(settings.kind, axes, to_eye, preview_.sight().projector(), context_.camera.pen);
}

std::optional<Gizmo> SceneTool::gizmo() const {
    if (drag_) {
        return drag_->gizmo.after(drag_->adjustment);
    }
    const std::optional<Transform> to_eye = frame();
    return to_eye ? gizmo_in(*to_eye) : std::nullopt;
}

GizmoTarget& SceneTool::gizmo_target() {
    return is_editing_ ? static_cast<GizmoTarget&>(*model_) : grip_;
}

double& SceneTool::step() {
    return (is_editing_ ? settings.mesh_steps : settings.object_steps)[slot(settings.kind)];
}

void SceneTool::take_hold() {
    if (context_.analysis->plan != context_.document.settled()) {
        catch_up_();
    }
    grip_.take(preview_.sight(), frame().value_or(Transform{}));
}

void SceneTool::hover() {
    const std::optional<Vec2> pixel = is_busy() ? std::nullopt : pointer_;
    const std::optional<Gizmo> shown = gizmo();
    handle_ = pixel && shown ? shown->handle_at(*pixel) : std::nullopt;
    hovered_.reset();
    if (is_editing_) {
        const std::optional<Transform> to_eye = frame();
        model_->point(to_eye.value_or(Transform{}), to_eye && !handle_ ? pixel : std::nullopt);
    } else if (pixel && !handle_) {
        hovered_ =
            shows_icons ? icon_at(preview_.sight(), *pixel, context_.camera.pen) : std::nullopt;
        hovered_ = hovered_ ? hovered_ : preview_.sight().thing_at(*pixel);
    }
}

void SceneTool::move(std::optional<Vec2> pixel, bool shift) {
    const bool is_same = pixel == pointer_ && shift == shift_;
    pointer_ = pixel;
    shift_ = shift;
    if (is_same) {
        return;
    }
    hover();
    const double snap = settings.snaps != shift ? step() : 0;
    const std::optional<Adjustment> next =
        drag_ && pixel
            ? drag_->gizmo.drag(drag_->handle, drag_->from, *pixel, snap, drag_->adjustment)
            : std::nullopt;
    if (drag_ && next && std::exchange(drag_->adjustment, *next) != *next) {
        gizmo_target().attempt(*next);
    }
}

bool SceneTool::press() {
    context_.notice = {};
    hover();
    if (const std::optional<Handle> handle = handle_; handle && pointer_) {
        const Vec2 from = *pointer_;
        take_hold();
        if (const std::optional<Gizmo> held = gizmo()) {
            drag_ = {*held, *handle, from,
                     held->adjustment(*handle, settings.kind == Kind::scale ? 1 : 0)};
        }
    } else if (is_editing_) {
        box_from_ = pointer_;
    }
    return is_busy();
}

void SceneTool::release() {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    const std::optional<Vec2> from = drag ? drag->from : std::exchange(box_from_, std::nullopt);
    const Segment stroke{from.value_or(Vec2{}), pointer_.value_or(Vec2{})};
    const bool is_click = length(stroke.b - stroke.a) <= 4 * context_.camera.pen;
    if (drag && !(is_click && drag->adjustment.is_nothing())) {
        return gizmo_target().finish();
    }

    // A click without a drag passes through the handle.
    gizmo_target().cancel();
    if (from && is_editing_) {
        take_hold();
    }
    if (const std::optional<Transform> to_eye = frame(); from && is_editing_ && to_eye) {
        model_->point(*to_eye, pointer_);
        is_click ? model_->click(shift_) : model_->choose_in(*to_eye, box_around(stroke), shift_);
    }
}

bool SceneTool::click() {
    hover();
    if (!hovered_) {
        return false;
    }
    Selection chosen{.things = shift_ ? context_.selection.things : std::set<ObjectRef>{}};
    if (chosen.things.erase(hovered_->ref) == 0) {
        chosen.things.insert(hovered_->ref);
    }
    clicked_ = hovered_->ref;
    last_seen_ = hovered_->point;
    context_.select(std::move(chosen));
    return true;
}

void SceneTool::cancel() {
    box_from_.reset();
    if (std::exchange(drag_, std::nullopt)) {
        gizmo_target().cancel();
    }
}

void SceneTool::type(Handle handle, const std::string& text) {
    cancel();
    double amount = settings.kind == Kind::scale ? 1 : 0;
    try {
        read_text(text, amount, amount_ranges[slot(settings.kind)]);
    } catch (const Refusal& refusal) {
        context_.accept(refusal.what());
        return;
    }
    take_hold();
    if (const std::optional<Gizmo> held = gizmo_in({})) {
        gizmo_target().attempt(held->adjustment(handle, amount));
        gizmo_target().finish();
    }
}

Vec3 SceneTool::pivot() const {
    const std::optional<Transform> to_eye = frame();
    const std::optional<Ball> around = ball();
    const Projector& projector = preview_.sight().projector();
    const Vec2 middle{projector.lens().width / 2.0, projector.lens().height / 2.0};
    return to_eye && around ? to_eye->point(around->centre)
                            : preview_.sight().point_at(middle).value_or(Vec3{256, 0, 0});
}

void SceneTool::orbit(double yaw, double pitch) {
    orbit_pivot_ = preview_.orbit(orbit_pivot_.value_or(pivot()), yaw, pitch);
}

void SceneTool::dolly(int notches) {
    const Vec3 toward = pivot();
    preview_.slide(toward * (1 - std::max(std::pow(0.85, notches), 1 / length(toward))));
}

void SceneTool::frame_selection() {
    const std::optional<ObjectRef> ref = active();
    const std::optional<ObjectPose> pose =
        ref ? object_pose(*context_.analysis, *ref) : std::nullopt;
    const std::optional<Ball> around = ball();
    if (!pose || !around) {
        return;
    }
    const std::optional<Transform> to_eye = frame();
    const Vec3 direction = to_eye ? around->centre - inverse(*to_eye).offset
                                  : direction_of(pose->attitude.yaw + 150, -20);
    const double least = is_editing_ ? model_->size() / 8 : 0;
    preview_.look_at(pose->sector, around->centre, direction,
                     2.6 * std::max(around->radius, least));
    last_seen_ = {};
}

std::vector<Option> SceneTool::options() {
    std::vector<Option> options;
    if (!active()) {
        return options;
    }
    const std::array names{fmt::format("Move ({})", context_.key(hotkey::gizmo_move)),
                           fmt::format("Turn ({})", context_.key(hotkey::gizmo_turn)),
                           fmt::format("Scale ({})", context_.key(hotkey::gizmo_scale))};
    for (const Kind kind : {Kind::move, Kind::turn, Kind::scale}) {
        options.push_back(
            {names[slot(kind)], [this, kind] { settings.kind = kind; }, settings.kind == kind});
    }
    options.push_back({fmt::format("Local ({})", context_.key(hotkey::local_axes)),
                       [this] { settings.is_local = !settings.is_local; }, settings.is_local});
    options.push_back({fmt::format("Snap ({})", context_.key(hotkey::gizmo_snap)),
                       [this] { settings.snaps = !settings.snaps; }, settings.snaps});
    const auto box = [&](std::string hint, std::function<void(const std::string&)> take) {
        options.push_back({.label = std::move(hint), .take = std::move(take), .width = 56});
    };
    box(fmt::format("{:g}", step()), [this](const std::string& text) {
        try {
            read_text(text, step(), {1e-4, 1024});
        } catch (const Refusal& refusal) {
            context_.accept(refusal.what());
        }
    });
    options.push_back({"   By"});
    const bool is_uniform = settings.kind == Kind::scale && !is_editing_;
    for (const auto& [name, handle] :
         {std::pair("X", Handle::x), {"Y", Handle::y}, {"Z", Handle::z}, {"factor", Handle::all}}) {
        if (handle == Handle::all ? settings.kind == Kind::scale : !is_uniform) {
            box(name, [this, along = handle](const std::string& text) { type(along, text); });
        }
    }
    return options;
}

std::string SceneTool::prompt() const {
    if (drag_) {
        return in_words(drag_->adjustment) +
               fmt::format("  Shift reverses snapping, and {} cancels.",
                           context_.key(hotkey::cancel));
    }
    if (handle_) {
        return "Drag the handle.";
    }
    if (is_editing_) {
        return model_->choice_in_words() +
               fmt::format(".  Click or drag a box; Shift adds.  Middle drag "
                           "orbits, and right drag looks.  {} leaves.",
                           context_.key(hotkey::cancel));
    }
    if (!hovered_) {
        return "";
    }
    return fmt::format(
        "{}.  Click for its gizmo{}.",
        printable(label_of(context_.analysis->plan->map(), hovered_->ref)),
        context_.analysis->origin_of(hovered_->ref) ? ", or double-click to edit its model" : "");
}

void SceneTool::draw(const Canvas& canvas) {
    const Sight& sight = preview_.sight();
    const double pen = context_.camera.pen;
    const std::optional<ObjectRef> ref = active();
    const std::optional<Transform> to_eye = frame();
    if (const std::optional<ObjectPose> pose =
            ref && to_eye ? object_pose(*context_.analysis, *ref) : std::nullopt;
        pose && to_eye) {
        clicked_ = ref;
        last_seen_ = to_eye->point(pose->at);
    }
    hover();
    if (!is_editing_) {
        draw_marks(canvas, sight, *context_.analysis,
                   {context_.selection.things, hovered_, last_seen_, shows_icons, pen});
    } else if (to_eye) {
        model_->draw(canvas, *to_eye);
    }
    if (const std::optional<Gizmo> shown = gizmo()) {
        shown->draw(canvas, drag_ ? drag_->handle : handle_);
    }
    if (box_from_ && pointer_) {
        draw_box(canvas, box_around({*box_from_, *pointer_}), pen);
    }
}

} // namespace lintel::edit
