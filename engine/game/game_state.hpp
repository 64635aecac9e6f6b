// The game state: everything outside the world that changes during play, and the tick that advances
// it.
#pragma once

#include "audio/music.hpp"
#include "audio/soundscape.hpp"
#include "game/script.hpp"
#include "level/level.hpp"
#include "sim/movers.hpp"
#include "sim/pathfinder.hpp"
#include "ui/overlay.hpp"
#include "world/portal_groups.hpp"

namespace lintel {

/// What happened in one tick.
struct TickEvents {
    std::vector<Noise> noises;
    std::vector<std::string> fired; ///< The names of triggers.
    std::optional<Place> hit;       ///< Where the player's shot landed.
    std::optional<std::string> exit;
    bool restarts = false;
    bool is_checkpoint = false;
    std::map<std::string, Data> log;
    std::vector<std::string> printed;
};

enum class SoundSource { emitter, floor, ceiling, script };

/// A Noise's `number`.
constexpr int sound_number(SoundSource source, int index) {
    return 1 + 4 * (index % (1 << 28)) + number_of(source);
}

constexpr std::size_t max_added_lights = 1024;
constexpr Range sound_pitch_range{0.125, 8};
constexpr Range view_model_range{-1024, 1024};

/// A sound that a script has started, and may change.
struct LiveSound {
    std::string name;
    Place place;
    ActorId actor = ActorId::none; ///< It follows this one.
    double volume = 1;
    double pitch = 1;
    bool loops = false;
    double seconds_left = 0; ///< At pitch 1.
    bool has_started = false;
};

/// A shaped portal that a script has opened.
struct OpenPortal {
    std::string shape;
    Vec2 size;
    std::array<Mount, 2> ends;
    bool is_one_way = false;
    ShapedPortal made;
};

/// What activated a trigger.
struct Activator {
    ActorId actor = ActorId::player;
    SideIndex side = SideIndex::none;
    SectorIndex sector = SectorIndex::none;
};

/// A sector that has taken the look of another's floor or ceiling.
struct FlatChange {
    SectorIndex sector{};
    SectorIndex model{};
    FlatSide flat{};
    DamageChange damage{};
};

struct LightFade {
    double from = 0;
    double to = 0;
    int start = 0; ///< A tick.
    int ticks = 1;
};

/// A thing that a trigger slides or turns.
struct ThingMover {
    Mover mover; ///< In the actor's own units, or in degrees.
    Vec3 way;    ///< A unit vector in the actor's unrolled coordinates; zero for a turn.
};

struct Machinery {
    Movers movers;
    std::vector<bool> is_spent; ///< By trigger.
    std::multimap<int, std::pair<std::size_t, Activator>>
        delayed;                      ///< By the tick when each is due.
    std::map<SideIndex, int> pressed; ///< The tick when each switch resets.
    std::vector<FloorDamage> damage;  ///< By sector.
    std::vector<FlickerRule> flickers;

    std::map<SectorIndex, LightFade> fades;
    std::map<std::pair<ActorId, TriggerAction>, ThingMover> thing_movers;
    std::set<std::string, std::less<>> on_even_turn; ///< Names whose next firing is an even one.
    std::vector<FlatChange> flat_changes;            ///< In order.

    /// How often the markers of each name have been set off in this tick. Each makes one explosion,
    /// that many times as strong.
    std::vector<std::pair<std::string, int>> detonations;
};

/// A line of text for the player.
struct HudMessage {
    std::string text;
    int ticks_left = 0;
};

/// What the player holds. It is seen in the first person only.
struct ViewModel {
    ModelIndex model = ModelIndex::none;
    ClipIndex clip = ClipIndex::none;
    double time = 0;
    Vec3 offset; ///< From the eye: ahead, left and up.
    double yaw = 0;
    double pitch = 0;
};

/// A camera that a trigger or a script has chosen, in place of the player's choice.
struct CameraCue {
    std::string path; ///< One of the map's.
    int start = 0;    ///< The tick when that began.
    std::optional<Viewpoint> fixed;
    std::optional<Rig> rig;
    std::optional<double> fov;
};

/// A menu or a line of dialogue. The level stands still until one of its items is chosen.
struct GameMenu {
    bool is_dialogue = false;
    std::string title;
    std::string text;
    std::vector<std::string> items;
    int serial = 0; ///< Tells it from the one before.
};

/// What is kept only to save work, or for one tick. No saved game has it.
struct GameScratch {
    /// With the tick when each was last brought up to date.
    std::map<Walker, std::pair<int, std::unique_ptr<Pathfinder>>> pathfinders;

    /// What can be seen from a place, by which all who look for one actor share a flood.
    struct Outlook {
        Place from;
        double radius = 0;
        std::uint64_t revision = 0;
        std::vector<SectorImage> images;
    };
    std::vector<Outlook> outlooks;

    std::optional<PortalGroups> portal_groups;
    std::vector<int> grouped_portals; ///< The handles of those that were open when it was made.

    std::uint64_t woken_revision = 0; ///< The world's, when resting actors were last woken.
    std::vector<ActorId> moved;       ///< In this tick.

    /// Objects that are shown between two ticks, and where they really are.
    struct Displaced {
        ObjectId object{};
        Place place;
        double yaw = 0;
        double scale = 1;
    };
    std::vector<Displaced> displaced;
};

struct GameState {
    /// The level must outlive it, and not have been played. It has the map's actors, but no script
    /// yet.
    GameState(LoadedLevel& played, Player initial_player);
    ~GameState();
    GameState(const GameState&) = delete;
    GameState& operator=(const GameState&) = delete;

    LoadedLevel& level;
    World& world;
    const MapLogic& logic;
    const Definitions& definitions;
    std::unique_ptr<Script> script;

    int ticks = 0;
    Player player;
    Input input; ///< Of this tick, as far as the player may act. Player::last_input has all of it.
    Input earlier_input; ///< Of the tick before.
    Tick last_tick;
    bool was_teleported = false; ///< In this tick.
    bool has_advanced = false;
    TickEvents events;

    Actors actors;
    int next_actor = 0;
    int first_spawned = 0;      ///< The id after those of the player and the map's things.
    std::set<ActorId> touching; ///< Those that may touch another, though they stand still.
    Machinery machinery;

    int next_handle = 1; ///< For the sounds, lights and portals of scripts.
    std::map<int, LiveSound> sounds;
    std::map<int, LightIndex> added_lights;
    std::map<int, OpenPortal> portals;
    std::set<SideIndex> rejoined; ///< Sides that a script has connected or disconnected.
    MusicCue music;

    HudMessage hud_message;
    std::string status; ///< A line in the HUD's corner.
    std::vector<OverlayShape> overlay;
    std::optional<GameMenu> menu;
    ViewModel view_model;
    ViewModel earlier_view_model;
    CameraCue camera;
    int extra_light = 0;    ///< As a Scene's.
    bool is_paused = false; ///< By a script.

    GameScratch scratch;

    [[nodiscard]] bool stands_still() const { return is_paused || menu; }

    void say(std::string text);
    void sound(std::string name, const Place& place = {}, double volume = 1) {
        events.noises.push_back({std::move(name), place, volume});
    }

    [[nodiscard]] Actor& player_actor() const { return actors[0]; }
    Body& body_of(Actor& actor) { return actor.is_player() ? player.body : actor.body; }
    [[nodiscard]] const Body& body_of(const Actor& actor) const {
        return actor.is_player() ? player.body : actor.body;
    }
};

/// Starts the map's actors, which the script must have adopted, and raises "start". `reason` is
/// "new", "exit", "restart" or "reload".
void start_level(GameState& play, std::string_view reason);

/// Has the scripts draw the overlay.
void redraw_overlay(GameState& play);

/// Whether a camera path or a fixed camera is showing.
bool is_in_cutscene(const GameState& play);

/// Advances the whole game by one tick.
const Tick& advance(GameState& play, const Input& input);

} // namespace lintel
