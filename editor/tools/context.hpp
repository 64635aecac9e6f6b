// The editor context, which tools and commands work on: the document, the selection and view state.
#pragma once

#include "checks/analysis.hpp"
#include "document/document.hpp"
#include "document/edits/arches.hpp"
#include "document/edits/clipboard.hpp"
#include "document/edits/move.hpp"
#include "document/edits/stairs.hpp"
#include "document/edits/surfaces.hpp"
#include "storage/preferences.hpp"
#include "tools/catalog.hpp"
#include "tools/hotkeys.hpp"
#include "views/camera.hpp"
#include "views/layers.hpp"
#include "views/preview.hpp"

namespace lintel::edit {

struct Grid {
    static constexpr double finest = 1.0 / 8;
    static constexpr double coarsest = 1024;

    double size = 32;
    bool snaps = true;
};

/// A line for the status bar, until the user does the next thing.
struct Notice {
    std::string text;
    bool is_refusal = false;
};

struct Clipboard {
    Clip clip;
    std::optional<Revision> cut;      ///< The action that took it out of this document, if any.
    std::optional<Revision> put_back; ///< The first paste after that.
};

struct EditorContext {
    Document document;
    AnalysisPtr analysis; ///< It may trail the document by a moment.

    Mode mode = Mode::sector;
    Selection selection;
    Surfaces surfaces; ///< Chosen in the 3D view; `selection` has their sectors or sides.

    Camera camera;
    Grid grid;
    Layers layers;
    std::optional<Segment> section; ///< The line of the section view, while that is open.
    Notice notice;

    Clipboard clipboard;
    std::optional<Pose> wanted_pose; ///< Where a tool would like the 3D camera.
    MapThing thing{.mesh = "crate"}; ///< The next thing to place; likewise the members below.
    MapDecal decal;
    MapEmitter emitter{
        .effect = Effect::fire, .style = effect_styles[slot(Effect::fire)], .sound = "fire"};
    MapCamera camera_point;
    MapMarker marker;
    std::size_t light_recipe = 0;
    double light_yaw = 0;
    StairRequest stair;
    ArchStyle arch;
    Clip prefab;
    std::string material = "brick"; ///< The one to paste.
    bool pastes_material = true;    ///< In 3D. Otherwise the clipboard was filled more lately.

    std::string open_group;        ///< Its members are selected one by one.
    std::size_t aimed_trigger = 0; ///< For the target tool.
    bool wants_things = false;     ///< A tool asks for the browser.
    Preferences preferences;

    /// The key that is bound to it, as a hint names it.
    [[nodiscard]] std::string_view key(Hotkey hotkey) const;

    void choose_material(const std::string& name);
    void choose_thing(const CatalogEntry& entry);

    [[nodiscard]] const Plan& plan() const { return document.plan(); }

    void say(std::string text) { notice = {std::move(text)}; }

    /// Shows a refusal. True if there was none.
    bool accept(const Verdict& verdict);

    /// Applies the edit as one undoable action, or shows why it was refused.
    bool apply(const std::string& name, Edit edit);

    /// Says how many portals and slabs the map has lost since it was `before`, if any.
    void report_losses(const Map& before);

    /// Like apply(), but consecutive such actions on one target are a single undo step.
    bool apply_again(const std::string& name, const Surfaces& target, Edit edit);

    /// Puts `material` on the surfaces.
    void paint(const Surfaces& targets);

    /// Sets the selection, and switches to the mode that suits it.
    void select(Selection chosen);
    void select_surfaces(Surfaces chosen);

    /// After the document has changed: deselects whatever it no longer has, or now hides.
    void prune();

    /// For apply_again.
    struct Run {
        std::string name;
        Surfaces target;
        Revision revision{};

        friend bool operator==(const Run&, const Run&) = default;
    };
    std::optional<Run> run;

    /// The last move that was made by keys.
    struct Carry {
        std::optional<Revision> revision;
        Selection before;
        Selection after;
        Motion motion;
    };
    Carry carry;
};

} // namespace lintel::edit
