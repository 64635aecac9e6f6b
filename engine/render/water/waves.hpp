// The waves of water, as a vertex shader. Positions are in the water's own frame.
#pragma once

#include "lintel/shader.hpp"

#include <array>

namespace lintel {

/// One train of waves.
struct WaveTrain {
    float per_x; ///< Turns for each unit.
    float per_y;
    float per_second;
    float size;
};

/// `size` is a fraction of the waves' height.
constexpr std::array waves_trains{WaveTrain{0.0074F, 0.0029F, 0.31F, 0.6F},
                                  WaveTrain{-0.0043F, 0.0113F, -0.43F, 0.4F}};

/// Waves die down toward this distance from the eye, so that their grid can end.
constexpr float waves_reach = 768;
constexpr float waves_spacing = 16;

/// How much of the waves is left so far from the eye.
constexpr float waves_left(float east, float north) {
    const float room = 1 - (east * east + north * north) * (1 / (waves_reach * waves_reach));
    return 0.5F * (room + __builtin_fabsf(room));
}

/// Raises a level grid. Its settings are the waves' height, and the eye's x and y.
inline void raise_waves(VertexBlock& block) noexcept {
    for (std::size_t i = 0; i < block_size; ++i) {
        const float x = block.position.x[i];
        const float y = block.position.y[i];
        float rise = 0;
        for (const WaveTrain& train : waves_trains) {
            rise += train.size *
                    wave(train.per_x * x + train.per_y * y + train.per_second * block.seconds);
        }
        block.position.z[i] +=
            rise * block.settings[0] * waves_left(x - block.settings[1], y - block.settings[2]);
    }
}

} // namespace lintel
