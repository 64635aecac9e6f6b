// Sounds in memory and in WAV files.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lintel {

/// The sample rate of built-in sounds and of the mixer.
constexpr int sample_rate = 48000;
constexpr std::size_t max_sound_samples = std::size_t{1} << 25U;

/// All of a map's sounds together: 1 GiB, with their muffled copies.
constexpr std::size_t max_map_samples = std::size_t{1} << 27U;

struct Sound {
    /// A sound with a rate above sample_rate is downsampled to it.
    Sound(std::vector<float> mono, int samples_a_second);

    /// `index` must be less than samples.size().
    [[nodiscard]] float at(std::size_t index, bool loops) const;

    int rate;
    std::vector<float> samples;
    std::vector<float> muffled; ///< A low-pass filtered copy.

    /// Only if downsampled: the first samples and then the last, filtered as they are in a loop.
    std::vector<float> seam;
};

using SoundPtr = std::shared_ptr<const Sound>;

/// Its channels are mixed into one. On failure, sets `cause`.
std::optional<Sound> read_sound(const std::filesystem::path& path, std::string& cause);

/// The same, from the bytes of a file.
std::optional<Sound> decode_sound(std::string_view bytes, std::string& cause);

/// From 16-bit samples at sample_rate, left and right in turn.
std::string encode_wav(std::span<const std::int16_t> samples);

} // namespace lintel
