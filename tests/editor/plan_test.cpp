// What the plan shows, and that redrawing a part of it, or editing an excerpt, changes nothing.
#include "support/editor_fixture.hpp"

#include "document/edits/move.hpp"
#include "support/random_map.hpp"
#include "views/plan_view.hpp"

namespace lintel::test {
namespace {

constexpr int plan_width = 400;
constexpr int plan_height = 300;

void set_view(EditorFixture& fixture, Vec2 centre, double zoom) {
    fixture.context.camera = {
        centre, zoom, 1, {plan_width, plan_height}, {0, 0, plan_width, plan_height}};
}

Image plan_picture(EditorFixture& fixture, std::vector<edit::Label>* labels = nullptr) {
    Image picture(plan_width, plan_height);
    edit::Painter painter(picture.canvas(), fixture.context.camera,
                          *fixture.context.analysis->materials);
    fixture.editor.draw(painter);
    if (labels != nullptr) {
        labels->assign(painter.labels().begin(), painter.labels().end());
    }
    return picture;
}

Image ground_picture(edit::PlanGround& ground, const edit::EditorContext& context,
                     const edit::ShownPlan& shown,
                     const std::shared_ptr<const Materials>& materials) {
    Image picture(plan_width, plan_height);
    edit::Painter painter(picture.canvas(), context.camera, *materials);
    ground.draw(painter, shown, {.layers = context.layers, .materials = materials});
    return picture;
}

bool has_label(EditorFixture& fixture, std::string_view text) {
    std::vector<edit::Label> labels;
    plan_picture(fixture, &labels);
    return std::ranges::count(labels, text, &edit::Label::text) > 0;
}

TEST_CASE("a plan that is scrolled and patched is the plan that is drawn afresh") {
    for (int seed = 0; seed < effort(6); ++seed) {
        CAPTURE(seed);
        Random random(slot(seed));
        EditorFixture fixture(random_map(random, {.slabs = true}));
        set_view(fixture, {192, 192}, random.between(0.4, 1.5));
        const std::shared_ptr<const Materials> materials = fixture.context.analysis->materials;
        edit::PlanGround kept;
        for (int step = 0; step < 12; ++step) {
            const edit::Plan& plan = fixture.context.plan();
            const Vec2 corner =
                plan.side(SideIndex{random.below(count_of(plan.topology().sides()))}).segment.a;
            if (step % 3 == 1) {
                fixture.context.camera.pan({random.below(61) - 30.0, random.below(61) - 30.0});
            } else if (step % 3 == 2) {
                fixture.keys({"V"});
                fixture.drag(corner, corner + Vec2{32, 32});
            } else {
                fixture.rectangle(corner, corner + Vec2{64, 32});
            }
            edit::PlanGround fresh;
            const edit::ShownPlan shown{fixture.context.document.shared_plan()};
            CHECK(difference(ground_picture(kept, fixture.context, shown, materials),
                             ground_picture(fresh, fixture.context, shown, materials),
                             48) < 0.0005);
            CHECK((step % 3 != 1 || kept.pixels_drawn() <= 30 * slot(plan_width + plan_height)));
        }
    }
}

TEST_CASE("on a large map a drag works on an excerpt, and shows what letting go gives") {
    EditorFixture fixture;
    REQUIRE(fixture.editor.files.open_now("/usr/share/games/doom/freedoom2.wad", {"MAP04"},
                                          Log().report));
    const edit::PlanPtr opened = fixture.context.document.settled();
    const std::shared_ptr<const Materials> materials = fixture.context.analysis->materials;
    REQUIRE(opened->topology().sides().size() > edit::least_sides_to_sketch);
    fixture.context.grid.size = 8;
    Random random(1);
    int sketched = 0;
    for (int round = 0; round < effort(16); ++round) {
        CAPTURE(round);
        const TopologySide side =
            opened->side(SideIndex{random.below(count_of(opened->topology().sides()))});
        const Vec2 from = round % 2 == 0
                              ? side.segment.a
                              : edit::roomiest_point(opened->topology().sides_of(side.sector));
        set_view(fixture, from, 1);
        fixture.keys({round % 2 == 0 ? "V" : "S", "Escape"});
        edit::PlanGround ground;
        ground_picture(ground, fixture.context, {opened}, materials);
        fixture.pull(from, from + Vec2{24, 16});
        const std::optional<edit::Sketch> sketch = fixture.context.document.sketch();
        const Image during = ground_picture(ground, fixture.context, {opened, sketch}, materials);
        const bool is_refused = fixture.context.notice.is_refusal;
        fixture.editor.release();
        CHECK(is_refused == fixture.context.notice.is_refusal);
        if (sketch && !is_refused) {
            ++sketched;
            CHECK(sketch->plan->map().sectors.size() < opened->map().sectors.size() / 2);
            edit::PlanGround fresh;
            CHECK(difference(during,
                             ground_picture(fresh, fixture.context,
                                            {fixture.context.document.settled()}, materials),
                             48) < 0.002);
        }
        fixture.editor.go_to(0);
        CHECK(fixture.context.document.settled() == opened);
    }
    CHECK(sketched >= effort(16) / 2);
}

TEST_CASE("things show their own picture and footprint, and their names under the pointer" *
          doctest::test_suite("threads")) {
    EditorFixture fixture;
    fixture.rectangle({-256, -256}, {256, 256});
    set_view(fixture, {128, 128}, 2);
    std::vector<Image> pictures;
    for (const std::string name : {"red key", "blue key", "drone", "fern"}) {
        fixture.choose(name);
        fixture.click({128, 128});
        fixture.keys({"T", "Escape"});
        CHECK(has_label(fixture, name));
        fixture.editor.pictures.wait();
        fixture.editor.catch_up();
        fixture.editor.leave();
        pictures.push_back(plan_picture(fixture));
        for (const Image& other : std::span(pictures).first(pictures.size() - 1)) {
            CHECK(difference(other, pictures.back(), 32) > 0.0005);
        }
        fixture.keys({"Ctrl+Z"});
    }

    const MapThing crate{.mesh = "crate"};
    fixture.editor.pictures.find(crate);
    for (int round = 0; round < 2; ++round) {
        fixture.editor.update();
        fixture.editor.pictures.wait();
    }
    fixture.editor.update();
    const std::shared_ptr<const edit::ThingPicture> picture = fixture.editor.pictures.find(crate);
    REQUIRE(picture);
    CHECK(signed_area(picture->footprint) == doctest::Approx(32 * 32));
}

TEST_CASE("floors are coloured by height and by light, with their values, and slopes are marked") {
    EditorFixture fixture;
    fixture.rectangle({-192, -64}, {0, 64});
    fixture.rectangle({0, -64}, {192, 64});
    fixture.set("floor.z", "48");
    fixture.set("light", "64");
    fixture.set("ceiling.slope", "1");
    fixture.keys({"S", "Escape", "F2"});
    fixture.editor.leave();
    set_view(fixture, {}, 1);
    const auto colors = [&] {
        const Image picture = plan_picture(fixture);
        return std::pair(picture.at(20, 100), picture.at(380, 100));
    };
    CHECK(colors() == std::pair(edit::height_color(0), edit::height_color(1)));
    CHECK((has_label(fixture, "48") && has_label(fixture, "Ceiling slopes 45°")));
    fixture.keys({"F3"});
    CHECK(green_of(colors().first) > 2 * green_of(colors().second));
    CHECK(has_label(fixture, "64"));
}

TEST_CASE("a seam behind a door, or between rooms with nothing in common, is only a note") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    fixture.rectangle({256, 0}, {384, 128});
    fixture.set("floor.material", "wood");
    fixture.connect({125, 64}, {259, 64});
    const auto severity = [&] { return fixture.findings().at(0).severity; };
    CHECK(severity() == Severity::warning);
    fixture.keys({"K"});
    fixture.click({125, 64});
    CHECK(severity() == Severity::note);
    fixture.keys({"Ctrl+Z", "S"});
    fixture.click({320, 64});
    fixture.set("material", "stone");
    CHECK(severity() == Severity::warning);
    fixture.set("ceiling.material", "stone");
    CHECK(severity() == Severity::note);
}

TEST_CASE("shaders, water and particles move in the preview, and a still map asks for no frames") {
    EditorFixture fixture;
    fixture.rectangle({-128, -128}, {256, 128});
    const auto moves = [&] {
        fixture.editor.catch_up();
        std::array pictures{Image(160, 100), Image(160, 100)};
        fixture.editor.draw_scene(pictures[0].canvas(), std::nullopt);
        const bool wants_frames =
            fixture.editor.preview.animate(0.1) && fixture.editor.preview.animate(0.1);
        fixture.editor.draw_scene(pictures[1].canvas(), std::nullopt);
        CHECK(wants_frames == (pictures[0] != pictures[1]));
        return wants_frames;
    };
    CHECK(!moves());
    for (const auto& [key, value] :
         {std::pair("material", "plasma"), {"water.z", "8"}, {"ceiling.material", "reel"}}) {
        REQUIRE(fixture.set(key, value));
        CHECK_MESSAGE(moves(), key);
        fixture.keys({"Ctrl+Z"});
    }
    fixture.keys({"Shift+X"});
    fixture.click({192, 0});
    CHECK(moves());
}

} // namespace
} // namespace lintel::test
