// Each exhibit's replay shows its paradox, and its pictures at a portal are as approved.
#include "support/frame_hash.hpp"
#include "support/playing.hpp"

#include "campaign/replay.hpp"
#include "world/locate.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace lintel::test {
namespace {

/// An exhibit's replay, played out.
struct Tour {
    LoadedLevel level;
    std::vector<Body> path; ///< At the start, and after each tick.
    double walked = 0;
    double turned = 0;
    double climbed = 0;
    std::optional<Tick> first_crossing;

    int portals = 0;

    explicit Tour(const std::string& name, bool has_frames = true) : level(shipped_level(name)) {
        const Log log;
        const Replay replay =
            need(load_replay(source_dir() / "maps/replays" / (name + ".replay"), log.report));
        GameState play(level, player_at(level, replay.start));
        start_playing(play);
        const Player& player = play.player;
        path.push_back(player.body);
        Playback playback(replay);
        while (const std::optional<Input> input = playback.next()) {
            const Tick tick = advance(play, *input);
            const Vec3 step = inverse(tick.stride.transform).point(player.body.feet.position) -
                              path.back().feet.position;
            walked += length(step.xy()) / path.back().size;
            climbed += step.z;
            turned += input->turn;
            portals += tick.stride.portals;
            path.push_back(player.body);
            if (tick.stride.portals > 0 && !first_crossing) {
                first_crossing = tick;
            }
        }
        level.relight();
        if (has_frames) {
            check_frames_at_the_portal(name);
        }
    }

    [[nodiscard]] bool ends_at_home() const {
        return path.back().feet == path.front().feet && path.back().yaw == path.front().yaw;
    }

private:
    void check_frames_at_the_portal(const std::string& name) const {
        const Tick tick = need(first_crossing);
        const Vec3 motion = inverse(tick.stride.transform).point(tick.after.eye.position) -
                            tick.before.eye.position;
        const Side& side = *std::ranges::min_element(
            level.world.sides_of(tick.before.eye.sector), {}, [&](const Side& each) {
                return each.portal == PortalIndex::none
                           ? 1e9
                           : distance_to(each, tick.before.eye.position.xy());
            });
        const double to_line =
            distance_to(side, tick.before.eye.position.xy()) / length(motion.xy());

        // Looking a little down and aside shows more of the seam, if there is one.
        const auto scene_at = [&](double units_past_the_line) {
            Viewpoint view =
                interpolate(level.world, tick, to_line + units_past_the_line / length(motion.xy()));
            view.yaw += 25;
            view.pitch = -10;
            return scene_of(level, view);
        };
        check_frame(name + "-before", scene_at(-1));
        check_frame(name + "-on", scene_at(0));
        check_frame(name + "-after", scene_at(1));
        CHECK(scene_at(-1e-4).viewpoint.eye.position != scene_at(1e-4).viewpoint.eye.position);
        CHECK(difference(shoot(scene_at(-1e-4), 320, 180), shoot(scene_at(1e-4), 320, 180)) < 0.01);
    }
};

} // namespace

TEST_CASE("three corners bring you home") {
    const Tour tour("three-corners");
    CHECK(tour.turned == 270);
    CHECK(tour.walked == 900);
    CHECK(tour.ends_at_home());
}

TEST_CASE("the pillar takes five quarter-turns, and four leave you over the start but elsewhere") {
    const Tour tour("five-turns");
    CHECK(tour.turned == 450);
    CHECK(tour.ends_at_home());
    CHECK(std::ranges::any_of(tour.path, [&](const Body& body) {
        return body.feet.position == tour.path[0].feet.position &&
               body.feet.sector != tour.path[0].feet.sector;
    }));
}

TEST_CASE("ten minutes down the hallway drifts by nothing") {
    const Tour tour("endless-hall");
    CHECK(tour.path.size() > 10 * 60 * ticks_per_second);
    CHECK(tour.walked == 470 * 384);
    CHECK(tour.ends_at_home());
}

TEST_CASE("the stairs climb twenty steps to where they began") {
    const Tour tour("endless-stairs");
    CHECK(tour.climbed == 20 * 8);
    CHECK(tour.ends_at_home());
}

TEST_CASE("the black pillar's stairs go down into the room that they left") {
    const Tour tour("black-pillar");
    CHECK(tour.climbed == -112);
    CHECK(tour.path.back().feet.sector == tour.path.front().feet.sector);
    CHECK(tour.path.back().feet.position.z == tour.path.front().feet.position.z);
}

TEST_CASE("the middle room reaches further sideways than the whole building") {
    const Tour tour("three-rooms");
    constexpr double half_the_building = 160;
    constexpr double in_and_out = 800;
    CHECK((tour.walked - in_and_out) / 2 > half_the_building);
    CHECK(tour.path.back().feet == tour.path.front().feet);
}

TEST_CASE("the tunnel is 1,024 long inside and 96 outside") {
    const Tour tour("long-tunnel");
    const auto ticks_inside = std::ranges::count_if(
        tour.path, [](const Body& body) { return body.feet.position.x > 500; });
    const auto ticks_beside = std::ranges::count_if(tour.path, [](const Body& body) {
        return body.feet.position.x == -150 && std::abs(body.feet.position.y) < 48;
    });
    CHECK(ticks_inside == 205); // At 5 units a tick.

    CHECK(ticks_beside == 19);
}

TEST_CASE("the shrinking tunnel lets you out into the same garden at a quarter of your size") {
    const Tour tour("shrinking-tunnel");
    CHECK(tour.path.back().feet.sector == tour.path.front().feet.sector);
    CHECK(tour.path.back().size == 0.25);
    CHECK(tour.walked == doctest::Approx(700));
}

TEST_CASE("one walk passes the same spot upstairs and downstairs") {
    const Tour tour("rooms-over-rooms");
    const Place below = tour.path.back().feet;
    CHECK(below.position.z == 0);
    CHECK(std::ranges::any_of(tour.path, [&](const Body& body) {
        return length(body.feet.position - below.position - Vec3{0, 0, 144}) < 4;
    }));
}

TEST_CASE("the house is wider inside, and one walks under its balcony and then over it") {
    const Tour tour("house", false);
    constexpr double half_the_house = 80;
    CHECK(std::ranges::any_of(
        tour.path, [](const Body& body) { return body.feet.position.x > 2 * half_the_house; }));
    const Vec3 over = tour.path.back().feet.position;
    CHECK(over.z == 104);
    CHECK(std::ranges::any_of(tour.path, [&](const Body& body) {
        return length(body.feet.position - with_z(over.xy(), 0)) < 4;
    }));
    check_frame("house", scene_of(tour.level, viewpoint_of(player_at(tour.level, StartRequest{}))));
}

TEST_CASE("one falls past the pit's room again and again, and can land in it") {
    const Tour tour("endless-pit", false);
    CHECK(tour.portals > 30);
    CHECK(tour.climbed == doctest::Approx(-240 * tour.portals));
    CHECK(sector_id(tour.level, tour.path.back().feet) == 1);
    check_frame("endless-pit", scene_of(tour.level, {tour.path[30].feet, 80, -70}));
}

TEST_CASE("the tower climbs sixteen steps to where it began, and goes on overhead") {
    const Tour tour("endless-tower", false);
    CHECK(tour.climbed == doctest::Approx(16 * 12));
    CHECK(length(tour.path.back().feet.position - tour.path.front().feet.position) < 1e-6);
    const Player player = player_at(tour.level, {.at = Vec2{0, -110}, .yaw = 80, .pitch = 65});
    check_frame("endless-tower", scene_of(tour.level, viewpoint_of(player)));
}

TEST_CASE("the gallery's middle door leads one way into the endless hall, and its porch back") {
    const Tour tour("gallery");
    CHECK(tour.walked > 1500);
    CHECK(sector_id(tour.level, tour.path.back().feet) == 1);
}

TEST_CASE("the door at the end of the hall of doors is the one behind you") {
    const Tour tour("doors");
    CHECK(tour.walked == 960);
    CHECK(tour.ends_at_home());
    const LoadedLevel level = shipped_level("doors");
    check_frame("doors", scene_of(level, viewpoint_of(player_at(level, {640, 150}, 80))));
    check_frame("doors-shaped", scene_of(level, viewpoint_of(player_at(level, {700, 200}, 320))));
    check_frame(
        "doors-steep",
        scene_of(level,
                 viewpoint_of(player_at(level, {.at = Vec2{672, 300}, .yaw = 60, .pitch = 70})),
                 {130}));
}

TEST_CASE("the pad in the shadow room opens the door that the lamp shines through") {
    Tour tour("shadows");
    CHECK(tour.level.world.doors()[0].open > 0.3);
    CHECK(sector_id(tour.level, tour.path.back().feet) == 3);
    const LoadedLevel level = shipped_level("shadows");
    Scene scene = scene_of(
        level, viewpoint_of(player_at(level, {.at = Vec2{30, 110}, .yaw = 45, .pitch = -12})));
    check_frame("shadows-map", scene);
    scene.shadows = Shadows::stencil;
    check_frame("shadows-stencil", scene);
}

TEST_CASE("the salon's doorway leads to the cinema") {
    const Tour tour("surfaces");
    CHECK(sector_id(tour.level, tour.path.back().feet) == 6);
    const LoadedLevel level = shipped_level("surfaces");
    Scene scene = scene_of(level, viewpoint_of(player_at(level, {400, 130}, 110)));
    check_frame("surfaces", scene);
    scene.filter = Filter::bilinear;
    check_frame("surfaces-bilinear", scene);
}

TEST_CASE("one swims from the baths to the harbour, part of the way under water") {
    const Tour tour("water");
    CHECK(sector_id(tour.level, tour.path.back().feet) == 7);
    CHECK(std::ranges::any_of(tour.path, [](const Body& body) {
        return body.feet.position.z + player_eye_height < -12;
    }));
    const LoadedLevel level = shipped_level("water");
    check_frame("water",
                scene_of(level, viewpoint_of(player_at(
                                    level, {.at = Vec2{200, 90}, .yaw = 75, .pitch = -15}))));
    check_frame(
        "water-under",
        scene_of(level, viewpoint_of(player_at(
                            level, {.at = Vec2{300, 220}, .eye_z = -40, .yaw = 80, .pitch = 20}))));
}

TEST_CASE("the niche in the gallery leads to Sentries, and a replay wins that") {
    Playing hall(shipped_level("gallery"));
    hall.run(20, {.turn = 9});
    hall.run(20, {.forward = 1});
    hall.run(1, {.use = true});
    CHECK(hall.play.events.exit == "sentries");
    hall.run(20, {.forward = -1});
    check_frame("gallery-niche", hall.scene());

    Playing game(shipped_level("sentries"));
    check_frame("sentries", game.scene(true));
    const Replay replay =
        need(load_replay(source_dir() / "maps/replays/sentries.replay", Log().report));
    Playback playback(replay);
    while (const std::optional<Input> input = playback.next()) {
        game.run(1, *input);
    }
    CHECK(game.play.events.exit == "gallery");
    CHECK(game.player.health < full_health);
}

TEST_CASE("every sector of the gallery leads back to its hall, and the hall to every sector") {
    const LoadedLevel level = shipped_level("gallery");
    const World& world = level.world;
    const Player player = player_at(level, StartRequest{});
    for (const bool outward : {true, false}) {
        std::set<SectorIndex> reached{player.body.feet.sector};
        for (std::size_t known = 0; std::exchange(known, reached.size()) != reached.size();) {
            for (const Side& side : world.sides()) {
                const SectorIndex from = world.home_of(side.sector);
                const SectorIndex to = side.is_open() ? world.home_of(world.beyond(side)) : from;
                if (reached.contains(outward ? from : to)) {
                    reached.insert({from, to});
                }
            }
        }
        CHECK(std::ranges::all_of(
            world.sectors(), [&](const Sector& sector) { return reached.contains(sector.home); }));
    }
    check_frame("gallery", scene_of(level, viewpoint_of(player)));
    for (const auto& [name, pitch] : {std::pair{"up", 90.0}, {"steep", 62.0}, {"down", -90.0}}) {
        const Player tilted = player_at(level, {.at = Vec2{-110, -120}, .yaw = 50, .pitch = pitch});
        check_frame(fmt::format("gallery-{}", name), scene_of(level, viewpoint_of(tilted), {120}));
    }
}

} // namespace lintel::test
