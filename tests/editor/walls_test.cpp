// Lines that come to part two sectors, and the walls of Doom maps under the editor's hands.
#include "support/editor_fixture.hpp"

#include "document/edits/wall_parts.hpp"

namespace lintel::test {
namespace {

TEST_CASE("a texture that is aligned across a portal's step meets its neighbour's, at any height") {
    for (const int far_floor : {0, 500}) {
        Map map = map_of(fmt::format(R"(format = 1
            start = {{ at = [64, 64] }}
            portal = [{{ a = {{ sector = 1, wall = [2, 3] }}, b = {{ sector = 2, wall = [8, 5] }}, floor_step = 24 }}]
            side = [{{ sector = 1, wall = [2, 3], lower = {{ anchor = "opening" }} }}]
            [vertices]
            1 = [0, 0]
            2 = [128, 0]
            3 = [128, 128]
            4 = [0, 128]
            5 = [512, 0]
            6 = [640, 0]
            7 = [640, 128]
            8 = [512, 128]
            [[sector]]
            id = 1
            outline = [1, 2, 3, 4]
            floor = {{ z = 0, material = "tile" }}
            ceiling = {{ z = 128, material = "tile" }}
            material = "brick"
            [[sector]]
            id = 2
            outline = [5, 6, 7, 8]
            floor = {{ z = {}, material = "tile" }}
            ceiling = {{ z = {}, material = "tile" }}
            material = "brick")",
                                     far_floor, far_floor + 104));
        const edit::Plan plan(map);
        const edit::SurfaceRef south{SectorId{1}, Part::middle, {VertexId{1}, VertexId{2}}};
        edit::align_textures(map, plan, level_of(map).materials, south);

        const LoadedLevel level = level_of(map);
        const auto start_of = [&](Wall wall, WallPart part) {
            const SideIndex side = plan.topology().find(wall);
            return level.world.anchor_of(side, part) +
                   level.world.detail(side).parts[slot(part)].offset.y;
        };
        const double gap = start_of({VertexId{2}, VertexId{3}}, WallPart::lower) -
                           start_of(south.wall, WallPart::middle);
        CHECK(std::remainder(gap, 128) == 0);
    }
}

TEST_CASE("radial lines, drawn one at a time across a ring, all open") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {512, 512});
    fixture.rectangle({192, 192}, {320, 320});
    fixture.keys({"Delete"});
    fixture.lines({{256, 0}, {256, 192}});
    CHECK(fixture.walk({64, 96}, 0, 120).x < 256);
    fixture.lines({{256, 320}, {256, 512}});
    CHECK(fixture.walk({64, 96}, 0, 120).x > 480);
    CHECK(fixture.walk({64, 416}, 0, 120).x > 480);
}

TEST_CASE("a free-standing line opens once it parts two sectors, however that comes about") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {512, 256});
    fixture.lines({{256, 0}, {256, 192}});
    REQUIRE(fixture.walk({64, 96}, 0, 120).x < 256);
    bool opens = true;
    SUBCASE("it is drawn on") {
        fixture.lines({{256, 192}, {256, 256}});
    }
    SUBCASE("its end is dragged to a wall") {
        fixture.keys({"V"});
        fixture.drag({256, 192}, {256, 256});
    }
    SUBCASE("a wall is dragged to its end") {
        fixture.keys({"L"});
        fixture.drag({64, 254}, {64, 190});
    }
    SUBCASE("a shape closes the gap") {
        fixture.rectangle({224, 192}, {288, 256});
    }
    SUBCASE("a paste closes it") {
        fixture.rectangle({1024, 0}, {1088, 64});
        fixture.keys({"Ctrl+D"});
        fixture.click({256, 224});
    }
    SUBCASE("but not one that was made solid by hand") {
        fixture.keys({"L"});
        fixture.click({254, 96});
        REQUIRE(fixture.set("side.solid", "Yes"));
        fixture.lines({{256, 192}, {256, 256}});
        opens = false;
    }
    CHECK(fixture.sector_at({64, 96}).id != fixture.sector_at({448, 96}).id);
    CHECK((fixture.walk({64, 96}, 0, 120).x > 480) == opens);
}

/// What each part of a wall that is in sight shows, for the sides that pass the test.
std::multiset<std::string> faces_in_sight(const edit::Plan& plan,
                                          FunctionRef<bool(SideIndex)> test) {
    std::multiset<std::string> materials;
    for (const TopologySide& side : plan.topology().sides()) {
        const SideIndex index = plan.index_of(side);
        for (const WallPart part :
             test(index) ? parts_in_sight(plan, index) : std::vector<WallPart>{}) {
            materials.insert(
                material_of(plan, {plan.ref(index).sector,
                                   static_cast<Part>(slot(Part::upper) + slot(part)), side.wall}));
        }
    }
    return materials;
}

TEST_CASE("on a Doom map, Walls and a side's Material show, and new steps and walls have faces") {
    EditorFixture fixture;
    REQUIRE(fixture.editor.files.open_now(freedoom("freedoom2"), {"MAP01"}, Log().report));
    const auto gaps = [&] {
        return faces_in_sight(fixture.context.plan(), [](SideIndex) { return true; }).count("none");
    };
    const std::size_t gaps_at_first = gaps();

    fixture.context.select({.sectors = {SectorId{1}}});
    REQUIRE(fixture.set("material", "#ff00ff"));
    const std::multiset<std::string> walls =
        faces_in_sight(fixture.context.plan(), [&](SideIndex side) {
            return fixture.context.plan().ref(side).sector == SectorId{1};
        });
    CHECK(walls.count("#ff00ff") == std::max<std::size_t>(walls.size(), 1));

    const SideIndex last =
        fixture.context.plan().index_of(fixture.context.plan().topology().sides().back());
    fixture.context.select({.sides = {fixture.context.plan().ref(last)}});
    REQUIRE(fixture.set("side.solid", "Yes"));
    REQUIRE(fixture.set("side.material", "#00ffff"));
    CHECK(faces_in_sight(fixture.context.plan(), [&](SideIndex side) { return side == last; }) ==
          std::multiset<std::string>{"#00ffff"});

    // A new lift will uncover the sides of its shaft.
    fixture.context.select({.sectors = {SectorId{1}}});
    REQUIRE(fixture.set("trigger", "lift"));
    for (const MapSide& side : fixture.map().sides) {
        const SideIndex index = fixture.context.plan().topology().find(side.where);
        if (side.where.sector == SectorId{1} && fixture.context.plan().is_opening(index)) {
            CHECK(material_of(fixture.context.plan(),
                              {SectorId{1}, Part::lower, side.where.wall}) != "none");
        }
    }

    fixture.context.select({.sectors = {SectorId{69}}});
    for (const auto& [key, value] :
         {std::pair("floor.z", "++16"), {"floor.z", "--48"}, {"ceiling.z", "--24"}}) {
        REQUIRE(fixture.set(key, value));
        CHECK(gaps() <= gaps_at_first);
    }
    fixture.keys({"Ctrl+X"});
    CHECK(gaps() <= gaps_at_first);
    fixture.keys({"Ctrl+V"});
    fixture.click({20000, 0});
    CHECK(gaps() <= gaps_at_first);
}

TEST_CASE("Walls leaves a poster and a wall that is left out, and a split leaves that out too") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.style(sketch.side(1, {0, 0}, {256, 0})).material = "hazard";
    sketch.style(sketch.side(1, {256, 0}, {256, 256})).material = "none";
    sketch.map.start.at = Vec2{9, 9};
    EditorFixture fixture(sketch.map);
    fixture.keys({"S", "Ctrl+A"});
    REQUIRE(fixture.set("material", "wood"));
    fixture.keys({"L"});
    fixture.double_click({254, 128});
    CHECK(faces_in_sight(fixture.context.plan(), [](SideIndex) { return true; }) ==
          std::multiset<std::string>{"hazard", "none", "none", "wood", "wood"});
}

} // namespace
} // namespace lintel::test
