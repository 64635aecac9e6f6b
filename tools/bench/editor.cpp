// Times the editor's own work for a pan, a drag and an undo: the edit, the inspector's fields, and
// both views, at 1920x1080. Copying the pictures to a window is left out.
//
//   lintel-edit-bench WAD MAP
//
// With no arguments, it times picking and dragging on a model of 100,000 triangles, in the 3D view.
#include "app/editor.hpp"
#include "commands/command.hpp"
#include "core/angle.hpp"
#include "core/file.hpp"
#include "core/hash.hpp"
#include "document/edits/basics.hpp"
#include "document/fields/inspect.hpp"
#include "os/process.hpp"

#include <chrono>

namespace lintel::edit {
namespace {

class Stopwatch {
public:
    explicit Stopwatch(Editor& editor) : editor_(editor), plan_(1580, 970), scene_(340, 212) {
        editor.context.camera.window = {1920, 1080};
        editor.context.camera.view = {0, 85, plan_.width, plan_.height};
    }

    void frame(const std::string& name, FunctionRef<void()> input) {
        const EditorContext& context = editor_.context;
        const auto start = std::chrono::steady_clock::now();
        input();
        editor_.update();
        inspect(context.plan(), pruned(context.plan(), context.selection));
        if (!editor_.layout.is_3d) {
            Painter painter(plan_.canvas(), context.camera, *context.analysis->materials);
            editor_.draw(painter);
        }
        editor_.draw_scene((editor_.layout.is_3d ? plan_ : scene_).canvas(), std::nullopt);
        times_[name].push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                .count());
    }

    void print() {
        fmt::print("| Frame | Count | Median, ms | 99th percentile, ms |\n|---|---|---|---|\n");
        for (auto& [name, times] : times_) {
            std::ranges::sort(times);
            fmt::print("| {} | {} | {:.1f} | {:.1f} |\n", name, times.size(),
                       times[times.size() / 2], times[times.size() * 99 / 100]);
        }
    }

private:
    Editor& editor_;
    Image plan_;
    Image scene_;
    std::map<std::string, std::vector<double>> times_;
};

void time_drag(Editor& editor, Stopwatch& watch, const std::string& what, Vec2 from) {
    const Document& document = editor.context.document;
    editor.context.camera.centre = from;
    editor.move({from});
    editor.press();
    for (int step = 1; step <= 4; ++step) {
        watch.frame("Drag " + what, [&] { editor.move({from + Vec2{8, 4} * step}); });
    }
    editor.release();
    editor.catch_up();
    editor.files.autosave().flush();
    if (document.position() > 0) {
        watch.frame("Undo", [&] { run(*find_command("Ctrl+Z", editor), editor); });
    }
    editor.catch_up();
}

void measure(Editor& editor) {
    constexpr int rounds = 100;
    EditorContext& context = editor.context;
    Stopwatch watch(editor);
    Random random(1);
    const PlanPtr plan = context.document.settled();
    const auto any_side = [&] {
        return plan->side(SideIndex{random.below(count_of(plan->topology().sides()))});
    };
    editor.frame_map();
    for (int round = 0; round < rounds; ++round) {
        watch.frame("Pan, whole map in view",
                    [&] { context.camera.pan({round % 2 == 0 ? 7.0 : -7.0, 0}); });
    }
    context.camera.zoom = 1;
    context.grid.size = 8;
    for (int round = 0; round < rounds; ++round) {
        watch.frame("Pan, a pixel to a unit",
                    [&] { context.camera.centre = any_side().segment.a; });
        context.select({});
        context.mode = Mode::vertex;
        time_drag(editor, watch, "a vertex", any_side().segment.a);
        context.select({});
        context.mode = Mode::sector;
        time_drag(editor, watch, "a sector",
                  roomiest_point(plan->topology().sides_of(any_side().sector)));
    }
    watch.print();
}

/// A room with a bumpy ball.
void write_model_map(const std::filesystem::path& path, const Report& report) {
    constexpr int around = 250;
    constexpr int rings = 201;
    std::string model;
    for (int ring = 0; ring < rings; ++ring) {
        for (int i = 0; i < around; ++i) {
            const Vec3 at = direction_of(360.0 * i / around, 176.0 * ring / (rings - 1) - 88) *
                            (48 + direction_of(9 * ring).x * direction_of(14.4 * i).x);
            model += fmt::format("v {:.5f} {:.5f} {:.5f}\n", at.x, at.z, -at.y);
        }
    }
    for (int i = around; i < around * rings; ++i) {
        const int next = i - i % around + (i + 1) % around;
        model += fmt::format("f {} {} {} {}\n", i - around + 1, next - around + 1, next + 1, i + 1);
    }
    constexpr std::string_view map = R"(format = 1
start = { at = [-110, 0], yaw = 0 }
vertices = { 1 = [-256, -256], 2 = [256, -256], 3 = [256, 256], 4 = [-256, 256] }
thing = [{ at = [0, 0], mesh = "ball.obj" }]
sector = [{ id = 1, outline = [1, 2, 3, 4], floor = { z = 0, material = "tile" }, ceiling = { z = 160, material = "plaster" }, material = "brick", light = 200 }]
)";
    std::ignore =
        write_file(path.parent_path() / "ball.obj", model, report) && write_file(path, map, report);
}

void time_gizmo(Editor& editor, Stopwatch& watch, const std::string& what) {
    SceneTool& scene = editor.scene;
    const std::optional<Gizmo> gizmo = scene.gizmo();
    const Vec2 grip = gizmo ? gizmo->grip_of(Handle::z).value_or(Vec2{}) : Vec2{};
    const std::size_t actions = editor.context.document.position();
    scene.move(grip, true);
    scene.press();
    for (int step = 1; step <= 10; ++step) {
        watch.frame("Drag " + what, [&] { scene.move(grip - Vec2{0, 2.0 * step}, true); });
    }
    watch.frame("Let go of " + what, [&] { scene.release(); });
    if (editor.context.document.position() == actions) {
        throw std::runtime_error("the drag did nothing");
    }
    editor.go_to(actions);
    editor.catch_up();
    editor.files.autosave().flush();
}

void measure_model(Editor& editor) {
    constexpr int rounds = 20;
    Stopwatch watch(editor);
    SceneTool& scene = editor.scene;
    Random random(1);
    editor.edit_model({&thing_kind(), 0});
    watch.frame("First frame", [] {});
    for (int round = 0; round < rounds; ++round) {
        const Vec2 at{690.0 + random.below(200), 350.0 + random.below(200)};
        const auto select = [&](const std::string& name, Granularity grain, Vec2 across) {
            scene.model()->choose({grain});
            watch.frame(name, [&] {
                scene.move(at, false);
                scene.press();
                scene.move(at + across, false);
                scene.release();
            });
        };
        select("Pick a triangle", Granularity::triangles, {});
        select("Pick a vertex", Granularity::vertices, {});
        time_gizmo(editor, watch, "a vertex");
        select("Box some vertices", Granularity::vertices, {150, 150});
        time_gizmo(editor, watch, "some vertices");
    }
    watch.print();
}

bool open_and_measure(std::filesystem::path wad, const std::string& map,
                      const std::filesystem::path& state) {
    Editor editor(state);
    std::vector<Message> messages;
    if (map.empty()) {
        wad = state / "ball.sectors";
        write_model_map(wad, Report(messages, wad));
    }
    if (!editor.files.open_now(wad, {map}, Report(messages, wad))) {
        fmt::print(stderr, "{}\n", to_string(messages.back()));
        return false;
    }
    map.empty() ? measure_model(editor) : measure(editor);
    return true;
}

} // namespace
} // namespace lintel::edit

int main(int count, char** arguments) try {
    if (count != 1 && count != 3) {
        throw std::runtime_error("usage: lintel-edit-bench [WAD MAP]");
    }
    const std::filesystem::path state =
        std::filesystem::temp_directory_path() /
        fmt::format("lintel-edit-bench-{}", lintel::os::process_id());
    const bool has_run = lintel::edit::open_and_measure(count == 3 ? arguments[1] : "",
                                                        count == 3 ? arguments[2] : "", state);
    std::filesystem::remove_all(state);
    return has_run ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
