// Textures the parts of a row that recede steeply, with several samples for each pixel. That is
// anisotropic filtering: with one sample, lines would break up and crawl as the eye moves.
#if defined(LINTEL_GRAZED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_GRAZED_INL
#undef LINTEL_GRAZED_INL
#else
#define LINTEL_GRAZED_INL
#endif

#include "render/shade/spans-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Maps a level run, where neighbouring pixels take turns to look at 2 or 4 heights within the row.
/// The texture is stretched along the row, so the mean of that many pixels serves as that many
/// samples, for one fetch each. It maps `samples - 1` more than the run has.
HWY_INLINE void map_by_turns(const RowState& row, const SpanPart& part, std::uint32_t samples,
                             std::int32_t* indices) {
    const float apart = 1 / static_cast<float>(samples);
    const float left = row.left - static_cast<float>(samples - 1) / 2;
    const LevelLine line(*part.surface, row.y - apart / 2, left);
    const LevelLine next(*part.surface, row.y + apart / 2, left);
    const TexelGrid grid(part.surface->mipmaps[part.level - (samples == 4 ? 1 : 0)]);
    const Words centre = hn::BitCast(words, all(static_cast<std::int32_t>(row.left)));
    std::array<Words, 2> places;
    std::array<Words, 2> steps;
    const auto aim = [&](int x) LINTEL_INLINE_LAMBDA {
        const Words pixels =
            all(static_cast<std::uint32_t>(x)) + hn::BitCast(words, truncated(lane_numbers()));
        const Words turn = ((pixels + centre) & all(samples - 1)) - all(samples / 2 - 1);
        for (std::size_t k = 0; k < 2; ++k) {
            const Words step = all(line.steps[k]) + all(next.steps[k] - line.steps[k]) * turn;
            places[k] =
                all(line.starts[k]) + all(next.starts[k] - line.starts[k]) * turn + step * pixels;
            steps[k] = step * all(std::uint32_t{lanes});
        }
    };
    aim(part.run.from);
    for (int i = 0; i < part.run.to - part.run.from + static_cast<int>(samples) - 1; i += lanes) {
        if constexpr (lanes < 4) {
            aim(part.run.from + i);
        }
        hn::StoreU(texel_index(grid, joined(hn::ShiftRight<16>(places[0]), places[1])), ints,
                   indices + i);
        places = {places[0] + steps[0], places[1] + steps[1]};
    }
}

/// Maps each pixel of a slanted run twice, a quarter of a pixel each way along its recession. The
/// second samples follow the first.
HWY_INLINE void map_twice(const RowState& row, const SpanPart& part, std::int32_t* indices) {
    const Surface& surface = *part.surface;
    const TexelGrid grid(surface.mipmaps[part.level]);
    const int count = part.run.to - part.run.from;
    const std::array ramps{Ramp(surface.w, row.y), Ramp(surface.u, row.y), Ramp(surface.v, row.y)};
    for (int k = 0; k < 2; ++k) {
        const Floats sign = all(k == 0 ? -1.0F : 1.0F);
        for (int i = 0; i < count; i += lanes) {
            const Floats x = centres_from(row, part.run.from + i);
            const auto at = [&](std::size_t which) LINTEL_INLINE_LAMBDA {
                return ramp_at(ramps[which], x) + sign * all(surface.quarter_steps[which]);
            };
            const Floats depth = all(1.0F) / at(0);
            hn::StoreU(texel_index(grid, place_of(at(1) * depth, at(2) * depth)), ints,
                       indices + (k == 0 ? 0 : count) + i);
        }
    }
}

/// Four samples allow a finer mipmap, but blur the row by as many pixels.
HWY_INLINE std::uint32_t samples_for_level(const SpanPart& part, float y) {
    constexpr float least_stretch_for_four = 3;
    const MipSelector sharpness = part.surface->sharpness;
    return part.level > 0 && sharpness.across > least_stretch_for_four * sharpness.along *
                                                    Ramp(part.surface->w, y).centre
               ? 4
               : 2;
}

/// `samples` is room for four rows. All the parts' samples are listed in it, and fetched together.
template <bool has_light_buffer>
HWY_NOINLINE void texture_grazed(const Pixel* texels, const RowState row,
                                 std::span<const SpanPart> parts, std::uint32_t* samples,
                                 Pixel* pixels) {
    auto* const indices = reinterpret_cast<std::int32_t*>(samples);
    int count = 0;
    for (const SpanPart& part : parts) {
        const int width = part.run.to - part.run.from;
        if (part.surface->w.per_x == 0) {
            map_by_turns(row, part, samples_for_level(part, row.y), indices + count);
            count += width + static_cast<int>(samples_for_level(part, row.y)) - 1;
        } else {
            map_twice(row, part, indices + count);
            count += 2 * width;
        }
    }
    hn::StoreU(hn::Zero(ints), ints, indices + count);
    for (int i = 0; i < count; i += lanes) {
        hn::StoreU(gathered(texels, indices + i), words, samples + i);
    }
    for (const SpanPart& part : parts) {
        const int width = part.run.to - part.run.from;
        const bool is_level = part.surface->w.per_x == 0;
        const bool has_four = is_level && samples_for_level(part, row.y) == 4;
        const std::array others{is_level ? 1 : width, has_four ? 2 : 0};
        const Brightness light = part.surface->light;
        const Ramp w(part.surface->w, row.y);
        for (int i = 0; i < width; i += lanes) {
            const auto pair = [&](const std::uint32_t* first) LINTEL_INLINE_LAMBDA {
                return averaged(hn::LoadU(words, first), hn::LoadU(words, first + others[0]));
            };
            const Words mean = averaged(pair(samples + i), pair(samples + i + others[1]));
            const int x = part.run.from + i;
            store_masked(has_light_buffer
                             ? mean
                             : scaled(mean, light_at(light, ramp_at(w, centres_from(row, x)))),
                         hn::FirstN(words, slot(std::min(width - i, lanes))), pixels + x);
        }
        samples += width + others[0] + others[1];
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
