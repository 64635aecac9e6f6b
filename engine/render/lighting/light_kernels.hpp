// The lighting kernels, which compute the light on each pixel of a band before it is textured:
//
//   1. Each span samples its lightmap every few pixels, and fills in between. Where there are
//      shadows, it samples the light cache's tiles instead.
//   2. On each patch, a moving light adds what its frusta and shadows let through, and the
//      shadow of a baked light that is not cached takes that light's own layer away again.
//   3. Objects whose light is not cached are painted as bare texels and normals, and are then lit
//   as patches are.
#pragma once

#include "render/frame/patches.hpp"
#include "render/lighting/light_plan.hpp"
#include "render/lighting/sample_rate.hpp"

namespace lintel {

/// One thread's working memory.
struct LightScratch {
    /// Where a span's samples are.
    struct Sampled {
        int first = 0;
        float y = 0;
        int shift = 0; ///< They are 1 << shift pixels apart.
        int count = 0;
        PixelRun pixels; ///< Starts at the first sample's grid position.
        int lead = 0;    ///< How many of those are not the span's.
    };

    /// Some of a span that has all its light from one grid of samples, or from none.
    struct SpanPart {
        const Surface* surface = nullptr;
        const LightSample* samples = nullptr;
        int width = 0;
        Sampled sampled;
        PixelRun above; ///< With no surface, it copies the light that these pixels had.
    };

    /// A span of an even row, whose light may serve the next row too.
    struct Shared {
        std::uint64_t key = 0;
        PixelRun run;
    };

    /// Where a light frustum's plane must be tested per pixel.
    struct Zone {
        Runs runs;
        const FrustumBound* bound = nullptr;
    };

    struct FrustumRuns {
        Runs runs;
        Slice zones;
    };

    struct FaceRuns {
        Runs runs;
        const FaceView* view = nullptr;
    };

    // For each sample of a row. They have spare room.
    std::vector<std::int32_t> s;
    std::vector<std::int32_t> t;
    std::vector<float> gain;
    std::array<std::vector<std::uint32_t>, 2> values; ///< Red and blue; green.
    std::array<std::vector<std::uint32_t>, 2> slopes;
    std::vector<SpanPart> parts;
    std::vector<Shared> shared;

    /// The tiles that the band's rows last entered, by where they did so.
    std::array<std::pair<const SurfaceLight*, LightTile>, 128> tiles;

    // For each pixel of a row.
    std::vector<float> attenuation;
    std::vector<float> seen;
    std::vector<float> in_frustum;
    std::vector<float> dark;
    std::vector<float> sample_points; ///< Sparse samples of `dark`, the shadow term.
    std::array<std::vector<std::uint32_t>, 2> layer;
    std::array<std::vector<std::uint32_t>, 2> contribution;
    std::vector<Pixel> cookie;

    SurfaceBlock block;

    std::vector<Zone> zones;
    std::vector<FrustumRuns> frusta;
    std::vector<FaceRuns> faces;

    /// Makes room, so that the kernels need not allocate.
    void reserve(int width, const InteractionLists& lists);
};

struct LightTask {
    const LightPlan* plan = nullptr;
    const RasterKernels* raster = nullptr;
    Band* band = nullptr;
    LightScratch* scratch = nullptr;
    LightWorker* worker = nullptr;
    int bin = 0;
};

/// A primitive that takes its light from the cache.
struct NodeTask {
    const Primitive* primitive = nullptr;
    const DrawJob* job = nullptr;
    const PrimitiveGrid* grid = nullptr;       ///< Null if it has only ambient and bounced light.
    const PrimitiveNormals* normals = nullptr; ///< Only if it has highlights.
    FocalLength focal;
    Band* band = nullptr;
    bool is_sparse = true;
    LightWorker* worker = nullptr;
};

struct LightKernels {
    /// As RasterState::light_nodes.
    void (*light_nodes)(const NodeTask&, const Runs&, unsigned rows);

    /// Writes a row's ambient and baked light to row `into` of the band's planes. An odd row may
    /// copy from the row before, so call it for the rows in order.
    void (*light_row)(const LightTask&, std::span<const RowSpan> spans, int row, int into);

    void (*light_patch)(const LightTask&, const Patch&);

    /// Lights and fogs the pixels that a draw instance owns, which lie within `box`. With an
    /// opacity, they are blended over what the band has.
    void (*light_instance)(const LightTask&, const Runs& box, std::uint32_t owner,
                           const InstanceLight&, const FogBlend&, std::optional<unsigned> opacity);
};

LightKernels light_kernels(InstructionSet set);

} // namespace lintel
