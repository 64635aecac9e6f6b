// The specials in Hexen's numbering that move floors and ceilings.
#pragma once

#include "doom/specials/action.hpp"

namespace lintel {

using SpecialArguments = std::array<int, 5>;

/// The action has no tag yet.
std::optional<SpecialAction> find_hexen_mover(int special, const SpecialArguments& arguments);

} // namespace lintel
