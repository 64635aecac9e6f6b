// Tracks the sounds that are playing, spatialises them for the listener, and mixes each tick.
#pragma once

#include "audio/mixer.hpp"
#include "audio/propagation.hpp"
#include "sim/body.hpp"

namespace lintel {

constexpr int frames_per_tick = sample_rate / ticks_per_second;

/// At most this many voices are mixed: the loudest.
constexpr std::size_t max_voices = 48;

using SoundBlock = std::array<std::int16_t, 2 * slot(frames_per_tick)>;

using SoundSums = std::array<float, 2 * slot(frames_per_tick)>;

struct Noise {
    /// A built-in one, or one of the map's. If it is empty, the noise can only change a sound.
    std::string sound;
    Place place; ///< With no sector, the sound is not spatialised.
    double volume = 1;
    bool fills_sector = false; ///< Fills the sector's whole group; the position is ignored.

    /// Above 0, a later noise with this number changes the sound, rather than starting another.
    int number = 0;
    bool loops = false; ///< It goes on for as long as each tick has a noise with its number.
    double pitch = 1;
};

Gains gains_of(const Heard& heard, double volume);

class Soundscape {
public:
    /// Starts the tick's noises, and returns the tick's mixed samples.
    SoundSums advance(const World& world, const Materials& materials, const Viewpoint& listener,
                      std::span<const Noise> noises, double volume = 1);

    /// Stops all sounds. Call it when the world is replaced, which invalidates their places.
    void silence() { playing_.clear(); }

private:
    struct Playing {
        Noise noise;
        SoundPtr sound;
        Voice voice;
        Gains wanted;
        bool is_new = true;
        bool is_kept = true; ///< False for a loop that was not renewed; it fades out.
    };

    void start(const Materials& materials, const Noise& noise);

    std::vector<Playing> playing_;
    std::map<std::string, SoundPtr> built_in_;
    int ticks_ = 0;
};

} // namespace lintel
