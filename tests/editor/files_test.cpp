// That no work is lost.
#include "support/editor_fixture.hpp"

#include "map/sector_file.hpp"
#include "support/doom_sketch.hpp"
#include "support/playing.hpp"

#include <sys/fsuid.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace lintel::test {
namespace {

namespace fs = std::filesystem;

struct OneRoom : EditorFixture {
    OneRoom() : EditorFixture(edit::empty_map()) {
        rectangle({0, 0}, {128, 128});
        keys({"Ctrl+S"});
    }

    const fs::path path = folder / "map.sectors";
};

/// Writes past that size fail, as on a full disk.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        ::getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~SmallDisk() {
        ::setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

TEST_CASE("a save replaces the file in one step, and the last five versions are kept") {
    OneRoom fixture;
    std::vector<std::string> versions{fixture.text()};
    fs::create_hard_link(fixture.path, fixture.folder / "held");
    for (int light = 1; light <= 7; ++light) {
        fixture.set("light", std::to_string(light));
        CHECK(fixture.editor.files.is_modified());
        fixture.keys({"Ctrl+S", "Ctrl+S"});
        versions.push_back(fixture.text());
    }
    CHECK(contents_of(fixture.folder / "held") == versions.front()); // Never written in place.
    CHECK(contents_of(fixture.path) == versions.back());
    for (std::size_t age = 1; age <= 5; ++age) {
        CHECK(contents_of(fixture.folder / fmt::format("map.sectors.bak{}", age)) ==
              versions[7 - age]);
    }
    CHECK(!fs::exists(fixture.folder / "map.sectors.bak6"));
    CHECK(!fs::exists(fixture.folder / "map.sectors.original"));
}

TEST_CASE("a hand-written file keeps its comments, and outlives the rotating backups") {
    OneRoom fixture;
    const std::string mine = "\xef\xbb\xbf# Mine.\r\n" + fixture.text();
    put_file(fixture.path, mine);
    fixture.editor.files.open(fixture.path);
    fixture.keys({"S", "Ctrl+A", "Ctrl+S"});
    CHECK(contents_of(fixture.folder / "map.sectors.bak1") == mine);
    CHECK(fixture.context.notice.text.ends_with("kept in map.sectors.original."));
    for (int light = 1; light <= 7; ++light) {
        fixture.set("light", std::to_string(light));
        fixture.keys({"Ctrl+S"});
    }
    CHECK(contents_of(fixture.folder / "map.sectors.original") == mine);
    CHECK(contents_of(fixture.path) == "# Mine.\n" + fixture.text());
    CHECK(!fs::exists(fixture.folder / "map.sectors.original2"));
}

TEST_CASE("a failed save says why, and leaves the old file whole") {
    OneRoom fixture;
    const std::string old = fixture.text();
    fixture.rectangle({256, 0}, {512, 128});
    fixture.editor.files.autosave().flush();
    {
        const SmallDisk disk(old.size() + 8);
        fixture.keys({"Ctrl+S"});
    }
    CHECK(need(fixture.editor.files.question).text.find("too large") != std::string::npos);
    CHECK(contents_of(fixture.path) == old);
    CHECK(fixture.editor.files.is_modified());
}

TEST_CASE("a save into a read-only folder says why, and the work is still there") {
    OneRoom fixture;
    const std::string old = fixture.text();
    fixture.rectangle({256, 0}, {512, 128});
    fs::permissions(fixture.path, fs::perms{0666});
    fs::permissions(fixture.folder / "", fs::perms{0555});
    constexpr uid_t nobody = 65534;
    ::setfsuid(nobody); // Root would write there all the same.
    fixture.keys({"Ctrl+S"});
    ::setfsuid(::geteuid());
    fs::permissions(fixture.folder / "", fs::perms::owner_all);
    CHECK(need(fixture.editor.files.question).text.find("denied") != std::string::npos);
    CHECK(contents_of(fixture.path) == old);
    CHECK(fixture.editor.files.is_modified());
}

TEST_CASE("neither a map nor the links that come with it choose what a save writes") {
    const Folder folder;
    const fs::path path = folder / "map.sectors";
    const Log log;
    put_file(folder / "private", "mine");
    put_file(path, format_map(edit::empty_map()));
    for (const std::string& name : {std::string("map.sectors.bak0"), std::string("link.edits"),
                                    fmt::format("map.sectors.{}.tmp", ::getpid())}) {
        fs::create_symlink("private", folder / name);
    }
    edit::OpenedMap opened = need(edit::open_map(path, {}, log.report));
    opened.map.name = "Changed";
    CHECK(edit::save_map(opened.file, path, opened.map, log.report));
    for (const std::string name : {".profile", "link.edits"}) {
        opened.map.mesh_edits = {{name, {std::make_shared<MeshAction>()}}};
        CHECK_FALSE(edit::save_map(opened.file, path, opened.map, log.report));
    }
    CHECK(log.has("ends in .edits"));
    CHECK_FALSE(fs::exists(folder / ".profile"));
    CHECK(contents_of(folder / "private") == "mine");
}

TEST_CASE("a save in another folder copies no file that is not a picture") {
    const Folder home;
    const Folder away;
    const Log log;
    put_file(home / "private", "mine");
    edit::OpenedMap opened = need(edit::open_map(home / "map.sectors", {}, log.report));
    opened.map.materials["poster"].image = "private";
    CHECK(edit::save_map(opened.file, away / "map.sectors", opened.map, log.report));
    CHECK_FALSE(fs::exists(away / "map_images"));
    CHECK(log.has("not copied"));
}

TEST_CASE("a map that could not be read again is not saved") {
    const Folder folder;
    const fs::path path = folder / "map.sectors";
    const Log log;
    put_file(path, format_map(edit::empty_map()));
    edit::OpenedMap opened = need(edit::open_map(path, {}, log.report));
    opened.map.name = "caf\xe9";
    CHECK_FALSE(edit::save_map(opened.file, path, opened.map, log.report));
    CHECK(log.has("UTF-8"));
    CHECK(contents_of(path) == format_map(edit::empty_map()));
}

TEST_CASE("it asks before overwriting a file that changed on disk") {
    OneRoom fixture;
    fixture.set("light", "1");
    put_file(fixture.path, "theirs");
    fixture.keys({"Ctrl+S"});
    fixture.answer("Cancel");
    CHECK(contents_of(fixture.path) == "theirs");
    fixture.keys({"Ctrl+S"});
    fixture.answer("Overwrite");
    CHECK(contents_of(fixture.path) == fixture.text());
    CHECK(contents_of(fixture.folder / "map.sectors.bak1") == "theirs");
}

TEST_CASE("it asks before discarding changes") {
    OneRoom fixture;
    fixture.set("light", "1");
    const std::string changed = fixture.text();
    for (const std::string_view key : {"Ctrl+N", "Ctrl+Q"}) {
        fixture.keys({key});
        fixture.answer("Cancel");
    }
    CHECK(fixture.text() == changed);
    CHECK(!fixture.editor.files.has_quit());
    fixture.keys({"Ctrl+Q"});
    fixture.answer("Save");
    CHECK(contents_of(fixture.path) == changed);
    CHECK(fixture.editor.files.has_quit());
}

TEST_CASE("save as adds the extension, asks before replacing, and is remembered") {
    OneRoom fixture;
    put_file(fixture.folder / "other.sectors", "theirs");
    fixture.keys({"Ctrl+Shift+S"});
    need(fixture.editor.files.path_request).take(fixture.folder / "other");
    CHECK(contents_of(fixture.folder / "other.sectors") == "theirs");
    fixture.answer("Replace");
    CHECK(contents_of(fixture.folder / "other.sectors") == fixture.text());
    const edit::Editor later(fixture.folder / "state");
    CHECK(std::ranges::equal(later.files.recent(),
                             std::array{fixture.folder / "other.sectors", fixture.path}));
}

TEST_CASE("a file that cannot be read is explained, and the open map stays") {
    OneRoom fixture;
    const std::string before = fixture.text();
    put_file(fixture.folder / "bad.sectors", "format = 1\n[vertices\n");
    fixture.editor.files.open(fixture.folder / "bad.sectors");
    CHECK(need(fixture.editor.files.question).text.find("bad.sectors:2") != std::string::npos);
    CHECK(fixture.text() == before);
}

TEST_CASE("work that an editor never saved is offered to the next, and not to one beside it" *
          doctest::test_suite("threads")) {
    const OneRoom fixture;
    const fs::path state = fixture.folder / "state";
    std::string lost;
    {
        edit::Editor doomed(state);
        doomed.files.open(fixture.path);
        doomed.context.apply("Name", [](Map& map) { map.name = "Lost"; });
        doomed.update();
        REQUIRE(doomed.files.autosave().flush());
        CHECK(edit::find_lost_work(state).empty());
        lost = format_map(doomed.context.plan().map());
    }
    edit::Editor next(state);
    next.files.open(fixture.path);
    need(next.files.question).answers.at(0).then();
    CHECK(format_map(next.context.plan().map()) == lost);
    CHECK(next.files.is_modified());
    CHECK(edit::find_lost_work(state).empty());
    next.files.save();
    CHECK(contents_of(fixture.path) == lost);
}

TEST_CASE("a WAD's map is saved as a sector file that draws the same") {
    EditorFixture fixture;
    fixture.editor.files.open(freedoom("freedm"));
    fixture.answer("MAP03");
    fixture.keys({"Ctrl+S"});
    need(fixture.editor.files.path_request).take(fixture.folder / "copy.sectors");
    const auto shot = [](const LoadedLevel& level) {
        return shoot(scene_of(level, viewpoint_of(player_at(level, StartRequest{}))), 160, 100);
    };
    CHECK(difference(shot(level_of(freedoom_source("freedm", "MAP03"))),
                     shot(need(load_level({fixture.folder / "copy.sectors"}, Log().report)))) == 0);
}

TEST_CASE("a Doom map takes a portal and an imp, is saved, and the imp fights through the portal") {
    EditorFixture fixture;
    DoomSketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.room({512, 0}, {768, 256});
    sketch.things = {{{64, 128}}};
    put_file(fixture.folder / "rooms.wad", wad_bytes(sketch.lumps()));
    REQUIRE(fixture.editor.files.open_now(fixture.folder / "rooms.wad", {}, Log().report));
    const edit::Catalog things = fixture.editor.library.things();
    CHECK(std::ranges::count(things, "Monsters", &edit::CatalogEntry::category) >= 18);
    fixture.connect({254, 128}, {766, 128});
    fixture.choose("imp");
    fixture.click({576, 128});
    REQUIRE(fixture.set("thing.not_on_skills", "1, 2"));
    fixture.keys({"Ctrl+S"});
    need(fixture.editor.files.path_request).take(fixture.folder / "rooms.sectors");
    fs::remove(fixture.folder / "rooms.wad");

    const auto health_at = [&](int skill) {
        Playing game(
            need(load_level({fixture.folder / "rooms.sectors", {.game = {skill}}}, Log().report)));
        game.run(600);
        return game.player.health;
    };
    CHECK(health_at(2) == 100);
    CHECK(health_at(3) < 100);
}

TEST_CASE("Export saves the map first, and shows what the command says") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    fixture.command("Export...");
    fixture.give_path(fixture.folder / "room.sectors");
    for (const char* const title : {"The game is exported", "The game was not exported"}) {
        fixture.answer("Source");
        fixture.give_path(fixture.folder / "out");
        REQUIRE(fixture.editor.exporter.is_running());
        while (!fixture.editor.exporter.poll()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        CHECK(need(fixture.editor.files.question).title == title);
        CHECK(fs::exists(fixture.folder / "out.zip"));
        fixture.answer("OK");
        put_file(fixture.folder / "out/game/room.sectors", "Changed");
        fixture.command("Export...");
    }
}

TEST_CASE("every shipped map opens with nothing worse than seams that are meant") {
    int maps = 0;
    EditorFixture fixture;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(source_dir() / "maps")) {
        if (entry.path().extension() == ".sectors") {
            CAPTURE(entry.path().string());
            fixture.editor.files.open(entry.path());
            CHECK(fixture.editor.files.file().path == entry.path());
            for (const edit::Finding& finding : fixture.context.analysis->findings) {
                CHECK_MESSAGE((finding.is_seam && finding.severity == Severity::note),
                              finding.text);
            }
            ++maps;
        }
    }
    CHECK(maps > 10);
}

TEST_CASE("a room pasted into another map brings its images") {
    EditorFixture fixture;
    REQUIRE(fixture.editor.files.open_now(freedoom("freedm"), {}, Log().report));
    fixture.context.select({.sectors = {fixture.map().sectors.at(0).id}});
    fixture.keys({"Ctrl+C", "Ctrl+N", "Ctrl+V"});
    fixture.click({0, 0});
    fixture.keys({"Ctrl+S"});
    need(fixture.editor.files.path_request).take(fixture.folder / "copy.sectors");
    CHECK(!fixture.map().materials.empty());
    CHECK(load_level({fixture.folder / "copy.sectors"}, Log().report).has_value());
}

} // namespace
} // namespace lintel::test
