// The fields of [[sector]].
#include "core/text.hpp"
#include "document/edits/layers.hpp"
#include "document/edits/wall_parts.hpp"
#include "document/fields/field_list.hpp"
#include "document/fields/inspect.hpp"
#include "document/fields/inspect_triggers.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

void append(std::vector<Field>& fields, std::vector<Field> more) {
    std::ranges::move(more, std::back_inserter(fields));
}

std::vector<Field> flat_basics(FieldList<MapFlat> flat, const std::string& label) {
    const std::string key = lowercase(label);
    flat.add(label, key + ".z", &MapFlat::z, coordinate_range).step = 8;
    flat.add_material("", key + ".material", &MapFlat::material, MaterialUse::flat);
    return std::move(flat).fields();
}

std::vector<Field> flat_details(FieldList<MapFlat> flat, const std::string& key) {
    flat.then([](const MapFlat& changed) { check_scale(changed.scale); });
    flat.add("Slope", key + ".slope", &MapFlat::slope, slope_range);
    flat.add("Pivot", key + ".pivot", &MapFlat::pivot, coordinate_range).hint = "first vertex";
    flat.add("Offset", key + ".offset", &MapFlat::offset, coordinate_range);
    flat.add("Scale", key + ".scale", &MapFlat::scale, flipping_scale_range);
    flat.add("Rotation", key + ".rotation", &MapFlat::rotation, coordinate_range).step = 15;
    flat.add("Scroll", key + ".scroll", &MapFlat::scroll, coordinate_range);
    flat.add("Light", key + ".light", &MapFlat::light, light_change_range).step = 8;
    return std::move(flat).fields();
}

std::vector<Field> fog_fields(const FieldList<MapSector>& sectors) {
    constexpr Fog usual{0x8090a0, 1000};
    FieldList<Fog> distance = sectors.within(&MapSector::fog);
    distance.then([=](Fog& fog) {
        fog =
            fog.distance < 1 ? Fog{} : Fog{fog.color == 0 ? usual.color : fog.color, fog.distance};
    });
    distance.add("Distance", "fog.distance", &Fog::distance, {0, max_coordinate}).step = 100;
    FieldList<Fog> color = sectors.within(&MapSector::fog);
    color.then([=](Fog& fog) { fog.distance = fog.distance > 0 ? fog.distance : usual.distance; });
    color.add("Colour", "fog.color", &Fog::color);

    std::vector<Field> fields = std::move(color).fields();
    append(fields, std::move(distance).fields());
    return fields;
}

/// Setting any of them on a dry sector floods it, a little over its floor.
std::vector<Field> water_fields(const FieldList<MapSector>& sectors) {
    static const WaterSettings usual;
    std::vector<const WaterSettings*> waters;
    std::ranges::transform(
        sectors.objects(), std::back_inserter(waters),
        [](const MapSector* sector) { return sector->water ? &*sector->water : &usual; });
    const auto each = sectors.each();
    FieldList<WaterSettings> list(
        waters, [each](Map& map, FunctionRef<void(WaterSettings&)> visit) {
            each(map, [&](MapSector& sector) {
                visit(sector.water ? *sector.water
                                   : sector.water.emplace(WaterSettings{sector.floor.z + 24}));
            });
        });
    Field& level = list.add("Level", "water.z", &WaterSettings::z, coordinate_range);
    level.step = 8;
    level.hint = "none";
    Cell& cell = level.cells[0];
    if (const std::size_t dry = slot(std::ranges::count(waters, &usual)); dry > 0) {
        cell.text = dry == waters.size() ? std::optional<std::string>("") : std::nullopt;
    }
    cell.set = [each, set = cell.set](Map& map, const std::string& text) {
        trimmed(text).empty() ? each(map, [](MapSector& sector) { sector.water.reset(); })
                              : set(map, text);
    };
    list.add("Colour", "water.color", &WaterSettings::color);
    list.add("Clarity", "water.clarity", &WaterSettings::clarity, clarity_range).step = 16;
    list.add("Reflect", "water.reflect", &WaterSettings::reflect, fraction_range).step = 0.1;
    list.add("Ripples", "water.ripples", &WaterSettings::ripples, ripples_range).step = 0.25;
    list.add("Waves", "water.waves", &WaterSettings::waves, waves_range).step = 1;
    return std::move(list).fields();
}

std::vector<Field> flicker_fields(FieldList<MapSector> sectors) {
    FieldList<SectorFlicker> flicker = sectors.within(&MapSector::flicker);
    flicker.then([](SectorFlicker& changed) {
        changed = changed.kind == Flicker::none ? SectorFlicker{} : changed;
    });
    flicker.add_choice("Flicker", "flicker.kind", &SectorFlicker::kind, flicker_names);
    flicker.add("Dim", "flicker.dim", &SectorFlicker::dim, light_range).hint =
        "the darkest neighbour";
    flicker.add("Rate", "flicker.rate", &SectorFlicker::rate, rate_range).step = 0.25;
    std::vector<Field> fields = std::move(flicker).fields();
    fields.push_back(sectors.add("Damage", "damage", &MapSector::damage, health_range));
    return fields;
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

std::vector<Field> shape_fields(FieldList<MapSector> sector, SectorId id) {
    sector.add("Id", "id", &MapSector::id, id_range).cells[0].set =
        [id](Map& map, const std::string& text) { renumber(map, id, text); };
    sector.add("Outline", "outline", &MapSector::outline);
    sector.add("Holes", "holes", &MapSector::holes).hint = "5, 6, 7; 8, 9, 10";
    sector.add("Free walls", "walls", &MapSector::walls).hint = "5, 6; 7, 8";
    return std::move(sector).fields();
}

} // namespace

std::vector<FieldGroup> inspect_sectors(const Plan& plan, const std::set<SectorId>& sectors) {
    std::vector<const MapSector*> objects;
    objects.reserve(sectors.size());
    for (const SectorId id : sectors) {
        objects.push_back(find_sector(plan.map(), id));
    }
    const FieldList<MapSector> all(objects,
                                   [sectors](Map& map, FunctionRef<void(MapSector&)> visit) {
                                       for (const SectorId id : sectors) {
                                           visit(sector_in(map, id));
                                       }
                                   });

    FieldList<MapSector> basics = all;
    Cell& walls =
        basics.add_material("Walls", "material", &MapSector::material, MaterialUse::wall).cells[0];
    walls.set = [sectors, set = walls.set](Map& map, const std::string& text) {
        set(map, text);
        reveal_sector_material(map, sectors);
    };
    basics.add("Light", "light", &MapSector::light, light_range).step = 16;
    Field& layer = basics.add("Layer", "layer", &MapSector::layer);
    layer.hint = main_layer_name;
    layer.cells[0].set = [sectors](Map& map, const std::string& text) {
        move_to_layer(map, sectors, text == main_layer_name ? "" : trimmed(text));
    };
    basics.add("Group", "group", &MapSector::group, id_range).hint = "none";
    basics.add("Tags", "tag", &MapSector::tags).hint = "for triggers";
    std::vector<Field> main = flat_basics(all.within(&MapSector::ceiling), "Ceiling");
    append(main, flat_basics(all.within(&MapSector::floor), "Floor"));
    append(main, std::move(basics).fields());

    FieldList<MapSector> frame = all;
    frame.add("Origin", "origin", &MapSector::origin, coordinate_range);
    frame.add("North", "north", &MapSector::north, coordinate_range).step = 15;
    frame.add("Scale", "texture_scale", &MapSector::texture_scale, scale_range);

    const bool is_one = sectors.size() == 1;
    std::vector<FieldGroup> groups{
        {is_one ? fmt::format("Sector {}", number_of(*sectors.begin()))
                : counted(sectors.size(), "sector"),
         std::move(main)},
        {"Floor: slope and texture", flat_details(all.within(&MapSector::floor), "floor"), true},
        {"Ceiling: slope and texture", flat_details(all.within(&MapSector::ceiling), "ceiling"),
         true},
        {"Water", water_fields(all), true},
        {"Fog", fog_fields(all), true},
        {"Flicker and harm", flicker_fields(all), true},
        {"All its textures", std::move(frame).fields(), true}};
    if (is_one) {
        groups.push_back({"Id and vertices", shape_fields(all, *sectors.begin()), true});
    }
    std::ranges::move(inspect_firing(plan.map(), "fires", all), std::back_inserter(groups));
    return groups;
}

} // namespace lintel::edit
