// The editor's main object: routes input to the current tool, and runs slow work in the background.
#include "app/editor.hpp"

#include "core/text.hpp"
#include "document/edits/mesh.hpp"
#include "tools/pick.hpp"

#include <utility>

namespace lintel::edit {
namespace {

const Finding* new_loading_fault(const Analysis& now, const Analysis* before) {
    std::set<std::string_view> known;
    for (const Finding& finding :
         before != nullptr ? before->findings : std::span<const Finding>{}) {
        known.insert(finding.text);
    }
    const auto found = std::ranges::find_if(now.findings, [&](const Finding& finding) {
        return finding.is_from_loading && !known.contains(finding.text);
    });
    return found == now.findings.end() ? nullptr : &*found;
}

} // namespace

Editor::Editor(const std::filesystem::path& state, Step wake,
               const std::filesystem::path& preferences)
    : files(context, state, [this](Map map) { load(std::move(map)); }), rebaker(wake),
      pictures(wake), preferences_path_(preferences.empty() ? state / "editor.toml" : preferences),
      wake_(std::move(wake)) {
    load(empty_map());
    read_preferences();
}

/// A file with an error in it is left for the user to mend.
void Editor::read_preferences() {
    std::vector<Message> messages;
    const Report report(messages, preferences_path_);
    saved_preferences_ = context.preferences = load_preferences(preferences_path_, report);
    if (report.has_errors()) {
        files.question = {
            "The editor's preferences could not all be read",
            to_string(std::ranges::max(messages, {}, &Message::severity)) +
                "\n\nChanges to keys and panels will not be remembered until the file is mended.",
            {{"OK"}}};
        preferences_path_.clear();
    } else if (!messages.empty()) {
        files.question = {"The editor's preferences", to_string(messages.front()), {{"OK"}}};
    }
}

void Editor::keep_preferences() {
    if (preferences_path_.empty() || context.preferences == saved_preferences_) {
        return;
    }
    saved_preferences_ = context.preferences;
    if (std::vector<Message> messages; !save_preferences(preferences_path_, saved_preferences_,
                                                         Report(messages, preferences_path_))) {
        context.accept(to_string(messages.back()));
    }
}

void Editor::load(Map map) {
    background_.wait();
    finished_.reset();
    scene.leave_model();
    context.document = Document(std::move(map));
    context.select({});
    context.mode = Mode::sector;
    context.layers = {};
    context.layers.follow_groups(context.plan().map());
    library.reset();
    context.section.reset();
    context.notice = {};
    context.run.reset();
    context.carry = {};

    const Plan& plan = context.plan();
    const SectorIndex home = sector_under(plan.topology(), start_kind().placement(plan.map(), 0));
    context.layers.active = home == SectorIndex::none ? "" : plan.sector(home).layer;
    preview.reset();
    tool_.reset();
    use(plan.map().sectors.empty() ? make_rectangle_tool : make_select_tool);
    frame_map();
    context.wanted_pose.reset();
    submitted_ = context.document.shared_plan();
    skips_ = 0;
    submitted_images_ = files.file().images;
    context.analysis.reset();
    take(analyser_.analyse(submitted_, submitted_images_, generation_, files.file().is_in_wad()));
}

void Editor::take(AnalysisPtr analysis) {
    retired_ = std::exchange(context.analysis, std::move(analysis));
    preview.show(context.analysis);
    files.try_new_files(*context.analysis);
    if (const Finding* const fault = new_loading_fault(*context.analysis, retired_.get())) {
        context.accept(fault->text);
    }

    // Mesh edit files that the document has adopted are not read again.
    FileSet wanted = context.analysis->materials->files;
    for_each_file(context.analysis->plan->map(), [&](FileKind kind, const std::string& name) {
        if (kind == FileKind::map && !files.file().is_in_wad()) {
            wanted.insert(files.file().images->path_of(exit_file(name)));
        }
    });
    wanted.erase(files.file().path);
    std::ptrdiff_t skips = 0;
    for (const auto& [name, origin] : context.analysis->materials->origins) {
        skips += count_of(origin->skips);
        if (context.plan().map().mesh_edits.contains(origin->edits_file)) {
            wanted.erase(origin->edits_path);
        }
    }
    layout.shows_skips = layout.shows_skips || skips > skips_;
    skips_ = skips;
    if (wanted != watched_) {
        watch_ = {};
        watched_ = std::move(wanted);
        std::ranges::for_each(watched_,
                              [&](const std::filesystem::path& path) { watch_.add(path); });
    }
}

bool Editor::watch_files() {
    if (scene.is_busy() || tool_->is_busy()) {
        return false;
    }
    const bool is_own_file = files.follow_outside_changes();
    if (!watch_.has_changed()) {
        return is_own_file;
    }
    ++generation_;
    submitted_.reset();
    context.say("A file that the map uses has changed, and is read again.");
    return true;
}

void Editor::cancel_gesture() {
    tool_->cancel();
    scene.cancel();
}

void Editor::edit_model(ObjectRef thing) {
    cancel_gesture();
    catch_up();
    const std::shared_ptr<const ModelOrigin> origin = context.analysis->origin_of(thing);
    if (!origin) {
        context.accept("Only a model that comes from a file can be edited.");
        return;
    }
    files.adopt_edits(*origin);
    catch_up();
    scene.edit_model(thing);
    layout.is_3d = true;
    layout.show(Panel::inspector);
}

void Editor::repair_skip(const std::string& model, std::size_t position, const std::string& name,
                         FunctionRef<std::optional<MeshAction>(const ModelOrigin&)> make) {
    cancel_gesture();
    const std::shared_ptr<const ModelOrigin> origin =
        context.analysis->materials->origins.at(model);
    files.adopt_edits(*origin);
    if (context.plan().map().mesh_edits.at(origin->edits_file) == origin->edits) {
        context.apply(name, [&](Map& map) {
            replace_action(map, origin->edits_file, position, make(*origin));
        });
    }
}

void Editor::use(ToolMaker maker) {
    if (tool_) {
        tool_->cancel();
    }
    scene.cancel();
    maker_ = maker;
    tool_ = maker(context);
    layout.is_3d = false;
    if (is_over_plan_) {
        tool_->move(pointer_);
    }
}

void Editor::move(const Pointer& pointer) {
    pointer_ = pointer;
    is_over_plan_ = true;
    tool_->move(pointer);
}

void Editor::press() {
    context.notice = {};
    tool_->press(pointer_);
}

void Editor::release() {
    tool_->release(pointer_);
}

std::optional<Pose> Editor::pose_at_cursor() const {
    const SectorIndex sector = is_over_plan_ ? sector_at(context, pointer_.at) : SectorIndex::none;
    if (sector == SectorIndex::none) {
        return std::nullopt;
    }
    return on_shown_storey(context, {context.plan().sector(sector).id, pointer_.at,
                                     preview.pose().value_or(Pose{}).yaw});
}

Surfaces Editor::targets() const {
    const std::optional<SurfaceRef> pointed = preview.pointed();
    if (pointed && context.surfaces.empty() && exists(context.plan(), *pointed)) {
        return {*pointed};
    }
    return context.surfaces;
}

void Editor::choose_surface(bool adds) {
    tool_->cancel();
    context.notice = {};
    Surfaces chosen = adds ? context.surfaces : Surfaces{};
    const std::optional<SurfaceRef> pointed = preview.pointed();
    if (pointed && exists(context.plan(), *pointed)) {
        const bool drops =
            adds ? chosen.contains(*pointed) : context.surfaces == Surfaces{*pointed};
        chosen.erase(*pointed);
        if (!drops) {
            chosen.insert(*pointed);
        }
    }
    context.select_surfaces(std::move(chosen));
}

void Editor::wheel(int notches, bool changes_light, bool is_fine, bool moves_whole_slabs) {
    tool_->cancel();
    const Surfaces surfaces = moves_whole_slabs ? with_whole_slabs(targets()) : targets();
    const PlanPtr plan = context.document.settled();
    const int change = notches * (is_fine ? 1 : 8);
    if (changes_light) {
        context.apply_again("Change light", surfaces,
                            [&](Map& map) { brighten(map, surfaces, change); });
    } else {
        context.apply_again("Change height", surfaces,
                            [&](Map& map) { raise(map, *plan, surfaces, change); });
    }
}

void Editor::go_to(std::size_t position) {
    cancel_gesture();
    context.document.go_to(position);
    context.prune();
}

void Editor::reveal(const Selection& selection) {
    use(make_select_tool);
    context.select(selection);
    const Selection& chosen = context.selection;
    if (!chosen.sectors.empty() || !chosen.sides.empty()) {
        const SectorId id =
            chosen.sides.empty() ? *chosen.sectors.begin() : chosen.sides.begin()->sector;
        context.layers.active = context.plan().sector(context.plan().topology().find(id)).layer;
    }
    context.camera.frame(bounds_of(context.plan(), chosen));
}

void Editor::pick_target(std::size_t trigger) {
    context.aimed_trigger = trigger;
    use(make_target_tool);
}

void Editor::frame_map() {
    const Plan& plan = context.plan();
    Box all = empty_box;
    for (int i = 0; i < count_of(plan.map().sectors); ++i) {
        if (context.layers.shows(plan.sector(SectorIndex{i}))) {
            all = box_around(all, plan.bounds(SectorIndex{i}));
        }
    }
    context.camera.frame(plan.map().sectors.empty() ? Box{{-384, -256}, {384, 256}} : all);
}

void Editor::play(const std::optional<Pose>& pose) {
    catch_up();
    if (context.plan().map().sectors.empty()) {
        context.accept("Draw a room first.");
    } else if (const std::size_t errors = context.analysis->count(Severity::error); errors > 0) {
        context.accept(fmt::format("The map has {} to fix before it can be played: see Checks.",
                                   counted(errors, "error")));
        layout.show(Panel::checks);
    } else if (context.accept(playtest_.start(context.plan().map(), files.file(),
                                              files.autosave().scratch(), pose))) {
        context.say(fmt::format(
            "Playing, in a window of its own. To come back, close it, or press {} and then {}.",
            key_cap(menu_keys.front()), menu_quit_key));
    }
}

bool Editor::use_game(const std::filesystem::path& path, const Report& report) {
    background_.wait();
    playtest_.game = path;
    analyser_.has_module = true;
    return analyser_.module.load(path, report);
}

void Editor::update() {
    if (tool_->is_spent()) {
        use(make_select_tool);
    }
    const bool has_moved =
        std::exchange(submitted_images_, files.file().images) != files.file().images;
    const std::optional<Sketch>& sketch = context.document.sketch();
    const PlanPtr shown = sketch ? sketch->plan : context.document.shared_plan();
    if (has_moved || submitted_ != shown) {
        submitted_ = shown;
        background_.submit([this, retired = std::move(retired_),
                            plan = context.document.whole_plan(), images = submitted_images_,
                            generation = generation_, is_in_wad = files.file().is_in_wad()] {
            AnalysisPtr analysis = analyser_.analyse(plan(), images, generation, is_in_wad);
            {
                const std::lock_guard lock(mutex_);
                finished_.swap(analysis);
            }
            if (wake_) {
                wake_();
            }
        });
    }
    if (has_moved) {
        background_.wait(); // The last analysis knows the files by their old names.
    }
    if (const std::lock_guard lock(mutex_); finished_) {
        take(std::exchange(finished_, nullptr));
    }
    scene.update();
    preview.set_lightmap(rebaker.lightmap_for(context.analysis));
    if (const std::optional<Pose> pose = std::exchange(context.wanted_pose, std::nullopt)) {
        preview.stand_at(on_shown_storey(context, *pose));
    }
    files.update();
    library.update();
    update_pictures();
    if (std::exchange(context.wants_things, false)) {
        layout.wanted_browser = Browsing::things;
    }
    if (const Verdict failure = playtest_.collect()) {
        context.accept(failure);
    }
}

void Editor::catch_up() {
    update();
    background_.wait();
    update();
}

} // namespace lintel::edit
