// Adds, renames and removes the map's materials. A new name never hides a built-in one, which would
// retexture whatever uses the built-in.
#include "document/edits/materials.hpp"

#include "asset/builtin.hpp"
#include "core/text.hpp"
#include "document/fields/codec.hpp"
#include "map/uses.hpp"

namespace lintel::edit {
namespace {

bool is_free(const Map& map, const std::string& name) {
    return !name.empty() && !name.starts_with('#') && name != sky_material && name != no_material &&
           !map.materials.contains(name) && std::ranges::count(builtin_names(), name) == 0;
}

template <class Visit>
void for_each_use(Map& map, const std::string& name, const Visit& visit) {
    const auto visit_if_same = [&](std::string& used) {
        if (used == name) {
            visit(used);
        }
    };
    for_each_material(map, visit_if_same);
    visit_if_same(map.sky.material);
}

} // namespace

std::string add_material(Map& map, const std::string& name, const MapMaterial& material) {
    if (material.image.empty()) {
        read_material(map, material.base, MaterialUse::base);
    }
    std::string stem = lowercase(name);
    std::erase(stem, '#');
    std::string given = stem;
    for (int number = 2; !is_free(map, given); ++number) {
        given = fmt::format("{}_{}", stem, number);
    }
    map.materials[given] = material;
    return given;
}

std::string rename_material(Map& map, const std::string& name, const std::string& wanted) {
    std::string given = lowercase(trimmed(wanted));
    if (given == name || !map.materials.contains(name)) {
        return name;
    }
    if (!is_free(map, given)) {
        throw Refusal(fmt::format("The name {} is taken or reserved.", quote(given)));
    }
    map.materials[given] = map.materials.extract(name).mapped();
    for_each_use(map, name, [&](std::string& used) { used = given; });
    return given;
}

void remove_material(Map& map, const std::string& name) {
    for_each_use(map, name, [](const std::string& used) {
        throw Refusal(fmt::format("{} is still in use.", quote(used)));
    });
    map.materials.erase(name);
}

} // namespace lintel::edit
