// Trigonometry, transforms, exact side tests, text, files and the worker pool.
#include "support/editor_fixture.hpp"

#include "core/angle.hpp"
#include "core/file_backup.hpp"
#include "core/hash.hpp"
#include "core/segment_bvh.hpp"

#include <sys/fsuid.h>
#include <unistd.h>

#include <algorithm>
#include <numbers>

namespace lintel::test {
namespace {

Transform random_transform(Random& random) {
    return {direction_of(random.between(0, 360)),
            random.between(0.1, 10),
            {random.between(-99, 99), random.between(-99, 99), random.between(-99, 99)},
            random.chance(0.5),
            random.chance(0.5)};
}

} // namespace

TEST_CASE("our trigonometry agrees with libm, and is exact at quarter turns") {
    for (int i = -2000; i < 2000; ++i) {
        const double degrees = i * 0.37;
        const double radians = degrees * std::numbers::pi / 180;
        CHECK(length(direction_of(degrees) - Vec2{std::cos(radians), std::sin(radians)}) < 1e-14);
        CHECK(length(direction_of(angle_of(direction_of(degrees) * 7)) - direction_of(degrees)) <
              1e-14);
    }
    CHECK(direction_of(-90) == Vec2{0, -1});
    CHECK(direction_of(540) == Vec2{-1, 0});
    CHECK(angle_of({0, 3}) == 90);
    CHECK(wrap_degrees(-1e-20) == 0);
}

TEST_CASE("transforms compose and invert, with either reflection") {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const Transform first = random_transform(random);
        const Transform second = random_transform(random);
        const Vec3 p{3, -5, 7};
        CHECK(length(then(first, second).point(p) - second.point(first.point(p))) < 1e-9);
        CHECK(length(inverse(first).point(first.point(p)) - p) < 1e-9);
        CHECK(length(direction_of(first.yaw(25)) * first.scale - first.vector(direction_of(25))) <
              1e-9);
        const Plane slope{{0.3, -0.2}, 11};
        const Vec3 on_it = first.point(with_z(p.xy(), plane_back(first, slope).at(p.xy())));
        CHECK(on_it.z == doctest::Approx(slope.at(on_it.xy())));
    }
}

TEST_CASE("side tests are right within a few bits of the line, where doubles are not") {
    int naive_errors = 0;
    for (int i = 0; i < 64; ++i) {
        for (int j = 0; j < 64; ++j) {
            const Vec2 p{0.5 + i * 0x1p-53, 0.5 + j * 0x1p-53};
            const int truth = (j > i ? 1 : 0) - (j < i ? 1 : 0);
            CHECK(side_of(p, {12, 12}, {24, 24}) == truth);
            naive_errors +=
                truth != 0 && cross(Vec2{12, 12} - p, Vec2{24, 24} - p) * truth <= 0 ? 1 : 0;
        }
    }
    CHECK(naive_errors > 100);
}

TEST_CASE("segments cross, touch, overlap or stay apart") {
    const Segment base{{0, 0}, {4, 0}};
    CHECK(meeting_of(base, {{2, -1}, {2, 1}}) == Meeting::crossing);
    CHECK(meeting_of(base, {{2, 0}, {2, 1}}) == Meeting::touching);
    CHECK(meeting_of(base, {{4, 0}, {6, 0}}) == Meeting::touching);
    CHECK(meeting_of(base, {{3, 0}, {6, 0}}) == Meeting::overlapping);
    CHECK(meeting_of(base, {{5, 0}, {6, 0}}) == Meeting::apart);
}

TEST_CASE("a segment tree finds what trying every segment finds") {
    Random random(2);
    std::vector<Segment> segments(500);
    for (Segment& segment : segments) {
        segment.a = {random.between(0, 100), random.between(0, 100)};
        segment.b = segment.a + Vec2{random.between(0, 9), random.between(0, 9)};
    }
    int found = 0;
    SegmentBvh(segments).for_each_in({{40, 40}, {60, 50}}, [&](std::size_t) { ++found; });
    CHECK(found == std::ranges::count_if(segments, [](const Segment& s) {
              return s.a.x <= 60 && s.b.x >= 40 && s.a.y <= 50 && s.b.y >= 40;
          }));
}

TEST_CASE("a message cannot carry control characters to the terminal") {
    CHECK(to_string({Severity::error, "a.sectors", 3, "bad \x1b[2J"}) ==
          "a.sectors:3: error: bad \\u001b[2J");
}

TEST_CASE("a read-only file is not replaced, even where its folder can be written") {
    const Log log;
    const Folder folder;
    put_file(folder / "kept", "old");
    std::filesystem::permissions(folder / "", std::filesystem::perms::all);
    std::filesystem::permissions(folder / "kept", std::filesystem::perms{0444});
    constexpr uid_t nobody = 65534;
    ::setfsuid(nobody); // Root would write it all the same.
    CHECK_FALSE(write_file(folder / "kept", "new", log.report));
    ::setfsuid(::geteuid());
    CHECK(log.has("denied"));
    CHECK(contents_of(folder / "kept") == "old");
}

TEST_CASE("a file is replaced whole, and a failure names its cause") {
    const Log log;
    const std::filesystem::path path = build_dir() / "file_test.txt";
    REQUIRE(write_file(path, "old", log.report));
    REQUIRE(write_file(path, "new", log.report));
    CHECK(read_file(path, 3, log.report) == "new");
    CHECK_FALSE(read_file(path, 2, log.report));
    CHECK(log.has("larger than the limit"));
    CHECK_FALSE(write_file(path / "inside", "", log.report));
    CHECK(log.has("Not a directory"));
}

TEST_CASE("a write goes through links, even to a file that is not there, but not round a loop") {
    const Folder folder;
    const Log log;
    std::filesystem::create_directory(folder / "in");
    std::filesystem::create_symlink("in/second", folder / "first");
    std::filesystem::create_symlink("../file", folder / "in/second");
    CHECK(write_file(folder / "first", "new", log.report));
    CHECK(is_symlink(folder / "first"));
    CHECK(contents_of(folder / "file") == "new");

    std::filesystem::create_symlink("loop", folder / "loop");
    CHECK_FALSE(write_file(folder / "loop", "new", log.report));
    CHECK(is_symlink(folder / "loop"));
}

TEST_CASE("files with the longest names are saved, and each has backups of its own") {
    const Folder folder;
    const Log log;
    for (const char last : {'a', 'b'}) {
        const std::filesystem::path path = folder / (std::string(254, 'n') + last);
        for (const std::string text : {"first", "second", "third"}) {
            REQUIRE(replace_with_backup(
                path, text + last, 99, [](const std::string& old) { return old[0] != 'f'; },
                log.report));
        }
        CHECK(contents_of(path) == std::string("third") + last);
        CHECK(contents_of(with_suffix(path, ".bak1")) == std::string("second") + last);
        CHECK(contents_of(with_suffix(path, ".original")) == std::string("first") + last);
    }
    CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder / "")) == 8);
}

TEST_CASE("a pool runs each task once, round after round, and passes on an exception" *
          doctest::test_suite("threads")) {
    WorkerPool pool(5);
    std::vector<int> runs(37);
    for (int round = 0; round < 500; ++round) {
        pool.run(count_of(runs), [&](int task, int /*worker*/) { ++runs[slot(task)]; });
    }
    CHECK(std::ranges::count(runs, 500) == count_of(runs));
    CHECK_THROWS_AS(pool.run(9, [](int, int) { throw std::bad_alloc(); }), std::bad_alloc);
}

} // namespace lintel::test
