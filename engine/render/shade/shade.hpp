// Shading, one row at a time, in passes over small buffers that stay in the cache:
//
//   1. each span works out a texel's index and a brightness for its pixels;
//   2. the whole row fetches and lights its texels, knowing nothing of spans, and is written out;
//   3. coats, decals, fog and depth are added, for the spans and frames that want them.
#pragma once

#include "core/simd.hpp"
#include "render/observer.hpp"
#include "render/stamps.hpp"

#include <memory>

namespace lintel {

struct Row {
    std::span<const RowSpan> spans; ///< With the mark at the end.
    float y = 0;                    ///< Of the pixels' centres, down from the screen's.
    const Pixel* texels = nullptr;
    Pixel* color = nullptr;
    float* nearness = nullptr; ///< For 1 / depth, between these two. It has spare room.
    int nearness_from = 0;
    int nearness_to = 0;

    /// In a frame with lights, a row of each of a Band's light planes, in place of brightnesses.
    const std::uint32_t* red_blue = nullptr;
    const std::uint32_t* green = nullptr;
    bool shows_materials = true;

    int number = 0; ///< From the top of the picture.
    const Stamp* stamps = nullptr;
    std::span<const std::uint32_t> stamps_near; ///< Those in its band.

    bool is_smooth = false;
    const Pixel* albedo = nullptr; ///< Rows of a Band's planes, if any span may be coated.
    const Pixel* glow = nullptr;
    const Pixel* paint = nullptr;
    PixelRun painted;
};

/// One value for each pixel of a row. Each array is aligned, and has spare room at both ends.
class RowBuffers {
public:
    void resize(int width);

    [[nodiscard]] std::int32_t* indices() { return array<std::int32_t>(0); }
    [[nodiscard]] std::uint32_t* lights() { return array<std::uint32_t>(1); }
    [[nodiscard]] std::uint32_t* runs() { return array<std::uint32_t>(2); }
    [[nodiscard]] std::uint32_t* run_starts() { return array<std::uint32_t>(3); }
    [[nodiscard]] Pixel* unveiled() { return array<Pixel>(4); }

private:
    static constexpr std::size_t arrays = 5;

    struct alignas(64) Block {
        std::array<std::uint32_t, max_lanes> values;
    };

    template <class Value>
    Value* array(std::size_t which) {
        return reinterpret_cast<Value*>(&blocks_[which * blocks_per_array_ + 1]);
    }

    std::vector<Block> blocks_;
    std::size_t blocks_per_array_ = 0;
};

using ShadeKernel = void (*)(const Row&, RowBuffers&);

ShadeKernel shade_kernel(InstructionSet set);

} // namespace lintel
