// Plays under Doom's rules: it shoots the monsters that it sees, and otherwise follows a route or
// wanders.
#pragma once

#include "campaign/replay.hpp"
#include "core/hash.hpp"
#include "game/game_state.hpp"

namespace lintel::test {

class DoomBot {
public:
    /// The route is points in plan, in a map without portals. A point that is given twice is a
    /// switch. With no route it wanders.
    explicit DoomBot(int seed, std::vector<Vec2> route = {})
        : random_(static_cast<std::uint64_t>(seed)), route_(std::move(route)) {}

    /// What to do for the next few ticks.
    ReplayStep decide(GameState& play);

private:
    void fight(const GameState& play, const Bearing& enemy, Input& input);
    void follow_route(const GameState& play, Input& input);
    bool collect(GameState& play, Input& input);
    void mark_way_back(Vec2 here);
    void wander(Input& input);

    Random random_;
    std::vector<Vec2> route_;
    std::map<ActorId, int> steps_spent_on_;
    std::size_t next_ = 0;
    Vec2 last_place_;
    int steps_stuck_ = 0;
    double dodge_ = 1;
};

} // namespace lintel::test
