// Plays a level, a tick at a time, with its rules and its scripts. The same input always gives the
// same game, on every machine.
#pragma once

#include <lintel/game.hpp>
#include <lintel/input.hpp>
#include <lintel/lintel.hpp>

#include <functional>

namespace lintel {

/// Each function that takes `messages` appends its errors to them.
class Simulation {
public:
    /// Starts a game in a copy of the level, which is itself left as it is.
    LINTEL_API explicit Simulation(const Level& level);
    LINTEL_API ~Simulation();
    LINTEL_API Simulation(Simulation&& other) noexcept;
    LINTEL_API Simulation& operator=(Simulation&& other) noexcept;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// One sixtieth of a second. It follows exits, and starts again after a death. False, with no
    /// tick made, if a number is out of range, and from then on if a script has failed.
    LINTEL_API bool step(const Input& input, std::vector<Message>& messages);

    /// What the player sees.
    [[nodiscard]] LINTEL_API Camera camera() const;

    /// Calls `work` with the whole game API, as a game module is given it.
    LINTEL_API void access(const std::function<void(Game&)>& work);

    /// The bytes of a saved game, as `lintel replay --save` writes them.
    [[nodiscard]] LINTEL_API std::optional<std::string> save(std::vector<Message>& messages);

    /// False, with nothing changed, if the bytes are damaged or are for another map.
    LINTEL_API bool load(std::string_view bytes, std::vector<Message>& messages);

private:
    friend class Renderer;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace lintel
