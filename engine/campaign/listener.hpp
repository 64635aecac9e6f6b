// Mixes a campaign's sounds and music, as heard from its camera.
#pragma once

#include "campaign/campaign.hpp"

namespace lintel {

struct Volumes {
    double effects = 1;
    double music = 1;
};

class Listener {
public:
    /// The samples of the last tick. Call it after every tick.
    SoundBlock hear(const Campaign& campaign, const Volumes& volumes = {});

    /// A tick's length of music alone, for while the game stands still.
    SoundBlock hear_music(const Materials& materials, const MusicCue& cue, double volume);

private:
    SoundBlock with_music(SoundSums sums, const Materials& materials, const MusicCue& cue,
                          double volume);

    Soundscape soundscape_;
    MusicPlayer music_;
    int run_ = 0;
};

} // namespace lintel
