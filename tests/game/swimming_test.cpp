// Wading, swimming and splashing.
#include "core/angle.hpp"
#include "support/playing.hpp"

#include <doctest/doctest.h>

namespace lintel::test {
namespace {

/// A bank, shallows, the deep end and a bank again. The water is 8 under the banks.
Map lido() {
    Map map = row_of_rooms(4).map;
    for (const auto& [index, floor] : {std::pair{1, -24.0}, std::pair{2, -200.0}}) {
        map.sectors[slot(index)].floor.z = floor;
        map.sectors[slot(index)].water = {.z = -8};
    }
    return map;
}

TEST_CASE("wading is slower, and a swimmer floats with its eyes out, dives, rises and climbs out") {
    Playing game(lido(), {300, 128});
    CHECK(game.run(10, {.forward = 1}).x == doctest::Approx(300 + 50 * (1 - 0.75 * 16 / 56)));
    game.run(80, {.forward = 1});
    const double afloat = game.run(180).z;
    CHECK(afloat == doctest::Approx(-8 - floating_fraction * player_height).epsilon(0.01));
    CHECK(viewpoint_of(game.player).eye.position.z > -8);
    CHECK(game.run(40, {.crouch = true}).z < afloat - 60);
    CHECK(game.run(120, {.crouch = true}).z == -200);
    CHECK(game.run(400).z == doctest::Approx(afloat).epsilon(0.01));

    game.player.pitch = -60;
    CHECK(game.run(30, {.forward = 1}).z < afloat - 30);
    game.player.pitch = 0;
    CHECK(game.run(200, {.forward = 1}).x == doctest::Approx(768 - player_radius));
    game.run(30, {.forward = 1, .jump = true});
    CHECK(game.run(60).z == 0);
}

TEST_CASE("twins swim alike, and their shots splash alike, where the line meets the surface") {
    for (int seed = 0; seed < effort(8); ++seed) {
        Random random(slot(seed));
        TwinGames games(lido(), random, {200, 128});

        games.whole.player.pitch = games.cut.player.pitch = -angle_of({400, 49});
        games.run(1, {.fire = true});
        for (const Playing* const game : {&games.whole, &games.cut}) {
            const auto splash =
                std::ranges::find(game->play.events.noises, "splash", &Noise::sound);
            REQUIRE(splash != game->play.events.noises.end());
            const Place expected{SectorIndex{2}, {600, 128, -8}};
            CHECK(
                length(splash->place.position -
                       (game == &games.whole ? expected : games.twins.in_cut(expected)).position) <
                0.01);
        }
        CHECK(games.whole.world.particles().in(SectorIndex{2}).size() >= 24);
        for (int leg = 0; leg < 12; ++leg) {
            games.run(25, {.forward = 1,
                           .turn = random.between(-1, 1),
                           .look = random.between(-1, 1),
                           .jump = random.chance(0.2),
                           .crouch = random.chance(0.3)});
            CHECK(games.gap() < 0.01);
        }
    }
}

} // namespace
} // namespace lintel::test
