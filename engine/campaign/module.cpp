// Loads a game module, checks its version, carries its state over, and calls it.
#include "campaign/module.hpp"

namespace lintel {

bool Module::load(const std::filesystem::path& path, const Report& report) {
    const std::optional<std::string> bytes = read_file(path, max_module_bytes, report);
    if (!bytes) {
        return false;
    }
    std::string cause;
    const os::SharedLibrary library = os::load_library(*bytes, cause);
    const auto* const entry =
        static_cast<const GameModule*>(os::find_symbol(library, "lintel_game_module"));
    const auto* const shaders =
        static_cast<const ShaderModule*>(os::find_symbol(library, "lintel_shader_module"));
    if (entry == nullptr && shaders == nullptr) {
        cause = library ? "it has no LINTEL_GAME(State), and no LINTEL_SHADERS" : cause;
    } else if ((entry != nullptr && entry->version > GameModule{}.version) ||
               (shaders != nullptr && shaders->version > ShaderModule{}.version)) {
        cause = "it was built for a later release of Lintel";
    } else if (entry != nullptr && entry->state_size > max_module_state_bytes) {
        cause = fmt::format("its state is over {} MiB", max_module_state_bytes / mebibyte);
    } else {
        if (entry != nullptr) {
            std::vector<std::byte> state(entry->state_size);
            entry->start(state.data());
            std::copy_n(state_.begin(), std::min(state.size(), state_.size()), state.begin());
            state_ = std::move(state);
        }
        library_ = library;
        entry_ = entry;
        shaders_ = shaders != nullptr ? std::span(shaders->shaders, shaders->count)
                                      : std::span<const NamedShader>{};
        return true;
    }
    report.about(path).error(0, "cannot load the game: {}", cause);
    return false;
}

std::string Module::state() const {
    return {reinterpret_cast<const char*>(state_.data()), state_.size()};
}

void Module::restore_state(std::string_view bytes) {
    if (entry_ != nullptr) {
        entry_->start(state_.data());
        std::copy_n(reinterpret_cast<const std::byte*>(bytes.data()),
                    std::min(bytes.size(), state_.size()), state_.begin());
    }
}

void Module::tick(GameState& play, const Report& report) {
    try {
        if (entry_ != nullptr) {
            host_game(play, [&](Game& game) { entry_->tick(state_.data(), game); });
        }
    } catch (const std::exception& error) {
        entry_ = nullptr;
        report.error(0, "the game has stopped, on an exception: {}", error.what());
    } catch (...) {
        entry_ = nullptr;
        report.error(0, "the game has stopped, on an exception");
    }
}

} // namespace lintel
