// What the game asks of its scripts. script/ implements it in Lua.
#pragma once

#include "game/actor.hpp"

#include <lintel/message.hpp>

#include <variant>

namespace lintel {

/// Where a ray or a body ended, facing as it did after any portals.
struct Impact {
    Viewpoint end;
    std::optional<Hit> hit;
    double distance = 0; ///< In the units of the viewer that it started from.
    int portals = 0;
};

/// ActorId::none and an empty text are nil.
using Argument = std::variant<int, double, std::string_view, ActorId, Viewpoint, Impact>;
using Arguments = std::initializer_list<Argument>;

struct Reply {
    bool is_true = false;
    std::optional<double> number;
};

/// After an error it does nothing more, so no call throws and each tick runs to its end.
class Script {
public:
    virtual ~Script() = default;

    /// Starts a new allowance of time.
    virtual void begin_tick() = 0;

    /// Makes the actor's table, with the thing's fields, and notes which callbacks it has.
    virtual void adopt(Actor& actor, const MapThing& thing) = 0;
    virtual void forget(ActorId id) = 0;

    virtual Reply call(const Actor& actor, Callback callback, Arguments arguments = {}) = 0;

    /// Calls the event's handlers, until one returns something.
    virtual Reply raise(std::string_view event, Arguments arguments = {}) = 0;

    // For game modules. Each is as a script would write it, with `lintel` for no object, and gives
    // nil where a script would get an error.
    virtual Data invoke(const Data& object, std::string_view name,
                        std::span<const Data> arguments) = 0;
    virtual Data get(const Data& object, std::string_view name) = 0;
    virtual bool set(const Data& object, std::string_view name, const Data& value) = 0;

    /// The error that the last of those three would have been; empty if there was none.
    [[nodiscard]] virtual std::string refusal() const = 0;

    /// All that has changed in the scripts' tables and variables since they were loaded. What
    /// cannot be saved is reported, and left out.
    virtual Data save(const Report& report) = 0;

    /// For scripts that have not started. The actors must be there. It throws a SaveError if the
    /// data is damaged or, unless `is_lenient`, if it needs a function that the scripts no longer
    /// have.
    virtual void restore(const Data& saved, bool is_lenient) = 0;

    /// What goes on to the next level: `lintel.state`, and the player's fields.
    virtual Data pack(const Report& report) = 0;
    virtual void unpack(const Data& packed) = 0;

    [[nodiscard]] virtual const std::optional<Message>& error() const = 0;
};

} // namespace lintel
