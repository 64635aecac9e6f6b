// Works out light at sample points. A point's result never depends on the points that it is batched
// with. Highway compiles this file once for each instruction set.
#include "light/cache/sample_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/cache/sample_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/vectors-inl.hpp"
#include "light/shadow_filter-inl.hpp"
#include "raster/light_grid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

constexpr hn::Rebind<std::uint16_t, decltype(words)> shorts;

struct Plane3 {
    std::array<float, 4> terms;

    explicit Plane3(const Linear& linear)
        : terms{static_cast<float>(linear.gradient.x), static_cast<float>(linear.gradient.y),
                static_cast<float>(linear.gradient.z), static_cast<float>(linear.at_origin)} {}

    [[nodiscard]] HWY_INLINE Floats at(const Vectors3& p) const {
        return (all(terms[0]) * p.x + all(terms[1]) * p.y) + (all(terms[2]) * p.z + all(terms[3]));
    }
};

HWY_INLINE Vectors3 vectors_at(const std::array<const float*, 3>& arrays, int i) {
    return {hn::Load(floats, arrays[0] + i), hn::Load(floats, arrays[1] + i),
            hn::Load(floats, arrays[2] + i)};
}

/// The least light that leaves a trace in 16 bits.
constexpr float faintest = 1 / full_share;

void place_points(const SamplePatch& given, int first, int count, float* values,
                  std::size_t stride) {
    const SamplePatch patch = given;
    const Floats width = all(static_cast<float>(patch.width));
    const Floats per_row = all(1.0F) / all(static_cast<float>(patch.height - 1));
    for (int i = 0; i < count; i += lanes) {
        const Floats number = all(static_cast<float>(first + i)) + lane_numbers();
        const Floats row = hn::ConvertTo(floats, truncated((number + all(0.5F)) / width));
        const Floats across = (number - row * width) / (width - all(1.0F));
        const Floats down = row * per_row;
        for (std::size_t k = 0; k < patch.origin.size(); ++k) {
            const Floats origin = all(patch.origin[k]);
            hn::StoreU(origin + (all(patch.row_end[k]) - origin) * across +
                           (all(patch.column_end[k]) - origin) * down,
                       floats, values + k * stride + i);
        }
    }
}

bool irradiate(const SamplePoints& points, const Source& source, float* light) {
    const Vectors3 position = all(source.position);
    const Vectors3 back = all(source.aim * -1);
    const Floats per_square = all(static_cast<float>(1 / (source.radius * source.radius)));
    const Floats cone_start = all(static_cast<float>(source.cone.low));
    const Floats cone_gain = all(static_cast<float>(1 / source.cone.size()));
    Floats most = all(0.0F);
    for (int i = 0; i < points.count; i += lanes) {
        const Vectors3 normal = vectors_at(points.normal, i);
        Floats amount = dot(normal, back);
        if (source.kind != LightKind::sun) {
            const Vectors3 toward = position - vectors_at(points.position, i);
            const Floats square = dot(toward, toward) + all(1e-20F);
            const Floats within = greater(all(1.0F) - square * per_square, all(0.0F));
            const Floats per_distance = refined(inverse_root(square), square);
            amount = within * within * dot(normal, toward) * per_distance;
            if (source.kind == LightKind::spot) {
                amount =
                    amount * smoothed((dot(toward, back) * per_distance - cone_start) * cone_gain);
            }
        }
        amount = hn::IfThenElseZero(amount >= all(faintest), amount);
        most = greater(most, amount);
        hn::Store(amount, floats, light + i);
    }
    return !hn::AllFalse(floats, most > all(0.0F));
}

void let_through(const SamplePoints& points, std::span<const ShadowEdge> bounds, float* seen) {
    for (int i = 0; i < points.count; i += lanes) {
        const Vectors3 p = vectors_at(points.position, i);
        Floats through = all(1.0F);
        for (const ShadowEdge& bound : bounds) {
            const Floats clear = Plane3(bound.clear).at(p);
            through = lesser(through,
                             bound.is_soft()
                                 ? smoothed(clear / greater(Plane3(bound.blur).at(p), all(1e-20F)))
                                 : hn::IfThenElseZero(clear >= all(0.0F), all(1.0F)));
        }
        hn::Store(greater(hn::Load(floats, seen + i), through), floats, seen + i);
    }
}

bool darken(const SamplePoints& given, const FaceLookup& lookup, const float* light, float* dark) {
    const SamplePoints points = given;
    const ShadowFace& face = *lookup.face;
    const std::array forms{Plane3(lookup.u), Plane3(lookup.v), Plane3(lookup.w),
                           Plane3(lookup.level)};
    const std::array valid{
        static_cast<float>(face.valid.low.x), static_cast<float>(face.valid.low.y),
        static_cast<float>(face.valid.high.x), static_cast<float>(face.valid.high.y)};
    const Floats lift = all(static_cast<float>(lookup.lift));
    const Floats zero = all(0.0F);
    Floats most = zero;
    for (int i = 0; i < points.count; i += lanes) {
        const Vectors3 on = vectors_at(points.position, i);
        const Vectors3 p =
            points.normal[0] != nullptr ? on + vectors_at(points.normal, i) * lift : on;
        const Floats per_ahead = all(1.0F) / greater(forms[2].at(p), all(1e-20F));
        const Floats u = forms[0].at(p) * per_ahead;
        const Floats v = forms[1].at(p) * per_ahead;
        const Floats level = forms[3].at(p);
        auto mask = hn::And(hn::And(level > zero, hn::And(u >= all(valid[0]), u <= all(valid[2]))),
                            hn::And(v >= all(valid[1]), v <= all(valid[3])));
        mask = light != nullptr ? hn::And(mask, hn::Load(floats, light + i) > zero) : mask;
        if (hn::AllFalse(floats, mask)) {
            continue;
        }
        for (const Linear& limit : lookup.limits) {
            mask = hn::And(mask, Plane3(limit).at(on) >= zero);
        }
        const Floats hidden = filtered(
            lookup.columns, face.width, hn::IfThenElseZero(mask, u), hn::IfThenElseZero(mask, v),
            hn::IfThenElseZero(mask, lesser(level, all(float{farthest_level}))));
        most = greater(most, hidden);
        hn::Store(hn::Load(floats, dark + i) + hidden, floats, dark + i);
    }
    return !hn::AllFalse(floats, most > zero);
}

HWY_INLINE Ints store_shares(Floats value, std::uint16_t* shares) {
    const Ints whole = truncated(lesser(value, all(65535.0F)));
    hn::StoreU(hn::DemoteTo(shorts, whole), shorts, shares);
    return whole;
}

bool pack_light(int count, const float* light, const float* seen, const float* dark,
                std::uint16_t* shares) {
    Ints any = all(0);
    for (int i = 0; i < count; i += lanes) {
        const Floats left = all(1.0F) - lesser(hn::Load(floats, dark + i), all(1.0F));
        any = any | store_shares(hn::Load(floats, light + i) * hn::Load(floats, seen + i) * left *
                                     all(full_share),
                                 shares + i);
    }
    return !hn::AllTrue(ints, any == all(0));
}

HWY_INLINE LightWords light_in_window(const SamplePoints& points, const LightmapWindow& window,
                                      int i) {
    const auto along = [&](std::size_t axis, double origin, int size) LINTEL_INLINE_LAMBDA {
        const Floats at = hn::Load(floats, points.position[axis] + i) *
                              all(static_cast<float>(256 * window.step)) +
                          all(static_cast<float>(256 * origin));
        return clamped(truncated(at), all(0), all((size - 1) * 256 - 1));
    };
    return light_in_grid(window.samples, window.width, along(0, window.origin.x, window.width),
                         along(1, window.origin.y, window.height));
}

bool pack_loss(const SamplePoints& points, const LightmapWindow& layer, const float* dark,
               std::uint16_t* shares) {
    Ints any = all(0);
    for (int i = 0; i < points.count; i += lanes) {
        Floats lost = lesser(hn::Load(floats, dark + i), all(1.0F));
        if (!hn::AllFalse(floats, lost > all(0.0F))) {
            const Words eighths = light_in_window(points, layer, i).green;
            lost = lost * hn::ConvertTo(floats, hn::BitCast(ints, eighths)) *
                   all(full_share / (8 * full_luxel));
        }
        any = any | store_shares(lost, shares + i);
    }
    return !hn::AllTrue(ints, any == all(0));
}

HWY_INLINE LightWords sum_of(std::span<const LightShares> lights, int i) {
    LightWords sum{hn::Zero(words), hn::Zero(words)};
    for (const LightShares& light : lights) {
        const Words share = doubled(hn::PromoteTo(words, hn::LoadU(shorts, light.shares + i)));
        sum = {
            saturated_sums(sum.red_blue,
                           high_products<std::uint16_t>(share, all(light.color.red_blue))),
            saturated_sums(sum.green, high_products<std::uint16_t>(share, all(light.color.green)))};
    }
    return sum;
}

void add_lights(int count, std::span<const LightShares> lights, LightSample* sums) {
    const Words most = all(brightest_luxel * 0x10001U);
    for (int i = 0; i < count; i += lanes) {
        const LightWords sum = sum_of(lights, i);
        hn::StoreInterleaved2(lesser_halves(sum.red_blue, most), lesser_halves(sum.green, most),
                              words, &sums[i].red_blue);
    }
}

void subtract_lights(const SamplePoints& points, const LightmapWindow& whole,
                     std::span<const LightShares> lights, LightSample* rests) {
    for (int i = 0; i < points.count; i += lanes) {
        const LightWords had = light_in_window(points, whole, i);
        const LightWords lost = sum_of(lights, i);
        hn::StoreInterleaved2(saturated_differences(had.red_blue, lost.red_blue),
                              saturated_differences(had.green, lost.green), words,
                              &rests[i].red_blue);
    }
}

SampleKernels all_sample_kernels() {
    return {place_points, irradiate, let_through, darken,
            pack_light,   pack_loss, add_lights,  subtract_lights};
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(all_sample_kernels);

SampleKernels sample_kernels(InstructionSet set) {
    return HWY_DISPATCH_TABLE(all_sample_kernels)[dispatch_slot(set)]();
}

bool LightWorker::darken(const SamplePoints& points, const AlignedBox& box,
                         const Affine* to_receiver, const PlacedShadow& shadow, const float* light,
                         float* dark) const {
    shadows->make(*shadow.shadow, number);
    const ShadowMap& map = shadow.shadow->map;
    std::array<Linear, 5> limits;
    std::size_t count = 0;
    for (const Linear& side : shadow.pyramid) {
        if (const Linear own = to_receiver != nullptr ? linear_back(*to_receiver, side) : side;
            box.range_of(own).low < 0) {
            limits[count++] = own;
        }
    }
    const Affine to_caster = to_receiver != nullptr
                                 ? then(*to_receiver, affine_of(shadow.to_caster))
                                 : affine_of(shadow.to_caster);
    bool is_darker = false;
    for (const ShadowFace& face : map.faces) {
        const FaceLookup lookup{
            linear_back(to_caster, face.u),
            linear_back(to_caster, face.v),
            linear_back(to_caster, face.w),
            linear_back(to_caster, face.level),
            &face,
            &map.columns[face.first],
            points.normal[0] != nullptr ? normal_bias * face.texel / shadow.to_caster.scale : 0,
            std::span(limits).first(count)};
        // An extrapolated normal is up to three units long.
        const auto has_room = [&](const Linear& side) {
            const Vec3 g = side.gradient;
            return box.range_of(side).high >
                   -3 * lookup.lift * (std::abs(g.x) + std::abs(g.y) + std::abs(g.z));
        };
        const Box& valid = face.valid;
        if (has_room(lookup.level) && has_room(lookup.u - lookup.w * valid.low.x) &&
            has_room(lookup.w * valid.high.x - lookup.u) &&
            has_room(lookup.v - lookup.w * valid.low.y) &&
            has_room(lookup.w * valid.high.y - lookup.v)) {
            is_darker = kernels.darken(points, lookup, light, dark) || is_darker;
        }
    }
    return is_darker;
}

} // namespace lintel
#endif
