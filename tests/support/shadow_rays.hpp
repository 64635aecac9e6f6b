// Lights a picture by tracing a shadow ray from each pixel to each light, against every triangle.
// It knows nothing of shafts, maps or volumes. Its level must have no portals; its twin may.
#pragma once

#include "support/support.hpp"

namespace lintel::test {

enum class Falls { on_world, on_object };
enum class Hidden { no, by_world, by_object };

struct Agreement {
    int tried = 0;
    int agreed = 0;

    [[nodiscard]] double share() const { return tried == 0 ? 1 : 1.0 * agreed / tried; }
};

/// By Falls, and then by Hidden.
using Agreements = std::array<std::array<Agreement, 3>, 2>;

class ShadowRays {
public:
    /// The level's lights must each be pure red, green or blue, and it must have no other light.
    /// Pixels within `margin` units of the edge of a shadow are left out.
    ShadowRays(const LoadedLevel& level, const Viewpoint& view, int width, int height,
               double margin);

    /// Adds each pixel and light of a picture that shows no materials.
    void compare(const Image& picture, Agreements& agreements) const;

private:
    struct Sample {
        std::size_t pixel = 0;
        unsigned shift = 0; ///< Of the light's channel.
        double expected = 0;
        Falls falls{};
        Hidden hidden{};
    };

    std::vector<Sample> samples_;
};

/// The scene, as `--view lighting` shows it.
Scene light_alone(Scene scene, Shadows shadows = Shadows::map);

/// Without the cache.
void bake_now(LoadedLevel& level);

} // namespace lintel::test
