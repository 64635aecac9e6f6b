// Plays MIDI through FluidSynth, which is loaded only if it is installed, and when it is first
// wanted.
#pragma once

#include <memory>
#include <span>
#include <string>

namespace lintel {

inline bool is_midi(std::string_view bytes) {
    return bytes.starts_with("MThd");
}

/// Why MIDI cannot be played here; empty if it can.
std::string_view obstacle_to_midi();

/// It is silent where there is such an obstacle.
class MidiStream {
public:
    explicit MidiStream(std::string bytes);
    ~MidiStream();
    MidiStream(const MidiStream&) = delete;
    MidiStream& operator=(const MidiStream&) = delete;

    /// Left and right in turn, at the mixer's rate. A loop goes back to the very start.
    void read(std::span<float> frames, bool loops);

private:
    struct Synthesiser;

    std::string bytes_;
    std::unique_ptr<Synthesiser> synthesiser_;
};

} // namespace lintel
