// The game state: everything outside the world that changes during play, and the tick that advances
// it.
#pragma once

#include "audio/soundscape.hpp"
#include "level/level.hpp"
#include "sim/movers.hpp"

#include <deque>

namespace lintel {

/// What happened in one tick.
struct TickEvents {
    std::vector<Noise> noises;
    std::vector<std::string> fired; ///< The names of triggers.
    std::optional<Place> hit;       ///< Where the player's shot landed.
    std::optional<std::string> exit;
    bool restarts = false; ///< The player has died, and asks to restart.
};

enum class LoopSource { emitter, floor, ceiling, drone };

/// A Noise's `loop`, for one of the things that make a steady sound.
constexpr int loop_number(LoopSource kind, int index) {
    return 1 + 4 * index + number_of(kind);
}

/// A drone, an explosive or a pickup. It has no object once it is gone.
struct Prop : PropRule {
    Body body;                         ///< The rest is for drones.
    std::optional<Vec3> target_offset; ///< From its eye to where it last saw the player.
    bool sees_player = false;
    bool is_alert = false;
    int ticks_to_shot = 0;
    double sag = 0; ///< Its model's vertical lag after a step.

    [[nodiscard]] bool is_there() const { return object != ObjectId::none; }
};

/// A drone's shot.
struct Projectile {
    ParticleSource flight;
    ObjectId shooter{};
    int ticks_left = 0;
};

struct Explosion {
    Place place;
    double yaw = 0; ///< Orients its debris, so that it flies alike in twins.
    double size = 1;
    int ticks = 0;                    ///< It detonates at 0.
    ObjectId object = ObjectId::none; ///< What is about to explode.
    std::string_view marker; ///< The name of the marker that it is at, if a trigger set it off.
};

/// A light that fades. Once it is dark, the next flash reuses it.
struct Flash {
    LightIndex light{};
    int ticks_left = 0;
};

/// One end of the portal gun's pair.
struct GunPortal {
    std::optional<Mount> mount;
    ObjectId rim = ObjectId::none;
};

struct Weapons {
    int ticks_since_shot = ticks_per_second;
    int ticks_since_drawn = ticks_per_second;
    std::array<GunPortal, 2> ends; ///< Blue and orange.
    ShapedPortal pair;
};

/// What activated a trigger.
struct Activator {
    std::optional<std::size_t> drone; ///< An index in `props`; nothing for the player.
    SideIndex side = SideIndex::none;
    SectorIndex sector = SectorIndex::none;
};

struct Machinery {
    Movers movers;
    std::vector<bool> is_spent; ///< By trigger.
    std::multimap<int, std::pair<std::size_t, Activator>>
        delayed;                      ///< By the tick when each is due.
    std::map<SideIndex, int> pressed; ///< The tick when each switch resets.
    std::vector<double> damage;       ///< By sector.
    std::vector<FlickerRule> flickers;

    /// How often the markers of each name have been set off in this tick. Each makes one explosion,
    /// that many times as strong.
    std::map<std::string_view, int> detonations;
};

/// A line of text for the player.
struct HudMessage {
    std::string text;
    int ticks_left = 0;
};

struct GameState {
    /// The level must outlive it, and not have been played.
    GameState(LoadedLevel& played, Player initial_player);

    LoadedLevel& level;
    World& world;
    const MapLogic& logic;

    int ticks = 0;
    Player player;
    Tick last_tick;
    bool was_teleported = false; ///< In this tick.
    int ticks_since_hurt = ticks_per_second;
    TickEvents events;
    HudMessage hud_message;
    std::string status; ///< A game module's line on the HUD.

    std::deque<Prop> props;
    std::vector<Projectile> projectiles;
    std::vector<Explosion> explosions;
    std::vector<Flash> flashes;
    Weapons weapons;
    Machinery machinery;

    const CameraPath* shot = nullptr; ///< The camera path that a trigger has cut to.
    int shot_start = 0;

    void say(std::string text);
    void sound(std::string name, const Place& place = {}, double volume = 1) {
        events.noises.push_back({std::move(name), place, volume});
    }
    void hurt(double damage);
};

/// Advances the whole game by one tick.
const Tick& advance(GameState& play, const Input& input);

} // namespace lintel
