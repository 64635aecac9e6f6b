// Starts a level, or saves and restores it together with its chase camera.
#include "campaign/level_run.hpp"

#include "save/snapshot.hpp"
#include "script/lua_script.hpp"

namespace lintel {
namespace {

void describe_chase_camera(Archive archive, ChaseCamera& camera) {
    ChaseCamera::State state = camera.state();
    archive.field("camera_lag", state.lag);
    archive.field("camera_reach", state.reach, fraction_range);
    if (archive.is_reading()) {
        camera.restore(state);
    }
}

const WorldState& kept(const std::optional<WorldState>& fresh) {
    if (!fresh) {
        throw std::logic_error("no copy of the fresh world was kept");
    }
    return *fresh;
}

} // namespace

LevelRun::LevelRun(LoadedLevel loaded, const Player& player, bool keeps_fresh)
    : level(std::move(loaded)),
      fresh(keeps_fresh ? std::optional(level.world.state()) : std::nullopt), play(level, player) {
    attach_script(play);
}

void LevelRun::start(const Baggage& baggage, std::string_view reason) {
    play.player.health = baggage.health.value_or(play.player.health);
    play.player_actor().is_dead = !play.player.is_alive();
    if (!baggage.packed.is_nil() && !play.script->error()) {
        play.script->unpack(baggage.packed);
    }
    start_level(play, reason);
}

Data LevelRun::snapshot(const Report& report) {
    Data taken = take_snapshot(play, kept(fresh), report);
    describe_chase_camera(Archive::writing(taken, level), director.chase_camera);
    return taken;
}

void LevelRun::restore(const Data& snapshot, bool is_lenient) {
    restore_snapshot(play, snapshot, is_lenient);
    describe_chase_camera(Archive::reading(snapshot, level), director.chase_camera);
}

LoadedLevel LevelRun::lend_fresh_level() {
    World world = level.world;
    world.restore(kept(fresh));
    Lighting lighting(world, level.lighting.lightmap());
    return {level.name,          level.start, std::move(level.materials),
            std::move(world),    level.logic, level.bake,
            std::move(lighting), level.map,   level.choice};
}

} // namespace lintel
