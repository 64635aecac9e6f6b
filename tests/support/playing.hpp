// A level being played.
#pragma once

#include "campaign/campaign.hpp"
#include "support/files.hpp"
#include "support/twin.hpp"

namespace lintel::test {

// As the manual gives the standard rules.
constexpr int ticks_between_shots = 15;
constexpr int ticks_to_draw = 14;
constexpr double bolt_damage = 8;
constexpr double blast_radius = 176;
constexpr double blast_damage = 90;
constexpr Vec2 gun_portal_size{64, 96};

/// Loads and starts the scripts of a game that has just been made.
void start_playing(GameState& play);

/// Where a shot would go.
Trace line_of_fire(const World& world, const Viewpoint& eye);

/// A script's error fails the test.
struct Playing {
    Playing(LoadedLevel loaded, const Player& initial_player)
        : level(std::move(loaded)), play(level, initial_player) {
        start_playing(play);
    }
    Playing(const Map& map, Vec2 at, double yaw = 0)
        : level(level_of(map)), play(level, player_at(level, at, yaw)) {
        start_playing(play);
    }
    Playing(LoadedLevel loaded, Vec2 at)
        : level(std::move(loaded)), play(level, player_at(level, at)) {
        start_playing(play);
    }
    explicit Playing(LoadedLevel loaded)
        : level(std::move(loaded)), play(level, player_at(level, StartRequest{})) {
        start_playing(play);
    }
    Playing(const Playing&) = delete;
    Playing& operator=(const Playing&) = delete;
    ~Playing() = default;

    LoadedLevel level;
    GameState play;
    CameraDirector director;
    CameraName camera = "first";
    World& world = level.world;
    Player& player = play.player;

    /// Gives where the feet are afterward.
    Vec3 run(int ticks, const Input& input = {});

    /// One tick with the input, and one without.
    void tap(const Input& input);

    /// Those of a kind, in order.
    [[nodiscard]] std::vector<Actor*> actors(std::string_view kind) const;

    /// The first of a kind, which must be there.
    [[nodiscard]] Actor& actor(std::string_view kind) const;

    /// A field or a property, as a script has it.
    [[nodiscard]] Data field(const Actor& actor, std::string_view name) const;

    /// What `lintel.state` has under the name.
    [[nodiscard]] Data state(const std::string& name) const;

    /// Where the portal gun's "blue" or "orange" end is, a quarter of a unit out from its wall.
    [[nodiscard]] std::optional<Vec3> gun_end(std::string_view color) const;

    void explode(const Pose& at);

    [[nodiscard]] Framing framing() const;
    Scene scene(bool shows_weapon = false);

    [[nodiscard]] const Sector& sector(int id) const {
        return world.sector(world.find(SectorId{id}));
    }
};

/// The same game, in a map and in its twin.
struct TwinGames {
    TwinGames(const Map& map, Random& random, Vec2 at, double yaw = 0,
              Half half = Half::every_other, Resizing resizing = Resizing::sometimes)
        : twins(make_twins({map, {}}, random, {}, half, resizing)),
          whole(twins.whole, player_at(twins.whole, at, yaw)),
          cut(twins.cut, twins.in_cut(whole.player)) {}

    TwinGames(const MapSource& source, Random& random, Vec2 at, double yaw = 0,
              Resizing resizing = Resizing::sometimes)
        : TwinGames(make_twins(source, random, {}, Half::every_other, resizing),
                    {.at = at, .yaw = yaw}) {}

    TwinGames(Twins given, const StartRequest& start)
        : twins(std::move(given)), whole(twins.whole, player_at(twins.whole, start)),
          cut(twins.cut, twins.in_cut(whole.player)) {}

    Twins twins;
    Playing whole;
    Playing cut;

    void run(int ticks, const Input& input = {}) {
        whole.run(ticks, input);
        cut.run(ticks, input);
    }

    /// How far apart the two players are.
    [[nodiscard]] double gap() const {
        return twins.gap(whole.player.body.feet, cut.player.body.feet);
    }

    /// The share of the two cameras' pixels that differ.
    double unlikeness();
};

/// Runs both games, and requires that every actor keeps with its twin.
void run_alike(TwinGames& games, int ticks, const Input& input = {});

/// The map, with a script that stays on disk for as long as the tests run.
MapSource with_script(Map map, const std::string& script);

/// In a row from the west, each 256 square, and numbered from 1.
Sketch row_of_rooms(int count);

} // namespace lintel::test
