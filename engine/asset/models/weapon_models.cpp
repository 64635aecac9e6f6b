// Builds the held weapons. Each has the middle of its grip at the origin, and a one-second clip for
// a shot.
#include "asset/models/game_models.hpp"
#include "core/angle.hpp"

namespace lintel {
namespace {

/// A box that runs along x, with its upper edges cut off.
void chamfered(ModelBuilder& builder, Range along, double half_width, Range heights, double cut) {
    const std::array<Vec2, 6> outline{{{-half_width, heights.low},
                                       {half_width, heights.low},
                                       {half_width, heights.high - cut},
                                       {half_width - cut, heights.high},
                                       {cut - half_width, heights.high},
                                       {-half_width, heights.high - cut}}};
    builder.placement = {{0, -1, 0}, {1, 0, 0}};
    builder.prism(outline, along);
    builder.placement = {};
}

void add_hand(ModelBuilder& builder) {
    use_plain(builder, "#3c4352");
    builder.placement = {{1.3, 0, 0}, {0, 0.85, 0}, {0.2, 0, 1}, {-0.35, -0.1, 0}};
    builder.lathe({{0, -2}, {1.1, -1.8}, {1.45, -0.6}, {1.4, 0.5}, {0.9, 1.15}, {0, 1.2}}, 10);
    builder.placement = lying({-0.9, 0.85, 0.8}); // The thumb.
    builder.lathe({{0, 0}, {0.52, 0.3}, {0.42, 2.5}, {0, 2.9}}, 8);
    builder.placement = {
        {-0.4, 0, 0.92}, {-0.3, 0.95, -0.1}, {-0.88, -0.3, -0.38}, {-1, -0.2, -0.7}};
    builder.lathe({{1.1, 0}, {1.2, 1.8}}, 10);
    builder.use("#e08a30");
    builder.lathe({{0, 1.6}, {1.6, 1.7}, {1.75, 2.4}, {1.6, 2.7}, {2.2, 11}, {0, 11}}, 10);
    builder.placement = {};
}

void add_muzzle_flash(ModelBuilder& builder, Clip& clip, Vec3 muzzle) {
    Channel flash{builder.limb(0, muzzle)};
    constexpr Vec3 gone{1e-3, 1e-3, 1e-3};
    flash.scales = {{0, {1, 1, 1}}, {0.1, {1.25, 1.2, 1.2}}, {0.2, gone}, {1, gone}};
    clip.channels.push_back(flash);
    use_glowing(builder, "#fff4c8");
    builder.placement = lying(muzzle);
    builder.lathe({{0, 0}, {1.35, 1.1}, {0, 5}}, 7);
    use_glowing(builder, "#ffb040");
    builder.style.is_two_sided = true;
    for (int spike = 0; spike < 7; ++spike) {
        const double angle = 360.0 * spike / 7;
        builder.face({with_z(direction_of(angle - 40) * 0.9, 1.2),
                      with_z(direction_of(angle) * (spike % 2 == 0 ? 3.6 : 2.6), 2.4),
                      with_z(direction_of(angle + 40) * 0.9, 1.2)});
    }
}

void make_held_handgun(ModelBuilder& builder) {
    Clip fire{"fire", 1};
    add_hand(builder);
    builder.use(black_metal);
    builder.prism(std::array<Vec2, 4>{{{-1.4, -2.4}, {0.6, -2.4}, {1.2, 1.3}, {-0.7, 1.3}}},
                  {-0.55, 0.55});
    builder.box({-1.3, -0.58, 1.2}, {5.6, 0.58, 1.9});
    builder.box({1, -0.2, 0}, {2.9, 0.2, 0.2});
    builder.box({2.7, -0.2, 0}, {2.9, 0.2, 1.2});
    builder.placement = lying({0, 0, 2.45});
    builder.lathe({{0.38, 2}, {0.38, 6.5}, {0, 6.5}}, 10);
    builder.placement = {};

    Channel slide{builder.limb(0, {})};
    slide.positions = {{0, {-1.5, 0, 0}}, {0.12, {-1.7, 0, 0}}, {0.42, {}}, {1, {}}};
    fire.channels.push_back(slide);
    builder.use("#a9b1bd");
    chamfered(builder, {-1.2, 6.3}, 0.62, {1.9, 3.1}, 0.28);
    builder.use(gunmetal);
    for (int groove = 0; groove < 5; ++groove) {
        builder.box({-0.9 + 0.32 * groove, -0.64, 2}, {-0.76 + 0.32 * groove, 0.64, 2.8});
    }
    builder.box({1.9, -0.3, 2.8}, {3.3, 0.3, 3.12});
    builder.use(black_metal);
    builder.box({-1.22, -0.4, 2}, {-1.2, 0.4, 2.85});
    builder.box({-1.1, -0.42, 3.1}, {-0.7, -0.13, 3.42});
    builder.box({-1.1, 0.13, 3.1}, {-0.7, 0.42, 3.42});
    use_glowing(builder, "#7dffc0");
    builder.box({5.7, -0.09, 3.1}, {6.1, 0.09, 3.42});
    add_muzzle_flash(builder, fire, {6.5, 0, 2.45});
    builder.model.clips = {std::move(fire)};
}

void make_held_portal_gun(ModelBuilder& builder) {
    add_hand(builder);
    add_portal_gun(builder, 1);
}

void make_held_shotgun(ModelBuilder& builder) {
    add_hand(builder);
    add_shotgun(builder);
    add_muzzle_flash(builder, builder.model.clips.emplace_back(Clip{"fire", 1}), {16, 0, 2.35});
}

/// The oval faces +x. The pane fills a portal that has no partner yet.
void add_oval(ModelBuilder& builder, std::string_view color, bool has_pane) {
    constexpr int sides = 48;
    constexpr Vec2 half{32, 48};
    builder.placement = {{0, half.x, 0}, {0, 0, half.y}, {1, 0, 0}, {0, 0, half.y}};
    use_glowing(builder, color);
    builder.lathe({{1.04, 0}, {0.975, 0}}, sides);
    use_glowing(builder, color == portal_blue ? "#d8f0ff" : "#fff0c0");
    builder.lathe({{0.975, 0}, {0.955, 0}}, sides);
    if (has_pane) {
        use_glowing(builder, color == portal_blue ? "#14407a" : "#7a3a0c");
        builder.lathe({{0.955, 0}, {0, 0}}, sides);
    }
}

constexpr std::array designs_of_weapons{
    Design{"held_shotgun", make_held_shotgun},
    Design{"held_handgun", make_held_handgun},
    Design{"held_portal_gun", make_held_portal_gun},
    Design{"rim_blue", [](ModelBuilder& builder) { add_oval(builder, portal_blue, false); }},
    Design{"rim_orange", [](ModelBuilder& builder) { add_oval(builder, portal_orange, false); }},
    Design{"pane_blue", [](ModelBuilder& builder) { add_oval(builder, portal_blue, true); }},
    Design{"pane_orange", [](ModelBuilder& builder) { add_oval(builder, portal_orange, true); }},
};

} // namespace

std::span<const Design> weapon_designs() {
    return designs_of_weapons;
}

} // namespace lintel
