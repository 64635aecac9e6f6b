// Draws things and other objects on the plan, and names them.
#pragma once

#include "document/objects/object_kind.hpp"
#include "views/painter.hpp"

namespace lintel::edit {

/// A thing shows its picture, its footprint and its facing. Other objects have icons.
void draw_object(Painter& painter, const Map& map, ObjectRef object, Pen pen, Vec2 shift = {});

/// The reach of a light.
void draw_influence(Painter& painter, const Map& map, ObjectRef object);

/// "red key"
std::string label_of(const MapThing& thing);

/// The same for any object, with its tag or name if it has one.
std::string label_of(const Map& map, ObjectRef object);

} // namespace lintel::edit
