// Finds places for a clip's loose objects and walls by position.
#include "document/edits/paste_loose.hpp"

#include "document/edits/definitions.hpp"
#include "document/edits/doors.hpp"
#include "document/edits/draw.hpp"
#include "document/edits/resolve.hpp"
#include "document/edits/slabs.hpp"
#include "document/edits/solid_walls.hpp"
#include "document/edits/triggers.hpp"
#include "map/placing.hpp"

namespace lintel::edit {
namespace {

SectorIndex ground_for(const Plan& plan, const std::string& layer, Vec2 at) {
    const SectorIndex sector = sector_on_layer(plan.map(), plan.topology(), layer, at);
    return sector != SectorIndex::none ? sector : sector_under(plan.topology(), {{}, at});
}

void paste_loose_portals(Map& map, const Plan& plan, Clip& clip, const std::string& layer,
                         Pasted& pasted) {
    const auto find_wall = [&](MapSpot& spot, Range extent, Range heights) {
        const SectorIndex sector = ground_for(plan, layer, spot.at);
        spot.sector = sector == SectorIndex::none ? spot.sector : plan.sector(sector).id;
        const SideIndex side = side_at(plan.topology(), spot);
        return side != SideIndex::none && is_on_solid_wall(plan, side, spot, heights) &&
               fit_on(plan.side(side).segment, spot.at, extent);
    };
    for (MapShapedPortal portal : clip.map.shaped_portals) {
        if (portal.a.sector != loose_sector) {
            continue;
        }
        if (find_wall(portal.a, extent_of(portal), heights_of(portal)) &&
            find_wall(portal.b, far_extent_of(portal),
                      Transform{.scale = portal.resize}.heights(heights_of(portal)))) {
            map.shaped_portals.push_back(std::move(portal));
            pasted.things.insert({&portal_end_kind(), 2 * map.shaped_portals.size() - 2});
            pasted.things.insert({&portal_end_kind(), 2 * map.shaped_portals.size() - 1});
        } else {
            ++pasted.left_out["portal"];
        }
    }
    std::erase_if(clip.map.shaped_portals,
                  [](const MapShapedPortal& portal) { return portal.a.sector == loose_sector; });
}

/// The map's sides that lie along a line, and run the same way.
std::set<SideRef> sides_along(const Plan& plan, const std::string& layer, Segment line) {
    std::set<SideRef> sides;
    for (const TopologySide& side : plan.topology().sides()) {
        const auto [a, b] = side.segment;
        if (dot(b - a, line.b - line.a) > 0 &&
            std::max(distance_to(line, a), distance_to(line, b)) < 1.0 / 64 &&
            plan.sector(side.sector).layer == layer) {
            sides.insert(plan.ref(plan.index_of(side)));
        }
    }
    return sides;
}

void copy_style(Map& map, const std::set<SideRef>& sides, const MapSide& style) {
    restyle(map, sides, [&](MapSide& side) {
        const SideRef where = side.where;
        side = style;
        side.where = where;
        side.solid = style.solid == true ? style.solid : std::nullopt;
        side.material = side.material == sector_in(map, where.sector).material ? "" : side.material;
    });
}

/// False if the side is no opening.
bool hang_like(Map& map, const Plan& plan, const SideRef& side, MapDoor door, ShownLevel level) {
    const SideIndex index = plan.topology().find(side);
    if ((!plan.is_opening(index) && plan.portal(index) == nullptr) ||
        !doors_in(plan, {side}, level).empty()) {
        return false;
    }
    const double width = length(plan.side(index).segment);
    door.lift.reset();
    door.offset = 0;
    door.width = door.width < width ? door.width : std::nullopt;
    door.trigger =
        door.trigger && find_sector(map, *door.trigger) != nullptr ? door.trigger : std::nullopt;
    add_door(map, plan, index, std::move(door), level);
    return true;
}

void paste_sector_properties(Map& map, const Map& clip, const std::set<SectorId>& sectors) {
    MapSector model = clip.sectors.front();
    pin_slopes(clip, model);
    for (const SectorId id : sectors) {
        MapSector& sector = sector_in(map, id);
        std::tie(sector.floor, sector.ceiling, sector.material, sector.light, sector.fog,
                 sector.texture_scale, sector.damage, sector.flicker, sector.water) =
            std::tie(model.floor, model.ceiling, model.material, model.light, model.fog,
                     model.texture_scale, model.damage, model.flicker, model.water);
        std::erase_if(map.slabs, [&](const MapSlab& slab) { return slab.sector == id; });
        for (MapSlab slab : slabs_of(clip, model.id)) {
            slab.sector = id;
            slab.follows.reset();
            insert_slab(map, std::move(slab));
        }
    }
}

/// False if the clip has nothing of the object's kind.
bool paste_object_properties(Map& map, const Map& clip, ObjectRef object) {
    bool is_pasted = false;
    for_each_object_kind([&](auto list, const ObjectKind& kind) {
        if (object.kind == &kind && !(clip.*list).empty()) {
            auto& own = (map.*list)[object.index];
            auto like = (clip.*list).front();
            std::tie(like.sector, like.at, like.z, like.yaw, like.editor_group) =
                std::tie(own.sector, own.at, own.z, own.yaw, own.editor_group);
            own = std::move(like);
            is_pasted = true;
        }
    });
    return is_pasted;
}

} // namespace

void paste_loose_objects(Map& map, Clip& clip, const PasteRequest& request, Pasted& pasted) {
    const auto is_loose = [&](ObjectRef object) {
        return object.kind->placement(clip.map, object.index).sector == loose_sector;
    };
    if (std::ranges::none_of(objects_in(clip.map), is_loose)) {
        return;
    }
    const Plan plan(map);
    for_each_object_kind([&](auto list, const ObjectKind& kind) {
        for (auto point : clip.map.*list) {
            const SectorIndex sector = point.sector == loose_sector
                                           ? ground_for(plan, request.layer, point.at)
                                           : SectorIndex::none;
            if (sector == SectorIndex::none) {
                pasted.left_out["thing"] += point.sector == loose_sector ? 1U : 0U;
                continue;
            }
            const Storey storey =
                shown_storey(plan, sector, point.at, request.level.value_or(clip.ground));
            const bool is_grounded =
                !point.z || (*point.z == clip.ground && kind.default_height_fraction() == 0);
            point.sector = plan.sector(sector).id;
            point.z =
                is_grounded
                    ? std::nullopt
                    : std::optional(std::clamp(tidy(*point.z - clip.ground + storey.heights.low),
                                               -max_coordinate, max_coordinate));
            (map.*list).push_back(std::move(point));
            const ObjectRef added{&kind, (map.*list).size() - 1};
            if (is_grounded) {
                put_on_storey(map, added, storey);
            }
            pasted.things.insert(added);
        }
        std::erase_if(clip.map.*list,
                      [](const auto& point) { return point.sector == loose_sector; });
    });
    std::erase_if(pasted.left_out, [](const auto& entry) { return entry.second == 0; });
    paste_loose_portals(map, plan, clip, request.layer, pasted);
}

void paste_loose_walls(Map& map, const Clip& clip, const PasteRequest& request, Pasted& pasted) {
    LayerChange drawing{request.layer, Lines::path};
    for (const MapSide& side : clip.map.sides) {
        drawing.lines.push_back(segment_of(clip.map, side.where.wall));
        drawing.reach = box_around(drawing.reach, box_around(drawing.lines.back()));
    }
    resolve(map, drawing);
    const Plan drawn(map);
    for (const MapSide& style : clip.map.sides) {
        std::set<SideRef> sides =
            sides_along(drawn, request.layer, segment_of(clip.map, style.where.wall));
        copy_style(map, sides, style);
        pasted.sides.merge(sides);
    }
    if (pasted.sides.empty()) {
        throw Refusal("Walls must enclose some ground, or lie in a sector of the active layer.");
    }
    const Plan styled(map);
    for (const MapDoor& door : clip.map.doors) {
        const std::set<SideRef> sides =
            sides_along(styled, request.layer, segment_of(clip.map, door.where.wall));
        if (sides.size() != 1 || !hang_like(map, styled, *sides.begin(), door, request.level)) {
            ++pasted.left_out["door"];
        }
    }
}

void paste_properties(Map& map, const Plan& plan, Clip clip, const Selection& selection,
                      ShownLevel level) {
    if (clip.is_foreign) {
        keep_definitions_apart(map, clip.map);
        keep_triggers_apart(map, clip.map);
    }
    merge_definitions(map, clip.map);
    drop_triggers_left_in(map, clip.map);
    bool is_pasted = !selection.sectors.empty() && !clip.map.sectors.empty();
    if (is_pasted) {
        paste_sector_properties(map, clip.map, selection.sectors);
    } else if (!selection.sides.empty() && clip.has_loose_walls()) {
        is_pasted = true;
        copy_style(map, selection.sides, clip.map.sides.front());
        for (const SideRef& side : clip.map.doors.empty() ? std::set<SideRef>{} : selection.sides) {
            hang_like(map, Plan(map), side, clip.map.doors.front(), level);
        }
    }
    for (const ObjectRef object : pruned(plan, selection).things) {
        is_pasted = paste_object_properties(map, clip.map, object) || is_pasted;
    }
    if (!is_pasted) {
        throw Refusal("Copy something, and then select others of its kind to make them like it.");
    }
    add_fired_triggers(map, clip.map);
}

} // namespace lintel::edit
