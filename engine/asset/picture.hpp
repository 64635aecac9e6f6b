// A material's picture, before it has mipmaps.
#pragma once

#include "asset/image.hpp"

namespace lintel {

struct Picture {
    Image image;
    double texel_size = 1; ///< In map units.
    double stretch = 1;    ///< How many times as tall as that a texel is.
};

} // namespace lintel
