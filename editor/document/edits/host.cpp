// Finds hosts, and moves a clip from one to another.
#include "document/edits/host.hpp"

#include "document/edits/slabs.hpp"
#include "document/objects/object_kind.hpp"

namespace lintel::edit {
namespace {

/// Apart from where a slope is pivoted, which a cut sets.
bool is_same_flat(const MapFlat& a, const MapFlat& b) {
    return a.z == b.z && a.material == b.material && a.slope == b.slope;
}

void raise_clip(Map& clip, double rise) {
    const auto raise = [rise](double& z) {
        z = std::clamp(tidy(z + rise), -max_coordinate, max_coordinate);
    };
    const auto raise_water = [&](std::optional<WaterSettings>& water) {
        if (water) {
            raise(water->z);
        }
    };
    for (MapSector& sector : clip.sectors) {
        raise(sector.floor.z);
        raise(sector.ceiling.z);
        raise_water(sector.water);
    }
    for (MapSlab& slab : clip.slabs) {
        raise(slab.bottom.z);
        raise(slab.top.z);
        raise_water(slab.water);
    }
    for (const auto [kind, index] : objects_in(clip)) {
        const std::optional<SectorId> home = kind->placement(clip, index).sector;
        std::optional<Placement3d> placement = kind->placement_3d(clip, index);
        if (home && find_sector(clip, *home) != nullptr && placement && placement->z) {
            raise(*placement->z);
            kind->set_placement_3d(clip, index, *placement);
        }
    }
    for (MapTrigger& trigger : clip.triggers) {
        for (Goal* const goal : {&trigger.to, &trigger.back}) {
            if (goal->number && trigger.action != TriggerAction::light) {
                raise(*goal->number);
            }
        }
    }
}

void add_host_slabs(Map& clip, const MapSector& sector, const Host& host) {
    for (MapSlab slab : host.slabs) {
        const bool is_clear =
            std::ranges::none_of(slabs_of(clip, sector.id), [&](const MapSlab& own) {
                return own.top.z > slab.bottom.z && own.bottom.z < slab.top.z;
            });
        if (is_clear && slab.top.z > sector.floor.z) {
            slab.sector = sector.id;
            slab.follows.reset();
            insert_slab(clip, std::move(slab));
        }
    }
}

} // namespace

Host host_at(const Map& map, SectorId sector, Vec2 at) {
    Host host{*find_sector(map, sector)};
    if (trace_sides(map, host.sector).empty()) {
        throw Refusal("That sector's outline is broken.");
    }
    host.floor = height_at(map, host.sector, host.sector.floor, at);
    for (MapSlab slab : slabs_of(map, sector)) {
        for (MapFlat* const flat : {&slab.bottom, &slab.top}) {
            flat->pivot = flat->slope == Vec2{} ? flat->pivot : pivot_of(map, host.sector, *flat);
        }
        host.slabs.push_back(std::move(slab));
    }
    pin_slopes(map, host.sector);
    host.sector.outline.clear();
    host.sector.holes.clear();
    host.sector.walls.clear();
    return host;
}

std::optional<Host> host_round(const Plan& plan, const std::set<SectorId>& sectors) {
    std::map<SectorId, double> borders;
    Box bounds = empty_box;
    for (const SectorId id : sectors) {
        const SectorIndex index = plan.topology().find(id);
        bounds = box_around(bounds, plan.bounds(index));
        for (const TopologySide& side : plan.topology().sides_of(index)) {
            const SideIndex back = plan.back(plan.index_of(side));
            if (back != SideIndex::none && !sectors.contains(plan.ref(back).sector) &&
                plan.topology().find(plan.ref(back)) == back) {
                borders[plan.ref(back).sector] += length(side.segment);
            }
        }
    }
    const auto longest =
        std::ranges::max_element(borders, {}, [](const auto& entry) { return entry.second; });
    return longest == borders.end() ||
                   trace_sides(plan.map(), *find_sector(plan.map(), longest->first)).empty()
               ? std::nullopt
               : std::optional(host_at(plan.map(), longest->first, centre_of(bounds)));
}

void change_host(Map& clip, const Host& from, const Host& to, FunctionRef<void()> move) {
    std::set<SectorId> under_ceiling;
    for (MapSector& sector : clip.sectors) {
        if (is_same_flat(sector.ceiling, from.sector.ceiling)) {
            under_ceiling.insert(sector.id);
        }
        sector.floor.material = is_same_flat(sector.floor, from.sector.floor)
                                    ? to.sector.floor.material
                                    : sector.floor.material;
        sector.light = sector.light == from.sector.light ? to.sector.light : sector.light;
        sector.fog = sector.fog == from.sector.fog ? to.sector.fog : sector.fog;
    }
    std::erase_if(clip.slabs, [&](const MapSlab& slab) {
        return std::ranges::any_of(from.slabs, [&](const MapSlab& its) {
            return is_same_flat(slab.top, its.top) && is_same_flat(slab.bottom, its.bottom);
        });
    });
    move();
    raise_clip(clip, to.floor - from.floor);
    for (MapSector& sector : clip.sectors) {
        if (under_ceiling.contains(sector.id)) {
            sector.ceiling = to.sector.ceiling;
            const bool is_outdoors = sector.ceiling.material == sky_material;
            double& yielding = is_outdoors ? sector.ceiling.z : sector.floor.z;
            if (sector.floor.z > sector.ceiling.z) {
                yielding = is_outdoors ? sector.floor.z : sector.ceiling.z;
            }
            add_host_slabs(clip, sector, to);
        }
    }
}

} // namespace lintel::edit
