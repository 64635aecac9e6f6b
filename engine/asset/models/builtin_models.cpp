// Builds the built-in scenery models and the player's. Each stands on z = 0, centred on the origin.
#include "asset/models/builtin_models.hpp"

#include "asset/models/game_models.hpp"
#include "core/angle.hpp"

namespace lintel {
namespace {

/// Adds a rotation channel. `degrees` maps the clip's phase, from 0 to 360, to the node's angle.
template <class Degrees>
void swing(Clip& clip, int node, Vec3 axis, const Degrees& degrees) {
    constexpr int keys = 12;
    Channel& channel = clip.channels.emplace_back(Channel{node});
    for (int key = 0; key <= keys; ++key) {
        channel.turns.push_back(
            {clip.seconds * key / keys, turn_about(axis, degrees(360.0 * key / keys))});
    }
}

void make_crate(ModelBuilder& builder) {
    builder.use("crate", 32);
    builder.placement.offset = {-16, -16, 0};
    builder.box({}, {32, 32, 32});
}

void make_barrel(ModelBuilder& builder) {
    builder.use("wood", 64);
    builder.lathe({{0, 0},
                   {11, 0},
                   {13.2, 9},
                   {14, 20},
                   {13.2, 31},
                   {11, 40},
                   {10, 40},
                   {10, 38.5},
                   {0, 38.5}},
                  16);
    builder.use("#3a3c42");
    builder.lathe({{11, 4}, {12.4, 4}, {13.2, 7}, {11, 7}}, 16);
    builder.lathe({{11, 33}, {13.2, 33}, {12.4, 36}, {11, 36}}, 16);
}

void make_column(ModelBuilder& builder) {
    builder.use("marble");
    builder.box({-16, -16, 0}, {16, 16, 6});
    builder.box({-16, -16, 122}, {16, 16, 128});
    builder.lathe({{15, 6}, {15, 10}, {12, 13}, {12, 50}, {10.5, 115}, {15, 119}, {15, 122}}, 20);
}

void make_ball(ModelBuilder& builder) {
    std::vector<Vec2> profile;
    for (int degrees = -90; degrees <= 90; degrees += 12) {
        profile.push_back(direction_of(degrees) * 16 + Vec2{0, 16});
    }
    builder.use("marble", 100);
    builder.lathe(profile, 28);
}

void make_table(ModelBuilder& builder) {
    builder.use("wood");
    builder.box({-20, -36, 26}, {20, 36, 29});
    builder.use("wood_dark");
    builder.box({-17, -33, 21}, {17, 33, 26});
    for (const Vec2 leg : {Vec2{-16, -32}, {16, -32}, {16, 32}, {-16, 32}}) {
        builder.box(with_z(leg - Vec2{2, 2}, 0), with_z(leg + Vec2{2, 2}, 26));
    }
}

void make_lamp(ModelBuilder& builder) {
    builder.use("#2c2e34");
    builder.lathe({{0, 0}, {7, 0}, {7, 2}, {2, 5}, {1.2, 14}, {1.2, 54}, {4, 57}, {0, 57}}, 12);
    builder.lathe({{0, 69}, {8, 69}, {1, 75}, {0, 75}}, 12);
    builder.use("#ffe9b8");
    builder.style.glows = true;
    builder.lathe({{3.5, 57}, {6, 69}}, 12);
}

/// A cage to put round a light's bulb. Its rod runs up through any ceiling within 256 units.
void make_lantern(ModelBuilder& builder) {
    builder.use("#2c2e34");
    builder.lathe({{0, -10}, {1.5, -8.5}, {5.4, -7}, {5.4, -6}, {0, -6}}, 6);
    builder.lathe({{0, 6.5}, {9, 6.5}, {2, 12}, {0.6, 15}, {0.6, 256}}, 6);
    for (int bar = 0; bar < 6; ++bar) {
        const Vec2 out = direction_of(60 * bar);
        builder.placement = {{1, 0, 0}, {0, 1, 0}, with_z(out / 6.5, 1), with_z(out * 6, 0)};
        builder.lathe({{0.45, -6}, {0.45, 6.5}}, 4);
    }
}

void make_gem(ModelBuilder& builder) {
    swing(builder.model.clips.emplace_back(Clip{"spin", 6}), builder.limb(0, {}), {0, 0, 1},
          [](double phase) { return phase; });
    builder.use("#ff6ec7");
    builder.style.glows = true;
    builder.lathe({{0, 27}, {3.5, 34}, {0, 41}}, 4);
    builder.use("glass");
    builder.style.glows = false;
    builder.style.is_two_sided = true;
    for (int side = 0; side < 6; ++side) {
        const Vec3 a = with_z(direction_of(60 * side) * 12, 34);
        const Vec3 b = with_z(direction_of(60 * (side + 1)) * 12, 34);
        builder.face({a, b, {0, 0, 52}});
        builder.face({b, a, {0, 0, 16}});
    }
}

void make_flag(ModelBuilder& builder) {
    constexpr int across = 20;
    constexpr int down = 8;
    builder.use("#b8bcc4");
    builder.lathe({{0, 0}, {6, 0}, {6, 2}, {1.2, 4}, {0.9, 106}, {2.2, 108}, {0, 111}}, 10);
    builder.use("banner");
    builder.style.is_two_sided = true;
    const auto corner = [](int column, int row) {
        const Vec2 uv{1.0 * column / across, 1.0 * row / down};
        return Corner{
            {0, 1 + 56 * uv.x, 104 - 36 * uv.y}, {1, 0, 0}, uv * 0.998 + Vec2{0.001, 0.001}};
    };
    for (int row = 0; row < down; ++row) {
        for (int column = 0; column < across; ++column) {
            builder.polygon(std::array{corner(column, row), corner(column, row + 1),
                                       corner(column + 1, row + 1), corner(column + 1, row)});
        }
    }
}

/// The mesh of a held weapon has the right forearm that an armed figure lacks.
void add_figure(ModelBuilder& builder, bool is_armed) {
    constexpr std::string_view suit = "#e08a30";
    constexpr std::string_view dark = "#343a46";
    constexpr Vec3 left{0, 1, 0};
    Clip walk{"walk", 1};
    const auto tapered = [&](Vec2 at, Range heights, double bottom, double top) {
        builder.placement.offset = with_z(at, 0);
        builder.lathe({{0, heights.low},
                       {bottom, heights.low + 1},
                       {top, heights.high - 1},
                       {0, heights.high}},
                      6);
        builder.placement = {};
    };
    builder.use(suit);
    builder.placement.x.x = 0.68;
    builder.lathe({{0, 21}, {6, 22}, {5.6, 28}, {7.4, 37}, {4, 40.5}, {0, 40.5}}, 8);
    builder.placement = {};
    builder.use(dark);
    builder.box({-8.5, -4.5, 27}, {-3, 4.5, 38.5});
    builder.box({2, -3.6, 43.6}, {5.5, 3.6, 47.6});
    builder.use("#eceef2");
    builder.lathe({{0, 40}, {3.8, 40.5}, {5.3, 43.5}, {5.3, 47.5}, {3.6, 50.6}, {0, 51.6}}, 8);
    for (const double side : {-1.0, 1.0}) {
        const int thigh = builder.limb(0, {0, 3.2 * side, 23});
        swing(walk, thigh, left, [=](double phase) { return 32 * side * direction_of(phase).y; });
        builder.use(suit);
        tapered({0, 3.2 * side}, {11, 24}, 2.6, 3.3);
        swing(walk, builder.limb(thigh, {0, 3.2 * side, 12}), left,
              [=](double phase) { return std::max(-50 * side * direction_of(phase + 25).x, 0.0); });
        tapered({0, 3.2 * side}, {2, 13.5}, 2.2, 2.6);
        builder.use(dark);
        builder.box({-2.6, 3.2 * side - 2.3, 0}, {4.8, 3.2 * side + 2.3, 3.6});
        if (is_armed && side < 0) {
            builder.style.joint = 0;
            builder.use(suit);
            tapered({0, 8.8 * side}, {26, 39.5}, 2.3, 2.5);
            continue;
        }
        swing(walk, builder.limb(0, {0, 8.6 * side, 37}), left,
              [=](double phase) { return -28 * side * direction_of(phase).y; });
        tapered({0, 8.8 * side}, {18.5, 23}, 1.8, 2);
        builder.use(suit);
        tapered({0, 8.8 * side}, {22, 39.5}, 1.9, 2.5);
    }
    builder.model.clips = {std::move(walk), {"stand"}};
}

void make_figure(ModelBuilder& builder) {
    add_figure(builder, false);
}

constexpr std::array unlisted_designs{
    Design{armed_player_model, [](ModelBuilder& builder) { add_figure(builder, true); }}};

constexpr std::array designs{
    Design{"crate", make_crate},   Design{"barrel", make_barrel},
    Design{"column", make_column}, Design{"ball", make_ball},
    Design{"table", make_table},   Design{"lamp", make_lamp},
    Design{"gem", make_gem},       Design{player_model, make_figure},
    Design{"flag", make_flag},     Design{"lantern", make_lantern},
};

} // namespace

std::vector<std::string_view> builtin_model_names() {
    std::vector<std::string_view> names(designs.size());
    std::ranges::transform(designs, names.begin(), &Design::name);
    return names;
}

std::optional<Model> builtin_model(std::string_view name, StockMaterial material) {
    for (const std::span<const Design> list :
         {std::span<const Design>(designs), std::span<const Design>(unlisted_designs),
          game_designs(), weapon_designs(), creature_designs()}) {
        if (const auto design = std::ranges::find(list, name, &Design::name);
            design != list.end()) {
            return design->build(material);
        }
    }
    return std::nullopt;
}

Model box_model(const std::array<Vec3, 2>& corners, StockMaterial material) {
    Model model;
    ModelBuilder builder(model, material);
    builder.use("#909090");
    builder.box(corners[0], corners[1]);
    model.measure();
    return model;
}

} // namespace lintel
