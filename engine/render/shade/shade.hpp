// Shading, one row at a time, in passes over small buffers that stay in the cache:
//
//   1. each span works out a texel's index and a brightness for each of its pixels or, where the
//      texture is magnified, for each of its texels;
//   2. the whole row fetches and lights those, knowing nothing of surfaces, and is written out;
//   3. G-buffer colours, decals, fog and depth are added, for the spans and frames that want them.
#pragma once

#include "core/poison.hpp"
#include "core/simd.hpp"
#include "render/frame/observer.hpp"
#include "render/objects/decal_list.hpp"

#include <memory>

namespace lintel {

constexpr int row_overrun = 16;

struct Row {
    std::span<const RowSpan> spans; ///< With the mark at the end.
    float y = 0;                    ///< Of the pixels' centres, down from the screen's.
    const Pixel* texels = nullptr;
    Pixel* color = nullptr;
    bool may_overrun =
        false; ///< The row_overrun pixels after it are yet to be written, by this thread.
    float* inverse_depth = nullptr; ///< For 1 / depth, between these two. It has spare room.
    int inverse_depth_from = 0;
    int inverse_depth_to = 0;

    /// In a frame with lights, a row of each of a Band's light planes, in place of brightnesses.
    const std::uint32_t* red_blue = nullptr;
    const std::uint32_t* green = nullptr;
    bool shows_materials = true;

    int number = 0; ///< From the top of the picture.
    const ScreenDecal* decals = nullptr;
    std::span<const std::uint32_t> decals_near; ///< Those in its band.

    bool is_smooth = false;
    const Pixel* albedo = nullptr; ///< Rows of the G-buffer, if any span may use it.
    const Pixel* emissive = nullptr;
    const Pixel* projected = nullptr;
    PixelRun projected_runs;
};

/// Setting up a list of texels costs about as much as this many pixels.
constexpr int shortest_listed = 24;

/// Pixels that are made from a list of texels.
struct Listed {
    PixelRun run;
    int first = 0;
    int count = 0;
    int widest = 0; ///< The most pixels that one of them covers.
};

/// A row's listed texels, from left to right.
struct RowPlan {
    std::int32_t* indices;
    std::uint32_t* lights; ///< Later, their colours.
    std::int32_t* starts;  ///< The first pixel of each.
    Listed* listed;
    Listed* end = listed;
    int texels = 0;

    /// Lists a run of `count` texels, and returns the index of the first.
    int add_listed(PixelRun run, int count, int widest) {
        *end++ = {run, texels, count, widest};
        texels += count;
        return texels - count;
    }
};

/// One value for each pixel of a row. Each array is aligned, and has spare room.
class RowBuffers {
public:
    void resize(int width);
    void poison_scratch(std::uint64_t seed) { poison(seed, values_); }

    [[nodiscard]] std::int32_t* indices() { return array<std::int32_t>(0); }
    [[nodiscard]] std::uint32_t* lights() { return array<std::uint32_t>(1); }
    [[nodiscard]] Pixel* pixels() { return array<Pixel>(2); }
    [[nodiscard]] RowPlan plan() {
        return {array<std::int32_t>(3), array<std::uint32_t>(4), array<std::int32_t>(5),
                listed_.data()};
    }

private:
    static constexpr std::size_t arrays = 6;

    template <class Value>
    Value* array(std::size_t which) {
        return reinterpret_cast<Value*>(&values_[which * stride_]);
    }

    AlignedVector<std::uint32_t> values_;
    std::size_t stride_ = 0;
    std::vector<Listed> listed_;
};

using ShadeKernel = void (*)(const Row&, RowBuffers&);

ShadeKernel shade_kernel(InstructionSet set);

} // namespace lintel
