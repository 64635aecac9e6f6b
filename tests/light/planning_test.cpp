// The work of planning a frame's light, where portals multiply it.
#include "light/stage.hpp"

#include "render/lit/exposure_planner.hpp"
#include "visibility/sweep.hpp"

namespace lintel::test {

TEST_CASE("between tiny portals, only so many images of a sector meet every image of a light") {
    Sketch sketch;
    sketch.room({0, 0}, {1, 64});
    sketch.portal(sketch.side(1, {1, 0}, {1, 64}), sketch.side(1, {0, 0}, {0, 64}));
    sketch.map.lights = {lamp_at(1, {0.5, 32, 40}, 0xffffff, 65536)};
    sketch.map.lights[0].dynamic = true;
    const LoadedLevel level = level_of(sketch.map);
    const Scene scene = scene_of(level, {{SectorIndex{0}, {0.5, 32, 41}}});
    const Lens lens{64, 64, 32, 32};
    ExposurePlanner planner(1, instruction_sets().front());
    const auto exposures = [&] { return planner.expose_sector(SectorIndex{0}, {}, false).count; };

    planner.start(scene, lens);
    const std::size_t first = exposures();
    CHECK(first > 100);
    for (int image = 0; image < portal_budget; ++image) {
        exposures();
    }
    CHECK(exposures() == 0);
    planner.start(scene, lens);
    CHECK(exposures() == first);
}

} // namespace lintel::test
