// Game code: a shared library that `lintel play --game FILE` calls on every tick, and loads again
// whenever it is rebuilt. docs/modules.md shows how.
//
// A module needs these headers and nothing else: it links to no library.
#pragma once

#include <lintel/data.hpp>

#include <cstddef>
#include <new>
#include <optional>
#include <string_view>
#include <type_traits>

namespace lintel {

/// A point of the level, and a direction from it. Angles are as a Camera's.
struct Pose {
    int sector = 0; ///< Its id in the map.
    double x = 0;
    double y = 0;
    double z = 0;
    double yaw = 0;
    double pitch = 0;
};

enum class Control { fire, alt_fire, use, jump, crouch, run };

/// The result of a ray cast by Game::look().
struct Sighted {
    Pose end;                              ///< Its direction is the ray's, after any portals.
    bool is_blocked = false;               ///< False if the ray went its whole length.
    ThingHandle thing = ThingHandle::none; ///< What blocked it, if the module made that.
};

/// The running game. A call with a name, a handle or a pose that means nothing in this level does
/// nothing, and gives false, none or nothing.
///
/// Functions are only ever added at the end, so a module runs on later releases as it was built.
class Game {
public:
    /// The tick count: 60 a second, and 1 on a level's first tick (also after an exit, a death or a
    /// change to the map).
    [[nodiscard]] virtual int ticks() const = 0;

    /// The map's name.
    [[nodiscard]] virtual std::string_view level() const = 0;

    [[nodiscard]] virtual bool is_held(Control control) const = 0;

    [[nodiscard]] virtual Pose eye() const = 0;

    /// Puts the player's feet there, clear of any wall. False if the player does not fit.
    virtual bool teleport(const Pose& feet) = 0;

    /// The player's health, from 0 to 100. At 0 the player dies.
    [[nodiscard]] virtual double health() const = 0;
    virtual void set_health(double health) = 0;

    [[nodiscard]] virtual bool has_key(std::string_view name) const = 0;
    virtual void give_key(std::string_view name) = 0;

    /// The map's marker with this name and `number`, counted from 0 in file order.
    [[nodiscard]] virtual std::optional<Pose> marker(std::string_view name, int number) const = 0;

    /// Fires the map's triggers of this name. False if none did anything.
    virtual bool fire(std::string_view trigger) = 0;

    /// Whether a trigger of this name has fired in this tick.
    [[nodiscard]] virtual bool has_fired(std::string_view trigger) const = 0;

    /// Casts a ray through any portals, until it meets a wall, a flat or a solid thing.
    [[nodiscard]] virtual std::optional<Sighted> look(const Pose& from, double distance) const = 0;

    /// Spawns a thing. `what` is "drone", "explosive" or "health"; or the name of a mesh or sprite
    /// that a `[[thing]]` in the map uses, and the first such thing is then copied, as scenery,
    /// with its scale, material, solid and animation; or any other kind of actor.
    virtual ThingHandle spawn(std::string_view what, const Pose& feet) = 0;

    /// The pose of the thing's feet. Nothing once it has been destroyed, taken or removed.
    [[nodiscard]] virtual std::optional<Pose> pose_of(ThingHandle thing) const = 0;

    /// Moves the thing. False if it has a body, as a drone has, and does not fit there.
    virtual bool place(ThingHandle thing, const Pose& feet) = 0;
    virtual void remove(ThingHandle thing) = 0;

    /// `size` is 1 for a drum's blast, and from 1/64 to 64.
    virtual bool explode(const Pose& at, double size) = 0;

    /// A built-in sound, or one of the map's. Without a pose it is not spatialised.
    virtual void play_sound(std::string_view name, const std::optional<Pose>& at) = 0;

    /// Shows a line of text for a few seconds.
    virtual void say(std::string_view text) = 0;

    /// Shows a line of text in the HUD's corner, until the next call or the next level.
    virtual void set_status(std::string_view text) = 0;

    // The whole of the game API, as docs/api.md has it. `object` is an actor, a sector, a door or
    // the like, as the API gave it; or nil for `lintel`, whose names may have dots, as in
    // "input.held". Where a script would get an error, these give nil or false.

    /// Calls a function or a method, and gives its first result.
    virtual Data call(const Data& object, std::string_view name,
                      const std::vector<Data>& arguments) = 0;
    [[nodiscard]] virtual Data get(const Data& object, std::string_view name) const = 0;
    virtual bool set(const Data& object, std::string_view name, const Data& value) = 0;

    /// Why the last call was refused; empty if it was not.
    [[nodiscard]] virtual std::string refusal() const = 0;

protected:
    ~Game() = default;
};

/// What LINTEL_GAME exports.
struct GameModule {
    int version = 1;
    std::size_t state_size = 0;
    void (*start)(void* state) = nullptr;
    void (*tick)(void* state, Game& game) = nullptr;
};

} // namespace lintel

/// Makes a library a game module. `State` has `void tick(lintel::Game&)`, and is plain data: it is
/// kept, byte for byte, when the library is loaded again. Members that are added at its end start
/// from their defaults.
#define LINTEL_GAME(State)                                                                         \
    static_assert(std::is_trivially_copyable_v<State> &&                                           \
                      alignof(State) <= alignof(std::max_align_t),                                 \
                  "a game's state must be plain data: no strings, vectors or virtual functions");  \
    extern "C" [[gnu::visibility("default")]] const lintel::GameModule lintel_game_module {        \
        1, sizeof(State), [](void* state) { ::new (state) State{}; },                              \
            [](void* state, lintel::Game& game) { static_cast<State*>(state)->tick(game); }        \
    }
