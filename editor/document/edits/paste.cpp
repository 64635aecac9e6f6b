// Pastes a clip in two steps. What lies wholly in the clip is added and stamped on the map. Then
// its links to its surroundings are restored by position, since stamping has welded and split the
// border.
#include "document/edits/paste.hpp"

#include "document/edits/border.hpp"
#include "document/edits/definitions.hpp"
#include "document/edits/groups.hpp"
#include "document/edits/own_names.hpp"
#include "document/edits/paste_loose.hpp"
#include "document/edits/slabs.hpp"
#include "document/edits/triggers.hpp"
#include "map/names.hpp"
#include "map/placing.hpp"
#include "map/uses.hpp"
#include "map/validate.hpp"

namespace lintel::edit {
namespace {

/// Gives the clip's sectors new groups, so that the copies move together but not with the
/// originals.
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
        GroupId& group = *sector.group;
        while (used.contains(GroupId{next})) {
            ++next;
        }
        group = renamed.emplace(group, GroupId{next}).first->second;
        used.insert(group);
    }
}

/// Gives the clip's groups names that the map does not have. A linked one also gets its own tags.
void keep_groups_apart(const Map& map, Map& clip, bool is_move) {
    Map both;
    both.editor_groups = map.editor_groups;
    std::map<std::string, std::string> renamed;
    for (MapEditorGroup& group : clip.editor_groups) {
        const std::string old = std::exchange(group.name, unused_group_name(both, group.name));
        renamed[old] = group.name;
        both.editor_groups.push_back(group);
    }
    for_each_membership(clip, [&](std::string& group) { group = renamed[group]; });
    const auto linked = std::ranges::find_if(
        clip.editor_groups, [](const MapEditorGroup& group) { return !group.link.empty(); });
    if (linked != clip.editor_groups.end() && !is_move) {
        give_own_names(clip, map, std::string(linked->name), {});
    }
}

class Paster {
public:
    Paster(Map& map, Clip clip, const PasteRequest& request)
        : map_(map), clip_(std::move(clip)), own_(clip_.map), request_(request) {}

    Pasted run() && {
        if (clip_.is_foreign) {
            keep_definitions_apart(map_, own_);
        }
        const auto move = [this] { move_clip(own_, request_.motion); };
        clip_.host&& request_.host ? change_host(own_, *clip_.host, *request_.host, move) : move();
        if (!request_.keeps_names) {
            keep_groups_apart(map_, own_, request_.is_move);
        }
        if (request_.is_move) {
            drop_triggers_left_in(map_, own_);
        } else {
            regroup(map_, own_);
        }
        if (!request_.is_move && !request_.keeps_names) {
            keep_triggers_apart(map_, own_);
        }
        merge_definitions(map_, own_);
        std::ranges::copy(own_.editor_groups, std::back_inserter(map_.editor_groups));
        if (clip_.has_loose_walls()) {
            paste_loose_walls(map_, clip_, request_, pasted_);
        } else if (!own_.sectors.empty()) {
            add_sectors();
            add_pasted_slabs();
            add_inner_links();
            add_points();
            stamp_with_pillars();
        }
        paste_loose_objects(map_, clip_, request_, pasted_);
        if (!own_.sectors.empty()) {
            join_border(map_, clip_, sector_ids_, pasted_);
        } else if (pasted_.things.empty() && pasted_.sides.empty()) {
            throw Refusal(pasted_.left_out.contains("portal")
                              ? "Both ends of a shaped portal must be on walls."
                              : "A thing must stand in a sector.");
        }
        add_fired_triggers(map_, own_);
        return std::move(pasted_);
    }

private:
    void add_sectors() {
        for (const auto& [id, vertex] : own_.vertices) {
            vertex_ids_[id] = add_vertex(map_, vertex.at);
        }
        const std::string first_layer = std::ranges::min(own_.sectors, {}, &MapSector::layer).layer;
        for (MapSector sector : own_.sectors) {
            for_each_vertex(sector, [&](VertexId& id) { id = vertex_ids_.at(id); });
            if (sector.layer == first_layer) {
                sector.layer = request_.layer;
            } else if (sector.layer == request_.layer) {
                sector.layer = first_layer;
            }
            pasted_.sectors.insert(sector_ids_[sector.id] = add_sector(map_, sector));
        }
        // A door or a light may be controlled by a sector, on either side of the clip's border.
        const auto follow = [&](auto& devices, bool keeps_others) {
            for (auto& device : devices) {
                const auto pasted = sector_ids_.find(device.trigger.value_or(surrounding_sector));
                if (pasted != sector_ids_.end()) {
                    device.trigger = pasted->second;
                } else if (!keeps_others) {
                    device.trigger.reset();
                }
            }
        };
        follow(own_.doors, !clip_.is_foreign);
        follow(own_.lights, !clip_.is_foreign);
        if (request_.is_move) {
            follow(map_.doors, true);
            follow(map_.lights, true);
        }
    }

    void add_pasted_slabs() {
        for (MapSlab slab : own_.slabs) {
            slab.sector = sector_ids_.at(slab.sector);
            if (slab.follows && is_inner(*slab.follows)) {
                slab.follows = sector_ids_.at(*slab.follows);
            } else if (slab.follows &&
                       (clip_.is_foreign || find_sector(map_, *slab.follows) == nullptr)) {
                slab.follows.reset();
            }
            insert_slab(map_, std::move(slab));
        }
    }

    [[nodiscard]] bool is_inner(SectorId id) const { return sector_ids_.contains(id); }

    [[nodiscard]] SideRef pasted(const SideRef& ref) const {
        return {sector_ids_.at(ref.sector),
                {vertex_ids_.at(ref.wall.from), vertex_ids_.at(ref.wall.to)}};
    }

    /// Moves each object that `adopt` accepts from the clip to the map.
    template <class Object, class Adopt>
    void transfer(std::vector<Object> Map::* list, const Adopt& adopt) {
        std::vector<Object> rest;
        for (Object& object : own_.*list) {
            (adopt(object) ? map_.*list : rest).push_back(std::move(object));
        }
        own_.*list = std::move(rest);
    }

    void add_inner_links() {
        const Topology topology(own_);
        std::vector<SideIndex> exits = exits_of(own_, topology);
        for (const MapPortal& portal : own_.portals) {
            for (const SideIndex end : {topology.find(portal.a), topology.find(portal.b)}) {
                if (end != SideIndex::none &&
                    !(is_inner(portal.a.sector) && is_inner(portal.b.sector))) {
                    exits[slot(end)] = SideIndex::none;
                }
            }
        }
        transfer(&Map::sides, [&](MapSide& side) {
            const bool is_whole = is_inner(side.where.sector);
            side.where = is_whole ? pasted(side.where) : side.where;
            return is_whole;
        });
        transfer(&Map::portals, [&](MapPortal& portal) {
            const bool is_whole = is_inner(portal.a.sector) && is_inner(portal.b.sector);
            portal.a = is_whole ? pasted(portal.a) : portal.a;
            portal.b = is_whole ? pasted(portal.b) : portal.b;
            return is_whole;
        });
        transfer(&Map::doors, [&](MapDoor& door) {
            const SideIndex side = topology.find(door.where);
            const bool is_whole = side != SideIndex::none && exits[slot(side)] != SideIndex::none;
            door.where = is_whole ? pasted(door.where) : door.where;
            return is_whole;
        });
    }

    void add_points() {
        const auto add = [&](auto list, auto...) {
            transfer(list, [&](auto& point) {
                const auto home = sector_ids_.find(point.sector.value_or(surrounding_sector));
                point.sector = home != sector_ids_.end() ? home->second : point.sector;
                return home != sector_ids_.end();
            });
        };
        for_each_point_list(add);
        add(&Map::lights);
        if (request_.is_move && clip_.has_start && own_.start.sector) {
            map_.start = {sector_ids_.at(*own_.start.sector), own_.start.at, own_.start.z,
                          own_.start.yaw, map_.start.portal_gun};
        }
    }

    /// Stamps the sectors, and drops the new sector that stamping leaves inside each pillar.
    void stamp_with_pillars() {
        std::set<SectorId> old;
        for (const MapSector& sector : map_.sectors) {
            old.insert(sector.id);
        }
        stamp(map_, pasted_.sectors);
        const Topology topology(map_);
        std::set<SectorId> interiors;
        for (const MapSector& sector : map_.sectors) {
            const auto faces_a_pillar = [&](const TopologySide& side) {
                const SideIndex back = topology.find(side.wall.reversed());
                return back != SideIndex::none && topology.side(back).loop > 0 &&
                       pasted_.sectors.contains(map_.sectors[slot(topology.side(back).sector)].id);
            };
            if (!old.contains(sector.id) &&
                std::ranges::all_of(topology.sides_of(topology.find(sector.id)), faces_a_pillar)) {
                interiors.insert(sector.id);
            }
        }
        std::erase_if(map_.sectors,
                      [&](const MapSector& sector) { return interiors.contains(sector.id); });
    }

    Map& map_;
    Clip clip_;
    Map& own_; ///< The clip's map. Objects are taken out of it as they are pasted.
    const PasteRequest& request_;
    std::map<VertexId, VertexId> vertex_ids_;
    std::map<SectorId, SectorId> sector_ids_;
    Pasted pasted_;
};

} // namespace

void move_clip(Map& clip, const Motion& motion) {
    std::set<VertexId> all;
    for (const auto& entry : clip.vertices) {
        all.insert(entry.first);
    }
    displace(clip, all, motion);
    for (const auto [kind, index] : objects_in(clip)) {
        if (const Placement old = kind->placement(clip, index);
            old.sector == surrounding_sector || old.sector == loose_sector) {
            const bool turns = old.sector == loose_sector && kind != &decal_kind();
            kind->place(
                clip, index,
                {old.sector, tidy(motion.point(old.at)), turns ? motion.yaw(old.yaw) : old.yaw});
        }
    }
    for (MapEditorGroup& group : clip.editor_groups) {
        carry_group(group, motion);
    }
}

Pasted paste(Map& map, Clip clip, const PasteRequest& request) {
    if (clip.is_empty()) {
        throw Refusal("There is nothing to paste. Select something, and copy it first.");
    }
    return Paster(map, std::move(clip), request).run();
}

} // namespace lintel::edit
