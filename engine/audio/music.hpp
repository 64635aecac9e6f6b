// Streams music from its file, with loops and cross-fades.
#pragma once

#include "asset/sound_stream.hpp"

#include <vector>

namespace lintel {

/// The music that a game asks for.
struct MusicCue {
    std::string name; ///< Empty for silence.
    double volume = 1;
    bool loops = true;
    double loop_start = 0; ///< The seconds into it that each repeat starts from.
    double fade = 0;       ///< The seconds that it takes to come in, and the last one to go.
    int ticks = 0;         ///< How long it has played.
};

class MusicPlayer {
public:
    /// Adds the next stereo frames to `sums`. `file` is the cue's. A cue with another file than the
    /// last starts from where its ticks have got to.
    void add(const MusicCue& cue, const MusicFile& file, float volume, std::span<float> sums);

private:
    struct Track {
        MusicFile file;
        SoundStream stream;
        double gain = 0;
        double wanted = 0;
        double rate = 0; ///< The most that the gain changes in a frame.
    };

    std::vector<Track> tracks_; ///< All but the last are fading out.
    MusicFile file_;
};

} // namespace lintel
