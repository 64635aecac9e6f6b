// A world's state as a snapshot, the ids of its objects, and the draw list.
#include "support/playing.hpp"

namespace lintel::test {
namespace {

Shot shoot_from_start(LoadedLevel& level) {
    level.relight();
    return shoot(scene_of(level, viewpoint_of(player_at(level, StartRequest{}))), 320, 180);
}

TEST_CASE("a copy of the state brings back the picture, in the same world or in another") {
    LoadedLevel level = shipped_level("doors");
    const WorldState snapshot = level.world.state();
    const Shot before = shoot_from_start(level);

    const SectorIndex home = player_at(level, StartRequest{}).body.feet.sector;
    level.world.move(home, 8, -8);
    level.world.set_light(home, 40);
    level.world.seconds() = 3;
    for (int door = 0; door < count_of(level.world.doors()); ++door) {
        level.world.set_open(DoorIndex{door}, 0.5);
    }
    for (const PlacedThing& placed : level.world.level().things) {
        ObjectId thing = placed.object;
        level.world.remove_object(thing);
    }
    const Shot changed = shoot_from_start(level);
    REQUIRE(difference(before, changed) > 0.2);

    LoadedLevel other = shipped_level("doors");
    other.world.restore(level.world.state());
    CHECK(shoot_from_start(other).color.pixels == changed.color.pixels);

    level.world.restore(snapshot);
    CHECK(shoot_from_start(level).color.pixels == before.color.pixels);
}

TEST_CASE("a copy of a world shares its level, and has a state of its own") {
    const LoadedLevel level = level_of(row_of_rooms(2).map);
    World copy = level.world;
    copy.set_light(SectorIndex{0}, 7);
    CHECK(&copy.level() == &level.world.level());
    CHECK(copy.sector(SectorIndex{0}).light == 7);
    CHECK(level.world.sector(SectorIndex{0}).light != 7);
}

TEST_CASE("the id of an object that has gone does not name the next one in its slot") {
    Sketch sketch = row_of_rooms(1);
    sketch.map.things = {{.at = {64, 64}, .mesh = "crate"}};
    LoadedLevel level = level_of(sketch.map);
    const Object crate = level.world.object(level.world.level().things.at(0).object);

    ObjectId first = level.world.add_object(crate);
    const ObjectId stale = first;
    level.world.remove_object(first);
    const ObjectId second = level.world.add_object(crate);
    CHECK(level.world.objects().contains(second));
    CHECK(!level.world.objects().contains(stale));
    CHECK(level.world.objects().ids().size() == 2);
}

TEST_CASE("the player's figure is drawn without being added to the world") {
    Playing game(row_of_rooms(2).map, {200, 128});
    game.camera = "third";
    game.run(60);
    const std::vector<ObjectId> objects = game.world.objects().ids();
    Scene scene = game.scene(true);
    const Shot with_figure = shoot(scene, 320, 180);
    scene.draw_list = nullptr;
    CHECK(difference(with_figure, shoot(scene, 320, 180)) > 0.01);
    CHECK(game.world.objects().ids() == objects);
}

} // namespace
} // namespace lintel::test
