// Starts and fades tracks. Every change of gain is a ramp, so that none clicks.
#include "audio/music.hpp"

#include "asset/sound.hpp"
#include "common/limits.hpp"

#include <algorithm>
#include <utility>

namespace lintel {

void MusicPlayer::add(const MusicCue& cue, const MusicFile& file, float volume,
                      std::span<float> sums) {
    constexpr double shortest_fade = 0.01;
    constexpr std::size_t most_tracks = 4;
    const double seconds = std::max(cue.fade, shortest_fade);
    if (std::exchange(file_, file) != file) {
        for (Track& track : tracks_) {
            track.wanted = 0;
            track.rate = std::max(track.gain, 1e-3) / (seconds * sample_rate);
            track.file = {};
        }
        tracks_.erase(tracks_.begin(),
                      tracks_.end() - std::min<std::ptrdiff_t>(std::ssize(tracks_), most_tracks));
        std::string ignored; // The file was opened once already, when the level was loaded.
        if (std::optional<SoundStream> stream =
                file.path.empty() ? std::nullopt : SoundStream::open(file, ignored)) {
            stream->loop_from(cue.loops ? std::optional(cue.loop_start) : std::nullopt);
            stream->seek(cue.ticks * tick_seconds);
            tracks_.push_back({file, std::move(*stream)});
        }
    }
    std::vector<float> frames(sums.size());
    for (Track& track : tracks_) {
        if (!track.file.path.empty()) {
            track.stream.loop_from(cue.loops ? std::optional(cue.loop_start) : std::nullopt);
            if (std::exchange(track.wanted, cue.volume) != cue.volume) {
                track.rate = std::abs(cue.volume - track.gain) / (seconds * sample_rate);
            }
        }
        track.stream.read(frames);
        for (std::size_t i = 0; i < sums.size(); i += 2) {
            track.gain += std::clamp(track.wanted - track.gain, -track.rate, track.rate);
            sums[i] += frames[i] * static_cast<float>(track.gain) * volume;
            sums[i + 1] += frames[i + 1] * static_cast<float>(track.gain) * volume;
        }
    }
    std::erase_if(tracks_,
                  [](const Track& track) { return track.file.path.empty() && track.gain <= 0; });
}

} // namespace lintel
