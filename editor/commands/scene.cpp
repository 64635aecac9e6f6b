// The 3D menu: edits to the hovered surface, or to the selected ones.
#include "commands/command.hpp"

namespace lintel::edit {
namespace {

bool has_targets(const Editor& editor) {
    return !editor.targets().empty();
}

SurfaceRef main_target(const Editor& editor) {
    const std::optional<SurfaceRef> pointed = editor.preview.pointed();
    return pointed && exists(editor.context.plan(), *pointed) ? *pointed
                                                              : *editor.targets().begin();
}

void pick_material(Editor& editor) {
    EditorContext& context = editor.context;
    context.material = material_of(context.plan(), main_target(editor));
    context.say(fmt::format("Picked {}. {} pastes it.", context.material,
                            hotkey::name(hotkey::paste_material)));
}

void paste_material(Editor& editor) {
    editor.context.paint(editor.targets());
}

void align(Editor& editor) {
    const SurfaceRef from = main_target(editor);
    editor.catch_up();
    const AnalysisPtr now = editor.context.analysis;
    editor.context.apply("Align textures",
                         [&](Map& map) { align_textures(map, *now->plan, *now->materials, from); });
}

void reset_offsets(Editor& editor) {
    const Surfaces targets = editor.targets();
    editor.context.apply("Reset textures",
                         [&](Map& map) { offset_textures(map, targets, std::nullopt); });
}

template <int x, int y>
void slide(Editor& editor) {
    const Surfaces targets = editor.targets();
    editor.context.apply_again("Slide textures", targets,
                               [&](Map& map) { offset_textures(map, targets, Vec2{x, y}); });
}

template <Buffer buffer>
Command showing(std::string_view label, std::string_view keys) {
    return {.label = label,
            .keys = keys,
            .run =
                [](Editor& editor) {
                    editor.preview.buffer =
                        editor.preview.buffer == buffer ? Buffer::color : buffer;
                },
            .is_on = [](const Editor& editor) { return editor.preview.buffer == buffer; }};
}

Command on_surfaces(std::string_view label, std::string_view keys, void (*edit)(Editor&)) {
    return {.label = label,
            .keys = keys,
            .run = edit,
            .can_run = has_targets,
            .focus = Focus::scene,
            .repeats = true};
}

} // namespace

Menu scene_menu() {
    return {
        "3D",
        {
            {.label = "Walk, rather than fly",
             .keys = hotkey::walk,
             .run =
                 [](Editor& editor) { editor.preview.set_walking(!editor.preview.is_walking()); },
             .is_on = [](const Editor& editor) { return editor.preview.is_walking(); },
             .focus = Focus::scene},
            showing<Buffer::lighting>("Show the light alone", "F6"),
            showing<Buffer::tiles>("Tile the buffers", "F7"),
            showing<Buffer::wireframe>("Wireframe", "F8"),
            {.label = "Icons for lights and the like",
             .keys = "I",
             .run = [](Editor& editor) { editor.scene.shows_icons = !editor.scene.shows_icons; },
             .is_on = [](const Editor& editor) { return editor.scene.shows_icons; },
             .focus = Focus::scene},
            {},
            on_surfaces("Pick the material", "Ctrl+C", pick_material),
            on_surfaces("Paste the material", hotkey::paste_material, paste_material),
            {},
            on_surfaces("Raise", "PageUp", [](Editor& editor) { editor.wheel(1, false, false); }),
            on_surfaces("Lower", "PageDown",
                        [](Editor& editor) { editor.wheel(-1, false, false); }),
            on_surfaces("Brighten", "Ctrl+PageUp",
                        [](Editor& editor) { editor.wheel(1, true, false); }),
            on_surfaces("Darken", "Ctrl+PageDown",
                        [](Editor& editor) { editor.wheel(-1, true, false); }),
            {},
            on_surfaces("Align textures along the walls", "Ctrl+A", align),
            on_surfaces("Slide the texture left", "Left", slide<-1, 0>),
            on_surfaces("Slide the texture right", "Right", slide<1, 0>),
            on_surfaces("Slide the texture up", "Up", slide<0, 1>),
            on_surfaces("Slide the texture down", "Down", slide<0, -1>),
            on_surfaces("Put the texture back", "R", reset_offsets),
        }};
}

} // namespace lintel::edit
