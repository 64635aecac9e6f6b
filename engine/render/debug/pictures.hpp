// Shows a frame's recording as false-colour pictures.
#pragma once

#include "render/debug/recording.hpp"

namespace lintel {

struct Diagram {
    std::string_view name; ///< Its file's, without the extension.
    std::string_view title;
    std::string_view legend;
    Image image;
};

/// The frame itself, and then sectors, portal depth, visplanes, draw order, row spans, overdraw and
/// masks.
std::vector<Diagram> diagrams_of(const Recording& recording, const World& world);

/// Colours of neighbouring numbers are far apart.
Pixel label_color(int number);

} // namespace lintel
