// Marks on the 2D view what lies over and under the floors: slabs, flat portals, mirrors and
// slopes.
#pragma once

#include "views/layers.hpp"
#include "views/painter.hpp"
#include "views/plan_ground.hpp"

namespace lintel::edit {

std::vector<Segment> outline_in_plan(const Plan& plan, SectorIndex sector);

void hatch_storeys(Painter& painter, const Plan& plan, SectorIndex index, bool is_active);

/// Where there is room. A slope also gets an arrow that points up it.
void label_sector(Painter& painter, const Plan& plan, SectorIndex index, const Layers& layers,
                  Shading shading);

/// Links the ends of flat portals, and names the shown storey.
void draw_flat_links(Painter& painter, const Plan& plan, const Layers& layers);

} // namespace lintel::edit
