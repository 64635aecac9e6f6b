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
    std::int64_t position = 0; ///< In the sound's samples, times sample_rate.
    bool loops = false;
    Gains from; ///< At the block's start. Gains ramp linearly to `to`, to avoid clicks.
    Gains to;
    double pitch = 1; ///< Multiplies its speed.

    /// How far `position` goes in one frame of the mix.
    [[nodiscard]] std::int64_t step() const;

    [[nodiscard]] bool has_ended() const {
        return !loops && position >= std::ssize(sound->samples) * sample_rate;
    }
};

/// Adds the voices to interleaved stereo samples.
void add_voices(std::span<const Voice> voices, float volume, std::span<float> sums);

/// Converts sums to 16 bits. A soft limiter keeps loud ones from clipping.
void finish_mix(std::span<const float> sums, std::span<std::int16_t> block);

} // namespace lintel
