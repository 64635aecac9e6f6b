// The audio mixer: a pure function from voices to a block of stereo samples.
#pragma once

#include "asset/sound.hpp"

#include <cstdint>

namespace lintel {

struct Gains {
    float left = 0;
    float right = 0;
    float muffling = 0; ///< From 0 to 1: the blend toward the low-pass filtered sound.
};

/// One sound, during one block of the mix.
struct Voice {
    const Sound* sound = nullptr;
    std::int64_t frame = 0; ///< The playback position, in frames at sample_rate.
    bool loops = false;
    Gains from; ///< At the block's start. Gains ramp linearly to `to`, to avoid clicks.
    Gains to;
};

/// Fills the block with interleaved stereo samples. A soft limiter keeps a loud sum from clipping.
void mix_voices(std::span<const Voice> voices, float volume, std::span<std::int16_t> block);

/// The sound's length, in frames at sample_rate.
std::int64_t frames_in(const Sound& sound);

} // namespace lintel
