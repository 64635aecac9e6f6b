// Real maps: all of Freedoom, and any WADs in the folder that $LINTEL_WADS names.
#include "support/random_map.hpp"
#include "support/twin.hpp"

#include "core/angle.hpp"
#include "map/sector_file.hpp"
#include "render/debug/columns.hpp"
#include "world/locate.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::test {
namespace {

/// Returns the number of frames drawn.
int draw_from_every_thing(const std::filesystem::path& file, const std::string& name) {
    const Log log;
    ImportedMap imported = need(import_doom_map(file, {name}, log.report));
    const std::vector<DoomThing> things = imported.things;
    const LoadedLevel level = level_of(source_of(std::move(imported)));
    FrameRenderer renderer(1);
    int frames = 0;
    for (const DoomThing& thing : things) {
        for (const SectorIndex sector : sectors_at(level.world, thing.at)) {
            const double pitch = ++frames % 4 == 0 ? frames % 181 - 90 : 0;
            const Player player =
                spawn_player(level.world, {sector, thing.at, {}, thing.angle, pitch});
            INFO(name, " at ", thing.at.x, ", ", thing.at.y);
            CHECK(writes_each_pixel_once(renderer, scene_of(level, viewpoint_of(player)), 65, 24));
        }
    }
    return frames;
}

struct Spot {
    const char* wad;
    const char* map;
    Vec2 at;
    double yaw;
};

/// The sectors that the middle column crosses.
std::vector<SectorIndex> sectors_ahead(const Spot& spot) {
    const LoadedLevel level = level_of(freedoom_source(spot.wad, spot.map));
    const Scene scene = scene_of(level, viewpoint_of(player_at(level, spot.at, spot.yaw)));
    FrameRenderer renderer(1);
    const Recording recording = record_frame(renderer, scene, 961, 540);
    const std::vector<Chain> chains = report_columns("", scene, recording).chains;
    std::vector<SectorIndex> sectors;
    for (const ChainLink& link : chains[480]) {
        sectors.push_back(recording.visits[slot(link.visit)].sector);
    }
    return sectors;
}

} // namespace

TEST_CASE("every Freedoom map loads, and from every thing each pixel is written once") {
    const int stride = (100 + effort(100) - 1) / effort(100);
    int maps = 0;
    int frames = 0;
    for (const char* const name : {"freedoom1", "freedoom2", "freedm"}) {
        for (const std::string& map : need(maps_in(freedoom(name)))) {
            frames += maps++ % stride == 0 ? draw_from_every_thing(freedoom(name), map) : 0;
        }
    }
    CHECK(maps == 100);
    CHECK(frames > 20'000 / stride);
    MESSAGE(frames, " frames");
}

// NOLINTNEXTLINE(concurrency-mt-unsafe)
TEST_CASE("the same holds for other authors' maps" *
          doctest::skip(std::getenv("LINTEL_WADS") == nullptr)) {
    const char* const folder = std::getenv("LINTEL_WADS"); // NOLINT(concurrency-mt-unsafe)
    for (const auto& file : std::filesystem::directory_iterator(folder != nullptr ? folder : "")) {
        if (is_wad_path(file.path())) {
            for (const std::string& map : need(maps_in(file.path()))) {
                CHECK(draw_from_every_thing(file.path(), map) > 0);
            }
        }
    }
}

TEST_CASE("Freedoom's awkward spots are whole in every direction, and show no placeholder") {
    if (!has_known_freedoom()) {
        return;
    }
    constexpr std::array spots{
        Spot{"freedoom1", "E1M1", {1712, 1088}, 0}, // Rays exactly through vertices.
        Spot{"freedoom1", "E1M1", {1728, 576}, 45},
        Spot{"freedoom2", "MAP04", {640, 1560}, 0},   // A line that leads back into its sector.
        Spot{"freedoom2", "MAP29", {2304, -704}, 0},  // 49 holes.
        Spot{"freedoom1", "E2M3", {-1056, -1120}, 0}, // Textures left out on purpose.
        Spot{"freedm", "MAP02", {-287, -327}, 0},
        Spot{"freedoom2", "MAP28", {256, 208}, 0},    // Sky of zero height.
        Spot{"freedoom2", "MAP01", {-64, -1760}, 0},  // Sky on the floor.
        Spot{"freedoom1", "E1M6", {196, 956}, 0},     // Self-referencing.
        Spot{"freedoom2", "MAP20", {2936, -192}, 0},  // Crossing lines.
        Spot{"freedoom2", "MAP18", {1286, 324}, 0},   // Ceiling under floor.
        Spot{"freedoom1", "E1M5", {-352, 192}, 0},    // Exactly on a line.
        Spot{"freedoom2", "MAP25", {2208, -2104}, 0}, // On eight sectors.
    };
    FrameRenderer renderer(1);
    for (const Spot& spot : spots) {
        const LoadedLevel level = level_of(freedoom_source(spot.wad, spot.map));
        for (int turn = 0; turn < 360; turn += 45) {
            const Scene scene =
                scene_of(level, viewpoint_of(player_at(level, spot.at, spot.yaw + turn)));
            INFO(spot.map, " turned by ", turn);
            CHECK(writes_each_pixel_once(renderer, scene, 161, 101));
            CHECK(std::ranges::none_of(record_frame(renderer, scene, 161, 101).pieces,
                                       [&](const RecordedPiece& piece) {
                                           return level.materials[piece.material].name == "missing";
                                       }));
        }
    }
}

TEST_CASE("a column may enter one sector many times, and pass dozens of openings") {
    if (!has_known_freedoom()) {
        return;
    }
    const std::vector<SectorIndex> winding =
        sectors_ahead({"freedoom2", "MAP26", {4544, -1824}, 279});
    std::ptrdiff_t most_entries = 0;
    for (const SectorIndex sector : winding) {
        most_entries = std::max(most_entries, std::ranges::count(winding, sector));
    }
    CHECK(most_entries >= 12);
    CHECK(sectors_ahead({"freedoom2", "MAP12", {-772, -1236}, 355}).size() >= 45);
}

TEST_CASE("a Doom map looks the same after a save, and like its twin") {
    Random random(5);
    const MapSource source = freedoom_source("freedoom1", "E1M1");
    const Twins twins = make_twins(source, random);
    const LoadedLevel saved = level_of({map_of(format_map(source.map)), source.images});
    for (int pose = 0; pose < 30; ++pose) {
        const Viewpoint view{random_place(random, saved.world), random.between(0, 360),
                             random.between(-40, 40)};
        const Shot shot = shoot(scene_of(twins.whole, view), 160, 100);
        CHECK(shoot(scene_of(saved, view), 160, 100).color == shot.color);
        CHECK(difference(shoot(scene_of(twins.cut, twins.in_cut(view)), 160, 100), shot) < 0.005);
    }
}

} // namespace lintel::test
