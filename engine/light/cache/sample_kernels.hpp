// The kernels that work out light at sample points in space, for the light cache.
#pragma once

#include "light/cache/placed_shadows.hpp"
#include "light/source.hpp"

namespace lintel {

/// A sample point's share of a light is stored in 16 bits, where this is all of it.
constexpr float full_share = 32768;

/// Aligned arrays. The normals are optional.
struct SamplePoints {
    std::array<const float*, 3> position{};
    std::array<const float*, 3> normal{};
    int count = 0; ///< A multiple of max_lanes.
};

/// One face of a shadow map, in the coordinates of some sample points.
struct FaceLookup {
    Linear u;
    Linear v;
    Linear w;
    Linear level;
    const ShadowFace* face = nullptr;
    const std::uint32_t* columns = nullptr;
    double lift = 0;                ///< The normal bias.
    std::span<const Linear> limits; ///< Nothing is in shadow where one of these is negative.
};

/// A light's colour, and its share at each of some sample points.
struct LightShares {
    LightSample color; ///< What twice full_share adds.
    const std::uint16_t* shares = nullptr;
};

/// A lightmap, and where some sample points lie in it.
struct LightmapWindow {
    const LightSample* samples = nullptr;
    int width = 0;
    int height = 0;
    Vec2 origin;     ///< In luxels, of the position (0, 0).
    double step = 0; ///< Luxels for each unit of position.
};

/// A parallelogram of samples. Each corner is a position and then a normal.
struct SamplePatch {
    std::array<float, 6> origin;
    std::array<float, 6> row_end;
    std::array<float, 6> column_end;
    int width;
    int height;
};

struct SampleKernels {
    /// Writes some of a patch's samples to six arrays that are `stride` apart. It may overrun each
    /// by a vector.
    void (*place_points)(const SamplePatch&, int first, int count, float* values,
                         std::size_t stride);

    /// Writes Source::irradiance_at. False if no point has any light.
    bool (*irradiate)(const SamplePoints&, const Source&, float* light);

    /// Raises `seen` to what one light frustum lets through.
    void (*let_through)(const SamplePoints&, std::span<const ShadowEdge> bounds, float* seen);

    /// Adds to `dark`, except where `light` is given and is zero. False if it added nothing.
    bool (*darken)(const SamplePoints&, const FaceLookup&, const float* light, float* dark);

    /// Packs the light that is seen and not dark. False if there is none.
    bool (*pack_light)(int count, const float* light, const float* seen, const float* dark,
                       std::uint16_t* shares);

    /// Packs what `dark` takes from a lightmap's layer, whose intensities are in its green.
    bool (*pack_loss)(const SamplePoints&, const LightmapWindow& layer, const float* dark,
                      std::uint16_t* shares);

    void (*add_lights)(int count, std::span<const LightShares>, LightSample* sums);
    void (*subtract_lights)(const SamplePoints&, const LightmapWindow& whole,
                            std::span<const LightShares>, LightSample* rests);
};

SampleKernels sample_kernels(InstructionSet set);

inline LightSample sample_of(Luxel luxel) {
    return {channel_of(luxel, 2) << 16U | channel_of(luxel, 0), channel_of(luxel, 1)};
}

/// One thread's working memory, and the shadows that it may draw.
struct alignas(64) LightWorker {
    SampleKernels kernels;
    ShadowCache* shadows = nullptr;
    int number = 0;
    ShadowPlacer placer;
    std::vector<const PlacedShadow*> met;
    std::vector<ShadowEdge> bounds;
    std::vector<LightShares> lights;
    std::vector<LightSample> window;
    std::vector<Luxel> luxels;
    std::vector<Luxel> nodes;
    std::ptrdiff_t bytes_added = 0; ///< To the cache, since it last looked.

    /// Adds one shadow to `dark`. The points lie in `box`, and any `to_receiver` brings them and it
    /// into the shadow's receiver's frame. False if it added nothing.
    bool darken(const SamplePoints& points, const AlignedBox& box, const Affine* to_receiver,
                const PlacedShadow& shadow, const float* light, float* dark) const;
};

/// Adds to a worker's count whatever `measure()` grows by while this lasts.
template <class Measure>
class Growth {
public:
    Growth(LightWorker& worker, Measure measure) : worker_(worker), measure_(measure) {
        worker_.bytes_added -= static_cast<std::ptrdiff_t>(measure_());
    }
    ~Growth() { worker_.bytes_added += static_cast<std::ptrdiff_t>(measure_()); }
    Growth(const Growth&) = delete;
    Growth& operator=(const Growth&) = delete;

private:
    LightWorker& worker_;
    Measure measure_;
};

} // namespace lintel
