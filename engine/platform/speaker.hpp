// The sound device.
#pragma once

#include <cstdint>
#include <span>

namespace lintel {

/// Where there is no device, it plays nothing. It must not outlive the window.
class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    [[nodiscard]] bool is_there() const { return device_ != 0; }

    /// One tick's samples, left and right in turn.
    void play(std::span<const std::int16_t> block) const;

private:
    std::uint32_t device_ = 0;
};

} // namespace lintel
