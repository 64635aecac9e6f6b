// Cutting a room into sectors changes none of its light.
#include "light/stage.hpp"

#include "core/angle.hpp"
#include "map/topology.hpp"
#include "support/cut_room.hpp"
#include "support/twin.hpp"
#include "world/locate.hpp"

namespace lintel::test {
namespace {

/// The same lamps, sun and crates in both.
void fill_alike(CutRoom& room, Random& random, bool is_dynamic) {
    const LoadedLevel bare = level_of(room.whole);
    std::vector<MapLight> lights{{.kind = LightKind::sun,
                                  .brightness = 0.6,
                                  .yaw = random.between(0, 360),
                                  .pitch = random.between(-50, -15)}};
    std::vector<MapThing> things;
    for (const Pixel color : {pure_red, pure_green, pure_blue}) {
        MapLight& lamp = lights.emplace_back(lamp_at(1, random_spot(random, bare.world, {30, 220}),
                                                     color, random.between(600, 1500)));
        lamp.sector.reset();
        lamp.size = random.between(4, 16);
        lamp.brightness = 2;
        things.push_back({.at = random_spot(random, bare.world, {}).xy(), .mesh = "crate"});
    }
    lights.back().kind = LightKind::spot;
    lights.back().yaw = angle_of(Vec2{512, 512} - lights.back().at);
    lights.back().pitch = -15;
    lights.back().cone = 90;
    for (MapLight& light : lights) {
        light.dynamic = is_dynamic;
    }
    for (Map* const map : {&room.whole, &room.cut}) {
        map->lights = lights;
        map->things = things;
        *map = darkened(*map);
        map->bake = {16, 1};
    }
}

Viewpoint view_in(const LoadedLevel& level, Vec3 at, Vec2 turn) {
    return {{sectors_at(level.world, at.xy()).front(), at}, turn.x, turn.y};
}

Image light_seen(const LoadedLevel& level, const Viewpoint& view) {
    const Shot shot = shoot(light_alone(scene_of(level, view)), 320, 180);
    CHECK(shot.statistics.over_budget == OverBudget{});
    return shot.color;
}

/// The share of pixels with a channel outside the range of the nine round it in `expected`. A
/// shadow's edge may fall a pixel to either side, so one that is thinner than that may be missed.
double share_unexpected(const Image& expected, const Image& actual, int tolerance) {
    int unexpected = 0;
    for (int y = 1; y + 1 < actual.height; ++y) {
        for (int x = 1; x + 1 < actual.width; ++x) {
            const auto is_outside = [&](unsigned (*channel_of)(Pixel)) {
                int least = 255;
                int most = 0;
                for (int i = 0; i < 9; ++i) {
                    const Pixel near = expected.at(x + i % 3 - 1, y + i / 3 - 1);
                    least = std::min(least, static_cast<int>(channel_of(near)));
                    most = std::max(most, static_cast<int>(channel_of(near)));
                }
                const auto own = static_cast<int>(channel_of(actual.at(x, y)));
                return own < least - tolerance || own > most + tolerance;
            };
            unexpected +=
                std::ranges::any_of(std::array{red_of, green_of, blue_of}, is_outside) ? 1 : 0;
        }
    }
    return 1.0 * unexpected / count_of(actual.pixels);
}

} // namespace

TEST_CASE("a random lit room looks the same when it is cut into up to 2,000 sectors") {
    for (int seed = 0; seed < effort(12); ++seed) {
        Random random(slot(seed));
        const int sectors = seed % 3 == 0 ? 2000 : 50 + random.below(1000);
        const bool is_baked = seed % 4 == 3;
        CutRoom room = random_cut_room(random, {sectors, 8, seed % 2 == 1});
        fill_alike(room, random, !is_baked);
        LoadedLevel whole = level_of(room.whole);
        LoadedLevel cut = level_of(room.cut);
        REQUIRE(count_of(cut.world.sectors()) > sectors / 2);
        if (is_baked) {
            bake_now(whole);
            bake_now(cut);
        }
        for (int pose = 0; pose < 4; ++pose) {
            const Vec3 at = random_spot(random, whole.world, {60, 240});
            const Vec2 turn{angle_of(Vec2{512, 512} - at.xy()) + random.between(-50, 50),
                            random.between(-45, 5)};
            const Image expected = light_seen(whole, view_in(whole, at, turn));
            INFO("seed ", seed, ", pose ", pose, ", ", sectors, " sectors");
            CHECK(difference(expected, Image(320, 180, 0), 16) > 0.2);

            // Each side has luxels of its own, and bounced light is sampled more coarsely still.
            const Image actual = light_seen(cut, view_in(cut, at, turn));
            CHECK(share_unexpected(expected, actual, is_baked ? 16 : 4) < (is_baked ? 0.02 : 4e-3));
        }
    }
}

TEST_CASE("a finely cut room is lit alike with half of its sectors behind portals") {
    for (int seed = 0; seed < effort(3); ++seed) {
        Random random(slot(seed));
        CutRoom room = random_cut_room(random, {.sectors = 400});
        fill_alike(room, random, true);
        const LoadedLevel whole = level_of(room.whole);
        const Topology topology(room.cut);
        const auto name_sector = [&](auto& point) {
            point.sector = room.cut.sectors[slot(topology.sectors_at(point.at).front())].id;
        };
        std::ranges::for_each(std::span(room.cut.lights).subspan(1), name_sector);
        std::ranges::for_each(room.cut.things, name_sector);
        const Twins twins = make_twins({room.cut, {}}, random, {}, Half::every_other);
        const Vec3 at = random_spot(random, whole.world, {60, 240});
        const Vec2 turn{angle_of(Vec2{512, 512} - at.xy()), -20};
        INFO("seed ", seed);
        const Image actual = light_seen(twins.cut, twins.in_cut(view_in(twins.whole, at, turn)));
        CHECK(share_unexpected(light_seen(whole, view_in(whole, at, turn)), actual, 4) < 5e-4);
    }
}

TEST_CASE("a light's frusta grow in step with the sectors that a room is cut into") {
    const auto frusta_per_sector = [](int sectors) {
        Random random(1);
        Map map = random_cut_room(random, {.sectors = sectors, .blocks = 0}).cut;
        map.lights = {lamp_at(1, {500, 530, 200}, 0xffffff, 1000)};
        map.lights[0].sector.reset();
        const LoadedLevel level = level_of(map);
        return 1.0 * count_of(level.lighting.lamp(LightIndex{0}).flood.frusta) /
               count_of(level.world.sectors());
    };
    CHECK(frusta_per_sector(2000) < 1.25 * frusta_per_sector(200));
}

TEST_CASE("hundreds of platforms in one room take no light from its far floor") {
    constexpr int across = 20;
    constexpr double size = 128 * (across + 1);
    Sketch sketch;
    sketch.room({0, 0}, {size, size}, 0, 400);
    Random random(4);
    for (int i = 0; i < across * across; ++i) {
        const int row = i / across;
        const Vec2 low{128.0 * (i % across) + 96 + random.below(24),
                       128.0 * row + 96 + random.below(24)};
        const std::vector<VertexId> outline = sketch.room(low, low + Vec2{32, 32}, 8, 400).outline;
        sketch.map.sectors[0].holes.push_back(outline);
    }
    const Vec3 lamp{size / 2 + 7, size / 2 + 3, 380};
    sketch.map.lights = {lamp_at(1, lamp, pure_red, 2 * size)};
    sketch.map.lights[0].dynamic = true;
    const LoadedLevel level = level_of(darkened(sketch.map));
    for (int i = 0; i < 40; ++i) {
        const Vec2 at{random.between(16, size - 16), i % 2 == 0 ? 16 : size - 16};
        const double distance = length(lamp - with_z(at, 0));
        const double within = 1 - distance * distance / (4 * size * size);
        CHECK(std::abs(red_of(light_on_floor(level, 1, at)) -
                       128 * within * within * lamp.z / distance) < 2);
    }
}

TEST_CASE("the fourth door in a row shuts out baked light, as the first does") {
    Sketch sketch;
    for (int i = 0; i < 5; ++i) {
        sketch.room({64.0 * i, 0}, {64.0 * (i + 1), 128});
    }
    for (int i = 1; i < 5; ++i) {
        sketch.map.doors.push_back(
            {.where = sketch.side(i, {64.0 * i, 0}, {64.0 * i, 128}), .open = 1});
    }
    sketch.map.lights = {lamp_at(1, {32, 64, 80}, pure_red, 2000)};
    sketch.map = darkened(sketch.map);
    sketch.map.bake = {8, 1};
    LoadedLevel level = level_of(sketch.map);
    bake_now(level);
    CHECK(red_of(light_on_floor(level, 5, {290, 64}, Shadows::off)) > 20);
    level.world.set_open(DoorIndex{3}, 0);
    level.relight();
    CHECK(red_of(light_on_floor(level, 5, {290, 64}, Shadows::off)) == 0);
}

} // namespace lintel::test
