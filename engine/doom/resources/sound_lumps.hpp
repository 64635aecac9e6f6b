// Turns Doom's own formats of sound and music into the usual ones.
#pragma once

#include <string>
#include <string_view>

namespace lintel {

/// A DMX sound as a WAV file, and a stub of a few bytes as silence. Anything else stays as it is.
std::string usual_sound_file(std::string_view lump);

/// A MUS score as a MIDI file, likewise.
std::string usual_music_file(std::string_view lump);

} // namespace lintel
