// Cuts excerpts out of a map. Sectors and vertices keep their ids.
#include "document/excerpt.hpp"

#include "document/edits/slabs.hpp"
#include "map/uses.hpp"

namespace lintel::edit {

std::vector<SectorIndex> sectors_near(const Plan& plan, const Box& reach,
                                      const Selection& selection) {
    const Map& map = plan.map();
    const Topology& topology = plan.topology();
    std::set<SectorIndex> near;
    for (int i = 0; i < count_of(map.sectors); ++i) {
        if (meet(plan.bounds(SectorIndex{i}), reach)) {
            near.insert(near.end(), SectorIndex{i});
        }
    }
    for (const ObjectRef object : selection.things) {
        near.insert(sector_under(topology, object.kind->placement(map, object.index)));
    }
    std::set<SectorIndex> all = near;
    const auto add_pair = [&](SectorIndex a, SectorIndex b) {
        if (near.contains(a) || near.contains(b)) {
            all.insert({a, b});
        }
    };
    const auto add_ends = [&](const auto& portals) {
        for (const auto& portal : portals) {
            add_pair(topology.find(portal.a.sector), topology.find(portal.b.sector));
        }
    };
    add_ends(map.portals);
    add_ends(map.flat_portals);
    add_ends(map.shaped_portals);
    for (const MapDoor& door : map.doors) {
        if (const SideIndex side = topology.find(door.where);
            side != SideIndex::none && plan.back(side) != SideIndex::none) {
            add_pair(plan.side(side).sector, plan.side(plan.back(side)).sector);
        }
    }
    all.erase(SectorIndex::none);
    return {all.begin(), all.end()};
}

Excerpt::Excerpt(const Plan& whole, std::vector<SectorIndex> sectors)
    : sectors_(std::move(sectors)) {
    const Map& source = whole.map();
    Map map(static_cast<const MapSettings&>(source));
    std::set<SectorId> ids;
    std::vector<VertexId> vertices;
    for (const SectorIndex index : sectors_) {
        const MapSector& sector = map.sectors.emplace_back(whole.sector(index));
        ids.insert(sector.id);
        for_each_vertex(sector, [&](VertexId id) { vertices.push_back(id); });
        std::ranges::copy(slabs_of(source, sector.id), std::back_inserter(map.slabs));
        std::ranges::copy(
            std::ranges::equal_range(source.sides, sector.id, {},
                                     [](const MapSide& side) { return side.where.sector; }),
            std::back_inserter(map.sides));
    }
    std::ranges::sort(vertices);
    for (const VertexId id : vertices) {
        if (const MapVertex* const vertex = source.vertices.find(id)) {
            map.vertices[id] = *vertex;
        }
    }
    const auto joins_two = [&](const auto& portal) {
        return ids.contains(portal.a.sector) && ids.contains(portal.b.sector);
    };
    std::ranges::copy_if(source.portals, std::back_inserter(map.portals), joins_two);
    std::ranges::copy_if(source.flat_portals, std::back_inserter(map.flat_portals), joins_two);
    std::ranges::copy_if(source.doors, std::back_inserter(map.doors),
                         [&](const MapDoor& door) { return ids.contains(door.where.sector); });
    for (std::size_t i = 0; i < source.shaped_portals.size(); ++i) {
        if (joins_two(source.shaped_portals[i])) {
            for (const std::size_t end : {0U, 1U}) {
                objects_[{&portal_end_kind(), 2 * i + end}] = {&portal_end_kind(),
                                                               2 * map.shaped_portals.size() + end};
            }
            map.shaped_portals.push_back(source.shaped_portals[i]);
        }
    }
    add_objects(whole, ids, map);

    // The other copies of a group follow when the edit is made to the whole map.
    map.editor_groups = source.editor_groups;
    for (MapEditorGroup& group : map.editor_groups) {
        group.link.clear();
    }
    plan_ = std::make_shared<Plan>(std::move(map));
}

void Excerpt::add_objects(const Plan& whole, const std::set<SectorId>& ids, Map& map) {
    for_each_object_kind([&](auto list, const ObjectKind& kind) {
        const auto& all = whole.map().*list;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (!all[i].sector || ids.contains(*all[i].sector)) {
                objects_[{&kind, i}] = {&kind, (map.*list).size()};
                (map.*list).push_back(all[i]);
            }
        }
    });
    objects_[{&start_kind(), 0}] = {&start_kind(), 0};
}

Selection Excerpt::translated(Selection selection) const {
    std::set<ObjectRef> things;
    for (const ObjectRef object : selection.things) {
        if (const auto found = objects_.find(object); found != objects_.end()) {
            things.insert(found->second);
        }
    }
    selection.things = std::move(things);
    return selection;
}

} // namespace lintel::edit
