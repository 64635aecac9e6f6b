// The main loop of `lintel play`: decides whether the game or a menu has the controls, and looks
// after saves, hot reload and notices.
#include "session.hpp"

#include "game_view.hpp"
#include "menus.hpp"

#include "asset/midi.hpp"
#include "campaign/reloader.hpp"
#include "core/text.hpp"
#include "game/hud.hpp"
#include "os/process.hpp"
#include "platform/menu_keys.hpp"
#include "platform/page.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

using FrameClock = std::chrono::steady_clock;

constexpr double notice_seconds = 4;
constexpr double error_seconds = 12;
constexpr double seconds_between_polls = 0.1;
constexpr double seconds_between_checkpoints = 1;

std::filesystem::path unused_screenshot_name() {
    const std::string stem =
        fmt::format("lintel-{:%Y%m%d-%H%M%S}", os::local_time(std::time(nullptr)));
    std::filesystem::path name = stem + ".png";
    std::error_code ignored;
    for (int copy = 2; exists(std::filesystem::symlink_status(name, ignored)); ++copy) {
        name = fmt::format("{}-{}.png", stem, copy);
    }
    return name;
}

/// Gives a notice.
std::string save_screenshot(const Canvas& canvas) {
    Image image(canvas.width, canvas.height);
    for (int y = 0; y < canvas.height; ++y) {
        std::copy_n(canvas.row(y), canvas.width, image.canvas().row(y));
    }
    const std::filesystem::path name = unused_screenshot_name();
    const Console console(name);
    const bool saved = write_file(name, encode_png(image), console.report());
    return fmt::format("{} {}", saved ? "Saved" : "Could not save", name.string());
}

const std::filesystem::path& first_map_of(const Options& options) {
    return options.original.empty() ? options.map : options.original;
}

/// Whoever says where or how to start wants to be there at once.
bool starts_on_title(const Options& options, const GameInfo& game) {
    return game.has_title_screen() && options.wad.map.empty() && options.replay.empty() &&
           options.load.empty() && options.original.empty() && !options.start.at &&
           !options.start.sector;
}

class Session {
public:
    Session(Setup& setup, const Options& options, Preferences& preferences, GameWindow& window,
            Recorder* recorder)
        : setup_(setup), campaign_(setup.campaign), options_(options), preferences_(preferences),
          settings_(preferences.now), window_(window),
          game_name_(name_of_game(setup.game, first_map_of(options))),
          loop_(setup, settings_, recorder), reloader_(campaign_, {.threads = options.threads}),
          view_(campaign_, options, settings_, window),
          slots_(setup.game, first_map_of(options), !options.original.empty()),
          menus_(campaign_, settings_, slots_,
                 {[this] { return keys(); },
                  [this](const NewGame& game) { return start_new_game(game); },
                  [this] { return restart_level(); },
                  [this](std::string_view name) { return save(name, "Saved"); },
                  [this](std::string_view name) { return load(name); },
                  [this](std::string_view name) { return slots_.may_fit(campaign_, name); },
                  options.record.empty()}),
          applied_(settings_) {
        if (!options.given.contains("--camera")) {
            campaign_.camera = rig_names[slot(settings_.camera)];
        }
        if (starts_on_title(options, setup.game)) {
            menus_.open(Menus::Page::title);
        }
        notify(first_hint());
        complain(setup.warnings);
        complain(preferences.errors());
    }

    /// False once the player has quit, or after an error.
    bool run_frame(const Report& report) {
        apply_settings();
        const WindowEvents events = window_.poll();
        const FrameClock::time_point now = FrameClock::now();
        seconds_ = std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
        handle(events);
        if (events.is_closed || menus_.has_quit()) {
            save_on_quitting();
            return false;
        }
        if (events.is_left) {
            save_on_quitting();
            menus_.is_open() ? void() : menus_.open(Menus::Page::pause);
            window_.controls().release_all();
            preferences_.save();
        }
        follow_files();
        if (std::string cause;
            !window_.present([&](const Canvas& canvas) { draw(canvas, events); }, cause)) {
            report.error(0, "cannot draw in the window: {}", cause);
            return false;
        }
        return true;
    }

private:
    [[nodiscard]] KeyMap keys() const {
        return {settings_, campaign_.play().definitions, game_name_};
    }

    [[nodiscard]] std::string first_hint() const {
        if (window_.controls().device() == Device::touch) {
            return "Drag on the left to walk, and on the right to look";
        }
        const std::string help = keys_text(keys().built_in()[slot(Action::help)], false);
        return fmt::format("{}{} opens the menu", help.empty() ? "" : help + " lists the keys; ",
                           key_cap(menu_keys.front()));
    }

    void notify(std::string text) {
        notice_ = std::move(text);
        notice_seconds_left_ = notice_seconds;
    }

    void complain(std::vector<Message> errors) {
        if (!errors.empty()) {
            complaints_ = std::move(errors);
            complaint_seconds_left_ = error_seconds;
        }
    }

    /// Prints and shows whatever `work` reports.
    bool attempt(FunctionRef<bool(const Report&)> work) {
        std::vector<Message> messages;
        const bool is_done = work(Report(messages, options_.map));
        std::erase_if(messages,
                      [](const Message& message) { return message.severity != Severity::error; });
        std::ranges::for_each(messages, print_message);
        complain(std::move(messages));
        return is_done;
    }

    bool save(std::string_view name, std::string notice) {
        const bool is_saved = attempt([&](const Report& report) {
            return slots_.save(campaign_, name, view_.thumbnail(), report);
        });
        notify(is_saved ? std::move(notice) : "The game was not saved");
        return is_saved;
    }

    /// Call it when play goes on from somewhere else.
    void note_jump(const std::string& notice) {
        const bool was_recording = loop_.leave_replays();
        view_.forget_frame();
        complaints_.clear();
        if (was_recording || !notice.empty()) {
            notify(was_recording ? "The recording has ended, since play goes on from elsewhere"
                                 : notice);
        }
    }

    bool load(std::string_view name) {
        const bool is_loaded =
            attempt([&](const Report& report) { return slots_.load(campaign_, name, report); });
        if (is_loaded) {
            note_jump("Loaded");
        }
        return is_loaded;
    }

    bool start_new_game(const NewGame& game) {
        attempt([&](const Report& report) { return slots_.keep_last_game(report); });
        const LoadedLevel& level = campaign_.level();
        if (campaign_.ticks() == 0 &&
            game.skill.value_or(level.choice.skill) == level.choice.skill &&
            (game.map.empty() || lowercase(game.map) == lowercase(level.name))) {
            return true;
        }
        const bool has_started = attempt([&](const Report& report) {
            return campaign_.start_over(report, game.skill, game.map);
        });
        if (has_started) {
            note_jump("");
        }
        return has_started;
    }

    bool restart_level() {
        campaign_.restart_level();
        note_jump("");
        return true;
    }

    /// So that Continue goes on from here. Only a game with a title screen has that.
    void save_on_quitting() {
        if (has_unsaved_play_ && starts_on_title(options_, setup_.game) &&
            campaign_.play().player.is_alive() && !campaign_.failure()) {
            has_unsaved_play_ = !save(quit_slot, "Saved");
        }
    }

    void handle(const WindowEvents& events) {
        notice_seconds_left_ -= menus_.is_on_title() ? 0 : seconds_;
        complaint_seconds_left_ -= seconds_;
        seconds_to_checkpoint_ -= seconds_;
        title_seconds_ = menus_.is_on_title() ? title_seconds_ + seconds_ : 0;
        settings_.fullscreen =
            settings_.fullscreen != (events.has(Action::fullscreen) && !menus_.awaits_key());
        WindowEvents rest = events;
        if (!menus_.is_open() && events.has_any(menu_keys) && !std::exchange(shows_help_, false)) {
            menus_.open(Menus::Page::pause);

            // Keys that follow within the same frame are the menu's.
            rest.keys.erase(rest.keys.begin(),
                            std::ranges::find_first_of(rest.keys, menu_keys) + 1);
        }
        if (menus_.is_open()) {
            handle_menus(rest);
        } else {
            toggle(events);
            save_or_load(events);
            play(events);
        }
        const std::optional<GameMenu>& asked = campaign_.play().menu;
        const bool holds_mouse =
            !menus_.is_open() && !campaign_.failure() && (!asked || asked->items.size() == 1);
        if (std::exchange(holds_mouse_, holds_mouse) != holds_mouse) {
            window_.hold_mouse(holds_mouse);
        }
    }

    void handle_menus(const WindowEvents& events) {
        const GameState& play = campaign_.play();
        loop_.idle(seconds_, menus_.is_on_title()
                                 ? MusicCue{.name = play.definitions.game.music, .fade = 1}
                                 : play.music);
        menus_.handle(events);
        if (!menus_.is_open()) {
            window_.controls().release_all();
            preferences_.save();
            complain(preferences_.errors());
        }
    }

    void toggle(const WindowEvents& events) {
        view_.handle(events, seconds_);
        shows_help_ = shows_help_ != events.has(Action::help);
        if (events.has(Action::vsync)) {
            settings_.vsync = !settings_.vsync;
            notify(settings_.vsync ? "Vsync on" : "Vsync off");
        }
        if (events.has(Action::camera)) {
            settings_.camera = static_cast<Rig>((slot(settings_.camera) + 1) % rig_names.size());
        }
    }

    void save_or_load(const WindowEvents& events) {
        const bool is_alive = campaign_.play().player.is_alive();
        std::error_code ignored;
        if (events.has(Action::quick_save)) {
            is_alive ? static_cast<void>(save(quick_slot, "Saved"))
                     : notify("The dead cannot save");
        } else if (events.has(Action::quick_load)) {
            exists(slots_.path_of(quick_slot), ignored) ? static_cast<void>(load(quick_slot))
                                                        : notify("There is no quick save yet");
        }
    }

    [[nodiscard]] MenuPage game_page(const GameMenu& asked) {
        if (std::exchange(game_menu_serial_, asked.serial) != asked.serial) {
            game_menu_ = {};
        }
        return page_of(campaign_.play(), asked, keys().hints(window_.controls().device()),
                       [this](int item) { loop_.choose(item); });
    }

    /// The use key chooses too, and so does a click if there is nothing else to point at.
    void handle_game_menu(const GameMenu& asked, const WindowEvents& events) {
        const std::vector<KeyName>& use = window_.controls().bindings[slot(Action::use)];
        const auto press = [&](const KeyName& key) {
            const bool chooses = std::ranges::count(use, key) > 0 ||
                                 (key == "Mouse Left" && asked.items.size() == 1);
            game_menu_.press(game_page(asked), chooses ? menu_choose_key : key);
        };
        pass_events(
            events, [&](Vec2 pointer) { game_menu_.point_at(game_page(asked), pointer); }, press);
        window_.controls().release_all();
    }

    void play(const WindowEvents& events) {
        if (view_.is_frozen()) {
            return;
        }
        const bool was_playing_back = loop_.is_playing_back();
        if (const std::optional<GameMenu>& asked = campaign_.play().menu;
            asked && !was_playing_back) {
            handle_game_menu(*asked, events);
        }
        loop_.run(seconds_, window_.controls(), keys(), events);
        has_unsaved_play_ = true;
        if (loop_.take_ending() && setup_.game.has_title_screen()) {
            has_unsaved_play_ = false;
            menus_.open(Menus::Page::title);
        }
        if (was_playing_back && !loop_.is_playing_back()) {
            notify("The replay has ended; the controls are yours");
        }
        if (seconds_to_checkpoint_ <= 0 && loop_.take_checkpoint() &&
            campaign_.play().player.is_alive()) {
            seconds_to_checkpoint_ = seconds_between_checkpoints;
            save(checkpoint_slot, "Checkpoint saved");
        }
    }

    void apply_settings() {
        window_.controls().bindings = keys().built_in();
        if constexpr (page::exists) {
            if (settings_.fullscreen == applied_.fullscreen) {
                settings_.fullscreen = applied_.fullscreen = page::is_fullscreen();
            }
        }
        if (settings_ == applied_) {
            return;
        }
        if (settings_.camera != applied_.camera) {
            campaign_.camera = rig_names[slot(settings_.camera)];
        }
        window_.set_fullscreen(settings_.fullscreen);
        window_.set_vsync(settings_.vsync);
        applied_ = settings_;
    }

    void tell_of_silent_music() {
        const auto& music = campaign_.level().materials.music;
        const auto is_midi = [](const auto& entry) { return entry.second.is_midi(); };
        if (std::exchange(level_checked_for_midi_, campaign_.levels_started()) !=
                campaign_.levels_started() &&
            !has_told_of_midi_ && std::ranges::any_of(music, is_midi) &&
            !obstacle_to_midi().empty()) {
            has_told_of_midi_ = true;
            notify(fmt::format("There is no MIDI music, since {}", obstacle_to_midi()));
            print_message({Severity::note, options_.map.string(), 0, notice_});
        }
    }

    void follow_files() {
        seconds_to_poll_ -= seconds_;
        if (seconds_to_poll_ > 0) {
            return;
        }
        seconds_to_poll_ = seconds_between_polls;
        if (const std::optional<std::string> file = reloader_.poll()) {
            notify("Reloaded " + *file);
            complaints_.clear();
            view_.forget_frame();
            attempt([&](const Report& report) {
                check_actions(campaign_.play().definitions, report);
                return true;
            });
        }
        const auto text_of = [](const Message& message) { return to_string(message); };
        if (const std::vector<Message> errors = reloader_.errors();
            !std::ranges::equal(errors, reload_errors_, {}, text_of, text_of)) {
            std::ranges::for_each(errors, print_message);
            reload_errors_ = errors;
        }
        complain(setup_.take_errors());
        tell_of_silent_music();
        if (const std::string title = title_of(campaign_.level());
            std::exchange(title_, title) != title) {
            window_.set_title(title_);
        }
    }

    void draw_game(const Canvas& canvas, const WindowEvents& events) {
        const Framing framing = loop_.framing();
        const KeyMap map = keys();
        const KeyHints hints = map.hints(window_.controls().device());
        const std::string caption = view_.draw(canvas, framing, loop_.fraction(), seconds_);
        if (events.has(Action::screenshot) && !menus_.is_open()) {
            notify(save_screenshot(canvas));
        }
        const std::optional<GameMenu>& asked = campaign_.play().menu;
        if (view_.is_plain() && !shows_help_ && !menus_.is_open()) {
            draw_hud(canvas, campaign_.play(), framing, options_.projection.pixel_aspect, hints);
        }
        view_.draw_figures(canvas, framing.eye);
        if (menus_.is_open()) {
            return;
        }
        if (shows_help_) {
            draw_help(canvas, map.list(KeyList::player));
        } else if (!caption.empty()) {
            draw_panel(canvas, with_key_hints(caption, hints), 1);
        } else if (asked) {
            game_menu_.draw(canvas, game_page(*asked));
        } else if (notice_seconds_left_ > 0) {
            draw_panel(canvas, notice_, 0.78);
        }
    }

    void draw(const Canvas& canvas, const WindowEvents& events) {
        menus_.is_on_title() ? view_.draw_title(canvas, title_seconds_) : draw_game(canvas, events);
        if (menus_.is_open()) {
            menus_.draw(canvas);
        }
        std::vector<Message> errors = reload_errors_;
        if (complaint_seconds_left_ > 0) {
            errors.insert(errors.end(), complaints_.begin(), complaints_.end());
        }
        draw_errors(canvas, errors,
                    campaign_.failure()
                        ? fmt::format("{} To run its start again, choose Restart level.",
                                      waiting_for_script)
                        : "");
    }

    Setup& setup_;
    Campaign& campaign_;
    const Options& options_;
    Preferences& preferences_;
    Settings& settings_;
    GameWindow& window_;
    std::string game_name_;
    GameLoop loop_;
    Reloader reloader_;
    GameView view_;
    SaveSlots slots_;
    Menus menus_;
    Menu game_menu_; ///< For a script's.
    int game_menu_serial_ = 0;
    FrameClock::time_point last_frame_ = FrameClock::now();
    double seconds_ = 0; ///< Since the last frame.

    Settings applied_;
    std::string title_;
    double title_seconds_ = 0;
    double seconds_to_poll_ = 0;
    double seconds_to_checkpoint_ = 0;
    bool holds_mouse_ = true;
    bool has_unsaved_play_ = false;
    int level_checked_for_midi_ = 0;
    bool has_told_of_midi_ = false;

    bool shows_help_ = false;
    std::string notice_;
    double notice_seconds_left_ = 0;
    std::vector<Message> reload_errors_;
    std::vector<Message> complaints_;
    double complaint_seconds_left_ = 0;
};

} // namespace

SessionFrame start_session(Setup& setup, const Options& options, Preferences& preferences,
                           GameWindow& window, Recorder* recorder) {
    return std::bind_front(&Session::run_frame, std::make_shared<Session>(
                                                    setup, options, preferences, window, recorder));
}

std::string title_of(const std::string& level) {
    return level + " - Lintel";
}

std::string title_of(const LoadedLevel& level) {
    const std::string& game = level.materials.definitions->game.title;
    return game.empty() ? title_of(level.title()) : game;
}

} // namespace lintel
