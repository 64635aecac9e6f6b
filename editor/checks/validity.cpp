// The validity check: gives each fault that the engine finds a location and a quick fix.
#include "checks/finding.hpp"

#include "document/edits/connect.hpp"
#include "document/edits/connect_flats.hpp"
#include "document/edits/layers.hpp"
#include "document/edits/resolve.hpp"
#include "document/edits/triggers.hpp"
#include "map/flat_portals.hpp"
#include "map/uses.hpp"
#include "map/validate.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

template <class Object>
Fix removal(std::string label, std::vector<Object> Map::* list, std::size_t position) {
    return {std::move(label), [=](Map& map) {
                (map.*list).erase((map.*list).begin() + static_cast<std::ptrdiff_t>(position));
            }};
}

void renumber(Map& map, std::size_t position) {
    MapSector sector = map.sectors[position];
    map.sectors.erase(map.sectors.begin() + static_cast<std::ptrdiff_t>(position));
    add_sector(map, std::move(sector));
}

void drop_bad_vertices(Map& map, std::size_t position) {
    MapSector& sector = map.sectors[position];
    const auto is_unknown = [&](VertexId id) { return !map.vertices.contains(id); };
    std::erase_if(sector.outline, is_unknown);
    for (Loop& hole : sector.holes) {
        std::erase_if(hole, is_unknown);
    }
    std::erase_if(sector.holes, [](const Loop& hole) { return hole.size() < 3; });
    std::erase_if(sector.walls,
                  [&](Wall wall) { return is_unknown(wall.from) || is_unknown(wall.to); });
    if (sector.outline.size() < 3) {
        throw Refusal("Too little of the outline is left. Delete the sector instead.");
    }
}

/// Fixes a self-crossing sector: keeps the area with the right winding, and adds a vertex at each
/// crossing.
void untangle(Map& map, std::size_t position) {
    const MapSector& sector = map.sectors[position];
    LayerChange tangle{sector.layer};
    tangle.ranks[sector.id] = Rank::stretched;
    for (const TopologySide& side : trace_sides(map, sector)) {
        tangle.lines.push_back(side.segment);
        tangle.reach = box_around(tangle.reach, side.segment.a);
    }
    resolve(map, tangle);
}

void give_own_vertices(Map& map, std::size_t position) {
    MapSector& sector = map.sectors[position];
    std::map<VertexId, VertexId> copies;
    for_each_vertex(sector, [&](VertexId& id) {
        if (!copies.contains(id)) {
            copies[id] = add_vertex(map, position_of(map, id));
        }
        id = copies[id];
    });
    for_each_side_ref(map, [&](SideRef& ref) {
        if (ref.sector == sector.id && copies.contains(ref.wall.from) &&
            copies.contains(ref.wall.to)) {
            ref.wall = {copies[ref.wall.from], copies[ref.wall.to]};
        }
    });
    for (MapFlatPortal& portal : map.flat_portals) {
        for (FlatRef* const end : {&portal.a, &portal.b}) {
            if (end->sector == sector.id && copies.contains(end->vertices.from) &&
                copies.contains(end->vertices.to)) {
                end->vertices = {copies[end->vertices.from], copies[end->vertices.to]};
            }
        }
    }
    separate_overlaps(map);
}

void swap_heights(Map& map, std::size_t position) {
    std::swap(map.sectors[position].floor.z, map.sectors[position].ceiling.z);
}

/// Null for a subject that is not a point object.
const ObjectKind* kind_of(Subject subject) {
    const std::array kinds{
        std::pair{Subject::thing, &thing_kind()},   std::pair{Subject::light, &light_kind()},
        std::pair{Subject::decal, &decal_kind()},   std::pair{Subject::emitter, &emitter_kind()},
        std::pair{Subject::camera, &camera_kind()}, std::pair{Subject::marker, &marker_kind()}};
    const auto found =
        std::ranges::find(kinds, subject, [](const auto& pair) { return pair.first; });
    return found == kinds.end() ? nullptr : found->second;
}

/// Selects everything that fires the trigger.
Selection firers_of(const Map& map, const std::string& name) {
    Selection firers;
    for (const MapSide& side : map.sides) {
        if (side.fires == name) {
            firers.sides.insert(side.where);
        }
    }
    for (const MapSector& sector : map.sectors) {
        if (sector.fires == name && firers.sides.empty()) {
            firers.sectors.insert(sector.id);
        }
    }
    for (std::size_t i = 0; i < map.things.size(); ++i) {
        if (map.things[i].fires == name && firers.sides.empty() && firers.sectors.empty()) {
            firers.things.insert({&thing_kind(), i});
        }
    }
    return firers;
}

std::vector<Fix> fixes_for_slab(const Map& checked, std::size_t position) {
    const MapSlab& slab = checked.slabs[position];
    std::vector<Fix> fixes;
    const auto offer = [&](std::string label, void (*change)(MapSlab&)) {
        fixes.push_back({std::move(label), [=](Map& map) { change(map.slabs[position]); }});
    };
    if (slab.follows && find_sector(checked, *slab.follows) == nullptr) {
        offer("Follow nothing", [](MapSlab& it) { it.follows.reset(); });
    } else if (slab.top.mirror || slab.bottom.mirror) {
        offer("Take the mirror off", [](MapSlab& it) { it.top.mirror = it.bottom.mirror = false; });
    } else if (slab.top.z < slab.bottom.z) {
        offer("Swap them", [](MapSlab& it) { std::swap(it.top.z, it.bottom.z); });
    }
    fixes.push_back(removal("Delete the slab", &Map::slabs, position));
    return fixes;
}

std::vector<Fix> fixes_for_flat_portal(const Plan& plan, std::size_t position) {
    const MapFlatPortal& portal = plan.map().flat_portals[position];
    const std::vector<FlatFit> fits = fits_of(plan.map(), plan.topology(), portal);
    std::vector<Fix> fixes;
    if (!fits.empty() && !join_flats(plan.map(), plan.topology(), portal).fault.empty()) {
        fixes.push_back({fits.front().portal.scale ? "Scale it to fit" : "Fit the outlines",
                         [position, fit = fits.front().portal](Map& map) {
                             map.flat_portals[position] = fit;
                         }});
    }
    fixes.push_back(removal("Disconnect", &Map::flat_portals, position));
    return fixes;
}

bool is_sloping_mirror(const MapFlat& flat) {
    return flat.mirror && flat.slope != Vec2{};
}

void clear_sloping_mirrors(Map& map, std::size_t position) {
    for (MapFlat* const flat : {&map.sectors[position].floor, &map.sectors[position].ceiling}) {
        flat->mirror = flat->mirror && !is_sloping_mirror(*flat);
    }
}

std::vector<Fix> fixes_for(const Plan& plan, const Fault& fault) {
    const std::size_t position = fault.position;
    if (fault.subject == Subject::slab) {
        return fixes_for_slab(plan.map(), position);
    }
    if (fault.subject == Subject::flat_portal) {
        return fixes_for_flat_portal(plan, position);
    }
    const auto fix = [=](std::string label, void (*apply_mesh_edits)(Map&, std::size_t)) {
        return Fix{std::move(label), [=](Map& map) { apply_mesh_edits(map, position); }};
    };
    const Fix deletion = removal("Delete the sector", &Map::sectors, position);
    const Fix disconnection = removal("Disconnect", &Map::portals, position);
    switch (fault.kind) {
    case FaultKind::repeated_id:
        return {fix("Give it a new id", renumber)};
    case FaultKind::broken_loop:
        return {fix("Drop what is missing", drop_bad_vertices), deletion};
    case FaultKind::tangled:
        return {fix("Drop the part that is inside out", untangle), deletion};
    case FaultKind::sunken_ceiling:
        return {fix("Swap them", swap_heights)};
    case FaultKind::same_side:
        return {fix("Give it its own", give_own_vertices), deletion};
    case FaultKind::bad_side:
        return {removal("Remove the [[side]]", &Map::sides, position)};
    case FaultKind::bad_portal:
        return {disconnection};
    case FaultKind::unequal_widths:
        return {fix("Cut a matching opening",
                    [](Map& map, std::size_t i) { cut_to_match(map, map.portals[i]); }),
                fix("Scale", [](Map& map, std::size_t i) { map.portals[i].scale = true; }),
                disconnection};
    case FaultKind::bad_start:
        // settle() then finds the start a sector.
        return {{"Put it in a sector", [](Map& map) { map.start.sector = SectorId{-1}; }}};
    case FaultKind::bad_object:
        if (const ObjectKind* const kind = kind_of(fault.subject)) {
            return {{"Delete it", [=](Map& map) { kind->remove(map, position); }}};
        }
        if (fault.subject == Subject::sector) {
            const MapSector& sector = plan.map().sectors[position];
            if (is_sloping_mirror(sector.floor) || is_sloping_mirror(sector.ceiling)) {
                return {fix("Take the mirror off", clear_sloping_mirrors)};
            }
            return {fix("Drain it", [](Map& map, std::size_t i) { map.sectors[i].water.reset(); })};
        }
        return {fault.subject == Subject::door
                    ? removal("Delete it", &Map::doors, position)
                    : removal("Delete it", &Map::shaped_portals, position)};
    case FaultKind::bad_name:
        if (fault.subject == Subject::trigger) {
            return {fix("Delete the trigger", remove_trigger)};
        }
        break;
    case FaultKind::no_sectors:
        break;
    }
    return {};
}

Selection culprits_of(const Plan& plan, const Fault& fault) {
    const Map& map = plan.map();
    Selection sides;
    Selection fallback;
    if (fault.subject == Subject::map) {
        if (fault.kind != FaultKind::bad_name) {
            fallback.things = {{&start_kind(), 0}};
        }
    } else if (fault.subject == Subject::sector) {
        fallback.sectors = {map.sectors[fault.position].id};
        for (const Wall wall : fault.walls) {
            sides.sides.insert({map.sectors[fault.position].id, wall});
        }
    } else if (const ObjectKind* const kind = kind_of(fault.subject)) {
        fallback.things = {{kind, fault.position}};
    } else if (fault.subject == Subject::trigger) {
        fallback = firers_of(map, map.triggers[fault.position].name);
    } else if (fault.subject == Subject::shaped_portal) {
        fallback.things = {{&portal_end_kind(), 2 * fault.position},
                           {&portal_end_kind(), 2 * fault.position + 1}};
    } else if (fault.subject == Subject::slab) {
        fallback.sectors = {map.slabs[fault.position].sector};
    } else if (fault.subject == Subject::flat_portal) {
        fallback.sectors = {map.flat_portals[fault.position].a.sector,
                            map.flat_portals[fault.position].b.sector};
    } else if (fault.subject == Subject::door) {
        sides.sides = {map.doors[fault.position].where};
    } else if (fault.subject == Subject::side) {
        sides.sides = {map.sides[fault.position].where};
        fallback.sectors = {map.sides[fault.position].where.sector};
    } else {
        const MapPortal& portal = map.portals[fault.position];
        sides.sides = {portal.a, portal.b};
        fallback.sectors = {portal.a.sector, portal.b.sector};
    }
    sides = pruned(plan, sides);
    return sides.is_empty() ? pruned(plan, fallback) : sides;
}

} // namespace

std::vector<Finding> findings_of(const Plan& plan, std::span<const Fault> faults) {
    std::vector<Finding> findings;
    findings.reserve(faults.size());
    for (const Fault& fault : faults) {
        findings.push_back(
            {fault.severity, fault.text, culprits_of(plan, fault), fixes_for(plan, fault)});
    }
    return findings;
}

std::vector<Finding> check_validity(const CheckInput& input) {
    const Plan& plan = input.plan;
    std::vector<Fault> faults = find_faults(plan.map(), plan.topology());
    std::ranges::move(find_level_faults(input.level), std::back_inserter(faults));
    return findings_of(plan, faults);
}

} // namespace lintel::edit
