// Accumulates one light, with attenuation, on the pixels inside its light frusta and not in shadow.
#if defined(LINTEL_ACCUMULATE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_ACCUMULATE_INL
#undef LINTEL_ACCUMULATE_INL
#else
#define LINTEL_ACCUMULATE_INL
#endif

#include "core/halves-inl.hpp"
#include "render/lighting/cookies-inl.hpp"
#include "render/lighting/frusta-inl.hpp"
#include "render/lighting/shadow_sampling-inl.hpp"
#include "render/lighting/specular-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Computes Source::irradiance_at for one row, times 32,768. `facing` is for a flat receiver: the
/// light's height over it or, for a sun, the cosine of its angle.
template <class Receiver, LightKind kind>
class Attenuation {
public:
    HWY_INLINE Attenuation(const LightTask& task, const LightInteraction& interaction, float facing,
                           float y)
        : per_x_(all(static_cast<float>(1 / task.plan->lists().focal.x))),
          ray_y_(all(static_cast<float>(y / task.plan->lists().focal.y))),
          position_(all(interaction.position)), back_(all(interaction.aim * -1)),
          per_square_(all(static_cast<float>(1 / (interaction.radius * interaction.radius)))),
          cone_start_(all(static_cast<float>(interaction.cone.low))),
          cone_gain_(all(static_cast<float>(1 / interaction.cone.size()))),
          facing_(all(facing * 32768)) {}

    [[nodiscard]] HWY_INLINE Floats on(const Receiver& receiver, const Pixels& pixels) const {
        if constexpr (kind == LightKind::sun) {
            return faced(receiver, pixels, all(1.0F), back_, all(1.0F));
        }
        const Floats depth = all(1.0F) / pixels.w;
        const Vectors3 toward{position_.x - pixels.x * per_x_ * depth, position_.y - ray_y_ * depth,
                              position_.z - depth};
        const Floats square = dot(toward, toward);
        const Floats within = hn::Max(all(1.0F) - square * per_square_, all(0.0F));
        const Floats per_distance = inverse_root(square);
        Floats fraction = within * within; // NOLINT(misc-const-correctness): a spot changes it.
        if constexpr (kind == LightKind::spot) {
            const Floats cosine = dot(toward, back_) * refined(per_distance, square);
            fraction = fraction * smoothed((cosine - cone_start_) * cone_gain_);
        }
        return faced(receiver, pixels, fraction, toward, per_distance);
    }

private:
    [[nodiscard]] HWY_INLINE Floats faced(const Receiver& receiver, const Pixels& pixels,
                                          Floats fraction, const Vectors3& toward,
                                          Floats per_distance) const {
        if constexpr (Receiver::is_flat) {
            return fraction * per_distance * facing_;
        } else {
            const Floats cosine = dot(normal_at(receiver.band, pixels.at), toward) * per_distance *
                                  all(32768 / normal_unit);
            return fraction * hn::Max(cosine, all(receiver.wrap * 32768));
        }
    }

    Floats per_x_;
    Floats ray_y_;
    Vectors3 position_;
    Vectors3 back_;
    Floats per_square_;
    Floats cone_start_;
    Floats cone_gain_;
    Floats facing_;
};

HWY_INLINE Luxel color_of(const LightInteraction& interaction) {
    return luxel_of(interaction.color, 2 * full_luxel, 0xffff);
}

/// Accumulates one row of a light, given as amounts times 32,768. Unless `is_fine`, it just adds
/// them to the band's light planes. A cookie or a receiver lit per pixel needs the fine path.
template <bool is_fine>
class LightAccumulator {
public:
    HWY_INLINE LightAccumulator(const LightTask& task, const LightInteraction& interaction, int row,
                                Luxel color, bool is_lit_per_pixel)
        : red_blue_(all(channel_of(color, 2) << 16U | channel_of(color, 0))),
          green_(all(channel_of(color, 1))),
          planes_{task.band->red_blue(row), task.band->green(row)} {
        if constexpr (is_fine) {
            cookie_ = interaction.cookie ? task.scratch->cookie.data() : nullptr;
            paint_ = interaction.cookie && interaction.cookie->paints
                         ? &task.band->projected[task.band->at(0, row)]
                         : nullptr;
            keeps_apart = is_lit_per_pixel && paint_ == nullptr;
            planes_ = keeps_apart ? std::array{task.scratch->contribution[0].data(),
                                               task.scratch->contribution[1].data()}
                                  : planes_;
        }
    }

    HWY_INLINE void add(int x, Floats fraction) const {
        const Words amount = doubled(hn::BitCast(words, truncated(fraction)));
        std::array light{high_products<std::uint16_t>(amount, red_blue_),
                         high_products<std::uint16_t>(amount, green_)};
        if (is_fine && cookie_ != nullptr) {
            const Words texel = hn::LoadU(words, cookie_ + x);
            if (paint_ != nullptr) {
                return lay_paint(paint_ + x, texel, fraction);
            }
            light = {
                high_products<std::uint16_t>(light[0], hn::ShiftLeft<8>(texel & all(0xff00ffU))),
                high_products<std::uint16_t>(light[1], texel & all(0xff00U))};
        }
        for (std::size_t k = 0; k < 2; ++k) {
            hn::StoreU(is_fine && keeps_apart
                           ? light[k]
                           : saturated_sums(hn::LoadU(words, planes_[k] + x), light[k]),
                       words, planes_[k] + x);
        }
    }

    template <class Amount>
    HWY_INLINE void add(PixelRun run, const Amount& amount_at) const {
        int x = run.from;
        for (; x + lanes <= run.to; x += lanes) {
            add(x, amount_at(x));
        }
        if (x < run.to) {
            add(x, hn::IfThenElseZero(before(x, run.to), amount_at(x)));
        }
    }

    /// The light goes to the scratch's `contribution`, for add_specular_run.
    bool keeps_apart = false;

private:
    Words red_blue_;
    Words green_;
    std::array<std::uint32_t*, 2> planes_;
    const Pixel* cookie_ = nullptr;
    Pixel* paint_ = nullptr;
};

/// Writes the scratch's `attenuation`, ignoring occlusion. Returns the part of the run that is lit.
template <class Receiver, LightKind kind>
HWY_NOINLINE PixelRun attenuation_on_run(const LightTask& task, const Receiver& given,
                                         const LightInteraction& interaction, float facing, int row,
                                         PixelRun run) {
    const Receiver receiver = given;
    const Attenuation<Receiver, kind> attenuation(task, interaction, facing,
                                                  task.band->top + static_cast<float>(row));
    float* const amounts = task.scratch->attenuation.data();
    PixelRun lit{run.to, run.from};
    for (int x = run.from; x < run.to; x += lanes) {
        const Pixels pixels = receiver.pixels(x, row);
        const Floats amount = attenuation.on(receiver, pixels);
        const Mask mask =
            hn::And(hn::And(before(x, run.to), receiver.owns(pixels.at)), amount >= all(1.0F));
        hn::StoreU(hn::IfThenElseZero(mask, amount), floats, amounts + x);
        const unsigned bits = bits_of(hn::RebindMask(ints, mask));
        lit = bits == 0 ? lit
                        : PixelRun{std::min(lit.from, x + std::countr_zero(bits)),
                                   x + static_cast<int>(std::bit_width(bits))};
    }
    return lit;
}

/// Writes the scratch's `attenuation`, with one value for each square of four pixels.
template <LightKind kind>
HWY_NOINLINE void attenuation_on_pair(const LightTask& task, const FlatReceiver& given,
                                      const LightInteraction& interaction, float facing, int row,
                                      PixelRun run) {
    const FlatReceiver between = given;
    const Attenuation<FlatReceiver, kind> attenuation(
        task, interaction, facing, task.band->top + static_cast<float>(row) + between.drop);
    const Floats middles = lane_numbers() * all(2.0F) + all(0.5F);
    float* const values = task.scratch->attenuation.data();
    for (int x = run.from - run.from % 2; x < run.to; x += 2 * lanes) {
        const Floats value = attenuation.on(between, between.pixels(x, row, middles));
        hn::StoreInterleaved2(value, value, floats, values + x);
    }
}

/// Accumulates a light with one attenuation sample per 2x2 pixels. Shadows of walls and of shadow
/// volumes are hard, so they are still found per row. So are shadow maps finer than a pair of rows.
template <bool is_fine>
HWY_NOINLINE void accumulate_by_pairs(const LightTask& task, const FlatReceiver& receiver,
                                      const LightInteraction& interaction, float facing,
                                      const Runs& hull,
                                      const ShadowSampler<FlatReceiver>& shadows) {
    constexpr std::array kernels{attenuation_on_pair<LightKind::point>,
                                 attenuation_on_pair<LightKind::spot>,
                                 attenuation_on_pair<LightKind::sun>};
    const FlatReceiver between = receiver.between({0, 2});
    const Luxel color = color_of(interaction);
    float* const attenuation = task.scratch->attenuation.data();
    float* const seen = task.scratch->seen.data();
    const auto dim = [&](RowGroup rows, float* values) HWY_ATTR {
        shadows.for_each_shadow(rows, [&](PixelRun stretch) HWY_ATTR {
            dim_run(task.scratch->dark.data(), stretch, values);
        });
    };
    hull.for_each([&](int row, PixelRun run) HWY_ATTR {
        if (const int even = row - row % 2; row == even || !hull.has(even)) {
            kernels[slot(interaction.kind)](task, between, interaction, facing, even,
                                            run.with(hull.at(even + 1)));
            if (shadows.serves_pairs()) {
                dim({even, 2}, attenuation);
            }
            if (is_fine && interaction.cookie) {
                project_run<2>(task, between, *interaction.cookie, even,
                               run.with(hull.at(even + 1)));
            }
        }
        const bool has_own_shadows = !shadows.serves_pairs() && shadows.hull.has(row);
        const bool is_clear =
            !has_own_shadows && !shadows.has_volumes() && is_fully_visible(*task.scratch, row, run);
        if (!is_clear) {
            find_visibility(receiver, row, run, *task.scratch);
            shadows.set_where_counted(row, 0, seen);
        }
        if (has_own_shadows) {
            dim({row}, seen);
        }
        const LightAccumulator<is_fine> accumulator(task, interaction, row, color,
                                                    receiver.is_lit_per_pixel);
        accumulator.add(run, [&](int x) LINTEL_INLINE_LAMBDA {
            return is_clear ? hn::LoadU(floats, attenuation + x)
                            : hn::LoadU(floats, seen + x) * hn::LoadU(floats, attenuation + x);
        });
        if (accumulator.keeps_apart) {
            add_specular_run(task, receiver, interaction, facing, row, run, false);
        }
    });
}

template <class Receiver, bool is_fine>
HWY_NOINLINE void accumulate_on_runs(const LightTask& task, const Receiver& receiver,
                                     const LightInteraction& interaction, float facing,
                                     const Runs& limits) {
    constexpr std::array kernels{attenuation_on_run<Receiver, LightKind::point>,
                                 attenuation_on_run<Receiver, LightKind::spot>,
                                 attenuation_on_run<Receiver, LightKind::sun>};
    const Runs hull = find_frusta(task, receiver, interaction, limits);
    if (hull.is_empty()) {
        return;
    }
    if (is_fine && interaction.cookie && interaction.cookie->paints) {
        make_paintable(*task.band, hull);
    }
    const ShadowSampler shadows(task, receiver, interaction, hull);
    if constexpr (Receiver::is_flat) {
        if (is_smooth_on_screen(interaction, receiver.w, facing, task.plan->lists().focal,
                                corners_of(hull, *task.band))) {
            return accumulate_by_pairs<is_fine>(task, receiver, interaction, facing, hull, shadows);
        }
    }
    const Luxel color = color_of(interaction);
    float* const seen = task.scratch->seen.data();
    const float* const attenuation = task.scratch->attenuation.data();
    hull.for_each([&](int row, PixelRun whole) HWY_ATTR {
        const PixelRun run =
            kernels[slot(interaction.kind)](task, receiver, interaction, facing, row, whole);
        if (run.from >= run.to) {
            return;
        }
        find_visibility(receiver, row, run, *task.scratch);
        shadows.set_where_counted(row, 0, seen);
        for (int x = run.from; x < run.to; x += lanes) {
            hn::StoreU(hn::LoadU(floats, seen + x) * hn::LoadU(floats, attenuation + x), floats,
                       seen + x);
        }
        if constexpr (Receiver::is_flat) {
            shadows.for_each_shadow({row}, [&](PixelRun stretch) HWY_ATTR {
                dim_run(task.scratch->dark.data(), stretch, seen);
            });
        } else if (shadows.hull.at(row).meets(run)) {
            shadows.dim(row, run, seen);
        }
        if (is_fine && interaction.cookie) {
            project_run<1>(task, receiver, *interaction.cookie, row, run);
        }
        const LightAccumulator<is_fine> accumulator(task, interaction, row, color,
                                                    receiver.is_lit_per_pixel);
        accumulator.add(run,
                        [&](int x) LINTEL_INLINE_LAMBDA { return hn::LoadU(floats, seen + x); });
        if (accumulator.keeps_apart) {
            add_specular_run(task, receiver, interaction, facing, row, run, false);
        }
    });
}

template <class Receiver>
HWY_INLINE void add_light(const LightTask& task, const Receiver& receiver,
                          const LightInteraction& interaction, float facing, const Runs& limits) {
    interaction.cookie || receiver.is_lit_per_pixel
        ? accumulate_on_runs<Receiver, true>(task, receiver, interaction, facing, limits)
        : accumulate_on_runs<Receiver, false>(task, receiver, interaction, facing, limits);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
