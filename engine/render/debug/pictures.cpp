// Draws a recording's false-colour diagrams.
#include "render/debug/pictures.hpp"

#include "asset/noise.hpp"
#include "render/debug/buffers.hpp"

#include <algorithm>

namespace lintel {
namespace {

Pixel along_scale(std::span<const Pixel> stops, double position) {
    const double at = std::clamp(position, 0.0, 1.0) * (count_of(stops) - 1);
    const int below = std::min(static_cast<int>(at), count_of(stops) - 2);
    return blend(stops[slot(below)], stops[slot(below + 1)], at - below);
}

/// From dark blue at 0 to yellow at 1, growing steadily lighter.
Pixel ramp_color(double position) {
    constexpr std::array<Pixel, 5> stops{0x202a66, 0x6a34a0, 0xc84c80, 0xf49048, 0xfcf078};
    return along_scale(stops, position);
}

Pixel overdraw_color(const Recording& recording, std::size_t pixel) {
    constexpr std::array<Pixel, 4> colors{0x2e9c58, 0xe8d040, 0xf08828, 0xe02828};
    const bool has_one_span =
        recording.times_covered[pixel] == 1 && recording.times_shaded[pixel] == 1;
    return has_one_span
               ? colors[slot(std::min(recording.times_painted[pixel], count_of(colors) - 1))]
               : 0;
}

} // namespace

Pixel label_color(int number) {
    constexpr double golden_ratio = 0.6180339887;
    constexpr std::array<Pixel, 7> hues{0xe86060, 0xe8c858, 0x68c868, 0x58c8c8,
                                        0x6080e8, 0xc868d8, 0xe86060};
    return blend(along_scale(hues, fraction_of(number * golden_ratio)), 0, 0.15 * (number % 3));
}

std::vector<Diagram> diagrams_of(const Recording& recording, const World& world) {
    const auto paint = [&](auto color_of_pixel) {
        Image image(recording.picture.width, recording.picture.height);
        for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
            image.pixels[pixel] = color_of_pixel(pixel);
        }
        return image;
    };
    const auto piece_at = [&](std::size_t pixel) -> const RecordedPiece& {
        return recording.pieces[slot(recording.piece_at[pixel])];
    };
    const auto visit_at = [&](std::size_t pixel) -> const RecordedVisit& {
        return recording.visits[slot(piece_at(pixel).visit)];
    };
    const auto sector = [&](std::size_t pixel) {
        return label_color(number_of(world.sector(visit_at(pixel).sector).id));
    };
    const auto depth = [&](std::size_t pixel) {
        // The first few portals fill most of the screen, so they get most of the scale.
        const double portals = recording.views[slot(visit_at(pixel).view)].portals;
        return ramp_color(portals / (portals + 3));
    };
    const auto visplane = [&](std::size_t pixel) {
        const RecordedPiece& piece = piece_at(pixel);
        const bool is_flat = piece.part == Part::floor || piece.part == Part::ceiling;
        return is_flat ? label_color(piece.surface)
                       : blend(0x24262c, 0x585c66, hash_noise(piece.surface, 0, 0));
    };
    const auto order = [&](std::size_t pixel) {
        return ramp_color(recording.piece_at[pixel] /
                          std::max(count_of(recording.pieces) - 1.0, 1.0));
    };
    const auto span = [&](std::size_t pixel) { return label_color(recording.span_at[pixel]); };
    const auto overdraw = [&](std::size_t pixel) { return overdraw_color(recording, pixel); };
    const auto masks = [&](std::size_t pixel) {
        const auto [y, x] = std::div(static_cast<int>(pixel), recording.picture.width);
        return stencil_color(recording.stencil[pixel], recording.picture.pixels[pixel], x, y);
    };
    return {
        {"frame", "Frame", "The finished picture.", recording.picture},
        {"sector", "Sector", "One colour for each sector.", paint(sector)},
        {"portal-depth", "Portal depth",
         "Portals looked through: dark blue for none, then purple and orange toward yellow.",
         paint(depth)},
        {"visplane", "Visplane", "One colour for each merged floor or ceiling. Walls are grey.",
         paint(visplane)},
        {"draw-order", "Draw order", "Dark blue was found first, yellow last.", paint(order)},
        {"row-spans", "Row spans", "One colour for each span that was shaded.", paint(span)},
        {"overdraw", "Overdraw",
         "Green was written once, by its span. With objects, water and particles over that, yellow "
         "was written twice, orange three times and red more.",
         paint(overdraw)},
        {"masks", "Masks",
         "The stencil: a colour for each view, and white hatching where a moving door is masked.",
         paint(masks)},
    };
}

} // namespace lintel
