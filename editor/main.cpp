// The command line of `lintel-edit`.
#include "platform/flags.hpp"
#include "ui/launch.hpp"

#include "common/limits.hpp"
#include "level/level.hpp"
#include "os/process.hpp"
#include "views/camera.hpp"

namespace lintel::edit {
namespace {

constexpr int bad_input = 1;
constexpr int bad_call = 2;

void add_options(CLI::App& app, Launch& launch) {
    const auto store_size = [&](const std::vector<double>& numbers) {
        launch.size = Vec2{numbers[0], numbers[1]};
    };
    const auto store_centre = [&](const std::vector<double>& numbers) {
        launch.centre = Vec2{numbers[0], numbers[1]};
    };
    app.set_version_flag("--version", "lintel-edit " LINTEL_VERSION);
    app.allow_windows_style_options(false); // A path may start with a slash.
    app.option_defaults()->take_last();
    add_path(app, "MAP", launch.map,
             "A .sectors file, which need not exist yet; or a .wad, a .pk3 or a mod's folder");
    add_wad_options(app, launch.wad);
    add_path(app, "--game", launch.game, "A game module, for its shaders and for play-tests");
    add_numbers(app, "--size", {"WxH", 'x', 2, 2, 200, max_frame_side, true}, store_size,
                "Of the window");
    add_numbers(app, "--center", {"X,Y", ',', 2, 2, -max_coordinate, max_coordinate, false},
                store_centre, "The map's point at the window's centre");
    add_number(app, "--zoom", launch.zoom, min_zoom, max_zoom, "Pixels for each unit");
    add_number(app, "--ui-scale", launch.scale, 0.75, 4.0,
               "Of text and buttons (default: the display's)");
    app.footer("Examples:\n"
               "  lintel-edit\n"
               "  lintel-edit maps/three-corners.sectors\n"
               "  lintel-edit /usr/share/games/doom/freedoom2.wad --map MAP12");
}

int run(int count, char** arguments) {
    Launch launch;
    CLI::App app("Draws maps of worlds that cannot exist.", "lintel-edit");
    add_options(app, launch);
    try {
        std::vector<std::string> words = os::start_program(count, arguments);
        std::ranges::reverse(words); // As CLI11 takes them.
        app.parse(words);
        if (const std::string fault(fault_of_wad_options(launch.map, launch.wad)); !fault.empty()) {
            throw CLI::ValidationError(fault);
        }
        launch.map = named_folder(launch.map);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_call;
    }
    return run_interface(launch) ? 0 : bad_input;
}

} // namespace
} // namespace lintel::edit

int main(int count, char** arguments) {
    int status = lintel::edit::bad_input;
    try {
        status = lintel::edit::run(count, arguments);
    } catch (const std::exception& error) {
        std::cerr << "lintel-edit: error: " << error.what() << '\n';
    }
    if (status != 0) {
        lintel::os::show_failure();
    }
    return status;
}
