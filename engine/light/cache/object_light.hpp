// The lights and shadows that fall on one object, in its own frame.
#pragma once

#include "light/cache/sample_kernels.hpp"

namespace lintel {

class ObjectLights {
public:
    /// One image of a light.
    struct Image {
        LightIndex light{};
        Transform to_object;
        Source source;
        Slice frusta;
        Slice shadows;
        std::uint64_t fingerprint = 0; ///< Of all but its shadows and its colour.
        LightSample color;             ///< As LightShares::color.

        // The frames in which the image at this place in the list last changed, and did so before.
        // The last change was only inside the `moved` shadows.
        std::uint64_t changed = 0;
        std::uint64_t changed_before = 0;
        Slice moved;
    };

    /// False if the object must be lit per pixel: by a cookie, by stencil shadows, or in a loop.
    bool refresh(const LightScene& scene, ObjectId id, int clipped_part, LightWorker& worker);

    std::vector<Image> images;
    std::vector<Slice> frusta; ///< Each a list of bounds.
    std::vector<ShadowEdge> bounds;
    std::vector<PlacedShadow> shadows;
    std::vector<PlacedShadow> moved;  ///< Only their pyramids are valid.
    std::uint64_t colors_changed = 0; ///< In which frame.
    std::uint64_t changed = 0;

private:
    struct Candidate {
        const LightPath* path = nullptr;
        Transform from_sector;
        Transform to_object; ///< From the light's frame.
        Ball ball;           ///< The object's, in the sector.
        std::size_t order = 0;
    };

    bool find_candidates(const LightScene& scene, ObjectId id, int clipped_part);
    bool add_image(const LightScene& scene, ObjectRole role, std::span<Candidate> candidates,
                   LightWorker& worker);
    void add_frustum(const LightFlood& flood, const LightFrustum& frustum,
                     const Candidate& candidate);

    void find_changes(std::uint64_t frame);

    std::vector<Candidate> candidates_;
    std::vector<Image> last_images_;
    std::vector<PlacedShadow> last_shadows_;
    std::uint64_t inputs_ = 0;
    std::uint64_t colors_ = 0;
    bool is_cached_ = false;
};

} // namespace lintel
