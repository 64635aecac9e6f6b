// As a Campaign does, without its exits.
#include "support/playing.hpp"

namespace lintel::test {

Vec3 Playing::run(int ticks, const Input& input) {
    for (int tick = 0; tick < ticks; ++tick) {
        advance(play, input);
        director.follow(play, camera);
    }
    return player.body.feet.position;
}

void Playing::tap(const Input& input) {
    run(1, input);
    run(1);
}

Framing Playing::framing() const {
    return director.frame(play, camera, Projection{}.fov, viewpoint_of(player));
}

Scene Playing::scene(bool shows_weapon) {
    return director.stage(play, play.level.lighting, framing(), shows_weapon);
}

double TwinGames::unlikeness() {
    return difference(shoot(whole.scene(), 240, 150), shoot(cut.scene(), 240, 150));
}

Sketch row_of_rooms(int count) {
    Sketch sketch;
    for (int i = 0; i < count; ++i) {
        sketch.room({256.0 * i, 0}, {256.0 * (i + 1), 256});
    }
    return sketch;
}

} // namespace lintel::test
