// Shadow volumes: closed surfaces round all that a caster hides from a light.
#pragma once

#include "light/shadow_map.hpp"
#include "raster/setup.hpp"

namespace lintel {

/// In the caster's own frame.
struct ShadowVolume {
    std::vector<std::array<Vec3, 3>> cap; ///< Facing the light.
    std::vector<std::array<Vec3, 2>> rim; ///< Silhouette: cap edges with no opposite edge.
};

/// One thread's working memory.
class VolumeMaker {
public:
    /// From the solid triangles. They need not form a closed mesh.
    void make(const Occluder& occluder, ShadowVolume& volume);

private:
    struct Edge {
        std::uint64_t key = 0; ///< 0 for a free slot.
        int count = 0;         ///< Edges from `from` to `to`, minus those in reverse.
        const Vec3* from = nullptr;
        const Vec3* to = nullptr;
    };

    std::vector<Edge> table_;
};

/// A shadow volume's placement relative to the camera.
struct VolumeView {
    Affine to_screen; ///< From the caster's frame to a ClipVertex's.
    double reach = 0; ///< The light's range, in the caster's units.
    /// How far behind the caster the near cap lies, to avoid self-shadowing.
    double offset = 0;
};

/// Appends the primitives of the whole volume, with both caps, so that stencil counts are right
/// wherever the eye is. Back faces are where rays leave the volume.
void project_volume(const ShadowCause& cause, const ShadowVolume& volume,
                    std::span<const ShadowFace> faces, const VolumeView& view,
                    const PrimitiveSetup& setup, std::vector<Primitive>& primitives);

} // namespace lintel
