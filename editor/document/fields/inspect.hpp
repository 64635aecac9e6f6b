// Builds the inspector's groups of fields, which cover every key of the map format.
#pragma once

#include "document/fields/inspect_actors.hpp"
#include "document/selection.hpp"

namespace lintel::edit {

/// The selection must be pruned.
std::vector<FieldGroup> inspect(const Plan& plan, const Selection& selection,
                                const Definitions& definitions = standard_definitions());

std::vector<FieldGroup> inspect_sectors(const Plan& plan, const std::set<SectorId>& sectors);
std::vector<FieldGroup> inspect_sides(const Plan& plan, const std::set<SideRef>& sides);

std::vector<FieldGroup> inspect_doors(const Map& map, const std::vector<std::size_t>& positions);

/// The keys of the map as a whole.
std::vector<FieldGroup> inspect_map(const Map& map);

/// The keys of one of the map's own materials.
std::vector<FieldGroup> inspect_material(const Map& map, const std::string& name);

} // namespace lintel::edit
