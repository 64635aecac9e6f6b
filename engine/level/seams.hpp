// Finds what would give a portal away: whatever differs between the sectors at its two ends.
#pragma once

#include "map/validate.hpp"

namespace lintel {

struct Seam {
    enum class Kind {
        floor,
        ceiling,
        walls,
        light,
        clearance,
        skyline ///< A portal of full height raises a strip of wall into an open sky.
    };

    Kind kind{};
    const MapPortal* portal = nullptr;
    Severity severity = Severity::warning; ///< Only a note if the difference is plainly meant.
    std::string text;
    double gap = 0; ///< How much more clearance end b has, in end a's units.
};

/// Works on any map.
std::vector<Seam> find_seams(const Map& map, const Topology& topology);

} // namespace lintel
