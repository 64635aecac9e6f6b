// A sector may be drawn at another's heights, while bodies meet its own: deep water, a bridge that
// cannot be seen, or a wall that can be walked through. These say what is drawn.
#pragma once

#include "world/place.hpp"
#include "world/world.hpp"

namespace lintel {

/// Where the eye is, among the drawn floor and ceiling of its own sector. From under the floor,
/// every such sector shows the space down to its real floor; from over the ceiling, that above.
enum class EyeLayer : std::uint8_t { between, under, over };

inline EyeLayer layer_of(const World& world, const Place& eye) {
    const Sector& sector = world.sector(eye.sector);
    if (sector.drawn_as == SectorIndex::none || sector.takes_look) {
        return EyeLayer::between;
    }
    const auto height_of = [&](FlatSide which) {
        return world.outer_flat(sector.drawn_as, which).height.at(eye.position.xy());
    };
    if (eye.position.z <= height_of(FlatSide::floor)) {
        return EyeLayer::under;
    }
    return !sector.has_own_ceiling && eye.position.z >= height_of(FlatSide::ceiling)
               ? EyeLayer::over
               : EyeLayer::between;
}

struct ShownFlat {
    const Flat& look;  ///< For its material and mapping.
    const Flat& level; ///< For its height.
};

inline ShownFlat shown_flat(const World& world, const Sector& sector, FlatSide which,
                            EyeLayer layer) {
    const Flat& own = sector.flat(which);
    if (sector.drawn_as == SectorIndex::none) [[likely]] {
        return {own, own};
    }
    if (sector.has_own_ceiling && layer != EyeLayer::under &&
        (which == FlatSide::ceiling || layer == EyeLayer::over)) {
        return {own, own};
    }
    const Flat& model = world.outer_flat(sector.drawn_as, which);
    if (sector.takes_look || layer == EyeLayer::between) {
        return {sector.takes_look ? model : own, model};
    }
    const Flat& other = world.outer_flat(sector.drawn_as, opposite(which));
    if ((layer == EyeLayer::under) == (which == FlatSide::floor)) {
        return {layer == EyeLayer::under ? model : own, own};
    }
    return {model.is_sky ? other : model, other};
}

/// The sector whose light, fog, tint and sky it is drawn with.
inline const Sector& shown_light(const World& world, const Sector& sector, EyeLayer layer) {
    const bool is_borrowed =
        sector.drawn_as != SectorIndex::none && (sector.takes_look || layer != EyeLayer::between);
    return is_borrowed ? world.sector(sector.drawn_as) : sector;
}
const Sector& shown_light(const World&, const Sector&&, EyeLayer) = delete;

} // namespace lintel
