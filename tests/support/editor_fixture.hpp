// An editor without a window, worked as a user would work it.
#pragma once

#include "app/editor.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace lintel::test {

class EditorFixture {
public:
    /// At one pixel for each unit.
    EditorFixture() { editor.context.camera.zoom = 1; }

    /// Opens a copy of the map, as map.sectors.
    explicit EditorFixture(const Map& map);

    Folder folder;
    edit::Editor editor{folder / "state"};
    edit::EditorContext& context = editor.context;

    [[nodiscard]] const Map& map() const { return context.plan().map(); }
    [[nodiscard]] std::string text() const;

    /// Runs the commands of these keys, in turn.
    void keys(std::initializer_list<std::string_view> chords);

    /// Runs the command with this label, as its menu does.
    void command(std::string_view label);

    void point(Vec2 at, bool shift = false);
    void click(Vec2 at, bool shift = false);
    void double_click(Vec2 at);

    /// A drag, with the button still down.
    void pull(Vec2 from, Vec2 to);
    void drag(Vec2 from, Vec2 to);

    void rectangle(Vec2 low, Vec2 high);
    void lines(std::initializer_list<Vec2> points);

    /// With the connect tool. The points are just inside the sectors.
    void connect(Vec2 a, Vec2 b);

    /// Presses the tool's option whose label starts so.
    void option(std::string_view label);

    /// Types into the tool's box that has this caption.
    void type(std::string_view caption, const std::string& text);

    /// Chooses a thing or a prefab, as the browser does.
    void choose(const std::string& name);

    /// Gives a path to the file chooser that is waiting.
    void give_path(const std::filesystem::path& path);

    /// Gives that answer to the question that is waiting.
    void answer(std::string_view label);

    /// Types into the inspector's field for a key.
    bool set(std::string_view key, const std::string& value, std::size_t cell = 0);

    [[nodiscard]] const MapSector& sector_at(Vec2 at) const;
    [[nodiscard]] double area_at(Vec2 at) const;

    /// What `lintel check` would call errors, a line each.
    [[nodiscard]] std::string errors() const;

    const std::vector<edit::Finding>& findings();

    /// Where a player is after walking straight ahead for a while.
    [[nodiscard]] Vec2 walk(Vec2 from, double yaw, int ticks) const;
};

} // namespace lintel::test
