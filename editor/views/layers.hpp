// Which layers are visible, and which one is active for drawing.
#pragma once

#include "document/objects/object_kind.hpp"

#include <set>

namespace lintel::edit {

struct Layers {
    std::string active; ///< It is always shown, and may have no sectors yet.
    std::set<std::string> hidden;
    bool is_isolated = false; ///< Hides all but the active one.

    [[nodiscard]] bool shows(const std::string& layer) const {
        return layer == active || (!is_isolated && !hidden.contains(layer));
    }
    [[nodiscard]] bool shows(const MapSector& sector) const { return shows(sector.layer); }

    [[nodiscard]] bool shows(const Plan& plan, ObjectRef thing) const {
        const std::optional<SectorId> id = thing.kind->placement(plan.map(), thing.index).sector;
        const SectorIndex sector = id ? plan.topology().find(*id) : SectorIndex::none;
        return sector == SectorIndex::none || shows(plan.sector(sector));
    }
};

} // namespace lintel::edit
