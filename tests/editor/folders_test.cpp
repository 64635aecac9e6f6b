// A map's files, as it is saved elsewhere, pasted from, play-tested, or changed by other programs.
#include "support/editor_fixture.hpp"
#include "support/exports.hpp"

#include "campaign/campaign.hpp"
#include "map/sector_file.hpp"
#include "storage/recent.hpp"

namespace lintel::test {
namespace {

namespace fs = std::filesystem;

void put_in_folder(const fs::path& path, std::string_view bytes) {
    fs::create_directories(path.parent_path());
    put_file(path, bytes);
}

std::string png_of(Pixel color) {
    return encode_png(Image(4, 4, opaque | color));
}

std::string peak_raised_by(int units) {
    return fmt::format("format = 1\n\n[[action]]\ndo = \"move\"\nvertices = [[0, 0, 48]]\n"
                       "by = [0, 0, {}]\n",
                       units);
}

Map map_with_exit(const std::string& target, const std::string& image) {
    Map map = yard_with_hut();
    map.materials["poster"].image = image;
    map.sectors[0].material = "poster";
    map.sectors[0].fires = "exit";
    map.triggers = {{.name = "exit", .action = TriggerAction::exit, .target = target}};
    map.models["hut"].file = "models/hut.obj";
    return map;
}

/// first.sectors has every kind of file. It leads to levels/second.sectors, and that leads back.
struct Project : EditorFixture {
    explicit Project(const std::string& name = "old") : home(folder / name) {
        fs::create_directories(home / "models");
        hut().write(home / "models/hut.obj");
        put_file(home / "models/hut.mtl",
                 "newmtl clay\nmap_Kd ../art/clay.png\nnewmtl thatch\nmap_Kd " +
                     (home / "art/thatch.png").string() + "\n");
        put_file(home / "models/hut.obj.edits", peak_raised_by(16));
        for (const auto& [file, color] :
             std::map<std::string, Pixel>{{"art/wall.png", 0xff0000},
                                          {"art/clay.png", 0x00ff00},
                                          {"art/thatch.png", 0xffff00},
                                          {"film/1.png", 0x0000ff},
                                          {"film/2.png", 0x00ffff},
                                          {"levels/wall.png", 0xff00ff}}) {
            put_in_folder(home / file, png_of(color));
        }
        put_file(home / "beep.wav", encode_wav(std::vector<std::int16_t>(64, 99)));
        Map first = map_with_exit("levels/second", "Art\\Wall.png");
        first.materials["film"].image = "film/#.png";
        first.sectors[0].floor.material = "film";
        first.sounds["beep"].file = "beep.wav";
        first.triggers[0].sound = "beep";
        Map second = map_with_exit("../first", "wall.png");
        second.models["hut"].file = "../models/hut.obj";
        put_file(home / "first.sectors", format_map(first));
        put_file(home / "levels/second.sectors", "# The second.\n" + format_map(second));
        REQUIRE(editor.files.open_now(home / "first.sectors", {}, Log().report));
    }

    void save_as(const fs::path& path) {
        fs::create_directories(path.parent_path());
        editor.files.save_as();
        need(std::exchange(editor.files.path_request, std::nullopt)).take(path);
        editor.catch_up();
    }

    void edit_hut(int units) {
        editor.catch_up();
        const std::shared_ptr<const ModelOrigin> origin =
            context.analysis->materials->origins.at("hut");
        editor.files.adopt_edits(*origin);
        REQUIRE(context.apply("Edit", [&](Map& map) {
            map.mesh_edits.at(origin->edits_file) =
                need(parse_mesh_edits(peak_raised_by(units), Log().report));
        }));
        editor.catch_up();
    }

    /// As the window does from time to time. A change counts once the files are at rest.
    void watch() {
        editor.watch_files();
        editor.watch_files();
        editor.catch_up();
    }

    [[nodiscard]] double hut_height() const {
        return context.analysis->materials->model("hut")->heights.high;
    }

    fs::path home;
};

LoadedLevel load_cleanly(const fs::path& path) {
    const Log log;
    std::optional<LoadedLevel> level = load_level({path}, log.report);
    REQUIRE(log.text() == "");
    return need(std::move(level));
}

std::string look_of(const LoadedLevel& level) {
    return hash_of(
        shoot(scene_of(level, viewpoint_of(player_at(level, StartRequest{}))), 64, 48).color);
}

fs::path exit_of(const fs::path& path) {
    return address_after({path}, map_of(contents_of(path)).triggers.at(0).target).path;
}

std::map<fs::path, std::string> files_under(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            files[entry.path()] = contents_of(entry.path());
        }
    }
    return files;
}

TEST_CASE("Save As leaves a whole folder that can be moved, and replaces nothing that is there") {
    Project fixture;
    const std::string first = look_of(load_cleanly(fixture.home / "first.sectors"));
    const std::string second = look_of(load_cleanly(fixture.home / "levels/second.sectors"));
    const fs::path fresh = fixture.folder / "new";
    fs::create_directories(fresh);
    SUBCASE("an empty folder") {}
    SUBCASE("one that has other files of the same names") {
        for (const char* const name :
             {"second.sectors", "copy_images/wall.png", "copy_images/film/0002.png",
              "copy_files/beep.wav", "copy_files/hut/models/hut.obj.edits",
              "second_files/hut/art/clay.png"}) {
            put_in_folder(fresh / name, "theirs");
        }
    }
    const std::map<fs::path, std::string> theirs = files_under(fresh);
    const std::map<fs::path, std::string> old = files_under(fixture.home);
    fixture.save_as(fresh / "copy.sectors");
    CHECK(!fixture.editor.files.question);
    CHECK(std::ranges::includes(files_under(fresh), theirs));
    CHECK(files_under(fixture.home) == old);
    const std::size_t count = files_under(fresh).size();
    fixture.keys({"Ctrl+S"});
    CHECK(files_under(fresh).size() == count);

    fs::remove_all(fixture.home);
    const fs::path moved = fixture.folder / "moved";
    fs::rename(fresh, moved);
    const LoadedLevel level = load_cleanly(moved / "copy.sectors");
    CHECK(look_of(level) == first);
    CHECK(level.materials[need(level.materials.find("film"))].animation.frames.size() == 2);
    CHECK(level.materials.model("hut")->heights.high == 64);
    const fs::path next = exit_of(moved / "copy.sectors");
    CHECK(look_of(load_cleanly(next)) == second);
    CHECK(contents_of(next).starts_with("# The second.\n"));
    CHECK(exit_of(next) == moved / "copy.sectors");
}

TEST_CASE("after Save As, edits and undo work on the new folder, and the old is left alone") {
    Project fixture;
    fixture.edit_hut(24);
    REQUIRE(fixture.set("models.hut.scale", "2"));
    const std::map<fs::path, std::string> old = files_under(fixture.home);
    fixture.save_as(fixture.folder / "new/copy.sectors");
    CHECK(load_cleanly(fixture.folder / "new/copy.sectors").materials.model("hut")->heights.high ==
          144);
    CHECK(files_under(fixture.home) == old);

    fs::remove_all(fixture.home);
    fixture.keys({"Ctrl+Z", "Ctrl+Z", "Ctrl+S"});
    fixture.watch();
    CHECK(fixture.findings().empty());
    CHECK(load_cleanly(fixture.folder / "new/copy.sectors").materials.model("hut")->heights.high ==
          64);
}

TEST_CASE("a file that Save As cannot copy is named, and still found") {
    Project fixture;
    put_file(fixture.home / "levels/second.sectors", "[broken");
    fixture.save_as(fixture.folder / "new/copy.sectors");
    CHECK(need(fixture.editor.files.question).text.find("second.sectors") != std::string::npos);
    CHECK(contents_of(exit_of(fixture.folder / "new/copy.sectors")) == "[broken");
}

TEST_CASE("a paste into another map uses the same files in the same folder, and copies elsewhere") {
    Project fixture;
    const std::string look = look_of(load_cleanly(fixture.home / "first.sectors"));
    const std::size_t count = files_under(fixture.home).size();
    fixture.keys({"S", "Ctrl+A", "Ctrl+C"});
    fs::path path = fixture.home / "pasted.sectors";
    SUBCASE("a new map") {
        fixture.keys({"Ctrl+N"});
    }
    SUBCASE("a file in the same folder") {
        REQUIRE(fixture.editor.files.open_now(path, {}, Log().report));
    }
    SUBCASE("a file in another") {
        path = fixture.folder / "other/pasted.sectors";
        fs::create_directories(path.parent_path());
        REQUIRE(fixture.editor.files.open_now(path, {}, Log().report));
    }
    fixture.keys({"Ctrl+V"});
    fixture.click({0, 0});
    fixture.context.apply("Start", [](Map& map) { map.start = yard_with_hut().start; });
    fixture.save_as(path);
    if (path.parent_path() == fixture.home) {
        CHECK(files_under(fixture.home).size() == count + 1);
    } else {
        fs::remove_all(fixture.home);
    }
    CHECK(look_of(load_cleanly(path)) == look);
    CHECK(load_cleanly(exit_of(path)).name == "second");
}

TEST_CASE("a script's kinds and fields are offered, and it goes with its map") {
    Project fixture;
    put_in_folder(fixture.home / "lib/rat.lua", R"(lintel.actor("rat", { mesh = "rat", health = 30,
        fields = { speed = { default = 150, max = 400 }, tame = false, coat = { choices = { "grey", "brown" } } } }))");
    put_file(fixture.home / "game.lua",
             R"(require("lib.rat") lintel.assets { sounds = { cry = "beep.wav" } })");
    REQUIRE(fixture.set("script", "game.lua"));
    fixture.editor.catch_up();
    fixture.context.apply("Add", [](Map& map) {
        map.things = {{.sector = map.sectors[0].id, .at = need(map.start.at), .kind = "drone"}};
    });
    fixture.context.selection = {.things = {{&edit::thing_kind(), 0}}};
    CHECK(!fixture.set("thing.kind", "cat"));
    REQUIRE(fixture.set("thing.kind", "rat"));
    CHECK(fixture.set("thing.health", "*2"));
    CHECK(fixture.set("thing.fields.speed", "++20"));
    CHECK(!fixture.set("thing.fields.speed", "500"));
    CHECK(!fixture.set("thing.fields.coat", "pink"));
    CHECK(fixture.set("thing.fields.tame", "true"));
    CHECK(fixture.map().things[0].health == 60);
    CHECK(fixture.map().things[0].fields ==
          std::map<std::string, Data>{{"speed", 170}, {"tame", true}});
    CHECK(fixture.errors() == "");

    const fs::path copy =
        need(edit::Playtest().write_copy(fixture.map(), fixture.editor.files.file(),
                                         fixture.editor.files.autosave().scratch(), Log().report));
    CHECK(load_level({copy, {}, fixture.home}, Log().report));
    fixture.save_as(fixture.folder / "new/game.sectors");
    fs::remove_all(fixture.home);
    CHECK(load_cleanly(fixture.folder / "new/game.sectors").materials.sounds.contains("cry"));
}

TEST_CASE("a play-test has the unsaved changes, takes exits, and comes back to itself") {
    for (const char* const name : {"old", "caf\xe9"}) {
        Project fixture(name);
        fixture.edit_hut(32);
        const fs::path copy = need(
            edit::Playtest().write_copy(fixture.map(), fixture.editor.files.file(),
                                        fixture.editor.files.autosave().scratch(), Log().report));
        LoadedLevel level = load_cleanly(copy);
        std::string cause;
        const Spawn spawn = need(find_spawn(level, {}, cause));
        Campaign campaign(
            std::move(level), spawn, {copy},
            [](const MapAddress& to, const Report& report) { return load_level(to, report); });
        campaign.stand_in_for({fixture.home / "first.sectors"});
        for (const auto& [title, height] :
             {std::pair("first", 80), {"second", 64}, {"first", 80}}) {
            CHECK(campaign.level().name == title);
            CHECK(campaign.level().materials.model("hut")->heights.high == height);
            campaign.play().events.exit = campaign.level().logic.triggers.at(0).target;
            campaign.advance({});
        }
        CHECK(contents_of(fixture.home / "models/hut.obj.edits") == peak_raised_by(16));
    }
}

TEST_CASE("a folder whose name is not UTF-8 spoils neither the recent files nor a recovery") {
    Project fixture("caf\xe9");
    CHECK(edit::recent_files(fixture.folder / "state") ==
          std::vector{fixture.home / "first.sectors"});
    SUBCASE("a saved map") {
        REQUIRE(fixture.set("name", "Changed"));
    }
    SUBCASE("a new map, which names its files in full") {
        fixture.keys({"S", "Ctrl+A", "Ctrl+C", "Ctrl+N", "Ctrl+V"});
        fixture.click({0, 0});
    }
    fixture.editor.update();
    REQUIRE(fixture.editor.files.autosave().flush());
    fs::copy(fixture.folder / "state", fixture.folder / "crashed", fs::copy_options::recursive);
    edit::OpenedMap work =
        need(recover(edit::find_lost_work(fixture.folder / "crashed").at(0), Log().report));
    CHECK(work.file.path == fixture.editor.files.file().path);
    CHECK(format_map(work.map) == fixture.text());
    CHECK(save_map(work.file, fixture.folder / "\xff.sectors", work.map, Log().report));
    CHECK(load_cleanly(fixture.folder / "\xff.sectors").materials.find("poster"));
}

TEST_CASE("images that were pasted from a WAD are recovered") {
    EditorFixture fixture;
    REQUIRE(fixture.editor.files.open_now(freedoom("freedm"), {}, Log().report));
    fixture.context.select({.sectors = {fixture.map().sectors.at(0).id}});
    fixture.keys({"Ctrl+C", "Ctrl+N", "Ctrl+V"});
    fixture.click({0, 0});
    REQUIRE(fixture.editor.files.autosave().flush());
    fs::copy(fixture.folder / "state", fixture.folder / "crashed", fs::copy_options::recursive);
    const edit::OpenedMap work =
        need(recover(edit::find_lost_work(fixture.folder / "crashed").at(0), Log().report));
    CHECK(!work.map.materials.empty());
    CHECK(compile_level({work.map, *work.file.images}, Log().report));
}

TEST_CASE("a map that changes on disk is read again, unless that would lose unsaved changes") {
    Project fixture;
    const fs::path path = fixture.home / "first.sectors";
    Map theirs = fixture.map();
    theirs.name = "Theirs";
    put_file(path, format_map(theirs));
    fixture.watch();
    CHECK(fixture.map().name == "Theirs");
    CHECK(!fixture.editor.files.is_modified());

    put_file(path, "[half written");
    fixture.watch();
    CHECK(fixture.context.notice.text.starts_with("first.sectors:1"));
    fixture.keys({"Ctrl+Z"});
    CHECK(fixture.map().name.empty());
    put_file(path, "# Again.\n" + format_map(theirs));
    fixture.watch();
    CHECK(fixture.map().name.empty());
    CHECK(fixture.context.notice.text.find("changed on disk") != std::string::npos);
}

TEST_CASE("mesh edits that change on disk are read again, and never overwritten unasked") {
    Project fixture;
    const fs::path path = fixture.home / "models/hut.obj.edits";
    fixture.edit_hut(8);
    fixture.keys({"Ctrl+S"});
    put_file(path, "# Taller.\n" + peak_raised_by(40));
    fixture.watch();
    CHECK(fixture.hut_height() == 88);
    CHECK(!fixture.editor.files.is_modified());

    fixture.edit_hut(2);
    put_file(path, "# Theirs.\n" + peak_raised_by(4));
    fixture.watch();
    CHECK(fixture.hut_height() == 50);
    fixture.keys({"Ctrl+S"});
    CHECK(contents_of(path).ends_with(peak_raised_by(4)));
    fixture.answer("Overwrite");
    CHECK(contents_of(path) ==
          "# Theirs.\n" + format_mesh_edits(fixture.map().mesh_edits.begin()->second));
}

TEST_CASE("recovered mesh edits know if their file has been written since") {
    Project fixture;
    fixture.edit_hut(2);
    REQUIRE(fixture.editor.files.autosave().flush());
    fs::copy(fixture.folder / "state", fixture.folder / "crashed", fs::copy_options::recursive);
    const edit::LostWork lost = edit::find_lost_work(fixture.folder / "crashed").at(0);
    for (const int hours : {-1, 1}) {
        fs::last_write_time(fixture.home / "models/hut.obj.edits",
                            lost.time + std::chrono::hours(hours));
        const edit::OpenedMap work = need(recover(lost, Log().report));
        CHECK(work.file.edits_changed_on_disk(work.map).empty() == (hours < 0));
    }
}

TEST_CASE("a file that cannot be read is named at once") {
    Project fixture;
    const auto says = [&](std::string_view name) {
        fixture.editor.catch_up();
        return fixture.context.notice.is_refusal &&
               fixture.context.notice.text.find(name) != std::string::npos;
    };
    const auto add_model = [&](const fs::path& path) {
        fixture.command("Add a model...");
        need(fixture.editor.files.path_request).take(path);
    };
    put_file(fixture.home / "torn.glb", "glTF");
    add_model(fixture.home / "torn.glb");
    CHECK(says("torn.glb"));
    add_model(fixture.home / "absent.obj");
    CHECK(says("absent.obj"));
    CHECK(fixture.map().models.size() == 1);

    put_file(fixture.home / "torn.png", "not a picture");
    CHECK(!fixture.editor.files.add_file(FileKind::image, fixture.home / "torn.png"));
    CHECK(says("torn.png"));
    REQUIRE(fixture.set("sounds", "silence.wav"));
    CHECK(says("silence.wav"));
    fixture.context.apply("Type", [](Map& map) { map.materials["unused"].image = "typo.png"; });
    CHECK(says("typo.png"));
    fs::remove(fixture.home / "art/clay.png");
    fixture.watch();
    CHECK(says("clay.png"));

    // It stays in the list through other edits, and goes with the model.
    const auto is_listed = [&] {
        return std::ranges::any_of(fixture.findings(), [](const edit::Finding& finding) {
            return finding.text.starts_with("hut.obj: ");
        });
    };
    fixture.context.apply(
        "Paint", [](Map& map) { map.things.push_back({.at = {99, 99}, .mesh = "crate"}); });
    CHECK(is_listed());
    fixture.context.apply("Delete", [](Map& map) { map.things.clear(); });
    CHECK(!is_listed());
}

TEST_CASE("an added model takes the name of neither a built-in one nor another file") {
    Project fixture;
    for (const char* const name : {"crate", "hut"}) {
        hut().write(fixture.home / fmt::format("{}.obj", name));
        fixture.command("Add a model...");
        need(fixture.editor.files.path_request).take(fixture.home / fmt::format("{}.obj", name));
        CHECK(fixture.context.thing.mesh == fmt::format("{}_2", name));
    }
    CHECK(fixture.map().models.at("hut").file == "models/hut.obj");
}

} // namespace
} // namespace lintel::test
