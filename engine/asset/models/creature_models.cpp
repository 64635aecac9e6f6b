// Builds the rat, whose clips are "idle", "walk", "bite" and "die".
#include "asset/models/game_models.hpp"

#include "core/angle.hpp"

namespace lintel {
namespace {

constexpr std::string_view rat_fur = "#6e6258";
constexpr std::string_view rat_skin = "#d8a09a";

/// Adds a channel that turns a node about an axis, by `degrees` at evenly spaced times.
void add_turns(Clip& clip, int node, Vec3 axis, std::initializer_list<double> degrees) {
    Channel& channel = clip.channels.emplace_back(Channel{node});
    for (const double angle : degrees) {
        channel.turns.push_back({clip.seconds * count_of(channel.turns) / (count_of(degrees) - 1),
                                 turn_about(axis, angle)});
    }
}

void add_rat_head(ModelBuilder& builder) {
    builder.use(rat_fur);
    builder.placement = lying({7, 0, 11});
    builder.lathe({{0, -1}, {4, 0.5}, {4.9, 3.5}, {4, 7}, {2.2, 11}, {1.1, 13.2}, {0, 13.4}}, 12);
    builder.use(rat_skin);
    builder.lathe({{0, 12.6}, {1.2, 13.1}, {1, 14}, {0, 14.4}}, 8);
    for (const double side : {-1.0, 1.0}) {
        use_plain(builder, rat_skin);
        builder.placement = lying({9, 3.9 * side, 16.2});
        builder.lathe({{0, -0.5}, {2.7, -0.1}, {2.7, 0.4}, {0, 0}}, 10);
        builder.use("#f4f0e0");
        builder.placement = {};
        builder.box({19, 0.45 * side - 0.35, 7.8}, {19.5, 0.45 * side + 0.35, 10});
        use_glowing(builder, "#ff4030");
        builder.placement.offset = {14.6, 2.6 * side, 13.3};
        builder.lathe({{0, -0.9}, {0.75, -0.5}, {0.75, 0.5}, {0, 0.9}}, 8);
    }
    builder.style.glows = false;
}

void make_rat(ModelBuilder& builder) {
    constexpr Vec3 ahead{1, 0, 0};
    constexpr Vec3 left{0, 1, 0};
    constexpr Vec3 up{0, 0, 1};
    Clip idle{"idle", 2.4};
    Clip walk{"walk", 0.36};
    Clip bite{"bite", 0.4};
    Clip die{"die", 0.5};
    const int trunk = builder.limb(0, {0, 0, 8.5});
    add_turns(bite, trunk, left, {0, -24, 8, 0});
    add_turns(die, trunk, ahead, {0, 50, 120, 165, 170});
    builder.use(rat_fur);
    builder.placement = lying({0, 0, 10});
    builder.lathe({{0, -14}, {4, -12.5}, {7, -8}, {7.6, -3}, {6.6, 3}, {4.8, 8}, {0, 10}}, 14);

    const int head = builder.limb(trunk, {7, 0, 11});
    add_turns(idle, head, up, {0, 14, 12, -4, -16, -12, 0});
    add_turns(bite, head, left, {0, -22, 26, 0});
    add_rat_head(builder);

    const int tail = builder.limb(trunk, {-13, 0, 9});
    add_turns(idle, tail, up, {0, 12, 0, -12, 0});
    add_turns(walk, tail, up, {0, 18, 0, -18, 0});
    builder.use(rat_skin);
    builder.placement = {{0, 1, 0}, {0.25, 0, -0.97}, {-0.97, 0, -0.25}, {-13, 0, 9}};
    builder.lathe({{1.4, 0}, {1, 9}, {0.5, 19}, {0, 22}}, 6);

    for (const Vec2 hip : {Vec2{5, 3.8}, {5, -3.8}, {-7, 5}, {-7, -5}}) {
        const double swing = hip.x * hip.y > 0 ? 38 : -38;
        add_turns(walk, builder.limb(trunk, with_z(hip, 7)), left, {0, swing, 0, -swing, 0});
        builder.placement = {.offset = with_z(hip, 0)};
        builder.use(rat_fur);
        builder.lathe({{0, 0.8}, {0.9, 1}, {1.3, 4}, {2.4, 8}}, 7);
        builder.use(rat_skin);
        builder.box({-1, -1.1, 0}, {3, 1.1, 1});
    }
    builder.model.clips = {std::move(idle), std::move(walk), std::move(bite), std::move(die)};
}

constexpr std::array designs_of_creatures{Design{"rat", make_rat}};

} // namespace

std::span<const Design> creature_designs() {
    return designs_of_creatures;
}

} // namespace lintel
