// The whole editor except its window. The UI, the tests and the benchmark all drive this class.
#pragma once

#include "app/exporter.hpp"
#include "app/files.hpp"
#include "app/library.hpp"
#include "app/playtest.hpp"
#include "app/rebaker.hpp"
#include "core/file_watch.hpp"
#include "level/level.hpp"
#include "scene/scene_tool.hpp"
#include "tools/tool.hpp"
#include "views/plan_ground.hpp"
#include "views/thing_pictures.hpp"

namespace lintel::edit {

/// Which view has the keyboard focus: the 2D view (`plan`) or the 3D view (`scene`).
enum class Focus { plan, scene };

enum class Panel { inspector, materials, map, checks, layers, groups, history };

enum class Browsing { materials, things };

/// What the window shows, besides what the preferences remember.
struct Layout {
    bool is_3d = false; ///< The 3D view replaces the 2D view.
    Shading shading = Shading::materials;
    bool shows_keys = false;
    bool shows_skips = false; ///< The dialog of skipped mesh edits.
    bool shows_find = false;
    bool shows_seams = true;
    bool shows_meant_seams = false;

    // The interface clears each of these as it opens it.
    std::optional<Panel> wanted;
    std::optional<Browsing> wanted_browser;
    std::string wanted_category; ///< At which it opens.
    bool wants_commands = false;

    void show(Panel panel) { wanted = panel; }
};

class Editor {
public:
    /// `wake` is called on another thread when update() has something new to pick up.
    /// Without a file of `preferences`, they are kept with the rest of the state.
    explicit Editor(const std::filesystem::path& state, Step wake = {},
                    const std::filesystem::path& preferences = {});

    EditorContext context;
    Files files;
    Library library{context, files};
    Exporter exporter{context, files};
    Preview preview;
    SceneTool scene{context, preview, [this] { catch_up(); }};
    Rebaker rebaker;
    ThingPictures pictures;
    Layout layout;
    Focus focus = Focus::plan;

    [[nodiscard]] Tool& tool() const { return *tool_; }
    [[nodiscard]] bool is_using(ToolMaker maker) const { return maker == maker_; }
    void use(ToolMaker maker);

    // The pointer in the 2D view, and its left button.
    void move(const Pointer& pointer);
    void press();
    void release();
    void leave() { is_over_plan_ = false; }

    /// The pointer's map position, while it is over the 2D view.
    [[nodiscard]] std::optional<Vec2> cursor() const {
        return is_over_plan_ ? std::optional(pointer_.at) : std::nullopt;
    }

    /// The spot under the cursor, if it is in a sector, facing as the 3D view does.
    [[nodiscard]] std::optional<Pose> pose_at_cursor() const;

    /// The surfaces that an edit in the 3D view applies to: the selected, or else the hovered one.
    [[nodiscard]] Surfaces targets() const;

    /// Where the pointer last pointed in the 3D view. Its eye_z is the height of the floor there.
    [[nodiscard]] std::optional<Pose> place_pointed_in_scene() const;

    /// Handles a click on a surface in the 3D view.
    void choose_surface(bool adds);

    /// Handles the mouse wheel in the 3D view.
    void wheel(int notches, bool changes_light, bool is_fine, bool moves_whole_slabs = false);

    /// Undoes or redoes up to a position in the history.
    void go_to(std::size_t position);

    void reveal(const Selection& selection);
    void frame_map();

    /// The next click on the plan picks the target of the trigger at this position.
    void pick_target(std::size_t trigger);

    /// Cancels any drag or drawing, in either view.
    void cancel_gesture();

    /// Starts editing the thing's model, or tells the user why it cannot.
    void edit_model(ObjectRef thing);

    /// Replaces a model's skipped mesh edit with what `make` returns, or removes it if that is
    /// nothing. `make` may throw a Refusal.
    void repair_skip(const std::string& model, std::size_t position, const std::string& name,
                     FunctionRef<std::optional<MeshAction>(const ModelOrigin&)> make);

    /// Reloads the map and the files that it uses if any has changed on disk. True if so.
    bool watch_files();
    void play(const std::optional<Pose>& pose);
    void export_game() { exporter.ask(playtest_.game); }

    /// Loads a game module, for its shaders and for play-tests. Call before opening any map.
    bool use_game(const std::filesystem::path& path, const Report& report);

    /// After any input: starts the checks, the bake and the autosave, and picks up their results.
    void update();

    /// Like update(), but waits until the analysis matches the current map.
    void catch_up();

    /// Writes the preferences, if they have changed.
    void keep_preferences();

    [[nodiscard]] bool& has_sidebar() {
        return layout.is_3d ? context.preferences.panels.has_sidebar_in_3d
                            : context.preferences.panels.has_sidebar_in_2d;
    }

    [[nodiscard]] const PlanGround& ground() const { return ground_; }
    void draw(Painter& painter);
    void draw_scene(const Canvas& canvas, std::optional<Vec2> pointer);

private:
    void load(Map map);
    void take(AnalysisPtr analysis);
    void read_preferences();
    void update_pictures() { pictures.update(context.analysis, files.file().images, generation_); }

    ToolMaker maker_ = nullptr;
    std::unique_ptr<Tool> tool_;
    Pointer pointer_;
    bool is_over_plan_ = false;
    std::optional<Vec2> scene_pointer_;
    PlanGround ground_;
    std::filesystem::path preferences_path_; ///< Empty if that file must not be written.
    Preferences saved_preferences_;
    Playtest playtest_;

    Step wake_;
    PlanPtr submitted_;
    ImagesPtr submitted_images_;
    FileWatch watch_;
    FileSet watched_;
    int generation_ = 0;
    std::ptrdiff_t skips_ = 0;
    Analyser analyser_; ///< Used by the background thread.
    std::mutex mutex_;
    AnalysisPtr finished_;
    AnalysisPtr retired_;   ///< Slow to free, so the next background job does that.
    Background background_; ///< Last, so that it stops first.
};

} // namespace lintel::edit
