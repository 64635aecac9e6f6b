// The inspector's fields for [[sector]].
#include "core/text.hpp"
#include "document/edits/layers.hpp"
#include "document/edits/wall_parts.hpp"
#include "document/fields/field_list.hpp"
#include "document/fields/inspect.hpp"
#include "document/fields/inspect_storeys.hpp"
#include "document/fields/inspect_triggers.hpp"
#include "map/uses.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

constexpr Fog first_fog{0x8090a0, 1000}; ///< What a sector gets when one of its fog's keys is set.

std::vector<Field> fog_fields(const FieldList<MapSector>& sectors) {
    FieldList<Fog> color = sectors.within("fog", &MapSector::fog);
    color.then(
        [](Fog& fog) { fog.distance = fog.distance > 0 ? fog.distance : first_fog.distance; });
    color.leave_out({"distance"});
    std::vector<Field> fields = color.add_rest().take();

    // A distance of 0 takes the fog away.
    FieldList<Fog> distance = sectors.within("fog", &MapSector::fog);
    distance.then([](Fog& fog) {
        fog = fog.distance < 1 ? Fog{}
                               : Fog{fog.color == 0 ? first_fog.color : fog.color, fog.distance};
    });
    distance.add("distance", {0, max_coordinate});
    append(fields, distance.take());
    return fields;
}

std::vector<Field> sector_water_fields(const FieldList<MapSector>& sectors) {
    std::vector<const std::optional<WaterSettings>*> waters;
    std::ranges::transform(sectors.objects(), std::back_inserter(waters),
                           [](const MapSector* sector) { return &sector->water; });
    const auto each =
        [each = sectors.each()](Map& map,
                                FunctionRef<void(std::optional<WaterSettings>&, double)> visit) {
            each(map, [&](MapSector& sector) { visit(sector.water, sector.floor.z); });
        };
    return water_fields(waters, each, "water.");
}

std::vector<Field> flicker_fields(const FieldList<MapSector>& sectors) {
    FieldList<SectorFlicker> flicker = sectors.within("flicker", &MapSector::flicker);
    flicker.then([](SectorFlicker& changed) {
        changed = changed.kind == Flicker::none ? SectorFlicker{} : changed;
    });
    return flicker.add_rest().take();
}

/// A sector has a sky of its own for as long as that has a material.
std::vector<Field> own_sky_fields(const FieldList<MapSector>& sectors) {
    static const MapSky none{.material = ""};
    std::vector<const MapSky*> skies;
    std::ranges::transform(
        sectors.objects(), std::back_inserter(skies),
        [](const MapSector* sector) { return sector->sky ? &*sector->sky : &none; });
    const auto each = [each = sectors.each()](Map& map, FunctionRef<void(MapSky&)> visit) {
        each(map, [&](MapSector& sector) {
            visit(sector.sky ? *sector.sky : sector.sky.emplace(map.sky));
        });
    };
    FieldList<MapSky> list(skies, each, "own_sky.");
    Field& material = list.add("material");
    material.hint = "The map's";
    material.cells[0].set = [each = sectors.each(),
                             set = material.cells[0].set](Map& map, const std::string& text) {
        trimmed(text).empty() ? each(map, [](MapSector& sector) { sector.sky.reset(); })
                              : set(map, text);
    };
    return list.add_rest().take();
}

void renumber(Map& map, SectorId from, const std::string& text) {
    SectorId to = from;
    read_text(text, to, id_range);
    if (to != from && find_sector(map, to) != nullptr) {
        throw Refusal(fmt::format("There is a sector {} already.", number_of(to)));
    }
    sector_in(map, from).id = to;
    for_each_side_ref(map,
                      [&](SideRef& ref) { ref.sector = ref.sector == from ? to : ref.sector; });
    const auto rename = [&](SectorId& id) { id = id == from ? to : id; };
    for (MapSlab& slab : map.slabs) {
        rename(slab.sector);
        slab.follows = slab.follows == from ? to : slab.follows;
    }
    for (MapFlatPortal& portal : map.flat_portals) {
        rename(portal.a.sector);
        rename(portal.b.sector);
    }
    for (MapDoor& door : map.doors) {
        door.trigger = door.trigger == from ? to : door.trigger;
    }
    for (MapLight& light : map.lights) {
        light.trigger = light.trigger == from ? to : light.trigger;
    }
    for (const auto [kind, index] : objects_in(map)) {
        if (Placement placement = kind->placement(map, index); placement.sector == from) {
            placement.sector = to;
            kind->place(map, index, placement);
        }
    }
}

/// These two fields change more of the map than the sector's own member.
void add_material_and_layer(FieldList<MapSector>& list, const std::set<SectorId>& sectors) {
    Cell& walls = list.add("material").cells[0];
    walls.set = [sectors, set = walls.set](Map& map, const std::string& text) {
        set(map, text);
        reveal_sector_material(map, sectors);
    };
    list.add("light");
    Field& layer = list.add("layer");
    layer.hint = main_layer_name;
    layer.cells[0].set = [sectors](Map& map, const std::string& text) {
        move_to_layer(map, sectors, text == main_layer_name ? "" : trimmed(text));
    };
}

} // namespace

FieldGroup flat_group(FieldList<MapFlat> flat, const std::string& label, std::vector<Field>& main) {
    flat.add("z").label = label + " height";
    flat.add("material").label = label + " material";
    append(main, flat.take());
    if (label == "Ceiling") {
        flat.leave_out({"carry", "friction", "pace"});
    }
    return {label + ": slope, texture and more", flat.add_rest().take(), true};
}

std::vector<Field> water_fields(std::span<const std::optional<WaterSettings>* const> shown,
                                const EachWater& each, const std::string& prefix) {
    static const WaterSettings defaults;
    std::vector<const WaterSettings*> waters;
    std::ranges::transform(
        shown, std::back_inserter(waters),
        [](const std::optional<WaterSettings>* water) { return *water ? &**water : &defaults; });
    FieldList<WaterSettings> list(
        waters,
        [each](Map& map, FunctionRef<void(WaterSettings&)> visit) {
            each(map, [&](std::optional<WaterSettings>& water, double floor) {
                visit(water ? *water : water.emplace(WaterSettings{floor + 24}));
            });
        },
        prefix);
    Cell& cell = list.add("z").cells[0];
    if (const std::size_t dry = slot(std::ranges::count(waters, &defaults)); dry > 0) {
        cell.text = dry == waters.size() ? std::optional<std::string>("") : std::nullopt;
    }
    cell.set = [each, set = cell.set](Map& map, const std::string& text) {
        trimmed(text).empty() ? each(map, [](std::optional<WaterSettings>& water,
                                             double /*floor*/) { water.reset(); })
                              : set(map, text);
    };
    return list.add_rest().take();
}

std::vector<FieldGroup> inspect_sectors(const Plan& plan, const std::set<SectorId>& sectors) {
    std::vector<const MapSector*> objects;
    objects.reserve(sectors.size());
    for (const SectorId id : sectors) {
        objects.push_back(find_sector(plan.map(), id));
    }
    const auto each = [sectors](Map& map, FunctionRef<void(MapSector&)> visit) {
        for (const SectorId id : sectors) {
            visit(sector_in(map, id));
        }
    };
    FieldList<MapSector> list(objects, each, "");
    const bool is_one = sectors.size() == 1;
    const SectorId first = *sectors.begin();

    std::vector<Field> main;
    FieldGroup ceiling = flat_group(list.within("ceiling", &MapSector::ceiling), "Ceiling", main);
    FieldGroup floor = flat_group(list.within("floor", &MapSector::floor), "Floor", main);
    std::vector<Field> flicker = flicker_fields(list);
    list.add_all({"damage", "damage_every", "lethal"});
    append(flicker, list.take());
    list.add_all({"current", "wind"});
    std::vector<Field> forces = list.take();
    list.add_all({"tint", "heights_from", "own_ceiling", "drawn_as"});
    std::vector<Field> looks = list.take();
    list.add_all({"origin", "north", "texture_scale"});
    std::vector<FieldGroup> groups{
        {is_one ? fmt::format("Sector {}", number_of(first)) : counted(sectors.size(), "sector")},
        std::move(floor),
        std::move(ceiling),
        {"Water", sector_water_fields(list), true},
        {"Fog", fog_fields(list), true},
        {"Flicker and damage", std::move(flicker), true},
        {"Current and wind", std::move(forces), true},
        {"Tint and false heights", std::move(looks), true},
        {"Its own sky", own_sky_fields(list), true},
        {"All its textures", list.take(), true}};

    list.add("id").cells[0].set = [first](Map& map, const std::string& text) {
        renumber(map, first, text);
    };
    list.add_all({"outline", "holes", "walls"});
    FieldGroup shape{"Id and vertices", list.take(), true};
    if (is_one) {
        groups.push_back(std::move(shape));
    }

    add_material_and_layer(list, sectors);
    list.leave_out({"fires"});
    append(main, list.add_rest().take());
    groups.front().fields = std::move(main);
    for (const std::vector<FieldGroup>& more :
         {inspect_flat_portals(plan, sectors), inspect_slabs(plan.map(), sectors)}) {
        groups.insert(groups.begin() + 1, more.begin(), more.end());
    }
    std::ranges::move(inspect_firing(plan.map(), "fires", list), std::back_inserter(groups));
    return groups;
}

} // namespace lintel::edit
