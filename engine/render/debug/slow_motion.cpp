// Works out when each stage of a frame changes each pixel.
#include "render/debug/slow_motion.hpp"

#include "asset/animation.hpp"
#include "render/debug/pictures.hpp"

#include <map>

namespace lintel {

SlowMotion::SlowMotion(FrameRenderer& renderer, const Scene& scene, const Recording& recording)
    : last_(recording.picture.width, recording.picture.height) {
    std::ranges::fill(last_.pixels, undrawn);
    const auto index_of = [&](int x, int y) { return slot(y * last_.width + x); };

    Image pieces = last_;
    std::ranges::transform(recording.piece_at, pieces.pixels.begin(), [&](int piece) {
        return label_color(recording.pieces[slot(piece)].surface);
    });
    const std::int64_t columns = recording.columns();
    add("Visibility, by columns: each surface gets a false colour as it is found", pieces,
        [&](int x, int y) {
            return recording.piece_at[index_of(x, y)] * columns + recording.column_at(x, y);
        });

    std::vector<int> turn_of_row(slot(last_.height));
    for (int turn = 0; turn < count_of(recording.shaded_rows); ++turn) {
        turn_of_row[slot(recording.shaded_rows[slot(turn)])] = turn;
    }
    const auto by_rows = [&](int /*x*/, int y) { return std::int64_t{turn_of_row[slot(y)]}; };
    Scene light_alone = scene;
    light_alone.mode = RenderMode::lighting;
    add("Light, by rows: what falls on each span, shadows and all",
        record_frame(renderer, light_alone, last_.width, last_.height).spans_alone, by_rows);
    add("Span shading, by rows: textures are multiplied by that light", recording.spans_alone,
        by_rows);

    const auto by_objects = [&](int x, int y) {
        const int overlay = recording.object_at[index_of(x, y)];
        return recording.overlays[slot(overlay)].instance * std::int64_t{last_.height} + y;
    };
    add("Objects, the nearest first: things and doors are painted over the spans",
        recording.unlit_objects, by_objects);
    add("Object light: the objects that were painted unlit are lit", recording.before_blending,
        by_objects);
    add("Blending: water, glass, particles and any anti-aliasing", recording.picture, by_rows);
}

void SlowMotion::add(std::string caption, const Image& picture,
                     FunctionRef<std::int64_t(int x, int y)> turn_at) {
    Stage stage{std::move(caption), Image(picture.width, picture.height),
                std::vector<int>(picture.pixels.size())};
    std::map<std::int64_t, std::vector<std::size_t>> turns;
    std::size_t changes = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (picture.at(x, y) != last_.at(x, y)) {
                turns[turn_at(x, y)].push_back(slot(y * picture.width + x));
                ++changes;
            }
        }
    }
    // Half of the time goes by area, and half by turns, so that small things can be seen to come.
    double done = 0;
    for (const auto& [turn, pixels] : turns) {
        const int step = std::min(1 + static_cast<int>(done * steps), steps);
        for (const std::size_t pixel : pixels) {
            stage.step_at[pixel] = step;
            stage.picture.pixels[pixel] = picture.pixels[pixel];
        }
        done += 0.5 * count_of(pixels) / static_cast<double>(changes) + 0.5 / count_of(turns);
    }
    if (changes > 0) {
        stages_.push_back(std::move(stage));
    }
    last_ = picture;
}

std::string SlowMotion::draw(double progress, const Canvas& canvas) const {
    const auto now = static_cast<int>(std::lround(progress * count_of(stages_) * steps));
    const int current = std::clamp((now - 1) / steps, 0, count_of(stages_) - 1);
    for (int y = 0; y < canvas.height; ++y) {
        Pixel* const row = canvas.row(y);
        std::fill_n(row, canvas.width, undrawn);
        for (int i = 0; i <= current; ++i) {
            const Stage& stage = stages_[slot(i)];
            const int* const step_at = &stage.step_at[slot(y * canvas.width)];
            for (int x = 0; x < canvas.width; ++x) {
                row[x] = step_at[x] != 0 && i * steps + step_at[x] <= now ? stage.picture.at(x, y)
                                                                          : row[x];
            }
        }
    }
    return fmt::format("{} of {}. {}", current + 1, stages_.size(), stages_[slot(current)].caption);
}

std::string SlowMotion::animation() const {
    const int frames = 15 * count_of(stages_);
    constexpr int frame_ms = 100;
    constexpr int pause_ms = 1500;
    AnimationWriter writer;
    writer.add(last_, pause_ms);
    Image frame = last_;
    for (int i = 1; i < frames; ++i) {
        draw(static_cast<double>(i) / frames, frame.canvas());
        writer.add(frame, frame_ms);
    }
    return writer.finish();
}

} // namespace lintel
