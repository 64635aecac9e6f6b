// Translates line specials and their arguments to actions.
#pragma once

#include "doom/specials/action.hpp"

namespace lintel {

/// Doom's own numbers and Boom's, the generalised ones too. Nothing for one that is no action.
std::optional<DoomLineType> find_doom_type(int special, int tag);
std::optional<DoomLineType> find_generalised_type(int special, int tag);

/// The first eight of these are in the order of a generalised special's lowest bits. W is for
/// walking over, S a switch, G a gun and D a door itself; 1 is once, and R repeatable.
enum class DoomActivation : std::uint8_t { w1, wr, s1, sr, g1, gr, d1, dr };
LineActivation activation_of(DoomActivation kind, bool by_player, bool by_monsters);

/// Hexen's numbers, with ZDoom's and Eternity's.
std::optional<SpecialAction> find_hexen_action(int special, const std::array<int, 5>& arguments);

/// Nothing for a lock that only LOCKDEFS could define. 0 needs no key.
std::optional<KeyNeeds> keys_of_lock(int lock);

bool is_script_special(int hexen_special);

/// Boom's and ZDoom's generic floors and ceilings share their goals, which count from 0 here.
SpecialAction generic_motion(TriggerAction flat, bool rises, int goal, double speed,
                             double distance);

/// `kind` is 0 for none; then the damage is cleared, kept or copied.
MapTrigger generic_change(MapTrigger trigger, int kind, bool is_from_goal);

} // namespace lintel
