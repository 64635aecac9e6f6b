// DMX is a header and 8-bit samples. MUS is a list of events like MIDI's, at 140 ticks a second.
#include "doom/resources/sound_lumps.hpp"

#include "doom/bytes.hpp"

#include <algorithm>
#include <array>

namespace lintel {
namespace {

std::string big_endian(std::size_t value, int count) {
    std::string bytes = little_endian(value, count);
    std::ranges::reverse(bytes);
    return bytes;
}

class MusReader {
public:
    explicit MusReader(std::string_view score) : in_(score) { velocities_.fill(100); }

    /// The events of a MIDI track.
    std::string run() && {
        constexpr int end_of_score = 6;
        for (int head = in_.u8(); !in_.overran() && head / 16 % 8 != end_of_score;
             head = in_.u8()) {
            read_event(head / 16 % 8, head % 16);
            int delay = 0;
            for (int part = head; part >= 128;
                 delay = std::min(delay, 1 << 16) * 128 + part % 128) {
                part = in_.u8();
            }
            delay_ = std::min(delay_ + delay, 1 << 27);
        }
        write({0xff, 0x2f, 0});
        return std::move(track_);
    }

private:
    void write(std::initializer_list<int> bytes) {
        for (int unit = 1 << 21; unit > 1; unit /= 128) {
            track_.append(delay_ >= unit ? 1 : 0, static_cast<char>(128 + delay_ / unit % 128));
        }
        track_ += static_cast<char>(std::exchange(delay_, 0) % 128);
        for (const int byte : bytes) {
            track_ += static_cast<char>(byte);
        }
    }

    void read_event(int type, int own_channel) {
        // By MUS's numbers, from 1. The last five have no value.
        constexpr std::array controllers{0, 1, 7, 10, 11, 91, 93, 64, 67, 120, 123, 126, 127, 121};
        constexpr int drums = 9;
        const int channel =
            own_channel == 15 ? drums : own_channel + (own_channel >= drums ? 1 : 0);
        const int first = type == 5 ? 0 : in_.u8();
        if (type == 0) {
            write({0x80 + channel, first % 128, 0});
        } else if (type == 1) {
            int& velocity = velocities_[slot(channel)];
            velocity = first >= 128 ? std::min<int>(in_.u8(), 127) : velocity;
            write({0x90 + channel, first % 128, velocity});
        } else if (type == 2) {
            write({0xe0 + channel, first % 2 * 64, first / 2});
        } else if (type == 3 || type == 4) {
            const int value = type == 4 ? std::min<int>(in_.u8(), 127) : 0;
            if (first == 0) {
                write({0xc0 + channel, value});
            } else if (first <= count_of(controllers)) {
                write({0xb0 + channel, controllers[slot(first - 1)], value});
            }
        }
    }

    ByteReader in_;
    std::string track_;
    std::array<int, 16> velocities_{};
    int delay_ = 0;
};

} // namespace

std::string usual_sound_file(std::string_view lump) {
    constexpr std::size_t padding = 16;
    ByteReader header(lump);
    const bool is_dmx = header.u16() == 3;
    const std::size_t rate = slot(std::max(header.u16(), 1000));
    const std::size_t count = header.u32();
    if (!is_dmx && !header.overran()) {
        return std::string(lump);
    }
    std::string samples(lump.substr(std::min<std::size_t>(8, lump.size()), count));
    samples = samples.size() > 2 * padding ? samples.substr(padding, samples.size() - 2 * padding)
                                           : "\x80";
    const std::string format = little_endian(1, 2) + little_endian(1, 2) + little_endian(rate, 4) +
                               little_endian(rate, 4) + little_endian(1, 2) + little_endian(8, 2);
    return "RIFF" + little_endian(36 + samples.size(), 4) + "WAVEfmt " + little_endian(16, 4) +
           format + "data" + little_endian(samples.size(), 4) + samples;
}

std::string usual_music_file(std::string_view lump) {
    constexpr std::size_t ticks_in_half_a_second = 70;
    if (!lump.starts_with("MUS\x1a")) {
        return std::string(lump);
    }
    const std::size_t start = slot(ByteReader(lump, 6).u16());
    const std::string track = MusReader(lump.substr(std::min(start, lump.size()))).run();
    return "MThd" + big_endian(6, 4) + big_endian(0, 2) + big_endian(1, 2) +
           big_endian(ticks_in_half_a_second, 2) + "MTrk" + big_endian(track.size(), 4) + track;
}

} // namespace lintel
