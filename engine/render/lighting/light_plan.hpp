// A frame's lighting plan: up-to-date lightmaps for the surfaces in view, and the light
// interactions of those surfaces and of the objects.
#pragma once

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
    int lights = 0; ///< Once for each sector and object that they fall on, unless they are baked.
    int shadows = 0;
    int shadows_made = 0; ///< The rest were kept from earlier frames.
    int lights_dropped = 0;
    int shadows_dropped = 0;
};

class LightPlan {
public:
    LightPlan(int threads, InstructionSet set) : planner_(threads, set), nodes_(slot(threads)) {}

    void start(const Scene& scene, const Lens& lens);
    void add(Strip& strip);

    /// Whether the frame needs any of this. After the last add, and the objects' plan.
    [[nodiscard]] bool is_needed(const ObjectList& objects) const;

    /// Runs `count` tasks, perhaps on several threads, and gives each its worker's number.
    using Runner = FunctionRef<void(int count, FunctionRef<void(int task, int worker)>)>;

    void plan(const ObjectList& objects, Runner run);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const InteractionLists& lists() const { return planner_.lists(); }
    [[nodiscard]] const Affine& from_camera() const { return planner_.from_camera(); }

    /// Whether any surface uses the G-buffer.
    [[nodiscard]] bool uses_gbuffer() const { return uses_gbuffer_; }

    [[nodiscard]] std::span<const InstanceLight> instances() const { return instances_; }
    [[nodiscard]] LightStatistics statistics() const { return statistics_; }

private:
    struct Composite {
        std::uint64_t state = 0;
        std::uint64_t frame = 0; ///< When that was last checked.
        std::vector<Luxel> luxels;
    };

    void find_surface_interactions();
    void want_composite(SurfaceLight& light);
    InstanceLight light_of(const DrawInstance& instance);

    const Scene* scene_ = nullptr;
    InteractionPlanner planner_;
    std::vector<SurfaceLight*> surfaces_;
    std::vector<SeenImage> seen_; ///< Each is the first of the surfaces that share their lights.
    std::vector<InstanceLight> instances_;
    LightStatistics statistics_;
    bool uses_gbuffer_ = false;

    LightmapPtr lightmap_;
    std::uint64_t frame_ = 0;
    std::vector<Composite> composites_; ///< By chart.
    std::vector<ChartIndex> stale_;
    std::vector<std::vector<Luxel>> nodes_; ///< By worker.
};

} // namespace lintel
