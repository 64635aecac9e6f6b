// Finds the transforms between adjoining sectors, by a breadth-first search in which only a portal
// counts as a step.
#include "world/joined_sectors.hpp"

#include <deque>
#include <unordered_set>

namespace lintel {

std::unordered_map<SectorIndex, Transform> frames_among(const World& world,
                                                        std::span<const SectorIndex> sectors) {
    const std::unordered_set<SectorIndex> members(sectors.begin(), sectors.end());
    std::unordered_map<SectorIndex, Transform> frames;
    std::deque<std::pair<SectorIndex, Transform>> waiting;
    const auto add_neighbours = [&](SectorIndex sector, const Transform& frame) {
        for (const Side& side : world.sides_of(sector)) {
            if (side.is_open() && members.contains(world.beyond(side))) {
                waiting.emplace(side.portal == PortalIndex::none ? waiting.begin() : waiting.end(),
                                world.beyond(side), then(frame, world.portal_of(side).transform));
            }
        }
    };
    for (const SectorIndex first : sectors) {
        waiting.emplace_back(first, Transform{});
        while (!waiting.empty()) {
            const auto [sector, frame] = waiting.front();
            waiting.pop_front();
            if (frames.emplace(sector, frame).second) {
                add_neighbours(sector, frame);
            }
        }
    }
    return frames;
}

} // namespace lintel
