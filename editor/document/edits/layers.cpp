// Moves sectors between layers, and separates overlapping ones. An overlap is a face of a Cover
// that more than one sector winds round.
#include "document/edits/layers.hpp"

#include "document/edits/cover.hpp"
#include "document/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::edit {
namespace {

using Overlaps = std::map<SectorId, std::set<SectorId>>;

Overlaps overlaps_on(const Map& map, const std::string& layer) {
    std::vector<SectorId> sectors;
    for (const MapSector& sector : map.sectors) {
        if (sector.layer == layer && (sectors.empty() || sectors.back() != sector.id)) {
            sectors.push_back(sector.id);
        }
    }
    const Cover cover(map, sectors, {});
    Overlaps overlaps;
    for (int face = 0; face < count_of(cover.faces().faces); ++face) {
        for (const auto& [first, first_winding] : cover.windings(face).sectors) {
            for (const auto& [second, second_winding] : cover.windings(face).sectors) {
                if (first != second && first_winding > 0 && second_winding > 0) {
                    overlaps[first].insert(second);
                }
            }
        }
    }
    return overlaps;
}

/// Numbers the sectors of a layer so that equal numbers never overlap. A room gets one number, if
/// it does not overlap itself.
std::map<SectorId, int> stack_up(const Plan& plan, const std::string& layer, Overlaps overlaps) {
    std::map<SectorId, int> levels;
    const auto clashes = [&](SectorId id, int level) {
        return std::ranges::any_of(overlaps[id], [&](SectorId other) {
            return levels.contains(other) && levels.at(other) == level;
        });
    };
    for (const MapSector& first : plan.map().sectors) {
        if (first.layer != layer || levels.contains(first.id)) {
            continue;
        }
        std::vector<SectorId> room;
        for (const SectorIndex index :
             plan.room_around(plan.topology().find(first.id), plan.map().sectors.size())) {
            if (plan.sector(index).layer == layer && !levels.contains(plan.sector(index).id)) {
                room.push_back(plan.sector(index).id);
            }
        }
        int level = 0;
        while (std::ranges::any_of(room, [&](SectorId id) { return clashes(id, level); })) {
            ++level;
        }
        for (const SectorId id : room) {
            while (clashes(id, level)) {
                ++level;
            }
            levels[id] = level;
        }
    }
    return levels;
}

} // namespace

std::set<std::string> layers_of(const Map& map) {
    std::set<std::string> layers;
    for (const MapSector& sector : map.sectors) {
        layers.insert(sector.layer);
    }
    return layers;
}

std::string unused_layer_name(const std::set<std::string>& taken) {
    int number = 2;
    while (taken.contains(fmt::format("Layer {}", number))) {
        ++number;
    }
    return fmt::format("Layer {}", number);
}

void move_to_layer(Map& map, const std::set<SectorId>& sectors, const std::string& layer) {
    for (const SectorId id : sectors) {
        sector_in(map, id).layer = layer;
    }
    for (const auto& [id, others] : overlaps_on(map, layer)) {
        if (sectors.contains(id)) {
            throw Refusal(fmt::format("Sector {} would overlap sector {} on that layer.",
                                      number_of(id), number_of(*others.begin())));
        }
    }
}

int separate_overlaps(Map& map) {
    std::set<std::string> taken = layers_of(map);
    int made = 0;
    for (const std::string& layer : layers_of(map)) {
        Overlaps overlaps = overlaps_on(map, layer);
        if (overlaps.empty()) {
            continue;
        }
        std::vector<std::string> names{layer};
        for (const auto& [id, level] : stack_up(Plan(map), layer, std::move(overlaps))) {
            for (; count_of(names) <= level; ++made) {
                names.push_back(*taken.insert(unused_layer_name(taken)).first);
            }
            sector_in(map, id).layer = names[slot(level)];
        }
    }
    return made;
}

} // namespace lintel::edit
