// Seeded runs of clicks, drags and keys, as a careless user might make them.
#include "support/editor_fixture.hpp"

#include "app/find.hpp"
#include "document/fields/inspect.hpp"
#include "map/sector_file.hpp"
#include "support/random_map.hpp"
#include "views/section_view.hpp"

namespace lintel::test {
namespace {

class Scribbler {
public:
    Scribbler(EditorFixture& fixture, Random& random) : fixture_(fixture), random_(random) {}

    void act() {
        switch (random_.below(32)) {
        case 0:
        case 1:
            return fixture_.rectangle(spot(), spot());
        case 2:
            fixture_.keys({"O"});
            return fixture_.drag(spot(), spot());
        case 3:
            return draw_lines();
        case 4:
        case 5:
            return connect();
        case 6:
        case 7:
            select();
            return fixture_.drag(near_wall(), spot());
        case 8:
            select();
            return fixture_.keys(
                {one_of({"Delete", "J", ",", ".", "H", "Shift+H", "Left", "Up", "F", "Shift+P"})});
        case 9:
            select();
            fixture_.keys({one_of({"Ctrl+C", "Ctrl+X"}), "Ctrl+V"});
            fixture_.keys({one_of({",", "H", "Ctrl+Shift+V", "F2", "F3", "F2", "F3"})});
            return fixture_.click(random_.chance(0.5) ? spot() : in_a_sector());
        case 10:
            return transform();
        case 11:
            fixture_.keys({"L"});
            return fixture_.double_click(near_wall());
        case 12:
            return type_into_inspector();
        case 13:
        case 14:
            fixture_.keys({one_of({"K", "K", "N", "Q"})});
            fixture_.click(near_wall());
            return fixture_.click(near_wall());
        case 15:
            select();
            return fixture_.keys(
                {one_of({"Shift+B", "Shift+B", "Shift+PageUp", "PageUp", "PageDown"})});
        case 16:
        case 17:
            return connect_flats();
        case 18:
            fixture_.keys({"Z"});
            return fixture_.drag(spot(), near_wall());
        case 19:
        case 20:
        case 21:
            return build_by_dragging();
        case 22:
        case 23:
        case 24:
            return build_on_selection();
        case 25:
            return wire();
        case 26:
        case 27:
        case 28:
            return group();
        case 29:
            return replace();
        default:
            fixture_.context.layers.active = one_of({"", "", "Loft"});
            return fixture_.keys({one_of({"Ctrl+Z", "Ctrl+Y", "G", "U"})});
        }
    }

private:
    std::string_view one_of(std::initializer_list<std::string_view> choices) {
        return choices.begin()[random_.below(count_of(choices))];
    }

    Vec2 spot() { return {random_.between(-64, 448), random_.between(-64, 448)}; }

    Vec2 near_wall() {
        const std::span<const TopologySide> sides = fixture_.context.plan().topology().sides();
        if (sides.empty()) {
            return spot();
        }
        const Segment side = sides[slot(random_.below(count_of(sides)))].segment;
        const Vec2 inward = side.a == side.b ? Vec2{} : left_of(normalized(side.b - side.a));
        return lerp(side.a, side.b, random_.chance(0.3) ? 0 : random_.between(0.2, 0.8)) +
               inward * 2;
    }

    void draw_lines() {
        const Vec2 first = random_.chance(0.5) ? spot() : near_wall();
        fixture_.lines({first, spot(), random_.chance(0.5) ? spot() : near_wall(),
                        random_.chance(0.5) ? first : near_wall()});
    }

    void connect() {
        const Vec2 first = near_wall();
        fixture_.connect(first, near_wall());
        press_an_option();
    }

    Vec2 in_a_sector() {
        const edit::Plan& plan = fixture_.context.plan();
        const int sectors = count_of(plan.map().sectors);
        return sectors == 0 ? spot()
                            : edit::roomiest_point(
                                  plan.topology().sides_of(SectorIndex{random_.below(sectors)}));
    }

    void connect_flats() {
        const Vec2 first = in_a_sector();
        fixture_.connect(first, random_.chance(0.4) ? first : in_a_sector());
        press_an_option();
    }

    void press_an_option() {
        const std::vector<edit::Option> options = fixture_.editor.tool().options();
        if (options.empty() || random_.chance(0.2)) {
            return;
        }
        const edit::Option& option = options[slot(random_.below(count_of(options)))];
        if (option.take) {
            option.take(
                std::string(one_of({"", "0", "3", "16", "40", "-48", "200", "720", "1e9", "x"})));
        } else if (option.act) {
            option.act();
        }
        fixture_.editor.update();
    }

    void build_by_dragging() {
        const std::string_view key = one_of({"W", "W", "Shift+K", "Shift+K", "A", "Shift+D"});
        fixture_.keys({key});
        press_an_option();
        if (key == "Shift+D") {
            for (int i = 0; i < 3; ++i) {
                fixture_.click(spot());
            }
            return fixture_.keys({"Return"});
        }
        random_.chance(0.6) && key == "Shift+K" ? fixture_.click(near_wall())
                                                : fixture_.drag(in_a_sector(), spot());
        if (key == "A") {
            fixture_.click(spot());
        }
        press_an_option();
    }

    void build_on_selection() {
        fixture_.keys({"S"});
        random_.chance(0.5) ? fixture_.click(in_a_sector()) : fixture_.keys({"Ctrl+A"});
        const std::string_view key = one_of({"Shift+I", "Shift+S", "Shift+R", "Shift+G", "A"});
        if (key == "A") {
            fixture_.keys({"L"});
            fixture_.click(near_wall());
        }
        fixture_.keys({key});
        press_an_option();
        fixture_.drag(near_wall(), in_a_sector());
        press_an_option();
        fixture_.editor.cancel_gesture();
    }

    void wire() {
        fixture_.keys({"Shift+W"});
        fixture_.click(near_wall());
        random_.chance(0.5) ? fixture_.click(near_wall()) : fixture_.drag(in_a_sector(), spot());
        if (const int triggers = count_of(fixture_.map().triggers); triggers > 0) {
            fixture_.editor.pick_target(slot(random_.below(triggers)));
            fixture_.click(near_wall());
        }
    }

    void group() {
        fixture_.keys({one_of({"S", "S", "T"})});
        fixture_.click(random_.chance(0.7) ? in_a_sector() : near_wall());
        const std::string_view key =
            one_of({"Ctrl+G", "Ctrl+Shift+G", "Ctrl+L", "Ctrl+H", "Ctrl+Shift+H", "Ctrl+Shift+H",
                    "Ctrl+Shift+D", "Ctrl+Shift+D", "Ctrl+Shift+D", "Ctrl+Shift+P"});
        fixture_.keys({key});
        if (fixture_.editor.files.path_request) {
            fixture_.give_path(fixture_.folder / fmt::format("part{}", random_.below(1000)));
            fixture_.editor.files.question.reset();
        }
        if (fixture_.editor.is_using(edit::make_prefab_tool)) {
            fixture_.keys({one_of({",", "H", "F2"})});
            fixture_.click(spot() + Vec2{random_.chance(0.6) ? 768.0 : 0.0, 0});
        }
    }

    void replace() {
        const auto kind =
            static_cast<edit::NameKind>(random_.below(count_of(edit::name_kind_labels)));
        const std::map<std::string, int> names = names_in_use(fixture_.map(), kind);
        if (!names.empty()) {
            replace_all(fixture_.editor, kind,
                        std::next(names.begin(), random_.below(count_of(names)))->first,
                        std::string(one_of({"stone", "drone", "none", ""})), random_.chance(0.3));
        }
    }

    void select() {
        fixture_.keys({one_of({"V", "L", "S", "S", "T"})});
        if (random_.chance(0.3)) {
            fixture_.drag({-4096, -4096}, spot());
            return;
        }
        fixture_.click(near_wall());
        while (random_.chance(0.4)) {
            fixture_.click(near_wall(), true);
        }
    }

    void transform() {
        select();
        fixture_.keys({"E"});
        const Box box = bounds_of(fixture_.context.plan(), fixture_.context.selection);
        if (!fixture_.context.selection.is_empty()) {
            const Vec2 handle =
                random_.chance(0.5) ? box.high : Vec2{centre_of(box).x, box.high.y + 30};
            fixture_.drag(handle, spot());
        }
    }

    void type_into_inspector() {
        select();
        const std::vector<edit::FieldGroup> groups =
            inspect(fixture_.context.plan(), fixture_.context.selection);
        if (groups.empty()) {
            return;
        }
        const std::vector<edit::Field>& fields =
            groups[slot(random_.below(count_of(groups)))].fields;
        const edit::Field& field = fields[slot(random_.below(count_of(fields)))];
        const std::string value = field.choices.empty()
                                      ? std::string(one_of({"", "0", "2", "++8", "-1", "1e9",
                                                            "true", "#204060", "1 2 3", "nan"}))
                                      : field.choices[slot(random_.below(count_of(field.choices)))];
        fixture_.set(field.key, value, slot(random_.below(count_of(field.cells))));
    }

    EditorFixture& fixture_;
    Random& random_;
};

void draw(EditorFixture& fixture) {
    Image picture(160, 100);
    const edit::Camera camera{{192, 192}, 0.2, 1, {160, 100}, {0, 0, 160, 100}};
    edit::Painter painter(picture.canvas(), camera, *fixture.context.analysis->materials);
    fixture.editor.draw(painter);
    if (const std::optional<Segment> line = fixture.context.section) {
        draw_section(picture.canvas(), camera, *fixture.context.analysis->materials,
                     section_along(fixture.context.plan(), fixture.context.layers, *line));
    }
    fixture.editor.preview.draw(picture.canvas(), fixture.context.surfaces, Vec2{80, 60});
}

/// Undoes and redoes every action, and saves and opens the end of them. A state that is not in
/// `texts` must be the same on the way up as on the way down.
void check_history_and_file(EditorFixture& fixture, std::map<edit::Revision, std::string> texts) {
    const edit::Document& document = fixture.context.document;
    fixture.editor.tool().cancel();
    const auto matches = [&] {
        return texts.emplace(document.revision(), fixture.text()).first->second == fixture.text();
    };
    REQUIRE(matches());
    while (document.position() > 0) {
        fixture.keys({"Ctrl+Z"});
        REQUIRE(matches());
    }
    while (document.position() < document.history().size()) {
        fixture.keys({"Ctrl+Y"});
        REQUIRE(matches());
    }
    fixture.keys({"Ctrl+S"});
    const Log log;
    const edit::OpenedMap opened =
        need(edit::open_map(fixture.folder / "map.sectors", {}, log.report));
    CHECK(log.text() == "");
    CHECK(format_map(opened.map) == fixture.text());
    CHECK((edit::Document(opened.map).plan().map() == fixture.map()));
}

/// Every other map has slabs and flat portals.
Map map_for(int seed, Random& random) {
    return random_map(random, {.slabs = seed % 2 == 0, .flats = seed % 2 == 0});
}

Map damaged(Map map, Random& random) {
    const auto any_vertex = [&] {
        return std::next(map.vertices.begin(), random.below(count_of(map.vertices)))->first;
    };
    for (MapSector& sector : map.sectors) {
        switch (random.below(12)) {
        case 0:
            sector.outline.push_back(VertexId{9999});
            break;
        case 1:
            sector.outline.resize(slot(random.below(3)));
            break;
        case 2:
            std::swap(sector.outline[0], sector.outline[1]);
            break;
        case 3:
            sector.id = map.sectors.front().id;
            break;
        case 4:
            sector.walls.push_back({any_vertex(), any_vertex()});
            break;
        default:
            break;
        }
    }
    map.portals.push_back(
        {{map.sectors.back().id, {any_vertex(), any_vertex()}}, {SectorId{777}, {}}});
    return map;
}

TEST_CASE("random edits keep a map valid, undo to the same bytes, and survive save and load") {
    std::size_t actions = 0;
    std::size_t portals = 0;
    std::size_t slabs = 0;
    std::size_t flat_portals = 0;
    std::set<std::string> verbs;
    const int runs = effort(40);
    for (int seed = 0; seed < runs; ++seed) {
        CAPTURE(seed);
        Random random(slot(seed));
        EditorFixture fixture(seed % 3 == 0 ? map_for(seed, random) : edit::empty_map());
        std::map<edit::Revision, std::string> texts{
            {fixture.context.document.revision(), fixture.text()}};
        for (int step = 0; step < 50; ++step) {
            CAPTURE(step);
            Scribbler(fixture, random).act();
            REQUIRE(fixture.errors() ==
                    (fixture.map().sectors.empty() ? "the map has no sectors\n" : ""));
            REQUIRE(
                texts.emplace(fixture.context.document.revision(), fixture.text()).first->second ==
                fixture.text());
            draw(fixture);
        }
        check_history_and_file(fixture, texts);
        actions += fixture.context.document.history().size();
        for (const edit::Document::Action& action : fixture.context.document.history()) {
            verbs.insert(action.name);
        }
        portals += fixture.map().portals.size();
        slabs += fixture.map().slabs.size();
        flat_portals += fixture.map().flat_portals.size();
    }
    CHECK(actions > 15 * slot(runs));
    CHECK(portals > slot(runs) / 4);
    CHECK(slabs > slot(runs));
    CHECK(flat_portals > slot(runs) / 4);
    for (const std::string verb : {"Build a stair",
                                   "Draw an arc",
                                   "Draw a curve",
                                   "Bend",
                                   "Inset",
                                   "Outset",
                                   "Slope",
                                   "Add a roof",
                                   "Grade",
                                   "Cut a doorway",
                                   "Cut a window",
                                   "Build an arch",
                                   "Add a switch",
                                   "Aim a trigger",
                                   "Group",
                                   "Ungroup",
                                   "Lock",
                                   "Hide",
                                   "Link",
                                   "Make the prefab",
                                   "Place part",
                                   "Place group",
                                   "Paste properties",
                                   "Replace"}) {
        const auto found = verbs.lower_bound(verb);
        CHECK_MESSAGE((runs < 40 || (found != verbs.end() && found->starts_with(verb))), verb);
    }
}

TEST_CASE("a damaged map can be edited, saved and opened, and its fixes mend it") {
    int mended = 0;
    for (int seed = 0; seed < effort(40); ++seed) {
        CAPTURE(seed);
        Random random(slot(seed));
        EditorFixture fixture(damaged(map_for(seed, random), random));
        REQUIRE(fixture.errors() != "");
        const std::map<edit::Revision, std::string> texts{
            {fixture.context.document.revision(), fixture.text()}};
        for (int step = 0; step < 20; ++step) {
            CAPTURE(step);
            Scribbler(fixture, random).act();
            draw(fixture);
        }
        check_history_and_file(fixture, texts);

        fixture.context.apply("Unlock", [](Map& map) {
            for (MapEditorGroup& group : map.editor_groups) {
                group.locked = group.hidden = false;
            }
        });
        for (int round = 0;
             round < 200 && !fixture.errors().empty() && !fixture.map().sectors.empty(); ++round) {
            const edit::Finding finding = fixture.findings().at(0);
            fixture.editor.reveal(finding.culprits);
            const edit::Revision before = fixture.context.document.revision();
            for (std::size_t i = 0;
                 i < finding.fixes.size() && fixture.context.document.revision() == before; ++i) {
                fixture.context.apply(finding.fixes[i].label, finding.fixes[i].edit);
            }
            REQUIRE_MESSAGE(fixture.context.document.revision() != before, finding.text, ": ",
                            fixture.context.notice.text);
        }
        CHECK((fixture.errors().empty() || fixture.map().sectors.empty()));
        mended += fixture.errors().empty() ? 1 : 0;
    }
    CHECK(mended > effort(40) / 2); // Deleting every sector is no mend.
}

} // namespace
} // namespace lintel::test
