// The editor's icons, which are line drawings. The toolbar and the plan both use them.
#pragma once

#include "asset/image.hpp"
#include "core/box.hpp"

#include <string_view>

namespace lintel::edit {

bool has_icon(std::string_view name);

/// Fills the box, which should be square.
void draw_icon(const Canvas& canvas, const Box& box, std::string_view name, Pixel color,
               double opacity = 1);

} // namespace lintel::edit
