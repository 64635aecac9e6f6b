// Plans a frame's lighting: finds the light interactions, and updates stale lightmaps and shadows.
// Receivers are taken in a fixed order, so that nothing depends on how the columns were divided.
#include "render/lighting/light_plan.hpp"

#include <utility>

namespace lintel {
namespace {

constexpr float sprite_wrap = 0.7F;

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

bool LightPlan::is_needed(const ObjectList& objects) const {
    const auto is_lit = [&](const DrawInstance& instance) {
        return scene_->lights(instance.lit_by);
    };
    return !surfaces_.empty() || !scene_->shows_materials() ||
           std::ranges::any_of(objects.instances(), &DrawInstance::is_in_gbuffer) ||
           (scene_->lighting != nullptr && scene_->lighting->light_count() > 0 &&
            std::ranges::any_of(objects.instances(), is_lit));
}

void LightPlan::want_composite(SurfaceLight& light) {
    const Chart& chart = lightmap_->chart(light.chart_index);
    Composite& composite = composites_[slot(light.chart_index)];
    if (std::exchange(composite.frame, frame_) != frame_) {
        const std::uint64_t state = state_of(scene_->world, *scene_->lighting, chart);
        if (std::exchange(composite.state, state) != state) {
            composite.luxels.resize(slot(chart.width) * slot(chart.height));
            stale_.push_back(light.chart_index);
        }
    }
    light.luxels = composite.luxels.data();
}

InstanceLight LightPlan::light_of(const DrawInstance& instance) {
    const World& world = scene_->world;
    const ObjectCell& cell = instance.first();
    const bool is_grate = cell.of.object == ObjectId::none;
    planner_.next_receiver(instance.is_repeat, instance.is_in_gbuffer);
    InstanceLight light{is_grate ? planner_.interactions_of_grate(cell.of.grate, cell.to_eye)
                                 : planner_.interactions_of_object(
                                       cell.of.object, cell.of.clipped_part, cell.to_eye)};
    light.wrap = !is_grate && scene_->objects()[cell.of.object].is_sprite() ? sprite_wrap : 0;
    light.is_in_gbuffer = instance.is_in_gbuffer;
    if (scene_->lighting != nullptr) {
        light.bounce = bounce_at(world, *scene_->lighting, instance.lit_by, instance.middle.xy());
    }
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
        const Slice interactions = planner_.interactions_of_sector(
            first->sector, first->eye, is_lit_per_pixel(first->parameters));
        for (std::size_t i = image.item;
             i < surfaces_.size() && receiver_of(surfaces_[i]) == receiver_of(first); ++i) {
            surfaces_[i]->interactions = interactions;
        }
    }
}

void LightPlan::plan(const ObjectList& objects, Runner run) {
    const LightmapPtr lightmap =
        scene_->lighting != nullptr ? scene_->lighting->lightmap() : nullptr;
    if (lightmap != lightmap_) {
        lightmap_ = lightmap;
        composites_.assign(lightmap ? lightmap->charts.size() : 0, {});
    }
    ++frame_;
    stale_.clear();
    uses_gbuffer_ = scene_->needs_gbuffer_everywhere();
    find_surface_interactions();
    for (SurfaceLight* const light : surfaces_) {
        uses_gbuffer_ = uses_gbuffer_ || light->parameters != nullptr;
        if (light->chart != nullptr) {
            want_composite(*light);
        }
    }
    instances_.clear();
    planner_.renew_budgets(0);
    for (const DrawInstance& instance : objects.instances()) {
        instances_.push_back(light_of(instance));
    }

    ShadowCache& shadows = planner_.shadows();
    run(shadows.stale() + count_of(stale_), [&](int task, int worker) {
        if (task < shadows.stale()) {
            return shadows.make(task, worker);
        }
        const ChartIndex index = stale_[slot(task - shadows.stale())];
        compose(scene_->world, *scene_->lighting, lightmap_->chart(index),
                composites_[slot(index)].luxels, nodes_[slot(worker)]);
    });
    planner_.place_faces();
    run(planner_.volumes(), [&](int task, int /*worker*/) { planner_.project_volume(task); });
    statistics_ = {static_cast<int>(std::ranges::count(lists().interactions, false,
                                                       &LightInteraction::is_baked)),
                   shadows.wanted(), shadows.stale(), planner_.lights_dropped(),
                   planner_.shadows_dropped()};
}

} // namespace lintel
