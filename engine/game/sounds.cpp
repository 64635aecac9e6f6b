// A sound is part of the game's state, and each tick tells the mixer how it is now. So a loop goes
// on in a game that has been loaded, and a game that nobody hears plays the same.
#include "game/sounds.hpp"

#include "asset/builtin_sounds.hpp"
#include "game/actors.hpp"

#include <utility>

namespace lintel {

std::optional<double> seconds_of_sound(const GameState& play, std::string_view name) {
    const auto own = play.level.materials.sounds.find(name);
    return own != play.level.materials.sounds.end()
               ? 1.0 * count_of(own->second->samples) / own->second->rate
               : seconds_of_builtin_sound(name);
}

int start_sound(GameState& play, LiveSound sound) {
    if (play.sounds.size() < max_live_sounds) {
        sound.seconds_left = seconds_of_sound(play, sound.name).value_or(0);
        play.sounds.emplace_hint(play.sounds.end(), play.next_handle, std::move(sound));
    }
    return play.next_handle++;
}

void stop_sound(GameState& play, int handle) {
    if (play.sounds.erase(handle) > 0) {
        play.events.noises.push_back(
            {.volume = 0, .number = sound_number(SoundSource::script, handle)});
    }
}

void advance_sounds(GameState& play) {
    for (auto entry = play.sounds.begin(); entry != play.sounds.end();) {
        LiveSound& sound = entry->second;
        const Actor* const actor = play.actors.find(sound.actor);
        sound.place =
            actor != nullptr && !actor->is_player() ? middle_of(play, *actor) : sound.place;
        const bool is_orphan = sound.loops && sound.actor != ActorId::none && actor == nullptr;
        if (!is_orphan) {
            const bool starts = !std::exchange(sound.has_started, true) || sound.loops;
            play.events.noises.push_back({starts ? sound.name : "", sound.place, sound.volume,
                                          false, sound_number(SoundSource::script, entry->first),
                                          sound.loops, sound.pitch});
        }
        sound.seconds_left -= sound.loops ? 0 : sound.pitch * tick_seconds;
        entry = is_orphan || (!sound.loops && sound.seconds_left <= 0) ? play.sounds.erase(entry)
                                                                       : std::next(entry);
    }
    int index = 0;
    for (const ParticleEmitter& emitter : play.world.particles().emitters) {
        ++index;
        if (emitter.is_on && !emitter.sound.empty()) {
            play.events.noises.push_back(
                {emitter.sound, riding(play.world, emitter.source.place, emitter.rides),
                 emitter.volume, false, sound_number(SoundSource::emitter, index), true});
        }
    }
    play.music.ticks += play.music.name.empty() ? 0 : 1;
}

} // namespace lintel
