// Shadow volumes: closed surfaces round all that a caster hides from a light.
#pragma once

#include "light/shadow_map.hpp"
#include "raster/setup.hpp"

namespace lintel {

/// In the caster's own frame.
struct ShadowVolume {
    std::vector<std::array<Vec3, 3>> cap; ///< Facing the light.
    std::vector<std::array<Vec3, 2>> rim; ///< The edges of the cap that no other runs back along.
};

/// One thread's working memory.
class VolumeMaker {
public:
    /// From the solid triangles. They need not form a closed mesh.
    void make(const Occluder& occluder, ShadowVolume& volume);

private:
    struct Edge {
        std::uint64_t key = 0; ///< 0 for a free slot.
        int count = 0;         ///< Those that run as `from` and `to` do, less those that run back.
        const Vec3* from = nullptr;
        const Vec3* to = nullptr;
    };

    std::vector<Edge> table_;
};

/// How a volume lies before an eye.
struct VolumeView {
    Affine to_screen; ///< From the caster's frame to a ClipVertex's.
    double reach = 0; ///< The light's, in the caster's units.
    double offset =
        0; ///< How far behind the caster the cap lies, so that it is not its own shadow.
};

/// Appends the facets of the whole volume, both caps and all, so that counts hold wherever the
/// eye is. Those that face away are the ways out of it.
void project_volume(const ShadowCause& cause, const ShadowVolume& volume,
                    std::span<const ShadowFace> faces, const VolumeView& view,
                    const PrimitiveSetup& setup, std::vector<Primitive>& primitives);

} // namespace lintel
