// Reads DeHackEd patches, and Boom's extensions of them.
#pragma once

#include "doom/resources/resources.hpp"

namespace lintel {

/// Such as `Thing 12`, with its lines `Width = 20`. Kinds and keys are in lower case.
struct DehackedBlock {
    std::string kind;
    int number = 0;
    std::vector<std::pair<std::string, std::string>> values;
    int file = 0; ///< Among the resources.
};

/// The blocks of every DEHACKED lump, in order. `[STRINGS]` has the kind "[strings]", and a `Text`
/// block has one value: the old text, and the new. A `Pointer` has its frame's number, and each
/// line of
/// `[PARS]` the key "par".
std::vector<DehackedBlock> read_dehacked(const Resources& resources);

} // namespace lintel
