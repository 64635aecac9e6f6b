// Lists the texels of a magnified span that is all at one depth, and spreads them over its pixels.
// They are numbered as in magnified-inl.hpp, so a pixel's number is its column plus its row.
#if defined(LINTEL_LEVEL_LISTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_LEVEL_LISTS_INL
#undef LINTEL_LEVEL_LISTS_INL
#else
#define LINTEL_LEVEL_LISTS_INL
#endif

#include "render/shade/spans-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Returns false, and does nothing, if the span has too many texels for that to pay.
template <bool has_light_buffer>
HWY_INLINE bool list_level(const RowState& row, const SpanPart& part, RowPlan& plan) {
    // Up to this many texels a pixel, a vector's texels fit in one vector on every instruction set.
    constexpr std::uint64_t most_pace = 0x10000 * 6 / 10;
    const LevelLine line(*part.surface, row.y, row.left);
    const std::array<std::uint64_t, 2> sizes{part.mipmap().width, part.mipmap().height};
    std::array<std::uint32_t, 2> turns{}; // All ones for an axis that the span goes down.
    std::array<std::uint64_t, 2> places{};
    std::array<std::uint64_t, 2> paces{};
    for (std::size_t k = 0; k < 2; ++k) {
        turns[k] = 0 - (line.steps[k] >> 31U);
        const std::uint32_t start =
            line.starts[k] + line.steps[k] * static_cast<std::uint32_t>(part.run.from);
        places[k] = (start ^ turns[k]) * sizes[k] >> 16U;
        paces[k] = ((line.steps[k] ^ turns[k]) - turns[k]) * sizes[k] >> 16U;
    }
    if (paces[0] + paces[1] > most_pace) {
        return false;
    }
    Listed listed{part.run};
    for (std::size_t k = 0; k < 2; ++k) {
        listed.fractions[k] = static_cast<std::int32_t>(places[k] & 0xffffU);
        listed.paces[k] = static_cast<std::int32_t>(paces[k]);
    }
    listed.count = listed.number_at(part.run.to - part.run.from - 1) + 1;
    const int first = plan.add_listed(listed);

    // The minor axis is the one to round: its numbers are small, and so are their errors.
    const std::size_t minor = paces[0] < paces[1] ? 0 : 1;
    const float rise = static_cast<float>(listed.paces[minor]) /
                       static_cast<float>(std::max(listed.paces[0] + listed.paces[1], 1));
    const Floats first_minor =
        all((static_cast<float>(listed.fractions[minor]) +
             static_cast<float>(0x10000 - listed.fractions[0] - listed.fractions[1]) * rise) /
            0x10000);
    const auto axis_of = [&](std::size_t k) LINTEL_INLINE_LAMBDA {
        const float step = (turns[k] != 0 ? -texture_repeat : texture_repeat) /
                           static_cast<float>(static_cast<int>(sizes[k]));
        return std::pair(
            all(step), all((static_cast<float>(static_cast<int>(places[k] >> 16U)) + 0.5F) * step));
    };
    const auto [major_step, major_middle] = axis_of(1 - minor);
    const auto [minor_step, minor_middle] = axis_of(minor);
    const TexelGrid grid = TexelGrid(part.mipmap()).turned(minor == 0 ? 16 : 0);
    const Words light = light_at(part.surface->light, all(Ramp(part.surface->w, row.y).centre));
    std::int32_t* const indices = plan.indices + first;
    std::uint32_t* const lights = plan.lights + first;
    Floats number = lane_numbers();
    for (int i = 0; i < listed.count; i += lanes, number = number + all(float{lanes})) {
        const Floats across = hn::ConvertTo(floats, truncated(number * all(rise) + first_minor));
        hn::StoreU(texel_index(grid, place_of((number - across) * major_step + major_middle,
                                              across * minor_step + minor_middle)),
                   ints, indices + i);
        if constexpr (!has_light_buffer) {
            hn::StoreU(light, words, lights + i);
        }
    }
    return true;
}

/// Overruns the run by up to a vector.
HWY_INLINE void spread_level(const Listed listed, const Pixel* colors, Pixel* pixels) {
    const Ints numbers = truncated(lane_numbers());
    Ints u = all(listed.fractions[0]) + numbers * all(listed.paces[0]);
    Ints v = all(listed.fractions[1]) + numbers * all(listed.paces[1]);
    for (int i = 0; i < listed.run.to - listed.run.from; i += lanes) {
        const int first = listed.number_at(i);
        const Ints own = hn::ShiftRight<16>(u) + hn::ShiftRight<16>(v) - all(first);
        hn::StoreU(permuted(hn::LoadU(words, colors + first), permutation(words, own)), words,
                   pixels + listed.run.from + i);
        u = u + all(listed.paces[0] * lanes);
        v = v + all(listed.paces[1] * lanes);
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
