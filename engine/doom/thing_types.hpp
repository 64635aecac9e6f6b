// What Doom's things look like, and which are solid, with a DeHackEd patch's changes.
#pragma once

#include "doom/resources/dehacked.hpp"
#include "doom/unsupported.hpp"

namespace lintel {

struct ThingType {
    int number = 0;
    std::string_view sprite;
    std::string_view frames;
    int radius = 0; ///< 0 if it is not solid.
    bool glows = false;
    int hanging = 0; ///< How far below the ceiling its base is; 0 if it stands on the floor.
};

/// By the numbers that maps give them. What a mod's patches change besides is counted.
std::map<int, ThingType> thing_types_of(const Resources& resources,
                                        std::span<const DehackedBlock> patches,
                                        Unsupported& unsupported);

} // namespace lintel
