// Plans a frame's lighting: finds the light interactions, and updates stale lightmaps and shadows.
// Receivers are taken in a fixed order, so that nothing depends on how the columns were divided.
#include "render/lighting/light_plan.hpp"

#include <utility>

namespace lintel {
namespace {

constexpr float sprite_wrap = 0.7F;
constexpr int charts_in_a_task = 8;

} // namespace

void LightPlan::start(const Scene& scene, const Lens& lens) {
    scene_ = &scene;
    surfaces_.clear();
    statistics_ = {};
    planner_.start(scene, lens);
}

void LightPlan::add(Strip& strip) {
    for (SurfaceLight& light : strip.attach_lights()) {
        surfaces_.push_back(&light);
    }
}

int LightPlan::plan_charts() {
    charts_.clear();
    for (SurfaceLight* const light : surfaces_) {
        if (light->chart == nullptr) {
            continue;
        }
        light->cached = &cache_.chart(light->chart_index);
        if (light->cached->claim(cache_.scene().frame)) {
            charts_.push_back({light->chart_index, light->sector, light->cached,
                               cache_.shadows_in(light->sector)});
        }
    }
    return (count_of(charts_) + charts_in_a_task - 1) / charts_in_a_task;
}

void LightPlan::refresh_charts(int task, int worker) {
    const int end = std::min((task + 1) * charts_in_a_task, count_of(charts_));
    for (int i = task * charts_in_a_task; i < end; ++i) {
        const SeenChart& chart = charts_[slot(i)];
        if (chart.shadows != nullptr) {
            chart.shadows->refresh(cache_.scene(), chart.sector, cache_.worker(worker));
        }
        chart.light->refresh(cache_.scene(), chart.index, chart.shadows, cache_.worker(worker));
    }
}

bool LightPlan::is_needed(const ObjectList& objects) const {
    return !surfaces_.empty() || !scene_->shows_materials() ||
           std::ranges::any_of(objects.instances(), &DrawInstance::is_deferred);
}

InstanceLight LightPlan::light_of(const DrawInstance& instance) {
    if (!instance.is_deferred) {
        return {};
    }
    const ObjectCell& cell = instance.first();
    const bool is_grate = cell.of.object == ObjectId::none;
    planner_.next_receiver(instance.is_repeat, instance.is_in_gbuffer);
    InstanceLight light{is_grate ? planner_.interactions_of_grate(cell.of.grate, cell.to_eye)
                                 : planner_.interactions_of_object(
                                       cell.of.object, cell.of.clipped_part, cell.to_eye)};
    light.wrap = !is_grate && scene_->objects()[cell.of.object].is_sprite() ? sprite_wrap : 0;
    light.is_in_gbuffer = instance.is_in_gbuffer;
    light.bounce = instance.bounce;
    return light;
}

void LightPlan::find_surface_interactions() {
    const auto receiver_of = [](const SurfaceLight* light) {
        return std::tuple(light->portal_path, light->sector, is_lit_per_pixel(light->parameters));
    };
    std::ranges::sort(surfaces_, {}, receiver_of);
    seen_.clear();
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
        const SurfaceLight& light = *surfaces_[i];
        if (i == 0 || receiver_of(surfaces_[i - 1]) != receiver_of(&light)) {
            const Vec2 corner = scene_->world.sides_of(light.sector).front().a;
            seen_.push_back({slot(light.sector), &light.eye, light.portals,
                             length(light.eye.point_back(corner)), i});
        }
    }
    find_repeats(seen_);
    planner_.renew_budgets(slot(std::ranges::count(seen_, false, &SeenImage::is_repeat)));
    for (const SeenImage& image : seen_) {
        const SurfaceLight* const first = surfaces_[image.item];
        planner_.next_receiver(image.is_repeat, is_lit_per_pixel(first->parameters));
        const bool has_own_shadows =
            scene_->shadows != Shadows::off && cache_.shadows_in(first->sector) == nullptr;
        const BakedLights plain = has_own_shadows ? BakedLights::shadowed : BakedLights::none;
        const Slice interactions = planner_.interactions_of_sector(
            first->sector, first->eye,
            is_lit_per_pixel(first->parameters) ? BakedLights::all : plain);
        for (std::size_t i = image.item;
             i < surfaces_.size() && receiver_of(surfaces_[i]) == receiver_of(first); ++i) {
            surfaces_[i]->interactions = interactions;
        }
    }
}

void LightPlan::plan(const ObjectList& objects, TaskRunner& runner) {
    uses_gbuffer_ = scene_->needs_gbuffer_everywhere();
    find_surface_interactions();
    for (SurfaceLight* const light : surfaces_) {
        uses_gbuffer_ = uses_gbuffer_ || light->parameters != nullptr;
        light->has_tiles = light->cached != nullptr && light->cached->has_shadows() &&
                           !is_lit_per_pixel(light->parameters);
        if (light->has_tiles) {
            light->view = light->cached->view_from(
                light->eye.offset, SampleSpacing::for_view(light->eye.scale, lists().focal.x));
        }
    }
    instances_.clear();
    planner_.renew_budgets(0);
    for (const DrawInstance& instance : objects.instances()) {
        instances_.push_back(light_of(instance));
    }

    runner.run_tasks(count_of(planner_.unmade_shadows()), [&](int task, int worker) {
        cache_.shadows().make(*planner_.unmade_shadows()[slot(task)], worker);
    });
    planner_.place_faces();
    runner.run_tasks(planner_.volumes(),
                     [&](int task, int /*worker*/) { planner_.project_volume(task); });
    statistics_ = {static_cast<int>(std::ranges::count(lists().interactions, false,
                                                       &LightInteraction::is_baked)),
                   0, 0, planner_.lights_dropped(), planner_.shadows_dropped()};
}

} // namespace lintel
