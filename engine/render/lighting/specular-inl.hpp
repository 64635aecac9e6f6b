// Per-pixel lighting: adjusts a light for the G-buffer's normal offsets, and adds Blinn specular.
#if defined(LINTEL_SPECULAR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SPECULAR_INL
#undef LINTEL_SPECULAR_INL
#else
#define LINTEL_SPECULAR_INL
#endif

#include "render/frame/receivers-inl.hpp"
#include "render/lighting/light_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Converts 0 to nearly 4 to fixed point, where 16384 is 1, in both 16-bit halves.
HWY_INLINE Words quarter_range(Floats value) {
    return doubled(
        hn::BitCast(words, truncated(clamped(value * all(16384.0F), all(0.0F), all(65535.0F)))));
}

/// Blinn's highlight. The power is by Schlick's fraction, which needs no unit vectors.
HWY_INLINE Floats highlight_of(const Vectors3& normal, const Vectors3& half, Words specular) {
    const Floats along = dot(normal, half);
    const Floats square = along * along;
    const Floats rest = hn::Max(dot(normal, normal) * dot(half, half) - square, all(0.0F));
    const Floats power =
        hn::ConvertTo(floats, hn::BitCast(ints, hn::ShiftRight<16>(specular))) * all(1.0F / 16);
    const Floats root = square / (power * rest + square + all(1e-20F));
    const Floats intensity =
        hn::ConvertTo(floats, hn::BitCast(ints, specular & all(0xffffU))) * all(1.0F / 256);
    return (root * root) * (root * root) * intensity;
}

/// `change` is the fraction of the light that the normal offset adds. Both `plane` and `light` are
/// updated, so `light` ends as what the pixels receive.
HWY_INLINE void add_normal_offset_light(Floats change, std::uint32_t* light, std::uint32_t* plane,
                                        bool is_added) {
    const Words plain = hn::LoadU(words, light);
    const Words twice = saturated_sums(plain, plain);
    const Words gain =
        high_products<std::uint16_t>(saturated_sums(twice, twice), quarter_range(change));
    const Words loss = high_products<std::uint16_t>(plain, quarter_range(change * all(-4.0F)));
    const Words had =
        is_added ? hn::LoadU(words, plane) : saturated_sums(hn::LoadU(words, plane), plain);
    hn::StoreU(saturated_differences(saturated_sums(had, gain), loss), words, plane);
    hn::StoreU(saturated_differences(saturated_sums(plain, gain), loss), words, light);
}

/// Adds normal-mapped light and specular to a run. The scratch's `contribution` has the light that
/// the pixels would get with no normal offset, and is zero past the run. `is_added` says that the
/// band has that light already. `facing` is as for Attenuation.
template <class Receiver>
HWY_NOINLINE void add_specular_run(const LightTask& task, const Receiver& given,
                                   const LightInteraction& interaction, float facing, int row,
                                   PixelRun run, bool is_added) {
    const Receiver receiver = given;
    Band& band = *task.band;
    const FocalLength& focal = task.plan->lists().focal;
    const bool is_sun = interaction.kind == LightKind::sun;
    const Floats per_x = all(static_cast<float>(1 / focal.x));
    const Floats ray_y = all(static_cast<float>((band.top + static_cast<float>(row)) / focal.y));
    const Vectors3 source = all(is_sun ? interaction.aim * -1 : interaction.position);
    const Floats nearby = all(is_sun ? 0.0F : 1.0F);
    const Vectors3 plain = all(receiver.plain_normal(focal) * normal_unit);
    const Floats per_facing = all(Receiver::is_flat ? 1 / (facing * normal_unit) : 0);
    const std::array lights{task.scratch->contribution[0].data(),
                            task.scratch->contribution[1].data()};
    const std::array planes{band.red_blue(row), band.green(row)};

    // Short loops over a block, as the shaders have.
    Block3 directions;
    BlockOf<float> changes;
    for (int first = run.from; first < run.to; first += static_cast<int>(block_size)) {
        const std::size_t count = std::min(slot(run.to - first), block_size);
        const std::size_t start = band.at(first, row);
        const auto ray_at = [&](std::size_t i) LINTEL_INLINE_LAMBDA {
            return Vectors3{receiver.pixels(first + static_cast<int>(i), row).x * per_x, ray_y,
                            all(1.0F)};
        };
        Words intensities = hn::Zero(words);
        for (std::size_t i = 0; i < count; i += lanes) {
            const Vectors3 toward =
                source - ray_at(i) * (nearby / receiver.pixels(first + static_cast<int>(i), row).w);
            store(toward, directions, i);
            hn::Store(Receiver::is_flat ? dot(normal_at(band, start + i), toward) * per_facing
                                        : all(0.0F),
                      floats, &changes[i]);
            intensities =
                intensities | hn::ShiftLeft<16>(hn::LoadU(words, &band.specular[start + i]));
        }
        for (std::size_t i = 0; i < count; i += lanes) {
            const Floats change = hn::Load(floats, &changes[i]);
            add_normal_offset_light(change, lights[0] + first + i, planes[0] + first + i, is_added);
            add_normal_offset_light(change, lights[1] + first + i, planes[1] + first + i, is_added);
        }
        if (hn::AllTrue(words, intensities == hn::Zero(words))) {
            continue;
        }
        for (std::size_t i = 0; i < count; i += lanes) {
            const Vectors3 toward = load(directions, i);
            const Vectors3 ray = ray_at(i);
            store(toward * inverse_root(dot(toward, toward)) - ray * inverse_root(dot(ray, ray)),
                  directions, i);
        }
        for (std::size_t i = 0; i < count; i += lanes) {
            const Vectors3 stored = normal_at(band, start + i);
            hn::Store(highlight_of(Receiver::is_flat ? stored + plain : stored, load(directions, i),
                                   hn::LoadU(words, &band.specular[start + i])),
                      floats, &changes[i]);
        }
        for (std::size_t i = 0; i < count; i += lanes) {
            const Words highlight = quarter_range(hn::Load(floats, &changes[i]));
            const auto specular_in = [&](std::size_t k) LINTEL_INLINE_LAMBDA {
                return high_products<std::uint16_t>(hn::LoadU(words, lights[k] + first + i),
                                                    highlight);
            };
            Pixel* const emissive = &band.emissive[start + i];
            hn::StoreU(brightened(hn::LoadU(words, emissive), specular_in(0), specular_in(1)),
                       words, emissive);
        }
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
