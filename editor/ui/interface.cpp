// The UI's main loop. Each frame draws the panels, runs what they and the keys asked for, and then
// draws the views.
#include "ui/interface.hpp"

#include "app/resources.hpp"
#include "core/text.hpp"

#include <imgui_internal.h>

namespace lintel::edit {

using namespace std::chrono_literals;

Interface::Interface(Window& window, Editor& editor, FirstView view)
    : window_(window), editor_(editor), ui_{editor, Thumbnails(window.display(), editor)},
      viewports_(editor, window), first_view_(view) {
    for (const auto& entry : editor.context.preferences.keys) {
        if (command_with_id(entry.first) == nullptr) {
            editor.context.accept(fmt::format(
                "The preferences give a key to {}, which is no command.", quote(entry.first)));
        }
    }
}

void Interface::run() {
    while (!editor_.files.has_quit()) {
        wait();
        window_.show(frame());
        window_.set_title(fmt::format("{}{} - Lintel editor",
                                      printable(editor_.files.file().title()),
                                      editor_.files.is_modified() ? "*" : ""));
    }
}

/// How long the next frame can wait, if nothing happens.
std::optional<std::chrono::milliseconds> Interface::frame_timeout() const {
    const float dimming = ImGui::GetCurrentContext()->DimBgRatio;
    if (viewports_.is_moving() || ui_.thumbnails.is_behind() || (dimming > 0 && dimming < 1)) {
        return 0ms;
    }
    if (viewports_.is_animating()) {
        return 25ms;
    }
    if (!ImGui::GetIO().WantTextInput) {
        return std::nullopt;
    }
    return 400ms; // The caret blinks.
}

/// Sleeps until a frame is needed, and meanwhile watches for changed files.
void Interface::wait() {
    constexpr auto watch_interval = 300ms;
    const std::optional<std::chrono::milliseconds> longest = frame_timeout();
    for (bool is_needed = false; !is_needed;) {
        is_needed = window_.wait(longest.value_or(watch_interval)) || longest;
        if (const auto now = std::chrono::steady_clock::now();
            now - last_watch_ >= watch_interval) {
            last_watch_ = now;
            is_needed = editor_.watch_files() || is_needed;
            is_needed = editor_.exporter.poll() || is_needed;
            if (!ImGui::IsAnyMouseDown()) {
                editor_.keep_preferences();
            }
        }
    }
}

void Interface::lay_out(Rect room) {
    PanelSizes& sizes = editor_.context.preferences.panels;
    const double scale = window_.scale();
    editor_.has_sidebar() = editor_.has_sidebar() || editor_.layout.wanted;
    const int width =
        editor_.has_sidebar()
            ? static_cast<int>(std::min(std::max(sizes.sidebar, 200.0) * scale, room.width * 0.45))
            : 0;
    const Rect main{room.x, room.y, room.width - width, room.height};

    const int margin = static_cast<int>(points(8));
    const int across = static_cast<int>(
        std::min({std::max(sizes.preview, 120.0) * scale, main.width * 0.6, main.height * 0.75}));
    const Rect preview{main.width - across - margin, main.y + main.height - across * 5 / 8 - margin,
                       across, across * 5 / 8};
    // It gives way to a gesture that goes under it.
    const Vec2 mouse = from_imgui(ImGui::GetIO().MousePos);
    const bool is_in_the_way = editor_.tool().is_busy() && mouse.x >= preview.x - margin &&
                               mouse.x < main.width && mouse.y >= preview.y;
    const bool has_preview =
        sizes.has_preview && !editor_.layout.is_3d && across > 2 * margin && !is_in_the_way;
    if (const double moved =
            has_preview ? splitter("preview", {preview.x, preview.y, 0, preview.height}) : 0;
        moved != 0) {
        sizes.preview = std::max((across - moved) / scale, 120.0);
    }
    viewports_.place(editor_.layout.is_3d ? Rect{} : main,
                     editor_.layout.is_3d
                         ? main
                         : Rect{preview.x, preview.y, has_preview ? across : 0, preview.height});
    if (width > 0) {
        if (const double moved = splitter("edge", {main.width, room.y, 0, room.height});
            moved != 0) {
            sizes.sidebar = std::max((width - moved) / scale, 200.0);
        }
        sidebar_.draw(ui_, {main.width, room.y, width, room.height});
    }
}

/// Call once the size of the view is known.
void Interface::aim_camera(const FirstView& view) {
    Camera& camera = editor_.context.camera;
    editor_.frame_map();
    if (view.zoom) {
        camera.zoom_at(camera.to_screen(centre_of(camera.in_view())), *view.zoom / camera.zoom);
        camera.zoom = *view.zoom;
    }
    camera.centre = view.centre.value_or(camera.centre);
}

bool Interface::close_something() {
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::ClosePopupToLevel(0, true);
        return true;
    }
    return std::exchange(editor_.layout.shows_keys, false) ||
           std::exchange(editor_.layout.shows_find, false);
}

void Interface::press(const KeyPress& key, bool is_typing) {
    if (keys_.take(ui_, key.chord) || (key.chord == "Escape" && close_something())) {
        return;
    }

    // While text is being typed, only the File menu's keys work.
    const auto find = [&](const std::string& chord) {
        return is_typing ? find_command(menus().front(), chord, editor_)
                         : find_command(chord, editor_);
    };
    const Command* command = find(key.chord);
    command = command != nullptr ? command : find(key.by_place);
    const std::string digit = key.chord.starts_with("Keypad ") ? key.chord.substr(7) : key.chord;
    if (command != nullptr && (command->repeats || !key.is_repeat)) {
        ui_.draft.finish();
        ui_.run_later(*command);
    } else if (!is_typing && digit.size() == 1 && digit[0] >= '0' && digit[0] <= '9') {
        ui_.typed_ahead = digit;
    }
}

bool Interface::draw_popups(const FrameInput& input) {
    Layout& layout = editor_.layout;
    if (layout.shows_keys) {
        keys_.draw(ui_);
    }
    if (layout.shows_skips) {
        draw_skips(ui_);
    }
    if (layout.shows_find) {
        find_.draw(ui_);
    }
    if (const std::optional<Browsing> what = std::exchange(layout.wanted_browser, std::nullopt)) {
        ui_.browse_request = {*what, *what == Browsing::materials ? editor_.context.material : ""};
    }
    const std::string chord = input.key ? input.key->chord : "";
    const bool has_menu = draw_context_menu(ui_, viewports_.take_menu_request());
    const bool has_commands = commands_.draw(ui_, chord);
    const bool has_browser = browser_.draw(ui_);
    dialogs_.draw(ui_, input.key && !input.key->is_repeat ? chord : "");
    return has_menu || has_commands || has_browser;
}

FrameInput Interface::frame() {
    const FrameInput input = window_.begin_frame(ImGui::GetIO().WantTextInput);
    const bool was_asking = is_asking();
    const bool is_typing = ImGui::GetIO().WantTextInput;
    ui_.thumbnails.start();
    ui_.draft.start();
    lay_out(draw_bars(ui_));
    if (const std::optional<FirstView> view = std::exchange(first_view_, std::nullopt)) {
        aim_camera(*view);
    }
    const bool has_popup = draw_popups(input);
    ui_.draft.update();

    if (input.wants_to_close) {
        ui_.draft.finish();
        ui_.later([this] { editor_.files.quit(); });
    } else if (input.key && !was_asking) {
        press(*input.key, is_typing || has_popup);
    } else if (!input.dropped.empty() && !was_asking) {
        ui_.later([&] { drop_files(editor_, input.dropped); });
    }
    while (!ui_.deferred.empty()) {
        for (const Step& step : std::exchange(ui_.deferred, {})) {
            step();
        }
    }
    if (!has_popup) {
        viewports_.take_input();
    }
    editor_.update();
    input.is_shown ? viewports_.draw() : viewports_.find_pointed();
    if (!ui_.wanted_field.empty() || !ui_.typed_ahead.empty() || editor_.layout.wanted_browser ||
        ui_.browse_request) {
        window_.hold_events();
    }
    ImGui::Render();
    return input;
}

} // namespace lintel::edit
