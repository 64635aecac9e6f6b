// The material check: finds the users of each material that failed to load.
#include "checks/finding.hpp"

#include "core/text.hpp"
#include "map/uses.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

constexpr std::string_view stand_in = "concrete";

Selection users_of(const Plan& plan, const std::string& name) {
    Selection users;
    for (const MapSector& sector : plan.map().sectors) {
        if (sector.material == name || sector.floor.material == name ||
            sector.ceiling.material == name) {
            users.sectors.insert(sector.id);
        }
    }
    for (const MapSlab& slab : plan.map().slabs) {
        if (slab.material == name || slab.top.material == name || slab.bottom.material == name) {
            users.sectors.insert(slab.sector);
        }
    }
    for (const MapSide& side : plan.map().sides) {
        if (users.sectors.empty() &&
            (side.material == name ||
             std::ranges::count(side.parts, name, &MapWallTexture::material) > 0)) {
            users.sides.insert(side.where);
        }
    }
    return pruned(plan, users);
}

void replace(Map& map, const std::string& name) {
    if (name == no_material) {
        const auto cover = [&](MapFlat& flat) {
            flat.material = flat.material == name ? stand_in : flat.material;
        };
        std::ranges::for_each(map.sectors, cover, &MapSector::floor);
        std::ranges::for_each(map.sectors, cover, &MapSector::ceiling);
        std::ranges::for_each(map.slabs, cover, &MapSlab::top);
        std::ranges::for_each(map.slabs, cover, &MapSlab::bottom);
        return;
    }
    for_each_material(map, [&](std::string& used) { used = used == name ? stand_in : used; });
    map.sky.material = map.sky.material == name ? MapSky{}.material : map.sky.material;
}

bool is_about_mesh(const Message& message, const Map& map, const std::string& mesh) {
    const auto own = map.models.find(lowercase(mesh));
    const std::string& file = own != map.models.end() ? own->second.file : mesh;
    return message.text.find("mesh " + quote(mesh)) != std::string::npos ||
           message.text.starts_with("model " + quote(lowercase(mesh))) ||
           (!file.empty() && message.file.ends_with(file));
}

} // namespace

std::vector<Finding> check_materials(const CheckInput& input) {
    if (input.material_errors.empty()) {
        return {};
    }
    std::set<std::string> suspects{std::string(no_material), input.plan.map().sky.material};
    for_each_material(input.plan.map(), [&](const std::string& name) {
        if (!input.materials.find(name)) {
            suspects.insert(name);
        }
    });
    std::vector<Finding> findings;
    for (const Message& error : input.material_errors) {
        Finding& finding = findings.emplace_back(
            Finding{.severity = error.severity, .text = text_of(error), .is_from_loading = true});
        const std::vector<MapThing>& things = input.plan.map().things;
        for (std::size_t i = 0; i < things.size(); ++i) {
            if (is_about_mesh(error, input.plan.map(), things[i].mesh)) {
                finding.culprits.things.insert({&thing_kind(), i});
            }
        }
        for (const std::string& name : suspects) {
            if (error.text.find("material " + quote(name)) != std::string::npos) {
                finding.culprits = users_of(input.plan, name);
                finding.fixes = {
                    {"Use a built-in one instead", [name](Map& map) { replace(map, name); }}};
            }
        }
    }
    return findings;
}

} // namespace lintel::edit
