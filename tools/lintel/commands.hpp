// The subcommands of `lintel`, and what the command line can tell them.
#pragma once

#include "core/simd.hpp"
#include "export/runtimes.hpp"
#include "game/director.hpp"
#include "render/debug/buffers.hpp"

namespace lintel {

enum class ExitStatus { success = 0, bad_input = 1, bad_call = 2 };

struct Options {
    std::filesystem::path map;
    WadChoice wad;
    std::filesystem::path original; ///< What the map is a copy of, if anything.

    std::string id; ///< Of the export that the map is in, if any.

    StartRequest start;
    Projection projection;
    Buffer view = Buffer::color;
    Shadows shadows = Shadows::map;
    std::optional<Filter> filter;
    double brightness = 1;
    bool antialias = false;
    std::optional<double> render_scale = 1; ///< Nothing for automatic. Only `play` has it.
    CameraName camera{rig_names[0]};
    bool no_things = false;
    int width = 1280;
    int height = 720;
    int threads = 0;
    int cache_megabytes = default_cache_megabytes;
    InstructionSet simd = instruction_sets().front();

    std::filesystem::path output;
    std::filesystem::path depth;
    std::filesystem::path replay;
    std::filesystem::path record;
    std::filesystem::path audio;
    std::filesystem::path game;
    std::filesystem::path save;
    std::filesystem::path load;
    std::optional<int> column;
    std::optional<std::array<int, 2>> pixel;
    int rounds = 20;
    int directions = 32;
    ExportTarget target{};
    bool zip = false;
    bool json = false;
    bool verbose = false;
    bool stages = false;
    bool actors = false;
    bool hud = false;
    bool is_baking = false; ///< The command is `lintel bake`.
    bool is_playing = false;
    bool force = false;
    bool fullscreen = false;
    bool no_vsync = false;
    double sensitivity = 1;

    /// Optional. It is called on the main thread, while a level's light is baked, with a fraction
    /// from 0 to 1. It returns false to give the bake up.
    std::function<bool(const std::string& level, double fraction)> show_bake;

    std::set<std::string> given; ///< The flags that were given; they override the settings.
};

/// The folder of the maps that come with Lintel.
std::filesystem::path shipped_maps();

/// For options whose map is the folder of an export: fills in what that plays. False after an
/// error.
bool open_export(Options& options);

ExitStatus run_new(const Options& options);
ExitStatus run_play(const Options& options);
ExitStatus run_check(const Options& options);
ExitStatus run_bake(const Options& options);
ExitStatus run_import(const Options& options);
ExitStatus run_export(const Options& options);
ExitStatus run_render(const Options& options);
ExitStatus run_columns(const Options& options);
ExitStatus run_replay(const Options& options);
ExitStatus run_bench(const Options& options);

} // namespace lintel
