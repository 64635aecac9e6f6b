// Warns of objects that are valid but probably mistakes, such as a light above its ceiling. It
// skips references that do not resolve, which check_objects reports.
#include "map/checks.hpp"

#include "map/placing.hpp"
#include "map/storeys.hpp"
#include "map/uses.hpp"

namespace lintel {
namespace {

class Oversights {
public:
    explicit Oversights(const Inspection& inspection)
        : inspection_(inspection), map_(inspection.map), topology_(inspection.topology),
          storeys_(map_, topology_) {}

    void run() {
        check(map_.sectors, Subject::sector, "water");
        for_each_point_list([&](auto list, Subject subject, std::string_view name) {
            check(map_.*list, subject, name);
        });
        check(map_.lights, Subject::light, "light");
        check(map_.portals, Subject::portal, "portal");
        check(map_.doors, Subject::door, "door");
        check(map_.shaped_portals, Subject::shaped_portal, "shaped portal");
    }

private:
    static constexpr double slack = 1e-3;

    /// Where a shaped portal's end lies on its wall.
    struct Patch {
        Range along;
        Range heights;
        int line = 0;
    };

    template <class Object>
    void check(const std::vector<Object>& objects, Subject subject, std::string_view name) {
        for (std::size_t i = 0; i < objects.size(); ++i) {
            if (const std::string warning = warning_for(objects[i]); !warning.empty()) {
                inspection_.faults.push_back({FaultKind::bad_object,
                                              subject,
                                              i,
                                              objects[i].line,
                                              fmt::format("{}: {}", name, warning),
                                              {},
                                              Severity::warning});
            }
        }
    }

    /// Null if the sector is unknown, broken or not to be checked.
    [[nodiscard]] const MapSector* sound(SectorId id) const {
        const SectorIndex sector = topology_.find(id);
        const bool is_sound = sector != SectorIndex::none && !topology_.sides_of(sector).empty();
        return is_sound && inspection_.scope(id) ? &map_.sectors[slot(sector)] : nullptr;
    }

    /// The sector of a point that has a height of its own; otherwise null.
    template <class Point>
    [[nodiscard]] const MapSector* sector_around(const Point& point) const {
        if (!point.z || point.sector) {
            return point.z && point.sector ? sound(*point.sector) : nullptr;
        }
        const std::vector<SectorIndex> around = topology_.sectors_at(point.at);
        return around.size() == 1 ? sound(map_.sectors[slot(around.front())].id) : nullptr;
    }

    [[nodiscard]] Range room_in(const MapSector& sector, Vec2 at) const {
        return {height_at(map_, sector, sector.floor, at),
                height_at(map_, sector, sector.ceiling, at)};
    }

    [[nodiscard]] std::string warning_for(const MapSector& sector) const {
        const bool is_buried =
            sector.water && sound(sector.id) != nullptr &&
            std::ranges::all_of(topology_.sides_of(topology_.find(sector.id)),
                                [&](const TopologySide& side) {
                                    return sector.water->z < room_in(sector, side.segment.a).low;
                                });
        return is_buried
                   ? fmt::format("it is at {}, under all of its sector's floor", sector.water->z)
                   : "";
    }

    /// A solid slab that has some of these heights inside it, or null.
    [[nodiscard]] const MapSlab* slab_across(const MapSector& sector, Vec2 at,
                                             Range heights) const {
        for (const MapSlab* const slab : storeys_.slabs_in(topology_.find(sector.id))) {
            if (slab->solid && heights.high > height_at(map_, sector, slab->bottom, at) + slack &&
                heights.low < height_at(map_, sector, slab->top, at) - slack) {
                return slab;
            }
        }
        return nullptr;
    }

    [[nodiscard]] std::string warning_for(const MapPortal& portal) const {
        const MapSector* const sector = sound(portal.a.sector);
        const SideIndex side = topology_.find(portal.a);
        if (sector == nullptr || side == SideIndex::none || portal.lift == 0) {
            return "";
        }
        const Segment wall = topology_.side(side).segment;
        const double room = room_in(*sector, lerp(wall.a, wall.b, 0.5)).size();
        return portal.lift >= room && sector->tags.empty()
                   ? fmt::format(
                         "it starts {:.10g} above the floor, and the ceiling is only {:.10g}",
                         portal.lift, room)
                   : "";
    }

    /// For objects that are clamped between floor and ceiling. With `may_fly`, a sky is no ceiling.
    template <class Point>
    [[nodiscard]] std::string height_warning(const Point& point, bool may_fly) const {
        const MapSector* const sector = sector_around(point);
        if (sector == nullptr || !point.z) {
            return "";
        }
        const Range room = room_in(*sector, point.at);
        const bool is_too_high =
            *point.z > room.high + slack && !(may_fly && sector->ceiling.material == sky_material);
        return is_too_high || *point.z < room.low - slack
                   ? fmt::format("it is at {}, and is moved into its sector, which runs from "
                                 "{:.10g} to {:.10g} there",
                                 *point.z, room.low, room.high)
                   : "";
    }

    /// An emitter, a camera or a marker.
    template <class Point>
    [[nodiscard]] std::string warning_for(const Point& point) const {
        return height_warning(point, false);
    }

    [[nodiscard]] std::string warning_for(const MapDecal& decal) const {
        return decal.on == DecalSurface::wall ? height_warning(decal, false) : "";
    }

    [[nodiscard]] std::string warning_for(const MapThing& thing) const {
        if (!thing.sprite.empty() && !thing.animation.empty()) {
            return R"("animation" is for meshes; a sprite's frames are under [sprites])";
        }
        const MapSector* const sector = sector_around(thing);
        if (sector == nullptr || !thing.z) {
            return "";
        }
        if (const MapSlab* const slab = slab_across(*sector, thing.at, {*thing.z, *thing.z})) {
            return fmt::format("it is at {}, inside the slab {}", *thing.z, on_line(slab->line));
        }
        const double ceiling = room_in(*sector, thing.at).high;
        return *thing.z > ceiling + slack && sector->ceiling.material != sky_material
                   ? fmt::format("it is at {}, above the ceiling ({:.10g})", *thing.z, ceiling)
                   : "";
    }

    [[nodiscard]] std::string sun_warning(const MapLight& sun) const {
        if (sun.pitch >= 0) {
            return R"(a sun shines down, so it needs a "pitch" below 0)";
        }
        bool has_sky = false;
        for_each_material(map_, [&](const std::string& name) { has_sky |= name == sky_material; });
        return has_sky ? "" : R"(a sun shines in through "sky", and the map has none)";
    }

    [[nodiscard]] std::string warning_for(const MapLight& light) const {
        if (light.trigger && topology_.find(*light.trigger) == SectorIndex::none) {
            return fmt::format("its trigger, sector {}, does not exist", number_of(*light.trigger));
        }
        return light.kind == LightKind::sun ? sun_warning(light) : height_warning(light, true);
    }

    [[nodiscard]] std::string warning_for(const MapDoor& door) const {
        const MapSector* const sector = sound(door.where.sector);
        const SideIndex side = topology_.find(door.where);
        if (sector == nullptr || side == SideIndex::none) {
            return "";
        }
        if (door.trigger && topology_.find(*door.trigger) == SectorIndex::none) {
            return fmt::format("its trigger, sector {}, does not exist", number_of(*door.trigger));
        }
        if (door.opens == DoorActivation::trigger && !door.trigger && door.tag.empty()) {
            return R"(it opens by a trigger, but has no "trigger" sector and no "tag")";
        }
        const Segment wall = topology_.side(side).segment;
        const double room = room_in(*sector, lerp(wall.a, wall.b, 0.5)).size();
        const double height = door.outline.empty() ? door.height.value_or(0)
                                                   : std::ranges::max(door.outline, {}, &Vec2::y).y;
        return height > room + slack
                   ? fmt::format("it is {:.10g} high, and its sector only {:.10g}", height, room)
                   : "";
    }

    std::string warning_for(const MapShapedPortal& portal) {
        Range heights = heights_of(portal);
        const std::string at_a = warning_for(portal.a, {extent_of(portal), heights, portal.line});
        if (!at_a.empty()) {
            return "a: " + at_a;
        }
        if (portal.one_way) {
            return "";
        }
        heights = {heights.low * portal.resize, heights.high * portal.resize};
        const std::string at_b =
            warning_for(portal.b, {far_extent_of(portal), heights, portal.line});
        return at_b.empty() ? "" : "b: " + at_b;
    }

    /// `patch` is measured from the spot.
    std::string warning_for(const MapSpot& spot, Patch patch) {
        const MapSector* const sector = sound(spot.sector);
        const SideIndex side = sector != nullptr ? side_at(topology_, spot) : SideIndex::none;
        if (side == SideIndex::none) {
            return "";
        }
        const Segment wall = topology_.side(side).segment;
        const Vec2 at = fit_on(wall, spot.at, patch.along).value_or(spot.at);
        const double from_left = length(at - wall.b);
        patch.along = {patch.along.low + from_left, patch.along.high + from_left};
        patch.heights = {patch.heights.low + spot.lift, patch.heights.high + spot.lift};
        if (const double room = room_in(*sector, at).size(); patch.heights.high > room + slack) {
            return fmt::format("its top is {:.10g} above the floor, and the ceiling only {:.10g}",
                               patch.heights.high, room);
        }
        const double floor = room_in(*sector, at).low;
        if (const MapSlab* const slab =
                slab_across(*sector, at, {floor + patch.heights.low, floor + patch.heights.high})) {
            return fmt::format("the slab {} crosses it, so only part of it is open",
                               on_line(slab->line));
        }
        const auto overlap = [](Range a, Range b) {
            return std::min(a.high, b.high) - std::max(a.low, b.low) > slack;
        };
        for (const Patch& other : patches_[side]) {
            if (overlap(patch.along, other.along) && overlap(patch.heights, other.heights)) {
                return fmt::format("it may overlap an end of the shaped portal {}",
                                   on_line(other.line));
            }
        }
        patches_[side].push_back(patch);
        return "";
    }

    const Inspection& inspection_;
    const Map& map_;
    const Topology& topology_;
    Storeys storeys_;
    std::map<SideIndex, std::vector<Patch>> patches_;
};

} // namespace

void check_oversights(const Inspection& inspection) {
    Oversights(inspection).run();
}

} // namespace lintel
