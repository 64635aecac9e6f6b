// The inspector's fields, and editing in the 3D view.
#include "support/editor_fixture.hpp"

#include "document/edits/materials.hpp"
#include "document/fields/inspect.hpp"

namespace lintel::test {
namespace {

TEST_CASE("the inspector has every key of the format") {
    std::string text;
    std::string keys;
    for (const std::string name :
         {"every-key.sectors", "every-game-key.sectors", "every-surface-key.sectors",
          "every-machine-key.sectors", "every-doom-key.sectors"}) {
        const std::string own = contents_of(source_dir() / "tests/format-1" / name);
        const edit::Plan plan(map_of(own));
        const std::vector<edit::ObjectRef> objects = edit::objects_in(plan.map());
        edit::Selection sides;
        for (const TopologySide& side : plan.topology().sides()) {
            sides.sides.insert(plan.ref(plan.index_of(side)));
        }
        for (const std::vector<edit::FieldGroup>& groups :
             {inspect(plan, {.sectors = {SectorId{1}}}), inspect(plan, sides),
              inspect(plan, {.things = {objects.begin(), objects.end()}}),
              edit::inspect_map(plan.map()),
              edit::inspect_material(plan.map(), plan.map().materials.begin()->first)}) {
            for (const edit::FieldGroup& group : groups) {
                for (const edit::Field& field : group.fields) {
                    keys += fmt::format(".{}.", field.key);
                }
            }
        }
        text += own;
    }
    // These say which object is meant, or are the user's own names.
    keys += ".format.a.b.wall.stripes.lever.bumpy.shiny.boxed.moving.wedge.tall.fields.ambush.";
    for (std::size_t end = text.find(" = "); end != std::string::npos;
         end = text.find(" = ", end + 1)) {
        const std::size_t start = text.find_last_not_of("abcdefghijklmnopqrstuvwxyz_", end - 1) + 1;
        const std::string key = text.substr(start, end - start);
        CHECK_MESSAGE(keys.find(fmt::format(".{}.", key)) != std::string::npos, key);
    }
}

TEST_CASE(
    "a field changes all that is selected, in one action, and refuses what a file could not hold") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    fixture.rectangle({128, 0}, {256, 128});
    CHECK(fixture.set("floor.z", " 16.0 "));
    fixture.keys({"S", "Ctrl+A"});
    CHECK(fixture.set("floor.z", "++8"));
    CHECK(fixture.set("material", "Stone"));
    CHECK(fixture.sector_at({9, 9}).floor.z == 8);
    CHECK(fixture.sector_at({200, 9}).floor.z == 24);
    CHECK(std::ranges::count(fixture.map().sectors, "stone", &MapSector::material) == 2);

    CHECK(!fixture.set("light", "300"));
    CHECK(!fixture.set("floor.z", "nan"));
    CHECK(!fixture.set("material", "brik"));
    CHECK(fixture.context.notice.text.find("brick") != std::string::npos);
    CHECK(fixture.context.document.history().size() == 5);
}

TEST_CASE("a material of the map's own is added, renamed where it is used, and kept while in use") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    CHECK(fixture.context.apply(
        "Add", [](Map& map) { edit::add_material(map, "wood", {.base = "wood"}); }));
    CHECK(fixture.set("material", "wood_2"));
    CHECK(!fixture.context.apply("Rename",
                                 [](Map& map) { edit::rename_material(map, "wood_2", "tile"); }));
    CHECK(fixture.context.apply("Rename",
                                [](Map& map) { edit::rename_material(map, "wood_2", "Oak"); }));
    CHECK(fixture.map().sectors.at(0).material == "oak");
    CHECK(!fixture.context.apply("Remove", [](Map& map) { edit::remove_material(map, "oak"); }));
    CHECK(fixture.findings().empty());
}

TEST_CASE(
    "a relative change starts from the number that an empty field stands for, or is refused") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    CHECK(fixture.set("floor.z", "16"));
    CHECK(fixture.set("ceiling.z", "144"));
    fixture.context.apply("Add", [](Map& map) {
        const SectorId sector = map.sectors.at(0).id;
        map.things.push_back({.kind = "drone"});
        map.things.push_back({.kind = "health"});
        map.lights.emplace_back();
        const auto put = [&](auto& point, Vec2 at) {
            std::tie(point.sector, point.at) = std::pair(sector, at);
        };
        put(map.things[0], {32, 32});
        put(map.things[1], {96, 32});
        put(map.lights[0], {192, 192});
    });
    fixture.keys({"T", "Ctrl+A"});
    CHECK(fixture.set("thing.health", "*2"));
    CHECK(fixture.set("thing.at.z", "++8"));
    CHECK(fixture.set("light.size", "*2"));
    CHECK(fixture.set("light.at.z", "++8"));
    CHECK_FALSE(fixture.set("thing.radius", "++8"));
    const Map& map = fixture.map();
    CHECK(map.things.at(0).health == 120);
    CHECK(map.things.at(1).health == 50);
    CHECK(map.things.at(1).z == 24);
    CHECK(!map.things.at(1).radius);
    CHECK(map.lights.at(0).size == 12);
    CHECK(map.lights.at(0).z == 120);
}

TEST_CASE("another preset changes an emitter's defaults, and keeps what was typed") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    fixture.keys({"Shift+X"});
    fixture.click({64, 64});
    CHECK(fixture.set("emitter.effect", "fire"));
    CHECK(fixture.set("emitter.rate", "7"));
    CHECK(fixture.set("emitter.color", "#0000ff"));
    CHECK(fixture.set("emitter.effect", "smoke"));
    ParticleStyle expected = effect_styles[slot(fixture.map().emitters.at(0).effect)];
    expected.rate = 7;
    expected.color = need(parse_color("#0000ff"));
    CHECK(fixture.map().emitters.at(0).style == expected);
}

TEST_CASE("water comes and goes by its level, and a material keeps one environment map") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    CHECK(fixture.set("water.waves", "3"));
    CHECK(fixture.map().sectors.at(0).water == WaterSettings{.z = 24, .waves = 3});
    CHECK(fixture.set("water.z", "++8"));
    CHECK(need(fixture.map().sectors.at(0).water).z == 32);
    CHECK(fixture.set("water.z", ""));
    CHECK(!fixture.map().sectors.at(0).water);

    fixture.context.apply("Add",
                          [](Map& map) { edit::add_material(map, "mine", {.base = "metal"}); });
    CHECK(fixture.set("material", "mine"));
    const auto set = [&](std::string_view key, const std::string& text) {
        for (const edit::FieldGroup& group : edit::inspect_material(fixture.map(), "mine")) {
            if (const auto field = std::ranges::find(group.fields, key, &edit::Field::key);
                field != group.fields.end()) {
                return fixture.context.apply("Set",
                                             [&](Map& map) { field->cells[0].set(map, text); });
            }
        }
        throw std::runtime_error(fmt::format("a material has no {}", key));
    };
    CHECK(set("materials.sphere", "studio"));
    CHECK(set("materials.capture", "probe"));
    CHECK(fixture.map().materials.at("mine").parameters ==
          MapMaterialParameters{.capture = "probe"});
    CHECK(fixture.findings().at(0).text.find("no marker") != std::string::npos);
    CHECK(set("materials.settings", "1, 2, 3, 4"));
    CHECK(!set("materials.settings", "1, 2, 3, 4, 5"));
}

TEST_CASE("a door takes two actions, opens by its field, and goes with the room behind it") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 128});
    fixture.rectangle({256, 0}, {512, 128});
    fixture.editor.catch_up();
    fixture.keys({"K"});
    fixture.click({253, 64});
    CHECK(fixture.walk({64, 64}, 0, 120).x == doctest::Approx(240));
    CHECK(need(fixture.editor.preview.pose()).at.x < 256);
    fixture.option("iris");
    CHECK(fixture.map().doors.at(0).style == DoorStyle::iris);
    CHECK(fixture.set("door.open", "1"));
    CHECK(fixture.walk({64, 64}, 0, 120).x > 400);

    fixture.keys({"S", "Ctrl+A", "Ctrl+D"});
    fixture.click({256, 1024});
    CHECK(fixture.map().doors.size() == 2);
    fixture.click({400, 64});
    fixture.keys({"Delete"});
    CHECK(fixture.map().doors.size() == 1);
}

TEST_CASE("things and shaped portals are placed, and follow their ground") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    fixture.rectangle({512, 0}, {768, 256});
    fixture.choose("barrel");
    fixture.click({64, 192});
    fixture.keys({"Q"});
    fixture.click({253, 128});
    fixture.click({640, 3});
    CHECK(fixture.walk({128, 128}, 0, 120).y > 200);

    fixture.lines({{0, 160}, {128, 256}});
    CHECK(fixture.map().things.at(0).sector == fixture.sector_at({64, 192}).id);
    fixture.keys({"S", "Ctrl+A", ","});
    CHECK(fixture.errors() == "");
    CHECK(fixture.map().things.at(0).yaw == 90);
    fixture.keys({"T", "Ctrl+A"});
    fixture.context.selection.things.erase({&edit::start_kind(), 0});
    fixture.keys({"Delete"});
    CHECK((fixture.map().things.empty() && fixture.map().shaped_portals.empty()));
}

TEST_CASE("a light shows in the preview at once, and is baked again only when that would differ" *
          doctest::test_suite("threads")) {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    const auto brightness = [&] {
        Image image(64, 40);
        fixture.editor.preview.draw(image.canvas(), {}, std::nullopt);
        return red_of(average(image, 0, 0, 64, 40));
    };
    const auto settled = [&] {
        fixture.editor.catch_up();
        fixture.editor.rebaker.wait();
        fixture.editor.update();
        return fixture.editor.preview.lightmap();
    };
    CHECK(fixture.set("light", "0"));
    CHECK(settled() == nullptr);
    CHECK(brightness() == 0);

    fixture.keys({"B"});
    fixture.option("spot");
    fixture.drag({96, 128}, {96, 200});
    CHECK(fixture.map().lights.at(0).yaw == 90);
    CHECK(fixture.set("light.cone", "170"));
    const LightmapPtr first = settled();
    CHECK(first != nullptr);
    CHECK(!fixture.editor.rebaker.progress());
    const unsigned before = brightness();
    CHECK(before > 0);

    CHECK(fixture.set("light.brightness", "4"));
    fixture.editor.catch_up();
    CHECK(brightness() > before);
    const LightmapPtr second = settled();
    CHECK((second != nullptr && second != first));
    fixture.keys({"N"});
    fixture.click({64, 64});
    CHECK(settled() == second);

    fixture.keys({"S", "Ctrl+A", "Ctrl+C", "Ctrl+V"});
    fixture.click({1024, 0});
    CHECK(fixture.map().lights.size() == 2);
    CHECK(fixture.errors() == "");
}

/// Looks east, through a portal, into a second room.
struct InScene : EditorFixture {
    InScene() {
        rectangle({0, 0}, {256, 256});
        rectangle({512, 0}, {768, 384});
        connect({253, 128}, {560, 3});
        editor.focus = edit::Focus::scene;
    }

    std::string look_at(Vec2 pixel) {
        editor.catch_up();
        Image picture(320, 200);
        editor.preview.draw(picture.canvas(), context.surfaces, pixel);
        return describe(need(editor.preview.pointed()));
    }
};

TEST_CASE("pointing finds surfaces through a portal, and a run of the wheel is one action") {
    InScene fixture;
    CHECK(fixture.look_at({160, 199}) == "floor of sector 1");
    CHECK(fixture.look_at({160, 95}) == "wall of sector 2");
    CHECK(fixture.look_at({160, 130}) == "floor of sector 2");
    fixture.editor.choose_surface(false);
    CHECK(fixture.context.selection.sectors == std::set{SectorId{2}});
    fixture.editor.wheel(1, false, false);
    fixture.editor.wheel(2, false, true);
    fixture.editor.wheel(-2, true, false);
    CHECK(fixture.map().sectors.at(1).floor.z == 10);
    CHECK(fixture.map().sectors.at(1).light == MapSector::default_light - 16);
    CHECK(fixture.context.document.history().size() == 5);
}

TEST_CASE("materials are picked and pasted") {
    InScene fixture;
    fixture.look_at({160, 199});
    fixture.keys({"Ctrl+C"});
    fixture.look_at({160, 95});
    fixture.keys({"Ctrl+V"});
    CHECK(fixture.map().sides.at(0).parts[slot(WallPart::middle)].material ==
          fixture.map().sectors.at(0).floor.material);
}

TEST_CASE("aligning runs a texture on round a corner") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {160, 96});
    fixture.editor.focus = edit::Focus::scene;
    const edit::Surfaces walls =
        surfaces_of(fixture.context.plan(), fixture.context.selection, Part::middle);
    fixture.context.select_surfaces({*walls.begin()});
    fixture.keys({"Ctrl+A"});
    const edit::Plan& plan = fixture.context.plan();
    const auto offset = [&](const TopologySide& side) {
        return plan.style(plan.index_of(side)).parts[slot(WallPart::middle)].offset.x;
    };
    for (const TopologySide& left : plan.topology().sides()) {
        const TopologySide& right =
            *std::ranges::find(plan.topology().sides(), left.wall.from,
                               [](const TopologySide& side) { return side.wall.to; });
        CHECK(std::remainder(offset(left) + length(left.segment) - offset(right), 128) == 0);
    }
}

TEST_CASE("the camera flies and walks through portals") {
    for (const bool is_walking : {false, true}) {
        InScene fixture;
        fixture.editor.catch_up();
        fixture.editor.preview.set_walking(is_walking);
        for (int frame = 0; frame < 60; ++frame) {
            fixture.editor.preview.advance(1.0 / 60, {{.forward = 1}});
        }
        const edit::Pose pose = need(fixture.editor.preview.pose());
        CHECK(pose.sector == SectorId{2});
        CHECK(pose.yaw == doctest::Approx(90));
    }
}

} // namespace
} // namespace lintel::test
