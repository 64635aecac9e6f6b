// Draws triggers, markers and camera paths in the 2D view. Names show only when zoomed in enough to
// tell what they label.
#include "views/script_view.hpp"

#include "document/edits/slabs.hpp"
#include "map/names.hpp"

namespace lintel::edit {
namespace {

std::vector<Vec2> targets_of(const Plan& plan, const MapTrigger& trigger) {
    const Map& map = plan.map();
    const TargetKind kind = target_kind_of(trigger.action);
    std::vector<Vec2> places;
    const auto add_points = [&](TargetKind theirs, const auto& points, auto name) {
        for (const auto& point : points) {
            if (kind == theirs && point.*name == trigger.target) {
                places.push_back(point.at);
            }
        }
    };
    add_points(TargetKind::device, map.lights, &MapLight::tag);
    add_points(TargetKind::device, map.emitters, &MapEmitter::tag);
    add_points(TargetKind::thing, map.things, &MapThing::tag);
    add_points(TargetKind::marker, map.markers, &MapMarker::name);
    add_points(TargetKind::camera, map.cameras, &MapCamera::name);
    places.resize(kind == TargetKind::camera ? std::min<std::size_t>(places.size(), 1)
                                             : places.size());
    for (const MapDoor& door : map.doors) {
        if (const SideIndex side = plan.topology().find(door.where);
            kind == TargetKind::device && door.tag == trigger.target && side != SideIndex::none) {
            places.push_back(lerp(plan.side(side).segment.a, plan.side(side).segment.b, 0.5));
        }
    }
    for (int i = 0; kind == TargetKind::sector && i < count_of(map.sectors); ++i) {
        const MapSector& sector = map.sectors[slot(i)];
        if (std::ranges::count(sector.tags, trigger.target) > 0 ||
            std::ranges::count(slabs_of(map, sector.id), trigger.target, &MapSlab::tag) > 0) {
            const Box bounds = plan.bounds(SectorIndex{i});
            places.push_back(lerp(bounds.low, bounds.high, 0.5));
        }
    }
    return places;
}

void draw_arrows(Painter& painter, const Plan& plan, Vec2 from, const std::string& name) {
    for (const MapTrigger& trigger : plan.map().triggers) {
        if (trigger.name == name && !trigger.target.empty()) {
            for (const Vec2 to : targets_of(plan, trigger)) {
                if (to != from) {
                    painter.arrow({from, to}, {colors::trigger, 1.5, 0.8});
                }
            }
        }
    }
}

} // namespace

void draw_script(Painter& painter, const Plan& plan, const Layers& layers,
                 std::span<const Track> tracks) {
    const Map& map = plan.map();
    const auto shows = [&](std::optional<SectorId> id) {
        const MapSector* const sector = id ? find_sector(map, *id) : nullptr;
        return sector != nullptr && layers.shows(*sector);
    };
    for (const Track& track : tracks) {
        if (shows(track.sector)) {
            painter.line(track.line, {camera_kind().color(), 1.5, 0.8});
        }
    }
    if (painter.camera().units_in(1) > 2.5) {
        return;
    }
    std::map<std::string_view, int> numbers;
    for (const MapCamera& camera : map.cameras) {
        const int number = ++numbers[camera.name];
        if (shows(camera.sector)) {
            painter.label(camera.at, number == 1 ? camera.name : std::to_string(number),
                          camera_kind().color(), {0, -20});
        }
    }
    for (const MapMarker& marker : map.markers) {
        if (shows(marker.sector)) {
            painter.label(marker.at, marker.name, marker_kind().color(), {0, -20});
        }
    }
}

void draw_targets(Painter& painter, const Plan& plan, const Selection& selection) {
    constexpr std::size_t most_followed = 16;
    if (selection.sides.size() + selection.sectors.size() + selection.things.size() >
        most_followed) {
        return;
    }
    for (const SideRef& ref : selection.sides) {
        if (const SideIndex side = plan.topology().find(ref); side != SideIndex::none) {
            const Segment line = plan.side(side).segment;
            draw_arrows(painter, plan, lerp(line.a, line.b, 0.5), plan.style(side).fires);
        }
    }
    for (const SectorId id : selection.sectors) {
        if (const SectorIndex sector = plan.topology().find(id); sector != SectorIndex::none) {
            const Box bounds = plan.bounds(sector);
            draw_arrows(painter, plan, lerp(bounds.low, bounds.high, 0.5),
                        plan.sector(sector).fires);
        }
    }
    for (const ObjectRef object : selection.things) {
        if (object.kind == &thing_kind() && object.index < plan.map().things.size()) {
            const MapThing& thing = plan.map().things[object.index];
            draw_arrows(painter, plan, thing.at, thing.fires);
        }
    }
}

} // namespace lintel::edit
