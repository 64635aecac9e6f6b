// Copies sectors and their contents into a clip. A clip holds an ordinary Map, so it can be drawn
// and moved like one.
#include "document/edits/clipboard.hpp"

#include "core/text.hpp"
#include "document/edits/definitions.hpp"
#include "document/edits/doors.hpp"
#include "document/edits/groups.hpp"
#include "document/edits/triggers.hpp"
#include "document/edits/wall_parts.hpp"
#include "document/objects/object_kind.hpp"
#include "map/placing.hpp"
#include "map/uses.hpp"
#include "map/validate.hpp"
#include <ranges>

namespace lintel::edit {
namespace {

/// In a damaged map two sectors may have one id, and only the first is meant.
bool is_among(const Plan& plan, SideIndex side, const std::set<SectorId>& sectors) {
    const SectorId id = plan.ref(side).sector;
    return sectors.contains(id) && plan.topology().find(id) == plan.side(side).sector;
}

std::set<SideIndex> outer_faces_of(const Plan& plan, const std::set<SectorId>& sectors) {
    std::set<SideIndex> faces;
    for (const TopologySide& side : plan.topology().sides()) {
        const SideIndex back = plan.back(plan.index_of(side));
        if (back != SideIndex::none && is_among(plan, plan.index_of(side), sectors) &&
            !is_among(plan, back, sectors)) {
            faces.insert(back);
        }
    }
    return faces;
}

std::set<SideRef> outer_sides_of(const Plan& plan, const std::set<SectorId>& sectors) {
    std::set<SideRef> sides;
    for (const SideIndex face : outer_faces_of(plan, sectors)) {
        sides.insert(plan.ref(face));
    }
    return sides;
}

class SectorCopier {
public:
    SectorCopier(const Plan& plan, const Selection& selection, OuterFaces faces)
        : plan_(plan), map_(plan.map()), topology_(plan.topology()), selection_(selection),
          faces_(faces) {
        for (const SectorId id : sectors_of(plan, selection)) {
            const SectorIndex index = topology_.find(id);
            if (index != SectorIndex::none && !topology_.sides_of(index).empty()) {
                sectors_.insert(id);
                for_each_vertex(clip_.map.sectors.emplace_back(plan.sector(index)),
                                [&](VertexId vertex) {
                                    clip_.map.vertices[vertex] = map_.vertices.at(vertex);
                                });
            }
        }
        outer_faces_ = outer_faces_of(plan, sectors_);
    }

    Clip run() && {
        copy_slabs_and_flat_portals();
        copy_sides();
        copy_portals_and_doors();
        copy_shaped_portals();
        copy_points();
        copy_loose_objects();
        if (sectors_.empty()) {
            copy_loose_walls();
        } else {
            clip_.host = host_round(plan_, sectors_);
        }
        copy_groups();
        copy_triggers(map_, clip_.map);
        copy_definitions(map_, clip_.map);
        return std::move(clip_);
    }

private:
    [[nodiscard]] bool is_copied(SideIndex side) const {
        return side != SideIndex::none &&
               (is_among(plan_, side, sectors_) || outer_faces_.contains(side));
    }

    /// The side's reference within the clip.
    SideRef ref_of(SideIndex side) {
        if (outer_faces_.contains(side)) {
            return {surrounding_sector, plan_.side(side).wall};
        }
        if (!is_copied(side)) {
            clip_.far_sides[plan_.ref(side)] = plan_.side(side).segment;
        }
        return plan_.ref(side);
    }

    void copy_slabs_and_flat_portals() {
        std::ranges::copy_if(map_.slabs, std::back_inserter(clip_.map.slabs),
                             [&](const MapSlab& slab) { return sectors_.contains(slab.sector); });
        std::ranges::copy_if(map_.flat_portals, std::back_inserter(clip_.map.flat_portals),
                             [&](const MapFlatPortal& portal) {
                                 return sectors_.contains(portal.a.sector) ||
                                        sectors_.contains(portal.b.sector);
                             });
    }

    void copy_sides() {
        for (const TopologySide& side : topology_.sides()) {
            const SideIndex index = plan_.index_of(side);
            if (!is_copied(index)) {
                continue;
            }
            MapSide style = plan_.style(index);
            style.where = ref_of(index);
            const std::vector<WallPart> parts = parts_in_sight(plan_, index);
            pin_gaps(style, faces_ == OuterFaces::pinned ? parts : std::vector<WallPart>{});
            // The face would otherwise take the look of whatever room it is pasted into.
            const bool shows_its_room = std::ranges::any_of(
                parts, [&](WallPart part) { return style.parts[slot(part)].material.empty(); });
            if (faces_ == OuterFaces::pinned && outer_faces_.contains(index) &&
                style.material.empty() && shows_its_room) {
                style.material = plan_.sector(side.sector).material;
            }
            if (style != MapSide{style.where}) {
                clip_.map.sides.push_back(std::move(style));
            }
        }
    }

    void copy_portals_and_doors() {
        for (MapPortal portal : map_.portals) {
            const SideIndex a = topology_.find(portal.a);
            const SideIndex b = topology_.find(portal.b);
            if (a != SideIndex::none && b != SideIndex::none && (is_copied(a) || is_copied(b))) {
                portal.a = ref_of(a);
                portal.b = ref_of(b);
                clip_.map.portals.push_back(portal);
            }
        }
        const std::vector<SideIndex> exits = exits_of(map_, topology_);
        for (MapDoor door : map_.doors) {
            const SideIndex side = topology_.find(door.where);
            if (side != SideIndex::none && exits[slot(side)] != SideIndex::none &&
                (is_copied(side) || is_copied(exits[slot(side)]))) {
                door.where = ref_of(side);
                clip_.map.doors.push_back(std::move(door));
            }
        }
    }

    void copy_shaped_portals() {
        for (MapShapedPortal portal : map_.shaped_portals) {
            bool has_an_end = false;
            for (MapSpot* const spot : {&portal.a, &portal.b}) {
                const bool is_outer = outer_faces_.contains(side_at(topology_, *spot));
                has_an_end = has_an_end || is_outer || sectors_.contains(spot->sector);
                spot->sector = is_outer ? surrounding_sector : spot->sector;
            }
            if (has_an_end) {
                clip_.map.shaped_portals.push_back(std::move(portal));
            }
        }
    }

    /// The copied sector that a point stands in, if any. A file need not name it.
    [[nodiscard]] std::optional<SectorId> home_of(std::optional<SectorId> id, Vec2 at) const {
        const SectorIndex home = sector_under(topology_, {id, at});
        const bool is_in = home != SectorIndex::none && sectors_.contains(plan_.sector(home).id);
        return is_in ? std::optional(plan_.sector(home).id) : std::nullopt;
    }

    void copy_points() {
        const auto copy = [&](auto list, auto...) {
            for (auto point : map_.*list) {
                point.sector = home_of(point.sector, point.at);
                if (point.sector) {
                    (clip_.map.*list).push_back(std::move(point));
                }
            }
        };
        for_each_point_list(copy);
        copy(&Map::lights);
        std::erase_if(clip_.map.lights,
                      [](const MapLight& light) { return light.kind == LightKind::sun; });
        for (MapDecal decal : map_.decals) {
            if (decal.on == DecalSurface::wall && decal.sector &&
                outer_faces_.contains(side_at(topology_, {*decal.sector, decal.at}))) {
                decal.sector = surrounding_sector;
                clip_.map.decals.push_back(std::move(decal));
            }
        }
        clip_.map.start = map_.start;
        clip_.map.start.sector = home_of(map_.start.sector, map_.start.at.value_or(Vec2{}));
        clip_.has_start = clip_.map.start.sector.has_value();
    }

    void copy_loose_objects() {
        std::set<std::size_t> portals;
        for (const ObjectRef object : std::views::reverse(selection_.things)) {
            const Placement placement = object.kind->placement(map_, object.index);
            const SectorIndex home = sector_under(topology_, placement);
            if (home == SectorIndex::none || sectors_.contains(plan_.sector(home).id) ||
                topology_.sides_of(home).empty()) {
                continue;
            }
            clip_.ground =
                storey_holding(plan_, home, placement.at, object.kind->height(map_, object.index))
                    .heights.low;
            if (object.kind == &portal_end_kind() && portals.insert(object.index / 2).second) {
                MapShapedPortal& portal =
                    clip_.map.shaped_portals.emplace_back(map_.shaped_portals[object.index / 2]);
                portal.a.sector = portal.b.sector = loose_sector;
            }
            for_each_object_kind([&](auto list, const ObjectKind& kind) {
                if (object.kind == &kind) {
                    (clip_.map.*list)
                        .insert((clip_.map.*list).begin(), (map_.*list)[object.index])
                        ->sector = loose_sector;
                }
            });
        }
    }

    void copy_loose_walls() {
        std::set<SideRef> sides = converted(plan_, selection_, Mode::wall).sides;
        std::erase_if(sides,
                      [&](const SideRef& side) { return topology_.find(side) == SideIndex::none; });
        for (const SideRef& side : sides) {
            MapSide& style = clip_.map.sides.emplace_back(plan_.style(topology_.find(side)));
            style.where = {loose_sector, side.wall};
            style.material =
                style.material.empty() ? find_sector(map_, side.sector)->material : style.material;
            for (const VertexId id : {side.wall.from, side.wall.to}) {
                clip_.map.vertices[id] = map_.vertices.at(id);
            }
        }
        for (const std::size_t position : doors_in(plan_, sides)) {
            const SideIndex side = topology_.find(map_.doors[position].where);
            if (const Wall wall = plan_.side(side).wall;
                clip_.map.vertices.contains(wall.from) && clip_.map.vertices.contains(wall.to)) {
                clip_.map.doors.emplace_back(map_.doors[position]).where = {loose_sector, wall};
            }
        }
    }

    /// A part of a group is copied as plain sectors and objects.
    void copy_groups() {
        const std::set<std::string> whole = groups_within(plan_, selection_);
        for (const std::string& name : whole) {
            MapEditorGroup& group = clip_.map.editor_groups.emplace_back(*find_group(map_, name));
            group.locked = group.hidden = false;
        }
        for_each_membership(
            clip_.map, [&](std::string& group) { group = whole.contains(group) ? group : ""; });
    }

    const Plan& plan_;
    const Map& map_;
    const Topology& topology_;
    const Selection& selection_;
    OuterFaces faces_;
    std::set<SectorId> sectors_;
    std::set<SideIndex> outer_faces_;
    Clip clip_;
};

} // namespace

Box Clip::bounds() const {
    Box box = empty_box;
    for (const auto& entry : map.vertices) {
        box = box_around(box, entry.second.at);
    }
    for (const auto [kind, index] : objects_in(map)) {
        const Placement placement = kind->placement(map, index);
        box = placement.sector == loose_sector ? box_around(box, placement.at) : box;
    }
    return box;
}

std::string Clip::describe() const {
    if (map.editor_groups.size() == 1) {
        return "the group " + map.editor_groups.front().name;
    }
    if (!map.sectors.empty()) {
        return counted(map.sectors.size(), "sector");
    }
    return has_loose_walls() ? counted(map.sides.size(), "side")
                             : counted(objects_in(map).size(), "thing");
}

Clip copy_selection(const Plan& plan, const Selection& selection, OuterFaces faces) {
    return SectorCopier(plan, selection, faces).run();
}

void reset_outer_faces(Map& map, const Plan& plan, const std::set<SectorId>& sectors) {
    restyle(map, outer_sides_of(plan, sectors), [](MapSide& side) { side = {side.where}; });
}

void unhook_outer_faces(Map& map, const Plan& plan, const std::set<SectorId>& sectors) {
    restyle(map, outer_sides_of(plan, sectors), [](MapSide& side) { side.fires.clear(); });
}

} // namespace lintel::edit
