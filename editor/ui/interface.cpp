// The UI's main loop. Each frame draws the panels, runs what they and the keys asked for, and then
// draws the views.
#include "ui/interface.hpp"

#include "commands/command.hpp"
#include "core/text.hpp"
#include "storage/recent.hpp"
#include "ui/dialogs.hpp"
#include "ui/sidebar.hpp"
#include "ui/viewports.hpp"

#include <imgui_internal.h>

namespace lintel::edit {
namespace {

using namespace std::chrono_literals;

class Interface {
public:
    Interface(Window& window, Editor& editor, const Launch& launch)
        : window_(window), editor_(editor), ui_{editor, Thumbnails(window.display())},
          viewports_(editor, window), launch_(&launch) {}

    void run() {
        while (!editor_.files.has_quit()) {
            wait();
            const FrameInput input = window_.begin_frame(ImGui::GetIO().WantTextInput);
            frame(input);
            window_.end_frame(input);
            window_.set_title(fmt::format("{}{} - Lintel editor",
                                          printable(editor_.files.file().title()),
                                          editor_.files.is_modified() ? "*" : ""));
        }
    }

private:
    [[nodiscard]] bool is_asking() const {
        return editor_.files.question || editor_.files.path_request;
    }

    /// How long the next frame can wait, if nothing happens.
    [[nodiscard]] std::optional<std::chrono::milliseconds> frame_timeout() const {
        const float dimming = ImGui::GetCurrentContext()->DimBgRatio;
        if (viewports_.is_moving() || ui_.thumbnails.is_behind() || (dimming > 0 && dimming < 1)) {
            return 0ms;
        }
        if (!ImGui::GetIO().WantTextInput) {
            return std::nullopt;
        }
        return 400ms; // The caret blinks.
    }

    /// Sleeps until a frame is needed, and meanwhile watches for changed files.
    void wait() {
        constexpr auto watch_interval = 300ms;
        const std::optional<std::chrono::milliseconds> longest = frame_timeout();
        for (bool is_needed = false; !is_needed;) {
            is_needed = window_.wait(longest.value_or(watch_interval)) || longest;
            if (const auto now = std::chrono::steady_clock::now();
                now - last_watch_ >= watch_interval) {
                last_watch_ = now;
                is_needed = editor_.watch_files() || is_needed;
            }
        }
    }

    void lay_out(Rect room) {
        Layout& layout = editor_.layout;
        const float wanted =
            std::clamp(static_cast<float>(room.width) * 0.23F, points(236), points(340));
        const int width = layout.has_sidebar()
                              ? std::min(static_cast<int>(wanted + widening_), room.width * 2 / 3)
                              : 0;
        const Rect main{room.x, room.y, room.width - width, room.height};
        const int tallest =
            room.height / 4 + std::clamp(static_cast<int>(widening_) / 2, 0, room.height / 4);
        const int preview = layout.is_3d ? 0 : std::min(width * 5 / 8, tallest);
        viewports_.place(layout.is_3d ? Rect{} : main,
                         layout.is_3d ? main
                                      : Rect{main.width, room.y, preview > 0 ? width : 0, preview});
        if (width > 0) {
            widening_ =
                std::clamp(widening_ - splitter("edge", {main.width, room.y, 0, room.height}),
                           -wanted / 3.0, room.width / 2.0);
            sidebar_.draw(ui_, {main.width, room.y + preview, width, room.height - preview});
        }
    }

    /// Call once the size of the view is known.
    void aim_camera(const Launch& launch) {
        Camera& camera = editor_.context.camera;
        editor_.frame_map();
        if (launch.zoom) {
            camera.zoom_at(camera.to_screen(centre_of(camera.in_view())),
                           *launch.zoom / camera.zoom);
            camera.zoom = *launch.zoom;
        }
        camera.centre = launch.centre.value_or(camera.centre);
    }

    void press(const KeyPress& key, bool is_typing) {
        if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && key.chord == "Escape") {
            return ImGui::ClosePopupToLevel(0, true);
        }
        if (editor_.layout.shows_keys && key.chord == "Escape") {
            editor_.layout.shows_keys = false;
            return;
        }
        // While text is being typed, only the File menu's keys work.
        const auto find = [&](const std::string& chord) {
            return is_typing ? find_command(menus().front(), chord, editor_)
                             : find_command(chord, editor_);
        };
        const Command* command = find(key.chord);
        command = command != nullptr ? command : find(key.by_place);
        if (command != nullptr && (command->repeats || !key.is_repeat)) {
            ui_.draft.finish();
            ui_.later([this, command] { edit::run(*command, editor_); });
        }
    }

    void frame(const FrameInput& input) {
        const bool was_asking = is_asking();
        const bool is_typing = ImGui::GetIO().WantTextInput;
        ui_.thumbnails.start(editor_.context.plan().map(), editor_.files.file().images);
        lay_out(draw_bars(ui_));
        if (const Launch* const launch = std::exchange(launch_, nullptr)) {
            aim_camera(*launch);
        }
        if (editor_.layout.shows_keys) {
            draw_keys(ui_);
        }
        if (editor_.layout.shows_skips) {
            draw_skips(ui_);
        }
        dialogs_.draw(ui_, input.key && !input.key->is_repeat ? input.key->chord : "");
        ui_.draft.update();

        if (input.wants_to_close) {
            ui_.draft.finish();
            ui_.later([this] { editor_.files.quit(); });
        } else if (input.key && !was_asking) {
            press(*input.key, is_typing);
        } else if (!input.dropped.empty() && !was_asking) {
            ui_.later([&] { editor_.files.open(input.dropped); });
        }
        for (const Step& step : std::exchange(ui_.deferred, {})) {
            step();
        }
        viewports_.take_input();
        editor_.update();
        input.is_shown ? viewports_.draw() : viewports_.find_pointed();
    }

    Window& window_;
    Editor& editor_;
    Ui ui_;
    Sidebar sidebar_;
    Dialogs dialogs_;
    Viewports viewports_;
    double widening_ = 0; ///< How much the user has widened the sidebar.
    const Launch* launch_;
    std::chrono::steady_clock::time_point last_watch_;
};

} // namespace

bool run_interface(const Launch& launch) {
    // The window outlives the editor, whose thread wakes it, but opens only once the map has.
    std::optional<Window> window;
    Editor editor(state_folder(), Window::wake);
    std::vector<Message> messages;
    const Report report(messages, launch.map);
    const bool is_open =
        (launch.game.empty() || editor.use_game(launch.game, report)) &&
        (launch.map.empty() || editor.files.open_now(launch.map, launch.wad, report));
    for (const Message& message : messages) {
        if (message.severity != Severity::note) {
            fmt::print(stderr, "{}\n", to_string(message));
        }
    }
    if (!is_open) {
        return false;
    }
    if (!editor.files.question) {
        editor.files.offer_recovery();
    }
    Interface(window.emplace(launch.size, launch.scale), editor, launch).run();
    return true;
}

} // namespace lintel::edit
