// Files that the first release wrote. Sector files and mesh edits with every key have tests beside
// their readers'.
#include "support/editor_fixture.hpp"

#include "campaign/replay.hpp"
#include "platform/settings.hpp"
#include "storage/recent.hpp"
#include "storage/recovery.hpp"

#include "export/manifest.hpp"
#include "map/sector_file.hpp"

namespace lintel::test {
namespace {

std::filesystem::path sample(std::string_view name) {
    return source_dir() / "tests/format-1" / name;
}

TEST_CASE("format 1: a map's shorthands and other forms are read, and survive a save") {
    const Log log;
    CHECK(load_level({sample("every-form.sectors")}, log.report));
    CHECK(log.text() == "");
    const Map map = map_of(contents_of(sample("every-form.sectors")));
    CHECK(map.materials.at("dull").parameters.sphere.empty());
    CHECK(map.sectors.at(0).outline.size() == 4);
    CHECK(map.doors.at(0).outline.size() == 3);
    CHECK(map.emitters.at(0).style.speed == Vec2{20, 20});
    CHECK(format_map(map_of(format_map(map))) == format_map(map));
}

TEST_CASE("format 1: a replay") {
    const Log log;
    const Replay replay = need(load_replay(sample("every-key.replay"), log.report));
    CHECK(log.text() == "");
    CHECK(replay.start.eye_z == 41);
    CHECK(replay.steps.at(0) == ReplayStep{12, {1, -0.5, 45, 7.5, true, true}});
    const std::string text = contents_of(sample("every-key.replay"));
    CHECK(format_replay(replay) == text.substr(text.find('\n') + 1));
}

TEST_CASE("format 1: a recording, with its map and a hot reload") {
    const Replay replay = need(load_replay(sample("recorded.replay"), Log().report));
    CHECK(replay.map.wad_map == "MAP02");
    CHECK(replay.steps.at(0).input.reload);
    CHECK(format_replay(replay) == contents_of(sample("recorded.replay")));
}

TEST_CASE("format 1: a replay's skill, monsters and portal gun") {
    const Replay replay = need(load_replay(sample("doom.replay"), Log().report));
    CHECK(replay.choice == GameChoice{4, false, true});
    CHECK(format_replay(replay) == contents_of(sample("doom.replay")));
}

TEST_CASE("format 1: an export") {
    const ExportManifest manifest = need(read_manifest(sample("export"), Log().report));
    CHECK(manifest.wad.files.at(1) == "game/2/art.pk3");
    const std::string text = contents_of(sample("export/export.toml"));
    CHECK(format_manifest(manifest) == text.substr(text.find('\n') + 1));

    const Folder folder;
    const Log log;
    put_file(folder / "export.toml", text + "\"../diary.txt\" = \"0\"\n");
    CHECK_FALSE(read_manifest(folder / "", log.report));
    CHECK(log.text().find("must be inside") != std::string::npos);
}

TEST_CASE("format 1: a game's options") {
    const Log log;
    const Settings settings = load_settings(sample("options/settings.toml"), log.report);
    CHECK(settings.game_options.at("sample") ==
          std::vector<std::string>{"moving_light", "portal_gun"});
    const Folder folder;
    REQUIRE(save_settings(folder / "settings.toml", settings, log.report));
    CHECK(load_settings(folder / "settings.toml", log.report) == settings);
    CHECK(log.text() == "");
}

TEST_CASE("format 1: the player's settings for the picture") {
    const Log log;
    CHECK(load_settings(sample("picture/settings.toml"), log.report) ==
          Settings{.brightness = 1.4, .antialias = true, .render_scale = std::nullopt});
    CHECK(log.text() == "");
}

TEST_CASE("format 1: the player's settings") {
    const Log log;
    const Settings settings = load_settings(sample("settings.toml"), log.report);
    CHECK(log.text() == "");
    CHECK(settings == Settings{0.3, 2.5, true, 105, Rig::third, Shadows::stencil, true, true, false,
                               1, false, 1, settings.keys});
    CHECK(settings.keys[slot(Action::forward)] == std::vector<KeyName>{"A", "Mouse Left", "Pad A"});
    for (std::size_t action = 0; action < settings.keys.size(); ++action) {
        const bool is_new =
            action == slot(Action::quick_save) || action == slot(Action::quick_load);
        CHECK_MESSAGE((is_new || settings.keys[action] != default_bindings()[action]),
                      action_infos[action].key);
    }
}

TEST_CASE("format 1: the player's settings for games") {
    const Log log;
    const Settings settings = load_settings(sample("scripted/settings.toml"), log.report);
    CHECK(log.text() == "");
    CHECK(settings.music_volume == 0.4);
    CHECK(settings.effects_volume == 0.9);
    CHECK(settings.keys[slot(Action::quick_save)] == std::vector<KeyName>{"F7"});
    CHECK(settings.game_keys.at("sample").at("dash") == std::vector<KeyName>{"G", "Pad Y"});
    const Folder folder;
    REQUIRE(save_settings(folder / "settings.toml", settings, log.report));
    CHECK(load_settings(folder / "settings.toml", log.report) == settings);
}

TEST_CASE("format 1: unsaved work on a Doom map, whose sprites were images") {
    const Folder folder;
    std::filesystem::copy(sample("doom-state"), folder / "",
                          std::filesystem::copy_options::recursive);
    const Log log;
    const edit::OpenedMap work =
        need(edit::recover(edit::find_lost_work(folder / "").at(0), log.report));
    CHECK(work.file.images->held.at("trooa3.png") != work.file.images->held.at("trooa1.png"));
    CHECK(compile_level({work.map, *work.file.images}, log.report));
    CHECK(log.text() == "");
}

TEST_CASE("format 1: the editor's recent files and unsaved work") {
    const Folder folder;
    std::filesystem::copy(sample("state"), folder / "", std::filesystem::copy_options::recursive);
    CHECK(edit::recent_files(folder / "") ==
          std::vector<std::filesystem::path>{"/maps/hall.sectors", "/maps/yard.sectors"});

    const Log log;
    const edit::OpenedMap work =
        need(edit::recover(edit::find_lost_work(folder / "").at(0), log.report));
    CHECK(log.text() == "");
    CHECK(work.map.name == "Unsaved");
    CHECK(work.map.mesh_edits.at("hut.obj.edits").at(0)->operation == MeshOperation::flip);
    CHECK(work.file.path == "/maps/yard.sectors");
    CHECK(work.file.source == "/maps/old.wad");
    CHECK(work.file.wad.map == "MAP02");
    CHECK(work.file.wad.iwad == "/maps/base.wad");

    const Folder other;
    std::filesystem::copy(sample("mod-state"), other / "",
                          std::filesystem::copy_options::recursive);
    CHECK(need(edit::recover(edit::find_lost_work(other / "").at(0), log.report)).file.wad.files ==
          std::vector<std::filesystem::path>{"/maps/art.pk3", "/maps/more art"});
}

} // namespace
TEST_CASE("format 1 has doors without teeth, and seams that are meant") {
    const Map map = map_of(contents_of(sample("plain-door.sectors")));
    CHECK_FALSE(map.doors.at(0).teeth);
    CHECK(map.portals.at(0).seam);
}

} // namespace lintel::test
