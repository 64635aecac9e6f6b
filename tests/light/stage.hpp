// Small dark maps for the tests of light.
#pragma once

#include "support/shadow_rays.hpp"

namespace lintel::test {

constexpr Pixel pure_red = 0xff0000;
constexpr Pixel pure_green = 0x00ff00;
constexpr Pixel pure_blue = 0x0000ff;

/// Takes away all ambient light, and the bounce.
inline Map darkened(Map map) {
    for (MapSector& sector : map.sectors) {
        sector.light = sector.floor.light = sector.ceiling.light = 0;
    }
    for (MapSide& side : map.sides) {
        side.light = 0;
    }
    map.contrast = 0;
    map.falloff = Falloff::none;
    map.bake = {4, 0};
    return map;
}

inline MapLight lamp_at(int sector, Vec3 at, Pixel color = 0xffffff, double radius = 700) {
    return {.sector = SectorId{sector},
            .at = at.xy(),
            .z = at.z,
            .radius = radius,
            .color = color,
            .size = 1};
}

/// Rooms 1 and 2 are 256 square, side by side, with a door between them that is half open.
inline Sketch rooms_with_a_door() {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.room({256, 0}, {512, 256});
    sketch.map.doors.push_back({.where = sketch.side(1, {256, 0}, {256, 256}),
                                .frame = "arch",
                                .width = 112,
                                .height = 112,
                                .material = "#808080",
                                .trim = "#606060",
                                .display = false,
                                .open = 0.5});
    return sketch;
}

/// The light on the floor at a point, as a channel of a picture has it: 128 is full light.
inline Pixel light_on_floor(const LoadedLevel& level, int sector, Vec2 at,
                            Shadows shadows = Shadows::map) {
    const SectorIndex index = level.world.find(SectorId{sector});
    const Viewpoint view{{index, with_z(at, level.world.sector(index).floor.z + 2)}, 0, -89};
    return shoot(light_alone(scene_of(level, view, {10}), shadows), 9, 9).color.at(4, 4);
}

} // namespace lintel::test
