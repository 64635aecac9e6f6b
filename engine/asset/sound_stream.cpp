// Decodes with libsndfile into a short window of each channel, and resamples from that. A loop's
// start follows its end in the window, so the join is filtered like any other place.
#include "asset/sound_stream.hpp"

#include "asset/memory_file.hpp"
#include "asset/midi.hpp"
#include "asset/resample.hpp"
#include "asset/sound.hpp"
#include "core/file.hpp"
#include "core/ids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

namespace lintel {

struct SoundStream::State {
    /// Appends to the window. Past the end of a sound that does not loop, that is silence.
    void decode() {
        constexpr sf_count_t chunk = 2048;
        const std::size_t channels = slot(file.channels());
        std::vector<float> mixed(slot(chunk) * channels);
        sf_count_t count = has_ended ? 0 : file.readf(mixed.data(), chunk);
        if (count <= 0 && !has_ended && loop_start && file.seek(*loop_start, SEEK_SET) >= 0) {
            count = file.readf(mixed.data(), chunk);
        }
        has_ended = count <= 0;
        for (std::size_t i = 0; i < slot(has_ended ? chunk : count); ++i) {
            for (std::size_t side = 0; side < 2; ++side) {
                const float sample = mixed[i * channels + std::min(side, channels - 1)];
                window[side].push_back(std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0);
            }
        }
    }

    /// A higher rate is filtered down over a stretch of the window that holds a whole number of
    /// frames at both rates: a tick's worth, with a margin at each end.
    void read_decimated(std::span<float> frames, std::size_t needed) const {
        const std::size_t count = frames.size() / 2;
        const double ratio = 1.0 * file.samplerate() / sample_rate;
        const std::size_t margin = 2 * slot(resampling_reach);
        const auto old_margin = slot(std::lround(static_cast<double>(margin) * ratio));
        for (std::size_t side = 0; side < 2; ++side) {
            const auto stretch =
                std::span(window[side]).subspan(kept - old_margin, needed + 2 * old_margin);
            for (std::size_t i = 0; i < count; ++i) {
                frames[2 * i + side] = decimated(stretch, false, count + 2 * margin, i + margin);
            }
        }
    }

    /// Old frames that stay in the window, for the filters.
    static constexpr std::size_t kept = 512;
    static constexpr int highest_rate = 384'000;

    std::optional<MidiStream> midi; ///< In place of the file.
    std::shared_ptr<const std::string> bytes;
    MemoryFile memory;
    SndfileHandle file;
    std::optional<sf_count_t> loop_start;
    bool has_ended = false;
    std::array<std::vector<float>, 2> window{std::vector<float>(kept), std::vector<float>(kept)};
    std::size_t phase = 0; ///< Past frame `kept` of the window, in frames over sample_rate.
};

bool MusicFile::is_midi() const {
    std::string start(4, '\0');
    if (!bytes) {
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    }
    return lintel::is_midi(bytes ? *bytes : start);
}

SoundStream::SoundStream(std::unique_ptr<State> state) : state_(std::move(state)) {}
SoundStream::~SoundStream() = default;
SoundStream::SoundStream(SoundStream&& other) noexcept = default;
SoundStream& SoundStream::operator=(SoundStream&& other) noexcept = default;

std::optional<SoundStream> SoundStream::open(const MusicFile& source, std::string& cause) {
    if (std::error_code ignored;
        !source.bytes && !std::filesystem::is_regular_file(source.path, ignored)) {
        cause = "there is no such file";
        return std::nullopt;
    }
    auto state = std::make_unique<State>();
    if (source.is_midi()) {
        constexpr std::size_t max_midi_bytes = 16 * mebibyte;
        std::vector<Message> messages;
        std::optional<std::string> score =
            source.bytes ? *source.bytes
                         : read_file(source.path, max_midi_bytes, Report(messages, ""));
        if (!score) {
            cause = messages.front().text;
            return std::nullopt;
        }
        state->midi.emplace(std::move(*score));
        return SoundStream(std::move(state));
    }
    state->bytes = source.bytes;
    state->memory.bytes = source.bytes ? std::string_view(*source.bytes) : std::string_view();
    state->file = source.bytes ? state->memory.open() : SndfileHandle(source.path.string());
    const SndfileHandle& file = state->file;
    if (file.error() != 0) {
        cause =
            fmt::format("it is not a WAV, FLAC, Ogg, Opus, MP3 or MIDI file: {}", file.strError());
    } else if (file.channels() > 2) {
        cause = fmt::format("it has {} channels, and music is mono or stereo", file.channels());
    } else if (file.samplerate() > State::highest_rate) {
        cause = fmt::format("its rate is over the limit of {} Hz", State::highest_rate);
    } else if (file.frames() <= 0) {
        cause = "it has no samples";
    } else {
        return SoundStream(std::move(state));
    }
    return std::nullopt;
}

void SoundStream::loop_from(std::optional<double> seconds) {
    const sf_count_t frame = std::llround(seconds.value_or(0) * state_->file.samplerate());
    state_->loop_start =
        seconds ? std::optional(frame < state_->file.frames() ? frame : 0) : std::nullopt;
}

void SoundStream::seek(double seconds) {
    State& state = *state_;
    if (state.midi) {
        return;
    }
    sf_count_t frame = std::llround(seconds * state.file.samplerate());
    if (frame >= state.file.frames() && state.loop_start) {
        frame = *state.loop_start +
                (frame - *state.loop_start) % (state.file.frames() - *state.loop_start);
    }
    state.has_ended =
        frame >= state.file.frames() || (frame > 0 && state.file.seek(frame, SEEK_SET) < 0);
}

void SoundStream::read(std::span<float> frames) {
    State& state = *state_;
    if (state.midi) {
        return state.midi->read(frames, state.loop_start.has_value());
    }
    const std::size_t rate = slot(state.file.samplerate());
    const std::size_t count = frames.size() / 2;
    const std::size_t needed = (state.phase + count * rate) / sample_rate;
    while (state.window[0].size() <= needed + 2 * State::kept) {
        state.decode();
    }
    if (rate > sample_rate) {
        state.read_decimated(frames, needed);
    }
    for (std::size_t i = 0; i < frames.size() && rate <= sample_rate; ++i) {
        const std::size_t position = state.phase + i / 2 * rate;
        const std::size_t whole = State::kept + position / sample_rate;
        const float part = static_cast<float>(position % sample_rate) / sample_rate;
        frames[i] = rate == sample_rate ? state.window[i % 2][whole]
                                        : interpolated(state.window[i % 2], false, whole, part);
    }
    state.phase = (state.phase + count * rate) % sample_rate;
    for (std::vector<float>& channel : state.window) {
        channel.erase(channel.begin(), channel.begin() + static_cast<std::ptrdiff_t>(needed));
    }
}

} // namespace lintel
