// Blends particle splats into a band, as soft particles: each fades as it nears the surface behind
// it, so none has a hard edge.
#if defined(LINTEL_SPLAT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SPLAT_INL
#undef LINTEL_SPLAT_INL
#else
#define LINTEL_SPLAT_INL
#endif

#include "core/halves-inl.hpp"
#include "raster/bilinear-inl.hpp"
#include "raster/raster.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Saturating addition, per channel.
HWY_INLINE Words added(Words a, Words b) {
    const Words most = all(0xff00ffU);
    const Words green = all(0xff00U);
    return lesser_halves((a & most) + (b & most), most) |
           (saturated_sums(a & green, b & green) & green);
}

/// From 0 to 1: how clear the splat is of the surfaces behind these pixels.
HWY_INLINE Floats clearance_of(const Splat& splat, const Band& band, int x, int row) {
    const std::size_t at = band.at(x, row);
    const Floats most = ramp_at({splat.most_w, band.top + static_cast<float>(row)},
                                all(static_cast<float>(x) + band.left) + lane_numbers());
    const Floats clear = lesser(all(splat.w), most) - hn::LoadU(floats, &band.inverse_depth[at]);
    const Floats fraction = clamped(clear * all(splat.softness), all(0.0F), all(1.0F));
    if (splat.views == 0) {
        return fraction;
    }
    const Words from_first = hn::LoadU(words, &band.view[at]) - all(splat.first_view);
    return hn::IfThenElseZero(hn::RebindMask(floats, from_first < all(splat.views)), fraction);
}

HWY_INLINE void draw_disc(const Splat splat, PixelRun rows, const Canvas& canvas,
                          const Band& band) {
    const Words color = all(splat.color);
    for (int x = splat.across.from; x < splat.across.to; x += lanes) {
        const Floats across =
            all(static_cast<float>(x) + band.left) + lane_numbers() - all(splat.x);
        const Floats room = hn::IfThenElseZero(
            hn::FirstN(floats, slot(std::min(splat.across.to - x, lanes))), all(1.0F));
        for (int row = rows.from; row < rows.to; ++row) {
            const float down = band.top + static_cast<float>(row) - splat.y;
            const Floats a = across * all(splat.per_x[0]) + all(down * splat.per_y[0]);
            const Floats b = across * all(splat.per_x[1]) + all(down * splat.per_y[1]);
            const Floats inside = hn::Max(room - a * a - b * b, all(0.0F));
            const Floats cover = inside * inside * clearance_of(splat, band, x, row);
            const Words weight =
                hn::BitCast(words, rounded(hn::Min(cover * all(splat.opacity), all(256.0F))));
            const Words under = load_within(canvas.row(row), x, canvas.width);
            const Words own = scaled(color, weight);
            store_within(splat.color >= opaque ? own + scaled(under, all(256U) - weight)
                                               : added(own, under),
                         words, canvas.row(row), x, canvas.width);
        }
    }
}

/// The picture, tinted and premultiplied. Its alpha is how much it hides.
HWY_NOINLINE inline Words picture_at(const Splat& splat, const Pixel* texels, Floats across,
                                     float down) {
    const Floats a = across * all(splat.per_x[0]) + all(down * splat.per_y[0]);
    const Floats b = across * all(splat.per_x[1]) + all(down * splat.per_y[1]);
    const Mask is_inside = hn::Max(hn::Abs(a), hn::Abs(b)) < all(1.0F);
    if (hn::AllFalse(floats, is_inside)) {
        return hn::Zero(words);
    }
    const auto frame = [&](Mipmap mipmap) LINTEL_INLINE_LAMBDA {
        const auto along = [](Floats at, int size) LINTEL_INLINE_LAMBDA {
            const float margin = texture_repeat / 2 / static_cast<float>(size);
            return clamped((at + all(1.0F)) * all(texture_repeat / 2), all(margin + 1),
                           all(texture_repeat - margin));
        };
        TexelQuads quads = quads_at(texels, TexelGrid(mipmap),
                                    place_of(along(a, mipmap.width), along(b, mipmap.height)));
        color_clear_texels(quads);
        const Words texel = blend_of(quads);
        return scaled(texel, weight_of_alpha(texel)) | (texel & all(opaque));
    };
    Words color = frame(*splat.frames[0]);
    if (splat.between != 0) {
        color = crossfade(color, frame(*splat.frames[1]), all(std::uint32_t{splat.between}));
    }
    const auto times = [](Words channels, Pixel by) LINTEL_INLINE_LAMBDA {
        return low_products(channels, all((by & 0xff00ffU) + 0x10001U));
    };
    const Pixel tint = (splat.color & ~opaque) | Pixel{splat.cover} << 24U;
    color = high_bytes(times(color & all(0xff00ffU), tint)) |
            (times(high_bytes(color), tint >> 8U) & all(0xff00ff00U));
    return chosen(is_inside, color, hn::Zero(words));
}

/// The picture is sampled at every 1 << shift pixels, and then at every other row.
template <int shift>
HWY_NOINLINE void draw_picture(const Splat splat, const Pixel* texels, PixelRun rows,
                               const Canvas canvas, const Band& band) {
    constexpr int height = shift > 0 ? 2 : 1;
    constexpr int stretch = 64; ///< Samples at a time.
    std::array<Pixel, stretch + 2 * max_lanes> samples{};
    const Ints numbers = truncated(lane_numbers());
    const auto order = permutation(words, hn::ShiftRight<shift>(numbers));
    const Floats opacity = all(std::min(splat.opacity, 256.0F));
    for (int top = rows.from & -height; top < rows.to; top += height) {
        const float down = band.top + static_cast<float>(top) + (height - 1) / 2.0F - splat.y;
        for (int first = splat.across.from; first < splat.across.to;
             first += (stretch - 1) << shift) {
            const int end = std::min(first + ((stretch - 1) << shift), splat.across.to);
            for (int i = 0; i < ((end - 1 - first) >> shift) + height; i += lanes) {
                const Floats across = all(static_cast<float>(first + (i << shift)) + band.left) +
                                      lane_numbers() * all(float{1 << shift}) - all(splat.x);
                hn::StoreU(picture_at(splat, texels, across, down), words, &samples[slot(i)]);
            }
            for (int x = first; x < end; x += lanes) {
                const Pixel* const nearest = &samples[slot((x - first) >> shift)];
                Words own = hn::LoadU(words, nearest);
                if constexpr (shift > 0) {
                    own = crossfade(
                        permuted(own, order), permuted(hn::LoadU(words, nearest + 1), order),
                        hn::ShiftLeft<8 - shift>(hn::BitCast(words, (numbers + all(x - first)) &
                                                                        all((1 << shift) - 1))));
                }
                own = hn::IfThenElseZero(hn::FirstN(words, slot(std::min(end - x, lanes))), own);
                for (int row = std::max(top, rows.from);
                     row < std::min(top + height, rows.to) &&
                     !hn::AllTrue(words, own == hn::Zero(words));
                     ++row) {
                    const Words weight =
                        hn::BitCast(words, rounded(clearance_of(splat, band, x, row) * opacity));
                    const Words hidden =
                        hn::ShiftRight<8>(low_products(weight, hn::ShiftRight<24>(own)));
                    const Words under = load_within(canvas.row(row), x, canvas.width);
                    store_within(added(scaled(own, weight), scaled(under, all(256U) - hidden)),
                                 words, canvas.row(row), x, canvas.width);
                }
            }
        }
    }
}

inline void draw_splats(std::span<const Splat* const> splats, const Pixel* texels, PixelRun rows,
                        int top, Band& band) {
    const Canvas canvas = band.color;
    for (const Splat* const splat : splats) {
        const PixelRun own{std::max(rows.from, splat->down.from) - top,
                           std::min(rows.to, splat->down.to) - top};
        if (splat->frames[0] == nullptr) {
            draw_disc(*splat, own, canvas, band);
            continue;
        }
        const float across = splat->per_x[0] * splat->frames[0]->width / 2;
        const float down = splat->per_x[1] * splat->frames[0]->height / 2;
        const float texels_a_pixel = std::sqrt(across * across + down * down);
        if (texels_a_pixel < 0.45F) {
            draw_picture<2>(*splat, texels, own, canvas, band);
        } else if (texels_a_pixel < 0.9F) {
            draw_picture<1>(*splat, texels, own, canvas, band);
        } else {
            draw_picture<0>(*splat, texels, own, canvas, band);
        }
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
