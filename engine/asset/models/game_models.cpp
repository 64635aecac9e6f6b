// Builds the models of pickups, drones and explosive drums.
#include "asset/models/game_models.hpp"

#include "core/angle.hpp"
#include "core/color.hpp"

namespace lintel {
namespace {

/// What is added from now on bobs and turns, as a pickup does.
void hover(ModelBuilder& builder, double height) {
    constexpr int keys = 12;
    constexpr double seconds = 3;
    Channel channel{builder.limb(0, {})};
    for (int key = 0; key <= keys; ++key) {
        const double time = seconds * key / keys;
        const double phase = 360.0 * key / keys;
        channel.turns.push_back({time, turn_about({0, 0, 1}, phase)});
        channel.positions.push_back({time, {0, 0, height + 1.5 * direction_of(phase).y}});
    }
    builder.model.clips.push_back({"hover", seconds, {channel}});
}

void make_portal_gun(ModelBuilder& builder) {
    hover(builder, 22);
    add_portal_gun(builder, 2.4);
}

void make_drone(ModelBuilder& builder) {
    builder.use(enamel);
    builder.lathe({{0, 2}, {5, 3}, {8.5, 6.5}, {10, 11}, {8.5, 15.5}, {5, 19}, {0, 20}}, 16);
    builder.use(black_metal);
    builder.lathe({{9, 9.6}, {10.6, 9.8}, {10.6, 12.2}, {9, 12.4}}, 16);
    builder.placement = lying({0, 0, 11});
    builder.lathe({{5, 6}, {5, 11}, {3.6, 11.5}, {0, 11}}, 12);
    for (const double side : {-6.5, 6.5}) {
        builder.placement = lying({0, side, 3});
        builder.lathe({{0, -3}, {1.9, -2}, {1.9, 6}, {1, 7}, {1, 12}, {0, 12}}, 8);
    }
    use_glowing(builder, "#ff3828");
    builder.placement = lying({0, 0, 11});
    builder.lathe({{3.2, 11.3}, {2.2, 12.3}, {0, 12.8}}, 12);

    builder.placement = {};
    Channel rotor{builder.limb(0, {})};
    for (int key = 0; key <= 4; ++key) {
        rotor.turns.push_back({key * 0.11, turn_about({0, 0, 1}, 90 * key)});
    }
    builder.model.clips.push_back({"fly", 0.44, {rotor}});
    use_plain(builder, gunmetal);
    builder.lathe({{1.2, 19}, {1.2, 23}, {0, 24}}, 6);
    builder.box({-13, -1.1, 22.2}, {13, 1.1, 22.7});
    builder.box({-1.1, -13, 22.2}, {1.1, 13, 22.7});
}

void make_drum(ModelBuilder& builder) {
    builder.use("#b8342a");
    builder.lathe({{0, 0}, {12, 0}, {12, 36}, {11, 36}, {11, 35}, {0, 35}}, 16);
    builder.use("hazard", 64);
    builder.lathe({{12.15, 13}, {12.15, 23}}, 16);
    builder.use(black_metal);
    for (const double z : {0.0, 11.5, 23.0, 34.8}) {
        builder.lathe({{11.5, z}, {12.7, z}, {12.7, z + 1.5}, {11.5, z + 1.5}}, 16);
    }
}

void make_medkit(ModelBuilder& builder) {
    hover(builder, 14);
    builder.use(enamel);
    builder.box({-3.5, -9, 0}, {3.5, 9, 13});
    builder.use(gunmetal);
    builder.box({-0.7, -4, 13}, {0.7, 4, 15});
    use_glowing(builder, "#38d070");
    builder.box({-3.7, -1.5, 2}, {3.7, 1.5, 11});
    builder.box({-3.7, -4.5, 5}, {3.7, 4.5, 8});
}

void make_shotgun(ModelBuilder& builder) {
    hover(builder, 20);
    builder.placement = {{1.6, 0, 0}, {0, 1.6, 0}, {0, 0, 1.6}, {-6, 0, 0}};
    add_shotgun(builder);
}

void make_shells(ModelBuilder& builder) {
    hover(builder, 14);
    for (const double side : {-4.2, 0.0, 4.2}) {
        builder.placement.offset = {0, side, 0};
        builder.use("#d8b048");
        builder.lathe({{0, 0}, {2.1, 0}, {2.1, 0.6}, {1.85, 0.6}, {1.85, 3}}, 10);
        builder.use("#c0342c");
        builder.lathe({{1.8, 3}, {1.8, 11}, {1.2, 11.4}, {0, 11}}, 10);
    }
}

void make_plate(ModelBuilder& builder) {
    Channel pad{builder.limb(0, {})};
    pad.positions = {{0, {}}, {0.15, {0, 0, -1.5}}};
    builder.model.clips = {{"up"}, {"down", 0.15, {pad}}};
    builder.use("#c8452f");
    builder.lathe({{21, 0}, {21, 2.4}, {19.5, 3}, {0, 3}}, 24);
    builder.style.joint = 0;
    builder.use(gunmetal);
    builder.lathe({{26, 0}, {25, 1.2}, {21, 1.2}}, 24);
}

template <Pixel color>
void make_key(ModelBuilder& builder) {
    hover(builder, 20);
    use_glowing(builder, format_color(color));
    builder.placement = lying({0, 0, 17});
    builder.lathe({{2.8, -1}, {5.2, -1}, {5.2, 1}, {2.8, 1}, {2.8, -1}}, 12);
    builder.placement = {};
    builder.box({-0.9, -1, 0}, {0.9, 1, 12.5});
    builder.box({-0.9, 1, 0}, {0.9, 4.6, 2});
    builder.box({-0.9, 1, 4}, {0.9, 3.6, 6});
}

constexpr std::array designs_of_the_game{
    Design{"portal_gun", make_portal_gun},
    Design{"drone", make_drone},
    Design{"drum", make_drum},
    Design{"medkit", make_medkit},
    Design{"key_red", make_key<0xf04838>},
    Design{"key_blue", make_key<0x4888ff>},
    Design{"key_green", make_key<0x48d060>},
    Design{"key_yellow", make_key<0xffd040>},
    Design{"shotgun", make_shotgun},
    Design{"shells", make_shells},
    Design{"plate", make_plate},
};

} // namespace

void add_portal_gun(ModelBuilder& builder, double size) {
    const Affine scaled{{size, 0, 0}, {0, size, 0}, {0, 0, size}};
    const Affine axis = then(lying({0, 0, 2.5}), scaled);
    builder.placement = scaled;
    use_plain(builder, black_metal);
    builder.prism(std::array<Vec2, 4>{{{-1.4, -2.4}, {0.6, -2.4}, {1.2, 1.3}, {-0.7, 1.3}}},
                  {-0.55, 0.55});
    builder.box({1, -0.2, 0}, {2.9, 0.2, 0.2});
    builder.box({2.7, -0.2, 0}, {2.9, 0.2, 1.3});
    builder.box({-1.3, -0.6, 1.1}, {9.4, 0.6, 1.45});
    builder.box({-0.2, -0.22, 3.5}, {9.2, 0.22, 3.8});
    builder.box({-0.2, -0.5, 3.5}, {0.2, 0.5, 4.05});
    builder.box({-1.65, -0.6, 1.7}, {-1.5, 0.6, 2.8});
    builder.use(enamel);
    builder.prism(
        std::array<Vec2, 6>{
            {{-1.5, 1.4}, {3.6, 1.4}, {3.6, 3}, {3, 3.55}, {-0.6, 3.55}, {-1.5, 2.9}}},
        {-0.85, 0.85});
    builder.use(gunmetal);
    for (const double at : {1.5, 2.0, 2.5}) {
        builder.box({at, -0.88, 1.9}, {at + 0.22, 0.88, 3.1});
    }

    // Each end of the portal has a coil round the barrel, and a lamp that faces the holder.
    builder.placement = axis;
    builder.lathe({{0.55, 3.6}, {0.55, 8}, {1.05, 8.4}, {1.25, 10.4}, {0.85, 10.4}, {0, 9}}, 10);
    for (const auto& [color, way] : {std::pair{portal_blue, 1.0}, {portal_orange, -1.0}}) {
        use_glowing(builder, color);
        builder.placement = axis;
        for (const double at : {5.3 - way, 6.2 - way}) {
            builder.lathe({{0.55, at}, {1.05, at + 0.1}, {1.05, at + 0.4}, {0.55, at + 0.5}}, 10);
        }
        builder.placement = scaled;
        builder.box({-1.7, 0.28 * way - 0.18, 1.95}, {-1.6, 0.28 * way + 0.18, 2.55});
    }
    use_plain(builder, black_metal);
}

void add_shotgun(ModelBuilder& builder) {
    const Affine placed = builder.placement;
    use_plain(builder, "#4c3220");
    builder.prism(std::array<Vec2, 4>{{{-7.5, -2.6}, {-0.6, 0}, {0.4, 1.9}, {-7.8, 0.6}}},
                  {-0.6, 0.6});
    builder.box({5.2, -0.95, 0.9}, {10.5, 0.95, 2.1});
    builder.use(gunmetal);
    builder.box({-0.2, -0.9, 0.8}, {4, 0.9, 2.7});
    builder.use(black_metal);
    builder.box({0.6, -0.15, -0.4}, {2.6, 0.15, -0.2});
    builder.box({2.4, -0.15, -0.4}, {2.6, 0.15, 0.8});
    builder.box({15.2, -0.08, 2.8}, {15.5, 0.08, 3.15});
    for (const double side : {-0.52, 0.52}) {
        builder.placement = then(lying({0, side, 2.35}), placed);
        builder.lathe({{0.52, 4}, {0.5, 16}, {0.38, 16}, {0, 15}}, 10);
    }
    builder.placement = placed;
}

std::span<const Design> game_designs() {
    return designs_of_the_game;
}

} // namespace lintel
