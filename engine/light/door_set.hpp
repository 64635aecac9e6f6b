// A small set of the doors that light has passed through.
#pragma once

#include "core/ids.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace lintel {

/// Holds up to three doors; further ones are dropped.
struct DoorSet {
    /// Sorted in descending order, so that `none` fills the end.
    std::array<DoorIndex, 3> doors{DoorIndex::none, DoorIndex::none, DoorIndex::none};

    friend bool operator==(const DoorSet&, const DoorSet&) = default;

    [[nodiscard]] bool has(DoorIndex door) const { return std::ranges::count(doors, door) > 0; }

    [[nodiscard]] bool can_take(DoorIndex door) const {
        return door == DoorIndex::none || has(door) || has(DoorIndex::none);
    }

    [[nodiscard]] bool has_all(const DoorSet& others) const {
        return std::ranges::all_of(
            others.doors, [&](DoorIndex door) { return door == DoorIndex::none || has(door); });
    }

    [[nodiscard]] DoorSet with(DoorIndex door) const {
        return has(door) || !has(DoorIndex::none) ? *this : replaced(DoorIndex::none, door);
    }

    [[nodiscard]] DoorSet with(const DoorSet& others) const {
        DoorSet all = *this;
        for (const DoorIndex door : others.doors) {
            all = door == DoorIndex::none ? all : all.with(door);
        }
        return all;
    }

    /// The symmetric difference: for light that goes on through those doors, or is traced back
    /// through them.
    [[nodiscard]] DoorSet toggled(const DoorSet& others) const {
        DoorSet result = *this;
        for (const DoorIndex door : others.doors) {
            result = result.has(door) ? result.replaced(door, DoorIndex::none) : result.with(door);
        }
        return result;
    }

private:
    [[nodiscard]] DoorSet replaced(DoorIndex old, DoorIndex door) const {
        DoorSet result = *this;
        *std::ranges::find(result.doors, old) = door;
        std::ranges::sort(result.doors, std::greater{});
        return result;
    }
};

} // namespace lintel
