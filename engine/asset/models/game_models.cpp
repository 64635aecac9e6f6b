// Builds the models of pickups, drones and explosive drums.
#include "asset/models/game_models.hpp"

#include "core/angle.hpp"
#include "map/map_script.hpp"

namespace lintel {
namespace {

/// What is added from now on bobs and turns, as a pickup does.
void hover(Workshop& shop, double height) {
    constexpr int keys = 12;
    constexpr double seconds = 3;
    Channel channel{shop.limb(0, {})};
    for (int key = 0; key <= keys; ++key) {
        const double time = seconds * key / keys;
        const double phase = 360.0 * key / keys;
        channel.turns.push_back({time, turn_about({0, 0, 1}, phase)});
        channel.positions.push_back({time, {0, 0, height + 1.5 * direction_of(phase).y}});
    }
    shop.model.clips.push_back({"hover", seconds, {channel}});
}

void make_portal_gun(Workshop& shop) {
    hover(shop, 22);
    add_portal_gun(shop, 2.4);
}

void make_drone(Workshop& shop) {
    shop.use(enamel);
    shop.lathe({{0, 2}, {5, 3}, {8.5, 6.5}, {10, 11}, {8.5, 15.5}, {5, 19}, {0, 20}}, 16);
    shop.use(black_metal);
    shop.lathe({{9, 9.6}, {10.6, 9.8}, {10.6, 12.2}, {9, 12.4}}, 16);
    shop.placement = lying({0, 0, 11});
    shop.lathe({{5, 6}, {5, 11}, {3.6, 11.5}, {0, 11}}, 12);
    for (const double side : {-6.5, 6.5}) {
        shop.placement = lying({0, side, 3});
        shop.lathe({{0, -3}, {1.9, -2}, {1.9, 6}, {1, 7}, {1, 12}, {0, 12}}, 8);
    }
    use_glowing(shop, "#ff3828");
    shop.placement = lying({0, 0, 11});
    shop.lathe({{3.2, 11.3}, {2.2, 12.3}, {0, 12.8}}, 12);

    shop.placement = {};
    Channel rotor{shop.limb(0, {})};
    for (int key = 0; key <= 4; ++key) {
        rotor.turns.push_back({key * 0.11, turn_about({0, 0, 1}, 90 * key)});
    }
    shop.model.clips.push_back({"fly", 0.44, {rotor}});
    use_plain(shop, gunmetal);
    shop.lathe({{1.2, 19}, {1.2, 23}, {0, 24}}, 6);
    shop.box({-13, -1.1, 22.2}, {13, 1.1, 22.7});
    shop.box({-1.1, -13, 22.2}, {1.1, 13, 22.7});
}

void make_drum(Workshop& shop) {
    shop.use("#b8342a");
    shop.lathe({{0, 0}, {12, 0}, {12, 36}, {11, 36}, {11, 35}, {0, 35}}, 16);
    shop.use("hazard", 64);
    shop.lathe({{12.15, 13}, {12.15, 23}}, 16);
    shop.use(black_metal);
    for (const double z : {0.0, 11.5, 23.0, 34.8}) {
        shop.lathe({{11.5, z}, {12.7, z}, {12.7, z + 1.5}, {11.5, z + 1.5}}, 16);
    }
}

void make_medkit(Workshop& shop) {
    hover(shop, 14);
    shop.use(enamel);
    shop.box({-3.5, -9, 0}, {3.5, 9, 13});
    shop.use(gunmetal);
    shop.box({-0.7, -4, 13}, {0.7, 4, 15});
    use_glowing(shop, "#38d070");
    shop.box({-3.7, -1.5, 2}, {3.7, 1.5, 11});
    shop.box({-3.7, -4.5, 5}, {3.7, 4.5, 8});
}

template <std::size_t look>
void make_key(Workshop& shop) {
    hover(shop, 20);
    use_glowing(shop, format_color(key_looks[look].color));
    shop.placement = lying({0, 0, 17});
    shop.lathe({{2.8, -1}, {5.2, -1}, {5.2, 1}, {2.8, 1}, {2.8, -1}}, 12);
    shop.placement = {};
    shop.box({-0.9, -1, 0}, {0.9, 1, 12.5});
    shop.box({-0.9, 1, 0}, {0.9, 4.6, 2});
    shop.box({-0.9, 1, 4}, {0.9, 3.6, 6});
}

constexpr std::array designs_of_the_game{
    Design{"portal_gun", make_portal_gun},
    Design{"drone", make_drone},
    Design{"drum", make_drum},
    Design{"medkit", make_medkit},
    Design{"key_red", make_key<0>},
    Design{"key_blue", make_key<1>},
    Design{"key_green", make_key<2>},
    Design{"key_yellow", make_key<3>},
};

} // namespace

void add_portal_gun(Workshop& shop, double size) {
    const Affine axis = then(lying({0, 0, 2.6}), {{size, 0, 0}, {0, size, 0}, {0, 0, size}});
    shop.placement = axis;
    use_plain(shop, enamel);
    shop.lathe({{0, -2.2}, {0.9, -2}, {1.5, -1.2}, {1.7, 0}, {1.6, 2.2}, {1.2, 3}, {0, 3}}, 16);
    shop.lathe({{0, 5.4}, {1.45, 5.4}, {1.5, 6.4}, {1.1, 7.6}, {0.7, 7.6}, {0, 7}}, 16);
    shop.use(black_metal);
    shop.lathe({{0.8, 3}, {0.8, 5.4}}, 10);
    shop.lathe({{1.5, 0.7}, {1.76, 0.7}, {1.74, 1.1}, {1.5, 1.1}}, 16);
    shop.box({1, -0.14, 2}, {1.75, 0.14, 8.6});
    shop.box({-1.75, -0.14, 2}, {-1, 0.14, 8.6});
    for (const auto& [color, at] : {std::pair{portal_blue, 3.4}, {portal_orange, 4.4}}) {
        use_glowing(shop, color);
        shop.lathe({{0.8, at}, {1.45, at + 0.1}, {1.45, at + 0.5}, {0.8, at + 0.6}}, 16);
    }
    shop.placement = {{size, 0, 0}, {0, size, 0}, {0, 0, size}};
    use_plain(shop, black_metal);
    shop.box({-0.9, -0.5, -2.2}, {0.8, 0.5, 1.2});
}

std::span<const Design> game_designs() {
    return designs_of_the_game;
}

} // namespace lintel
