// Actors: whatever a game's scripts bring to life. The engine knows their bodies, looks and health,
// and nothing of what they are.
#pragma once

#include "sim/body.hpp"
#include "world/things.hpp"

#include <bitset>

namespace lintel {

constexpr std::size_t max_actors = 100'000;

/// The fastest that an actor goes, in its own units a second.
constexpr double max_actor_speed = 20'000;

/// The functions of an actor that the engine calls.
enum class Callback : std::uint8_t {
    start,
    tick,
    touch,
    use,
    hurt,
    die,
    enter,
    leave,
    hear,
    hit,
    blocked,
    finished,
    crushed
};
constexpr std::array<const char*, 13> callback_names{
    "start", "tick", "touch", "use",     "hurt",     "die",    "enter",
    "leave", "hear", "hit",   "blocked", "finished", "crushed"};

/// A clip or a sprite's state that a script has started. Until then, looks go by the world's clock.
struct Animation {
    std::string name;
    double time = 0;
    double speed = 1;
    bool loops = true;
    bool has_finished = false;
    double fade_rate = 0; ///< The weight that the clip before it loses in a second.
};

/// The leg of a way that an actor is walking. Its points are in the actor's unrolled coordinates.
struct Course {
    ActorId target = ActorId::none;
    int target_jumps = 0;
    Place goal; ///< If there is no target.
    int expires = 0;
    bool has_way = false;
    Vec2 end;
    double rest = 0; ///< The length of the way past that, in its own units.
    /// If the leg ends at the target, and so follows it: to the target's unrolled coordinates.
    std::optional<Transform> to_target;
    int sidesteps = 0; ///< The ticks for which it still goes round what is in its way.
};

struct Actor {
    ActorId id{};
    ObjectId object = ObjectId::none;
    std::bitset<callback_names.size()> callbacks;
    bool is_removed = false;
    bool is_asleep = false;  ///< Its `tick` is not called.
    bool is_resting = false; ///< On a floor, so that it needs no physics until something changes.
    bool is_dead = false;
    bool is_walking = false; ///< Its velocity is from this tick's chase, and for this tick alone.
    bool is_blocked = false; ///< Another actor, and not its target, held up its last step.
    const ActorKind* kind = nullptr;
    Body body; ///< The player's is in the Player.
    ActorTraits traits;
    ColliderShape shape;
    double spin = 0;  ///< Degrees of yaw a second.
    double sag = 0;   ///< How far its look lags behind it after a step.
    double pitch = 0; ///< Of its mesh, as is the roll.
    double roll = 0;

    /// From its unrolled coordinates to its sector's: every portal that it has passed. A point that
    /// is kept in the former stays right, however many more it passes.
    Transform travel;
    int jumps = 0; ///< How often it has been teleported.
    Vec3 motion;   ///< In the tick `moved_at`, as is the turn.
    double turn = 0;
    int moved_at = -1;

    Course course;
    Place beacon; ///< Where those who chase it think that it is.
    int beacon_expires = 0;

    std::optional<Animation> animation;
    std::optional<double> health; ///< The player's is in the Player.
    ActorId carrier = ActorId::none;
    ActorId load = ActorId::none; ///< What it carries.
    double carried_size = 1;      ///< Its size over its carrier's.
    ActorId ignored = ActorId::none;
    int thing = -1; ///< The map's thing that it is, or is a copy of.
    std::string fires;
    std::string tag;

    [[nodiscard]] bool is_player() const { return id == ActorId::player; }
    [[nodiscard]] bool has(Callback callback) const { return callbacks[slot(callback)]; }
};

/// A level's actors, in the order that they were made. Each keeps its address.
class Actors {
public:
    /// Its id must be higher than any so far.
    Actor& add(Actor actor);

    /// Null if it has been removed.
    [[nodiscard]] Actor* find(ActorId id) const;

    /// Those that have been removed stay until the next purge().
    [[nodiscard]] std::size_t size() const { return all_.size(); }
    [[nodiscard]] Actor& operator[](std::size_t position) const { return *all_[position]; }

    /// Visits those that there are now. `visit` may add and remove actors.
    template <class Visit>
    void for_each(const Visit& visit) const {
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t i = 0, count = all_.size(); i < count; ++i) {
            if (!all_[i]->is_removed) {
                visit(*all_[i]);
            }
        }
    }

    void remove(Actor& actor);
    void purge();

private:
    std::vector<std::unique_ptr<Actor>> all_;
    std::vector<ActorId> ids_;
    bool has_removed_ = false;
};

} // namespace lintel
