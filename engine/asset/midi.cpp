// Declares the few functions of FluidSynth 2's C API that it calls, so that the build needs no part
// of it.
#include "asset/midi.hpp"

#include "asset/sound.hpp"
#include "os/folders.hpp"
#include "os/shared_library.hpp"

#include <algorithm>

namespace lintel {
struct FluidSynth {
    FluidSynth() {
        for (const std::filesystem::path& path : os::sound_font_paths()) {
            if (std::error_code ignored;
                sound_font.empty() && std::filesystem::is_regular_file(path, ignored)) {
                sound_font = path.string();
            }
        }
        // It would print its remarks.
        for (int level = 0; library && level <= 4; ++level) {
            call<void*>("fluid_set_log_function", level, static_cast<void*>(nullptr),
                        static_cast<void*>(nullptr));
        }
    }

    template <class Result, class... Arguments>
    Result call(const char* name, Arguments... arguments) const {
        return os::call_symbol<Result>(library, name, arguments...);
    }

    os::SharedLibrary library = os::load_installed_library("fluidsynth", 3);
    std::string sound_font;
};

namespace {

const FluidSynth& fluid_synth() {
    static const FluidSynth loaded;
    return loaded;
}

} // namespace

struct MidiStream::Synthesiser {
    explicit Synthesiser(const std::string& bytes)
        : settings(fluid.call<void*>("new_fluid_settings")) {
        fluid.call<int>("fluid_settings_setnum", settings, "synth.sample-rate", 1.0 * sample_rate);
        fluid.call<int>("fluid_settings_setnum", settings, "synth.gain", 0.4);
        fluid.call<int>("fluid_settings_setint", settings, "synth.lock-memory", 0);
        fluid.call<int>("fluid_settings_setint", settings, "synth.polyphony", 96);
        synth = fluid.call<void*>("new_fluid_synth", settings);
        fluid.call<int>("fluid_synth_sfload", synth, fluid.sound_font.c_str(), 1);
        player = fluid.call<void*>("new_fluid_player", synth);
        fluid.call<int>("fluid_player_add_mem", player, bytes.data(), bytes.size());
        fluid.call<int>("fluid_player_play", player);
    }
    ~Synthesiser() {
        fluid.call<void>("delete_fluid_player", player);
        fluid.call<void>("delete_fluid_synth", synth);
        fluid.call<void>("delete_fluid_settings", settings);
    }
    Synthesiser(const Synthesiser&) = delete;
    Synthesiser& operator=(const Synthesiser&) = delete;

    const FluidSynth& fluid = fluid_synth();
    void* settings;
    void* synth = nullptr;
    void* player = nullptr;
};

std::string_view obstacle_to_midi() {
    if (!fluid_synth().library) {
        return "FluidSynth is not installed";
    }
    return fluid_synth().sound_font.empty() ? "no SoundFont is installed" : "";
}

MidiStream::MidiStream(std::string bytes) : bytes_(std::move(bytes)) {}
MidiStream::~MidiStream() = default;

void MidiStream::read(std::span<float> frames, bool loops) {
    std::ranges::fill(frames, 0.0F);
    if (!obstacle_to_midi().empty()) {
        return;
    }
    if (!synthesiser_) {
        synthesiser_ = std::make_unique<Synthesiser>(bytes_);
        fluid_synth().call<int>("fluid_player_set_loop", synthesiser_->player, loops ? -1 : 1);
    }
    fluid_synth().call<int>("fluid_synth_write_float", synthesiser_->synth,
                            static_cast<int>(frames.size() / 2), frames.data(), 0, 2, frames.data(),
                            1, 2);
}

} // namespace lintel
