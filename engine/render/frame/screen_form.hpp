// Turns quantities that are linear in space into ones that are linear on the screen.
//
// The camera's space has x to the right, y down and z ahead, in the viewer's units.
#pragma once

#include "core/linear.hpp"
#include "raster/shading.hpp"

namespace lintel {

/// A quantity that is linear in space, times w = 1 / depth. That is linear in a pixel's x, y and w.
struct ScreenForm {
    float per_x = 0;
    float per_y = 0;
    float centre = 0;
    float per_w = 0;

    /// Restricts the form to a plane, whose w is itself linear on the screen.
    [[nodiscard]] Gradient on(const Gradient& w) const {
        return {per_x + per_w * w.per_x, per_y + per_w * w.per_y, centre + per_w * w.centre};
    }

    friend ScreenForm operator*(const ScreenForm& a, float k) {
        return {a.per_x * k, a.per_y * k, a.centre * k, a.per_w * k};
    }
    friend ScreenForm operator-(const ScreenForm& a, const ScreenForm& b) {
        return {a.per_x - b.per_x, a.per_y - b.per_y, a.centre - b.centre, a.per_w - b.per_w};
    }
};

struct FocalLength {
    double x = 1; ///< In pixels.
    double y = 1;

    /// Converts a linear function of camera space to a ScreenForm.
    [[nodiscard]] ScreenForm form_of(const Linear& linear) const {
        return {static_cast<float>(linear.gradient.x / x),
                static_cast<float>(linear.gradient.y / y), static_cast<float>(linear.gradient.z),
                static_cast<float>(linear.at_origin)};
    }
};

} // namespace lintel
