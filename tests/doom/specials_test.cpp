// Doom's line specials, at work in Freedoom.
#include "campaign/replay.hpp"
#include "game/triggers.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

TEST_CASE("every one of Freedoom's special lines works") {
    const int stride = (100 + effort(100) - 1) / effort(100);
    int lines = 0;
    int maps = 0;
    for (const char* const name : {"freedoom1", "freedoom2", "freedm"}) {
        for (const std::string& map : need(maps_in(freedoom(name)))) {
            if (maps++ % stride == 0) {
                const SpecialCounts counts =
                    need(import_doom_map(freedoom(name), {map}, Log().report)).specials;
                CHECK_MESSAGE(counts.working == counts.total, name, " ", map);
                lines += counts.total;
            }
        }
    }
    MESSAGE(lines, " special lines");
    CHECK(lines > 100);
}

TEST_CASE("with every trigger of a Freedoom map fired, it runs on, and moves as its twin does") {
    Random random(17);
    MapSource source = freedoom_source("freedoom1", "E1M3");
    std::erase_if(source.map.triggers, [](const MapTrigger& trigger) {
        return trigger.to.number || trigger.action == TriggerAction::teleport;
    });
    const Twins twins = make_twins(source, random, {}, Half::random, Resizing::never);
    Playing whole(twins.whole, player_at(twins.whole, StartRequest{}));
    Playing cut(twins.cut, twins.in_cut(whole.player));
    for (Playing* const game : {&whole, &cut}) {
        for (const MapSide& side : source.map.sides) {
            fire(game->play, side.fires, std::nullopt);
        }
        game->run(100);
    }
    int moved = 0;
    for (int i = 0; i < count_of(whole.world.sectors()); ++i) {
        const SectorIndex sector{i};
        const double lift = twins.frame_of(sector).offset.z;
        const Sector& now = whole.world.sector(sector);
        REQUIRE(cut.world.sector(sector).floor.z - lift == doctest::Approx(now.floor.z));
        REQUIRE(cut.world.sector(sector).ceiling.z - lift == doctest::Approx(now.ceiling.z));
        moved += now.floor.z != twins.whole.world.sector(sector).floor.z ? 1 : 0;
    }
    CHECK(moved > 3);
}

} // namespace
} // namespace lintel::test
