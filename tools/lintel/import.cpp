// `lintel import`: writes a map as a sector file, with its images beside it.
#include "setup.hpp"

#include "core/file.hpp"
#include "level/level_files.hpp"
#include "map/comments.hpp"
#include "map/sector_file.hpp"

namespace lintel {

ExitStatus run_import(const Options& options) {
    const Console console(options.map, Severity::note);
    const Report& report = console.report();
    std::optional<MapSource> source = read_map_source(options.map, options.wad, report);
    const std::optional<LoadedLevel> level = source ? compile_level(*source, report) : std::nullopt;
    if (!source || !level) {
        return ExitStatus::bad_input;
    }
    if (!may_write(std::array{OutputFile{options.output, OutputKind::sector_file}}, options,
                   level->materials, report)) {
        return ExitStatus::bad_call;
    }
    const std::optional<std::string> original =
        is_wad_path(options.map) || is_special_file(options.map)
            ? ""
            : read_file(options.map, max_sector_file_bytes, report);
    PlacedImages placed{
        {options.map.filename().string(), options.output.filename()}}; // For exits back.
    const bool written =
        original && make_folder(std::filesystem::absolute(options.output).parent_path(), report) &&
        place_images(source->map, source->images, options.output, placed, report,
                     files_of_script) &&
        write_sector_file(options.output, with_map_comments(format_map(source->map), *original),
                          report);
    return written ? ExitStatus::success : ExitStatus::bad_input;
}

} // namespace lintel
