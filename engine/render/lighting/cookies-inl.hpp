// Samples a light cookie (the picture that a spot light projects) along a row.
#if defined(LINTEL_COOKIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_COOKIES_INL
#undef LINTEL_COOKIES_INL
#else
#define LINTEL_COOKIES_INL
#endif

#include "render/frame/receivers-inl.hpp"
#include "render/lighting/light_kernels.hpp"
#include "render/material/shaders-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Writes the scratch's `cookie`, with one texel for each `step` pixels. For a light, the picture's
/// transparent texels come out white.
template <int step, class Receiver>
HWY_NOINLINE void project_run(const LightTask& task, const Receiver& given,
                              const LightCookie& cookie, int row, PixelRun run) {
    const Receiver receiver = given;
    const std::array<ScreenForm, 3> forms = cookie.forms;
    SurfaceBlock& block = task.scratch->block;
    block.texture = cookie.texture;
    block.settings = {cookie.paints ? 0.0F : 1.0F};
    constexpr int stride = step * static_cast<int>(block_size);
    for (int first = run.from - run.from % step; first < run.to; first += stride) {
        block.count = slot((std::min(run.to - first, stride) + step - 1) / step);
        for (std::size_t i = 0; i < block.count; i += lanes) {
            const int x = first + step * static_cast<int>(i);
            Pixels pixels{};
            if constexpr (step == 1) {
                pixels = receiver.pixels(x, row);
            } else {
                pixels = receiver.pixels(x, row, lane_numbers() * all(2.0F) + all(0.5F));
            }
            // These are over depth, which keeps them on the same ray from the projector.
            store({receiver.value_of(forms[0], pixels), receiver.value_of(forms[1], pixels),
                   receiver.value_of(forms[2], pixels)},
                  block.position, i);
        }
        project_picture(block);
        for (std::size_t i = 0; i < block.count; i += lanes) {
            const Words texel = hn::Load(words, &block.color[i]);
            const bool is_as_it_is =
                cookie.paints || hn::AllTrue(words, hn::ShiftRight<24>(texel) == all(0xffU));
            const Words color =
                is_as_it_is ? texel : crossfade(all(~0U), texel, weight_of_alpha(texel));
            Pixel* const to = &task.scratch->cookie[slot(first) + step * i];
            step == 1 ? hn::StoreU(color, words, to)
                      : hn::StoreInterleaved2(color, color, words, to);
        }
    }
}

/// Clears the band's `projected` plane (projected decals) in those runs that are not yet cleared.
inline void make_paintable(Band& band, const Runs& runs) {
    const Runs done = band.projected_runs;
    widen(band.projected_runs, runs);
    for (const Runs& fresh : band.projected_runs.beside(done)) {
        fresh.for_each([&](int row, PixelRun run) {
            std::fill_n(&band.projected[band.at(run.from, row)], run.to - run.from, 0);
        });
    }
}

/// Blends a cookie's texels over the band's `projected` plane. `fraction` is the attenuation that a
/// light in the projector's place would have, times 32,768: the paint fades only where that is very
/// faint.
HWY_INLINE void lay_paint(Pixel* paint, Words texel, Floats fraction) {
    const Words reach =
        hn::BitCast(words, truncated(hn::Min(fraction * all(1.0F / 4), all(256.0F))));
    const Words weight = hn::ShiftRight<8>(weight_of_alpha(texel) * reach);
    hn::StoreU(crossfade(hn::LoadU(words, paint), texel | all(opaque), weight), words, paint);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
