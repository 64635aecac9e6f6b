// `lintel render`: one frame, to a PNG and perhaps a depth file.
#include "key_map.hpp"
#include "setup.hpp"

#include "game/hud.hpp"
#include "render/renderer.hpp"

namespace lintel {
namespace {

/// With the default keys in its hints.
void draw_plain_hud(const Canvas& canvas, const Campaign& campaign, const Options& options) {
    GameState& play = campaign.play();
    if (play.overlay.empty()) {
        redraw_overlay(play); // A saved game does not hold it.
    }
    Settings defaults;
    draw_hud_and_menu(canvas, play, campaign.framing(options.projection.fov),
                      options.projection.pixel_aspect,
                      KeyMap(defaults, play.definitions, "").hints());
}

} // namespace

ExitStatus run_render(const Options& options) {
    const auto render = [&](Setup& setup) {
        if (!setup.play_out()) {
            return ExitStatus::bad_input;
        }
        Image image(options.width, options.height);
        std::vector<float> depth(options.depth.empty() ? 0 : image.pixels.size());
        FrameRenderer renderer(options.threads, options.simd);
        const FrameStatistics counts = BufferViewer().draw(
            renderer, setup.scene(options),
            {image.canvas(), depth.empty() ? nullptr : depth.data()}, options.view);
        if (options.hud) {
            draw_plain_hud(image.canvas(), setup.campaign, options);
        }

        const Console console(options.map);
        const auto write = [&](const std::filesystem::path& path, auto encode) {
            return path.empty() || write_file(path, encode(), console.report());
        };
        if (!write(options.output, [&] { return encode_png(image); }) ||
            !write(options.depth, [&] { return encode_pfm(depth, image.width, image.height); })) {
            return ExitStatus::bad_input;
        }
        if (options.json) {
            const OverBudget& over = counts.over_budget;
            fmt::print(
                R"({{"hash": "{}", "width": {}, "height": {}, "columns": {}, "spans": {}, )"
                R"("deepest_portal": {}, "columns_over_budget": {}, )"
                R"("objects": {}, "triangles": {}, "masks": {}, "shadows": {}, )"
                R"("particles": {}, "portal_limit": {}, "over_budget": {{"objects": {}, )"
                R"("lights": {}, "shadows": {}, "decals": {}, "particles": {}, "lamps": {}}}}})"
                "\n",
                hash_of(image), image.width, image.height, counts.columns, counts.spans,
                counts.sweep.deepest, counts.sweep.columns_over_budget, counts.objects.objects,
                counts.objects.triangles, counts.objects.masks, counts.lights.shadows,
                counts.particles, counts.portal_limit, over.objects, over.lights, over.shadows,
                over.decals, over.particles, over.lamps);
        }
        return ExitStatus::success;
    };
    return with_lit_setup(options, render,
                          std::array{OutputFile{options.output, OutputKind::png},
                                     OutputFile{options.depth, OutputKind::pfm}});
}

} // namespace lintel
