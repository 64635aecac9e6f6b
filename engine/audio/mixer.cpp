// Resamples, pans and sums voices. Playback positions are integers, so a mix is the same however it
// is cut into blocks.
#include "audio/mixer.hpp"

#include "asset/resample.hpp"
#include "core/ids.hpp"

#include <cmath>

namespace lintel {
namespace {

float between(float from, float to, float fraction) {
    return from + (to - from) * fraction;
}

void add_voice(const Voice& voice, float volume, std::span<float> sums) {
    const Sound& sound = *voice.sound;
    const std::size_t length = sound.samples.size();
    const std::size_t frames = sums.size() / 2;
    const std::size_t step = slot(voice.step());
    for (std::size_t i = 0; i < frames && length > 0; ++i) {
        const std::size_t position = slot(voice.position) + i * step;
        const std::size_t whole = position / sample_rate;
        if (whole >= length && !voice.loops) {
            break;
        }
        const float part = static_cast<float>(position % sample_rate) / sample_rate;
        const float clear = step == sample_rate
                                ? sound.at(whole % length, voice.loops)
                                : interpolated(sound.samples, voice.loops, whole % length, part);

        // The muffled copy has no high frequencies, so linear interpolation is enough.
        const bool has_next = voice.loops || whole + 1 < length;
        const float muffled = between(sound.muffled[whole % length],
                                      has_next ? sound.muffled[(whole + 1) % length] : 0, part);
        const float fraction = static_cast<float>(i) / static_cast<float>(frames);
        const float sample =
            between(clear, muffled, between(voice.from.muffling, voice.to.muffling, fraction)) *
            volume;
        sums[2 * i] += sample * between(voice.from.left, voice.to.left, fraction);
        sums[2 * i + 1] += sample * between(voice.from.right, voice.to.right, fraction);
    }
}

float limited(float sample) {
    constexpr float knee = 0.75F;
    const float over = (std::abs(sample) - knee) / (1 - knee);
    return over <= 0 ? sample : std::copysign(knee + (1 - knee) * over / (1 + over), sample);
}

} // namespace

std::int64_t Voice::step() const {
    return std::llround(sound->rate * pitch);
}

void add_voices(std::span<const Voice> voices, float volume, std::span<float> sums) {
    for (const Voice& voice : voices) {
        add_voice(voice, volume, sums);
    }
}

void finish_mix(std::span<const float> sums, std::span<std::int16_t> block) {
    for (std::size_t i = 0; i < block.size(); ++i) {
        block[i] = static_cast<std::int16_t>(std::lrint(limited(sums[i]) * 32767));
    }
}

} // namespace lintel
