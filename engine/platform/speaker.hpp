// Audio output through SDL.
#pragma once

#include <cstdint>
#include <span>

namespace lintel {

/// Where there is no device, it plays nothing. It must not outlive the window.
class Speaker {
public:
    static constexpr int ticks_between_tries = 120;

    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    /// Call it on each tick. While there is no device, or it has failed, one is opened again every
    /// `ticks_between_tries`.
    bool is_ready();

    /// Queues one tick of interleaved stereo samples.
    void play(std::span<const std::int16_t> block) const;

private:
    void open();
    void close();

    std::uint32_t device_ = 0;
    int ticks_without_ = 0;
};

} // namespace lintel
