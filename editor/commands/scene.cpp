// The 3D menu: edits to the hovered surface, or to the selected ones.
#include "commands/clipboard.hpp"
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

bool points_at_things(const Editor& editor) {
    return editor.scene.model() == nullptr && (editor.scene.active() || editor.scene.has_pointer());
}

void copy_in_scene(Editor& editor) {
    EditorContext& context = editor.context;
    if (points_at_things(editor)) {
        if (!editor.scene.active()) {
            context.select({}); // What is left selected on the plan is not meant.
        }
        copy(editor);
        return;
    }
    context.choose_material(material_of(context.plan(), main_target(editor)));
    context.say(fmt::format("Picked {}. {} pastes it.", context.material,
                            editor.context.key(hotkey::paste_in_3d)));
}

void paste_in_scene(Editor& editor) {
    editor.context.pastes_material ? editor.context.paint(editor.targets()) : paste(editor);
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
Command showing(std::string_view label, Hotkey keys) {
    return {.label = label,
            .keys = keys,
            .run =
                [](Editor& editor) {
                    editor.preview.buffer =
                        editor.preview.buffer == buffer ? Buffer::color : buffer;
                },
            .is_on = [](const Editor& editor) { return editor.preview.buffer == buffer; }};
}

Command on_surfaces(std::string_view label, Hotkey keys, void (*edit)(Editor&)) {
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
            {.label = "Animate",
             .run =
                 [](Editor& editor) {
                     editor.context.preferences.animates = !editor.context.preferences.animates;
                 },
             .is_on = [](const Editor& editor) { return editor.context.preferences.animates; }},
            showing<Buffer::lighting>("Show the light alone", "F6"),
            showing<Buffer::tiles>("Tile the buffers", "F7"),
            showing<Buffer::wireframe>("Wireframe", "F8"),
            {.label = "Icons for lights and the like",
             .keys = "I",
             .run = [](Editor& editor) { editor.scene.shows_icons = !editor.scene.shows_icons; },
             .is_on = [](const Editor& editor) { return editor.scene.shows_icons; },
             .focus = Focus::scene},
            {},
            {.label = "Copy the thing, or pick the material",
             .keys = {"copy_in_3d", "Ctrl+C"},
             .run = copy_in_scene,
             .can_run =
                 [](const Editor& editor) {
                     return has_targets(editor) || points_at_things(editor);
                 },
             .focus = Focus::scene},
            {.label = "Copy the sector or wall",
             .keys = "Ctrl+Shift+C",
             .run = [](Editor& editor) { copy(editor); },
             .can_run = has_targets,
             .focus = Focus::scene},
            {.label = "Paste the copy or the material",
             .keys = hotkey::paste_in_3d,
             .run = paste_in_scene,
             .can_run =
                 [](const Editor& editor) {
                     return has_targets(editor) || !editor.context.pastes_material;
                 },
             .focus = Focus::scene},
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
