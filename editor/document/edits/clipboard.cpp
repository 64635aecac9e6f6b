// A clip is an ordinary Map, so it can be drawn and moved like one.
#include "document/edits/clipboard.hpp"

#include "core/text.hpp"
#include "document/edits/triggers.hpp"
#include "map/placing.hpp"
#include "map/validate.hpp"

#include <algorithm>
#include <limits>

namespace lintel::edit {
namespace {

/// So that the copies move together, but not with the originals.
void regroup(const Map& map, Map& clip) {
    std::set<GroupId> used;
    for (const MapSector& sector : map.sectors) {
        used.insert(sector.group.value_or(GroupId{}));
    }
    std::map<GroupId, GroupId> renamed;
    int next = 1;
    for (MapSector& sector : clip.sectors) {
        if (!sector.group) {
            continue;
        }
        while (used.contains(GroupId{next})) {
            ++next;
        }
        sector.group = renamed.emplace(*sector.group, GroupId{next}).first->second;
        used.insert(*sector.group);
    }
}

/// Those that lie wholly in the sectors of `clip`, with their models and sprites.
void copy_objects(const Map& map, Map& clip) {
    const auto has = [&](SectorId id) { return find_sector(clip, id) != nullptr; };
    const Topology topology(clip);
    const std::vector<SideIndex> exits = exits_of(clip, topology);
    for (MapDoor door : map.doors) {
        if (const SideIndex side = topology.find(door.where);
            side != SideIndex::none && exits[slot(side)] != SideIndex::none) {
            door.trigger = door.trigger && has(*door.trigger) ? door.trigger : std::nullopt;
            clip.doors.push_back(std::move(door));
        }
    }
    std::ranges::copy_if(map.shaped_portals, std::back_inserter(clip.shaped_portals),
                         [&](const MapShapedPortal& portal) {
                             return has(portal.a.sector) && has(portal.b.sector);
                         });
    for_each_point_list([&](auto list, auto...) {
        std::ranges::copy_if(map.*list, std::back_inserter(clip.*list),
                             [&](const auto& point) { return point.sector && has(*point.sector); });
    });
    copy_triggers(map, clip);
    for (MapLight light : map.lights) {
        if (light.sector && has(*light.sector) && light.kind != LightKind::sun) {
            light.trigger = light.trigger && has(*light.trigger) ? light.trigger : std::nullopt;
            clip.lights.push_back(light);
        }
    }
    clip.sounds = map.sounds;
    clip.models = map.models;
    clip.sprites = map.sprites;
    std::erase_if(clip.models, [&](const auto& entry) {
        const auto is_it = [&](const auto& user) { return lowercase(user.mesh) == entry.first; };
        return std::ranges::none_of(clip.things, is_it) && std::ranges::none_of(clip.doors, is_it);
    });
    std::erase_if(clip.sounds, [&](const auto& entry) {
        return std::ranges::count(clip.emitters, entry.first, &MapEmitter::sound) == 0 &&
               std::ranges::count(clip.triggers, entry.first, &MapTrigger::sound) == 0;
    });
    std::erase_if(clip.sprites, [&](const auto& entry) {
        return std::ranges::count(clip.things, entry.first, &MapThing::sprite) == 0;
    });
}

} // namespace

Map copy_sectors(const Map& map, const std::set<SectorId>& sectors) {
    Map clip;
    for (const SectorId id : sectors) {
        const MapSector* const sector = find_sector(map, id);
        if (sector != nullptr && !trace_sides(map, *sector).empty()) {
            clip.sectors.push_back(*sector);
            for_each_vertex(
                *sector, [&](VertexId vertex) { clip.vertices[vertex] = map.vertices.at(vertex); });
        }
    }
    SideFinder finder(clip);
    for (const MapSide& side : map.sides) {
        if (sectors.contains(side.where.sector) && finder.find(side.where)) {
            clip.sides.push_back(side);
        }
    }
    for (const MapPortal& portal : map.portals) {
        if (finder.find(portal.a) && finder.find(portal.b)) {
            clip.portals.push_back(portal);
        }
    }
    copy_objects(map, clip);
    for (std::optional<std::size_t> known; known != clip.materials.size();) {
        // A material's frames name others.
        known = clip.materials.size();
        for_each_material(clip, [&](const std::string& name) {
            if (const auto own = map.materials.find(name); own != map.materials.end()) {
                clip.materials.insert(*own);
            }
        });
    }
    return clip;
}

std::set<SectorId> paste(Map& map, Map clip, const std::string& layer, const Motion& motion) {
    if (clip.sectors.empty()) {
        throw Refusal("There is nothing to paste. Select sectors, and copy them first.");
    }
    std::set<VertexId> all;
    for (const auto& entry : clip.vertices) {
        all.insert(entry.first);
    }
    displace(clip, all, motion);
    regroup(map, clip);
    keep_triggers_apart(map, clip);

    std::map<VertexId, VertexId> vertex_ids;
    for (const auto& [id, vertex] : clip.vertices) {
        vertex_ids[id] = add_vertex(map, vertex.at);
    }
    const std::string first_layer = std::ranges::min(clip.sectors, {}, &MapSector::layer).layer;
    std::map<SectorId, SectorId> sector_ids;
    std::set<SectorId> pasted;
    for (MapSector sector : clip.sectors) {
        for_each_vertex(sector, [&](VertexId& id) { id = vertex_ids.at(id); });
        if (sector.layer == first_layer) {
            sector.layer = layer;
        } else if (sector.layer == layer) {
            sector.layer = first_layer;
        }
        pasted.insert(sector_ids[sector.id] = add_sector(map, sector));
    }
    for_each_side_ref(clip, [&](SideRef& ref) {
        ref = {sector_ids.at(ref.sector),
               {vertex_ids.at(ref.wall.from), vertex_ids.at(ref.wall.to)}};
    });
    std::ranges::copy(clip.sides, std::back_inserter(map.sides));
    std::ranges::copy(clip.portals, std::back_inserter(map.portals));
    for (MapDoor& door : clip.doors) {
        door.trigger = door.trigger ? std::optional(sector_ids.at(*door.trigger)) : std::nullopt;
        map.doors.push_back(door);
    }
    for (MapShapedPortal& portal : clip.shaped_portals) {
        portal.a.sector = sector_ids.at(portal.a.sector);
        portal.b.sector = sector_ids.at(portal.b.sector);
        map.shaped_portals.push_back(portal);
    }
    for_each_point_list([&](auto list, auto...) {
        for (auto& point : clip.*list) {
            point.sector = sector_ids.at(point.sector.value_or(clip.sectors.front().id));
            (map.*list).push_back(point);
        }
    });
    std::ranges::copy(clip.triggers, std::back_inserter(map.triggers));
    for (MapLight& light : clip.lights) {
        light.sector = sector_ids.at(light.sector.value_or(clip.sectors.front().id));
        light.trigger = light.trigger ? std::optional(sector_ids.at(*light.trigger)) : std::nullopt;
        map.lights.push_back(light);
    }
    map.materials.merge(clip.materials);
    map.models.merge(clip.models);
    map.sprites.merge(clip.sprites);
    map.sounds.merge(clip.sounds);
    stamp(map, pasted);
    return pasted;
}

} // namespace lintel::edit
