// As a Campaign does, without its exits.
#include "support/playing.hpp"

#include "core/angle.hpp"
#include "script/lua_script.hpp"

namespace lintel::test {
namespace {

void require_no_failure(const GameState& play) {
    if (const std::optional<Message>& error = play.script->error()) {
        throw std::runtime_error(to_string(*error));
    }
}

} // namespace

void start_playing(GameState& play) {
    attach_script(play);
    start_level(play, "new");
    require_no_failure(play);
}

Trace line_of_fire(const World& world, const Viewpoint& eye) {
    return trace(world, eye.eye, direction_of(eye.yaw, eye.pitch) * (65536 * eye.size));
}

Vec3 Playing::run(int ticks, const Input& input) {
    for (int tick = 0; tick < ticks; ++tick) {
        advance(play, input);
        require_no_failure(play);
        director.follow(play, camera);
    }
    return player.body.feet.position;
}

void Playing::tap(const Input& input) {
    run(1, input);
    run(1);
}

std::vector<Actor*> Playing::actors(std::string_view kind) const {
    std::vector<Actor*> found;
    play.actors.for_each(
        [&](Actor& actor) { found.insert(found.end(), actor.kind->name == kind ? 1 : 0, &actor); });
    return found;
}

Actor& Playing::actor(std::string_view kind) const {
    return *actors(kind).at(0);
}

Data Playing::field(const Actor& actor, std::string_view name) const {
    return play.script->get(static_cast<ThingHandle>(number_of(actor.id) + 1), name);
}

Data Playing::state(const std::string& name) const {
    return play.script->get({}, "state." + name);
}

std::optional<Vec3> Playing::gun_end(std::string_view color) const {
    for (const Actor* const rim : actors("portal_rim")) {
        if (field(*rim, "mesh").text.ends_with(color)) {
            return rim->body.feet.position;
        }
    }
    return std::nullopt;
}

void Playing::explode(const Pose& at) {
    host_game(play, [&](Game& game) { REQUIRE(game.explode(at, 1)); });
}

Framing Playing::framing() const {
    return director.frame(play, camera, Projection{}.fov, viewpoint_of(player));
}

Scene Playing::scene(bool shows_weapon) {
    return director.stage(play, framing(), shows_weapon);
}

double TwinGames::unlikeness() {
    return difference(shoot(whole.scene(), 240, 150), shoot(cut.scene(), 240, 150));
}

void run_alike(TwinGames& games, int ticks, const Input& input) {
    for (int tick = 0; tick < ticks; ++tick) {
        games.run(1, input);
        REQUIRE(games.whole.play.actors.size() == games.cut.play.actors.size());
        for (std::size_t i = 0; i < games.whole.play.actors.size(); ++i) {
            INFO("tick ", games.whole.play.ticks, ", actor ", i);
            const auto feet_in = [i](Playing& game) {
                return game.play.body_of(game.play.actors[i]).feet;
            };
            REQUIRE(games.twins.gap(feet_in(games.whole), feet_in(games.cut)) < 0.01);
        }
    }
}

MapSource with_script(Map map, const std::string& script) {
    static const Folder folder;
    const std::filesystem::path home = folder / hash_of_bytes(script);
    std::filesystem::create_directories(home);
    put_file(home / "game.lua", script);
    map.script = "game.lua";
    return {std::move(map), {home, {}}};
}

Sketch row_of_rooms(int count) {
    Sketch sketch;
    for (int i = 0; i < count; ++i) {
        sketch.room({256.0 * i, 0}, {256.0 * (i + 1), 256});
    }
    return sketch;
}

} // namespace lintel::test
