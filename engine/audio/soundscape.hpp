// The sounds that are playing, and how the listener hears each.
#pragma once

#include "audio/propagation.hpp"
#include "audio/mixer.hpp"
#include "sim/body.hpp"

namespace lintel {

constexpr int frames_per_tick = sample_rate / ticks_per_second;

/// Only the loudest so many are mixed.
constexpr std::size_t max_voices = 48;

using SoundBlock = std::array<std::int16_t, 2 * slot(frames_per_tick)>;

struct Noise {
    std::string sound; ///< A built-in one, or one of the map's.
    Place place;       ///< With no sector, it is in the listener's head.
    double volume = 1;
    bool fills_sector = false; ///< And its group. The position is then ignored.

    /// Above 0, the sound loops for as long as each tick has a noise with this number.
    int loop = 0;
};

Gains gains_of(const Heard& heard, double volume);

class Soundscape {
public:
    /// Starts the tick's noises, and gives its sound.
    SoundBlock advance(const World& world, const Materials& materials, const Viewpoint& listener,
                       std::span<const Noise> noises, double volume = 1);

    /// For when the world is another, in which their places mean nothing.
    void silence() { playing_.clear(); }

private:
    struct Playing {
        Noise noise;
        SoundPtr sound;
        Voice voice;
        Gains wanted;
        bool is_new = true;
        bool is_kept = true; ///< A loop that is not fades out.
    };

    void start(const Materials& materials, const Noise& noise);

    std::vector<Playing> playing_;
    std::map<std::string, SoundPtr> built_in_;
    int ticks_ = 0;
};

} // namespace lintel
