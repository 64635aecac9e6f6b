// `lintel export`, and opening what it has made.
#include "save_slots.hpp"
#include "setup.hpp"

#include "core/text.hpp"
#include "export/export.hpp"
#include "os/folders.hpp"

#include <ranges>

namespace lintel {
namespace {

ExportRequest request_in(const Options& options) {
    std::filesystem::path output = std::filesystem::absolute(options.output).lexically_normal();
    output = output.has_filename() ? output : output.parent_path();
    const bool is_archive = lowercase(output.extension().string()) == ".zip";
    ExportRequest request{{options.map, options.wad},
                          options.game,
                          name_of_game({.id = options.id}, options.map),
                          options.target};
    (is_archive ? request.archive : request.folder) = output;
    request.archive = options.zip && !is_archive ? with_suffix(output, ".zip") : request.archive;
    return request;
}

std::optional<GameParcel> gather(const Options& options, const ExportRequest& request) {
    const Console console(options.map);
    const Report& report = console.report();
    std::optional<GameParcel> game = gather_game(
        request.address, request.module,
        [&](LoadedLevel& level) { return bake_showing_progress(level, options); }, report);
    if (game && game->has_midi && request.target != ExportTarget::source) {
        report.warn(0, "its MIDI music will be silent{}",
                    request.target == ExportTarget::web
                        ? " in a browser"
                        : " where FluidSynth and a SoundFont are not installed");
    }
    return game;
}

} // namespace

ExitStatus run_export(const Options& options) {
    const ExportRequest request = request_in(options);
    const Console console("lintel");
    const Report& report = console.report();
    if (!options.game.empty() && options.target > ExportTarget::gnu_linux) {
        report.about(options.game)
            .error(0, "a game module is built for Linux, so it can be exported only for linux "
                      "or as source");
        return ExitStatus::bad_call;
    }
    std::optional<Parcel> runtime = runtime_for(options.target, report);
    if (!runtime || !may_export_to(request, report)) {
        return runtime ? ExitStatus::bad_call : ExitStatus::bad_input;
    }
    std::optional<GameParcel> game = gather(options, request);
    const std::optional<std::uintmax_t> bytes =
        game ? write_export(request, std::move(*game), std::move(*runtime), report) : std::nullopt;
    if (!bytes) {
        return ExitStatus::bad_input;
    }
    constexpr std::array uses{"`lintel play` opens it", "run play in it", "run play.exe in it",
                              "serve it from any web host, and open index.html"};
    if (!request.folder.empty()) {
        fmt::print("Wrote {} ({:.1f} MB): {}.\n", printable(request.folder.string()),
                   static_cast<double>(*bytes) / 1e6, uses[slot(options.target)]);
    }
    if (!request.archive.empty()) {
        fmt::print("Wrote {} ({:.1f} MB).\n", printable(request.archive.string()),
                   static_cast<double>(std::filesystem::file_size(request.archive)) / 1e6);
    }
    return ExitStatus::success;
}

bool open_export(Options& options) {
    const std::filesystem::path folder = options.map;
    const Console console(folder);
    const std::optional<ExportManifest> manifest = read_manifest(folder, console.report());
    if (!manifest) {
        return false;
    }
    os::export_folder() = folder;
    const auto unless_given = [&](std::filesystem::path& path, const std::filesystem::path& name) {
        path = path.empty() && !name.empty() ? folder / name : path;
    };
    const WadChoice& own = manifest->wad;
    WadChoice& wad = options.wad;
    options.id = manifest->id;
    options.map = folder / manifest->map;
    unless_given(options.game, manifest->module);
    unless_given(wad.iwad, own.iwad);
    for (const std::filesystem::path& file : std::views::reverse(own.files)) {
        wad.files.insert(wad.files.begin(), folder / file);
    }
    wad.map = wad.map.empty() ? own.map : wad.map;
    wad.game = choice_in(options, own.game);
    if (own.game.skill != GameChoice{}.skill) {
        options.given.insert("--skill");
    }
    return true;
}

} // namespace lintel
