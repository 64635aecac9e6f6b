// Finds where a teleport leads, and what a camera shows, and makes the markers for them.
#pragma once

#include "doom/conversion.hpp"
#include "doom/specials/action.hpp"

namespace lintel {

class Destinations {
public:
    explicit Destinations(Conversion& conversion);

    /// Each gives the action's trigger with its target; nothing if there is no such place. `line`
    /// is the one that has the special, or -1.
    std::optional<MapTrigger> to_thing(const SpecialAction& action, int line);
    std::optional<MapTrigger> to_line(const SpecialAction& action, int line);
    std::optional<MapTrigger> to_camera(const SpecialAction& action);

private:
    [[nodiscard]] int find_thing(const SpecialAction& action);

    /// At the line's middle, just off one face. Nothing if no sector is there.
    std::optional<std::string> marker_on(int line, bool is_front, double yaw, std::string name);

    Conversion& conversion_;
    std::map<int, int> first_in_sector_;
    std::set<std::string> cameras_;
};

} // namespace lintel
