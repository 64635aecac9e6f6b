// What the browsers offer: materials, and things to place.
#pragma once

#include "map/definitions.hpp"

#include <filesystem>

namespace lintel::edit {

struct CatalogEntry {
    std::string name;
    std::string category;
    std::string help;
    std::optional<MapThing> thing;
    std::filesystem::path prefab;
};

using Catalog = std::vector<CatalogEntry>;

/// The map's own, by their folders, and then the built-in ones.
Catalog material_catalog(const MapSettings& map);

/// The scripts' actors, then models, then sprites.
Catalog thing_catalog(const MapSettings& map, const Definitions& definitions);

/// How well a text answers a search, from 0 for exactly. Nothing unless it has every word.
std::optional<int> search_rank(std::string_view text, std::string_view search);

/// The entries whose name or category has every word, the best first.
std::vector<const CatalogEntry*> search_catalog(std::span<const CatalogEntry> catalog,
                                                std::string_view search);

/// Moves the name to the front of a short list.
void note_recent(std::vector<std::string>& recent, std::string name);

} // namespace lintel::edit
