// Finds, adds and removes doors. A door is stored on one face of its doorway.
#include "document/edits/doors.hpp"

#include "map/placing.hpp"

#include <ranges>

namespace lintel::edit {

std::vector<std::size_t> doors_in(const Plan& plan, const std::set<SideRef>& sides) {
    const Map& map = plan.map();
    std::vector<std::size_t> found;
    const std::vector<SideIndex> exits =
        map.doors.empty() ? std::vector<SideIndex>{} : exits_of(map, plan.topology());
    for (std::size_t i = 0; i < map.doors.size(); ++i) {
        const SideIndex front = plan.topology().find(map.doors[i].where);
        const SideIndex back = front == SideIndex::none ? front : exits[slot(front)];
        if ((front != SideIndex::none && sides.contains(plan.ref(front))) ||
            (back != SideIndex::none && sides.contains(plan.ref(back)))) {
            found.push_back(i);
        }
    }
    return found;
}

void add_door(Map& map, const Plan& plan, SideIndex side, MapDoor door) {
    constexpr Vec2 largest_whole{160, 144};
    constexpr Vec2 default_size{96, 112};
    if (exits_of(map, plan.topology())[slot(side)] == SideIndex::none) {
        throw Refusal("A door stands in a wall between two sectors, or in a portal.");
    }
    const MapSector& room = plan.sector(plan.side(side).sector);
    door.where = plan.ref(side);
    if (length(plan.side(side).segment) > largest_whole.x) {
        door.width = door.frame == "round" ? default_size.y : default_size.x;
    }
    if (room.ceiling.z - room.floor.z > (door.width ? default_size.y : largest_whole.y)) {
        door.height = default_size.y;
    }
    map.doors.push_back(std::move(door));
}

void remove_doors(Map& map, std::span<const std::size_t> positions) {
    for (const std::size_t position : std::views::reverse(positions)) {
        map.doors.erase(map.doors.begin() + static_cast<std::ptrdiff_t>(position));
    }
}

} // namespace lintel::edit
