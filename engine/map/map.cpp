// The constructors, assignments and comparison of Map.
#include "map/map.hpp"

namespace lintel {

Map::Map() = default;
Map::Map(MapSettings settings) : MapSettings(std::move(settings)) {}
Map::Map(const Map& other) = default;
Map::Map(Map&& other) noexcept = default;
Map& Map::operator=(const Map& other) = default;
Map& Map::operator=(Map&& other) noexcept = default;
Map::~Map() = default;
bool Map::operator==(const Map& other) const = default;

} // namespace lintel
