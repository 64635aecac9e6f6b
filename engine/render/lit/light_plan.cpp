// Receivers are taken in a fixed order, so that nothing depends on how the columns were divided.
#include "render/lit/light_plan.hpp"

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
    const auto is_lit = [&](const Figurine& figurine) { return scene_->lights(figurine.lit_by); };
    return !surfaces_.empty() || !scene_->shows_materials() ||
           std::ranges::any_of(objects.figurines(), &Figurine::is_coated) ||
           (!scene_->world.lights.empty() && std::ranges::any_of(objects.figurines(), is_lit));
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

FigurineLight LightPlan::light_of(const Figurine& figurine) {
    const World& world = scene_->world;
    const ObjectCell& cell = figurine.first();
    const bool is_grate = cell.of.object == ObjectIndex::none;
    FigurineLight light{is_grate
                            ? planner_.expose_grate(cell.of.grate, cell.to_eye)
                            : planner_.expose_object(cell.of.object, cell.of.share, cell.to_eye)};
    light.wrap = !is_grate && world.object(cell.of.object).sprite ? sprite_wrap : 0;
    light.is_coated = figurine.is_coated;
    if (scene_->lighting != nullptr) {
        light.bounce = bounce_at(world, *scene_->lighting, figurine.lit_by, figurine.middle.xy());
    }
    return light;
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
    has_coats_ = scene_->coats_all();
    const auto receiver_of = [](const SurfaceLight* light) {
        return std::tuple(light->way, light->sector, is_polished(light->finish));
    };
    std::ranges::sort(surfaces_, {}, receiver_of);
    const SurfaceLight* last = nullptr;
    for (SurfaceLight* const light : surfaces_) {
        light->exposures =
            last != nullptr && receiver_of(last) == receiver_of(light)
                ? last->exposures
                : planner_.expose_sector(light->sector, light->eye, is_polished(light->finish));
        has_coats_ = has_coats_ || light->finish != nullptr;
        if (light->chart != nullptr) {
            want_composite(*light);
        }
        last = light;
    }
    figurines_.clear();
    for (const Figurine& figurine : objects.figurines()) {
        figurines_.push_back(light_of(figurine));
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
    statistics_ = {
        static_cast<int>(std::ranges::count(lists().exposures, false, &Exposure::is_baked)),
        shadows.wanted(), shadows.stale()};
}

} // namespace lintel
