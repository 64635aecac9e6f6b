// Works out which lights and shadows fall on each receiver: a sector in one view, or an object.
#pragma once

#include "render/lit/exposure.hpp"
#include "render/scene.hpp"
#include "visibility/fan.hpp"

namespace lintel {

class ExposurePlanner {
public:
    ExposurePlanner(int threads, InstructionSet set) : shadows_(threads, set) {}

    void start(const Scene& scene, const Lens& lens);

    /// For the surfaces of a sector. `eye` places the upright viewer in it. Polished ones need even
    /// the baked lights that cast no shadow there.
    Slice expose_sector(SectorIndex sector, const Transform& eye, bool is_polished);

    /// For one share of an object, or for a grate. `to_eye` is an ObjectCell's.
    Slice expose_object(ObjectIndex index, int share, const Transform& to_eye);
    Slice expose_grate(SideIndex index, const Transform& to_eye);

    /// After the last receiver, and in this order. Any thread may make any shadow or volume.
    [[nodiscard]] ShadowCache& shadows() { return shadows_; }
    void place_faces();
    [[nodiscard]] int volumes() const {
        return scene_->shadows == Shadows::stencil ? views_in_use_ : 0;
    }
    void project_volume(int index);

    /// From the camera's space to the upright eye's frame.
    [[nodiscard]] const Affine& from_camera() const { return from_camera_; }
    [[nodiscard]] const ExposureLists& lists() const { return lists_; }
    [[nodiscard]] const ShadowCache& shadows() const { return shadows_; }

private:
    /// A path, and where the eye is in its sector.
    struct Lead {
        const LightPath* path = nullptr;
        Transform eye;
        Transform light_to_eye;
        bool is_done = false;
    };

    /// What is being exposed, if it is not a sector.
    struct Subject {
        ObjectIndex object = ObjectIndex::none;
        SideIndex grate = SideIndex::none;
        Ball ball; ///< In the eye's frame.
    };

    void add_leads(SectorIndex sector, const Transform& eye);
    Slice follow_leads();
    void add_exposure(std::span<Lead> leads);
    void follow_lead(const Lead& lead, Exposure& exposure);
    [[nodiscard]] Slide slide_of(const Lead& lead, const Light& light, MaterialIndex picture) const;
    void add_shaft(const Shine& shine, const Shaft& shaft, const Transform& eye);
    void add_shadow(const Caster& caster, const Transform& to_eye, const Exposure& exposure);
    [[nodiscard]] bool may_show(const Ball& ball, const Exposure& exposure) const;
    [[nodiscard]] Ball in_camera(const Ball& ball) const {
        return {to_camera_.point(ball.centre), ball.radius};
    }

    const Scene* scene_ = nullptr;
    Lens lens_;
    Affine to_camera_; ///< From the upright eye's frame.
    Affine from_camera_;
    std::array<Linear, 4> frustum_;
    ExposureLists lists_;
    std::size_t steps_ = 0; ///< Spent since start().
    int views_in_use_ = 0;
    std::vector<int> first_views_; ///< By a shadow's number.
    std::vector<Lead> leads_;
    std::optional<Subject> subject_;
    bool is_polished_ = false;
    std::vector<std::pair<Caster, Transform>> casters_seen_; ///< For the exposure in hand.
    CasterFinder casters_;
    ShadowCache shadows_;
};

} // namespace lintel
