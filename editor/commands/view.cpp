// The View menu. Nothing here changes the map.
#include "commands/command.hpp"

namespace lintel::edit {
namespace {

void zoom(Editor& editor, double factor) {
    Camera& camera = editor.context.camera;
    camera.zoom_at(camera.to_screen(editor.cursor().value_or(centre_of(camera.in_view()))), factor);
}

void scale_grid(Editor& editor, double factor) {
    double& size = editor.context.grid.size;
    size = std::clamp(size * factor, Grid::finest, Grid::coarsest);
}

void frame_selection(Editor& editor) {
    editor.context.camera.frame(bounds_of(editor.context.plan(), editor.context.selection));
}

void camera_to_cursor(Editor& editor) {
    editor.catch_up();
    const std::optional<Pose> pose = editor.pose_at_cursor();
    if (!pose || !editor.preview.stand_at(*pose)) {
        editor.context.accept(
            fmt::format("Point at a sector and press {} to put the 3D camera there.",
                        editor.context.key(hotkey::camera_to_cursor)));
    }
}

/// Below the lowest storey comes the choice of showing them all.
template <int steps>
void step_storey(Editor& editor) {
    EditorContext& context = editor.context;
    const std::vector<ShownLevel> levels = context.layers.levels(context.plan());
    if (context.plan().map().slabs.empty() && !context.layers.level) {
        return context.say("This map has no slabs, so it has only one storey.");
    }
    // The shown level may be that of a slab that has since moved a little.
    const ShownLevel reach =
        context.layers.level ? ShownLevel(*context.layers.level + level_reach) : std::nullopt;
    const auto now = std::ranges::upper_bound(levels, reach) - levels.begin() - 1;
    context.layers.level =
        levels[slot(std::clamp<std::ptrdiff_t>(now + steps, 0, count_of(levels) - 1))];
}

void browse_materials(Editor& editor) {
    if (editor.focus == Focus::scene) {
        editor.context.select_surfaces(editor.targets());
    }
    editor.layout.wanted_browser = Browsing::materials;
}

template <Shading shading>
Command shading_by(std::string_view label, Hotkey keys, std::string_view icon) {
    return {.label = label,
            .keys = keys,
            .run =
                [](Editor& editor) {
                    editor.layout.shading =
                        editor.layout.shading == shading ? Shading::materials : shading;
                },
            .is_on = [](const Editor& editor) { return editor.layout.shading == shading; },
            .icon = icon,
            .keeps_gesture = true};
}

void toggle_preview(Editor& editor) {
    bool& has_preview = editor.context.preferences.panels.has_preview;
    has_preview = !has_preview;
}

Command looking(std::string_view label, Hotkey keys, void (*change)(Editor&),
                bool (*is_on)(const Editor&) = nullptr) {
    return {.label = label,
            .keys = keys,
            .run = change,
            .is_on = is_on,
            .focus = Focus::plan,
            .repeats = is_on == nullptr,
            .keeps_gesture = true};
}

} // namespace

Menu view_menu() {
    return {
        "View",
        {
            {.label = "3D view",
             .keys = hotkey::view_3d,
             .run = [](Editor& editor) { editor.layout.is_3d = !editor.layout.is_3d; },
             .is_on = [](const Editor& editor) { return editor.layout.is_3d; },
             .icon = "3d",
             .keeps_gesture = true},
            shading_by<Shading::height>("Colour floors by height", "F2", "heights"),
            shading_by<Shading::light>("Colour floors by light", "F3", "brightness"),
            looking("Camera to the cursor", hotkey::camera_to_cursor, camera_to_cursor),
            {},
            looking("Zoom in", "=|+|Shift+=|Keypad +", [](Editor& editor) { zoom(editor, 1.25); }),
            looking("Zoom out", "-|Keypad -", [](Editor& editor) { zoom(editor, 0.8); }),
            looking("Whole map", "Home", [](Editor& editor) { editor.frame_map(); }),
            looking("Zoom to the selection", "End", frame_selection),
            {},
            looking("Finer grid", "[", [](Editor& editor) { scale_grid(editor, 0.5); }),
            looking("Coarser grid", "]", [](Editor& editor) { scale_grid(editor, 2); }),
            looking(
                "Snap to the grid", "G",
                [](Editor& editor) { editor.context.grid.snaps = !editor.context.grid.snaps; },
                [](const Editor& editor) { return editor.context.grid.snaps; }),
            looking(
                "Only the active layer", hotkey::isolate,
                [](Editor& editor) {
                    editor.context.layers.is_isolated = !editor.context.layers.is_isolated;
                },
                [](const Editor& editor) { return editor.context.layers.is_isolated; }),
            looking("Storey above", hotkey::storey_up, step_storey<1>),
            looking("Storey below, or all", hotkey::storey_down, step_storey<-1>),
            {"Close the section", "Shift+Z", [](Editor& editor) { editor.context.section.reset(); },
             [](const Editor& editor) { return editor.context.section.has_value(); }},
            {},
            {"Side panels", "F9",
             [](Editor& editor) { editor.has_sidebar() = !editor.has_sidebar(); }},
            {"Small 3D preview", "F10", toggle_preview, nullptr,
             [](const Editor& editor) { return editor.context.preferences.panels.has_preview; }},
            {.label = "Browse materials...",
             .keys = "M",
             .run = browse_materials,
             .icon = "materials",
             .help = "Every texture, with a search."},
            {"Checks", "F4", [](Editor& editor) { editor.layout.show(Panel::checks); }},
        }};
}

} // namespace lintel::edit
