// Light attenuation: a light's irradiance at a point, ignoring shadows.
#pragma once

#include "asset/noise.hpp"
#include "core/affine.hpp"
#include "core/angle.hpp"
#include "world/lights.hpp"

namespace lintel {

/// A light, in the coordinates of whatever it falls on.
struct Source {
    LightKind kind;
    Vec3 position;
    Vec3 aim; ///< Of a spot or a sun.
    double radius;
    Range cone{0, 1}; ///< The cosines of the angles where a spot begins, and where it is full.

    /// `frame` maps the light's local frame to the receiver's.
    Source(const LightEmitter& emitter, const Affine& frame)
        : kind(emitter.kind), position(frame.offset), radius(emitter.radius * length(frame.x)) {
        if (kind != LightKind::point) {
            aim = normalized(frame.vector(emitter.aim()));
        }
        if (kind == LightKind::spot) {
            cone = {direction_of(emitter.cone / 2).x, direction_of(emitter.cone * 0.3).x};
        }
    }

    /// From 0 to 1. The renderer's kernel has the same formula.
    [[nodiscard]] double irradiance_at(Vec3 p, Vec3 normal) const {
        if (kind == LightKind::sun) {
            return std::max(-dot(aim, normal), 0.0);
        }
        const Vec3 ray = p - position;
        const double within = 1 - dot(ray, ray) / (radius * radius);
        const double facing = -dot(ray, normal);
        if (within <= 0 || facing <= 0) {
            return 0;
        }
        const double distance = length(ray);
        const double in_cone =
            kind == LightKind::spot ? smoothstep(cone.low, cone.high, dot(ray, aim) / distance) : 1;
        return within * within * in_cone * facing / distance;
    }
};

} // namespace lintel
