// Loads, hot reloads and calls a game module (a shared library of game code).
#pragma once

#include "game/game_state.hpp"
#include "os/shared_library.hpp"

#include <lintel/game.hpp>

namespace lintel {

constexpr std::size_t max_module_bytes = 512 * mebibyte;
constexpr std::size_t max_module_state_bytes = 256 * mebibyte;

class Module {
public:
    /// Loads the file, in place of any that was loaded before, and keeps that one's state. On
    /// failure all stays as it was.
    bool load(const std::filesystem::path& path, const Report& report);

    /// Call it after each game tick. An exception stops the module, until the next load, and is
    /// reported.
    void tick(GameState& play, const Report& report);

    /// The bytes of its state.
    [[nodiscard]] std::string state() const;

    /// Members that the bytes do not reach start from their defaults.
    void restore_state(std::string_view bytes);
    void start_afresh() { restore_state({}); }

    void provide_shaders(Materials& materials) const { materials.bind_shaders(shaders_, library_); }

private:
    os::SharedLibrary library_;
    const GameModule* entry_ = nullptr;
    std::span<const NamedShader> shaders_;
    std::vector<std::byte> state_;
};

/// Calls `tick` with the game state wrapped in the public Game interface.
void host_game(GameState& play, FunctionRef<void(Game&)> tick);

} // namespace lintel
