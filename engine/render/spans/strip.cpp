// Sweeps a strip of columns and turns the pieces found into surfaces and left edges. Pieces of
// floor or ceiling that look alike share one surface: a visplane.
#include "render/spans/strip.hpp"

namespace lintel {

void Strip::sweep(const Task& task) {
    task_ = task;
    surfaces_.clear();
    right_ends_.clear();
    lights_.clear();
    decalled_.clear();
    edges_.resize(std::max(edges_.size(), slot(task.fan->end_row / band_rows + 1)));
    for (std::vector<LeftEdge>& band : edges_) {
        band.clear();
    }
    objects_.start(*task.scene, *task.fan, task.limits.objects,
                   task.limits.objects < portal_budget && task.observer == nullptr);
    statistics_ = {};
    reflections_.clear();
    skyboxes_.clear();
    sweeper_.portal_limit = task.limits.sectors;
    sweeper_.sees_water = task.scene->mode == RenderMode::color;
    if (task.first_column >= task.end_column) {
        return;
    }
    const Scene& scene = *task.scene;
    has_skyboxes_ = scene.cutaway == nullptr &&
                    std::ranges::any_of(scene.level().skies,
                                        [](const Sky& sky) { return sky.view.has_value(); });
    if (task.reflections != nullptr) {
        sweep_reflections(*task.reflections);
    } else if (scene.cutaway != nullptr) {
        statistics_ = cutaway_.sweep(sweeper_, scene.world, *scene.cutaway, task.eye, *task.fan,
                                     task.first_column, task.end_column, *this);
    } else {
        statistics_ = sweeper_.sweep(scene.world, scene.viewpoint.eye.sector, task.eye, *task.fan,
                                     task.first_column, task.end_column, *this);
    }
    skyboxes_.for_each([&](const Beam& beam, const Window& window) {
        statistics_ += sweeper_.sweep_on(scene.world, beam, *task.fan, window, *this);
    });
}

void Strip::sweep_reflections(Reflections& reflections) {
    reflections.for_each([&](const Beam& beam, const Window& window) {
        statistics_ += sweeper_.sweep_on(task_.scene->world, beam, *task_.fan, window, *this);
    });
    const Beam nowhere;
    reflections.for_each_gap(
        *task_.fan, task_.first_column, task_.end_column,
        [&](const Window& gap) { add({Part::unseen, &nowhere, SideIndex::none, gap}); });
}

std::span<SurfaceLight> Strip::attach_lights() {
    for (const SurfaceLight& light : lights_) {
        surfaces_[light.surface].lit = &light;
    }
    return lights_;
}

void Strip::enter(const Beam& beam, const Window& window) {
    objects_.enter(beam, window);
    if (task_.observer != nullptr) {
        task_.observer->entered(*task_.fan, beam, window);
    }
}

std::size_t Strip::surface_for(const Piece& piece) {
    const std::uint64_t key = surface_key(*task_.scene, piece);
    std::uint32_t& index = recent_[key % recent_.size()];
    if (index >= surfaces_.size() || surfaces_[index].key != key) {
        index = static_cast<std::uint32_t>(surfaces_.size());
        surfaces_.push_back(make_surface(*task_.scene, *task_.fan, piece, key));
        right_ends_.emplace_back();
        if (const auto light =
                make_surface_light(*task_.scene, *task_.fan, piece, surfaces_.back())) {
            lights_.emplace_back(*light).surface = index;
        }
        if (const auto marks = find_decals(*task_.scene, *task_.fan, piece, surfaces_.back())) {
            decalled_.push_back(*marks);
        }
    }
    return index;
}

void Strip::add(const Piece& piece) {
    if (has_skyboxes_ && task_.reflections == nullptr &&
        defer_skybox(*task_.scene, *task_.fan, piece, skyboxes_)) {
        return;
    }
    const std::size_t surface = surface_for(piece);
    const Window& spans = piece.window;
    RightEnd& end = right_ends_[surface];
    const bool carries_on = end.column + 1 == spans.first_column;
    find_edges_(spans, carries_on ? end.span : RowRange{}, static_cast<int>(surface), edges_);

    const int last = spans.count - 1;
    end = {spans.first_column + last, {spans.top[last], spans.bottom[last]}};
    if (task_.observer != nullptr) {
        task_.observer->found(*task_.fan, piece, surfaces_[surface]);
    }
}

} // namespace lintel
