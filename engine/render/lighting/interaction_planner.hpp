// Works out which lights and shadows fall on each receiver: a sector in one view, or an object.
#pragma once

#include "render/frame/repeats.hpp"
#include "render/frame/scene.hpp"
#include "render/lighting/interaction.hpp"
#include "visibility/fan.hpp"

namespace lintel {

class InteractionPlanner {
public:
    InteractionPlanner(int threads, InstructionSet set) : shadows_(threads, set) {}

    void start(const Scene& scene, const Lens& lens);

    /// Before a run of receivers, which should come nearest first. What loops of portals repeat is
    /// lit within budgets. Those grow with the sectors that are not repeats, however finely cut.
    void renew_budgets(std::size_t sectors);

    /// Before each receiver. All that falls on a repeat is paid for from the budgets.
    /// A coated one costs more to light.
    void next_receiver(bool is_repeat, bool is_in_gbuffer);

    /// For the surfaces of a sector. `eye` places the upright viewer in it. Polished ones need even
    /// the baked lights that cast no shadow there.
    Slice interactions_of_sector(SectorIndex sector, const Transform& eye, bool is_lit_per_pixel);

    /// For one share of an object, or for a grate. `to_eye` is an ObjectCell's.
    Slice interactions_of_object(ObjectId index, int clipped_part, const Transform& to_eye);
    Slice interactions_of_grate(SideIndex index, const Transform& to_eye);

    /// After the last receiver, and in this order. Any thread may make any shadow or volume.
    [[nodiscard]] ShadowCache& shadows() { return shadows_; }
    void place_faces();
    [[nodiscard]] int volumes() const {
        return scene_->shadows == Shadows::stencil ? views_in_use_ : 0;
    }
    void project_volume(int index);

    /// From the camera's space to the upright eye's frame.
    [[nodiscard]] const Affine& from_camera() const { return from_camera_; }
    [[nodiscard]] const InteractionLists& lists() const { return lists_; }
    [[nodiscard]] const ShadowCache& shadows() const { return shadows_; }
    [[nodiscard]] int lights_dropped() const { return lights_dropped_; }
    [[nodiscard]] int shadows_dropped() const { return shadows_dropped_; }

private:
    /// A path, and where the eye is in its sector.
    struct Lead {
        const LightPath* path = nullptr;
        Transform eye;
        Transform light_to_eye;
        std::size_t number = 0; ///< In the order that they were added.
        bool is_done = false;
    };

    /// What is being exposed, if it is not a sector.
    struct Subject {
        ObjectId object = ObjectId::none;
        SideIndex grate = SideIndex::none;
        Ball ball; ///< In the eye's frame.
    };

    void add_leads(SectorIndex sector, const Transform& eye);
    Slice follow_leads();
    void add_interaction(Lead& first);
    void follow_lead(const Lead& lead, LightInteraction& interaction);
    [[nodiscard]] LightCookie cookie_of(const Lead& lead, const Light& light,
                                        MaterialIndex picture) const;
    void add_frustum(const LightFlood& flood, const LightFrustum& frustum, const Transform& eye);
    void add_shadows(const Lead& lead, int index, const LightInteraction& interaction);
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
    bool is_repeat_ = false; ///< Of the receiver in hand.
    bool is_in_gbuffer_ = false;
    int views_in_use_ = 0;
    std::vector<int> first_views_; ///< By a shadow's number.
    std::vector<Lead> leads_;
    std::vector<Lead*> order_;
    int sectors_led_to_ = 0;
    std::optional<Subject> subject_;
    bool is_lit_per_pixel_ = false;
    std::vector<std::pair<Caster, Transform>> casters_seen_; ///< For the exposure in hand.
    CasterFinder casters_;
    ShadowCache shadows_;
};

} // namespace lintel
