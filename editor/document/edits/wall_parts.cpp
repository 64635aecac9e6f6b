// Keeps materials showing on the visible parts of walls. A part takes its own material, or else its
// side's, or else its sector's.
#include "document/edits/wall_parts.hpp"

#include "asset/load_parameters.hpp"
#include "map/placing.hpp"

namespace lintel::edit {
namespace {

std::vector<WallPart> parts_between(const Map& map, Segment wall, const MapSector& here,
                                    const MapSector* there, bool is_portal) {
    if (there == nullptr) {
        return {WallPart::middle};
    }
    const auto is_lower = [&](const MapSector& one, const MapSector& other,
                              MapFlat MapSector::* flat) {
        return is_portal || std::ranges::any_of(std::array{wall.a, wall.b}, [&](Vec2 at) {
                   return height_at(map, one, one.*flat, at) <
                          height_at(map, other, other.*flat, at);
               });
    };
    const bool is_between_skies =
        here.ceiling.material == sky_material && there->ceiling.material == sky_material;
    std::vector<WallPart> parts;
    if (is_lower(*there, here, &MapSector::ceiling) && !is_between_skies) {
        parts.push_back(WallPart::upper);
    }
    if (is_lower(here, *there, &MapSector::floor)) {
        parts.push_back(WallPart::lower);
    }
    return parts;
}

bool is_plain_material(const Map& map, const std::string& name) {
    const auto own = map.materials.find(name);
    return name != no_material && name != sky_material &&
           (own != map.materials.end() ? own->second : stock_definition(name)).pressed.empty();
}

void clear_part_materials(const Map& map, MapSide& side) {
    for (MapWallTexture& texture : side.parts) {
        texture.material = is_plain_material(map, texture.material) ? "" : texture.material;
    }
}

bool shows_side_material(const Plan& plan, SideIndex index) {
    return std::ranges::any_of(parts_in_sight(plan, index), [&](WallPart part) {
        return plan.style(index).parts[slot(part)].material.empty();
    });
}

bool is_painted_by_parts(const MapSide& side) {
    return side.material == no_material &&
           std::ranges::any_of(side.parts, [](const MapWallTexture& texture) {
               return !texture.material.empty() && texture.material != no_material;
           });
}

/// The side that this one was, or was cut from; none if it is new.
SideIndex predecessor_of(const Plan& before, const TopologySide& side, const std::string& layer) {
    if (const SideIndex same = before.topology().find(side.wall); same != SideIndex::none) {
        return same;
    }
    constexpr double near = 1.0 / 64;
    const Vec2 middle = lerp(side.segment.a, side.segment.b, 0.5);
    for (const TopologySide& old : before.topology().sides()) {
        if (dot(old.segment.b - old.segment.a, side.segment.b - side.segment.a) > 0 &&
            distance_to(old.segment, middle) < near && before.sector(old.sector).layer == layer) {
            return before.index_of(old);
        }
    }
    return SideIndex::none;
}

bool was_in_sight(const Plan& before, const TopologySide& side, const std::string& layer,
                  WallPart part) {
    const SideIndex old = predecessor_of(before, side, layer);
    return old != SideIndex::none && std::ranges::count(parts_in_sight(before, old), part) > 0;
}

std::string material_for_new_face(const Map& map, const MapSector& sector, const MapSide& side) {
    const auto model = std::ranges::find_if(side.parts, [&](const MapWallTexture& texture) {
        return !texture.material.empty() && is_plain_material(map, texture.material);
    });
    return model != side.parts.end() ? model->material : sector.material;
}

/// Sectors that triggers move, each with the part of its walls that the motion may expose.
using Movers = std::set<std::pair<SectorId, WallPart>>;

Movers movers_of(const Map& map, const Topology& topology, std::span<const SideIndex> exits) {
    using Names = std::set<std::pair<std::string_view, WallPart>>;
    Names tags;
    Names untargeted;
    for (const MapTrigger& trigger : map.triggers) {
        const WallPart part =
            trigger.action == TriggerAction::floor ? WallPart::lower : WallPart::upper;
        if (trigger.action == TriggerAction::floor || trigger.action == TriggerAction::ceiling) {
            trigger.target.empty() ? untargeted.emplace(trigger.name, part)
                                   : tags.emplace(trigger.target, part);
        }
    }
    Movers movers;
    const auto add_if_named = [&](const Names& names, const std::string& name, SectorId sector) {
        for (const WallPart part : {WallPart::upper, WallPart::lower}) {
            if (!name.empty() && names.contains({name, part})) {
                movers.emplace(sector, part);
            }
        }
    };
    for (const MapSector& sector : map.sectors) {
        add_if_named(untargeted, sector.fires, sector.id);
        for (const std::string& tag : sector.tags) {
            add_if_named(tags, tag, sector.id);
        }
    }
    for (const MapSide& side : map.sides) {
        const SideIndex index = side.fires.empty() ? SideIndex::none : topology.find(side.where);
        if (index != SideIndex::none && exits[slot(index)] != SideIndex::none) {
            add_if_named(untargeted, side.fires,
                         map.sectors[slot(topology.side(exits[slot(index)]).sector)].id);
        }
    }
    return movers;
}

/// The sectors that were there before the edit, and could not move until it.
Movers new_movers(const Plan& before, const Map& map, const Topology& topology,
                  std::span<const SideIndex> exits) {
    Movers movers = movers_of(map, topology, exits);
    const Movers old =
        movers_of(before.map(), before.topology(), exits_of(before.map(), before.topology()));
    std::erase_if(movers, [&](const auto& mover) {
        return old.contains(mover) || before.topology().find(mover.first) == SectorIndex::none;
    });
    return movers;
}

} // namespace

const MapSector* beyond(const Plan& plan, SideIndex index) {
    if (const MapPortal* const portal = plan.portal(index)) {
        // Most of such a side is still what it was without the portal.
        if (portal->is_limited() && plan.storeys().ordinary_exit(index) != SideIndex::none) {
            return &plan.sector(plan.side(plan.back(index)).sector);
        }
        const bool is_a = plan.topology().find(portal->a) == index;
        if (is_a || !portal->one_way) {
            return find_sector(plan.map(), is_a ? portal->b.sector : portal->a.sector);
        }
    }
    return plan.is_opening(index) ? &plan.sector(plan.side(plan.back(index)).sector) : nullptr;
}

std::vector<WallPart> parts_in_sight(const Plan& plan, SideIndex index) {
    const TopologySide& side = plan.side(index);
    std::vector<WallPart> parts = parts_between(plan.map(), side.segment, plan.sector(side.sector),
                                                beyond(plan, index), !plan.is_opening(index));
    const MapPortal* const portal = plan.portal(index);
    if (portal != nullptr && portal->is_limited() &&
        plan.storeys().ordinary_exit(index) == SideIndex::none &&
        std::ranges::count(parts, WallPart::middle) == 0) {
        parts.push_back(WallPart::middle);
    }
    return parts;
}

void pin_gaps(MapSide& side, std::span<const WallPart> parts) {
    for (const WallPart part : parts) {
        if (side.material == no_material && side.parts[slot(part)].material.empty()) {
            side.parts[slot(part)].material = no_material;
        }
    }
}

void reveal_sector_material(Map& map, const std::set<SectorId>& sectors) {
    const Plan plan(map);
    std::set<SideRef> overridden;
    for (const SectorId id : sectors) {
        const auto sides = plan.topology().sides_of(plan.topology().find(id));
        const bool shows = std::ranges::any_of(sides, [&](const TopologySide& side) {
            const SideIndex index = plan.index_of(side);
            return plan.style(index).material.empty() && shows_side_material(plan, index);
        });
        for (const TopologySide& side : sides) {
            const MapSide& style = plan.style(plan.index_of(side));
            if (is_painted_by_parts(style) || (!shows && style.material != no_material)) {
                overridden.insert(plan.ref(plan.index_of(side)));
            }
        }
    }
    restyle(map, overridden, [&](MapSide& side) {
        pin_gaps(side, parts_in_sight(plan, plan.topology().find(side.where)));
        clear_part_materials(map, side);
        if (side.material == no_material || is_plain_material(map, side.material)) {
            side.material.clear();
        }
    });
}

void reveal_side_material(Map& map, const std::set<SideRef>& sides) {
    const Plan plan(map);
    restyle(map, sides, [&](MapSide& side) {
        const SideIndex index = plan.topology().find(side.where);
        if (index == SideIndex::none) {
            return;
        }
        if (!shows_side_material(plan, index)) {
            for (const WallPart part : parts_in_sight(plan, index)) {
                side.parts[slot(part)].material.clear();
            }
        }
        if (side.material == no_material) {
            clear_part_materials(map, side);
        }
    });
}

void paint_new_faces(const Plan& before, Map& map, const Topology& topology) {
    if (std::ranges::count(map.sides, no_material, &MapSide::material) == 0) {
        return;
    }
    const std::vector<SideIndex> exits = exits_of(map, topology);
    const Movers movers = new_movers(before, map, topology, exits);
    for (MapSide& style : map.sides) {
        const SideIndex index =
            style.material == no_material ? topology.find(style.where) : SideIndex::none;
        if (index == SideIndex::none) {
            continue;
        }
        const TopologySide& side = topology.side(index);
        const MapSector& here = map.sectors[slot(side.sector)];
        const TopologySide* const exit =
            exits[slot(index)] == SideIndex::none ? nullptr : &topology.side(exits[slot(index)]);
        const MapSector* const there = exit != nullptr ? &map.sectors[slot(exit->sector)] : nullptr;
        std::vector<WallPart> bare = parts_between(
            map, side.segment, here, there, exit != nullptr && exit->wall != side.wall.reversed());
        for (const WallPart part : {WallPart::upper, WallPart::lower}) {
            if (there != nullptr &&
                (movers.contains({here.id, part}) || movers.contains({there->id, part}))) {
                bare.push_back(part);
            }
        }
        for (const WallPart part : bare) {
            std::string& material = style.parts[slot(part)].material;
            if (material.empty() && !was_in_sight(before, side, here.layer, part)) {
                material = material_for_new_face(map, here, style);
            }
        }
    }
}

} // namespace lintel::edit
