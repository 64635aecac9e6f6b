// Works out which lights and shadows fall on each receiver: a sector in one view, or an object.
#pragma once

#include "render/frame/repeats.hpp"
#include "render/frame/scene.hpp"
#include "render/lighting/interaction.hpp"
#include "visibility/fan.hpp"

namespace lintel {

/// Which baked lights a surface has interactions with.
enum class BakedLights : std::uint8_t {
    none,     ///< Their shadows are in the light cache, or are off.
    shadowed, ///< Those that may have shadows there.
    all       ///< It is lit per pixel.
};

class InteractionPlanner {
public:
    explicit InteractionPlanner(ShadowCache& shadows) : shadows_(shadows) {}

    void start(const Scene& scene, const Lens& lens);

    /// Call before a series of receivers, which should come nearest first. Repeats from portal
    /// loops are lit within budgets. The budgets grow with the number of sectors that are not
    /// repeats, so a finely divided map does not run out.
    void renew_budgets(std::size_t sectors);

    /// Call before each receiver. All light on a repeat is charged to the budgets. A receiver that
    /// uses the G-buffer costs more to light.
    void next_receiver(bool is_repeat, bool is_in_gbuffer);

    /// For the surfaces of a sector. `eye` places the upright viewer in it.
    Slice interactions_of_sector(SectorIndex sector, const Transform& eye, BakedLights baked);

    /// For one clipped part of an object, or for a grate. `to_eye` is an ObjectCell's.
    Slice interactions_of_object(ObjectId index, int clipped_part, const Transform& to_eye);
    Slice interactions_of_grate(SideIndex index, const Transform& to_eye);

    /// Call these after the last receiver, in this order. Any thread may make any shadow or volume.
    [[nodiscard]] std::span<Shadow* const> unmade_shadows() const { return unmade_; }
    void place_faces();
    [[nodiscard]] int volumes() const {
        return scene_->shadows == Shadows::stencil ? views_in_use_ : 0;
    }
    void project_volume(int index);

    /// From the camera's space to the upright eye's frame.
    [[nodiscard]] const Affine& from_camera() const { return from_camera_; }
    [[nodiscard]] const InteractionLists& lists() const { return lists_; }
    [[nodiscard]] int lights_dropped() const { return lights_dropped_; }
    [[nodiscard]] int shadows_dropped() const { return shadows_dropped_; }

private:
    /// A light path that may reach the receiver, and the eye's place in the path's sector.
    struct Candidate {
        const LightPath* path = nullptr;
        Transform eye;
        Transform light_to_eye;
        std::size_t number = 0; ///< In the order that they were added.
        bool is_done = false;
    };

    /// The current receiver, if it is an object or a grate and not a sector.
    struct Subject {
        ObjectId object = ObjectId::none;
        SideIndex grate = SideIndex::none;
        Ball ball; ///< In the eye's frame.
    };

    void add_candidates(SectorIndex sector, const Transform& eye);
    Slice resolve_candidates();
    void add_interaction(Candidate& first);
    void add_frusta_and_shadows(const Candidate& candidate, LightInteraction& interaction);
    [[nodiscard]] LightCookie cookie_of(const Candidate& candidate, const Light& light,
                                        MaterialIndex picture) const;
    void add_frustum(const LightFlood& flood, const LightFrustum& frustum, const Transform& eye);
    void add_shadows(const Candidate& candidate, int index, const LightInteraction& interaction);
    void add_shadow(const Caster& caster, const Transform& to_eye,
                    const LightInteraction& interaction);
    [[nodiscard]] bool may_show(const Ball& ball, const LightInteraction& interaction) const;
    [[nodiscard]] Ball in_camera(const Ball& ball) const {
        return {to_camera_.point(ball.centre), ball.radius};
    }

    const Scene* scene_ = nullptr;
    Lens lens_;
    Affine to_camera_; ///< From the upright eye's frame.
    Affine from_camera_;
    std::array<Linear, 4> frustum_;
    InteractionLists lists_;
    SharedBudget light_budget_;
    SharedBudget shadow_budget_;
    int repeated_maps_ = 0;
    int lights_dropped_ = 0;
    int shadows_dropped_ = 0;
    bool is_repeat_ = false; ///< Of the current receiver.
    bool is_in_gbuffer_ = false;
    int views_in_use_ = 0;
    std::uint64_t serial_ = 0; ///< Of this plan.
    std::vector<Shadow*> unmade_;
    std::vector<Candidate> candidates_;
    std::vector<Candidate*> order_;
    int candidate_sectors_ = 0;
    std::optional<Subject> subject_;
    BakedLights baked_ = BakedLights::all;
    std::vector<std::pair<Caster, Transform>> casters_seen_; ///< For the current interaction.
    ShadowCache& shadows_;
};

} // namespace lintel
