// Times the editor's window for a pan, a drag and an undo, at 1920x1080: from an event until its
// frame is ready, with the edit, both views and all the widgets. Copying that to a screen is left
// out.
//
//   lintel-edit-bench FILE [MAP]
//
// With no arguments, it times picking and dragging on a model of 100,000 triangles, in the 3D view.
#include "app/editor.hpp"
#include "commands/command.hpp"
#include "core/angle.hpp"
#include "core/file.hpp"
#include "core/hash.hpp"
#include "document/edits/basics.hpp"
#include "os/process.hpp"
#include "ui/interface.hpp"

#include <chrono>

namespace lintel::edit {
namespace {

class Stopwatch {
public:
    explicit Stopwatch(Editor& editor) : window_({1920, 1080}, 1), interface_(window_, editor, {}) {
        editor.files.question.reset();
        settle();
    }

    /// `input` may queue events, or work the editor itself.
    void frame(const std::string& name, FunctionRef<void()> input) {
        const auto start = std::chrono::steady_clock::now();
        input();
        settle();
        times_[name].push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                .count());
    }

    void settle() {
        while (!interface_.frame().is_shown ||
               SDL_HasEvents(SDL_KEYDOWN, SDL_MOUSEWHEEL) == SDL_TRUE) {
        }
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
    Window window_;
    Interface interface_;
    std::map<std::string, std::vector<double>> times_;
};

void move_mouse(Vec2 pixel) {
    SDL_Event event{.motion = {.type = SDL_MOUSEMOTION,
                               .x = static_cast<int>(pixel.x),
                               .y = static_cast<int>(pixel.y)}};
    SDL_PushEvent(&event);
}

void set_button(Vec2 pixel, std::uint8_t button, bool is_down) {
    SDL_Event event{
        .button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                   .button = button,
                   .state = is_down ? std::uint8_t{SDL_PRESSED} : std::uint8_t{SDL_RELEASED},
                   .x = static_cast<int>(pixel.x),
                   .y = static_cast<int>(pixel.y)}};
    SDL_PushEvent(&event);
}

void set_undo_key(bool is_down) {
    SDL_Event event{
        .key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                .state = is_down ? std::uint8_t{SDL_PRESSED} : std::uint8_t{SDL_RELEASED},
                .keysym = {.scancode = SDL_SCANCODE_Z,
                           .sym = SDLK_z,
                           .mod = static_cast<Uint16>(is_down ? KMOD_LCTRL : KMOD_NONE)}}};
    SDL_PushEvent(&event);
}

constexpr Vec2 middle{960, 540};

/// Eight moves of the mouse, with a button down.
void time_stroke(Stopwatch& watch, const std::string& name, std::uint8_t button, Vec2 step) {
    move_mouse(middle);
    set_button(middle, button, true);
    watch.settle();
    for (int i = 1; i <= 8; ++i) {
        watch.frame(name, [&] { move_mouse(middle + step * i); });
    }
}

void time_pan(Stopwatch& watch, const std::string& name, Vec2 step) {
    time_stroke(watch, name, SDL_BUTTON_MIDDLE, step);
    set_button(middle + step * 8, SDL_BUTTON_MIDDLE, false);
    watch.settle();
}

void time_drag(Editor& editor, Stopwatch& watch, const std::string& what, Vec2 from) {
    constexpr Vec2 step{4, -2};
    watch.frame("Jump to another place", [&] { editor.context.camera.centre = from; });
    time_stroke(watch, "Drag " + what, SDL_BUTTON_LEFT, step);
    // Many drags end where a sector would cross itself, and then letting go has nothing to do.
    watch.frame(editor.context.notice.is_refusal ? "Let go, refused" : "Let go",
                [&] { set_button(middle + step * 8, SDL_BUTTON_LEFT, false); });
    editor.catch_up();
    editor.files.autosave().flush();
    watch.settle();
    if (editor.context.document.position() > 0) {
        watch.frame("Undo", [] { set_undo_key(true); });
        set_undo_key(false);
    }
    editor.catch_up();
    watch.settle();
}

void measure(Editor& editor) {
    constexpr int rounds = 100;
    EditorContext& context = editor.context;
    Stopwatch watch(editor);
    ImGui::GetIO().MouseDoubleClickTime = 0;
    Random random(1);
    const PlanPtr plan = context.document.settled();
    const auto any_side = [&] {
        return plan->side(SideIndex{random.below(count_of(plan->topology().sides()))});
    };
    const auto any_step = [&] { return Vec2{random.below(41) - 20.0, random.below(41) - 20.0}; };

    for (int round = 0; round < rounds / 4; ++round) {
        editor.frame_map();
        time_pan(watch, "Pan, whole map in view", any_step());
    }
    context.camera.zoom = 1;
    context.grid.size = 4;
    for (int round = 0; round < rounds; ++round) {
        context.select({});
        context.mode = Mode::vertex;
        time_drag(editor, watch, "a vertex", any_side().segment.a);
        context.select({});
        context.mode = Mode::sector;
        time_drag(editor, watch, "a sector",
                  roomiest_point(plan->topology().sides_of(any_side().sector)));
        time_pan(watch, "Pan, a pixel to a unit", any_step());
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

/// The 3D view's pixels start under the bars.
Vec2 in_window(const Editor& editor, Vec2 pixel) {
    return pixel + Vec2{0, 1.0 * editor.context.camera.view.y};
}

void time_gizmo(Editor& editor, Stopwatch& watch, const std::string& what) {
    const std::optional<Gizmo> gizmo = editor.scene.gizmo();
    const Vec2 grip =
        in_window(editor, gizmo ? gizmo->grip_of(Handle::z).value_or(Vec2{}) : Vec2{});
    const std::size_t actions = editor.context.document.position();
    move_mouse(grip);
    set_button(grip, SDL_BUTTON_LEFT, true);
    watch.settle();
    for (int step = 1; step <= 10; ++step) {
        watch.frame("Drag " + what, [&] { move_mouse(grip - Vec2{0, 2.0 * step}); });
    }
    watch.frame("Let go of " + what,
                [&] { set_button(grip - Vec2{0, 20}, SDL_BUTTON_LEFT, false); });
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
    ImGui::GetIO().MouseDoubleClickTime = 0;
    scene.settings.snaps = false;
    editor.edit_model({&thing_kind(), 0});
    watch.frame("First frame", [] {});
    for (int round = 0; round < rounds; ++round) {
        const Vec2 at{690.0 + random.below(200), 350.0 + random.below(200)};
        const auto select = [&](const std::string& name, Granularity grain, Vec2 across) {
            scene.model()->choose({grain});
            watch.frame(name, [&] {
                const Vec2 from = in_window(editor, at);
                move_mouse(from);
                set_button(from, SDL_BUTTON_LEFT, true);
                move_mouse(from + across);
                set_button(from + across, SDL_BUTTON_LEFT, false);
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
    const bool is_of_a_model = wad.empty();
    if (is_of_a_model) {
        wad = state / "ball.sectors";
        write_model_map(wad, Report(messages, wad));
    }
    if (!editor.files.open_now(wad, {map}, Report(messages, wad))) {
        fmt::print(stderr, "{}\n", to_string(messages.back()));
        return false;
    }
    is_of_a_model ? measure_model(editor) : measure(editor);
    return true;
}

} // namespace
} // namespace lintel::edit

int main(int count, char** arguments) try {
    if (count > 3) {
        throw std::runtime_error("usage: lintel-edit-bench [FILE [MAP]]");
    }
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    const std::filesystem::path state =
        std::filesystem::temp_directory_path() /
        fmt::format("lintel-edit-bench-{}", lintel::os::process_id());
    const bool has_run = lintel::edit::open_and_measure(count > 1 ? arguments[1] : "",
                                                        count == 3 ? arguments[2] : "", state);
    std::filesystem::remove_all(state);
    return has_run ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
