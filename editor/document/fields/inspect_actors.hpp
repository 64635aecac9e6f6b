// The inspector's fields that depend on what the map's scripts define.
#pragma once

#include "document/fields/field.hpp"
#include "map/definitions.hpp"

namespace lintel::edit {

/// What a map without a script has.
const Definitions& standard_definitions();

/// A thing's own keys, with the kinds to choose from and each kind's defaults.
std::vector<Field> fields_of_things(const Map& map, std::vector<std::size_t> indices,
                                    const Definitions& definitions);

/// The fields that the things' kind declares. There are none if they are of several kinds.
std::vector<Field> declared_fields(const Map& map, const std::vector<std::size_t>& indices,
                                   const Definitions& definitions);

} // namespace lintel::edit
