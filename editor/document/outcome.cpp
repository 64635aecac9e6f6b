// An edit runs on a copy of the map, which is cleaned up by settle() and then validated.
#include "document/outcome.hpp"

#include "document/edits/basics.hpp"
#include "document/edits/flat_refit.hpp"
#include "document/linked_groups.hpp"
#include "document/settle.hpp"
#include "map/placing.hpp"
#include "map/validate.hpp"

namespace lintel::edit {
namespace {

/// Adds the sectors whose doors and shaped portals depend on the heights of a touched sector beyond
/// their walls.
std::set<SectorId> with_dependants(const Plan& plan, const std::set<SectorId>& touched) {
    std::set<SectorId> all = touched;
    const auto is_touched = [&](SideIndex side) {
        return side != SideIndex::none && touched.contains(plan.ref(side).sector);
    };
    const auto consider = [&](SideIndex side) {
        if (side != SideIndex::none &&
            (is_touched(plan.back(side)) ||
             (plan.portal(side) != nullptr && std::ranges::any_of(plan.storeys().portals_on(side),
                                                                  is_touched, &PortalEnd::exit)))) {
            all.insert(plan.ref(side).sector);
        }
    };
    for (const MapShapedPortal& portal : plan.map().shaped_portals) {
        consider(side_at(plan.topology(), portal.a));
        consider(side_at(plan.topology(), portal.b));
    }
    for (const MapDoor& door : plan.map().doors) {
        consider(plan.topology().find(door.where));
    }
    return all;
}

Verdict first_error(const Plan& plan, const std::set<SectorId>& sectors) {
    const auto is_touched = [&](SectorId id) { return sectors.contains(id); };
    for (const Fault& fault : find_faults(plan.map(), plan.topology(), is_touched)) {
        if (fault.severity == Severity::error && fault.subject != Subject::map) {
            return fault.text;
        }
    }
    return std::nullopt;
}

} // namespace

PlanPtr cleaned_up(const Plan& before, Edit edit) {
    Map map = before.map();
    edit(map);
    sort_lists(map);
    refit_flat_portals(before, map);
    sort_lists(map);
    Topology topology(map);
    settle(before, map, topology);
    return std::make_shared<Plan>(std::move(map), std::move(topology));
}

Outcome outcome_of(const Plan& before, Edit edit) {
    PlanPtr plan = cleaned_up(before, edit);
    Patch patch(before.map(), plan->map());
    if (!before.map().editor_groups.empty()) {
        PlanPtr followed = with_groups_following(before, plan, patch.sectors_touched(plan->map()),
                                                 before.map().triggers != plan->map().triggers);
        if (followed != plan) {
            plan = std::move(followed);
            patch = Patch(before.map(), plan->map());
        }
    }

    // A part that is already invalid may have to get worse on the way to being fixed.
    const std::set<SectorId> touched = with_dependants(*plan, patch.sectors_touched(plan->map()));
    if (const Verdict error = first_error(*plan, touched); error && !first_error(before, touched)) {
        throw Refusal("That would break the map: " + *error);
    }
    return {std::move(plan), std::move(patch)};
}

} // namespace lintel::edit
