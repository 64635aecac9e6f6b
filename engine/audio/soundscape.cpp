// Starts, spatialises and retires voices. Sound paths are recomputed every few ticks, and gains are
// smoothed toward the result.
#include "audio/soundscape.hpp"

#include "asset/builtin_sounds.hpp"

#include <utility>

namespace lintel {
namespace {

constexpr int ticks_between_hearings = 3;

/// Moves each gain half-way to its target. Called once a tick.
Gains glided(const Gains& from, const Gains& to) {
    const auto step = [](float a, float b) { return std::abs(b - a) < 1e-4F ? b : (a + b) / 2; };
    return {step(from.left, to.left), step(from.right, to.right), step(from.muffling, to.muffling)};
}

Gains gains_for(SoundPropagation& propagation, const Noise& noise) {
    if (noise.place.sector == SectorIndex::none) {
        return gains_of({}, noise.volume);
    }
    const std::optional<Heard> heard =
        noise.fills_sector ? propagation.hear(noise.place.sector) : propagation.hear(noise.place);
    return heard ? gains_of(*heard, noise.volume) : Gains{};
}

} // namespace

Gains gains_of(const Heard& heard, double volume) {
    constexpr double half_as_loud = 320;
    constexpr double head = 24; // Nearer than this, panning fades to the centre.
    const double loudness = volume * half_as_loud / (half_as_loud + heard.distance) *
                            (1 - heard.distance / hearing_range) / (1 + 1.5 * heard.doors);
    const double leftward = 0.85 * heard.from.y * std::min(heard.distance / head, 1.0);
    const double dull = heard.doors + 0.25 * std::max(-heard.from.x, 0.0);
    return {static_cast<float>(loudness * std::sqrt((1 + leftward) / 2)),
            static_cast<float>(loudness * std::sqrt((1 - leftward) / 2)),
            static_cast<float>(std::min(dull, 1.0))};
}

void Soundscape::start(const Materials& materials, const Noise& noise) {
    const auto own = materials.sounds.find(noise.sound);
    if (own == materials.sounds.end() && !built_in_.contains(noise.sound)) {
        std::optional<Sound> made = builtin_sound(noise.sound);
        built_in_[noise.sound] = made ? std::make_shared<Sound>(std::move(*made)) : nullptr;
    }
    const SoundPtr& sound = own != materials.sounds.end() ? own->second : built_in_[noise.sound];
    if (sound) {
        playing_.push_back({noise, sound, {sound.get(), 0, noise.loops}});
    }
}

SoundSums Soundscape::advance(const World& world, const Materials& materials,
                              const Viewpoint& listener, std::span<const Noise> noises,
                              double volume) {
    std::map<int, std::size_t> numbered;
    for (std::size_t i = 0; i < playing_.size(); ++i) {
        playing_[i].is_kept = !playing_[i].voice.loops;
        numbered[playing_[i].noise.number] = i;
    }
    for (const Noise& noise : noises) {
        if (const auto found = numbered.find(noise.number);
            noise.number > 0 && found != numbered.end()) {
            playing_[found->second].noise = noise;
            playing_[found->second].is_kept = true;
        } else if (const std::size_t index = playing_.size(); !noise.sound.empty()) {
            start(materials, noise);
            if (playing_.size() > index) {
                numbered[noise.number] = index;
            }
        }
    }

    SoundPropagation propagation(world, listener);
    const bool hears_all = ticks_++ % ticks_between_hearings == 0;
    std::vector<Voice> voices;
    for (Playing& one : playing_) {
        if (!one.is_kept || one.noise.volume == 0) {
            one.wanted = {};
        } else if (hears_all || one.is_new) {
            one.wanted = gains_for(propagation, one.noise);
        }
        Voice& voice = one.voice;
        voice.pitch = one.noise.pitch;
        voice.from = std::exchange(one.is_new, false) && !voice.loops ? one.wanted : voice.to;
        voice.to = glided(voice.from, one.wanted);
        if (voice.from.left > 0 || voice.to.left > 0) {
            voices.push_back(voice);
        }
        voice.position += frames_per_tick * voice.step();
    }
    std::ranges::stable_sort(voices, std::greater{},
                             [](const Voice& voice) { return voice.to.left + voice.to.right; });
    SoundSums block{};
    add_voices(std::span(voices).first(std::min(voices.size(), max_voices)),
               static_cast<float>(volume), block);
    std::erase_if(playing_, [](const Playing& one) {
        return one.voice.loops ? !one.is_kept && one.voice.to.left == 0 : one.voice.has_ended();
    });
    return block;
}

} // namespace lintel
