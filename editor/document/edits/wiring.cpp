// Tags targets, and builds switches and lifts.
#include "document/edits/wiring.hpp"

#include "asset/cutouts.hpp"
#include "document/edits/connect.hpp"
#include "document/edits/heights.hpp"
#include "document/edits/triggers.hpp"
#include "document/storey_choice.hpp"

namespace lintel::edit {
namespace {

constexpr double usual_travel = 64;

std::string unused_tag(const Map& map, const std::string& wanted) {
    std::set<std::string> used;
    for_each_target(map, [&](TargetKind, const std::string& name) { used.insert(name); });
    return unused_name(wanted, [&](const std::string& name) { return used.contains(name); });
}

/// A tag that these sectors have and no other, which they are given if need be.
std::string tag_sectors(Map& map, const std::set<SectorId>& sectors, const std::string& wanted) {
    for (const std::string& tag : sector_in(map, *sectors.begin()).tags) {
        if (std::ranges::all_of(map.sectors, [&](const MapSector& sector) {
                return (std::ranges::count(sector.tags, tag) > 0) == sectors.contains(sector.id);
            })) {
            return tag;
        }
    }
    std::string tag = unused_tag(map, wanted);
    for (const SectorId id : sectors) {
        sector_in(map, id).tags.push_back(tag);
    }
    return tag;
}

std::string name_of_target(Map& map, const WireTarget& target, const std::string& for_sectors) {
    const auto ensured = [&](std::string& tag, const std::string& wanted) {
        tag = tag.empty() ? unused_tag(map, wanted) : tag;
        return tag;
    };
    if (target.door) {
        return ensured(map.doors.at(*target.door).tag, "door");
    }
    if (!target.object) {
        return tag_sectors(map, target.sectors, for_sectors);
    }
    const auto [kind, index] = *target.object;
    if (kind == &light_kind() || kind == &emitter_kind()) {
        return kind == &light_kind() ? ensured(map.lights[index].tag, "lamp")
                                     : ensured(map.emitters[index].tag, "emitter");
    }
    if (kind == &thing_kind()) {
        return ensured(map.things[index].tag, "thing");
    }
    if (kind == &camera_kind()) {
        return map.cameras[index].name;
    }
    // Of several markers with one name, a teleport would take the first.
    std::string& name = map.markers[index].name;
    name =
        std::ranges::count(map.markers, name, &MapMarker::name) > 1 ? unused_tag(map, name) : name;
    return name;
}

TriggerAction usual_action(TargetKind kind) {
    switch (kind) {
    case TargetKind::sector:
        return TriggerAction::floor;
    case TargetKind::device:
        return TriggerAction::toggle;
    case TargetKind::marker:
        return TriggerAction::teleport;
    case TargetKind::camera:
        return TriggerAction::camera;
    case TargetKind::thing:
        return TriggerAction::move;
    case TargetKind::none:
        break;
    }
    throw Refusal("A trigger cannot work that.");
}

/// The lowest and the highest of the floors beside the sectors that have room to stand on.
Range landings_beside(const Plan& plan, const std::set<SectorId>& sectors) {
    constexpr double least_room = 56;
    Range landings{max_coordinate, -max_coordinate};
    for (const SectorId id : sectors) {
        for (const TopologySide& side : plan.topology().sides_of(plan.topology().find(id))) {
            const SideIndex index = plan.index_of(side);
            if (!plan.is_opening(index) || sectors.contains(plan.ref(plan.back(index)).sector)) {
                continue;
            }
            for (const Storey& storey : storeys_in(plan, plan.side(plan.back(index)).sector,
                                                   lerp(side.segment.a, side.segment.b, 0.5))) {
                const bool is_roof = storey.slab != nullptr && storey.slab->top.slope != Vec2{};
                if (storey.heights.size() >= least_room && !is_roof) {
                    landings = {std::min(landings.low, storey.heights.low),
                                std::max(landings.high, storey.heights.low)};
                }
            }
        }
    }
    return landings;
}

void make_platform(Map& map, const std::set<SectorId>& sectors, const std::string& trigger) {

    constexpr double headroom = 72;
    const Range landings = landings_beside(Plan(map), sectors);
    if (landings.size() < 0) {
        throw Refusal("A lift needs a floor beside it. Drag out its platform inside a room.");
    }
    for (const SectorId id : sectors) {
        MapSector& sector = sector_in(map, id);
        if (sector.floor.z <= landings.low) {
            sector.floor.z = landings.size() > 0 ? landings.high : landings.low + usual_travel;
            sector.floor.material = "tread";
        }
        make_headroom(sector, sector.floor.z + headroom);
        sector.fires = sector.fires.empty() ? trigger : sector.fires;
        std::erase_if(map.slabs, [&](const MapSlab& slab) {
            return slab.sector == id && slab.bottom.z < sector.floor.z + headroom;
        });
    }
}

} // namespace

TargetKind target_kind_of(ObjectRef object) {
    if (object.kind == &light_kind() || object.kind == &emitter_kind()) {
        return TargetKind::device;
    }
    if (object.kind == &marker_kind()) {
        return TargetKind::marker;
    }
    if (object.kind == &thing_kind()) {
        return TargetKind::thing;
    }
    return object.kind == &camera_kind() ? TargetKind::camera : TargetKind::none;
}

TargetKind WireTarget::kind() const {
    if (object) {
        return target_kind_of(*object);
    }
    if (door) {
        return TargetKind::device;
    }
    return sectors.empty() ? TargetKind::none : TargetKind::sector;
}

void aim_trigger(Map& map, MapTrigger& trigger, const WireTarget& target) {
    const TriggerAction usual = usual_action(target.kind());
    trigger.action =
        lintel::target_kind_of(trigger.action) == target.kind() ? trigger.action : usual;
    trigger.target = name_of_target(map, target, trigger.name);
    if (trigger.action == TriggerAction::floor && trigger.to == Goal{} && trigger.by == 0) {
        trigger.by = usual_travel;
    }
    if (trigger.action == TriggerAction::move && trigger.vector == Vec2{} && !trigger.vector_z) {
        trigger.vector_z = usual_travel;
    }
}

SideRef add_switch(Map& map, const SideRef& side, Vec2 near, double step, double floor,
                   MapTrigger trigger) {
    const Segment wall = segment_of(map, side.wall);
    const double size = sector_in(map, side.sector).texture_scale;
    const double width = std::min(switch_strip_size.x * size, length(wall));
    const SideRef strip = cut_opening(map, side, opening_in(wall, width, near, step));
    const MapWallTexture texture{
        .offset = {0, tidy((floor - sector_in(map, side.sector).floor.z) / size)},
        .scale = {std::max(tidy(width / size / switch_strip_size.x), scale_range.low), 1}};
    trigger.name = unused_trigger_name(map, trigger.name);
    restyle(map, {strip}, [&](MapSide& style) {
        style.material = switch_strip_picture;
        style.parts.fill(texture);
        style.fires = trigger.name;
    });
    map.triggers.push_back(std::move(trigger));
    return strip;
}

MapTrigger trigger_for(Map& map, const WireTarget& target) {
    const bool is_lift = target.kind() == TargetKind::sector;
    MapTrigger trigger = is_lift ? trigger_recipes().front().trigger : MapTrigger{.name = "switch"};
    trigger.name = unused_trigger_name(map, trigger.name);
    if (is_lift) {
        make_platform(map, target.sectors, trigger.name);
    } else if (target.door) {
        MapDoor& door = map.doors.at(*target.door);
        door.locked = door.key.empty();
        door.wait = 0;
    }
    aim_trigger(map, trigger, target);
    return trigger;
}

} // namespace lintel::edit
