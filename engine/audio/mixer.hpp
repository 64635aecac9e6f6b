// Mixing, as a pure function.
#pragma once

#include "asset/sound.hpp"

#include <cstdint>

namespace lintel {

struct Gains {
    float left = 0;
    float right = 0;
    float muffling = 0; ///< From 0 to 1: how much of the sound is its muffled version.
};

/// One sound, during one block of the mix.
struct Voice {
    const Sound* sound = nullptr;
    std::int64_t frame = 0; ///< How much of it has been played, at sample_rate.
    bool loops = false;
    Gains from; ///< At the block's start. They change evenly, so that nothing clicks.
    Gains to;
};

/// Fills the block, left and right in turn. A loud sum is squeezed rather than clipped.
void mix_voices(std::span<const Voice> voices, float volume, std::span<std::int16_t> block);

/// How long a sound is, at sample_rate.
std::int64_t frames_in(const Sound& sound);

} // namespace lintel
