// Lists and searches what the browsers offer.
#include "tools/catalog.hpp"

#include "asset/builtin.hpp"
#include "asset/cutouts.hpp"
#include "asset/models/builtin_models.hpp"
#include "asset/sky.hpp"
#include "core/text.hpp"

#include <sstream>

namespace lintel::edit {
namespace {

std::string category_of(const MapMaterial& material) {
    const std::string folder =
        std::filesystem::path(material.image).parent_path().filename().string();
    return folder.empty() || folder == ".." ? "This map" : folder;
}

std::string category_of_builtin(std::string_view name) {
    if (std::ranges::count(builtin_sky_names(), name) > 0) {
        return "Skies";
    }
    return frames_of_cutout(name) > 0 ? "Built-in pictures" : "Built-in surfaces";
}

void add_actors(const Definitions& definitions, Catalog& catalog) {
    for (const auto& [name, kind] : definitions.kinds) {
        if (name == key_kind) {
            for (const std::string color : {"red", "blue", "green", "yellow"}) {
                catalog.push_back(
                    {color + " key", "Actors", kind.help, MapThing{.kind = name, .key = color}});
            }
        } else if (kind.is_placeable && name != scenery_kind) {
            catalog.push_back({name, kind.category.empty() ? "Actors" : kind.category, kind.help,
                               MapThing{.kind = name, .key = kind.key}});
        }
    }
}

} // namespace

Catalog material_catalog(const MapSettings& map) {
    std::set<std::string_view> frames;
    for (const auto& entry : map.sprites) {
        for (const std::vector<std::string>& frame : entry.second.frames) {
            frames.insert(frame.begin(), frame.end());
        }
    }
    Catalog catalog;
    for (const auto& [name, material] : map.materials) {
        catalog.push_back({name, frames.contains(name) ? "Sprite frames" : category_of(material),
                           material.image});
    }
    std::ranges::stable_partition(
        catalog, [&](const CatalogEntry& entry) { return !frames.contains(entry.name); });
    for (const std::string_view name : builtin_names()) {
        if (!map.materials.contains(std::string(name))) {
            catalog.push_back({std::string(name), category_of_builtin(name)});
        }
    }
    catalog.push_back({std::string(sky_material), "Skies", "Shows the map's sky."});
    catalog.push_back({std::string(no_material), "Built-in surfaces", "Leaves a wall undrawn."});
    return catalog;
}

Catalog thing_catalog(const MapSettings& map, const Definitions& definitions) {
    Catalog catalog;
    add_actors(definitions, catalog);
    const auto add = [&](const std::string& name, const std::string& category, std::string help,
                         MapThing thing) {
        const bool is_taken = std::ranges::count(catalog, name, &CatalogEntry::name) > 0;
        catalog.push_back({is_taken ? name + (thing.mesh.empty() ? " sprite" : " model") : name,
                           category, std::move(help), std::move(thing)});
    };
    add("prism", "Models", "An upright solid of any outline, such as a sliding wall or a gate",
        {.prism = {{{-32, -8}, {32, -8}, {32, 8}, {-32, 8}}, 128, {"wood"}}});
    for (const auto& [name, model] : map.models) {
        add(name, "Models", model.file, {.mesh = name});
    }
    for (const std::string_view name : builtin_model_names()) {
        if (!map.models.contains(std::string(name))) {
            add(std::string(name), "Models", "", {.mesh = std::string(name)});
        }
    }
    for (const auto& entry : map.sprites) {
        add(entry.first, "Sprites", "", {.sprite = entry.first});
    }
    add("fern", "Sprites", "", {.sprite = "fern"});
    add(std::string(flame_sprite), "Sprites", "",
        {.sprite = std::string(flame_sprite), .glows = true});
    return catalog;
}

std::optional<int> search_rank(std::string_view text, std::string_view search) {
    const std::string within = lowercase(text);
    std::istringstream words(lowercase(search));
    int rank = 0;
    for (std::string word; words >> word;) {
        const std::size_t place = within.find(word);
        if (place == std::string::npos) {
            return std::nullopt;
        }
        const bool starts_a_word =
            place == 0 || within[place - 1] == ' ' || within[place - 1] == '_';
        rank += (starts_a_word ? 0 : 1000) + (rank == 0 ? count_of(within) : 0);
    }
    return within == lowercase(search) ? 0 : rank;
}

std::vector<const CatalogEntry*> search_catalog(std::span<const CatalogEntry> catalog,
                                                std::string_view search) {
    constexpr int by_category = 1'000'000;
    std::multimap<int, const CatalogEntry*> ranked;
    for (const CatalogEntry& entry : catalog) {
        if (const std::optional<int> rank = search_rank(entry.name, search)) {
            ranked.emplace(*rank, &entry);
        } else if (search_rank(entry.name + " " + entry.category, search)) {
            ranked.emplace(by_category, &entry);
        }
    }
    std::vector<const CatalogEntry*> found;
    found.reserve(ranked.size());
    for (const auto& entry : ranked) {
        found.push_back(entry.second);
    }
    return found;
}

void note_recent(std::vector<std::string>& recent, std::string name) {
    constexpr std::size_t most = 24;
    std::erase(recent, name);
    recent.insert(recent.begin(), std::move(name));
    recent.resize(std::min(recent.size(), most));
}

} // namespace lintel::edit
