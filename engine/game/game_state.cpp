// The game tick: runs every system in order. Doors and floors move before bodies, so that a body
// never ends a tick inside one.
#include "game/game_state.hpp"

#include "core/angle.hpp"
#include "game/drones.hpp"
#include "game/explosions.hpp"
#include "game/machinery.hpp"
#include "game/props.hpp"
#include "game/triggers.hpp"
#include "game/weapon_models.hpp"
#include "game/weapons.hpp"
#include "sim/doors.hpp"
#include "sim/particles.hpp"
#include "sim/switches.hpp"
#include "world/waters.hpp"

namespace lintel {
namespace {

void use(GameState& play) {
    if (use_side_ahead(play)) {
        return;
    }
    World& world = play.world;
    const Body& body = play.player.body;
    const DoorIndex door = door_ahead(world, body);
    if (door != DoorIndex::none && world.door_definition(door).opens != DoorActivation::trigger) {
        if (world.door(door).is_locked) {
            play.sound("refusal");
        } else if (has_key(play, world.door_definition(door).key)) {
            toggle_door(world, door);
        }
    } else if (const LightIndex index = switch_ahead(world, body); index != LightIndex::none) {
        Light& light = world.lights()[slot(index)];
        light.is_on = !light.is_on;
        play.sound("switch", light.emitter.place);
    }
}

void press_buttons(GameState& play, const Input& input) {
    Player& player = play.player;
    if (input.use && !player.last_input.use) {
        use(play);
    }
    if (input.flashlight && !player.last_input.flashlight) {
        player.has_flashlight_on = !player.has_flashlight_on;
        play.sound("switch", {}, 0.4);
    }
}

/// A door with a key does not open for those who come near without it.
void move_doors(GameState& play) {
    World& world = play.world;
    if (world.doors().empty()) {
        return;
    }
    std::vector<Body> bodies;
    for (const Body* const body : bodies_of(play)) {
        bodies.push_back(*body);
    }
    for (const DoorIndex index : advance_doors(world, bodies, play.player.keys)) {
        const Object& leaves = world.object(world.door_definition(index).object);
        const Vec3 middle{0, 0, world.level().heights_of(leaves).high / 2};
        play.sound("door", {leaves.place.sector, leaves.frame().point(middle)});
    }
}

void walk(GameState& play, const Input& input, const Viewpoint& before) {
    constexpr double pace = 96;
    Player& player = play.player;
    const Place from = player.body.feet;
    const int paces = static_cast<int>(player.walked / pace);
    play.last_tick = advance(play.world, player, input);
    play.last_tick.before = before;
    if (player.body.on_ground && static_cast<int>(player.walked / pace) > paces) {
        const bool wades = immersion_of(play.world, player.body) > 0;
        play.sound(wades ? "splash" : "step", {}, wades ? 0.2 : 0.35);
    }
    if (const Body& body = player.body;
        depth_in_water(play.world, from) <= 0 && body.velocity.z < -100 * body.size) {
        splash(play, body.feet, {0, 0, body.height * body.size}, direction_of(body.yaw),
               2 * body.size, 60);
    }
    fire_crossed_triggers(play, {}, from, play.last_tick.stride);
}

void sound_emitters(GameState& play) {
    int loop = 0;
    for (const ParticleEmitter& emitter : play.world.particles().emitters) {
        ++loop;
        if (emitter.is_on && !emitter.sound.empty()) {
            play.events.noises.push_back(
                {emitter.sound, riding(play.world, emitter.source.place, emitter.rides),
                 emitter.volume, false, loop_number(LoopSource::emitter, loop)});
        }
    }
}

} // namespace

GameState::GameState(LoadedLevel& played, Player initial_player)
    : level(played), world(played.world), logic(played.logic), player(std::move(initial_player)),
      last_tick{viewpoint_of(player), viewpoint_of(player), {}} {
    add_weapon_models(level);
    player.has_portal_gun = player.has_portal_gun || level.start.portal_gun;
    for (const PropRule& rule : logic.props) {
        add_prop(*this, rule);
    }
    machinery.is_spent.resize(logic.triggers.size());
    machinery.flickers = logic.flickers;
    for (const SectorRule& rule : logic.sectors) {
        machinery.damage.push_back(rule.damage);
    }
}

void GameState::say(std::string text) {
    constexpr int ticks_for_a_letter = 3;
    const int shown = 2 * ticks_per_second + ticks_for_a_letter * std::min(count_of(text), 200);
    hud_message = {std::move(text), shown};
}

void GameState::hurt(double damage) {
    constexpr int ticks_between_cries = 12;
    if (damage <= 0 || !player.is_alive()) {
        return;
    }
    player.health = std::max(player.health - damage, 0.0);
    if (ticks_since_hurt >= ticks_between_cries || !player.is_alive()) {
        ticks_since_hurt = 0;
        sound("hurt");
    }
}

const Tick& advance(GameState& play, const Input& input) {
    Player& player = play.player;
    const bool is_alive = player.is_alive();
    const Input allowed = is_alive ? input : Input{.turn = input.turn, .look = input.look};
    const Viewpoint before = viewpoint_of(player);
    play.events = {};
    play.events.restarts =
        !is_alive && play.ticks_since_hurt >= ticks_per_second &&
        ((input.use && !player.last_input.use) || (input.fire && !player.last_input.fire));
    play.was_teleported = false;
    play.ticks_since_hurt = std::min(play.ticks_since_hurt + 1, ticks_per_second);
    play.hud_message.ticks_left = std::max(play.hud_message.ticks_left - 1, 0);
    fade_flashes(play);

    press_buttons(play, allowed);
    advance_triggers(play);
    advance_machinery(play);
    move_doors(play);
    trigger_lights(play.world, {&player.body, 1});
    play.world.seconds() += tick_seconds;
    walk(play, allowed, before);
    advance_weapons(play, allowed);
    take_pickups(play);
    advance_drones(play);
    advance_explosions(play);
    advance_particles(play.world);
    sound_emitters(play);

    player.last_input = input;
    ++play.ticks;
    if (play.was_teleported) {
        play.last_tick = {viewpoint_of(player), viewpoint_of(player), {}};
    }
    return play.last_tick;
}

} // namespace lintel
