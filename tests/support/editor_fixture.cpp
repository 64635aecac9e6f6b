// Each gesture ends with the update that a frame would make.
#include "support/editor_fixture.hpp"

#include "app/resources.hpp"
#include "commands/command.hpp"
#include "document/fields/inspect.hpp"
#include "map/sector_file.hpp"
#include "map/validate.hpp"
#include "tools/pick.hpp"

#include <utility>

namespace lintel::test {

EditorFixture::EditorFixture(const Map& map) {
    put_file(folder / "map.sectors", format_map(map));
    REQUIRE(editor.files.open_now(folder / "map.sectors", {}, Log().report));
    context.camera.zoom = 1;
}

std::string EditorFixture::text() const {
    return format_map(map());
}

void EditorFixture::keys(std::initializer_list<std::string_view> chords) {
    for (const std::string_view chord : chords) {
        const edit::Command* const command = edit::find_command(chord, editor);
        REQUIRE_MESSAGE(command != nullptr, chord);
        run(*command, editor);
    }
}

void EditorFixture::command(std::string_view label) {
    for (const edit::Menu& menu : edit::menus()) {
        if (const auto found = std::ranges::find(menu.commands, label, &edit::Command::label);
            found != menu.commands.end()) {
            return run(*found, editor);
        }
    }
    throw std::runtime_error(fmt::format("no menu has {}", label));
}

void EditorFixture::point(Vec2 at, bool shift) {
    editor.move({at, shift});
    editor.update();
}

void EditorFixture::click(Vec2 at, bool shift) {
    editor.move({at, shift});
    editor.press();
    editor.release();
    editor.update();
}

void EditorFixture::double_click(Vec2 at) {
    click(at);
    editor.move({.at = at, .is_double = true});
    editor.press();
    editor.release();
    editor.update();
}

void EditorFixture::pull(Vec2 from, Vec2 to) {
    point(from);
    editor.press();
    point(lerp(from, to, 0.5));
    point(to);
}

void EditorFixture::drag(Vec2 from, Vec2 to) {
    pull(from, to);
    editor.release();
    editor.update();
}

void EditorFixture::rectangle(Vec2 low, Vec2 high) {
    keys({"R"});
    drag(low, high);
}

void EditorFixture::lines(std::initializer_list<Vec2> points) {
    keys({"D"});
    for (const Vec2 at : points) {
        click(at);
    }
    keys({"Return"});
}

void EditorFixture::connect(Vec2 a, Vec2 b) {
    keys({"P"});
    click(a);
    click(b);
}

void EditorFixture::option(std::string_view label) {
    const std::vector<edit::Option> options = editor.tool().options();
    const auto found = std::ranges::find_if(options, [&](const edit::Option& option) {
        return option.act && option.label.starts_with(label);
    });
    REQUIRE_MESSAGE(found != options.end(), label);
    found->act();
    editor.update();
}

void EditorFixture::type(std::string_view caption, const std::string& text) {
    const std::vector<edit::Option> options = editor.tool().options();
    const auto found = std::ranges::find(options, caption, &edit::Option::caption);
    REQUIRE_MESSAGE(found != options.end(), caption);
    found->take(text);
    editor.update();
}

void EditorFixture::choose(const std::string& name) {
    const edit::Catalog things = editor.library.things();
    const auto found = std::ranges::find(things, name, &edit::CatalogEntry::name);
    REQUIRE_MESSAGE(found != things.end(), name);
    choose_to_place(editor, *found);
}

void EditorFixture::give_path(const std::filesystem::path& path) {
    need(std::exchange(editor.files.path_request, std::nullopt)).take(path);
    editor.update();
}

void EditorFixture::answer(std::string_view label) {
    const edit::Question question = need(std::exchange(editor.files.question, std::nullopt));
    const auto found = std::ranges::find(question.answers, label, &edit::Answer::label);
    REQUIRE_MESSAGE(found != question.answers.end(), question.title);
    if (found->then) {
        found->then();
    }
}

bool EditorFixture::set(std::string_view key, const std::string& value, std::size_t cell) {
    const bool is_of_map = context.selection.is_empty();
    for (const edit::FieldGroup& group : is_of_map
                                             ? edit::inspect_map(map())
                                             : inspect(context.plan(), context.selection,
                                                       *context.analysis->materials->definitions)) {
        if (const auto field = std::ranges::find(group.fields, key, &edit::Field::key);
            field != group.fields.end()) {
            return context.apply("Set",
                                 [&](Map& edited) { field->cells.at(cell).set(edited, value); });
        }
    }
    throw std::runtime_error(fmt::format("the inspector has no {}", key));
}

const MapSector& EditorFixture::sector_at(Vec2 at) const {
    return map().sectors.at(slot(edit::sector_at(context, at)));
}

double EditorFixture::area_at(Vec2 at) const {
    double twice = 0;
    for (const TopologySide& side : trace_sides(map(), sector_at(at))) {
        twice += cross(side.segment.a, side.segment.b);
    }
    return twice / 2;
}

std::string EditorFixture::errors() const {
    std::string text;
    for (const Fault& fault : find_faults(map(), Topology(map()))) {
        text += fault.severity == Severity::error ? fault.text + "\n" : "";
    }
    return text;
}

const std::vector<edit::Finding>& EditorFixture::findings() {
    editor.catch_up();
    return context.analysis->findings;
}

Vec2 EditorFixture::walk(Vec2 from, double yaw, int ticks) const {
    const LoadedLevel level = level_of(map());
    Player player = player_at(level, from, yaw);
    for (int tick = 0; tick < ticks; ++tick) {
        advance(level.world, player, {.forward = 1});
    }
    return player.body.feet.position.xy();
}

} // namespace lintel::test
