// Visitors for each use of a vertex, a side or a material in a map. A use may be changed unless its
// object is const.
#pragma once

#include "map/map.hpp"

namespace lintel {

template <class AnySector, class Visit>
void for_each_vertex(AnySector& sector, const Visit& visit) {
    for (auto& id : sector.outline) {
        visit(id);
    }
    for (auto& hole : sector.holes) {
        for (auto& id : hole) {
            visit(id);
        }
    }
    for (auto& wall : sector.walls) {
        visit(wall.from);
        visit(wall.to);
    }
}

template <class AnyMap, class Visit>
void for_each_side_ref(AnyMap& map, const Visit& visit) {
    for (auto& side : map.sides) {
        visit(side.where);
    }
    for (auto& portal : map.portals) {
        visit(portal.a);
        visit(portal.b);
    }
    for (auto& door : map.doors) {
        visit(door.where);
    }
}

template <class AnyMap, class Visit>
void for_each_material(AnyMap& map, const Visit& visit) {
    const auto visit_if_named = [&](auto& name) {
        if (!name.empty()) {
            visit(name);
        }
    };
    for (auto& sector : map.sectors) {
        visit_if_named(sector.floor.material);
        visit_if_named(sector.ceiling.material);
        visit_if_named(sector.material);
        if (sector.sky) {
            visit_if_named(sector.sky->material);
        }
    }
    for (auto& slab : map.slabs) {
        visit_if_named(slab.bottom.material);
        visit_if_named(slab.top.material);
        visit_if_named(slab.material);
    }
    for (auto& side : map.sides) {
        visit_if_named(side.material);
        visit_if_named(side.grate.material);
        for (auto& texture : side.parts) {
            visit_if_named(texture.material);
        }
    }
    for (auto& door : map.doors) {
        visit_if_named(door.material);
        visit_if_named(door.trim);
    }
    for (auto& portal : map.shaped_portals) {
        if (portal.outline.empty() && std::ranges::count(outline_names, portal.shape) == 0) {
            visit_if_named(portal.shape);
        }
    }
    for (auto& thing : map.things) {
        if (!map.sprites.contains(thing.sprite)) {
            visit_if_named(thing.sprite);
        }
        visit_if_named(thing.material);
        std::ranges::for_each(thing.prism.materials, visit_if_named);
    }
    for (auto& light : map.lights) {
        visit_if_named(light.picture);
    }
    for (auto& decal : map.decals) {
        visit_if_named(decal.material);
    }
    for (auto& emitter : map.emitters) {
        visit_if_named(emitter.picture);
    }
    for (auto& entry : map.materials) {
        std::ranges::for_each(entry.second.frames, visit_if_named);
        visit_if_named(entry.second.pressed);
        visit_if_named(entry.second.parameters.normal);
        visit_if_named(entry.second.parameters.sphere);
        std::ranges::for_each(entry.second.parameters.cube, visit_if_named);
    }
    for (auto& entry : map.sprites) {
        for (auto& frame : entry.second.frames) {
            std::ranges::for_each(frame, visit_if_named);
        }
    }
}

} // namespace lintel
