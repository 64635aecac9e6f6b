// Walks a camera, casts a ray and plays a game, in a map from memory. Later releases must build and
// run it unchanged.
#include <lintel/simulation.hpp>

#include <cmath>
#include <iostream>

namespace {

constexpr std::string_view corridor = R"(format = 1
start = { at = [32, 64] }
vertices = { 1 = [0, 0], 2 = [256, 0], 3 = [256, 128], 4 = [0, 128], 5 = [1000, 0], 6 = [1064, 0], 7 = [1064, 256], 8 = [1000, 256] }
portal = [{ a = { sector = 1, wall = [2, 3] }, b = { sector = 2, wall = [6, 5] }, scale = true }]
[[sector]]
id = 1
outline = [1, 2, 3, 4]
floor = { z = 0, material = "tile" }
ceiling = { z = 128, material = "tile" }
material = "brick"
[[sector]]
id = 2
outline = [5, 6, 7, 8]
floor = { z = 0, material = "tile" }
ceiling = { z = 128, material = "tile" }
material = "brick"
)";

bool expect(bool is_so, const char* claim) {
    if (!is_so) {
        std::cerr << "It is not so that " << claim << ".\n";
    }
    return is_so;
}

bool is_near(double a, double b) {
    return std::abs(a - b) < 0.01;
}

bool walks(const lintel::Level& level, lintel::Renderer& renderer, const lintel::Frame& frame) {
    lintel::Camera astray = level.start();
    astray.x += 300;
    const lintel::Moved moved = level.move(level.start(), 324, 0).value_or(lintel::Moved{});
    const lintel::Ray ray = level.cast(level.start(), 5000).value_or(lintel::Ray{});
    return expect(!renderer.draw(level, astray, frame) &&
                      renderer.refusal().find("not in sector 1") != std::string::npos,
                  "a refusal has its cause") &&
           expect(moved.camera.sector == 2 && is_near(moved.camera.y, 50) &&
                      is_near(moved.camera.yaw, 90) && is_near(moved.scale, 0.5) &&
                      !moved.is_blocked,
                  "a camera crosses a portal") &&
           expect(renderer.draw(level, moved.camera, frame) && renderer.refusal().empty(),
                  "it can be drawn there") &&
           expect(level.move(level.start(), -100, 0).value_or(moved).is_blocked,
                  "a wall stops it") &&
           expect(ray.is_blocked && ray.portals == 1 && is_near(ray.distance, 224 + 512) &&
                      is_near(ray.normal[1], -1),
                  "a ray meets the far wall");
}

bool plays(const lintel::Level& level, lintel::Renderer& renderer, const lintel::Frame& frame) {
    std::vector<lintel::Message> messages;
    lintel::Simulation game(level);
    const std::string saved = game.save(messages).value_or("");
    for (int tick = 0; tick < 60; ++tick) {
        game.step({.forward = 1}, messages);
    }
    double size = 0;
    game.access([&](lintel::Game& api) { size = api.get({}, "player.size").number; });
    return expect(game.camera().sector == 2 && is_near(size, 0.5) && renderer.draw(game, frame),
                  "the player walks through") &&
           expect(game.load(saved, messages) && game.camera().x == 32 && messages.empty(),
                  "a saved game loads") &&
           expect(!game.step({.forward = 2}, messages) && !game.load("junk", messages) &&
                      messages.size() == 2,
                  "bad input is refused");
}

} // namespace

int main() {
    std::vector<lintel::Message> messages;
    const auto level = lintel::Level::parse(corridor, messages);
    for (const lintel::Message& message : messages) {
        std::cerr << to_string(message) << '\n';
    }
    std::vector<std::uint32_t> pixels(std::size_t{64} * 64);
    lintel::Renderer renderer;
    return level && walks(*level, renderer, {64, 64, pixels}) &&
                   plays(*level, renderer, {64, 64, pixels})
               ? 0
               : 1;
}
