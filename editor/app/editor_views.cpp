// Draws the editor's two views, from the lowest layer up.
#include "app/editor.hpp"

#include "core/text.hpp"
#include "tools/pick.hpp"
#include "views/plan_view.hpp"
#include "views/script_view.hpp"
#include "views/section_view.hpp"

namespace lintel::edit {
namespace {

std::pair<double, double> floor_heights(const Plan& plan, const Layers& layers) {
    std::pair heights{max_coordinate, -max_coordinate};
    for (int i = 0; i < count_of(plan.map().sectors); ++i) {
        if (const MapSector& sector = plan.sector(SectorIndex{i}); layers.shows(sector)) {
            const MapSlab* const slab = shown_slab(plan, SectorIndex{i}, layers.level);
            const double z = slab != nullptr ? slab->top.z : sector.floor.z;
            heights = {std::min(heights.first, z), std::max(heights.second, z)};
        }
    }
    return heights.first > heights.second ? std::pair(0.0, 0.0) : heights;
}

void draw_errors(Painter& painter, const EditorContext& context) {
    constexpr std::size_t most_marked = 64;
    const std::span<const Finding> findings = context.analysis->findings;
    for (const Finding& finding : findings.first(std::min(findings.size(), most_marked))) {
        if (finding.severity == Severity::error &&
            context.analysis->plan == context.document.shared_plan()) {
            draw_selection(painter, context.plan(), finding.culprits, colors::error);
        }
    }
}

} // namespace

void Editor::draw(Painter& painter) {
    const ShownPlan shown{context.document.shared_plan(), context.document.sketch()};
    GroundStyle style{context.layers,
                      context.grid.size,
                      context.mode == Mode::vertex || is_using(make_line_tool),
                      layout.shading,
                      {},
                      context.analysis->materials};
    style.heights = style.shading == Shading::height
                        ? floor_heights(*context.document.settled(), context.layers)
                        : style.heights;
    painter.things = &pictures;
    ground_.draw(painter, shown, style);
    draw_plan_marks(painter, shown, style);
    draw_script(painter, context.plan(), context.layers, context.analysis->camera_tracks);
    draw_errors(painter, context);
    if (shown.sketch) {
        draw_selection(painter, *shown.sketch->plan, shown.sketch->selection, colors::selected);
    } else {
        draw_targets(painter, context.plan(), context.selection);
        draw_selection(painter, context.plan(), context.selection, colors::selected);
    }
    if (const std::optional<Pose> eye = preview.pose()) {
        draw_eye(painter, eye->at, eye->yaw);
    }
    if (context.section) {
        draw_section_line(painter, *context.section);
    }
    if (is_over_plan_ || tool_->is_busy() || !is_using(make_select_tool)) {
        tool_->draw(painter);
    }
    if (const std::optional<ObjectRef> object =
            is_over_plan_ && !tool_->is_busy() ? thing_near(context, pointer_.at) : std::nullopt) {
        painter.label(object->kind->placement(context.plan().map(), object->index).at,
                      printable(label_of(context.plan().map(), *object)), colors::hovered, {0, 32});
    }
    update_pictures();
}

void Editor::draw_scene(const Canvas& canvas, std::optional<Vec2> pointer) {
    scene_pointer_ = pointer ? pointer : scene_pointer_;
    preview.draw(canvas, context.surfaces, scene.has_pointer() ? std::nullopt : pointer);
    scene.draw(canvas);
}

std::optional<Pose> Editor::place_pointed_in_scene() const {
    const std::optional<Pose> place =
        scene_pointer_ ? preview.place_at(*scene_pointer_) : std::nullopt;
    return place && find_sector(context.plan().map(), place->sector) != nullptr ? place
                                                                                : std::nullopt;
}

} // namespace lintel::edit
