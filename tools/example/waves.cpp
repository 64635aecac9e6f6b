// A game module: ever larger waves of drones, from the map's markers called "nest".
//
//   lintel play maps/sentries.sectors --game build/release/lib/waves.so
#include <lintel/game.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <string>

namespace {

struct Waves {
    std::array<lintel::ThingHandle, 16> drones{};
    int wave = 0;
    int ticks_to_wave = 0;
    int best = 0;

    void tick(lintel::Game& game) {
        if (game.ticks() == 1) { // A new level, or another try.
            *this = {.ticks_to_wave = 180, .best = best};
        }
        const auto left = std::ranges::count_if(
            drones, [&](lintel::ThingHandle drone) { return game.pose_of(drone).has_value(); });
        if (left == 0 && --ticks_to_wave <= 0) {
            send_wave(game);
        }
        game.set_status("Wave " + std::to_string(wave) + ": " + std::to_string(left) +
                        " left. Best: " + std::to_string(best));
    }

    void send_wave(lintel::Game& game) {
        best = std::max(best, wave++);
        ticks_to_wave = 180;
        for (int i = 0; i < wave && i < std::ssize(drones); ++i) {
            if (const auto nest = game.marker("nest", i)) {
                drones.at(static_cast<std::size_t>(i)) = game.spawn("drone", *nest);
            }
        }
        game.set_health(game.health() + 25);
        game.play_sound("alert", {});
        game.say("Wave " + std::to_string(wave));
    }
};

} // namespace

LINTEL_GAME(Waves);
