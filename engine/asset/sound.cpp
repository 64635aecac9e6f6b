// Reads sound files with libsndfile, downsamples and low-pass filters them, and writes WAV.
#include "asset/sound.hpp"

#include "asset/memory_file.hpp"
#include "asset/resample.hpp"
#include "core/ids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lintel {
namespace {

/// A tone too high to hear still clicks where it is cut off. So a sound that is played once has its
/// ends faded over this many samples of the mix, a sixth of a millisecond.
constexpr std::size_t fade_samples = 8;
constexpr std::size_t seam_samples = resampling_reach + fade_samples;

void fade_ends(std::span<float> samples, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float t = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
        samples[i] *= t * t * (3 - 2 * t);
        samples[samples.size() - 1 - i] *= t * t * (3 - 2 * t);
    }
}

void bring_rate_down(Sound& sound) {
    std::vector<float> old = std::move(sound.samples);
    const auto rate = static_cast<std::uint64_t>(sound.rate);
    const std::size_t count =
        std::max<std::size_t>(slot((std::uint64_t{old.size()} * sample_rate + rate / 2) / rate), 1);
    sound.rate = sample_rate;
    sound.samples = std::vector<float>(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (i < seam_samples || i + seam_samples >= count) {
            sound.seam.push_back(decimated(old, true, count, i));
        }
    }
    fade_ends(old, std::min(fade_samples * old.size() / count, old.size() / 2));
    for (std::size_t i = 0; i < count; ++i) {
        sound.samples[i] = decimated(old, false, count, i);
    }
}

std::optional<Sound> read_whole(SndfileHandle file, std::string& cause) {
    if (file.error() != 0) {
        cause = fmt::format("it cannot be read as a WAV file: {}", file.strError());
        return std::nullopt;
    }
    const std::size_t channels = slot(file.channels());
    if (slot(file.frames()) > max_sound_samples / channels) {
        cause = fmt::format("it has more than the limit of {} samples", max_sound_samples);
        return std::nullopt;
    }
    std::vector<float> all(slot(file.frames()) * channels);
    std::vector<float> mono(slot(file.readf(all.data(), file.frames())));
    for (std::size_t i = 0; i < mono.size() * channels; ++i) {
        const float sample = std::isfinite(all[i]) ? std::clamp(all[i], -4.0F, 4.0F) : 0;
        mono[i / channels] += sample / static_cast<float>(channels);
    }
    if (mono.empty()) {
        cause = "it has no samples";
        return std::nullopt;
    }
    return Sound(std::move(mono), file.samplerate());
}

} // namespace

float Sound::at(std::size_t index, bool loops) const {
    if (loops && !seam.empty() && index < seam_samples) {
        return seam[index];
    }
    const std::size_t to_end = samples.size() - index;
    return loops && !seam.empty() && to_end <= seam_samples ? seam[seam.size() - to_end]
                                                            : samples[index];
}

Sound::Sound(std::vector<float> mono, int samples_a_second)
    : rate(samples_a_second), samples(std::move(mono)) {
    if (rate > sample_rate && !samples.empty()) {
        bring_rate_down(*this);
    }

    // Two one-pole filters, at about 400 Hz.
    const double pull = std::min(2500.0 / rate, 1.0);
    double once = 0;
    double twice = 0;
    muffled.reserve(samples.size());
    for (const float sample : samples) {
        once += (sample - once) * pull;
        twice += (once - twice) * pull;
        muffled.push_back(static_cast<float>(twice));
    }
}

std::optional<Sound> read_sound(const std::filesystem::path& path, std::string& cause) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
        cause = "there is no such file";
        return std::nullopt;
    }
    return read_whole(SndfileHandle(path.string()), cause);
}

std::optional<Sound> decode_sound(std::string_view bytes, std::string& cause) {
    MemoryFile memory{bytes};
    return read_whole(memory.open(), cause);
}

std::string encode_wav(std::span<const std::int16_t> samples) {
    constexpr std::size_t pcm = 1;
    constexpr std::size_t channels = 2;
    constexpr std::size_t frame_bytes = 2 * channels;
    std::string bytes;
    const auto put = [&](std::size_t value, int count) {
        for (int i = 0; i < count; ++i, value >>= 8U) {
            bytes += static_cast<char>(value & 0xffU);
        }
    };
    bytes += "RIFF";
    put(36 + samples.size_bytes(), 4);
    bytes += "WAVEfmt ";
    put(16, 4);
    put(pcm, 2);
    put(channels, 2);
    put(sample_rate, 4);
    put(sample_rate * frame_bytes, 4);
    put(frame_bytes, 2);
    put(16, 2);
    bytes += "data";
    put(samples.size_bytes(), 4);
    for (const std::int16_t sample : samples) {
        put(static_cast<std::uint16_t>(sample), 2);
    }
    return bytes;
}

} // namespace lintel
