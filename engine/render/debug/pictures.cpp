// Draws a recording's false-colour diagrams and its slow-motion replay.
#include "render/debug/pictures.hpp"

#include "asset/animation.hpp"
#include "asset/noise.hpp"
#include "render/debug/buffers.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr Pixel undrawn = 0x101216;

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

Pixel overdraw_color(int covered, int shaded) {
    if (covered == 1 && shaded == 1) {
        return 0x2e9c58;
    }
    return covered == 0 || shaded == 0 ? 0x000000 : 0xff2020;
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
    const auto overdraw = [&](std::size_t pixel) {
        return overdraw_color(recording.times_covered[pixel], recording.times_shaded[pixel]);
    };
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
        {"overdraw", "Overdraw", "Green was written once, red more than once, black never.",
         paint(overdraw)},
        {"masks", "Masks",
         "The stencil: a colour for each view, and white hatching where a moving door is masked.",
         paint(masks)},
    };
}

SlowMotion::SlowMotion(const Recording& recording)
    : recording_(recording), turn_of_row_(slot(recording.picture.height)) {
    for (int turn = 0; turn < count_of(recording.shaded_rows); ++turn) {
        turn_of_row_[slot(recording.shaded_rows[slot(turn)])] = turn;
    }
    for (const RecordedPiece& piece : recording.pieces) {
        piece_colors_.push_back(label_color(piece.surface));
    }
}

double SlowMotion::pieces_found(double progress) const {
    // The first pieces are the large ones, so they get more of the time.
    const double fraction = std::min(progress / visibility_fraction, 1.0);
    return fraction * fraction * fraction * count_of(recording_.pieces);
}

int SlowMotion::rows_shaded(double progress) const {
    const double fraction =
        std::max(progress - visibility_fraction, 0.0) / (1 - visibility_fraction);
    return static_cast<int>(std::lround(fraction * recording_.picture.height));
}

void SlowMotion::draw(double progress, const Canvas& canvas) const {
    const int current = static_cast<int>(pieces_found(progress));
    const int rows = rows_shaded(progress);
    int end_column = 0; // The piece being found grows from its left.
    if (current < count_of(recording_.pieces)) {
        const RecordedWindow& window = recording_.pieces[slot(current)].window;
        const double fraction = pieces_found(progress) - current;
        end_column = window.first_column + static_cast<int>(fraction * count_of(window.spans));
    }
    for (int y = 0; y < canvas.height; ++y) {
        for (int x = 0; x < canvas.width; ++x) {
            const int piece = recording_.piece_at[slot(y * canvas.width + x)];
            const bool is_found =
                piece < current || (piece == current && recording_.column_at(x, y) < end_column);
            const Pixel unshaded = is_found ? piece_colors_[slot(piece)] : undrawn;
            canvas.row(y)[x] =
                turn_of_row_[slot(y)] < rows ? recording_.picture.at(x, y) : unshaded;
        }
    }
}

std::string SlowMotion::caption(double progress) const {
    if (progress < visibility_fraction) {
        return fmt::format("Visibility, by columns: piece {} of {}",
                           static_cast<int>(pieces_found(progress)) + 1, recording_.pieces.size());
    }
    return fmt::format("Shading, by rows: {} of {}", rows_shaded(progress),
                       recording_.picture.height);
}

std::string animation_of(const Recording& recording) {
    constexpr int frames = 60;
    constexpr int frame_ms = 100;
    constexpr int pause_ms = 1500;
    const SlowMotion replay(recording);
    AnimationWriter writer;
    writer.add(recording.picture, pause_ms);
    Image frame(recording.picture.width, recording.picture.height);
    for (int i = 0; i < frames; ++i) {
        replay.draw(static_cast<double>(i) / frames, frame.canvas());
        writer.add(frame, frame_ms);
    }
    return writer.finish();
}

} // namespace lintel
