// Turns the texture keys of a floor or a ceiling into texture coordinates.
#include "world/texture_mapping.hpp"
#include "core/angle.hpp"

namespace lintel {

Mapping mapping_of(const MapSector& sector, const MapFlat& flat, Vec2 size) {
    const Vec2 east = direction_of(sector.north + flat.rotation) / sector.texture_scale;
    const auto coordinate = [&](Vec2 axis, double offset, double repeat) {
        return Plane{axis / repeat, (offset - dot(axis, sector.origin)) / repeat};
    };
    return {coordinate(east, flat.offset.x, size.x * flat.scale.x),
            coordinate(-left_of(east), flat.offset.y, size.y * flat.scale.y)};
}

} // namespace lintel
