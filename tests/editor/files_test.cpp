// That no work is lost.
#include "support/desk.hpp"

#include "map/sector_file.hpp"

#include <sys/fsuid.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace lintel::test {
namespace {

namespace fs = std::filesystem;

struct OneRoom : Desk {
    OneRoom() : Desk(edit::empty_map()) {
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
    OneRoom desk;
    std::vector<std::string> versions{desk.text()};
    fs::create_hard_link(desk.path, desk.folder / "held");
    for (int light = 1; light <= 7; ++light) {
        desk.set("light", std::to_string(light));
        CHECK(desk.editor.files.is_modified());
        desk.keys({"Ctrl+S", "Ctrl+S"});
        versions.push_back(desk.text());
    }
    CHECK(contents_of(desk.folder / "held") == versions.front()); // Never written in place.
    CHECK(contents_of(desk.path) == versions.back());
    for (std::size_t age = 1; age <= 5; ++age) {
        CHECK(contents_of(desk.folder / fmt::format("map.sectors.bak{}", age)) ==
              versions[7 - age]);
    }
    CHECK(!fs::exists(desk.folder / "map.sectors.bak6"));
    CHECK(!fs::exists(desk.folder / "map.sectors.original"));
}

TEST_CASE("a hand-written file keeps its comments, and outlives the rotating backups") {
    OneRoom desk;
    const std::string mine = "\xef\xbb\xbf# Mine.\r\n" + desk.text();
    put_file(desk.path, mine);
    desk.editor.files.open(desk.path);
    desk.keys({"S", "Ctrl+A", "Ctrl+S"});
    CHECK(contents_of(desk.folder / "map.sectors.bak1") == mine);
    CHECK(desk.bench.notice.text.ends_with("kept in map.sectors.original."));
    for (int light = 1; light <= 7; ++light) {
        desk.set("light", std::to_string(light));
        desk.keys({"Ctrl+S"});
    }
    CHECK(contents_of(desk.folder / "map.sectors.original") == mine);
    CHECK(contents_of(desk.path) == "# Mine.\n" + desk.text());
    CHECK(!fs::exists(desk.folder / "map.sectors.original2"));
}

TEST_CASE("a failed save says why, and leaves the old file whole") {
    OneRoom desk;
    const std::string old = desk.text();
    desk.rectangle({256, 0}, {512, 128});
    desk.editor.files.autosave().flush();
    {
        const SmallDisk disk(old.size() + 8);
        desk.keys({"Ctrl+S"});
    }
    CHECK(need(desk.editor.files.question).text.find("too large") != std::string::npos);
    CHECK(contents_of(desk.path) == old);
    CHECK(desk.editor.files.is_modified());
}

TEST_CASE("a save into a read-only folder says why, and the work is still there") {
    OneRoom desk;
    const std::string old = desk.text();
    desk.rectangle({256, 0}, {512, 128});
    fs::permissions(desk.folder / "", fs::perms{0555});
    constexpr uid_t nobody = 65534;
    ::setfsuid(nobody); // Root would write there all the same.
    desk.keys({"Ctrl+S"});
    ::setfsuid(::geteuid());
    fs::permissions(desk.folder / "", fs::perms::owner_all);
    CHECK(need(desk.editor.files.question).text.find("denied") != std::string::npos);
    CHECK(contents_of(desk.path) == old);
    CHECK(desk.editor.files.is_modified());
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
    OneRoom desk;
    desk.set("light", "1");
    put_file(desk.path, "theirs");
    desk.keys({"Ctrl+S"});
    desk.answer("Cancel");
    CHECK(contents_of(desk.path) == "theirs");
    desk.keys({"Ctrl+S"});
    desk.answer("Overwrite");
    CHECK(contents_of(desk.path) == desk.text());
    CHECK(contents_of(desk.folder / "map.sectors.bak1") == "theirs");
}

TEST_CASE("it asks before discarding changes") {
    OneRoom desk;
    desk.set("light", "1");
    const std::string changed = desk.text();
    for (const std::string_view key : {"Ctrl+N", "Ctrl+Q"}) {
        desk.keys({key});
        desk.answer("Cancel");
    }
    CHECK(desk.text() == changed);
    CHECK(!desk.editor.files.has_quit());
    desk.keys({"Ctrl+Q"});
    desk.answer("Save");
    CHECK(contents_of(desk.path) == changed);
    CHECK(desk.editor.files.has_quit());
}

TEST_CASE("save as adds the extension, asks before replacing, and is remembered") {
    OneRoom desk;
    put_file(desk.folder / "other.sectors", "theirs");
    desk.keys({"Ctrl+Shift+S"});
    need(desk.editor.files.path_request).take(desk.folder / "other");
    CHECK(contents_of(desk.folder / "other.sectors") == "theirs");
    desk.answer("Replace");
    CHECK(contents_of(desk.folder / "other.sectors") == desk.text());
    const edit::Editor later(desk.folder / "state");
    CHECK(std::ranges::equal(later.files.recent(),
                             std::array{desk.folder / "other.sectors", desk.path}));
}

TEST_CASE("a file that cannot be read is explained, and the open map stays") {
    OneRoom desk;
    const std::string before = desk.text();
    put_file(desk.folder / "bad.sectors", "format = 1\n[vertices\n");
    desk.editor.files.open(desk.folder / "bad.sectors");
    CHECK(need(desk.editor.files.question).text.find("bad.sectors:2") != std::string::npos);
    CHECK(desk.text() == before);
}

TEST_CASE("work that an editor never saved is offered to the next, and not to one beside it") {
    const OneRoom desk;
    const fs::path state = desk.folder / "state";
    std::string lost;
    {
        edit::Editor doomed(state);
        doomed.files.open(desk.path);
        doomed.bench.apply("Name", [](Map& map) { map.name = "Lost"; });
        doomed.update();
        REQUIRE(doomed.files.autosave().flush());
        CHECK(edit::find_lost_work(state).empty());
        lost = format_map(doomed.bench.plan().map());
    }
    edit::Editor next(state);
    next.files.open(desk.path);
    need(next.files.question).answers.at(0).then();
    CHECK(format_map(next.bench.plan().map()) == lost);
    CHECK(next.files.is_modified());
    CHECK(edit::find_lost_work(state).empty());
    next.files.save();
    CHECK(contents_of(desk.path) == lost);
}

TEST_CASE("a WAD's map is saved as a sector file that draws the same") {
    Desk desk;
    desk.editor.files.open(freedoom("freedm"));
    desk.answer("MAP03");
    desk.keys({"Ctrl+S"});
    need(desk.editor.files.path_request).take(desk.folder / "copy.sectors");
    const auto shot = [](const LoadedLevel& level) {
        return shoot(scene_of(level, viewpoint_of(player_at(level, StartRequest{}))), 160, 100);
    };
    CHECK(difference(shot(level_of(freedoom_source("freedm", "MAP03"))),
                     shot(need(load_level(desk.folder / "copy.sectors", {}, Log().report)))) == 0);
}

TEST_CASE("every shipped map opens with nothing worse than seams") {
    int maps = 0;
    Desk desk;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(source_dir() / "maps")) {
        if (entry.path().extension() == ".sectors") {
            CAPTURE(entry.path().string());
            desk.editor.files.open(entry.path());
            CHECK(desk.editor.files.file().path == entry.path());
            for (const edit::Finding& finding : desk.bench.analysis->findings) {
                CHECK_MESSAGE(finding.is_seam, finding.text);
            }
            ++maps;
        }
    }
    CHECK(maps > 10);
}

TEST_CASE("a room pasted into another map brings its images") {
    Desk desk;
    REQUIRE(desk.editor.files.open_now(freedoom("freedm"), {}, Log().report));
    desk.bench.select({.sectors = {desk.map().sectors.at(0).id}});
    desk.keys({"Ctrl+C", "Ctrl+N", "Ctrl+V"});
    desk.click({0, 0});
    desk.keys({"Ctrl+S"});
    need(desk.editor.files.path_request).take(desk.folder / "copy.sectors");
    CHECK(!desk.map().materials.empty());
    CHECK(load_level(desk.folder / "copy.sectors", {}, Log().report).has_value());
}

} // namespace
} // namespace lintel::test
