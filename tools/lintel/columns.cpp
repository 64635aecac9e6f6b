// `lintel columns`: records one frame and writes out how it was drawn.
#include "setup.hpp"

#include "render/debug/columns.hpp"

namespace lintel {
namespace {

ExitStatus write_all(const ColumnReport& columns, const Explanation& explanation,
                     const SlowMotion& replay, const Options& options) {
    std::vector<OutputFile> outputs;
    std::vector<std::string> contents;
    const auto add = [&](const std::string& name, OutputKind kind, std::string bytes) {
        outputs.push_back({options.output / name, kind});
        contents.push_back(std::move(bytes));
    };
    const std::vector<Diagram> diagrams = diagrams_of(columns.recording, columns.scene.world);
    for (const Diagram& diagram : diagrams) {
        add(fmt::format("{}.png", diagram.name), OutputKind::png, encode_png(diagram.image));
    }
    std::string json = columns_json(columns);
    add("index.html", OutputKind::columns_page,
        columns_page(columns.recording, json, explanation, replay, diagrams, contents));
    add("columns.json", OutputKind::columns_json, std::move(json));
    add("animation.png", OutputKind::png, replay.animation());

    // After an exit, the scene's materials are not those of the first map.
    const Console console(options.map);
    const Materials none;
    if (!may_write(outputs, options, options.replay.empty() ? columns.scene.materials : none,
                   console.report())) {
        return ExitStatus::bad_call;
    }
    bool is_written = make_folder(options.output, console.report());
    for (std::size_t i = 0; i < outputs.size() && is_written; ++i) {
        is_written = write_file(outputs[i].path, contents[i], console.report());
    }
    return console.status();
}

} // namespace

ExitStatus run_columns(const Options& options) {
    return with_lit_setup(options, [&](Setup& setup) {
        if (!setup.play_out()) {
            return ExitStatus::bad_input;
        }
        const Scene scene = setup.scene(options);
        FrameRenderer renderer(options.threads, options.simd);
        const Recording recording = record_frame(renderer, scene, options.width, options.height);
        const ColumnReport columns = report_columns(setup.campaign.level().name, scene, recording);
        if (options.column) {
            fmt::print("{}", column_text(columns,
                                         recording.column_at(*options.column, options.height / 2)));
        }
        if (options.output.empty() && !options.pixel) {
            return ExitStatus::success;
        }
        const Explanation explanation = explain_pixels(renderer, scene, recording);
        if (options.pixel) {
            const auto [x, y] = *options.pixel;
            fmt::print("{}\n{}", pixel_text(recording, explanation, x, y),
                       column_text(columns, recording.column_at(x, y)));
        }
        return options.output.empty() ? ExitStatus::success
                                      : write_all(columns, explanation,
                                                  SlowMotion(renderer, scene, recording), options);
    });
}

} // namespace lintel
