// Picks the active camera, and poses the player model, view weapon and flashlight. None of them is
// solid, so what is shown never affects the simulation.
#include "game/director.hpp"

#include "asset/noise.hpp"
#include "core/angle.hpp"
#include "game/weapons.hpp"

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

Object player_model_of(const GameState& play, const Viewpoint& eye, ObjectRole role) {
    constexpr double figure_eye_height = 45.5;
    const Player& player = play.player;
    const double height = std::min(player.eye_height / player_eye_height, 1.0);
    Object figure{
        .place = {eye.eye.sector, eye.eye.position - Vec3{0, 0, player.eye_height * eye.size}},
        .yaw = eye.yaw,
        .scale = eye.size * player_eye_height / figure_eye_height,
        .role = role,
        .model = play.world.level().find_model(std::string(player_stand_in))};
    if (!player.is_alive()) {
        const double fallen = 1 - smoothstep(0.3, 0.9, height);
        figure.local_transform = pitched(90 * fallen, Vec3{24, 0, 6} * fallen);
        figure.casts_shadow = false;
    } else if (player.body.height < player_height) {
        // Shadows ignore the local transform, so the scale lowers the crouching model and the local
        // transform restores its width.
        figure.scale *= height;
        figure.local_transform = Affine{{1 / height, 0, 0}, {0, 1 / height, 0}};
    }
    figure.clip = player.walked > 0 && player.body.on_ground
                      ? play.world.level().find_clip(figure.model, "walk")
                      : ClipIndex::none;
    figure.clip_time = fraction_of(player.walked / two_steps);
    return figure;
}

/// The view weapon is a miniature, close to the eye, so that it never clips into a wall.
Object weapon_of(const GameState& play, const Framing& framing, double fraction) {
    constexpr double miniature = 1.0 / 8;
    const Player& player = play.player;
    const Weapons& weapons = play.weapons;
    const double since_shot =
        std::min((weapons.ticks_since_shot + fraction) / ticks_between_shots, 1.0);
    const double kick = smoothstep(0, 0.12, since_shot) * (1 - smoothstep(0.12, 1, since_shot));
    const double lowered = 1 - smoothstep(0, ticks_to_draw, weapons.ticks_since_drawn + fraction);
    const double stride = player.body.on_ground ? std::min(player.walked / 60, 1.0) : 0;
    const Vec2 sway = direction_of(360 * player.walked / (1.4 * two_steps)) * stride;
    const Vec3 grip{13 - 1.6 * kick, -5 + 0.4 * sway.y, -6.4 - 0.3 * sway.x * sway.x - 7 * lowered};

    // The weapon keeps its screen position, whatever the field of view.
    const Vec2 half = direction_of(framing.fov / 2);
    const Affine lens{{1, 0, 0}, {0, half.y / half.x, 0}, {0, 0, half.y / half.x}};
    const Affine toed_in = affine_of({direction_of(5)});
    const bool is_handgun = player.weapon == Weapon::handgun;
    Object weapon{.place = framing.eye.eye,
                  .yaw = framing.eye.yaw,
                  .scale = framing.eye.size * miniature,
                  .role = ObjectRole::held,
                  .model = play.world.level().find_model(
                      stock_name(is_handgun ? "held_handgun" : "held_portal_gun")),
                  .clip_time = since_shot,
                  .casts_shadow = false,
                  .local_transform =
                      then(then(toed_in, pitched(2 + 13 * kick - 30 * lowered, grip)),
                           then(lens, pitched(framing.eye.pitch, {})))};
    weapon.clip = play.world.level().find_clip(weapon.model, "fire");
    return weapon;
}

} // namespace

Rig rig_of(const CameraName& camera) {
    const auto* const name = std::ranges::find(rig_names, camera);
    return name == rig_names.end() ? Rig::first : static_cast<Rig>(name - rig_names.begin());
}

void CameraDirector::follow(const GameState& play, const CameraName& camera) {
    if (rig_of(camera) != Rig::third || play.was_teleported) {
        chase_camera_ = {};
        return;
    }
    const Tick& tick = play.last_tick;
    chase_camera_.advance(play.world, tick.before, tick.after, tick.stride.transform);
}

Framing CameraDirector::frame(const GameState& play, const CameraName& camera, double fov,
                              const Viewpoint& eye, double fraction) const {
    const auto scripted = [&](const CameraPath& path, double seconds) {
        const auto [view, own_fov] = path.at(play.world, seconds, fov);
        return Framing{view, eye, own_fov};
    };
    const double now = std::max(play.ticks - 1 + fraction, 0.0) * tick_seconds;
    if (const double into_shot = now - play.shot_start * tick_seconds;
        play.shot != nullptr && into_shot < play.shot->seconds()) {
        return scripted(*play.shot, into_shot);
    }
    const Rig rig = rig_of(camera);
    if (const auto path = play.logic.cameras.find(camera);
        path != play.logic.cameras.end() && camera != rig_names[slot(rig)]) {
        return scripted(path->second, now);
    }
    if (rig == Rig::third) {
        return {chase_camera_.view(play.world, eye, fraction), eye, fov, rig,
                chase_camera_.reach(fraction)};
    }
    return {rig == Rig::cutaway ? cutaway_view(eye) : eye, eye, fov, rig};
}

Scene CameraDirector::stage(const GameState& play, Lighting& lighting, const Framing& framing,
                            bool shows_weapon, double fraction, TaskRunner* runner) {
    const World& world = play.world;
    const Player& player = play.player;
    const bool is_first = framing.rig == Rig::first;
    draw_list_.clear();
    const ObjectId figure =
        draw_list_.add(world, player_model_of(play, framing.eye,
                                              is_first ? ObjectRole::viewer : ObjectRole::watched));
    if (is_first && shows_weapon && player.is_alive()) {
        draw_list_.add(world, weapon_of(play, framing, fraction));
    }
    if (player.has_flashlight_on) {
        draw_list_.add(flashlight_for(world, framing.eye, figure));
    }
    lighting.update(world, draw_list_.lights(), runner);

    Scene scene{world, play.level.materials, framing.view, {framing.fov}};
    scene.lighting = &lighting;
    scene.draw_list = &draw_list_;
    if (framing.rig == Rig::cutaway) {
        scene.cutaway = &cutaway_.emplace(world, framing.eye.eye, framing.view.eye.position.xy(),
                                          cutaway_radius * framing.eye.size, framing.eye.size);
    }
    return scene;
}

} // namespace lintel
