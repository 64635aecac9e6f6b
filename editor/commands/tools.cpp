// The Tools, Build and Place menus: the four selection modes, and every other tool.
#include "app/resources.hpp"
#include "commands/command.hpp"

namespace lintel::edit {
namespace {

template <Mode mode>
Command select(std::string_view label, std::string_view icon, Hotkey key) {
    const auto enter = [](Editor& editor) {
        editor.use(make_select_tool);
        editor.context.select(converted(editor.context.plan(), editor.context.selection, mode));
        editor.context.mode = mode;
    };
    const auto is_on = [](const Editor& editor) {
        return editor.is_using(make_select_tool) && editor.context.mode == mode;
    };
    return {.label = label,
            .keys = key,
            .run = enter,
            .is_on = is_on,
            .focus = Focus::plan,
            .icon = icon};
}

template <ToolMaker maker>
Command tool(std::string_view label, std::string_view icon, Hotkey key,
             std::string_view help = {}) {
    const auto use = [](Editor& editor) {
        if (!editor.is_using(maker) || editor.layout.is_3d || !editor.tool().choose_next()) {
            editor.use(maker);
        }
    };
    return {.label = label,
            .keys = key,
            .run = use,
            .is_on = [](const Editor& editor) { return editor.is_using(maker); },
            .focus = Focus::plan,
            .icon = icon,
            .help = help};
}

Command in_gesture(std::string_view label, Hotkey keys, void (*step)(Editor&)) {
    const auto is_busy = [](const Editor& editor) { return editor.tool().is_busy(); };
    return {.label = label, .keys = keys, .run = step, .can_run = is_busy, .keeps_gesture = true};
}

} // namespace

Menu tools_menu() {
    return {
        "Tools",
        {
            select<Mode::vertex>("Select vertices", "vertices", "V"),
            select<Mode::wall>("Select walls", "walls", "L"),
            select<Mode::sector>("Select sectors", "sectors", "S"),
            select<Mode::thing>("Select things", "things", "T"),
            tool<make_transform_tool>("Turn and scale", "transform", hotkey::transform,
                                      "Handles round the selection."),
            {},
            tool<make_unfold_tool>("Unfolded view", "unfold", "U",
                                   "Shows what lies beyond portals, where a player sees it."),
            tool<make_section_tool>("Section view", "section", "Z",
                                    "Shows the map from the side, along a line."),
            {},
            in_gesture("Finish", hotkey::finish, [](Editor& editor) { editor.tool().confirm(); }),
            in_gesture("Step back", hotkey::step_back,
                       [](Editor& editor) { editor.tool().step_back(); }),
        }};
}

Menu build_menu() {
    return {
        "Build",
        {
            tool<make_line_tool>("Draw lines", "lines", "D"),
            tool<make_rectangle_tool>("Draw a rectangle", "rectangle", hotkey::rectangle),
            tool<make_ellipse_tool>("Draw an ellipse", "ellipse", "O"),
            tool<make_arc_tool>("Draw an arc, or bend walls", "arc", "A"),
            tool<make_curve_tool>("Draw a curve", "curve", "Shift+D",
                                  "A smooth line through the points that you click."),
            {},
            tool<make_stair_tool>("Stairs", "stairs", hotkey::stairs,
                                  "Straight, curved or spiral, from one drag."),
            tool<make_arch_tool>("Arches, doorways and windows", "arch", hotkey::arch,
                                 "Click a wall to cut through it."),
            tool<make_inset_tool>("Inset or outset", "inset", "Shift+I",
                                  "A band along the selection's outline, which can rise as walls."),
            tool<make_slope_tool>("Slope", "slope", "Shift+S",
                                  "Tilts the selected floors, ceilings or slabs."),
            tool<make_roof_tool>("Pitched roof", "roof", "Shift+R", "Over the selected sectors."),
            tool<make_gradient_tool>("Gradient", "gradient", "Shift+G",
                                     "Of height or light, over the selected sectors."),
            {},
            tool<make_connect_tool>("Connect with a portal", "portal", hotkey::connect),
            tool<make_shaped_portal_tool>("Put a shaped portal on a wall", "shaped portal", "Q"),
            tool<make_door_tool>("Hang a door", "door", "K"),
            tool<make_switch_tool>("Switches, lifts and exits", "switch", "Shift+W",
                                   "Click a wall, and then what the switch should work."),
        }};
}

Menu place_menu() {
    return {"Place",
            {
                tool<make_thing_tool>("Place things", "thing", "N", "Actors, models and sprites."),
                {.label = "Browse things and prefabs...",
                 .keys = hotkey::things,
                 .run = [](Editor& editor) { editor.layout.wanted_browser = Browsing::things; },
                 .focus = Focus::plan,
                 .icon = "prefab"},
                tool<make_light_tool>("Place lights", "light", "B"),
                tool<make_decal_tool>("Place decals", "decal", "X"),
                tool<make_emitter_tool>("Place particles and sounds", "emitter", "Shift+X"),
                tool<make_camera_tool>("Draw a camera's path", "camera", "Y"),
                tool<make_marker_tool>("Place markers", "marker", "Shift+Y"),
                {},
                {"Add textures...", "Ctrl+T", choose_textures},
                {"Add a model...", "", choose_model},
                {"Add a sound...", "", [](Editor& editor) { choose_sound(editor); }},
            }};
}

} // namespace lintel::edit
