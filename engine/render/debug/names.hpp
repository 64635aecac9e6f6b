// What the debug views call the things in a scene. Doors, things and lights count from 1, in the
// order of the map's file.
#pragma once

#include "render/debug/recording.hpp"

namespace lintel {

/// From 0 for the lowest of its sector.
int storey_number(const World& world, SectorIndex index);

std::string_view name_of(Part part);

/// The piece's is as the map has it, and the others are printable. Each is empty if it has none.
std::string_view material_name(const Scene& scene, const RecordedPiece& piece);
std::string material_name(const Scene& scene, const RecordedOverlay& overlay);
std::string material_name(const Scene& scene, MaterialIndex material);

std::string sector_label(const World& world, SectorIndex index);
std::string light_label(const Scene& scene, LightIndex index);

/// With no object, it names what stands in the side's opening.
std::string object_label(const Scene& scene, ObjectId id, SideIndex side);

} // namespace lintel
