// `lintel import`: writes a map as a sector file, with its images beside it.
#include "setup.hpp"

#include "core/toml_limits.hpp"
#include "map/sector_file.hpp"

namespace lintel {
namespace {

bool write_imported(const Map& map, const std::filesystem::path& path, const Report& report) {
    const std::string text = format_map(map);
    return can_be_read_again(text, max_sector_file_bytes, report.about(path)) &&
           write_file(path, text, report);
}

} // namespace

ExitStatus run_import(const Options& options) {
    const Console console(options.map, Severity::note);
    const Report& report = console.report();
    std::optional<MapSource> source = read_map_source(options.map, options.wad, report);
    PlacedImages placed{{options.map.filename(), options.output.filename()}}; // For exits back.
    const bool written =
        source && compile_level(*source, report) &&
        make_folder(std::filesystem::absolute(options.output).parent_path(), report) &&
        place_images(source->map, source->images, options.output, placed, report) &&
        write_imported(source->map, options.output, report);
    return written ? ExitStatus::success : ExitStatus::bad_input;
}

} // namespace lintel
