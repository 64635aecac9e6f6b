// Imports polyobjects as things with prisms, which triggers slide and turn.
#pragma once

#include "doom/conversion.hpp"
#include "doom/specials/action.hpp"

namespace lintel {

class Polyobjects {
public:
    /// Adds the things.
    explicit Polyobjects(Conversion& conversion);

    /// Whether the line's special says which polyobject it is a part of.
    [[nodiscard]] bool is_definition(const Linedef& line) const;

    /// The things that the line has become a face of; none for most lines.
    [[nodiscard]] std::span<const std::size_t> things_of_line(int line) const;

    /// For the action's polyobject, and for those that mirror it. None if there is no such one.
    std::vector<MapTrigger> triggers_for(const SpecialAction& action);

    /// Call it after the last trigger.
    void finish();

private:
    struct Polyobject {
        std::vector<int> lines;
        int mirror = 0;
        bool crushes = false;
        std::vector<std::size_t> things;
        bool turns = false;
        Vec2 slide; ///< The first.
    };

    void find_lines();
    void place(int number, Polyobject& polyobject, const DoomThing& anchor, const DoomThing& spot);

    Conversion& conversion_;
    std::map<int, Polyobject> by_number_;
    std::map<int, const Polyobject*> by_line_;
};

} // namespace lintel
