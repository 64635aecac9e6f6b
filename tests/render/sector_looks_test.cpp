// Tints, borrowed light and heights, a sector's own sky, skyboxes, and sprites below the floor.
#include "support/playing.hpp"

namespace lintel::test {
namespace {

constexpr Pixel pure_red = 0xffff0000;
constexpr Pixel pure_green = 0xff00ff00;

/// Four rooms in a row, at full light, with plain materials to tell apart.
Sketch plain_rooms() {
    Sketch sketch = row_of_rooms(4);
    sketch.map.materials["all_red"] = {.base = "plaster", .tint = pure_red};
    sketch.map.materials["all_green"] = {.base = "plaster", .tint = pure_green};
    sketch.map.sectors[3].tags = {"model"};
    for (MapSector& sector : sketch.map.sectors) {
        sector.light = max_light;
    }
    return sketch;
}

/// The middle pixel and its depth, from the first room. The map's twin must look the same.
std::pair<Pixel, double> seen_in(const Map& map, double pitch, double x = 200) {
    Random random(1);
    TwinGames games(map, random, {x, 128});
    games.whole.player.pitch = games.cut.player.pitch = pitch;
    CHECK(games.unlikeness() < 0.01);
    const Shot shot = shoot_every_way(games.whole.scene(), {161, 101});
    return {shot.color.at(80, 50), shot.depth_at(80, 50)};
}

bool is_only(Pixel pixel, Pixel channel) {
    return (pixel & ~channel) == 0 && (pixel & ~opaque) != 0;
}

TEST_CASE("a sector's tint colours its walls, its flats and the things in it") {
    Sketch sketch = plain_rooms();
    sketch.map.sectors[1].tint = sketch.map.sectors[2].tint = sketch.map.sectors[3].tint =
        pure_green;
    CHECK(is_only(seen_in(sketch.map, 0).first, pure_green));
    CHECK(is_only(seen_in(sketch.map, -15).first, pure_green));
    CHECK_FALSE(is_only(seen_in(sketch.map, -60).first, pure_green));
    sketch.map.things = {{.sector = SectorId{2}, .at = {330, 128}, .mesh = "crate", .scale = 2}};
    const auto [color, depth] = seen_in(sketch.map, 0);
    CHECK(is_only(color, pure_green));
    CHECK(depth < 130);
}

TEST_CASE("a floor can take its light from another sector") {
    Sketch sketch = plain_rooms();
    const Pixel floor = seen_in(sketch.map, -15).first;
    const Pixel ceiling = seen_in(sketch.map, 25).first;
    sketch.map.sectors[3].light = 64;
    sketch.map.sectors[1].floor.light_from = "model";
    CHECK(red_of(seen_in(sketch.map, -15).first) < red_of(floor) / 2);
    CHECK(seen_in(sketch.map, 25).first == ceiling);
}

TEST_CASE("a floor is drawn at another sector's height, and is walked on at its own") {
    Sketch sketch = plain_rooms();
    const double level = seen_in(sketch.map, -15).second;
    sketch.map.sectors[1].floor.z = -20;
    sketch.map.sectors[1].floor.material = "all_green";
    sketch.map.sectors[3].floor.material = "all_red";
    for (const bool takes_looks : {false, true}) {
        sketch.map.sectors[1].heights_from = takes_looks ? "" : "model";
        sketch.map.sectors[1].drawn_as = takes_looks ? "model" : "";
        const LoadedLevel loaded = level_of(sketch.map);
        Viewpoint view = viewpoint_of(player_at(loaded, {200, 128}));
        view.pitch = -15;
        const Shot shot = shoot_every_way(scene_of(loaded, view), {161, 101});
        CHECK(is_only(shot.color.at(80, 50), takes_looks ? pure_red : pure_green));
        CHECK(shot.depth_at(80, 50) == doctest::Approx(level));
        CHECK(player_at(loaded, {400, 128}).body.feet.position.z == -20);
        CHECK(seen_in(sketch.map, -15).second == doctest::Approx(level));
    }
}

TEST_CASE("a sector can have a sky of its own") {
    Sketch sketch = plain_rooms();
    sketch.map.sky.material = "all_red";
    sketch.map.sectors[0].ceiling.material = sketch.map.sectors[1].ceiling.material = "sky";
    sketch.map.sectors[1].sky = MapSky{.material = "all_green"};
    CHECK(is_only(seen_in(sketch.map, 25).first, pure_green));
    CHECK(is_only(seen_in(sketch.map, 25, 20).first, pure_red));
}

TEST_CASE("a skybox shows its marker's view, which does not shift as the player moves") {
    Sketch sketch = plain_rooms();
    sketch.new_layer();
    MapSector& box = sketch.room({2000, 0}, {2256, 256});
    box.material = "all_green";
    box.ceiling.material = "all_red";
    sketch.map.markers = {{.sector = box.id, .at = {2128, 128}, .z = 20, .name = "far"}};
    sketch.map.sky.view = "far";
    sketch.map.sectors[0].ceiling.material = sketch.map.sectors[1].ceiling.material = "sky";
    for (const double x : {50, 200}) {
        CHECK(is_only(seen_in(sketch.map, 38, x).first, pure_green));
        CHECK(is_only(seen_in(sketch.map, 42, x).first, pure_red));
    }
}

TEST_CASE("the part of a sprite below its base is drawn over the floor, and is not lifted") {
    Sketch sketch = plain_rooms();
    sketch.map.sprites["sunk"] = {.frames = {{"all_green"}}};
    sketch.map.things = {{.sector = SectorId{2}, .at = {300, 128}, .sprite = "sunk"}};
    const double below_base = -std::atan2(player_eye_height + 10, 100) * 180 / std::numbers::pi;
    CHECK_FALSE(is_only(seen_in(sketch.map, below_base).first, pure_green));
    sketch.map.materials["all_green"].drop = 16;
    CHECK(is_only(seen_in(sketch.map, below_base).first, pure_green));
}

} // namespace
} // namespace lintel::test
