// Finds where on the screen the player is aiming, for the shapes that are anchored there, and lays
// out the scripts' menus.
#include "game/hud.hpp"

#include "core/angle.hpp"

namespace lintel {
namespace {

/// Where a shot would land, as slopes to the right and down. A third-person camera looks in the
/// same direction as the eye, but from behind it.
Vec2 aim_of(const GameState& play, const Framing& framing) {
    constexpr double farthest = 65536;
    if (framing.rig == Rig::first) {
        return {};
    }
    const Viewpoint& eye = framing.eye;
    const double range =
        trace(play.world, eye.eye, direction_of(eye.yaw, eye.pitch) * (farthest * eye.size))
            .fraction *
        farthest;
    const Vec3 boom = ChaseCamera::rest * framing.reach;
    return Vec2{boom.y, boom.z} / std::max(range - boom.x, 1.0);
}

} // namespace

void draw_hud(const Canvas& canvas, const GameState& play, const Framing& framing,
              double pixel_aspect, const KeyHints& hints) {
    OverlayContext context{play.level.materials, play.world.seconds(), {}, hints};
    if (framing.rig == Rig::first || framing.rig == Rig::third) {
        const Vec2 half = direction_of(framing.fov / 2);
        const Vec2 aim = aim_of(play, framing) * (canvas.width * half.x / (2 * half.y));
        context.aim = {canvas.width / 2.0 + aim.x, canvas.height / 2.0 + aim.y * pixel_aspect};
    }
    context.is_first_person = framing.rig == Rig::first;
    draw_overlay(canvas, play.overlay, context);
}

void draw_hud_and_menu(const Canvas& canvas, const GameState& play, const Framing& framing,
                       double pixel_aspect, const KeyHints& hints) {
    draw_hud(canvas, play, framing, pixel_aspect, hints);
    if (play.menu) {
        Menu().draw(canvas, page_of(play, *play.menu, hints, [](int) {}));
    }
}

const Font* font_of(const GameState& play) {
    const auto own = play.level.materials.fonts.find(play.definitions.game.font);
    return own != play.level.materials.fonts.end() ? own->second.get() : nullptr;
}

MenuPage page_of(const GameState& play, const GameMenu& menu, const KeyHints& hints,
                 const std::function<void(int)>& choose) {
    MenuPage page{menu.title,
                  {},
                  menu.is_dialogue ? MenuLayout::dialogue : MenuLayout::panel,
                  with_key_hints(menu.text, hints),
                  "",
                  font_of(play)};
    for (const std::string& item : menu.items) {
        page.rows.push_back({with_key_hints(item, hints),
                             [choose, number = count_of(page.rows) + 1](int) { choose(number); }});
    }
    return page;
}

} // namespace lintel
