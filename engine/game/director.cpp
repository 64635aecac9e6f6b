// Picks the active camera, and poses the player model, view weapon and flashlight. None of them is
// solid, so what is shown never affects the simulation.
#include "game/director.hpp"

#include "asset/noise.hpp"
#include "core/angle.hpp"
#include "game/between_ticks.hpp"

namespace lintel {
namespace {

constexpr double two_steps = 160;

/// The flashlight is held low and to the right, so that its shadows show beside what casts them.
Light flashlight_for(const World& world, const Viewpoint& view, ObjectId carrier) {
    constexpr Vec3 hand{2, -9, -9};
    const LightEmitter at_eye{
        LightKind::spot, view.eye, view.yaw + 2, std::min(view.pitch + 2, 90.0), 1100 * view.size,
        1.5 * view.size, 54};
    return {.emitter =
                at_eye.moved(world, Transform{direction_of(view.yaw), view.size}.vector(hand)),
            .color = {1.35, 1.28, 1.12},
            .carrier = carrier};
}

Affine pitched(double degrees, Vec3 offset) {
    const Vec2 tilt = direction_of(degrees);
    return {{tilt.x, 0, tilt.y}, {0, 1, 0}, {-tilt.y, 0, tilt.x}, offset};
}

/// Whether the built-in figure shows, with a weapon.
bool is_armed(const GameState& play) {
    return play.view_model.model != ModelIndex::none && play.player.is_alive() &&
           !play.world.object(play.player_actor().object).has_look();
}

Object player_model_of(const GameState& play, const Viewpoint& eye, ObjectRole role) {
    constexpr double figure_eye_height = 45.5;
    const Player& player = play.player;
    const Place feet{eye.eye.sector, eye.eye.position - Vec3{0, 0, player.eye_height * eye.size}};
    if (const Object& own = play.world.object(play.player_actor().object); own.has_look()) {
        Object shown = own;
        shown.place = {feet.sector,
                       feet.position + Vec3{0, 0, play.player_actor().traits.altitude * eye.size}};
        shown.yaw = eye.yaw;
        shown.scale = eye.size * play.player_actor().traits.scale;
        shown.role = role;
        shown.cylinder.reset();
        shown.is_hidden = false;
        return shown;
    }
    const double height = std::min(player.eye_height / player.gait.eye_height, 1.0);
    Object figure{.place = feet,
                  .yaw = eye.yaw,
                  .scale = eye.size * player.gait.eye_height / figure_eye_height,
                  .role = role,
                  .model = play.world.level().find_model(
                      std::string(is_armed(play) ? armed_stand_in : player_stand_in))};
    if (!player.is_alive()) {
        const double fallen = 1 - smoothstep(0.3, 0.9, height);
        figure.local_transform = pitched(90 * fallen, Vec3{24, 0, 6} * fallen);
        figure.casts_shadow = false;
    } else if (player.body.height < player.gait.height) {
        figure.local_transform = Affine{{1, 0, 0}, {0, 1, 0}, {0, 0, height}};
    }
    figure.clip = player.walked > 0 && player.body.on_ground
                      ? play.world.level().find_clip(figure.model, "walk")
                      : ClipIndex::none;
    figure.clip_time = fraction_of(player.walked / two_steps);
    return figure;
}

/// The figure's forearm turns at the elbow, to aim where the eye looks.
Object weapon_in_hand(const GameState& play, Object figure, double pitch) {
    constexpr double size = 1.5;
    constexpr Vec3 elbow{0, -8.8, 28};
    const Affine turned_out =
        affine_of({direction_of(-16)}); // Or the arm would hide it from behind.
    const Affine from_elbow{{size, 0, 0}, {0, size, 0}, {0, 0, size}, Vec3{10, 3.3, 4.6} * size};
    figure.model = play.view_model.model;
    figure.clip = play.view_model.clip;
    figure.clip_time = play.view_model.time;
    figure.casts_shadow = false;
    figure.local_transform = then(then(then(from_elbow, turned_out), pitched(pitch, elbow)),
                                  figure.local_transform.value_or(Affine{}));
    return figure;
}

/// The view model is a miniature, close to the eye, so that it never clips into a wall.
Object view_model_of(const GameState& play, const Framing& framing, double fraction) {
    constexpr double miniature = 1.0 / 8;
    const ViewModel& now = play.view_model;
    const ViewModel& before =
        play.earlier_view_model.model == now.model ? play.earlier_view_model : now;
    const auto between = [&](auto from, auto to) { return to + (from - to) * (1 - fraction); };
    const bool runs_on = before.clip == now.clip && before.time <= now.time;

    // It keeps its place on the screen, whatever the field of view.
    const Vec2 half = direction_of(framing.fov / 2);
    const Affine lens{{1, 0, 0}, {0, half.y / half.x, 0}, {0, 0, half.y / half.x}};
    const Affine turned = affine_of({direction_of(between(before.yaw, now.yaw))});
    return {.place = framing.eye.eye,
            .yaw = framing.eye.yaw,
            .scale = framing.eye.size * miniature,
            .role = ObjectRole::held,
            .model = now.model,
            .clip = now.clip,
            .clip_time = runs_on ? between(before.time, now.time) : now.time,
            .casts_shadow = false,
            .local_transform = then(then(turned, pitched(between(before.pitch, now.pitch),
                                                         between(before.offset, now.offset))),
                                    then(lens, pitched(framing.eye.pitch, {})))};
}

} // namespace

Rig rig_of(const CameraName& camera) {
    const auto name = std::ranges::find(rig_names, camera);
    return name == rig_names.end() ? Rig::first : static_cast<Rig>(name - rig_names.begin());
}

void CameraDirector::follow(const GameState& play, const CameraName& camera) {
    if (play.camera.rig.value_or(rig_of(camera)) != Rig::third || play.was_teleported) {
        chase_camera = {};
        return;
    }
    const Tick& tick = play.last_tick;
    chase_camera.advance(play.world, tick.before, tick.after, tick.stride.transform);
}

Framing CameraDirector::frame(const GameState& play, const CameraName& camera, double fov,
                              const Viewpoint& eye, double fraction) const {
    const CameraCue& cue = play.camera;
    fov = cue.fov.value_or(fov);
    const auto scripted = [&](const CameraPath& path, double seconds) {
        const auto [view, own_fov] = path.at(play.world, seconds, fov);
        return Framing{view, eye, own_fov};
    };
    const double now =
        std::max(play.ticks - 1 + (play.stands_still() ? 1 : fraction), 0.0) * tick_seconds;
    const double into_shot = now - cue.start * tick_seconds;
    if (const auto shot = play.logic.cameras.find(cue.path);
        shot != play.logic.cameras.end() && into_shot < shot->second.seconds()) {
        return scripted(shot->second, into_shot);
    }
    if (cue.fixed) {
        return {*cue.fixed, eye, fov};
    }
    const Rig rig = cue.rig.value_or(rig_of(camera));
    if (const auto path = play.logic.cameras.find(camera); path != play.logic.cameras.end()) {
        return scripted(path->second, now);
    }
    if (rig == Rig::third) {
        return {chase_camera.view(play.world, eye, fraction), eye, fov, rig,
                chase_camera.reach(fraction)};
    }
    return {rig == Rig::cutaway ? cutaway_view(eye) : eye, eye, fov, rig};
}

Scene CameraDirector::stage(GameState& play, const Framing& framing, bool shows_weapon,
                            double fraction, TaskRunner* runner) {
    show_between_ticks(play, fraction);
    Lighting& lighting = play.level.lighting;
    const World& world = play.world;
    const Player& player = play.player;
    const bool is_first = framing.rig == Rig::first;
    draw_list_.clear();
    const Object body =
        player_model_of(play, framing.eye, is_first ? ObjectRole::viewer : ObjectRole::watched);
    const ObjectId figure = draw_list_.add(world, body);
    if (is_armed(play)) {
        draw_list_.add(world, weapon_in_hand(play, body, framing.eye.pitch));
    }
    if (is_first && shows_weapon && play.view_model.model != ModelIndex::none) {
        draw_list_.add(world, view_model_of(play, framing, fraction));
    }
    if (player.has_flashlight_on) {
        draw_list_.add(flashlight_for(world, framing.eye, figure));
    }
    lighting.update(world, draw_list_.lights(), runner);

    Scene scene{world, play.level.materials, framing.view, {framing.fov}};
    scene.lighting = &lighting;
    scene.extra_light = play.extra_light;
    scene.draw_list = &draw_list_;
    if (framing.rig == Rig::cutaway) {
        scene.cutaway = &cutaway_.emplace(world, framing.eye.eye, framing.view.eye.position.xy(),
                                          cutaway_radius * framing.eye.size, framing.eye.size);
    }
    return scene;
}

} // namespace lintel
