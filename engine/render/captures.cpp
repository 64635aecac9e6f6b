// Renders cube maps for reflective materials from markers in the level. All are rendered before any
// is stored, so that their order does not matter.
#include "render/captures.hpp"
#include "common/appearance.hpp"
#include "core/angle.hpp"

#include <map>

namespace lintel {

Image capture_cube(FrameRenderer& renderer, Scene scene, int side) {
    constexpr std::array<Vec2, cube_faces> yaws_and_pitches{
        {{0, 0}, {180, 0}, {90, 90}, {90, -90}, {90, 0}, {270, 0}}};
    const Sector& sector = scene.world.sector(scene.viewpoint.eye.sector);
    Image cube(side, 6 * side);
    scene.projection = {};
    for (std::size_t face = 0; face < cube_faces; ++face) {
        scene.viewpoint.yaw = angle_of(sector.east) + yaws_and_pitches[face].x;
        scene.viewpoint.pitch = yaws_and_pitches[face].y;
        renderer.draw(scene,
                      {{cube.canvas().row(static_cast<int>(face) * side), side, side, side}});
    }
    for (Pixel& pixel : cube.pixels) {
        pixel |= opaque;
    }
    return cube;
}

void capture_surroundings(const World& world, const Lighting& lighting, Materials& materials,
                          int threads,
                          FunctionRef<std::optional<Place>(const std::string& marker)> place_of) {
    std::optional<FrameRenderer> renderer;
    std::map<MaterialIndex, Image> cubes;
    for (const Material& material : materials.all()) {
        const std::optional<MaterialParameters>& parameters = material.parameters;
        if (!parameters || parameters->capture.empty() ||
            parameters->environment != Environment::cube ||
            cubes.contains(parameters->surroundings)) {
            continue;
        }
        if (const std::optional<Place> place = place_of(parameters->capture)) {
            const Scene scene{
                world, materials, {.eye = *place, .size = world.sector(place->sector).scale},
                {},    true,      &lighting};
            cubes[parameters->surroundings] =
                capture_cube(renderer ? *renderer : renderer.emplace(threads), scene,
                             materials[parameters->surroundings].mipmaps[0].width);
        }
    }
    for (auto& [index, cube] : cubes) {
        materials.repaint(index, std::move(cube));
    }
}

} // namespace lintel
