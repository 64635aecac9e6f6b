// Sounds stop when the world is replaced, and music plays on.
#include "campaign/listener.hpp"

#include <utility>

namespace lintel {

SoundBlock Listener::with_music(SoundSums sums, const Materials& materials, const MusicCue& cue,
                                double volume) {
    const auto file = materials.music.find(cue.name);
    music_.add(cue, file != materials.music.end() ? file->second : MusicFile{},
               static_cast<float>(volume), sums);
    SoundBlock block{};
    finish_mix(sums, block);
    return block;
}

SoundBlock Listener::hear(const Campaign& campaign, const Volumes& volumes) {
    if (std::exchange(run_, campaign.levels_started()) != campaign.levels_started()) {
        soundscape_.silence();
    }
    const GameState& play = campaign.play();
    const Materials& materials = play.level.materials;
    const Viewpoint ear = campaign.framing(Projection{}.fov).ear();
    return with_music(
        soundscape_.advance(play.world, materials, ear, play.events.noises, volumes.effects),
        materials, play.music, volumes.music);
}

SoundBlock Listener::hear_music(const Materials& materials, const MusicCue& cue, double volume) {
    return with_music({}, materials, cue, volume);
}

} // namespace lintel
