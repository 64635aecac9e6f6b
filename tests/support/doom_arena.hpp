// Small maps under Doom's rules, with Freedoom's sprites and sounds.
#pragma once

#include "support/playing.hpp"

namespace lintel::test {

constexpr double ticks_in_a_tic = 60.0 / 35;

/// Rooms 512 square in a row from the west, with nothing in them.
Sketch doom_rooms(int count);

MapThing thing_of(std::string kind, Vec2 at, double yaw = 180);

/// The ticks from now that it takes for `is_done` to hold; -1 if it does not within `most`.
int ticks_until(Playing& game, FunctionRef<bool()> is_done, int most, const Input& input = {});

/// One tick. It gives the health that the player lost, and undoes that and any shove.
double wound_in_a_tick(Playing& game, const Input& input = {});

void set_field(Playing& game, const Actor& actor, std::string_view name, const Data& value);

/// Makes a monster a target that never moves, flinches or dies.
void make_dummy(Playing& game, Actor& actor);

/// How often the last tick started the sound.
int times_heard(const Playing& game, std::string_view sound);

} // namespace lintel::test
