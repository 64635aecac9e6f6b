// Clips a primitive's runs to one cell of its object.
#pragma once

#include "core/function_ref.hpp"
#include "render/objects/object_list.hpp"

namespace lintel {

/// Where a band lies in the picture.
struct BandPlace {
    const Fan* fan = nullptr;
    const PixelRays* rays = nullptr; ///< In the upright eye's frame.
    int height = 0;                  ///< Of the picture.
    int top = 0;                     ///< The band's first row, in the upright picture.
};

/// Gives `take` what is left, which may be in several pieces or none. `clipped_part` is optional.
void cut_to_cell(const Primitive& primitive, const Runs& whole, const ObjectCell& cell,
                 const ClippedPart* clipped_part, const Band& band, const BandPlace& place,
                 FunctionRef<void(const Runs&)> take);

} // namespace lintel
