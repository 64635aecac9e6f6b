// Divides a span by how its texture is sampled. That changes along lines of equal depth.
#pragma once

#include "raster/runs.hpp"
#include "render/frame/surface.hpp"

#include <cmath>

namespace lintel {

/// The first pixel of the span that lies to the right of where 1 / depth is `border`. `left` is the
/// row's first pixel's centre, from the screen's.
inline int pixel_past(float border, Ramp w, float left, PixelRun span) {
    return static_cast<int>(std::clamp((border - w.centre) / w.per_x - left + 1,
                                       static_cast<float>(span.from), static_cast<float>(span.to)));
}

struct MipRun {
    int level = 0;
    PixelRun run;
};

/// Gives the parts of a span that have one mipmap, from left to right. Some may be empty.
class MipRuns {
public:
    MipRuns(const Surface& surface, float y, float left, PixelRun span)
        : sharpness_(surface.sharpness), w_(surface.w, y), left_(left), rest_(span),
          level_(mip_level_at(sharpness_, w_, static_cast<float>(span.from) + left)),
          last_level_(w_.per_x == 0
                          ? level_
                          : mip_level_at(sharpness_, w_, static_cast<float>(span.to - 1) + left)) {}

    [[nodiscard]] bool is_done() const { return rest_.from >= rest_.to; }

    [[gnu::always_inline]] MipRun next() {
        MipRun part{level_, rest_};
        if (level_ != last_level_) {
            level_ += level_ < last_level_ ? 1 : -1;
            const float least = 0.5F / static_cast<float>(1 << std::min(part.level, level_));
            part.run.to =
                pixel_past(std::max(least / sharpness_.across, std::sqrt(least / sharpness_.along)),
                           w_, left_, rest_);
        }
        rest_.from = part.run.to;
        return part;
    }

private:
    MipSelector sharpness_;
    Ramp w_;
    float left_;
    PixelRun rest_;
    int level_;
    int last_level_;
};

struct GrazedSplit {
    PixelRun sharp;
    PixelRun grazed; ///< Where a plane recedes so fast that one sample a pixel would skip texels.
};

/// `run` has one mipmap. Either part may be empty.
[[gnu::always_inline]] inline GrazedSplit split_off_grazed(const Surface& surface, int level,
                                                           float y, float left, PixelRun run) {
    const Ramp w(surface.w, y);
    const float along = surface.sharpness.along * static_cast<float>(1 << level);
    const float far =
        w.per_x * (static_cast<float>(w.per_x < 0 ? run.to - 1 : run.from) + left) + w.centre;
    if (along * far * far >= sharpness_for_one_sample) {
        return {run, {}};
    }
    if (w.per_x == 0) {
        return {{}, run};
    }
    const int cut = pixel_past(std::sqrt(sharpness_for_one_sample / along), w, left, run);
    return w.per_x < 0 ? GrazedSplit{{run.from, cut}, {cut, run.to}}
                       : GrazedSplit{{cut, run.to}, {run.from, cut}};
}

} // namespace lintel
