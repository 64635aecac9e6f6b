// The built-in plasma and flag shaders. Their loops cover whole blocks without branches, so that
// the compiler can vectorise them. Several short loops run faster than one long one.
#include "asset/shaders/examples.hpp"

#include <cmath>

namespace lintel {
namespace {

float or_one(float setting) {
    return setting == 0 ? 1 : setting;
}

} // namespace

void plasma(SurfaceBlock& block) noexcept {
    const float per_unit = 1 / (150 * or_one(block.settings[0]));
    const float time = block.seconds * or_one(block.settings[1]) / 8;
    const float hue = block.settings[2];
    const Block3& at = block.position;
    BlockOf<float> field;
    for (std::size_t i = 0; i < block_size; ++i) {
        field[i] = wave((at.x[i] - 0.6F * at.y[i] + 0.8F * at.z[i]) * per_unit + time) +
                   wave((0.5F * at.x[i] + at.y[i] - 1.1F * at.z[i]) * per_unit - 0.7F * time);
    }
    for (std::size_t i = 0; i < block_size; ++i) {
        field[i] = wave((at.x[i] + at.y[i]) * per_unit + 0.3F * field[i]) +
                   wave((1.4F * at.z[i] - 0.4F * at.y[i]) * per_unit - 0.22F * field[i] + time);
    }
    const Float3 tone{0.30F + 0.30F * wave(hue + 0.06F), 0.16F + 0.20F * wave(hue + 0.6F),
                      0.34F + 0.26F * wave(hue + 0.33F)};
    for (std::size_t i = 0; i < block_size; ++i) {
        const float seam = 1 / (1 + 14 * field[i] * field[i]);
        block.color[i] = color_of(tone.x + 0.14F * field[i] + 0.9F * seam,
                                  tone.y - 0.06F * field[i] + 0.7F * seam,
                                  tone.z - 0.07F * field[i] + 0.4F * seam);
    }
}

void flag(VertexBlock& block) noexcept {
    constexpr float width = 56; // Of the built-in flag, for the slope of its folds.
    const float swing = 5 * or_one(block.settings[0]);
    const float time = block.seconds * or_one(block.settings[1]);
    for (std::size_t i = 0; i < block_size; ++i) {
        const float free = block.u[i];
        const float fold = 1.6F * free + 0.35F * block.v[i] - 0.9F * time;
        const float flutter = 3.7F * free - 0.8F * block.v[i] - 2.3F * time;
        const float out = swing * (wave(fold) + 0.22F * wave(flutter));
        const float slope =
            (out + free * swing * (10 * wave(fold + 0.25F) + 5 * wave(flutter + 0.25F))) / width;
        const float facing = block.normal.x[i] / std::sqrt(1 + slope * slope);
        block.position.x[i] += free * out;
        block.position.z[i] += free * (0.2F * out - 3 * free);
        block.normal.x[i] = facing;
        block.normal.y[i] = -facing * slope;
    }
}

} // namespace lintel
