// Reads finishes and water.
#include "map/parse.hpp"

#include <fmt/format.h>

namespace lintel {

MapMaterialParameters read_parameters(TableReader& table, MapMaterialParameters parameters) {
    const auto replace = [](std::string& name, const Value& value) {
        name = lowercase(value.text().value_or(name)); // Empty takes the base's away.
    };
    parameters.normal = read_name(table.optional("normal"));
    parameters.relief = table.optional("relief").number(relief_range);
    set_if(parameters.shine, table.optional("shine").number(shine_range));
    set_if(parameters.gloss, table.optional("gloss").number(gloss_range));
    parameters.cube = read_names(table.optional("cube"));
    parameters.capture = read_name(table.optional("capture"));
    if (!parameters.cube.empty() || !parameters.capture.empty()) {
        parameters.sphere.clear();
    }
    replace(parameters.sphere, table.optional("sphere"));
    set_if(parameters.reflect, table.optional("reflect").number(fraction_range));
    set_if(parameters.filter, table.optional("filter").choice<Filter>(filter_names));
    set_if(parameters.glows, table.optional("glows").flag());
    replace(parameters.shader, table.optional("shader"));
    replace(parameters.vertex_shader, table.optional("vertex_shader"));

    const Value settings = table.optional("settings");
    for (const Value& setting : settings.list()) {
        parameters.settings.push_back(setting.number(coordinate_range).value_or(0));
    }
    if (parameters.settings.size() > max_shader_settings) {
        settings.reject(fmt::format("has more than the limit of {} numbers", max_shader_settings));
    }
    return parameters;
}

std::optional<WaterSettings> read_water(const Value& value) {
    std::optional<WaterSettings> water;
    if (value.is_number()) {
        value.reject("must be a table with its level, as in { z = 20 }");
        return water;
    }
    value.table([&](TableReader& table) {
        WaterSettings read;
        set_if(read.z, table.required("z").number(coordinate_range));
        set_if(read.color, read_color(table.optional("color")));
        set_if(read.clarity, table.optional("clarity").number(clarity_range));
        set_if(read.reflect, table.optional("reflect").number(fraction_range));
        set_if(read.ripples, table.optional("ripples").number(ripples_range));
        set_if(read.waves, table.optional("waves").number(waves_range));
        water = read;
    });
    return water;
}

} // namespace lintel
