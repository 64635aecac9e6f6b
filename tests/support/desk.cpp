// Each gesture ends with the update that a frame would make.
#include "support/desk.hpp"

#include "commands/command.hpp"
#include "document/fields/inspect.hpp"
#include "map/sector_file.hpp"
#include "map/validate.hpp"
#include "tools/pick.hpp"

#include <cstdlib>
#include <utility>

namespace lintel::test {

Folder::Folder() {
    std::string name = std::filesystem::temp_directory_path() / "lintel-test-XXXXXX";
    REQUIRE(::mkdtemp(name.data()) != nullptr);
    path_ = name;
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string contents_of(const std::filesystem::path& path) {
    return need(read_file(path, max_sector_file_bytes, Log().report));
}

void put_file(const std::filesystem::path& path, std::string_view bytes) {
    REQUIRE(write_file(path, bytes, Log().report));
}

Desk::Desk(const Map& map) {
    put_file(folder / "map.sectors", format_map(map));
    REQUIRE(editor.files.open_now(folder / "map.sectors", {}, Log().report));
    bench.camera.zoom = 1;
}

std::string Desk::text() const {
    return format_map(map());
}

void Desk::keys(std::initializer_list<std::string_view> chords) {
    for (const std::string_view chord : chords) {
        const edit::Command* const command = edit::find_command(chord, editor);
        REQUIRE_MESSAGE(command != nullptr, chord);
        run(*command, editor);
    }
}

void Desk::command(std::string_view label) {
    for (const edit::Menu& menu : edit::menus()) {
        if (const auto found = std::ranges::find(menu.commands, label, &edit::Command::label);
            found != menu.commands.end()) {
            return run(*found, editor);
        }
    }
    throw std::runtime_error(fmt::format("no menu has {}", label));
}

void Desk::point(Vec2 at, bool shift) {
    editor.move({at, shift});
    editor.update();
}

void Desk::click(Vec2 at, bool shift) {
    editor.move({at, shift});
    editor.press();
    editor.release();
    editor.update();
}

void Desk::double_click(Vec2 at) {
    click(at);
    editor.move({.at = at, .is_double = true});
    editor.press();
    editor.release();
    editor.update();
}

void Desk::pull(Vec2 from, Vec2 to) {
    point(from);
    editor.press();
    point(lerp(from, to, 0.5));
    point(to);
}

void Desk::drag(Vec2 from, Vec2 to) {
    pull(from, to);
    editor.release();
    editor.update();
}

void Desk::rectangle(Vec2 low, Vec2 high) {
    keys({"R"});
    drag(low, high);
}

void Desk::lines(std::initializer_list<Vec2> points) {
    keys({"D"});
    for (const Vec2 at : points) {
        click(at);
    }
    keys({"Return"});
}

void Desk::connect(Vec2 a, Vec2 b) {
    keys({"P"});
    click(a);
    click(b);
}

void Desk::option(std::string_view label) {
    const std::vector<edit::Option> options = editor.tool().options();
    const auto found = std::ranges::find_if(options, [&](const edit::Option& option) {
        return option.act && option.label.starts_with(label);
    });
    REQUIRE_MESSAGE(found != options.end(), label);
    found->act();
    editor.update();
}

void Desk::answer(std::string_view label) {
    const edit::Question question = need(std::exchange(editor.files.question, std::nullopt));
    const auto found = std::ranges::find(question.answers, label, &edit::Answer::label);
    REQUIRE_MESSAGE(found != question.answers.end(), question.title);
    if (found->then) {
        found->then();
    }
}

bool Desk::set(std::string_view key, const std::string& value, std::size_t cell) {
    const bool is_of_map = bench.selection.is_empty();
    for (const edit::FieldGroup& group :
         is_of_map ? edit::inspect_map(map()) : inspect(bench.plan(), bench.selection)) {
        if (const auto field = std::ranges::find(group.fields, key, &edit::Field::key);
            field != group.fields.end()) {
            return bench.apply("Set",
                               [&](Map& edited) { field->cells.at(cell).set(edited, value); });
        }
    }
    throw std::runtime_error(fmt::format("the inspector has no {}", key));
}

const MapSector& Desk::sector_at(Vec2 at) const {
    return map().sectors.at(slot(edit::sector_at(bench, at)));
}

double Desk::area_at(Vec2 at) const {
    double twice = 0;
    for (const TopologySide& side : trace_sides(map(), sector_at(at))) {
        twice += cross(side.segment.a, side.segment.b);
    }
    return twice / 2;
}

std::string Desk::errors() const {
    std::string text;
    for (const Fault& fault : find_faults(map(), Topology(map()))) {
        text += fault.severity == Severity::error ? fault.text + "\n" : "";
    }
    return text;
}

const std::vector<edit::Finding>& Desk::findings() {
    editor.catch_up();
    return bench.analysis->findings;
}

Vec2 Desk::walk(Vec2 from, double yaw, int ticks) const {
    const LoadedLevel level = level_of(map());
    Player player = player_at(level, from, yaw);
    for (int tick = 0; tick < ticks; ++tick) {
        advance(level.world, player, {.forward = 1});
    }
    return player.body.feet.position.xy();
}

} // namespace lintel::test
