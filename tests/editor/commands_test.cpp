// The command tables, rebinding, the preferences file, and the words in History.
#include "support/editor_fixture.hpp"

#include "commands/command.hpp"
#include "document/fields/inspect.hpp"
#include "views/icons.hpp"

namespace lintel::test {
namespace {

TEST_CASE("each command has a name of its own, a key that reaches it, and an icon that exists") {
    EditorFixture fixture;
    for (const edit::Menu& menu : edit::menus()) {
        for (const edit::Command& command : menu.commands) {
            if (command.run == nullptr) {
                continue;
            }
            CAPTURE(command.label);
            CHECK(edit::command_with_id(command.id()) == &command);
            CHECK((command.icon.empty() || edit::has_icon(command.icon)));
            fixture.editor.focus = command.focus.value_or(edit::Focus::plan);
            const std::string_view key = command.keys.keys.substr(0, command.keys.keys.find('|'));
            CHECK((key.empty() || fixture.editor.focus == edit::Focus::scene ||
                   find_command(key, fixture.editor) == &command));
        }
    }
}

TEST_CASE("the right-click menu suits the selection") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    const auto offers = [&](std::string_view id) {
        return std::ranges::count(commands_in_context(fixture.editor), edit::command_with_id(id)) ==
               1;
    };
    CHECK((offers("slope") && offers("group") && !offers("ungroup") && !offers("paste")));
    fixture.keys({"L"});
    CHECK((offers("draw_an_arc_or_bend_walls") && !offers("slope")));
    fixture.keys({"T", "Ctrl+A"});
    CHECK(offers("duplicate"));
    fixture.keys({"Escape"});
    CHECK((offers("stairs") && !offers("duplicate")));
    fixture.editor.focus = edit::Focus::scene;
    CHECK(offers("walk"));
}

TEST_CASE("a key is rebound, taken from its old command, named in hints, and remembered") {
    EditorFixture fixture;
    rebind(*edit::command_with_id("connect"), "O", fixture.editor);
    CHECK(fixture.context.notice.text.find("ellipse") != std::string::npos);
    CHECK(find_command("P", fixture.editor) == nullptr);
    fixture.rectangle({0, 0}, {128, 128});
    fixture.rectangle({256, 0}, {384, 128});
    CHECK(fixture.editor.tool().prompt().find("press O to") != std::string::npos);

    fixture.editor.keep_preferences();
    const edit::Editor later(fixture.folder / "state");
    CHECK(find_command("O", later) == edit::command_with_id("connect"));
    CHECK(edit::command_with_id("draw_an_ellipse")->first_key(later) == "");
}

TEST_CASE("preferences with an error are named, and not written over") {
    const Folder folder;
    const std::string typed =
        "format = 1\n[keys]\nstairs = \"shift+ctrl+j\"\n[panels]\nsidebar = \"wide\"\n";
    put_file(folder / "editor.toml", typed);
    edit::Editor editor(folder / "");
    CHECK(need(editor.files.question).text.find("editor.toml:5") != std::string::npos);
    CHECK(find_command("Ctrl+Shift+J", editor) == edit::command_with_id("stairs"));
    editor.context.preferences.animates = false;
    editor.keep_preferences();
    CHECK(contents_of(folder / "editor.toml") == typed);
}

TEST_CASE("format 1: the editor's preferences, with the name of every command") {
    const std::filesystem::path sample = source_dir() / "tests/format-1/editor.toml";
    const Log log;
    const edit::Preferences preferences = edit::load_preferences(sample, log.report);
    CHECK(log.text() == "");
    CHECK(preferences.panels ==
          edit::PanelSizes{400, 150, 240, false, true, true, false, Vec2{1600, 900}});
    CHECK(preferences.wads.at("/maps/yard.sectors") == std::vector<std::string>{"/maps/art.wad"});
    CHECK(preferences.keys.size() > 120);
    for (const auto& entry : preferences.keys) {
        CHECK_MESSAGE(edit::command_with_id(entry.first) != nullptr, entry.first);
    }
    const Folder folder;
    REQUIRE(save_preferences(folder / "editor.toml", preferences, log.report));
    CHECK(edit::load_preferences(folder / "editor.toml", log.report) == preferences);
}

TEST_CASE("History names a change in plain words") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    fixture.set("trigger", "lift");
    const auto name_of = [&](std::string_view key, const std::string& text, std::size_t cell = 0) {
        for (const edit::FieldGroup& group :
             inspect(fixture.context.plan(), fixture.context.selection)) {
            if (const auto field = std::ranges::find(group.fields, key, &edit::Field::key);
                field != group.fields.end()) {
                return field->name_of_change(cell, text);
            }
        }
        return std::string();
    };
    CHECK(name_of("floor.z", "64") == "Set floor height to 64");
    CHECK(name_of("ceiling.offset", "--8", 1) == "Decrease ceiling offset y by 8");
    CHECK(name_of("water.z", "") == "Clear water level");
    CHECK(name_of("trigger.1.crush", "true") == "Turn on trigger crush");
    CHECK(name_of("texture_scale", "*2") == "Multiply scale by 2");
}

} // namespace
} // namespace lintel::test
