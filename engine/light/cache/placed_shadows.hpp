// Shadows in the frame of what they fall on, each with a pyramid that bounds it.
#pragma once

#include "light/shadows.hpp"

namespace lintel {

/// A box that may be turned or flat.
struct OrientedBox {
    Vec3 centre;
    std::array<Vec3, 3> half_axes;

    [[nodiscard]] Range range_of(const Linear& linear) const {
        const double middle = linear.at(centre);
        const double spread = std::abs(dot(linear.gradient, half_axes[0])) +
                              std::abs(dot(linear.gradient, half_axes[1])) +
                              std::abs(dot(linear.gradient, half_axes[2]));
        return {middle - spread, middle + spread};
    }
};

struct AlignedBox {
    Vec3 centre;
    Vec3 half;

    [[nodiscard]] Range range_of(const Linear& linear) const {
        const double middle = linear.at(centre);
        const Vec3 g = linear.gradient;
        const double spread =
            std::abs(g.x) * half.x + std::abs(g.y) * half.y + std::abs(g.z) * half.z;
        return {middle - spread, middle + spread};
    }
};

struct PlacedShadow {
    Shadow* shadow = nullptr;
    Transform to_caster;
    double radius = 0;             ///< The caster's.
    std::array<Linear, 5> pyramid; ///< All positive inside. Nothing outside it is in the shadow.
    std::uint64_t fingerprint = 0;

    template <class AnyBox>
    [[nodiscard]] bool may_meet(const AnyBox& box) const {
        return std::ranges::all_of(
            pyramid, [&](const Linear& side) { return box.range_of(side).high >= 0; });
    }
};

/// Whether a caster may lie between a light and some of the receiver. `to_light` starts from the
/// receiver's centre.
bool may_stand_between(const Ball& caster, const Ball& receiver, Vec3 to_light);

/// Round a loop of portals a sector has any number of images of a light. It is then lit per pixel,
/// within budgets, and nothing is cached.
bool has_few_light_images(const Lighting& lighting, SectorIndex sector);

/// Collects the casters in some frusta of one image of a light. One thread's working memory.
class ShadowPlacer {
public:
    /// Call with the light's mutex locked, here and until finish().
    template <class IsWanted>
    void add(LightShadows& light, int frustum, const Transform& light_to_receiver,
             const IsWanted& is_wanted) {
        for (const int number : light.casters_of(frustum)) {
            if (const Caster& caster = light.caster(number); is_wanted(caster)) {
                found_.push_back({number, then(caster.to_light, light_to_receiver), found_.size()});
            }
        }
    }

    /// Appends a shadow for each distinct caster.
    void finish(LightShadows& light, std::vector<PlacedShadow>& shadows);

private:
    struct Found {
        int caster = 0;
        Transform to_receiver;
        std::size_t order = 0;
    };

    std::vector<Found> found_;
};

} // namespace lintel
