// The command line of `lintel`.
#include "commands.hpp"

#include "core/worker_pool.hpp"
#include "export/manifest.hpp"
#include "os/folders.hpp"
#include "os/process.hpp"
#include "platform/flags.hpp"
#include "platform/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lintel {
namespace {

void add_start_options(CLI::App& command, StartRequest& start) {
    const auto store_at = [&start](const std::vector<double>& numbers) {
        start.at = Vec2{numbers[0], numbers[1]};
        start.eye_z = numbers.size() > 2 ? std::optional(numbers[2]) : std::nullopt;
    };
    const auto store_sector = [&start](const std::vector<double>& numbers) {
        start.sector = SectorId{static_cast<int>(numbers[0])};
    };
    add_numbers(command, "--at", {"X,Y[,Z]", ',', 2, 3, -max_coordinate, max_coordinate, false},
                store_at, "Where to stand; Z is the eye (default: the map's start)");
    add_numbers(command, "--sector", {"ID", ',', 1, 1, 0, std::numeric_limits<int>::max(), true},
                store_sector, "Which sector, where several overlap");
    add_number(command, "--yaw", start.yaw, -max_coordinate, max_coordinate,
               "Degrees counter-clockwise from east");
    add_number(command, "--pitch", start.pitch, -90.0, 90.0, "Degrees upward");
}

void add_view_options(CLI::App& command, Options& options) {
    const auto store_size = [&options](const std::vector<double>& numbers) {
        options.width = static_cast<int>(numbers[0]);
        options.height = static_cast<int>(numbers[1]);
    };
    std::string sets = "best, baseline";
    for (const InstructionSet set : instruction_sets()) {
        sets += ", " + name_of(set);
    }
    const auto store_simd = [&options, sets](const std::string& name) {
        const std::optional<InstructionSet> set = find_instruction_set(name);
        if (!set) {
            throw CLI::ValidationError(
                "--simd", fmt::format("this machine has {}, not {}", sets, quote(name)));
        }
        options.simd = *set;
    };
    add_start_options(command, options.start);
    add_number(command, "--fov", options.projection.fov, min_fov, max_fov,
               "Degrees across (default: 90)");
    add_numbers(command, "--size", {"WxH", 'x', 2, 2, 1, max_frame_side, true}, store_size,
                "Pixels (default: 1280x720; 1920x1080 for bench)");
    add_number(command, "--pixel-aspect", options.projection.pixel_aspect, min_pixel_aspect,
               max_pixel_aspect, "Vertical stretch (default: 1; Doom's is 1.2)");
    add_number(command, "--threads", options.threads, 1, max_threads, "Default: one for each core");
    command.add_option_function<std::string>("--simd", store_simd, "One of " + sets)
        ->type_name("NAME");
    command.add_flag("--no-things", options.no_things, "Hide things and the player");
    add_choice(command, "--view", options.view, buffer_names, "What to show (default: color)");
    add_choice(command, "--shadows", options.shadows, shadows_names,
               "How objects cast them (default: map)");
    add_choice<std::optional<Filter>, Filter>(
        command, "--filter", options.filter, filter_names,
        "How textures are enlarged (default: as the map says)");
    add_number(command, "--brightness", options.brightness, brightness_setting_range.low,
               brightness_setting_range.high, "Of the darker colours (default: 1)");
    command.add_flag("--antialias", options.antialias, "Smooth the stair steps in edges");
    add_number(command, "--cache", options.cache_megabytes, 0, max_cache_megabytes,
               fmt::format("Megabytes of light to keep between frames (default: {})",
                           default_cache_megabytes));
    const auto store_camera = [&options](const std::string& name) {
        options.camera = lowercase(name);
    };
    command
        .add_option_function<std::string>("--camera", store_camera,
                                          "Or one of the map's own (default: first)")
        ->type_name("first|third|cutaway|NAME");
    add_path(command, "--game", options.game, "A game module to run on every tick");
    add_path(command, "--load", options.load, "Start from a saved game")
        ->excludes("--at", "--sector", "--yaw", "--pitch");
}

std::string examples(std::initializer_list<std::string_view> calls) {
    return fmt::format("Examples:\n  lintel {}\n\nThe maps that come with Lintel are in {}",
                       fmt::join(calls.begin(), calls.end(), "\n  lintel "),
                       shipped_maps().string());
}

class CommandLine {
public:
    CommandLine() : app_("Plays, checks and dissects maps of worlds that cannot exist.", "lintel") {
        app_.set_version_flag("--version", "lintel " LINTEL_VERSION);
        app_.allow_windows_style_options(false); // A path may start with a slash.
        app_.require_subcommand(0, 1);
        app_.footer(
            examples({"play", "play /usr/share/games/doom/freedoom2.wad --map MAP12",
                      "render maps/three-corners.sectors --yaw 30 -o room.png", "render --help"}));
        add_play();
        add_new();
        add_check();
        add_import();
        add_export();
        add_bake();
        add_render();
        add_columns();
        add_replay();
        add_bench();
    }

    ExitStatus run(std::vector<std::string> words) {
        try {
            std::ranges::reverse(words); // As CLI11 takes them.
            app_.parse(words);
            check_call();
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? ExitStatus::success : ExitStatus::bad_call;
        }
        if (options_.map.empty() && app_.got_subcommand("play")) {
            options_.map = shipped_maps() / "gallery.sectors";
        }
        options_.map = named_folder(options_.map);
        if (std::error_code ignored; !options_.map.empty() && !is_export(options_.map) &&
                                     is_regular_file(options_.map / "game.sectors", ignored)) {
            options_.map /= "game.sectors";
        }
        for (const CLI::Option* const option : app_.get_subcommands().front()->get_options()) {
            if (option->count() > 0) {
                options_.given.insert(option->get_name());
            }
        }
        return is_export(options_.map) && !open_export(options_) ? ExitStatus::bad_input
                                                                 : command_(options_);
    }

private:
    using Command = ExitStatus (*)(const Options&);

    CLI::App& add(const std::string& name, const std::string& help, Command command) {
        CLI::App& sub = *app_.add_subcommand(name, help);
        sub.option_defaults()->take_last();
        sub.callback([this, command] { command_ = command; });
        add_path(sub, "MAP", options_.map,
                 "A .sectors, .wad or .pk3 file, or the folder of a game or a mod")
            ->required(name != "play");
        add_wad_options(sub, options_.wad);
        GameChoice& game = options_.wad.game;
        add_number(sub, "--skill", game.skill, 1, 5, "How hard the game is (default: 3)");
        sub.add_flag_callback(
            "--no-monsters", [&game] { game.has_monsters = false; }, "Leave the monsters out");
        sub.add_flag("--portal-gun", game.gives_portal_gun, "Give the player the portal gun");
        return sub;
    }

    void add_play() {
        CLI::App& play = add("play", "Play a map in a window (default: the gallery)", run_play);
        play.footer(examples({"play", "play maps/water.sectors --camera third",
                              "play maps/doors.sectors --record walk.replay"}));
        play.preparse_callback([this](std::size_t) { options_.is_playing = true; });
        add_view_options(play, options_);
        add_path(play, "--record", options_.record, "Write a replay as you play");
        add_path(play, "--replay", options_.replay, "Play a replay back, and then take over");
        add_path(play, "--copy-of", options_.original, "Follow exits from this map's place");
        play.add_flag("--fullscreen", options_.fullscreen, "Fill the screen");
        play.add_flag("--no-vsync", options_.no_vsync, "Do not wait for the display");
        const auto store_scale = [this](const std::string& text) {
            const NumberList rule{
                "auto or N", ',', 1, 1, render_scale_range.low, render_scale_range.high, false};
            options_.render_scale =
                lowercase(text) == automatic_scale
                    ? std::nullopt
                    : std::optional(parse_numbers("--render-scale", text, rule).front());
        };
        play.add_option_function<std::string>(
                "--render-scale", store_scale,
                "The fraction of the window's size to draw (default: 1)")
            ->type_name("N|auto");
        add_number(play, "--sensitivity", options_.sensitivity, 0.01, 100.0,
                   "Of the mouse (default: 1)");
    }

    void add_new() {
        CLI::App& make = *app_.add_subcommand("new", "Make a small game to start from");
        make.callback([this] { command_ = run_new; });
        make.footer(examples({"new my-game"}));
        add_path(make, "DIR", options_.output, "A folder that is empty, or not there yet")
            ->required();
    }

    void add_check() {
        CLI::App& check = add("check", "Validate a map", run_check);
        check.footer(examples({"check maps/doors.sectors", "check mine.wad --map MAP02"}));
        add_path(check, "--game", options_.game, "A module with shaders that it names");
        check.add_flag("--verbose", options_.verbose, "List every message about a Doom map");
        check.add_flag("--json", options_.json, "Print the result as JSON");
    }

    void add_import() {
        CLI::App& import = add("import", "Write a map as an editable sector file", run_import);
        import.footer(
            examples({"import /usr/share/games/doom/freedoom1.wad --map E1M1 -o e1m1.sectors"}));
        add_path(import, "-o,--output", options_.output,
                 "The sector file; images go in a folder beside it")
            ->required();
    }

    void add_export() {
        CLI::App& command =
            add("export", "Make a folder that plays where Lintel is not installed", run_export);
        command.footer(examples({"export my-game/game.sectors --for web -o site --zip",
                                 "export mine.wad --portal-gun --for linux -o mine"}));
        add_choice(command, "--for", options_.target, export_target_names, "Where it will run");
        command.get_option("--for")->required();
        add_path(command, "-o,--output", options_.output,
                 "The folder; or NAME.zip, for an archive alone")
            ->required();
        command.add_flag("--zip", options_.zip, "Also write an archive beside the folder");
        add_path(command, "--game", options_.game, "A game module to include");
    }

    void add_bake() {
        CLI::App& bake = add("bake", "Bake a map's static lights into the cache", run_bake);
        bake.footer(examples({"bake maps/shadows.sectors --force"}));
        bake.preparse_callback([this](std::size_t) { options_.is_baking = true; });
        bake.add_flag("--force", options_.force, "Bake even if the cache has it");
        bake.add_flag("--json", options_.json, "Print the result as JSON");
        add_number(bake, "--threads", options_.threads, 1, max_threads,
                   "Default: one for each core");
    }

    void add_render() {
        CLI::App& render = add("render", "Draw one frame", run_render);
        render.footer(examples({"render maps/three-corners.sectors --yaw 30 -o room.png",
                                "render maps/doors.sectors --view stencil -o stencil.png"}));
        add_path(render, "-o,--output", options_.output, "The PNG to write");
        add_path(render, "--depth", options_.depth, "Also write depth, as a PFM");
        add_path(render, "--replay", options_.replay, "Draw this replay's last frame");
        render.add_flag("--hud", options_.hud, "Also draw the weapon, the HUD and any dialogue");
        render.add_flag("--json", options_.json, "Print the frame's hash and statistics");
        add_view_options(render, options_);
    }

    void add_columns() {
        CLI::App& columns =
            add("columns", "Show how a frame is drawn, column by column", run_columns);
        columns.footer(examples({"columns maps/endless-hall.sectors -o columns",
                                 "columns maps/endless-hall.sectors --pixel 500,300"}));
        add_path(columns, "-o,--output", options_.output, "The folder for the page, JSON and PNGs");
        add_number(columns, "--column", options_.column, 0, max_frame_side,
                   "Print the column at this x of the middle row");
        const auto store_pixel = [this](const std::vector<double>& numbers) {
            options_.pixel = {static_cast<int>(numbers[0]), static_cast<int>(numbers[1])};
        };
        add_numbers(columns, "--pixel", {"X,Y", ',', 2, 2, 0, max_frame_side, true}, store_pixel,
                    "Print all that made this pixel, counted from the top left");
        add_path(columns, "--replay", options_.replay, "Take this replay's last frame");
        add_view_options(columns, options_);
    }

    void add_replay() {
        CLI::App& replay =
            add("replay", "Run a replay, printing a JSON line for each tick", run_replay);
        replay.footer(examples({"replay maps/doors.sectors maps/replays/doors.replay"}));
        add_path(replay, "REPLAY", options_.replay, "A .replay file")->required();
        add_path(replay, "--audio", options_.audio, "Write all that is heard, as a WAV file");
        add_path(replay, "--save", options_.save, "Save the game after the last tick");
        replay.add_flag("--actors", options_.actors, "List the actors in each tick");
        add_view_options(replay, options_);
    }

    void add_bench() {
        CLI::App& bench =
            add("bench", "Time frames, turning on the spot or along a replay", run_bench);
        bench.footer(examples({"bench maps/endless-hall.sectors --threads 1",
                               "bench maps/shadows.sectors --stages --threads 16",
                               "bench maps/gallery.sectors --replay maps/replays/game.replay"}));
        bench.preparse_callback([this](std::size_t) {
            options_.width = 1920;
            options_.height = 1080;
        });
        add_number(bench, "--rounds", options_.rounds, 1, 10000, "Turns to make (default: 20)");
        add_number(bench, "--directions", options_.directions, 1, 3600,
                   "Frames in a turn (default: 32)");
        add_path(bench, "--replay", options_.replay,
                 "Draw each of its ticks once, instead of turning")
            ->excludes("--rounds", "--directions");
        bench.add_flag("--stages", options_.stages,
                       "Run the threads' tasks in turn, and time each stage");
        bench.add_flag("--json", options_.json, "Print the figures as JSON");
        add_view_options(bench, options_);
    }

    /// The rules that involve more than one option.
    void check_call() const {
        const auto refuse_if = [](bool is_wrong, const std::string& cause) {
            if (is_wrong) {
                throw CLI::ValidationError(cause);
            }
        };
        const bool has_output = !options_.output.empty();
        refuse_if(command_ == nullptr,
                  "a subcommand is needed: play, new, check, import, export, bake, "
                  "render, columns, replay or bench");
        const std::string wad_fault(fault_of_wad_options(
            options_.original.empty() ? options_.map : options_.original, options_.wad));
        refuse_if(!wad_fault.empty(), wad_fault);
        refuse_if(command_ == run_render && !has_output && options_.depth.empty() && !options_.json,
                  "render needs -o, --depth or --json");
        refuse_if(command_ != run_new && command_ != run_export && is_wad_path(options_.output) &&
                      !std::filesystem::is_directory(options_.output),
                  "-o must not name a .wad file; Lintel writes none");
        refuse_if(command_ == run_columns && !has_output && !options_.column && !options_.pixel,
                  "columns needs -o, --column or --pixel");
        refuse_if(options_.pixel && ((*options_.pixel)[0] >= options_.width ||
                                     (*options_.pixel)[1] >= options_.height),
                  fmt::format("--pixel must be inside the picture, which is {}x{}", options_.width,
                              options_.height));
        refuse_if(options_.column >= options_.width,
                  fmt::format("--column must be less than the width, {}", options_.width));
    }

    CLI::App app_;
    Options options_;
    Command command_ = nullptr;
};

/// A program that is part of an export needs no MAP, and plays unless it is given another
/// subcommand.
std::vector<std::string> with_own_game(std::vector<std::string> words) {
    const std::filesystem::path folder = os::program_folder();
    const std::filesystem::path own =
        folder.filename() == "runtime" ? folder.parent_path() : folder;
    if (is_export(own) && words != std::vector<std::string>{"--version"}) {
        words.insert(words.begin(), words.empty() || words.front().starts_with('-') ? 1 : 0,
                     "play");
        words.insert(words.begin() + 1, words.front() == "new" ? 0 : 1, own.string());
    }
    return words;
}

ExitStatus run_program(int count, char** arguments) {
    try {
        const ExitStatus status =
            CommandLine().run(with_own_game(os::start_program(count, arguments)));
        if (std::fflush(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        }
        return status;
    } catch (const std::bad_alloc&) {
        std::cerr << "lintel: error: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "lintel: error: " << error.what() << '\n';
    }
    return ExitStatus::bad_input;
}

} // namespace

std::filesystem::path shipped_maps() {
    return os::program_folder().parent_path() / "share/lintel/maps";
}

} // namespace lintel

int main(int count, char** arguments) {
    const lintel::ExitStatus status = lintel::run_program(count, arguments);
    if (status != lintel::ExitStatus::success) {
        lintel::os::show_failure();
    }
    return static_cast<int>(status);
}
