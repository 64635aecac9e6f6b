// Recordings: written as they are played, with their map's name and their hot reloads.
#include "campaign/recorder.hpp"
#include "map/sector_file.hpp"
#include "support/editor_fixture.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

TEST_CASE("after every tick a recording's file holds all of it, and the old one is kept") {
    const Folder folder;
    const Log log;
    const std::string old = "# Mine.\nformat = 1\n";
    put_file(folder / "a.replay", old);
    Recorder recorder(folder / "a.replay", {.map = {"m.sectors", "", "1"}}, log.report);
    for (int tick = 0; tick < 150; ++tick) {
        recorder.record({.forward = 1, .turn = tick > 120 ? 0.1 * tick : 0}, log.report);
        REQUIRE(contents_of(folder / "a.replay") == format_replay(recorder.replay()));
    }
    CHECK(recorder.replay().steps.size() == 30);
    CHECK(recorder.finish(log.report));
    CHECK(contents_of(folder / "a.replay.bak1") == old);
    CHECK(contents_of(folder / "a.replay.original") == old);

    std::filesystem::remove(folder / "a.replay");
    CHECK(recorder.finish(log.report));
    CHECK(contents_of(folder / "a.replay") == format_replay(recorder.replay()));
    CHECK(!log.report.has_errors());
}

TEST_CASE("a replay warns of another map or a changed one, but not of a new name or comment") {
    const Folder folder;
    Map map = row_of_rooms(1).map;
    map.start.at = {64, 64};
    put_file(folder / "a.sectors", format_map(map));
    const Replay replay{.map = identify_map(folder / "a.sectors", {})};
    const auto warning = [&](const Replay& played, const std::string& name,
                             const std::string& text) {
        const Log log;
        put_file(folder / name, text);
        warn_of_wrong_map(played, folder / name, {}, log.report);
        return log.text();
    };
    CHECK(warning(replay, "b.sectors", "# A copy.\n" + format_map(map)) == "");
    map.sectors[0].floor.z = 8;
    CHECK(warning(replay, "a.sectors", format_map(map)).find("has changed") != std::string::npos);
    CHECK(warning(replay, "b.sectors", format_map(map)).find(R"(is for "a.sectors")") !=
          std::string::npos);
    CHECK(warning({}, "b.sectors", format_map(map)) == "");

    put_file(folder / "caf\xe9.sectors", format_map(map));
    const Replay latin{.map = identify_map(folder / "caf\xe9.sectors", {})};
    CHECK(!need(parse_replay(format_replay(latin), Log().report)).map.hash.empty());
}

TEST_CASE("a replay starts the level afresh where its recording was hot reloaded") {
    Sketch sketch = row_of_rooms(1);
    sketch.map.start.at = {64, 64};
    sketch.map.sectors[0].tags = {"lift"};
    sketch.map.triggers = {{.name = "go",
                            .on = Activation::start,
                            .action = TriggerAction::floor,
                            .target = "lift",
                            .by = 60}};
    const auto load = [&](const MapAddress&, const Report&) { return level_of(sketch.map); };
    Campaign live(level_of(sketch.map), {SectorIndex{0}, {64, 64}}, {}, load);
    Campaign played(level_of(sketch.map), {SectorIndex{0}, {64, 64}}, {}, load);
    for (int tick = 0; tick < 60; ++tick) {
        if (tick == 30) {
            live.replace(level_of(sketch.map));
        }
        live.advance({.forward = 0.3});
        played.advance({.forward = 0.3, .reload = tick == 30});
        REQUIRE(live.play().player.body == played.play().player.body);
    }
    CHECK(played.play().player.body.feet.position.z == doctest::Approx(35));
}

} // namespace
} // namespace lintel::test
