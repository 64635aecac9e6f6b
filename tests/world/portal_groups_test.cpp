// The search over portals alone, against the flood that it stands in for.
#include "world/portal_groups.hpp"

#include "support/random_map.hpp"
#include "support/support.hpp"
#include "world/open_flats.hpp"

namespace lintel::test {

TEST_CASE("the images that portal groups list include the nearest that can be seen") {
    constexpr double range = 900;
    Random random(4);
    int through_portals = 0;
    for (int round = 0; round < effort(24); ++round) {
        CAPTURE(round);
        const LoadedLevel level =
            level_of(random_map(random, {.slabs = round % 2 == 0, .flats = round % 3 == 0}));
        const World& world = level.world;
        const PortalGroups groups(world);
        for (int pair = 0; pair < 150; ++pair) {
            const Place from = settle(world, random_place(random, world)).place;
            const Place to = settle(world, random_place(random, world)).place;
            const auto seen = bearing_of(world, from, sectors_near(world, from, range), to, range);
            const auto listed = seen ? groups.images(from, to, range) : std::nullopt;
            if (seen && listed) {
                CHECK(std::ranges::any_of(*listed, [&](const Transform& image) {
                    return is_alike(image, seen->transform);
                }));
                through_portals += is_alike(seen->transform, {}) ? 0 : 1;
            }
        }
    }
    CHECK(through_portals > effort(24));
}

} // namespace lintel::test
