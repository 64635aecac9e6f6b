// Validates the objects in a map's sectors and walls: things, lights, doors, shaped portals and the
// like.
#include "map/checks.hpp"

#include "core/text.hpp"
#include "map/placing.hpp"
#include "map/storeys.hpp"

#include <unordered_map>

namespace lintel {
namespace {

// Each gives an object's fault, or nothing.

std::string fault_of(const MapThing& thing) {
    if (const Outline& outline = thing.prism.outline; !outline.empty()) {
        if (!thing.mesh.empty() || !thing.sprite.empty()) {
            return R"(it has a "prism", so it cannot have a "mesh" or a "sprite")";
        }
        if (thing.prism.materials.empty()) {
            return R"(its prism needs a "material")";
        }
        return is_simple(outline) ? "" : "its prism's outline crosses itself, or encloses nothing";
    }
    if (thing.mesh.empty() ? thing.sprite.empty() && thing.kind == scenery_kind
                           : !thing.sprite.empty()) {
        return thing.mesh.empty() ? R"(needs either a "mesh" or a "sprite")"
                                  : R"(has both a "mesh" and a "sprite")";
    }
    return thing.kind == key_kind && thing.key.empty() ? R"(a key needs a name, as in key = "red")"
                                                       : "";
}

std::string fault_of(const MapCamera& camera) {
    return std::ranges::count(rig_names, camera.name) > 0
               ? fmt::format("the name {} is that of a built-in camera", quote(camera.name))
               : "";
}

template <class Point>
std::string fault_of(const Point& /*point*/) {
    return "";
}

class WallCheck {
public:
    explicit WallCheck(const Inspection& inspection)
        : map_(inspection.map), topology_(inspection.topology), exits_(exits_of(map_, topology_)),
          storeys_(map_, topology_) {}

    std::string fault_of(const MapDoor& door) {
        const SideIndex side = topology_.find(door.where);
        const std::string wall = fmt::format("wall {} of sector {}", to_string(door.where.wall),
                                             number_of(door.where.sector));
        if (side == SideIndex::none) {
            return "there is no " + wall;
        }
        const SideIndex exit = exits_[slot(side)];
        if (exit == SideIndex::none) {
            return wall +
                   " is solid; a door stands in a wall that two sectors share, or in a portal";
        }
        const std::optional<MapOpening> opening = storeys_.opening_of(door);
        if (door.lift && !opening) {
            return fmt::format("{} has no opening {} above the floor", wall, *door.lift);
        }
        if (!claim(side, opening.value_or(MapOpening{all_heights, exit}))) {
            return wall + " has a door already";
        }
        if (door.style == DoorStyle::mesh && door.mesh.empty()) {
            return R"(the style "mesh" needs a "mesh")";
        }
        if (!door.outline.empty() && !is_simple(door.outline)) {
            return "its frame crosses itself, or encloses nothing";
        }
        const double half = length(topology_.side(side).segment) / 2;
        double reach = std::abs(door.offset) +
                       (door.outline.empty() ? door.width.value_or(extent_range.low) / 2 : 0);
        for (const Vec2 point : door.outline) {
            reach = std::max(reach, std::abs(door.offset + point.x));
        }
        return reach <= half + portal_width_tolerance
                   ? ""
                   : fmt::format("it does not fit in {}: it reaches {:.10g} from the middle, and "
                                 "the wall only {:.10g}",
                                 wall, reach, half);
    }

    [[nodiscard]] std::string fault_of(const MapShapedPortal& portal) const {
        if (!portal.outline.empty() && !is_simple(portal.outline)) {
            return "its shape crosses itself, or encloses nothing";
        }
        const std::string at_a = fault_of(portal.a, extent_of(portal), heights_of(portal));
        if (!at_a.empty()) {
            return "a: " + at_a;
        }
        const std::string at_b =
            fault_of(portal.b, far_extent_of(portal),
                     Transform{.scale = portal.resize}.heights(heights_of(portal)));
        return at_b.empty() ? "" : "b: " + at_b;
    }

private:
    /// A door takes its opening from both sides. False if another door has it.
    bool claim(SideIndex side, const MapOpening& opening) {
        const auto take = [&](SideIndex index, Range heights) {
            std::vector<Range>& taken = doorways_[index];
            taken.push_back(heights);
            return std::ranges::count_if(
                       taken, [&](Range other) { return common(other, heights).size() > 0; }) == 1;
        };
        const bool leads_back = opening.portal != nullptr
                                    ? !opening.portal->one_way || exits_[slot(opening.exit)] == side
                                    : storeys_.ordinary_exit(opening.exit) == side;
        return take(side, opening.heights) &&
               (!leads_back || take(opening.exit, opening.transform.heights(opening.heights)));
    }

    [[nodiscard]] std::string fault_of(const MapSpot& spot, Range extent, Range heights) const {
        const SideIndex index = side_at(topology_, spot);
        if (index == SideIndex::none) {
            return fmt::format("sector {} has no wall within {} units of ({}, {})",
                               number_of(spot.sector), spot_reach, spot.at.x, spot.at.y);
        }
        const TopologySide& side = topology_.side(index);
        const Vec2 at = fit_on(side.segment, spot.at, extent).value_or(spot.at);
        const MapSector& sector = map_.sectors[slot(side.sector)];
        const double base = height_at(map_, sector, sector.floor, at) + spot.lift;
        for (const MapOpening& opening : storeys_.openings_at(index, at)) {
            if (common(opening.heights, {base + heights.low, base + heights.high}).size() >
                portal_width_tolerance) {
                return fmt::format("wall {} is an opening from {:.10g} to {:.10g}, and a shaped "
                                   "portal needs solid wall",
                                   to_string(side.wall), opening.heights.low, opening.heights.high);
            }
        }
        return fit_on(side.segment, spot.at, extent)
                   ? ""
                   : fmt::format("it is {:.10g} wide, and wall {} is only {:.10g} long",
                                 extent.size(), to_string(side.wall), length(side.segment));
    }

    const Map& map_;
    const Topology& topology_;
    std::vector<SideIndex> exits_;
    Storeys storeys_;
    std::unordered_map<SideIndex, std::vector<Range>> doorways_;
};

std::string fault_of_light(const Inspection& inspection, const MapLight& light) {
    if (light.kind != LightKind::spot && !light.picture.empty()) {
        return R"(only a spot can have a "picture")";
    }
    if (light.paints && light.picture.empty()) {
        return R"(it "paints", so it needs a "picture")";
    }
    const bool has_place =
        light.kind != LightKind::sun && (!light.sector || inspection.scope(*light.sector));
    return has_place ? fault_of_place(inspection.map, inspection.topology, light.sector, light.at)
                     : "";
}

} // namespace

void check_objects(const Inspection& inspection) {
    const Map& map = inspection.map;
    const auto check = [&](const auto& objects, Subject subject, std::string_view name,
                           const auto& judge) {
        for (std::size_t i = 0; i < objects.size(); ++i) {
            if (const std::string fault = judge(objects[i]); !fault.empty()) {
                inspection.faults.push_back({FaultKind::bad_object, subject, i, objects[i].line,
                                             fmt::format("{}: {}", name, fault)});
            }
        }
    };
    for_each_point_list([&](auto list, Subject subject, std::string_view name) {
        check(map.*list, subject, name, [&](const auto& point) {
            if (point.sector && !inspection.scope(*point.sector)) {
                return std::string();
            }
            const std::string own = fault_of(point);
            return own.empty() ? fault_of_place(map, inspection.topology, point.sector, point.at)
                               : own;
        });
    });
    check(map.lights, Subject::light, "light",
          [&](const MapLight& light) { return fault_of_light(inspection, light); });
    if (map.doors.empty() && map.shaped_portals.empty()) {
        return;
    }
    WallCheck walls(inspection);
    check(map.doors, Subject::door, "door", [&](const MapDoor& door) {
        const std::string fault = walls.fault_of(door);
        return inspection.scope(door.where.sector) ? fault : "";
    });
    check(map.shaped_portals, Subject::shaped_portal, "shaped portal",
          [&](const MapShapedPortal& portal) {
              return inspection.scope(portal.a.sector) || inspection.scope(portal.b.sector)
                         ? walls.fault_of(portal)
                         : "";
          });
}

} // namespace lintel
