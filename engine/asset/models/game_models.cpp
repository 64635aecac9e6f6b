// A held weapon has the middle of its grip at the origin, and a clip of one second for a shot.
#include "asset/models/workshop.hpp"

#include "core/angle.hpp"
#include "map/map_script.hpp"

namespace lintel {
namespace {

constexpr std::string_view gunmetal = "#5a6270";
constexpr std::string_view black_metal = "#2a2d34";
constexpr std::string_view enamel = "#e6e9ee";
constexpr std::string_view portal_blue = "#48b0ff";
constexpr std::string_view portal_orange = "#ff9a28";

/// Lays a lathe's axis along x.
constexpr Affine lying(Vec3 offset) {
    return {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, offset};
}

void use_glowing(Workshop& shop, std::string_view color) {
    shop.use(color);
    shop.style.glows = true;
}

void use_plain(Workshop& shop, std::string_view color) {
    shop.use(color);
    shop.style.glows = false;
}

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

/// A box that runs along x, with its upper edges cut off.
void chamfered(Workshop& shop, Range along, double half_width, Range heights, double cut) {
    const std::array<Vec2, 6> outline{{{-half_width, heights.low},
                                       {half_width, heights.low},
                                       {half_width, heights.high - cut},
                                       {half_width - cut, heights.high},
                                       {cut - half_width, heights.high},
                                       {-half_width, heights.high - cut}}};
    shop.placement = {{0, -1, 0}, {1, 0, 0}};
    shop.prism(outline, along);
    shop.placement = {};
}

void add_hand(Workshop& shop) {
    use_plain(shop, "#3c4352");
    shop.placement = {{1.3, 0, 0}, {0, 0.85, 0}, {0.2, 0, 1}, {-0.35, -0.1, 0}};
    shop.lathe({{0, -2}, {1.1, -1.8}, {1.45, -0.6}, {1.4, 0.5}, {0.9, 1.15}, {0, 1.2}}, 10);
    shop.placement = lying({-0.9, 0.85, 0.8}); // The thumb.
    shop.lathe({{0, 0}, {0.52, 0.3}, {0.42, 2.5}, {0, 2.9}}, 8);
    shop.placement = {{-0.4, 0, 0.92}, {-0.3, 0.95, -0.1}, {-0.88, -0.3, -0.38}, {-1, -0.2, -0.7}};
    shop.lathe({{1.1, 0}, {1.2, 1.8}}, 10);
    shop.use("#e08a30");
    shop.lathe({{0, 1.6}, {1.6, 1.7}, {1.75, 2.4}, {1.6, 2.7}, {2.2, 11}, {0, 11}}, 10);
    shop.placement = {};
}

void add_muzzle_flash(Workshop& shop, Clip& clip, Vec3 muzzle) {
    Channel flash{shop.limb(0, muzzle)};
    constexpr Vec3 gone{1e-3, 1e-3, 1e-3};
    flash.scales = {{0, {1, 1, 1}}, {0.1, {1.25, 1.2, 1.2}}, {0.2, gone}, {1, gone}};
    clip.channels.push_back(flash);
    use_glowing(shop, "#fff4c8");
    shop.placement = lying(muzzle);
    shop.lathe({{0, 0}, {1.35, 1.1}, {0, 5}}, 7);
    use_glowing(shop, "#ffb040");
    shop.style.is_two_sided = true;
    for (int spike = 0; spike < 7; ++spike) {
        const double angle = 360.0 * spike / 7;
        shop.face({with_z(direction_of(angle - 40) * 0.9, 1.2),
                   with_z(direction_of(angle) * (spike % 2 == 0 ? 3.6 : 2.6), 2.4),
                   with_z(direction_of(angle + 40) * 0.9, 1.2)});
    }
}

void make_held_handgun(Workshop& shop) {
    Clip fire{"fire", 1};
    add_hand(shop);
    shop.use(black_metal);
    shop.prism(std::array<Vec2, 4>{{{-1.4, -2.4}, {0.6, -2.4}, {1.2, 1.3}, {-0.7, 1.3}}},
               {-0.55, 0.55});
    shop.box({-1.3, -0.58, 1.2}, {5.6, 0.58, 1.9});
    shop.box({1, -0.2, 0}, {2.9, 0.2, 0.2});
    shop.box({2.7, -0.2, 0}, {2.9, 0.2, 1.2});
    shop.placement = lying({0, 0, 2.45});
    shop.lathe({{0.38, 2}, {0.38, 6.5}, {0, 6.5}}, 10);
    shop.placement = {};

    Channel slide{shop.limb(0, {})};
    slide.positions = {{0, {-1.5, 0, 0}}, {0.12, {-1.7, 0, 0}}, {0.42, {}}, {1, {}}};
    fire.channels.push_back(slide);
    shop.use("#a9b1bd");
    chamfered(shop, {-1.2, 6.3}, 0.62, {1.9, 3.1}, 0.28);
    shop.use(gunmetal);
    for (int groove = 0; groove < 5; ++groove) {
        shop.box({-0.9 + 0.32 * groove, -0.64, 2}, {-0.76 + 0.32 * groove, 0.64, 2.8});
    }
    shop.box({1.9, -0.3, 2.8}, {3.3, 0.3, 3.12});
    shop.use(black_metal);
    shop.box({-1.22, -0.4, 2}, {-1.2, 0.4, 2.85});
    shop.box({-1.1, -0.42, 3.1}, {-0.7, -0.13, 3.42});
    shop.box({-1.1, 0.13, 3.1}, {-0.7, 0.42, 3.42});
    use_glowing(shop, "#7dffc0");
    shop.box({5.7, -0.09, 3.1}, {6.1, 0.09, 3.42});
    add_muzzle_flash(shop, fire, {6.5, 0, 2.45});
    shop.model.clips = {std::move(fire)};
}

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

void make_held_portal_gun(Workshop& shop) {
    add_hand(shop);
    add_portal_gun(shop, 1);
}

void make_portal_gun(Workshop& shop) {
    hover(shop, 22);
    add_portal_gun(shop, 2.4);
}

/// It faces +x. The pane fills a portal that has no partner yet.
void add_oval(Workshop& shop, std::string_view color, bool has_pane) {
    constexpr int sides = 48;
    const Vec2 half = gun_portal_size / 2;
    shop.placement = {{0, half.x, 0}, {0, 0, half.y}, {1, 0, 0}, {0, 0, half.y}};
    use_glowing(shop, color);
    shop.lathe({{1.04, 0}, {0.975, 0}}, sides);
    use_glowing(shop, color == portal_blue ? "#d8f0ff" : "#fff0c0");
    shop.lathe({{0.975, 0}, {0.955, 0}}, sides);
    if (has_pane) {
        use_glowing(shop, color == portal_blue ? "#14407a" : "#7a3a0c");
        shop.lathe({{0.955, 0}, {0, 0}}, sides);
    }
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
    Design{"held_handgun", make_held_handgun},
    Design{"held_portal_gun", make_held_portal_gun},
    Design{"portal_gun", make_portal_gun},
    Design{"rim_blue", [](Workshop& shop) { add_oval(shop, portal_blue, false); }},
    Design{"rim_orange", [](Workshop& shop) { add_oval(shop, portal_orange, false); }},
    Design{"pane_blue", [](Workshop& shop) { add_oval(shop, portal_blue, true); }},
    Design{"pane_orange", [](Workshop& shop) { add_oval(shop, portal_orange, true); }},
    Design{"drone", make_drone},
    Design{"drum", make_drum},
    Design{"medkit", make_medkit},
    Design{"key_red", make_key<0>},
    Design{"key_blue", make_key<1>},
    Design{"key_green", make_key<2>},
    Design{"key_yellow", make_key<3>},
};

} // namespace

std::span<const Design> game_designs() {
    return designs_of_the_game;
}

} // namespace lintel
