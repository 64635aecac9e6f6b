// Controllers, key bindings and the settings file.
#include "core/text.hpp"
#include "platform/controls.hpp"
#include "platform/settings.hpp"
#include "platform/speaker.hpp"
#include "support/editor_fixture.hpp"

#include <SDL.h>

#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lintel::test {
namespace {

TEST_CASE(
    "a controller that is plugged in walks, jumps and fires, and lets go when it is pulled out") {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Controls controls;
    const auto poll = [&] {
        WindowEvents events;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            controls.handle(event, events);
        }
        return events;
    };
    const int device =
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    REQUIRE(device >= 0);
    poll();
    SDL_Joystick* const pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    REQUIRE(pad != nullptr);
    poll();

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 4000);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    CHECK(controls.device() == Device::keyboard);
    CHECK(poll().has(Action::jump));
    CHECK(controls.device() == Device::controller);
    CHECK(controls.is_held(Action::fire));
    CHECK(controls.left_stick().y == doctest::Approx(1));
    CHECK(controls.right_stick() == Vec2{});

    SDL_JoystickDetachVirtual(device);
    poll();
    CHECK(!controls.is_held(Action::fire));
    CHECK(controls.left_stick() == Vec2{});
    SDL_Quit();
}

TEST_CASE("every usual key has a name that can be typed, and settings survive a save") {
    Settings settings{0.3, 2.5, true, 105, Rig::third, Shadows::stencil, true, false};
    for (const std::vector<KeyName>& keys : settings.keys) {
        CHECK(std::ranges::all_of(
            keys, [](const KeyName& key) { return find_key(lowercase(key)) == key; }));
    }
    rebind(settings.keys, Action::jump, "W");
    CHECK(settings.keys[slot(Action::jump)] == std::vector<KeyName>{"W", "Pad A"});
    CHECK(settings.keys[slot(Action::forward)] == std::vector<KeyName>{"Up"});

    const Folder folder;
    const Log log;
    REQUIRE(save_settings(folder / "new/settings.toml", settings, log.report));
    CHECK(load_settings(folder / "new/settings.toml", log.report) == settings);
    CHECK(load_settings(folder / "missing.toml", log.report) == Settings{});
    CHECK(log.text().empty());
}

TEST_CASE("settings of format 1 are read as they were typed, and a fault is named") {
    const Folder folder;
    const Log log;
    put_file(folder / "settings.toml",
             "\xef\xbb\xbf"
             "format = 1\r\nfov = 100.0\r\ncamera = \"Third\"\r\nvolume = 7\r\n"
             "[keys]\r\nuse = \"space\"\r\nfire = [\"mouse left\", \"Spade\"]\r\n");
    const Settings settings = load_settings(folder / "settings.toml", log.report);
    CHECK(settings.fov == 100);
    CHECK(settings.camera == Rig::third);
    CHECK(settings.volume == Settings{}.volume);
    CHECK(settings.keys[slot(Action::use)] == std::vector<KeyName>{"Space"});
    CHECK(settings.keys[slot(Action::jump)] == std::vector<KeyName>{"Pad A"});
    CHECK(log.has("settings.toml:4: error"));
    CHECK(log.has("settings.toml:7: error"));
    CHECK(log.has("Spade"));
}

TEST_CASE("a sound device that is missing at first, or fails later, is opened again") {
    const Folder folder;
    const std::filesystem::path device = folder / "card/sound.raw";
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_setenv("SDL_DISKAUDIOFILE", device.c_str(), 1);
    {
        Speaker speaker;
        const auto comes_back = [&] {
            int ticks = 0;
            while (ticks <= Speaker::ticks_between_tries && !speaker.is_ready()) {
                ++ticks;
            }
            return ticks <= Speaker::ticks_between_tries;
        };
        CHECK(!comes_back());
        std::filesystem::create_directory(folder / "card");
        REQUIRE(mkfifo(device.c_str(), 0600) == 0);
        const int card = open(device.c_str(), O_RDONLY | O_NONBLOCK);
        CHECK(comes_back());
        std::signal(SIGPIPE, SIG_IGN);
        close(card);
        std::filesystem::remove(device);
        for (int tries = 0; tries < 60'000 && speaker.is_ready(); ++tries) {
            SDL_Delay(1); // Until a write fails.
        }
        CHECK(!exists(device));
        CHECK(comes_back());
        CHECK(exists(device));
    }
    SDL_Quit();
}

} // namespace
} // namespace lintel::test
