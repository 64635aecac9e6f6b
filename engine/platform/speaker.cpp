// Opens the audio device and queues samples. The game's clock and the device's drift apart, so the
// queue is kept between two lengths.
#include "platform/speaker.hpp"

#include "asset/sound.hpp"
#include "os/process.hpp"
#include "platform/page.hpp"

#include <SDL.h>

#include <utility>

namespace lintel {

Speaker::Speaker() {
    open();
}

Speaker::~Speaker() {
    close();
}

void Speaker::open() {
    // A page plays sound between its frames, so it needs more in hand.
    const SDL_AudioSpec wanted{.freq = sample_rate,
                               .format = AUDIO_S16SYS,
                               .channels = 2,
                               .samples = page::exists ? 2048 : 512};

    // With no card, ALSA prints a page of complaints that SDL has no switch for.
    const os::SilencedStandardError silence;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
        SDL_PauseAudioDevice(device_, 0);
    }
}

/// Shuts the driver down too, since its sound server may be what has failed.
void Speaker::close() {
    SDL_CloseAudioDevice(std::exchange(device_, 0));
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool Speaker::is_ready() {
    const auto is_playing = [&] { return SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_PLAYING; };
    if (!is_playing() && ++ticks_without_ >= ticks_between_tries) {
        ticks_without_ = 0;
        close();
        open();
    }
    return is_playing();
}

void Speaker::play(std::span<const std::int16_t> block) const {
    constexpr Uint32 blocks_in_hand = page::exists ? 5 : 2;
    constexpr Uint32 most_blocks = blocks_in_hand + 7;
    const auto bytes = static_cast<Uint32>(block.size_bytes());
    const Uint32 queued = SDL_GetQueuedAudioSize(device_);
    if (queued == 0) {
        const std::vector<std::int16_t> silence(blocks_in_hand * block.size());
        SDL_QueueAudio(device_, silence.data(), blocks_in_hand * bytes);
    }
    if (queued < most_blocks * bytes) {
        SDL_QueueAudio(device_, block.data(), bytes);
    }
}

} // namespace lintel
