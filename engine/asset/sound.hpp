// Sounds in memory and in WAV files.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lintel {

/// Of built-in sounds, and of the mix.
constexpr int sample_rate = 48000;
constexpr std::size_t max_sound_samples = std::size_t{1} << 25U;

/// All of a map's sounds together: 1 GiB, with their muffled copies.
constexpr std::size_t max_map_samples = std::size_t{1} << 27U;

struct Sound {
    /// One with a rate above sample_rate is brought down to it.
    Sound(std::vector<float> mono, int samples_a_second);

    /// `index` must be one of its samples'.
    [[nodiscard]] float at(std::size_t index, bool loops) const;

    int rate;
    std::vector<float> samples;
    std::vector<float> muffled; ///< The same, without its high tones.

    /// If its rate was brought down: its first samples and then its last, as they are in a loop.
    std::vector<float> seam;
};

using SoundPtr = std::shared_ptr<const Sound>;

/// Its channels are mixed into one. On failure, sets `cause`.
std::optional<Sound> read_sound(const std::filesystem::path& path, std::string& cause);

/// From 16-bit samples at sample_rate, left and right in turn.
std::string encode_wav(std::span<const std::int16_t> samples);

} // namespace lintel
