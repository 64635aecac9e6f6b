// `lintel columns`: records one frame and writes out how it was drawn.
#include "setup.hpp"

#include "render/debug/columns.hpp"

namespace lintel {
namespace {

bool write_all(const ColumnReport& columns, const std::filesystem::path& folder,
               const Report& report) {
    if (!make_folder(folder, report)) {
        return false;
    }
    const std::vector<Diagram> diagrams = diagrams_of(columns.recording, columns.scene.world);
    std::vector<std::string> pngs;
    for (const Diagram& diagram : diagrams) {
        pngs.push_back(encode_png(diagram.image));
        if (!write_file(folder / fmt::format("{}.png", diagram.name), pngs.back(), report)) {
            return false;
        }
    }
    const std::string json = columns_json(columns);
    return write_file(folder / "columns.json", json, report) &&
           write_file(folder / "animation.png", animation_of(columns.recording), report) &&
           write_file(folder / "index.html", columns_page(columns, json, diagrams, pngs), report);
}

} // namespace

ExitStatus run_columns(const Options& options) {
    return with_lit_setup(options, [&](Setup& setup) {
        setup.play_out();
        const Scene scene = setup.scene(options);
        FrameRenderer renderer(1, options.simd);
        const Recording recording = record_frame(renderer, scene, options.width, options.height);
        const ColumnReport columns = report_columns(setup.journey.level().name, scene, recording);
        if (options.column) {
            fmt::print("{}", column_text(columns,
                                         recording.column_at(*options.column, options.height / 2)));
        }
        const Console console(options.map);
        const bool written =
            options.output.empty() || write_all(columns, options.output, console.report());
        return written ? ExitStatus::success : ExitStatus::bad_input;
    });
}

} // namespace lintel
