// Cleans up the map after an edit. Each step compares with the map as it was, to tell the edit's
// leftovers from older faults.
#include "document/settle.hpp"

#include "document/edits/basics.hpp"
#include "document/edits/doors.hpp"
#include "document/edits/groups.hpp"
#include "document/edits/portal_height.hpp"
#include "document/edits/slabs.hpp"
#include "document/edits/wall_parts.hpp"
#include "document/objects/object_kind.hpp"
#include "map/placing.hpp"
#include "map/uses.hpp"
#include "map/validate.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

bool has_same_walls(const Topology& first, const Topology& second) {
    return std::ranges::equal(first.sides(), second.sides(), [](const auto& a, const auto& b) {
        return a.wall == b.wall && a.sector == b.sector;
    });
}

void drop_orphaned_links(const Plan& before, Map& map, const Topology& topology) {
    std::set<SideRef> old_orphans;
    const auto note = [&](const SideRef& ref) {
        if (before.topology().find(ref) == SideIndex::none) {
            old_orphans.insert(ref);
        }
    };
    for (const MapSide& side : before.map().sides) {
        note(side.where);
    }
    for (const MapPortal& portal : before.map().portals) {
        note(portal.a);
        note(portal.b);
    }
    for (const MapDoor& door : before.map().doors) {
        note(door.where);
    }
    const auto is_orphan = [&](const SideRef& ref) {
        return topology.find(ref) == SideIndex::none && !old_orphans.contains(ref);
    };
    std::erase_if(map.doors, [&](const MapDoor& door) { return is_orphan(door.where); });
    std::erase_if(map.sides, [&](const MapSide& side) { return is_orphan(side.where); });
    std::erase_if(map.portals, [&](const MapPortal& portal) {
        return is_orphan(portal.a) || is_orphan(portal.b);
    });
    for (MapSide& side : map.sides) {
        const SideIndex index = side.solid == false ? topology.find(side.where) : SideIndex::none;
        if (index != SideIndex::none &&
            topology.find(topology.side(index).wall.reversed()) == SideIndex::none) {
            side.solid.reset();
        }
    }
}

/// Whether each of the map's vertices is in use.
IdMap<VertexId, bool> vertices_in_use(const Map& map) {
    IdMap<VertexId, bool> used;
    for (const auto& entry : map.vertices) {
        used[entry.first] = false;
    }
    for (const MapSector& sector : map.sectors) {
        for_each_vertex(sector, [&](VertexId id) {
            if (used.contains(id)) {
                used.at(id) = true;
            }
        });
    }
    return used;
}

void drop_orphaned_vertices(const Map& before, Map& map) {
    const IdMap<VertexId, bool> used = vertices_in_use(map);
    std::optional<IdMap<VertexId, bool>> used_before;
    map.vertices.erase_if([&](VertexId id) {
        if (used.at(id) || !before.vertices.contains(id)) {
            return !used.at(id);
        }
        if (!used_before) {
            used_before = vertices_in_use(before);
        }
        return used_before->at(id);
    });
}

/// Removes each door that no longer leads anywhere.
void drop_walled_up_doors(const Plan& before, Map& map, const Topology& topology) {
    if (map.doors.empty()) {
        return;
    }
    const std::vector<SideIndex> old_exits = exits_of(before.map(), before.topology());
    const std::vector<SideIndex> exits = exits_of(map, topology);
    std::erase_if(map.doors, [&](const MapDoor& door) {
        const SideIndex old_side = before.topology().find(door.where);
        const SideIndex side = topology.find(door.where);
        return old_side != SideIndex::none && side != SideIndex::none &&
               old_exits[slot(old_side)] != SideIndex::none && exits[slot(side)] == SideIndex::none;
    });
}

/// How much longer b is than a, if both exist.
std::optional<double> width_gap(const Topology& topology, const MapPortal& portal) {
    const SideIndex a = topology.find(portal.a);
    const SideIndex b = topology.find(portal.b);
    if (a == SideIndex::none || b == SideIndex::none) {
        return std::nullopt;
    }
    return length(topology.side(b).segment) - length(topology.side(a).segment);
}

void refit_portals(const Plan& before, Map& map, const Topology& topology) {
    for (MapPortal& portal : map.portals) {
        const std::optional<double> gap = width_gap(topology, portal);
        const std::optional<double> old_gap = width_gap(before.topology(), portal);
        if (!gap || gap == old_gap) {
            continue;
        }
        if (std::abs(*gap) > portal_width_tolerance) {
            portal.scale = true;
        } else if (old_gap && std::abs(*old_gap) > portal_width_tolerance) {
            portal.scale = false;
        }
    }
}

} // namespace

void settle(const Plan& before, Map& map, const Topology& topology) {
    // Most edits, and most moments of a drag, leave every wall in its sector.
    if (!has_same_walls(before.topology(), topology) ||
        map.sectors.size() != before.map().sectors.size() ||
        map.vertices.size() != before.map().vertices.size()) {
        drop_orphaned_links(before, map, topology);
        drop_orphaned_vertices(before.map(), map);
    }
    refit_portals(before, map, topology);
    drop_orphaned_slabs(before, map);
    keep_portals_on_slabs(before, map, topology);
    drop_walled_up_doors(before, map, topology);
    keep_doors_in_openings(before, map, topology);
    paint_new_faces(before, map, topology);
    for (const ObjectKind* const kind : object_kinds()) {
        kind->settle(before, map, topology);
    }
    carry_riders(before, map);
    settle_groups(map);
}

} // namespace lintel::edit
