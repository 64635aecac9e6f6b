// Doors move before bodies, so that a body never ends a tick inside a leaf.
#include "game/play.hpp"

#include "asset/noise.hpp"
#include "core/angle.hpp"
#include "sim/doors.hpp"
#include "sim/switches.hpp"

namespace lintel {
namespace {

void use(World& world, const Body& body) {
    const DoorIndex door = door_ahead(world, body);
    if (door != DoorIndex::none && world.door(door).opens != Opener::trigger) {
        work_door(world, door);
    } else if (const LightIndex light = switch_ahead(world, body); light != LightIndex::none) {
        world.lights[slot(light)].is_on = !world.lights[slot(light)].is_on;
    }
}

/// It is held low and to the right, so that its shadows show beside what casts them.
Light flashlight_for(const World& world, const Viewpoint& view, ObjectIndex carrier) {
    constexpr Vec3 hand{2, -9, -9};
    const Emitter at_eye{
        LightKind::spot, view.eye, view.yaw + 2, std::min(view.pitch + 2, 90.0), 1100 * view.size,
        1.5 * view.size, 54};
    return {.emitter =
                at_eye.moved(world, Transform{direction_of(view.yaw), view.size}.vector(hand)),
            .color = {1.35, 1.28, 1.12},
            .carrier = carrier};
}

} // namespace

Tick play_tick(World& world, Player& player, const Input& input) {
    if (input.use && !player.last_input.use) {
        use(world, player.body);
    }
    if (input.flashlight && !player.last_input.flashlight) {
        player.has_flashlight_on = !player.has_flashlight_on;
    }
    player.last_input = input;
    advance_doors(world, {&player.body, 1});
    trigger_lights(world, {&player.body, 1});
    world.seconds += 1.0 / ticks_per_second;
    return advance(world, player, input);
}

void Figure::show(World& world, const Materials& materials, const Player& player,
                  const Viewpoint& view) {
    constexpr double two_steps = 160;
    constexpr double figure_eye_height = 45.5;
    const double eye_height = std::min(player.eye_height, player_eye_height);
    Object figure{
        .place = {view.eye.sector, view.eye.position - Vec3{0, 0, player.eye_height * view.size}},
        .yaw = view.yaw,
        .scale = view.size * (player.body.height < player_height ? eye_height : player_eye_height) /
                 figure_eye_height,
        .role = Role::viewer,
        .model = materials.model(std::string(player_stand_in))};
    figure.clip =
        player.walked > 0 && player.body.on_ground ? figure.model->find_clip("walk") : nullptr;
    figure.moment = fraction_of(player.walked / two_steps);
    if (object_ == ObjectIndex::none) {
        object_ = world.add_object(figure);
    } else {
        world.set_object(object_, figure);
    }

    if (player.has_flashlight_on && flashlight_ == LightIndex::none) {
        flashlight_ = LightIndex{count_of(world.lights)};
        world.lights.emplace_back();
    }
    if (flashlight_ != LightIndex::none) {
        world.lights[slot(flashlight_)] = flashlight_for(world, view, object_);
        world.lights[slot(flashlight_)].is_on = player.has_flashlight_on;
    }
}

} // namespace lintel
