// The Edit menu: history, the clipboard, and changes to the selection.
#include "commands/command.hpp"

#include "commands/clipboard.hpp"
#include "core/text.hpp"
#include "document/edits/clipboard.hpp"
#include "document/edits/connect.hpp"
#include "document/edits/connect_flats.hpp"
#include "document/edits/doors.hpp"
#include "document/edits/erase.hpp"
#include "document/edits/slabs.hpp"
#include "tools/grip.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

bool has_selection(const Editor& editor) {
    return !editor.context.selection.is_empty();
}

bool has_sides(const Editor& editor) {
    return !editor.context.selection.sides.empty();
}

bool can_undo(const Editor& editor) {
    return editor.tool().is_busy() || editor.scene.is_busy() ||
           editor.context.document.position() > 0;
}

bool can_redo(const Editor& editor) {
    return editor.context.document.position() < editor.context.document.history().size();
}

void undo(Editor& editor) {
    const Document& document = editor.context.document;
    if (editor.tool().is_busy()) {
        return editor.tool().step_back();
    }
    if (editor.scene.is_busy()) {
        return editor.scene.cancel();
    }
    editor.go_to(document.position() - 1);
    editor.context.say("Undid: " + document.history()[document.position()].name);
}

void redo(Editor& editor) {
    const Document& document = editor.context.document;
    editor.go_to(document.position() + 1);
    editor.context.say("Redid: " + document.history()[document.position() - 1].name);
}

/// Removes the slabs that are selected in 3D. Their sectors stay.
void delete_slabs(EditorContext& context) {
    std::set<std::pair<SectorId, int>, std::greater<>> slabs;
    for (const SurfaceRef& surface : context.surfaces) {
        if (surface.is_slab()) {
            slabs.emplace(surface.sector, surface.slab);
        }
    }
    if (context.apply("Delete " + counted(slabs.size(), "slab"), [&](Map& map) {
            for (const auto& [sector, number] : slabs) {
                remove_slab(map, sector, number);
            }
        })) {
        context.select({});
    }
}

/// With one storey shown, a side loses only the door that it has there. False if that does not
/// apply.
bool delete_on_storey(EditorContext& context) {
    if (!context.layers.level || doors_in(context.plan(), context.selection.sides).empty()) {
        return false;
    }
    const std::vector<std::size_t> doors =
        doors_in(context.plan(), context.selection.sides, context.layers.level);
    if (doors.empty()) {
        context.accept("The door in that wall is on another storey.");
    } else if (context.apply("Delete " + counted(doors.size(), "door"),
                             [&](Map& map) { remove_doors(map, doors); })) {
        context.select({});
    }
    return true;
}

/// The new slabs are selected, so that the wheel moves them together in 3D.
void add_slab(Editor& editor) {
    EditorContext& context = editor.context;
    const std::set<SectorId> sectors =
        take_selection(editor) ? context.selection.sectors : std::set<SectorId>{};
    double top = 0;
    if (sectors.empty()) {
        context.accept("Select the sectors that the slab should span.");
    } else if (context.apply("Add a slab", [&](Map& map) { top = add_slabs(map, sectors); })) {
        Surfaces added;
        for (const SectorId id : sectors) {
            added.insert({id, Part::floor, {}, count_of(slabs_of(context.plan().map(), id)) - 1});
        }
        context.select_surfaces(with_whole_slabs(added));
        context.say(fmt::format("Added a slab, with its top at {}. In 3D, the wheel moves it.",
                                format_length(top)));
    }
}

template <int steps>
void change_storey(Editor& editor) {
    EditorContext& context = editor.context;
    const PlanPtr plan = context.document.settled();
    context.apply("Move to another storey", [&](Map& map) {
        if (context.selection.things.empty()) {
            change_openings(map, *plan,
                            doors_in(*plan, context.selection.sides, context.layers.level), steps);
        } else {
            change_storeys(map, *plan, context.selection.things, steps);
        }
    });
}

bool can_change_storey(const Editor& editor) {
    const EditorContext& context = editor.context;
    return !context.selection.things.empty() ||
           (has_sides(editor) && !doors_in(context.plan(), context.selection.sides).empty());
}

bool can_disconnect(const Editor& editor) {
    return has_sides(editor) || !editor.context.selection.sectors.empty();
}

void delete_selection(Editor& editor) {
    if (ModelEditor* const model = editor.scene.model()) {
        return model->remove();
    }
    if (std::ranges::any_of(editor.context.surfaces, &SurfaceRef::is_slab)) {
        return delete_slabs(editor.context);
    }
    if (editor.focus == Focus::scene && !editor.scene.active()) {
        return;
    }
    if (take_selection(editor) && !delete_on_storey(editor.context)) {
        const bool has_walls =
            !editor.context.selection.sides.empty() &&
            doors_in(editor.context.plan(), editor.context.selection.sides).empty();
        const PlanPtr plan = editor.context.document.settled();
        if (editor.context.apply("Delete " + describe(editor.context.selection),
                                 [&](Map& map) { erase(map, *plan, editor.context.selection); })) {
            editor.context.select({});
        }
        if (has_walls && !editor.context.notice.is_refusal) {
            editor.context.say(
                fmt::format("The wall is gone, and its neighbours close the gap. {} removes "
                            "just a portal.",
                            editor.context.key(hotkey::disconnect)));
        }
    }
}

bool can_join(const Editor& editor) {
    return editor.context.selection.sectors.size() > 1 ||
           editor.context.selection.vertices.size() > 1;
}

void join(Editor& editor) {
    const Selection& chosen = editor.context.selection;
    editor.context.apply("Join " + describe(chosen), [&](Map& map) {
        chosen.sectors.empty() ? join_vertices(map, chosen.vertices)
                               : join_sectors(map, chosen.sectors);
    });
}

void select_all(Editor& editor) {
    constexpr Vec2 corner{2 * max_coordinate, 2 * max_coordinate};
    editor.context.select(pick(editor.context, Box{-corner, corner}));
}

void select_other_sides(Editor& editor) {
    const Plan& plan = editor.context.plan();
    Selection others;
    for (const SideRef& ref : editor.context.selection.sides) {
        const SideIndex side = plan.topology().find(ref);
        SideIndex other = plan.back(side);
        if (const MapPortal* const portal = plan.portal(side)) {
            const SideIndex a = plan.topology().find(portal->a);
            other = a == side ? plan.topology().find(portal->b) : a;
        }
        others.sides.insert(other == SideIndex::none ? ref : plan.ref(other));
    }
    editor.context.select(others);
}

void disconnect_sides(Editor& editor) {
    editor.context.apply("Disconnect", [&](Map& map) {
        disconnect(map, editor.context.selection.sides);
        disconnect_flats(map, editor.context.selection.sectors);
    });
}

void escape(Editor& editor) {
    ModelEditor* const model = editor.scene.model();
    if (editor.tool().is_busy() || editor.scene.is_busy()) {
        editor.cancel_gesture();
    } else if (model != nullptr) {
        model->choice().items.empty() ? editor.scene.leave_model()
                                      : model->choose({model->choice().granularity});
    } else if (!editor.layout.is_3d && !editor.is_using(make_select_tool)) {
        editor.use(make_select_tool);
    } else if (has_selection(editor)) {
        editor.context.select({});
    } else {
        editor.layout.is_3d = false;
    }
}

/// Consecutive moves by key count as one, so that what the selection passes over is unchanged.
void move_selection(EditorContext& context, const std::string& verb, Motion motion) {
    Document& document = context.document;
    const EditorContext::Carry last = context.carry;
    const std::size_t position = document.position();
    const bool goes_on =
        last.revision == document.revision() && last.after == context.selection && position > 0;
    if (goes_on) {
        document.go_to(position - 1);
        context.select(last.before);
        motion = {motion.vector(last.motion.x_axis), motion.vector(last.motion.y_axis),
                  motion.point(last.motion.offset)};
    }
    const Selection before = context.selection;
    const Revision unmoved = document.revision();
    Grip grip(context);
    grip.attempt(motion);
    grip.finish(verb);
    if (context.notice.is_refusal) {
        document.go_to(position);
        context.prune();
    } else {
        context.carry =
            document.revision() == unmoved
                ? EditorContext::Carry{}
                : EditorContext::Carry{document.revision(), before, context.selection, motion};
    }
}

bool can_turn(const Editor& editor) {
    return has_selection(editor) || editor.is_using(make_paste_tool) ||
           editor.is_using(make_prefab_tool);
}

/// Rotates about a grid point, so that what was on the grid stays on it.
template <int degrees>
void turn(Editor& editor) {
    EditorContext& context = editor.context;
    if (!editor.tool().turn(Motion::turn({}, degrees))) {
        editor.cancel_gesture();
        const Vec2 centre = centre_of(bounds_of(context.plan(), context.selection));
        const bool is_in_place =
            context.selection.sectors.empty() && !context.selection.things.empty();
        move_selection(
            context, "Turn",
            Motion::turn(is_in_place ? centre : rounded_to(centre, snap_step(context, false)),
                         degrees));
    }
}

template <int x, int y>
void mirror(Editor& editor) {
    EditorContext& context = editor.context;
    if (!editor.tool().turn(Motion::scale({}, {x, y}))) {
        editor.cancel_gesture();
        move_selection(
            context, "Mirror",
            Motion::scale(centre_of(bounds_of(context.plan(), context.selection)), {x, y}));
    }
}

Command turning(std::string_view label, Hotkey keys, void (*change)(Editor&)) {
    return {.label = label,
            .keys = keys,
            .run = change,
            .can_run = can_turn,
            .focus = Focus::plan,
            .keeps_gesture = true};
}

template <int x, int y>
Command nudge(std::string_view label, Hotkey keys) {
    const auto step = [](Editor& editor) {
        EditorContext& context = editor.context;
        if (has_selection(editor)) {
            move_selection(context, "Move", Motion::shift(Vec2{x, y} * snap_step(context, false)));
        } else {
            context.camera.pan(Vec2{-x, y} * (64 * context.camera.pen));
        }
    };
    return {.label = label, .keys = keys, .run = step, .focus = Focus::plan, .repeats = true};
}

Command on_plan(Command command) {
    command.focus = Focus::plan;
    return command;
}

} // namespace

Menu edit_menu() {
    return {"Edit",
            {
                {.label = "Undo",
                 .keys = "Ctrl+Z",
                 .run = undo,
                 .can_run = can_undo,
                 .repeats = true,
                 .keeps_gesture = true},
                {.label = "Redo",
                 .keys = "Ctrl+Y|Ctrl+Shift+Z",
                 .run = redo,
                 .can_run = can_redo,
                 .repeats = true},
                {},
                {"Cut", "Ctrl+X", cut},
                on_plan({"Copy", "Ctrl+C", [](Editor& editor) { copy(editor); }}),
                on_plan({"Paste", "Ctrl+V", paste, can_paste}),
                {"Duplicate", "Ctrl+D", duplicate},
                {"Paste properties", "Ctrl+Shift+V", paste_properties, can_paste},
                {"Delete", hotkey::remove, delete_selection},
                on_plan({"Join", "J", join, can_join}),
                on_plan({"Disconnect", hotkey::disconnect, disconnect_sides, can_disconnect}),
                {},
                {"Add a slab", "Shift+B", add_slab},
                {"Move up a storey", "Shift+PageUp", change_storey<1>, can_change_storey},
                {"Move down a storey", "Shift+PageDown", change_storey<-1>, can_change_storey},
                {},
                {"Find and replace...", "Ctrl+F",
                 [](Editor& editor) { editor.layout.shows_find = true; }},
                on_plan({"Select all", "Ctrl+A", select_all}),
                on_plan({"Select the other side", "F", select_other_sides, has_sides}),
                {.label = "Cancel, or select nothing",
                 .keys = hotkey::cancel,
                 .run = escape,
                 .keeps_gesture = true},
                {},
                turning("Turn left", hotkey::turn_left, turn<90>),
                turning("Turn right", hotkey::turn_right, turn<-90>),
                turning("Mirror left to right", hotkey::mirror, mirror<-1, 1>),
                turning("Mirror top to bottom", "Shift+H", mirror<1, -1>),
                nudge<-1, 0>("Nudge or pan left", "Left"),
                nudge<1, 0>("Nudge or pan right", "Right"),
                nudge<0, 1>("Nudge or pan up", "Up"),
                nudge<0, -1>("Nudge or pan down", "Down"),
            }};
}

} // namespace lintel::edit
