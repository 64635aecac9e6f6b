// The light kernels' input: light interactions, light frusta and shadows, transformed for one view.
//
// The camera's space has x to the right, y down and z ahead, in the viewer's units.
#pragma once

#include "core/slice.hpp"
#include "light/shadows.hpp"
#include "lintel/shader.hpp"
#include "render/frame/screen_form.hpp"
#include <optional>

namespace lintel {

/// One plane of a light frustum.
struct FrustumBound {
    ScreenForm clear;
    ScreenForm blur;
    float growth = 0; ///< In pixels. A span's ends are rounded, so it may stray from its sector.
    bool is_soft = false;
};

/// One face of a shadow map, transformed for one view.
struct FaceView {
    ScreenForm u;
    ScreenForm v;
    ScreenForm w;
    ScreenForm level;
    std::array<ScreenForm, 5> hull; ///< All positive inside its pyramid.
    const ShadowFace* face = nullptr;
    const std::uint32_t* columns = nullptr; ///< Null if its map is empty.
    float texel = 0;                        ///< In the viewer's units.
};

/// A caster's shadow, transformed for one view.
struct ShadowView {
    Shadow* shadow = nullptr;
    Transform to_eye; ///< From the caster's frame.
    double reach = 0; ///< The light's range, in the caster's units.
    int next = -1;    ///< Another view of the same shadow.
    Slice faces;
    BinnedPrimitives volume;
};

/// A spot light's projected picture, transformed for one view.
struct LightCookie {
    Texture texture;
    std::array<ScreenForm, 3> forms; ///< Of the positions that project_picture takes.
    bool paints = false;
};

/// One image of a light, falling on one receiver.
struct LightInteraction {
    LightImage image;      ///< In the receiver's sector.
    bool is_baked = false; ///< Already in the lightmap, so it is only subtracted, in shadows.
    LightKind kind = LightKind::point;
    Vec3 position;
    Vec3 aim;
    double radius = 0;
    Range cone;
    Vec3 color;
    Slice frusta;
    Slice shadows;
    std::optional<LightCookie> cookie; ///< If set, it replaces the cone.
};

struct InteractionLists {
    FocalLength focal;
    std::vector<LightInteraction> interactions;
    std::vector<Slice> frusta; ///< Each a list of bounds.
    std::vector<FrustumBound> bounds;
    std::vector<int> shadows; ///< Indices into `views`.
    std::vector<ShadowView> views;
    std::vector<FaceView> faces;
};

} // namespace lintel
