// Which layers, groups and storey are visible, and which layer is active for drawing.
#pragma once

#include "document/edits/basics.hpp"
#include "document/storey_choice.hpp"

#include <set>

namespace lintel::edit {

struct Layers {
    std::string active; ///< It is always shown, and may have no sectors yet.
    std::set<std::string> hidden;
    bool is_isolated = false; ///< Hides all but the active one.
    ShownLevel level;
    std::set<std::string, std::less<>> hidden_groups;
    std::set<std::string, std::less<>> locked_groups;

    friend bool operator==(const Layers&, const Layers&) = default;

    void follow_groups(const Map& map) {
        hidden_groups.clear();
        locked_groups.clear();
        for (const MapEditorGroup& group : map.editor_groups) {
            if (group.hidden || group.locked) {
                (group.hidden ? hidden_groups : locked_groups).insert(group.name);
            }
        }
    }

    [[nodiscard]] bool offers_group(std::string_view group) const {
        return !hidden_groups.contains(group) && !locked_groups.contains(group);
    }

    [[nodiscard]] bool shows(const std::string& layer) const {
        return layer == active || (!is_isolated && !hidden.contains(layer));
    }
    [[nodiscard]] bool shows(const MapSector& sector) const {
        return shows(sector.layer) && !hidden_groups.contains(sector.editor_group);
    }

    [[nodiscard]] bool shows(const Plan& plan, ObjectRef thing) const {
        const std::optional<SectorId> id = thing.kind->placement(plan.map(), thing.index).sector;
        const SectorIndex sector = id ? plan.topology().find(*id) : SectorIndex::none;
        return (sector == SectorIndex::none || shows(plan.sector(sector))) &&
               !hidden_groups.contains(thing.kind->group(plan.map(), thing.index));
    }

    /// Whether it can be picked: it is shown, not locked, and not dimmed for being on another
    /// storey.
    [[nodiscard]] bool offers(const Plan& plan, ObjectRef thing) const {
        const MapSector* const home = find_sector(
            plan.map(),
            thing.kind->placement(plan.map(), thing.index).sector.value_or(SectorId{-1}));
        const bool is_locked = locked_groups.contains(thing.kind->group(plan.map(), thing.index)) ||
                               (home != nullptr && thing.kind != &start_kind() &&
                                locked_groups.contains(home->editor_group));
        return !is_locked && shows(plan, thing) && is_on_level(plan, thing, level);
    }

    /// Every choice of storey, from the lowest, after that of showing them all.
    [[nodiscard]] std::vector<ShownLevel> levels(const Plan& plan) const {
        const std::vector<double> upper =
            levels_of(plan, [&](const MapSector& sector) { return shows(sector); });
        std::vector<ShownLevel> all{std::nullopt, ground_level};
        all.insert(all.end(), upper.begin(), upper.end());
        return all;
    }
};

} // namespace lintel::edit
