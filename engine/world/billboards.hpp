// Billboards: sprites and grates, as the upright rectangles that an eye or a light sees.
#pragma once

#include "core/linear.hpp"
#include "world/world.hpp"

namespace lintel {

struct Billboard {
    Segment base; ///< From its left to its right.
    Range heights;
    Box texture; ///< In repeats, from its top left to its bottom right.

    /// Counter-clockwise from its bottom left.
    [[nodiscard]] Vec3 corner(int i) const {
        return with_z(i == 1 || i == 2 ? base.b : base.a, i >= 2 ? heights.high : heights.low);
    }
    [[nodiscard]] Ball ball() const {
        return {(corner(0) + corner(2)) * 0.5, length(corner(2) - corner(0)) / 2};
    }
    [[nodiscard]] Vec2 uv(int i) const {
        return {(i == 1 || i == 2 ? texture.high : texture.low).x,
                (i >= 2 ? texture.low : texture.high).y};
    }
};

/// The frame and the rotation that the eye sees.
MaterialIndex picture_of(const Sprite& sprite, const Transform& to_eye, double seconds);

/// In the eye's frame, square to its x. `size` and `drop` are the picture's.
Billboard billboard_of_sprite(Vec2 size, double drop, const Transform& to_eye);

/// The part of a sprite that a level floor at that height would hide, drawn in toward the eye until
/// it is clear of the floor. It covers the same pixels. Both are in the eye's frame.
std::optional<Billboard> part_under_floor(const Billboard& sprite, double floor);

/// How far up and down the grate in an open side reaches, whichever of its faces shows it.
Range heights_of_grate(const World& world, SideIndex index);

/// `to_eye` starts from the side's sector. `spare` is a fraction of its width to add at each end.
Billboard billboard_of_grate(const World& world, SideIndex index, const Transform& to_eye,
                             double spare);

} // namespace lintel
