// A frame's lighting plan: up-to-date lightmaps for the surfaces in view, and the light
// interactions of those surfaces and of the objects.
#pragma once

#include "core/worker_pool.hpp"
#include "render/lighting/interaction_planner.hpp"
#include "render/objects/object_list.hpp"

namespace lintel {

/// The light that falls on one draw instance.
struct InstanceLight {
    Slice interactions;
    Luxel bounce = 0;
    float wrap = 0; ///< A sprite has no normal, and takes this fraction of any light.
    bool is_in_gbuffer = false;
};

struct LightStatistics {
    int lights = 0; ///< Once for each sector and object that they light per pixel.
    int shadows = 0;
    int shadows_made = 0; ///< The rest were kept from earlier frames.
    int lights_dropped = 0;
    int shadows_dropped = 0;
};

class LightPlan {
public:
    explicit LightPlan(LightCache& cache) : cache_(cache), planner_(cache.shadows()) {}

    void start(const Scene& scene, const Lens& lens);
    void add(Strip& strip);

    /// After the last add. Returns a number of tasks, which bring the lightmaps up to date.
    int plan_charts();
    void refresh_charts(int task, int worker);

    /// Whether the frame needs a light buffer. After the objects have been measured.
    [[nodiscard]] bool is_needed(const ObjectList& objects) const;

    void plan(const ObjectList& objects, TaskRunner& runner);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const InteractionLists& lists() const { return planner_.lists(); }
    [[nodiscard]] const Affine& from_camera() const { return planner_.from_camera(); }

    /// Whether any surface uses the G-buffer.
    [[nodiscard]] bool uses_gbuffer() const { return uses_gbuffer_; }

    [[nodiscard]] std::span<const InstanceLight> instances() const { return instances_; }
    [[nodiscard]] LightStatistics statistics() const { return statistics_; }

private:
    struct SeenChart {
        ChartIndex index{};
        SectorIndex sector{};
        ChartLight* light = nullptr;
        SectorShadows* shadows = nullptr;
    };

    void find_surface_interactions();
    InstanceLight light_of(const DrawInstance& instance);

    const Scene* scene_ = nullptr;
    LightCache& cache_;
    InteractionPlanner planner_;
    std::vector<SurfaceLight*> surfaces_;
    std::vector<SeenImage> seen_; ///< Each is the first of the surfaces that share their lights.
    std::vector<InstanceLight> instances_;
    LightStatistics statistics_;
    bool uses_gbuffer_ = false;
    std::vector<SeenChart> charts_;
};

} // namespace lintel
