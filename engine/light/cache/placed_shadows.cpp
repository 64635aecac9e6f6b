// Places casters' shadows in a receiver's frame. Nothing here needs a shadow map, so one that falls
// on nothing in view is never drawn.
#include "light/cache/placed_shadows.hpp"

#include "core/fingerprint.hpp"

namespace lintel {
namespace {

/// In the caster's frame.
std::array<Linear, 5> pyramid_round(const Ball& ball, const ShadowCause& cause) {
    // The filter spreads a shadow past its caster, by a few texels.
    const double radius =
        ball.radius + std::min(std::max(cause.softness, 1.0) + ball.radius / 16, ball.radius / 3);
    const Vec3 apart = cause.is_parallel ? cause.light : ball.centre - cause.light;
    const double distance = length(apart);
    if (!cause.is_parallel && distance < 1.01 * radius) {
        constexpr Linear everywhere{{}, 1};
        return {everywhere, everywhere, everywhere, everywhere, everywhere};
    }
    const Vec3 axis = apart * (1 / distance);
    const Vec3 right =
        normalized(cross(axis, std::abs(axis.z) < 0.999 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    const Vec3 up = cross(axis, right);
    const double sine = cause.is_parallel ? 0 : radius / distance;
    const double cosine = std::sqrt(1 - sine * sine);
    const auto side = [&](Vec3 inward) {
        return Linear::through(ball.centre, axis * sine + inward * cosine) + radius;
    };
    return {side(right), side(right * -1), side(up), side(up * -1),
            Linear::through(ball.centre, axis) + radius};
}

} // namespace

bool may_stand_between(const Ball& caster, const Ball& receiver, Vec3 to_light) {
    const Vec3 apart = caster.centre - receiver.centre;
    const double along =
        std::clamp(dot(apart, to_light) / (dot(to_light, to_light) + 1e-30), 0.0, 1.0);
    const Vec3 gap = apart - to_light * along;
    return dot(gap, gap) < (caster.radius + receiver.radius) * (caster.radius + receiver.radius);
}

bool has_few_light_images(const Lighting& lighting, SectorIndex sector) {
    constexpr int most_images = 12;
    return std::ranges::all_of(lighting.paths_in(sector),
                               [](const LightPath& path) { return path.last_image < most_images; });
}

void ShadowPlacer::finish(LightShadows& light, std::vector<PlacedShadow>& shadows) {
    const auto identity = [&](const Found& found) {
        const Caster& caster = light.caster(found.caster);
        return std::tuple(caster.object, caster.side, caster.kind, caster.clipped_part);
    };
    std::ranges::sort(found_, {},
                      [&](const Found& found) { return std::pair(identity(found), found.order); });
    for (auto found = found_.begin(), first = found; found != found_.end(); ++found) {
        first = identity(*first) == identity(*found) ? first : found;
        if (std::any_of(first, found, [&](const Found& other) {
                return is_alike(other.to_receiver, found->to_receiver);
            })) {
            continue;
        }
        const Caster& caster = light.caster(found->caster);
        Shadow& shadow = light.shadow_of(caster);
        PlacedShadow placed{&shadow, inverse(found->to_receiver),
                            caster.ball.radius * found->to_receiver.scale,
                            pyramid_round(caster.ball, shadow.cause),
                            Fingerprint(shadow.serial, found->to_receiver).value()};
        const Affine to_caster = affine_of(placed.to_caster);
        for (Linear& side : placed.pyramid) {
            side = linear_back(to_caster, side);
        }
        shadows.push_back(placed);
    }
    found_.clear();
}

} // namespace lintel
