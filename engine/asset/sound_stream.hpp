// Reads a long sound file a little at a time, as stereo at the mixer's rate.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace lintel {

struct MusicFile {
    std::filesystem::path path; ///< Empty for none.
    std::shared_ptr<const std::string>
        bytes; ///< If it is held in memory, and the path only names it.

    friend bool operator==(const MusicFile&, const MusicFile&) = default;

    [[nodiscard]] bool is_midi() const;
};

class SoundStream {
public:
    /// WAV, FLAC, Ogg Vorbis, Opus, MP3 or MIDI. On failure, sets `cause`.
    static std::optional<SoundStream> open(const MusicFile& source, std::string& cause);

    ~SoundStream();
    SoundStream(SoundStream&& other) noexcept;
    SoundStream& operator=(SoundStream&& other) noexcept;
    SoundStream(const SoundStream&) = delete;
    SoundStream& operator=(const SoundStream&) = delete;

    /// The seconds that it goes back to at its end. With nothing, it falls silent there.
    void loop_from(std::optional<double> seconds);

    /// Goes to where it would be after playing for so long. MIDI stays at its start.
    void seek(double seconds);

    /// Left and right in turn.
    void read(std::span<float> frames);

private:
    struct State;
    explicit SoundStream(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace lintel
