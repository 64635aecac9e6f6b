// Hot reload, and exits.
#include "campaign/reloader.hpp"
#include "map/sector_file.hpp"
#include "support/editor_fixture.hpp"
#include "support/playing.hpp"

#include <thread>

namespace lintel::test {
namespace {

Campaign campaign_from(const std::filesystem::path& path) {
    const auto load = [](const MapAddress& address, const Report& report) {
        return load_level(address, report);
    };
    LoadedLevel level = need(load({path}, Log().report));
    std::string cause;
    const Spawn spawn = need(find_spawn(level, {}, cause));
    return {std::move(level), spawn, {path}, load};
}

Map two_rooms() {
    Map map = row_of_rooms(2).map;
    map.start.at = {64, 128};
    return map;
}

std::string png_of(Pixel color, int side) {
    Image image(side, side);
    std::ranges::fill(image.pixels, color | opaque);
    return encode_png(image);
}

struct Watched {
    explicit Watched(const std::filesystem::path& path) : campaign(campaign_from(path)) {}

    Campaign campaign;
    Reloader reloader{campaign, {}};

    /// False if the change ends in an error.
    bool takes_the_change() {
        const std::size_t errors = reloader.errors().size();
        for (int tries = 0; tries < 60'000; ++tries) {
            if (reloader.poll()) {
                return true;
            }
            if (reloader.errors().size() > errors) {
                return false;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        throw std::runtime_error("the change was never noticed");
    }

    [[nodiscard]] Pixel ahead() const {
        const Scene scene = campaign.director().stage(campaign.play(), campaign.framing(90), false);
        return shoot(scene, 32, 20).color.pixels[10 * 32 + 16];
    }
};

TEST_CASE("saving a map, an image or a model updates the game and keeps the player's place" *
          doctest::test_suite("threads")) {
    const Folder folder;
    Map map = two_rooms();
    map.materials["paint"].image = "paint.png";
    map.sectors[1].material = "paint";
    map.things = {{.at = {100, 30}, .mesh = "wedge.obj"}};
    const std::string wedge = contents_of(source_dir() / "tests/format-1/wedge.obj");
    put_file(folder / "wedge.obj", wedge);
    put_file(folder / "paint.png", png_of(0xff0000, 8));
    put_file(folder / "map.sectors", format_map(map));
    Watched game(folder / "map.sectors");
    for (int tick = 0; tick < 50; ++tick) {
        game.campaign.advance({.forward = 1, .turn = 0.1});
    }
    game.campaign.play().player.health = 70;
    const Body before = game.campaign.play().player.body;
    CHECK(red_of(game.ahead()) > 100);
    CHECK(!game.reloader.poll());

    put_file(folder / "paint.png", png_of(0x0000ff, 32));
    REQUIRE(game.takes_the_change());
    CHECK(blue_of(game.ahead()) > 100);
    CHECK(game.campaign.play().player.body == before);

    const auto model_height = [&] {
        return game.campaign.level().materials.model("wedge.obj")->heights.high;
    };
    const double height = model_height();
    put_file(folder / "wedge.obj", wedge + "v 9 500 0\nf 1 2 -1\n");
    REQUIRE(game.takes_the_change());
    CHECK(model_height() > height + 100);

    map.sectors[1].id = SectorId{77};
    map.sectors[1].floor.z = 40;
    put_file(folder / "map.sectors", format_map(map));
    REQUIRE(game.takes_the_change());
    const Player& player = game.campaign.play().player;
    CHECK(player.body.feet.position == before.feet.position + Vec3{0, 0, 40});
    CHECK(player.body.yaw == before.yaw);
    CHECK(player.health == 70);
}

TEST_CASE("a broken file keeps the old level and says why, until it is mended") {
    const Folder folder;
    Map map = two_rooms();
    put_file(folder / "map.sectors", format_map(map));
    Watched game(folder / "map.sectors");
    game.campaign.play().player.body.feet = {SectorIndex{1}, {400, 128, 0}};

    map.materials["paint"].image = "paint.png";
    map.sectors[0].material = "paint";
    map.sectors.pop_back();
    put_file(folder / "map.sectors", format_map(map));
    REQUIRE(!game.takes_the_change());
    CHECK(game.reloader.errors()[0].text.find("paint.png") != std::string::npos);
    CHECK(game.campaign.level().world.sectors().size() == 2);

    put_file(folder / "paint.png", png_of(0x00ff00, 8));
    REQUIRE(game.takes_the_change());
    CHECK(game.reloader.errors().empty());
    CHECK(game.campaign.play().player.body.feet.position.x == 64); // Its room has gone.
}

TEST_CASE(
    "an exit leads to the map beside it with the player's health, and a missing one is reported") {
    const Folder folder;
    Map map = two_rooms();
    map.sectors[1].fires = "out";
    map.triggers = {{.name = "out", .action = TriggerAction::exit, .target = "Next one"}};
    put_file(folder / "map.sectors", format_map(map));
    map.name = "Second";
    map.triggers[0].target = "nowhere.sectors";
    put_file(folder / "Next one.sectors", format_map(map));

    Campaign campaign = campaign_from(folder / "map.sectors");
    campaign.play().player.health = 75;
    campaign.play().player.keys = {"red"};
    for (int tick = 0; tick < 50; ++tick) {
        campaign.advance({.forward = 1});
    }
    CHECK(campaign.level().name == "Second");
    CHECK(campaign.play().player.health == 75);
    CHECK(campaign.play().player.keys.empty());
    for (int tick = 0; tick < 50; ++tick) {
        campaign.advance({.forward = 1});
    }
    CHECK(campaign.level().name == "Second");
    REQUIRE(campaign.messages.size() == 2);
    CHECK(campaign.messages[0].file.ends_with("nowhere.sectors"));
}

TEST_CASE("a module that a linker is still writing is no error, until it is left that way") {
    const Folder folder;
    put_file(folder / "map.sectors", format_map(two_rooms()));
    const std::string library = contents_of(build_dir() / "lib/waves.so");
    put_file(folder / "game.so", library);
    Campaign campaign = campaign_from(folder / "map.sectors");
    campaign.module_path = folder / "game.so";
    Reloader reloader(campaign, {});
    const auto reloads_in = [&](int polls) {
        int reloads = 0;
        for (int poll = 0; poll < polls; ++poll) {
            reloads += reloader.poll() ? 1 : 0;
        }
        return reloads;
    };
    std::filesystem::remove(folder / "game.so");
    for (const std::string& part :
         {std::string(), std::string(999, '\0'), library.substr(0, 3000)}) {
        CHECK(reloads_in(20) == 0);
        CHECK(reloader.errors().empty());
        put_file(folder / "game.so", part);
    }
    reloads_in(Reloader::polls_for_a_build + 2);
    CHECK(reloader.errors().size() == 1);

    put_file(folder / "game.so", library);
    CHECK(reloads_in(5) == 1);
    CHECK(reloader.errors().empty());
    put_file(folder / "game.so", "no library");
    reloads_in(2);
    CHECK(reloader.errors().size() == 1);
}

TEST_CASE("a hot reload does not leave the player shut in a sector with no room") {
    const Folder folder;
    Map map = two_rooms();
    put_file(folder / "map.sectors", format_map(map));
    Campaign campaign = campaign_from(folder / "map.sectors");
    campaign.play().player.body.feet = {SectorIndex{1}, {400, 128, 0}};
    map.sectors[1].ceiling.z = 0;
    campaign.replace(level_of(map));
    CHECK(campaign.play().player.body.feet.position.x == 64);
}

} // namespace
} // namespace lintel::test
