// Surfaces: wall parts, visplanes and the sky, each set up for shading in one view.
#pragma once

#include "core/slice.hpp"
#include "light/cache/chart_light.hpp"
#include "raster/shading.hpp"
#include "render/frame/scene.hpp"
#include "visibility/sweep.hpp"

namespace lintel {

enum class SurfaceKind : std::uint8_t { plane, sky, fog, unseen };

/// Lighting data for a surface that uses the G-buffer or is in a sector with lights.
struct SurfaceLight {
    std::size_t surface = 0; ///< In its strip.
    SectorIndex sector{};
    std::uint64_t portal_path = 0;
    int portals = 0;
    Transform eye; ///< Places the upright viewer in the sector.
    const MaterialParameters* parameters = nullptr;
    ChartIndex chart_index{};
    const Chart* chart = nullptr; ///< Null if it has no baked light.
    Gradient s;                   ///< In 256ths of a luxel, over depth.
    Gradient t;

    // Set once the whole frame has been swept.
    ChartLight* cached = nullptr;
    bool has_tiles = false; ///< The cache has shadows for it.
    ChartView view;
    Slice interactions;
};

struct Surface {
    /// Surfaces with equal keys are equal, whichever thread made them, and their spans merge.
    std::uint64_t key = 0;
    const Mipmap* mipmaps = nullptr;
    const SurfaceLight* lit = nullptr;

    // For a plane: 1 / depth, and the texture coordinates over depth.
    // For the sky: the ray's upward, eastward and southward parts.
    Gradient w;
    Gradient u;
    Gradient v;
    Brightness light;
    Gradient inverse_depth; ///< For the depth buffer. 0 for fog and most sky.

    MipSelector sharpness; ///< The sky uses only `across`.
    /// How w, u and v change over a quarter of a pixel, the way that the plane recedes.
    std::array<float, 3> quarter_steps{};
    FogBlend fog;
    std::uint64_t portal_path = 0; ///< The view that it is in.
    const UnderwaterInterval* underwater = nullptr;
    SurfaceKind kind = SurfaceKind::plane;
    bool is_in_gbuffer = false; ///< If true, `lit` is not null.
    /// The material pass changes its colours, so they are read from the G-buffer.
    bool is_recolored = false;
    /// A plain plane whose depth is the same down each column, as a wall's is to a level eye.
    bool is_upright = false;

    // The sky only: u is turns * sky_u_per_turn, and v is sky_horizon - rise * sky_v_per_rise.
    float sky_u_per_turn = 0;
    float sky_horizon = 0;
    float sky_v_per_rise = 0;
};

/// A surface with decals.
struct DecalledSurface {
    std::uint64_t key = 0;
    Gradient w;
    Transform eye; ///< Places the upright viewer in the decal pieces' coordinates.
    std::span<const DecalPiece> decals;
    int portals = 0;
    std::optional<std::array<Vec3, 4>> outline; ///< A bounding quad, if one is cheap to find.
};

/// The screen gradient of `linear` / depth, on a plane whose 1 / depth is `w`. The eye and the rays
/// are in the quantity's coordinates.
inline Gradient gradient_over_depth(const Linear& linear, Vec3 eye, const PixelRays& rays,
                                    const Gradient& w) {
    const double at_eye = linear.at(eye);
    const auto part = [&](Vec3 ray, float inverse_depth) {
        return static_cast<float>(dot(linear.gradient, ray) + at_eye * inverse_depth);
    };
    return {part(rays.per_x, w.per_x), part(rays.per_y, w.per_y), part(rays.centre, w.centre)};
}

/// Meaningless for fog.
MaterialIndex material_of(const World& world, const Piece& piece);

bool shows_sky(const Scene& scene, const Piece& piece);

/// The sky over the beam's sector.
const Sky& sky_of(const World& world, const Beam& beam);

std::uint64_t surface_key(const Scene& scene, const Piece& piece);

Surface make_surface(const Scene& scene, const Fan& fan, const Piece& piece, std::uint64_t key);

std::optional<DecalledSurface> find_decals(const Scene& scene, const Fan& fan, const Piece& piece,
                                           const Surface& surface);

/// Nothing for a plain surface that no light can reach.
std::optional<SurfaceLight> make_surface_light(const Scene& scene, const Fan& fan,
                                               const Piece& piece, const Surface& surface);

/// For something in `sector`, seen through so many portals.
FogBlend fog_of(const Sector& sector, int portals, bool is_distant = false);

/// `light` is a sector's, with a flat's or side's added.
Brightness brightness_of(const Scene& scene, int light, bool is_distant = false);

} // namespace lintel
