// A level being played: all that changes, besides its world, and a tick of it.
#pragma once

#include "audio/soundscape.hpp"
#include "game/level.hpp"
#include "sim/movers.hpp"

#include <deque>

namespace lintel {

/// What happened in one tick.
struct News {
    std::vector<Noise> noises;
    std::vector<std::string> fired; ///< The names of triggers.
    std::optional<Place> hit;       ///< By the player's shot.
    std::optional<std::string> exit;
    bool restarts = false; ///< The player has died, and asks for another go.
};

enum class Looper { emitter, floor, ceiling, drone };

/// A Noise's `loop`, for one of the things that make a steady sound.
constexpr int loop_number(Looper kind, int index) {
    return 1 + 4 * index + number_of(kind);
}

/// A drone, an explosive or a pickup. It has no object once it is gone.
struct Prop : PropRule {
    Body body;                  ///< The rest is for drones.
    std::optional<Vec3> quarry; ///< From its eye to where it last saw the player.
    bool sees_player = false;
    bool is_alert = false;
    int ticks_to_shot = 0;
    double sag = 0; ///< How far it trails a step.

    [[nodiscard]] bool is_there() const { return object != ObjectIndex::none; }
};

/// A drone's shot.
struct Bolt {
    Nozzle flight;
    ObjectIndex shooter{};
    int ticks_left = 0;
};

struct Blast {
    Place place;
    double yaw = 0; ///< Orients its debris, so that twins' fly alike.
    double size = 1;
    int ticks = 0;                          ///< It goes off at 0.
    ObjectIndex object = ObjectIndex::none; ///< What is about to explode, and then the fireball.
    std::string_view marker; ///< The name of the marker that it is at, if a trigger set it off.
};

/// A light that fades. When it is dark, the next flash takes it over.
struct Flash {
    LightIndex light{};
    int ticks_left = 0;
};

/// One end of the portal gun's pair.
struct GunPortal {
    std::optional<Mount> mount;
    ObjectIndex rim = ObjectIndex::none;
};

struct Armoury {
    int ticks_since_shot = ticks_per_second;
    int ticks_since_drawn = ticks_per_second;
    std::array<GunPortal, 2> ends; ///< Blue and orange.
    ShapedPortal pair;
};

/// What set a trigger off.
struct Cause {
    std::optional<std::size_t> drone; ///< Among the props; or else it was the player.
    SideIndex side = SideIndex::none;
    SectorIndex sector = SectorIndex::none;
};

struct Machinery {
    Movers movers;
    std::vector<bool> is_spent;                                ///< By trigger.
    std::multimap<int, std::pair<std::size_t, Cause>> delayed; ///< By the tick when each is due.
    std::map<SideIndex, int> pressed;                          ///< The tick when each springs back.
    std::vector<double> damage;                                ///< By sector.
    std::vector<GlimmerRule> glimmers;

    /// How often the markers of each name have been set off in this tick. Each makes one explosion,
    /// that many times as strong.
    std::map<std::string_view, int> detonations;
};

/// A line of text for the player.
struct Saying {
    std::string text;
    int ticks_left = 0;
};

struct Play {
    /// The level must outlive it, and not have been played.
    Play(LoadedLevel& played, Player newcomer);

    LoadedLevel& level;
    World& world;
    const Script& script;

    int ticks = 0;
    Player player;
    Tick last_tick;
    bool was_carried_off = false; ///< By a teleport, in this tick.
    int ticks_since_hurt = ticks_per_second;
    News news;
    Saying saying;
    std::string status; ///< A game module's line on the HUD.

    std::deque<Prop> props;
    std::vector<Bolt> bolts;
    std::vector<Blast> blasts;
    std::vector<Flash> flashes;
    Armoury armoury;
    Machinery machinery;

    const CameraPath* shot = nullptr; ///< That a trigger has cut to.
    int shot_start = 0;

    void say(std::string text);
    void sound(std::string name, const Place& place = {}, double volume = 1) {
        news.noises.push_back({std::move(name), place, volume});
    }
    void hurt(double damage);
};

/// One tick of everything.
const Tick& advance(Play& play, const Input& input);

} // namespace lintel
