// Shades a band's spans, in passes over small buffers that stay in the cache:
//
//   1. each span works out a texel's index and a brightness for each of its pixels or, where the
//      texture is magnified, for each of its texels;
//   2. the whole row fetches and lights those, knowing nothing of surfaces, and is written out;
//   3. upright walls, which the rows have left out, are textured column by column;
//   4. coloured light, G-buffer colours, decals, fog and depth are added to the rows that want
//   them.
#pragma once

#include "core/poison.hpp"
#include "core/simd.hpp"
#include "raster/band.hpp"
#include "render/frame/observer.hpp"
#include "render/frame/patches.hpp"
#include "render/objects/decal_list.hpp"

#include <memory>
#include <utility>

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
    bool has_light_buffer = false;
    const std::uint32_t* red_blue = nullptr;
    const std::uint32_t* green = nullptr;
    bool shows_materials = true;

    int number = 0; ///< From the top of the picture.
    const ScreenDecal* decals = nullptr;
    std::span<const std::uint32_t> decals_near; ///< Those in its band.

    Patches* upright = nullptr; ///< Takes the spans that are left to texture_columns().
    bool is_smooth = false;
    const Pixel* albedo = nullptr; ///< Rows of the G-buffer, if any span may use it.
    const Pixel* emissive = nullptr;
    const Pixel* projected = nullptr;
    PixelRun projected_runs;
};

/// Setting up a list of texels costs about as much as this many pixels.
constexpr int shortest_listed = 24;

/// Pixels that are made from a list of texels. If that is empty, they are left as they are.
struct Listed {
    PixelRun run;
    int first = 0;
    int count = 0;
    int widest = 0; ///< The most pixels that one of them covers. 0 if the run is level.

    // Only for a level run: where it starts in its first texel, and how it climbs, in 65,536ths.
    std::array<std::int32_t, 2> fractions{};
    std::array<std::int32_t, 2> paces{};

    [[nodiscard]] int number_at(int pixel) const {
        return ((fractions[0] + pixel * paces[0]) >> 16) +
               ((fractions[1] + pixel * paces[1]) >> 16);
    }
};

/// Some of a span that has one mipmap.
struct SpanPart {
    const Surface* surface;
    int level;
    PixelRun run;

    [[nodiscard]] Mipmap mipmap() const { return surface->mipmaps[level]; }
};

/// A row's listed texels, from left to right.
struct RowPlan {
    std::int32_t* indices;
    std::uint32_t* lights; ///< Later, their colours.
    std::int32_t* starts;  ///< The first pixel of each.
    Listed* listed;
    SpanPart* grazed; ///< The parts with more than one sample.
    Listed* end = listed;
    SpanPart* grazed_end = grazed;
    int texels = 0;

    void skip(PixelRun run) {
        if (end != listed && end[-1].count == 0 && end[-1].run.to == run.from) {
            end[-1].run.to = run.to;
        } else {
            *end++ = {run};
        }
    }

    /// Returns the index of the run's first texel.
    int add_listed(Listed added) {
        added.first = std::exchange(texels, texels + added.count);
        Listed* place = end++;
        for (; place != listed && place[-1].run.from > added.run.from; --place) {
            *place = place[-1];
        }
        *place = added;
        return added.first;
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
    [[nodiscard]] std::uint32_t* four_rows() { return array<std::uint32_t>(6); }
    [[nodiscard]] RowPlan plan() {
        return {array<std::int32_t>(3), array<std::uint32_t>(4), array<std::int32_t>(5),
                listed_.data(), grazed_.data()};
    }

private:
    static constexpr std::size_t arrays = 10;

    template <class Value>
    Value* array(std::size_t which) {
        return reinterpret_cast<Value*>(&values_[which * stride_]);
    }

    AlignedVector<std::uint32_t> values_;
    std::size_t stride_ = 0;
    std::vector<Listed> listed_;
    std::vector<SpanPart> grazed_;
};

struct ShadeKernels {
    void (*texture_row)(const Row&, RowBuffers&);

    /// `row` is any of the band's.
    void (*texture_columns)(const Row& row, const Band& band);
    void (*finish_row)(const Row&);
};

ShadeKernels shade_kernels(InstructionSet set);

} // namespace lintel
