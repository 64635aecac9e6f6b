// Visitors for the names that link a map's triggers to what fires them and to their targets. A name
// may be changed unless the map is const.
#pragma once

#include "map/map.hpp"

namespace lintel {

/// The trigger of each side, sector, slab and thing that fires one.
template <class AnyMap, class Visit>
void for_each_firing(AnyMap& map, const Visit& visit) {
    const auto visit_all = [&](auto& objects) {
        for (auto& object : objects) {
            if (!object.fires.empty()) {
                visit(object.fires);
            }
        }
    };
    visit_all(map.sides);
    visit_all(map.sectors);
    visit_all(map.slabs);
    visit_all(map.things);
}

enum class TargetKind : std::uint8_t { none, sector, device, marker, camera, thing };

/// A device is a door, a light or an emitter. Slabs count as sectors.
inline TargetKind target_kind_of(TriggerAction action) {
    switch (action) {
    case TriggerAction::floor:
    case TriggerAction::ceiling:
    case TriggerAction::stop:
    case TriggerAction::light:
    case TriggerAction::elevator:
    case TriggerAction::stop_floor:
    case TriggerAction::stop_ceiling:
    case TriggerAction::flicker:
        return TargetKind::sector;
    case TriggerAction::turn_on:
    case TriggerAction::turn_off:
    case TriggerAction::toggle:
        return TargetKind::device;
    case TriggerAction::teleport:
    case TriggerAction::explode:
        return TargetKind::marker;
    case TriggerAction::camera:
        return TargetKind::camera;
    case TriggerAction::move:
    case TriggerAction::turn:
        return TargetKind::thing;
    case TriggerAction::launch:
    case TriggerAction::hurt:
    case TriggerAction::secret:
    case TriggerAction::none:
    case TriggerAction::exit:
        break;
    }
    return TargetKind::none;
}

/// `visit(kind, name)`, for all that a trigger could have as its target.
template <class AnyMap, class Visit>
void for_each_target(AnyMap& map, const Visit& visit) {
    const auto visit_devices = [&](auto& devices) {
        for (auto& device : devices) {
            if (!device.tag.empty()) {
                visit(TargetKind::device, device.tag);
            }
        }
    };
    for (auto& sector : map.sectors) {
        for (auto& tag : sector.tags) {
            visit(TargetKind::sector, tag);
        }
    }
    for (auto& slab : map.slabs) {
        if (!slab.tag.empty()) {
            visit(TargetKind::sector, slab.tag);
        }
    }
    visit_devices(map.doors);
    visit_devices(map.lights);
    visit_devices(map.emitters);
    for (auto& marker : map.markers) {
        visit(TargetKind::marker, marker.name);
    }
    for (auto& camera : map.cameras) {
        visit(TargetKind::camera, camera.name);
    }
    for (auto& thing : map.things) {
        if (!thing.tag.empty()) {
            visit(TargetKind::thing, thing.tag);
        }
    }
}

/// `visit(kind, name, key, line)`, for each use of a target's name that is not a trigger's
/// `target`.
template <class AnyMap, class Visit>
void for_each_reference(AnyMap& map, const Visit& visit) {
    const auto visit_if_named = [&](TargetKind kind, auto& name, std::string_view key, int line) {
        if (!name.empty()) {
            visit(kind, name, key, line);
        }
    };
    const auto visit_flats = [&](auto& lower, auto& upper, int line) {
        for (auto* const flat : {&lower, &upper}) {
            visit_if_named(TargetKind::sector, flat->light_from, "light_from", line);
            visit_if_named(TargetKind::sector, flat->drive.by, "drive", line);
        }
    };
    visit_if_named(TargetKind::marker, map.sky.view, "view", map.sky.line);
    for (auto& sector : map.sectors) {
        visit_flats(sector.floor, sector.ceiling, sector.line);
        visit_if_named(TargetKind::sector, sector.heights_from, "heights_from", sector.line);
        visit_if_named(TargetKind::sector, sector.drawn_as, "drawn_as", sector.line);
        if (sector.sky) {
            visit_if_named(TargetKind::marker, sector.sky->view, "view", sector.line);
        }
    }
    for (auto& slab : map.slabs) {
        visit_flats(slab.bottom, slab.top, slab.line);
    }
    for (auto& side : map.sides) {
        visit_if_named(TargetKind::sector, side.drive.by, "drive", side.line);
    }
    for (auto& trigger : map.triggers) {
        visit_if_named(target_kind_of(trigger.action), trigger.from, "from", trigger.line);
    }
}

} // namespace lintel
