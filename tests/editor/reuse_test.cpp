// Copying things and walls, groups, linked copies and prefabs.
#include "support/editor_fixture.hpp"

#include "document/edits/groups.hpp"
#include "map/sector_file.hpp"
#include "support/playing.hpp"
#include "tools/pick.hpp"

namespace lintel::test {
namespace {

struct Market : EditorFixture {
    Market() : EditorFixture(edit::empty_map()) { rectangle({-512, -512}, {512, 512}); }

    void place(const std::string& name, Vec2 at) {
        choose(name);
        click(at);
    }

    /// A raised block from (0, 0) to (64, 64) whose west face lowers it, with a crate on it.
    void build_booth() {
        rectangle({0, 0}, {64, 64});
        set("floor.z", "32");
        set("tag", "block");
        keys({"L"});
        click({-3, 32});
        set("trigger", "lift");
        set("trigger.1.target", "block");
        place("crate", {48, 48});
        keys({"S"});
        click({16, 16});
    }

    [[nodiscard]] std::set<std::pair<double, double>> thing_places() const {
        std::set<std::pair<double, double>> places;
        for (const MapThing& thing : map().things) {
            places.emplace(thing.at.x, thing.at.y);
        }
        return places;
    }

    void look(Vec2 pixel) {
        editor.catch_up();
        editor.focus = edit::Focus::scene;
        Image picture(320, 200);
        editor.draw_scene(picture.canvas(), pixel);
    }
};

TEST_CASE("things of any kind are copied, turned and pasted on whatever floor is there") {
    Market market;
    market.rectangle({256, -256}, {448, 0});
    market.set("floor.z", "40");
    market.place("drone", {0, 0});
    market.set("thing.health", "7");
    market.keys({"B"});
    market.click({64, 0});
    market.set("light.at.z", "50");
    market.keys({"T"});
    market.drag({-40, -40}, {100, 40});
    market.context.selection.things.erase({&edit::start_kind(), 0});
    market.keys({"Ctrl+D", ","});
    market.click({352, -128});
    REQUIRE(market.map().things.size() == 2);
    CHECK(market.map().things[1].at == Vec2{352, -160});
    CHECK(market.map().things[1].yaw == 90);
    CHECK(market.map().things[1].health == 7);
    CHECK(market.map().lights.at(1).z == 90);
    CHECK(market.context.selection.things.size() == 2);

    market.keys({"Ctrl+V"});
    market.click({2000, 0});
    CHECK(market.context.notice.is_refusal);
    market.keys({"Escape", "Ctrl+X"});
    CHECK(market.map().things.size() + market.map().lights.size() == 2);
}

TEST_CASE("in 3D a thing is copied to the floor that is pointed at, and a material still is too") {
    Market market;
    market.place("crate", {-128, 128});
    REQUIRE((market.editor.catch_up(), market.editor.preview.stand_at({SectorId{1}, {0, 0}, 0})));
    market.look({160, 140});
    market.keys({"Ctrl+C", "Ctrl+V"});
    REQUIRE(market.map().things.size() == 2);

    // The eye is 41 high, and the pixel is a quarter of the way from the horizon to 45 degrees
    // down.
    CHECK(length(market.map().things[1].at - Vec2{41 * 160 / 40.5, 0}) < 3);
    market.keys({"Escape", "Escape"});
    market.look({20, 100});
    market.keys({"Ctrl+C"});

    market.look({20, 190});
    market.keys({"Ctrl+V"});

    CHECK(market.map().sectors[0].floor.material == "brick");

    // A room that is still selected on the plan is not what is pointed at.
    market.context.select({.sectors = {SectorId{1}}});
    market.look({160, 130});
    market.editor.scene.move(Vec2{160, 130}, false);
    market.keys({"Ctrl+C"});
    CHECK(market.context.notice.text == "Copied 1 thing.");
    const std::string before = market.text();
    market.context.select({.sectors = {SectorId{1}}});
    market.keys({"Ctrl+D"});
    CHECK(market.text() == before);
}

TEST_CASE(
    "a wall is pasted with its look and its door, and properties go to others of their kind") {
    Market market;
    market.rectangle({0, 0}, {128, 128});
    market.rectangle({256, 0}, {384, 128});
    market.keys({"K"});
    market.click({3, 64});
    market.option("red");
    market.set("side.material", "stone");
    market.keys({"L", "Ctrl+C"});
    market.click({259, 64});
    market.keys({"Ctrl+Shift+V"});
    REQUIRE(market.map().doors.size() == 2);
    CHECK(market.map().doors[1].key == "red");

    market.keys({"Ctrl+V"});
    market.click({-256, 64});
    CHECK(market.sector_at({-300, 0}).walls.size() == 1);
    CHECK(std::ranges::count(market.map().sides, "stone", &MapSide::material) == 3);
    CHECK(market.context.notice.text.find("without 1 door") != std::string::npos);
}

TEST_CASE("a group is selected and moved as one, opened by a double click, locked and hidden") {
    Market market;
    market.build_booth();
    market.place("crate", {128, 32});
    market.context.select(
        {.sectors = {market.sector_at({16, 16}).id}, .things = {{&edit::thing_kind(), 1}}});
    market.keys({"Ctrl+G", "Escape", "Escape", "S"});
    market.drag({16, 16}, {16, 144});
    CHECK(market.thing_places() == std::set<std::pair<double, double>>{{48, 176}, {128, 160}});
    market.double_click({16, 144});
    CHECK(market.context.selection.size() == 1);

    market.keys({"Escape"});
    market.click({16, 144});
    market.keys({"Ctrl+L"});
    const std::string locked = market.text();
    market.click({16, 144});
    CHECK(market.context.selection.is_empty());
    market.rectangle({32, 96}, {96, 160});
    CHECK(market.context.notice.text.find("locked") != std::string::npos);
    CHECK(market.text() == locked);
    market.keys({"S"});
    market.click({-200, 0});
    CHECK(market.set("material", "stone"));

    market.keys({"Ctrl+Shift+H"});
    market.click({16, 144});
    market.keys({"Ctrl+H"});
    CHECK(edit::sector_at(market.context, {16, 144}) == SectorIndex::none);
    market.editor.catch_up();
    CHECK(market.context.analysis->object_of({&edit::thing_kind(), 1}) == nullptr);
    CHECK(level_of(map_of(market.text())).world.level().things.size() == 2);
}

TEST_CASE("linked copies change together, turned or mirrored, and each works its own lift") {
    Market market;
    market.build_booth();
    market.keys({"Ctrl+Shift+D"});
    market.click({288, 32});
    market.keys({"H"});
    market.click({32, 288});
    REQUIRE(market.map().editor_groups.size() == 3);
    const std::string tag = market.sector_at({288, 32}).tags.at(0);

    market.keys({"T"});
    market.context.grid.size = 16;
    market.double_click({48, 48});
    market.drag({48, 48}, {48, 16});
    CHECK(market.thing_places() ==
          std::set<std::pair<double, double>>{{48, 16}, {304, 16}, {16, 272}});
    CHECK(market.context.selection.things.begin()
              ->kind->placement(market.map(), market.context.selection.things.begin()->index)
              .at == Vec2{48, 16});
    market.keys({"L"});

    market.drag({288, 61}, {288, 29});
    CHECK(market.area_at({16, 16}) == 64 * 32);
    CHECK(market.area_at({16, 272}) == 64 * 32);
    CHECK(market.sector_at({16, 48}).id == SectorId{1});
    CHECK(market.sector_at({288, 16}).tags == std::vector{tag});
    CHECK(market.sector_at({16, 16}).tags == std::vector<std::string>{"block"});
    CHECK(market.map().triggers.size() == 3);
    CHECK(market.findings().empty());

    Playing game(market.map(), {216, 16});
    game.tap({.use = true});
    game.run(30);
    CHECK(game.sector(number_of(market.sector_at({288, 16}).id)).floor.z == doctest::Approx(0));
    CHECK(game.sector(number_of(market.sector_at({16, 16}).id)).floor.z == 32);

    market.keys({"S"});
    market.drag({272, 16}, {272, -112});
    CHECK(market.area_at({16, 16}) == 64 * 32);
    market.command("Unlink");
    market.set("floor.z", "8");
    CHECK(market.sector_at({16, 16}).floor.z == 32);
}

TEST_CASE("each linked copy has its own portals, and keeps those that lead out of it") {
    Market market;
    market.rectangle({1024, 0}, {1152, 128});
    market.connect({1027, 64}, {1149, 64});
    market.keys({"S"});
    market.click({1088, 64});
    market.keys({"Ctrl+Shift+D"});
    market.click({1088, 320});
    market.rectangle({1536, 0}, {1664, 128});
    market.connect({1088, 381}, {1600, 3});
    REQUIRE(market.map().portals.size() == 3);

    market.keys({"S"});
    market.click({1088, 64});
    REQUIRE(market.set("light", "99"));
    CHECK(market.sector_at({1088, 320}).light == 99);
    CHECK(market.map().portals.size() == 3);
    CHECK(market.walk({1088, 320}, 0, 60).y == doctest::Approx(320));
    CHECK(market.walk({1088, 320}, 90, 40).x == doctest::Approx(1600));

    const std::string whole = market.text();
    market.keys({"L"});
    market.click({1088, 125});
    market.keys({"A"});
    market.click({1088, 176});
    CHECK(market.context.notice.text.find("portal") != std::string::npos);
    market.keys({"Escape"});
    CHECK(market.text() == whole);
}

TEST_CASE("a prefab is saved with its images, opens as a map, and stands on the floor of another") {
    Market market;
    std::filesystem::copy(source_dir() / "tests/format-1/stripes.png",
                          market.folder / "stripes.png");
    market.keys({"Ctrl+T"});
    market.give_path(market.folder / "stripes.png");
    market.build_booth();
    market.set("floor.material", "stripes");
    const Folder shelf;
    market.keys({"Ctrl+Shift+P"});
    market.give_path(shelf / "Booth");
    const Log log;
    CHECK(load_level({shelf / "Booth.prefab.sectors"}, log.report));
    CHECK(log.text() == "");

    Market other;
    other.set("floor.z", "100");
    other.set("ceiling.z", "400");
    other.keys({"Shift+B"});
    other.command("Place a prefab from a file...");
    other.give_path(shelf / "Booth.prefab.sectors");
    other.click({32, 32});
    other.click({288, 32});
    CHECK(other.sector_at({288, 32}).floor.z == 132);
    CHECK(other.sector_at({288, 32}).ceiling.z == 400);
    CHECK(other.map().slabs.size() == 3);
    CHECK(other.sector_at({288, 32}).tags != other.sector_at({32, 32}).tags);
    CHECK(other.map().materials.size() == 1);
    other.keys({"Ctrl+S"});
    CHECK(other.findings().empty());
    CHECK(std::filesystem::exists(other.folder / "map_images/stripes.png"));

    put_file(shelf / "bad.prefab.sectors", "format = 1\n[[sector\n");
    other.command("Place a prefab from a file...");
    other.give_path(shelf / "bad.prefab.sectors");
    CHECK(other.context.notice.text.find("bad.prefab.sectors:2") != std::string::npos);
}

TEST_CASE("format 1: a prefab, with every key of a group") {
    const std::filesystem::path sample = source_dir() / "tests/format-1/stall.prefab.sectors";
    const std::string text = contents_of(sample);
    CHECK(format_map(map_of(text)) == text.substr(text.find('\n') + 1));
    Market market;
    market.command("Place a prefab from a file...");
    market.give_path(sample);
    market.click({256, 256});
    const Map& map = market.map();
    CHECK(market.sector_at({256, 256}).floor.z == 24);
    CHECK(map.things.size() + map.lights.size() + map.decals.size() + map.emitters.size() +
              map.cameras.size() + map.markers.size() ==
          6);
    CHECK(map.editor_groups.at(0).link == "stall");
}

TEST_CASE(
    "comments stay with things that are moved, copied and deleted, and with walls that are cut") {
    EditorFixture fixture;
    put_file(fixture.folder / "map.sectors", R"(format = 1
start = { at = [200, 200] }
vertices = { 1 = [0, 0], 2 = [256, 0], 3 = [256, 256], 4 = [0, 256] }
# The hall.
[[sector]]
id = 1
outline = [1, 2, 3, 4]
floor = { z = 0, material = "tile" }
ceiling = { z = 128, material = "plaster" }
material = "brick"
# The south wall.
[[side]]
sector = 1
wall = [1, 2]
material = "stone"
# The guard.
[[thing]]
kind = "drone"
at = [64, 64]
# The loot.
[[thing]]
at = [128, 64]
mesh = "crate"
)");
    fixture.editor.files.open(fixture.folder / "map.sectors");
    fixture.context.camera.zoom = 1;
    fixture.keys({"T"});
    fixture.click({64, 64});
    fixture.keys({"Delete"});
    fixture.drag({128, 64}, {128, 128});
    fixture.keys({"Ctrl+D"});
    fixture.click({32, 192});
    fixture.keys({"L"});
    fixture.double_click({128, 3});
    fixture.keys({"Ctrl+S"});
    const std::string saved = contents_of(fixture.folder / "map.sectors");
    CHECK(saved.find("# The loot.\n[[thing]]\nsector = 1\nat = [128, 128]") != std::string::npos);
    CHECK(saved.find("# The south wall.\n[[side]]") != std::string::npos);
    CHECK(saved.find("# The hall.\n[[sector]]") != std::string::npos);
    CHECK(saved.find("guard") == std::string::npos);
}

} // namespace
} // namespace lintel::test
