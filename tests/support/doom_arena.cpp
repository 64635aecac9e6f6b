// A sector file with Doom's rules and no WAD of its own takes Freedoom's.
#include "support/doom_arena.hpp"

#include "game/actors.hpp"

namespace lintel::test {

Sketch doom_rooms(int count) {
    Sketch sketch;
    for (int i = 0; i < count; ++i) {
        sketch.room({512.0 * i, 0}, {512.0 * (i + 1), 512}, 0, 192);
    }
    sketch.map.rules = Rules::doom;
    sketch.map.start = {.at = Vec2{64, 256}, .portal_gun = false};
    return sketch;
}

MapThing thing_of(std::string kind, Vec2 at, double yaw) {
    return {.at = at, .yaw = yaw, .kind = std::move(kind)};
}

int ticks_until(Playing& game, FunctionRef<bool()> is_done, int most, const Input& input) {
    for (int ticks = 0; ticks <= most; ++ticks) {
        if (is_done()) {
            return ticks;
        }
        game.run(1, input);
    }
    return -1;
}

double wound_in_a_tick(Playing& game, const Input& input) {
    constexpr double plenty = 5000;
    game.player.health = plenty;
    game.run(1, input);
    game.player.body.drift = {};
    return plenty - game.player.health;
}

void set_field(Playing& game, const Actor& actor, std::string_view name, const Data& value) {
    if (!game.play.script->set(static_cast<ThingHandle>(number_of(actor.id) + 1), name, value)) {
        throw std::runtime_error(game.play.script->refusal());
    }
}

void make_dummy(Playing& game, Actor& actor) {
    set_field(game, actor, "frame_ends", false);
    set_field(game, actor, "is_awake", true);
    set_field(game, actor, "pain_chance", 0);
    set_field(game, actor, "mass", 1e9);
    set_health(game.play, actor, 1e8);
}

int times_heard(const Playing& game, std::string_view sound) {
    return static_cast<int>(std::ranges::count(game.play.events.noises, sound, &Noise::sound));
}

} // namespace lintel::test
