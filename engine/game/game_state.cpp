// The game tick: runs every system in order. Doors and floors move before bodies, so that a body
// never ends a tick inside one.
#include "game/game_state.hpp"

#include "game/actors.hpp"
#include "game/between_ticks.hpp"
#include "game/carrying.hpp"
#include "game/machinery.hpp"
#include "game/motion.hpp"
#include "game/senses.hpp"
#include "game/sounds.hpp"
#include "game/triggers.hpp"
#include "game/use.hpp"
#include "sim/particles.hpp"
#include "sim/switches.hpp"

#include <utility>

namespace lintel {
namespace {

void walk(GameState& play, const Viewpoint& before) {
    const Body from = play.player.body;
    play.last_tick = advance(play.world, play.player, play.input);
    play.last_tick.before = before;
    finish_move(play, play.player_actor(), from, MoveResult(play.last_tick.stride));
}

/// Use chooses the first item, so that a replay can go through dialogue as a player does.
void wait_in_menu(GameState& play, const GameMenu& menu, const Input& input) {
    const int choice =
        input.choice == 0 && input.use && !play.player.last_input.use ? 1 : input.choice;
    if (choice >= 1 && choice <= count_of(menu.items)) {
        play.menu.reset();
        play.script->raise("chosen", {choice});
    }
}

void run_level(GameState& play) {
    Script& script = *play.script;
    const Viewpoint before = viewpoint_of(play.player);
    play.hud_message.ticks_left = std::max(play.hud_message.ticks_left - 1, 0);
    script.raise("before_tick");
    if (play.input.use && !play.earlier_input.use) {
        use(play);
    }
    advance_triggers(play);
    advance_machinery(play);
    wake_actors(play);
    trigger_lights(play.world, {&play.player.body, 1});
    play.world.seconds() += tick_seconds;
    walk(play, before);
    script.raise("tick");
    advance_actors(play);
    hold_loads(play);
    find_touches(play);
    raise_detonations(play);
    script.raise("after_tick");
    if (const std::optional<std::string> exit = play.events.exit) {
        script.raise("exit", {std::string_view(*exit)});
    }
    advance_particles(play.world);
    ++play.ticks;
}

} // namespace

GameState::GameState(LoadedLevel& played, Player initial_player)
    : level(played), world(played.world), logic(played.logic),
      definitions(*played.materials.definitions), player(std::move(initial_player)) {
    machinery.is_spent.resize(logic.triggers.size());
    machinery.flickers = logic.flickers;
    for (const SectorRule& rule : logic.sectors) {
        machinery.damage.push_back(rule.damage);
    }
    add_first_actors(*this);
    last_tick = {viewpoint_of(player), viewpoint_of(player), {}};
    scratch.woken_revision = world.revision();
}

GameState::~GameState() = default;

void GameState::say(std::string text) {
    constexpr int ticks_for_a_letter = 3;
    const int shown = 2 * ticks_per_second + ticks_for_a_letter * std::min(count_of(text), 200);
    hud_message = {std::move(text), shown};
}

bool is_in_cutscene(const GameState& play) {
    const auto shot = play.logic.cameras.find(play.camera.path);
    return play.camera.fixed ||
           (shot != play.logic.cameras.end() &&
            (play.ticks - play.camera.start) * tick_seconds < shot->second.seconds());
}

void redraw_overlay(GameState& play) {
    play.overlay.clear();
    play.script->raise("draw");
}

void start_level(GameState& play, std::string_view reason) {
    play.script->begin_tick();
    if (play.level.materials.music.contains(map_music)) {
        play.music = {.name = std::string(map_music)};
    }
    play.actors.for_each([&](Actor& actor) { play.script->call(actor, Callback::start); });
    play.script->raise("start", {reason});
    redraw_overlay(play);
    play.earlier_view_model = play.view_model;
    play.last_tick = {viewpoint_of(play.player), viewpoint_of(play.player), {}};
}

const Tick& advance(GameState& play, const Input& input) {
    Player& player = play.player;
    show_between_ticks(play, 1);
    play.script->begin_tick();
    if (std::exchange(play.has_advanced, true)) {
        play.events = {}; // The first tick also tells of what starting the level did.
    }
    play.was_teleported = false;
    play.scratch.moved.clear();
    play.scratch.outlooks.clear();
    play.earlier_view_model = play.view_model;
    play.earlier_input = player.last_input;
    const bool is_paused = play.stands_still();
    if (play.menu) {
        play.input = {};
        wait_in_menu(play, GameMenu(*play.menu), input);
        player.last_input = input;
    } else if (is_paused) {
        play.input = {};
        player.last_input = input;
        play.script->raise("paused");
    } else {
        player.last_input = input;
        play.input = player.is_alive() ? input : Input{.turn = input.turn, .look = input.look};
        run_level(play);
    }
    redraw_overlay(play);
    advance_sounds(play);
    play.actors.purge();
    if (play.was_teleported || is_paused) {
        play.last_tick = {viewpoint_of(player), {}, {}};
    }
    play.last_tick.after = viewpoint_of(player);
    return play.last_tick;
}

} // namespace lintel
