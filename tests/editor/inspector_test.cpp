// The inspector's fields, and editing in the 3D view.
#include "support/desk.hpp"

#include "document/edits/materials.hpp"
#include "document/fields/inspect.hpp"

namespace lintel::test {
namespace {

TEST_CASE("the inspector has every key of the format") {
    std::string text;
    std::string keys;
    for (const std::string name :
         {"every-key.sectors", "every-game-key.sectors", "every-surface-key.sectors"}) {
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
    keys += ".format.a.b.wall.stripes.lever.bumpy.shiny.boxed.moving.wedge.";
    for (std::size_t end = text.find(" = "); end != std::string::npos;
         end = text.find(" = ", end + 1)) {
        const std::size_t start = text.find_last_not_of("abcdefghijklmnopqrstuvwxyz_", end - 1) + 1;
        const std::string key = text.substr(start, end - start);
        CHECK_MESSAGE(keys.find(fmt::format(".{}.", key)) != std::string::npos, key);
    }
}

TEST_CASE(
    "a field changes all that is selected, in one action, and refuses what a file could not hold") {
    Desk desk;
    desk.rectangle({0, 0}, {128, 128});
    desk.rectangle({128, 0}, {256, 128});
    CHECK(desk.set("floor.z", " 16.0 "));
    desk.keys({"S", "Ctrl+A"});
    CHECK(desk.set("floor.z", "++8"));
    CHECK(desk.set("material", "Stone"));
    CHECK(desk.sector_at({9, 9}).floor.z == 8);
    CHECK(desk.sector_at({200, 9}).floor.z == 24);
    CHECK(std::ranges::count(desk.map().sectors, "stone", &MapSector::material) == 2);

    CHECK(!desk.set("light", "300"));
    CHECK(!desk.set("floor.z", "nan"));
    CHECK(!desk.set("material", "brik"));
    CHECK(desk.bench.notice.text.find("brick") != std::string::npos);
    CHECK(desk.bench.document.history().size() == 5);
}

TEST_CASE("a material of the map's own is added, renamed where it is used, and kept while in use") {
    Desk desk;
    desk.rectangle({0, 0}, {128, 128});
    CHECK(desk.bench.apply("Add",
                           [](Map& map) { edit::add_material(map, "wood", {.base = "wood"}); }));
    CHECK(desk.set("material", "wood_2"));
    CHECK(!desk.bench.apply("Rename",
                            [](Map& map) { edit::rename_material(map, "wood_2", "tile"); }));
    CHECK(
        desk.bench.apply("Rename", [](Map& map) { edit::rename_material(map, "wood_2", "Oak"); }));
    CHECK(desk.map().sectors.at(0).material == "oak");
    CHECK(!desk.bench.apply("Remove", [](Map& map) { edit::remove_material(map, "oak"); }));
    CHECK(desk.findings().empty());
}

TEST_CASE("water comes and goes by its level, and a finish keeps one kind of surroundings") {
    Desk desk;
    desk.rectangle({0, 0}, {128, 128});
    CHECK(desk.set("water.waves", "3"));
    CHECK(desk.map().sectors.at(0).water == MapWater{.z = 24, .waves = 3});
    CHECK(desk.set("water.z", "++8"));
    CHECK(need(desk.map().sectors.at(0).water).z == 32);
    CHECK(desk.set("water.z", ""));
    CHECK(!desk.map().sectors.at(0).water);

    desk.bench.apply("Add", [](Map& map) { edit::add_material(map, "mine", {.base = "metal"}); });
    CHECK(desk.set("material", "mine"));
    const auto set = [&](std::string_view key, const std::string& text) {
        for (const edit::FieldGroup& group : edit::inspect_material(desk.map(), "mine")) {
            if (const auto field = std::ranges::find(group.fields, key, &edit::Field::key);
                field != group.fields.end()) {
                return desk.bench.apply("Set", [&](Map& map) { field->cells[0].set(map, text); });
            }
        }
        throw std::runtime_error(fmt::format("a material has no {}", key));
    };
    CHECK(set("materials.sphere", "studio"));
    CHECK(set("materials.capture", "probe"));
    CHECK(desk.map().materials.at("mine").finish == MapFinish{.capture = "probe"});
    CHECK(desk.findings().at(0).text.find("no marker") != std::string::npos);
    CHECK(set("materials.settings", "1, 2, 3, 4"));
    CHECK(!set("materials.settings", "1, 2, 3, 4, 5"));
}

TEST_CASE("a door takes two actions, opens by its field, and goes with the room behind it") {
    Desk desk;
    desk.rectangle({0, 0}, {256, 128});
    desk.rectangle({256, 0}, {512, 128});
    desk.editor.catch_up();
    desk.keys({"K"});
    desk.click({253, 64});
    CHECK(desk.walk({64, 64}, 0, 120).x == doctest::Approx(240));
    CHECK(need(desk.editor.preview.pose()).at.x < 256);
    desk.option("iris");
    CHECK(desk.map().doors.at(0).style == DoorStyle::iris);
    CHECK(desk.set("door.open", "1"));
    CHECK(desk.walk({64, 64}, 0, 120).x > 400);

    desk.keys({"S", "Ctrl+A", "Ctrl+D"});
    desk.click({256, 1024});
    CHECK(desk.map().doors.size() == 2);
    desk.click({400, 64});
    desk.keys({"Delete"});
    CHECK(desk.map().doors.size() == 1);
}

TEST_CASE("things and shaped portals are placed, and follow their ground") {
    Desk desk;
    desk.rectangle({0, 0}, {256, 256});
    desk.rectangle({512, 0}, {768, 256});
    desk.keys({"N"});
    desk.option("barrel");
    desk.click({64, 192});
    desk.keys({"Q"});
    desk.click({253, 128});
    desk.click({640, 3});
    CHECK(desk.walk({128, 128}, 0, 120).y > 200);

    desk.lines({{0, 160}, {128, 256}});
    CHECK(desk.map().things.at(0).sector == desk.sector_at({64, 192}).id);
    desk.keys({"S", "Ctrl+A", ","});
    CHECK(desk.errors() == "");
    CHECK(desk.map().things.at(0).yaw == 90);
    desk.keys({"T", "Ctrl+A"});
    desk.bench.selection.things.erase({&edit::start_kind(), 0});
    desk.keys({"Delete"});
    CHECK((desk.map().things.empty() && desk.map().shaped_portals.empty()));
}

TEST_CASE("a light shows in the preview at once, and is baked again only when that would differ") {
    Desk desk;
    desk.rectangle({0, 0}, {256, 256});
    const auto brightness = [&] {
        Image image(64, 40);
        desk.editor.preview.draw(image.canvas(), {}, std::nullopt);
        return red_of(average(image, 0, 0, 64, 40));
    };
    const auto settled = [&] {
        desk.editor.catch_up();
        desk.editor.rebaker.wait();
        desk.editor.update();
        return desk.editor.preview.lightmap();
    };
    CHECK(desk.set("light", "0"));
    CHECK(settled() == nullptr);
    CHECK(brightness() == 0);

    desk.keys({"B"});
    desk.option("spot");
    desk.drag({96, 128}, {96, 200});
    CHECK(desk.map().lights.at(0).yaw == 90);
    CHECK(desk.set("light.cone", "170"));
    const LightmapPtr first = settled();
    CHECK(first != nullptr);
    CHECK(!desk.editor.rebaker.progress());
    const unsigned before = brightness();
    CHECK(before > 0);

    CHECK(desk.set("light.brightness", "4"));
    desk.editor.catch_up();
    CHECK(brightness() > before);
    const LightmapPtr second = settled();
    CHECK((second != nullptr && second != first));
    desk.keys({"N"});
    desk.click({64, 64});
    CHECK(settled() == second);

    desk.keys({"S", "Ctrl+A", "Ctrl+C", "Ctrl+V"});
    desk.click({1024, 0});
    CHECK(desk.map().lights.size() == 2);
    CHECK(desk.errors() == "");
}

/// Looks east, through a portal, into a second room.
struct InScene : Desk {
    InScene() {
        rectangle({0, 0}, {256, 256});
        rectangle({512, 0}, {768, 384});
        connect({253, 128}, {560, 3});
        editor.focus = edit::Focus::scene;
    }

    std::string look_at(Vec2 pixel) {
        editor.catch_up();
        Image picture(320, 200);
        editor.preview.draw(picture.canvas(), bench.surfaces, pixel);
        return describe(need(editor.preview.pointed()));
    }
};

TEST_CASE("pointing finds surfaces through a portal, and a run of the wheel is one action") {
    InScene desk;
    CHECK(desk.look_at({160, 199}) == "floor of sector 1");
    CHECK(desk.look_at({160, 95}) == "wall of sector 2");
    CHECK(desk.look_at({160, 130}) == "floor of sector 2");
    desk.editor.choose_surface(false);
    CHECK(desk.bench.selection.sectors == std::set{SectorId{2}});
    desk.editor.wheel(1, false, false);
    desk.editor.wheel(2, false, true);
    desk.editor.wheel(-2, true, false);
    CHECK(desk.map().sectors.at(1).floor.z == 10);
    CHECK(desk.map().sectors.at(1).light == MapSector::default_light - 16);
    CHECK(desk.bench.document.history().size() == 5);
}

TEST_CASE("materials are picked and pasted") {
    InScene desk;
    desk.look_at({160, 199});
    desk.keys({"Ctrl+C"});
    desk.look_at({160, 95});
    desk.keys({"Ctrl+V"});
    CHECK(desk.map().sides.at(0).parts[slot(WallPart::middle)].material ==
          desk.map().sectors.at(0).floor.material);
}

TEST_CASE("aligning runs a texture on round a corner") {
    Desk desk;
    desk.rectangle({0, 0}, {160, 96});
    desk.editor.focus = edit::Focus::scene;
    const edit::Surfaces walls = surfaces_of(desk.bench.plan(), desk.bench.selection, Part::middle);
    desk.bench.select_surfaces({*walls.begin()});
    desk.keys({"Ctrl+A"});
    const edit::Plan& plan = desk.bench.plan();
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
        InScene desk;
        desk.editor.catch_up();
        desk.editor.preview.set_walking(is_walking);
        for (int frame = 0; frame < 60; ++frame) {
            desk.editor.preview.advance(1.0 / 60, {{.forward = 1}});
        }
        const edit::Pose pose = need(desk.editor.preview.pose());
        CHECK(pose.sector == SectorId{2});
        CHECK(pose.yaw == doctest::Approx(90));
    }
}

} // namespace
} // namespace lintel::test
