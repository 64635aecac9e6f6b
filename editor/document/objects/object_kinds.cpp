// Lists the object kinds, and finds the sector that an object stands in.
#include "document/objects/object_kind.hpp"

namespace lintel::edit {
namespace {

bool stands_inside(const Topology& topology, SectorId id, Vec2 at) {
    const SectorIndex sector = topology.find(id);
    return sector != SectorIndex::none && holds(topology.sides_of(sector), at);
}

} // namespace

std::span<const ObjectKind* const> object_kinds() {
    static const std::array kinds{
        &start_kind(),   &thing_kind(),  &light_kind(),  &decal_kind(),
        &emitter_kind(), &camera_kind(), &marker_kind(), &portal_end_kind(),
    };
    return kinds;
}

std::vector<ObjectRef> objects_in(const Map& map) {
    std::vector<ObjectRef> objects;
    for (const ObjectKind* const kind : object_kinds()) {
        for (std::size_t index = 0; index < kind->count(map); ++index) {
            objects.push_back({kind, index});
        }
    }
    return objects;
}

SectorIndex sector_under(const Topology& topology, const Placement& placement) {
    if (placement.sector) {
        return topology.find(*placement.sector);
    }
    const std::vector<SectorIndex> sectors = topology.sectors_at(placement.at);
    return sectors.empty() ? SectorIndex::none : sectors.front();
}

bool stands_in(const Plan& plan, ObjectRef object, const std::set<SectorId>& sectors) {
    const SectorIndex home =
        sectors.empty()
            ? SectorIndex::none
            : sector_under(plan.topology(), object.kind->placement(plan.map(), object.index));
    return home != SectorIndex::none && sectors.contains(plan.sector(home).id);
}

SectorIndex new_home(const Plan& before, std::optional<SectorId> old, const Map& map,
                     const Topology& topology, Vec2 at) {
    const SectorIndex old_index = old ? before.topology().find(*old) : SectorIndex::none;
    for (const SectorIndex sector : topology.sectors_at(at)) {
        if (old_index == SectorIndex::none ||
            map.sectors[slot(sector)].layer == before.sector(old_index).layer) {
            return sector;
        }
    }
    return SectorIndex::none;
}

bool find_ground(const Plan& before, const Map& map, const Topology& topology,
                 std::optional<SectorId>& sector, Vec2 at) {
    if (!sector || stands_inside(topology, *sector, at)) {
        return true;
    }
    const SectorIndex home = new_home(before, sector, map, topology, at);
    if (home == SectorIndex::none) {
        return !stands_inside(before.topology(), *sector, at);
    }
    sector = map.sectors[slot(home)].id;
    return true;
}

} // namespace lintel::edit
