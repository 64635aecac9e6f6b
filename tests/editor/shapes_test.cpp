// Arcs, stairs, gradients, slopes, roofs, insets and arches, made by their gestures and then
// walked.
#include "support/editor_fixture.hpp"

#include "core/angle.hpp"
#include "document/edits/slabs.hpp"
#include "support/playing.hpp"
#include "tools/pick.hpp"

#include <numbers>

namespace lintel::test {
namespace {

struct Yard : EditorFixture {
    Yard() {
        rectangle({-512, -512}, {512, 512});
        set("ceiling.z", "256");
    }

    [[nodiscard]] std::size_t actions() const { return context.document.position(); }

    [[nodiscard]] double height_of(MapFlat MapSector::* flat, Vec2 at) const {
        return height_at(map(), sector_at(at), sector_at(at).*flat, at);
    }

    /// The heights between which there is room at a point.
    [[nodiscard]] std::vector<double> rooms_at(Vec2 at) const {
        std::vector<double> heights;
        for (const edit::Storey& storey :
             storeys_in(context.plan(), edit::sector_at(context, at), at)) {
            heights.insert(heights.end(),
                           {std::round(storey.heights.low), std::round(storey.heights.high)});
        }
        return heights;
    }

    /// A house of 256 square under the sky, with walls 16 thick and 192 high.
    void build_walls() {
        set("ceiling.material", "sky");
        rectangle({0, 0}, {256, 256});
        keys({"Shift+I"});
        click({16, 128});
        type("Wall height", "192");
    }
};

/// Steers toward each point in turn, and gives where the feet end up.
Vec3 follow(Playing& game, std::span<const Vec2> points) {
    for (const Vec2 point : points) {
        for (int tick = 0; tick < 120 && length(point - game.player.body.feet.position.xy()) > 8;
             ++tick) {
            game.player.body.yaw = angle_of(point - game.player.body.feet.position.xy());
            game.run(1, {.forward = 0.5});
        }
    }
    return game.run(20);
}

std::vector<Vec2> circling(Vec2 centre, double radius, double from, double turn) {
    std::vector<Vec2> points;
    for (int i = 0; i <= 48; ++i) {
        points.push_back(centre + direction_of(from + turn * i / 48) * radius);
    }
    return points;
}

TEST_CASE(
    "one drag makes a stair that climbs to the floor at its head, and the bar then changes it") {
    Yard yard;
    yard.rectangle({256, -64}, {384, 64});
    REQUIRE(yard.set("floor.z", "96"));
    const std::size_t before = yard.actions();
    yard.keys({"W"});
    yard.pull({64, 0}, {256, 0});
    CHECK(yard.map().sectors.size() == 8);
    CHECK(yard.actions() == before);
    yard.editor.release();
    for (int step = 0; step < 6; ++step) {
        CHECK(yard.sector_at({80.0 + 32 * step, 0}).floor.z == 16 * (step + 1));
    }
    CHECK(yard.walk({0, 0}, 0, 90).x > 270);

    yard.type("Steps", "12");
    CHECK(yard.sector_at({72, 0}).floor.z == 8);
    CHECK(yard.actions() == before + 1);
    yard.type("Steps", "0");
    CHECK(yard.context.notice.is_refusal);
    CHECK(yard.map().sectors.size() == 14);
}

TEST_CASE("a wall beside a stair looks as it did without the stair") {
    Yard yard;
    const auto wall_seen = [&] {
        const LoadedLevel level = level_of(yard.map());
        Viewpoint view = viewpoint_of(player_at(level, Vec2{16, 380}, 90));
        view.eye.position.z = 170;
        return shoot(scene_of(level, view, {50}), 160, 90).color;
    };
    const Image plain = wall_seen();
    yard.keys({"W"});
    yard.drag({-128, 464}, {160, 464});
    yard.type("Rise", "99");
    REQUIRE(yard.sector_at({144, 500}).floor.z == 99);
    CHECK(difference(plain, wall_seen(), 24) < 0.01);
}

TEST_CASE("curved and spiral stairs can be walked to their tops") {
    Yard yard;
    yard.keys({"W", "W"});
    std::vector<Vec2> way;
    double top = 0;
    SUBCASE("a quarter turn") {
        yard.drag({0, -192}, {192, 0});
        yard.type("Rise", "160");
        CHECK(yard.context.selection.sectors.size() == 10);
        way = circling({}, 192, -100, 96);
        top = 160;
    }
    SUBCASE("two laps to the right, the second on slabs") {
        yard.keys({"W"});
        yard.option("Right");
        yard.type("Turn", "720");
        yard.type("Rise", "320");
        yard.drag({0, 0}, {112, 0});
        CHECK(yard.map().slabs.size() == 10);
        way = circling({}, 72, -10, -692);
        top = 320;
    }
    REQUIRE(yard.errors() == "");
    Playing game(yard.map(), way.front());
    CHECK(follow(game, way).z == doctest::Approx(top));
}

TEST_CASE("a stair cuts a stairwell through the floor that it climbs to") {
    Yard yard;
    yard.keys({"Shift+B"});
    REQUIRE(yard.map().slabs.at(0).top.z == 136);
    yard.keys({"W"});
    yard.drag({0, 0}, {288, 0});
    CHECK(yard.rooms_at({16, 0}).size() == 4);
    CHECK(yard.rooms_at({272, 0}) == std::vector<double>{136, 256});
    Playing game(yard.map(), {-64, 0});
    CHECK(follow(game, std::array{Vec2{200, 0}, Vec2{400, 0}}).z == doctest::Approx(136));
}

TEST_CASE("an arc and a bent wall enclose what a half circle does, and a curve passes its points") {
    Yard yard;
    const double half_disc = std::numbers::pi * 128 * 128 / 2;
    SUBCASE("drawn") {
        yard.keys({"A"});
        yard.drag({512, -128}, {512, 128});
        yard.click({640, 0});
        CHECK(yard.area_at({560, 0}) == doctest::Approx(half_disc).epsilon(0.01));
    }
    SUBCASE("bent") {
        yard.rectangle({0, 0}, {256, 256});
        yard.keys({"L"});
        yard.click({253, 128});
        yard.keys({"A"});
        yard.click({384, 128});
        CHECK(yard.area_at({300, 128}) == doctest::Approx(256 * 256 + half_disc).epsilon(0.01));
    }
    SUBCASE("a closed curve") {
        yard.keys({"Shift+D"});
        for (const Vec2 point :
             {Vec2{128, 0}, Vec2{0, 128}, Vec2{-128, 0}, Vec2{0, -128}, Vec2{128, 0}}) {
            yard.click(point);
        }
        CHECK(yard.sector_at({}).outline.size() >= 24);
        CHECK(yard.area_at({}) == doctest::Approx(2 * half_disc).epsilon(0.15));
    }
    CHECK(yard.errors() == "");
}

TEST_CASE("a gradient follows a row of sectors round a corner") {
    Yard yard;
    const std::array lows{Vec2{0, 0}, Vec2{64, 0}, Vec2{128, 0}, Vec2{128, 64}, Vec2{128, 128}};
    for (const Vec2 low : lows) {
        yard.rectangle(low, low + Vec2{64, 64});
    }
    REQUIRE(yard.set("floor.z", "80"));
    yard.keys({"S"});
    yard.context.select(pick(yard.context, Box{{-8, -8}, {200, 200}}));
    yard.keys({"Shift+G"});
    yard.drag({32, 32}, {160, 160});
    yard.keys({"Ctrl+S", "S", "Shift+G"});
    yard.option("Light");
    yard.drag({32, 32}, {160, 160});
    yard.type("To", "64");
    for (int i = 0; i < count_of(lows); ++i) {
        CHECK(yard.sector_at(lows[slot(i)] + Vec2{32, 32}).floor.z == 20 * i);
        CHECK(yard.sector_at(lows[slot(i)] + Vec2{32, 32}).light == 192 - 32 * i);
    }
}

TEST_CASE("a slope is set by an angle, or by its handles") {
    Yard yard;
    yard.rectangle({0, 0}, {128, 64});
    yard.keys({"Shift+S"});
    yard.type("Angle", "45");
    CHECK(yard.height_of(&MapSector::floor, {100, 10}) == doctest::Approx(100));
    yard.drag({128, 62}, {128, -2});
    CHECK(yard.height_of(&MapSector::floor, {64, 50}) == doctest::Approx(32));
    yard.drag({32, 0}, {32, 64});
    CHECK(yard.height_of(&MapSector::floor, {100, 48}) == doctest::Approx(48));
    yard.option("Make level");
    CHECK(yard.sector_at({64, 32}).floor.slope == Vec2{});
}

TEST_CASE("insets and outsets are bands of even width, and a short wall drops out of an inset") {
    Yard yard;
    yard.lines({{0, 0}, {256, 0}, {256, 224}, {224, 256}, {0, 256}, {0, 0}});
    yard.keys({"Shift+I"});
    yard.click({96, 128});
    CHECK(yard.sector_at({128, 128}).outline.size() == 4);
    CHECK(yard.area_at({128, 128}) == doctest::Approx(64 * 64));
    yard.type("Width", "200");
    CHECK(yard.context.notice.is_refusal);
    yard.type("Width", "8");
    yard.option("Outset");
    CHECK(yard.context.selection.sectors == std::set{yard.sector_at({-4, 100}).id});
    CHECK(yard.sector_at({-12, 100}).id == SectorId{1});
}

TEST_CASE("a gradient goes the long way round a spiral, and no slope goes through the ceiling") {
    Yard yard;
    yard.keys({"W", "W", "W"});
    yard.drag({0, 0}, {64, 0});
    const std::size_t steps = yard.context.selection.sectors.size() - 1; // All but the post.
    yard.keys({"Shift+G"});
    yard.option("Light");
    yard.type("To", "64");
    yard.drag({64, 8}, {64, -8});
    std::map<double, int> lights;
    for (const SectorId id : yard.context.selection.sectors) {
        lights[edit::find_sector(yard.map(), id)->floor.z] =
            edit::find_sector(yard.map(), id)->light;
    }
    lights.erase(std::prev(lights.end()));
    REQUIRE(lights.size() == steps);
    CHECK(std::ranges::adjacent_find(lights, [](auto low, auto high) {
              return low.second <= high.second;
          }) == lights.end());

    yard.rectangle({256, 256}, {384, 384});
    yard.keys({"Shift+S"});
    yard.type("End", "300");
    CHECK(yard.context.notice.text == "That would push a floor through its ceiling.");
}

TEST_CASE("arches go through raised walls and through empty ground, one over another") {
    Yard yard;
    Vec2 wall{8, 128};
    SUBCASE("a raised wall") {
        yard.build_walls();
    }
    SUBCASE("the gap between two rooms") {
        yard.rectangle({528, -512}, {768, 512});
        yard.set("ceiling.z", "256");
        wall = {520, 128};
    }
    const Vec2 outside = wall - Vec2{11, 0};
    yard.keys({"Shift+K"});
    yard.click(outside);
    REQUIRE(yard.errors() == "");
    CHECK(yard.rooms_at(wall + Vec2{0, 0.5})[1] == 96);
    CHECK(yard.rooms_at(wall + Vec2{0, 22.6})[1] == 87);
    CHECK(yard.walk(wall - Vec2{64, 0}, 0, 60).x > wall.x + 32);

    yard.keys({"Shift+K"});
    yard.type("Sill", "112");
    yard.click(outside);
    const std::vector<double> rooms = yard.rooms_at(wall + Vec2{0, 0.5});
    CHECK(std::vector(rooms.begin(), rooms.begin() + 4) == std::vector<double>{0, 96, 112, 176});
    CHECK(yard.findings().empty());
}

TEST_CASE("a roof slopes down from its ridge to the walls, which rise into gables") {
    Yard yard;
    yard.build_walls();
    yard.keys({"S"});
    yard.context.select(pick(yard.context, Box{{-8, -8}, {264, 264}}));
    yard.keys({"Shift+R"});
    yard.click({100, 100});
    yard.type("Angle", "45");
    CHECK(yard.rooms_at({128, 64})[1] == 256);
    CHECK(yard.rooms_at({128, 192})[2] == 264);
    CHECK(yard.rooms_at({8, 100}).front() == 300);
    CHECK(yard.findings().empty());

    yard.keys({"Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z"});
    yard.rectangle({0, 0}, {256, 128});
    yard.keys({"Shift+R", "Return"});
    CHECK(yard.height_of(&MapSector::ceiling, {100, 32}) ==
          doctest::Approx(256 + 32 / std::sqrt(3.0)).epsilon(1e-4));
}

TEST_CASE("twins agree on a house with arches, a roof and a stair") {
    Yard yard;
    yard.build_walls();
    yard.keys({"Shift+K"});
    yard.click({-3, 128});
    yard.keys({"W"});
    yard.drag({48, 128}, {208, 128});
    Random random(5);
    TwinGames games(yard.map(), random, {-96, 128});
    for (int round = 0; round < 4; ++round) {
        games.run(15, {.forward = 1});
        CHECK(games.gap() < 0.01);
        CHECK(games.unlikeness() < 0.03); // Tall walls, seen edge on, are filtered a little apart.
    }
    CHECK(games.whole.player.body.feet.position.z > 16);
}

} // namespace
} // namespace lintel::test
