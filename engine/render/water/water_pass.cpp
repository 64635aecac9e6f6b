// The water pass: ripple normals, underwater fog, refraction and reflection. Highway compiles this
// file once for each instruction set.
#include "render/water/water_pass.hpp"

#include "render/lighting/sample_rate.hpp"
#include "render/material/material_pass.hpp"
#include "render/water/waves.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/water/water_pass.cpp"
#include <hwy/foreach_target.h>

#include "render/frame/receivers-inl.hpp"
#include "render/material/shaders-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

/// `size` is a slope.
constexpr std::array ripple_trains{
    WaveTrain{0.0190F, 0.0110F, 0.53F, 0.020F}, WaveTrain{-0.0150F, 0.0310F, -0.71F, 0.017F},
    WaveTrain{0.0520F, -0.0230F, 0.97F, 0.013F}, WaveTrain{-0.0370F, -0.0730F, 1.31F, 0.010F}};

/// A surface shader that gives water its normals. Its settings are the strength of the ripples, the
/// height of the waves, and how fast ripples shrink to nothing with the square of their distance.
void ripple(SurfaceBlock& block) noexcept {
    const float seconds = block.seconds;
    const std::array<float, 4> settings = block.settings;
    const Float3 eye = block.eye;
    const Block3& at = block.position;
    BlockOf<float> last{};
    block.normal = {};
    for (const WaveTrain train : ripple_trains) {
        const float slope = train.size / (std::abs(train.per_x) + std::abs(train.per_y));
        for (std::size_t i = 0; i < block_size; ++i) {
            // Each train is bent by the last, so that they make no pattern.
            last[i] = wave(train.per_x * at.x[i] + train.per_y * at.y[i] +
                           (train.per_second * seconds + 0.17F * last[i]));
            block.normal.x[i] += last[i] * (slope * train.per_x);
            block.normal.y[i] += last[i] * (slope * train.per_y);
        }
    }
    for (std::size_t i = 0; i < block_size; ++i) {
        const float blur =
            ((at.x[i] - eye.x) * (at.x[i] - eye.x) + (at.y[i] - eye.y) * (at.y[i] - eye.y)) *
            settings[2];
        const float strength = 2.6F * settings[0] / (1 + blur);
        block.normal.x[i] *= strength;
        block.normal.y[i] *= strength;
        block.normal.z[i] = 1;
    }
    for (std::size_t i = 0; i < (settings[1] > 0 ? block_size : 0); ++i) {
        const float x = block.position.x[i];
        const float y = block.position.y[i];
        const float height = 6.283F * settings[1] * waves_left(x - eye.x, y - eye.y);
        HWY_UNROLL(2)
        for (const WaveTrain& train : waves_trains) {
            const float slope =
                height * train.size *
                wave(train.per_x * x + train.per_y * y + train.per_second * seconds + 0.25F);
            block.normal.x[i] -= slope * train.per_x;
            block.normal.y[i] -= slope * train.per_y;
        }
    }
}

/// Softly limits a slope to a sixth, which bounds how far it shifts the picture.
HWY_INLINE Floats eased(Floats slope) {
    return slope / (all(1.0F) + hn::Abs(slope) * all(6.0F));
}

Gradient inverse_depth_of(const WaterBoundary& boundary, const PixelRays& rays, float otherwise) {
    const auto part = [&](Vec3 ray) { return static_cast<float>(dot(boundary.plane, ray)); };
    return boundary.kind == WaterBoundary::Kind::none
               ? Gradient{0, 0, otherwise}
               : Gradient{part(rays.per_x), part(rays.per_y), part(rays.centre)};
}

template <int cell>
class WaterShader {
public:
    WaterShader(const WaterPass& pass, Band& band, WaterScratch& scratch)
        : pass_(pass), underwater_(*pass.underwater), band_(band), scratch_(scratch),
          in_(inverse_depth_of(underwater_.in, *pass.rays, 1e6F)),
          out_(inverse_depth_of(underwater_.out, *pass.rays, 0)),
          is_from_eye_(underwater_.in.kind == WaterBoundary::Kind::none),
          is_from_above_(underwater_.in.kind == WaterBoundary::Kind::surface),
          has_surface_(is_from_above_ || underwater_.out.kind == WaterBoundary::Kind::surface),
          is_still_((pass.water->ripples == 0 && !pass.has_grid) || band.width < cell ||
                    (pass.reflection != nullptr &&
                     pass.reflection->rows.to - pass.reflection->rows.from < 2)),
          murkiness_(static_cast<float>((std::numbers::sqrt2 - 1) / pass.water->clarity)),
          focal_(static_cast<float>(1 / length(pass.rays->per_x))),
          rays_{float3_of(pass.to_own.vector(pass.rays->per_x)),
                float3_of(pass.to_own.vector(pass.rays->per_y)),
                float3_of(pass.to_own.vector(pass.rays->centre))} {
        const double scale = length(pass.to_own.x);
        SurfaceBlock& block = scratch.block;
        block.seconds = pass.seconds;
        block.eye = float3_of(pass.to_own.offset);
        block.settings = {
            static_cast<float>(pass.water->ripples),
            pass.has_grid ? static_cast<float>(underwater_.waves * scale) : 0,
            static_cast<float>(1 / (5 * std::abs(underwater_.level) * scale * focal_))};
        ahead_ = float3_of(normalized(pass.to_own.x));
        left_ = float3_of(normalized(pass.to_own.y));
        block.normal = {};
    }

    /// Computes the per-cell values for an even row and the next.
    HWY_NOINLINE void prepare(int row, PixelRun run) {
        SurfaceBlock& block = scratch_.block;
        const float y = band_.top + static_cast<float>(row) + 0.5F;
        const Ramp boundary(has_surface_ && !is_from_above_ ? out_ : in_, y);
        const Vectors3 eye = all(block.eye);
        const Vectors3 middle = all(rays_[1]) * all(y) + all(rays_[2]);
        const int end = (run.to + cell - 1) / cell;
        for (int first = run.from / cell; first < end; first += static_cast<int>(block_size)) {
            const std::size_t count = block.count = std::min(slot(end - first), block_size);
            inverse_depth_.fill(0);
            for (std::size_t i = 0; i < count && pass_.has_grid; ++i) {
                inverse_depth_[i] =
                    band_.wave_inverse_depth[band_.at((first + static_cast<int>(i)) * cell, row)];
            }
            for (std::size_t i = 0; i < count; i += lanes) {
                const Floats across =
                    (all(static_cast<float>(first + static_cast<int>(i))) + lane_numbers()) *
                        all(float{cell}) +
                    all(band_.left + (cell - 1) / 2.0F);
                const Floats raised = hn::Load(floats, &inverse_depth_[i]);
                const Floats w =
                    hn::Max(hn::IfThenElse(raised > all(0.0F), raised, ramp_at(boundary, across)),
                            all(1e-6F));
                const Vectors3 ray = all(rays_[0]) * across + middle;
                store(eye + ray * (all(1.0F) / w), block.position, i);
                store(ray, rays_of_block_, i);
                hn::Store(w, floats, &inverse_depth_[i]);
            }
            if (has_surface_ && !is_still_) {
                ripple(block);
            }
            for (std::size_t i = 0; i < count; i += lanes) {
                find_color(i, slot(first) + i);
            }
            for (std::size_t i = 0; i < count && !is_still_; i += lanes) {
                find_shifts(i, slot(first) + i, row);
            }
        }
    }

    HWY_NOINLINE void tint(int row, PixelRun run) const {
        const float y = band_.top + static_cast<float>(row);
        const Ramp in(in_, y);
        const Ramp out(out_, y);
        const Pixel* const colors = band_.color.row(row);
        const float* const hits = &band_.inverse_depth[band_.at(0, row)];
        const float* const grid =
            pass_.has_grid ? &band_.wave_inverse_depth[band_.at(0, row)] : nullptr;
        const float* const water_fog = scratch_.water_fog.data();
        const Pixel* const deep = scratch_.deep.data();
        Pixel* const tinted = scratch_.tinted.data();
        const bool is_from_below = has_surface_ && !is_from_above_;
        const Pixel* const mirror = pass_.reflection != nullptr && !is_still_
                                        ? pass_.reflection->picture.row(row % 2)
                                        : nullptr;
        const std::int32_t* const seen_from = scratch_.seen_from.data();
        const int width = band_.width;
        const int start = run.from - run.from % cell;
        const Floats left = all(static_cast<float>(run.from) + band_.left);
        const Floats right = all(static_cast<float>(run.to) + band_.left);
        Floats across = all(static_cast<float>(start) + band_.left) + lane_numbers();
        for (int x = start; x < run.to; x += lanes, across = across + all(float{lanes})) {
            if (mirror != nullptr) {
                __builtin_prefetch(mirror + seen_from[slot(x) / cell]);
            } // For shift().
            Floats first = ramp_at(in, across);
            if (grid != nullptr) {
                const Floats raised = hn::LoadU(floats, grid + x);
                first = hn::IfThenElse(raised > all(0.0F), raised, first);
            }
            const Floats hit = hn::LoadU(floats, hits + x);
            const Floats last = hn::Max(hn::Max(hit, ramp_at(out, across)), all(1e-7F));
            const Floats both = first * last;
            const Floats root =
                both * all(16.0F) / (both + by_cells(floats, water_fog, x) * (first - last));
            const Words clear = hn::BitCast(words, truncated(root * root));
            const Words body = by_cells(words, deep, x);
            Words color = crossfade(body, load_within(colors, x, width), clear);
            if (is_from_below) {
                color = crossfade(color, brightened(body, scaled(body, clear)),
                                  chosen(last > hit, by_cells(words, scratch_.mirrored.data(), x),
                                         hn::Zero(words)));
            }
            hn::StoreU(chosen(hn::And(first > last, hn::And(across >= left, across < right)), color,
                              all(opaque)),
                       words, tinted + x);
        }
        // shift() copies whole cells, and a vector may be narrower than one.
        std::fill_n(tinted + run.to, cell, opaque);
    }

    /// Fills the scratch's `bottom` and `seen`, a cell at a time.
    HWY_NOINLINE void shift(int row, PixelRun run) const {
        const int first = run.from / cell;
        const int last = (run.to - 1) / cell;
        const auto copy_cells = [=](const Pixel* from, const std::int32_t* starts, Pixel* to,
                                    int least, int most) {
            for (int i = first; i <= last; ++i) {
                std::memcpy(to + slot(i) * cell, from + std::clamp(starts[i], least, most),
                            cell * sizeof(Pixel));
            }
        };
        copy_cells(scratch_.tinted.data(), scratch_.bottom_from.data(), scratch_.bottom.data(),
                   first * cell, last * cell);
        if (pass_.reflection != nullptr) {
            copy_cells(pass_.reflection->picture.row(row % 2), scratch_.seen_from.data(),
                       scratch_.seen.data(), 0, std::numeric_limits<int>::max());
        }
    }

    HWY_NOINLINE void mix(int row, PixelRun run) const {
        if (!is_still_) {
            shift(row, run);
        }
        Pixel* const colors = band_.color.row(row);
        const Pixel* const tinted = scratch_.tinted.data();
        const Pixel* const bottom = is_still_ ? tinted : scratch_.bottom.data();
        const Pixel* const straight =
            pass_.reflection != nullptr ? pass_.reflection->picture.row(pass_.top + row) : nullptr;
        const Pixel* const seen = is_still_ ? straight : scratch_.seen.data();
        const std::uint32_t* const mirrored = scratch_.mirrored.data();
        const int width = band_.width;
        const auto is_dry = [](Words color) LINTEL_INLINE_LAMBDA {
            return hn::RebindMask(words, hn::BitCast(ints, color) < hn::Zero(ints));
        };
        const auto or_else = [&](Words color, Words otherwise) LINTEL_INLINE_LAMBDA {
            return hn::IfThenElse(is_dry(color), otherwise, color);
        };
        for (int x = run.from - run.from % cell; x < run.to; x += lanes) {
            const Words own = hn::LoadU(words, tinted + x);
            Words color = or_else(hn::LoadU(words, bottom + x), own);
            if (straight != nullptr) {
                Words mirror = hn::LoadU(words, seen + x);
                if (!hn::AllFalse(words, is_dry(mirror))) {
                    mirror = or_else(mirror, or_else(hn::LoadU(words, straight + x), color));
                }
                color = crossfade(color, mirror, by_cells(words, mirrored, x));
            }
            if (!hn::AllFalse(words, is_dry(own))) {
                color = hn::IfThenElse(is_dry(own), load_within(colors, x, width), color);
            }
            store_within(color, words, colors, x, width);
        }
    }

private:
    /// Expands per-cell values to the pixels from x on. x starts a cell unless there is one lane.
    template <class Tag, class Value>
    [[nodiscard]] HWY_INLINE static auto by_cells(Tag tag, const Value* cells, int x)
        -> decltype(hn::Zero(tag)) {
        const Ints order = truncated(lane_numbers() * all(1.0F / cell));
        return permuted(hn::LoadU(tag, cells + slot(x) / cell), permutation(tag, order));
    }

    /// For the vector at `i` of the block, which is at `at` in the row's cells.
    HWY_INLINE void find_color(std::size_t i, std::size_t at) const {
        const Water& water = *pass_.water;
        const Vectors3 ray = load(rays_of_block_, i);
        const Floats square = dot(ray, ray);
        const Floats per_length = inverse_root(square);
        hn::StoreU(square * per_length * all(murkiness_), floats, &scratch_.water_fog[at]);

        const Floats w = is_from_eye_ ? all(1.0F / 128) : hn::Load(floats, &inverse_depth_[i]);
        const Brightness& light = pass_.light;
        const Floats level =
            clamped(all(light.gain) * w + all(light.base), all(light.least), all(light.most));
        const Words deep = scaled(all(water.color), hn::BitCast(words, truncated(level)));
        hn::StoreU(pass_.fog.is_fogged && !is_from_eye_ ? fogged(deep, w, pass_.fog) : deep, words,
                   &scratch_.deep[at]);

        if (has_surface_) {
            // The normal offset is exaggerated, so that ripples show even in a blank sky.
            const Vectors3 normal = load(scratch_.block.normal, i);
            const Floats cosine =
                hn::Abs(ray.z + (ray.x * normal.x + ray.y * normal.y) * all(1.8F)) * per_length;
            const auto least = static_cast<float>(water.reflect);
            const Floats fraction = is_from_above_
                                        ? fresnel_term(cosine, all(least * full_light),
                                                       all(std::min(8 * least, 1.0F) * full_light))
                                        : smoothed((all(0.72F) - cosine) * all(2.2F)) * all(230.0F);
            hn::StoreU(hn::BitCast(words, clamped(truncated(fraction), all(0), all(256))), words,
                       &scratch_.mirrored[at]);
        }
    }

    HWY_INLINE void find_shifts(std::size_t i, std::size_t at, int row) const {
        const float phase =
            0.6F * pass_.seconds + 3 * (band_.top + static_cast<float>(row)) / focal_;
        const float sway =
            is_from_eye_ ? static_cast<float>(pass_.water->ripples) * wave(phase) * focal_ / 250
                         : 0;
        const Vectors3 normal = has_surface_ ? load(scratch_.block.normal, i) : all(Float3{});
        const Ints own =
            all(static_cast<int>(at) * cell) + truncated(lane_numbers() * all(float{cell}));
        const Ints column = clamped(
            own + truncated(all(sway) + eased(dot(normal, all(left_))) * all(-0.12F * focal_)),
            all(0), all(band_.width - cell));
        hn::StoreU(column, ints, &scratch_.bottom_from[at]);
        if (const Reflection* const reflection = pass_.reflection) {
            // Only downward from the level under the point: above an object's waterline the
            // reflection has what is behind it.
            Floats drop = hn::Abs(eased(dot(normal, all(ahead_)))) * all(0.3F * focal_);
            if (pass_.has_grid) {
                const Floats rise = hn::Load(floats, &rays_of_block_.z[i]) *
                                        all(static_cast<float>(1 / length(pass_.to_own.z))) -
                                    hn::Load(floats, &inverse_depth_[i]) *
                                        all(static_cast<float>(underwater_.level));
                const Vec3 per_y = pass_.rays->per_y;
                drop = drop +
                       rise * all(static_cast<float>(std::abs(per_y.z) / dot(per_y, per_y))) +
                       all(1.0F);
            }
            const Ints down = clamped(all(pass_.top + row) + truncated(drop),
                                      all(reflection->rows.from), all(reflection->rows.to - 2));
            hn::StoreU(down * all(static_cast<int>(reflection->picture.stride)) + column, ints,
                       &scratch_.seen_from[at]);
        }
    }

    Block3 rays_of_block_;
    BlockOf<float> inverse_depth_;
    const WaterPass& pass_;
    const UnderwaterInterval& underwater_;
    Band& band_;
    WaterScratch& scratch_;
    Gradient in_;
    Gradient out_;
    bool is_from_eye_;
    bool is_from_above_;
    bool has_surface_;
    bool is_still_;
    float murkiness_;
    float focal_;
    std::array<Float3, 3> rays_; ///< For each pixel across, each down, and the screen's centre.
    Float3 ahead_;
    Float3 left_;
};

template <int cell>
void shade_water_by_cells(const WaterPass& pass, const Runs& runs, Band& band,
                          WaterScratch& scratch) {
    WaterShader<cell> shader(pass, band, scratch);
    runs.for_each([&](int row, PixelRun run) HWY_ATTR {
        if (const int even = row - row % 2; row == even || !runs.has(even)) {
            shader.prepare(even, run.with(runs.at(even + 1)));
        }
        shader.tint(row, run);
        shader.mix(row, run);
    });
}

/// Whether the ripples are so large on the screen that a wide cell can follow them.
bool has_coarse_ripples(const WaterPass& pass, const Runs& runs, const Band& band) {
    constexpr double most_units_in_a_cell = 2; // The shortest ripple is 12 long.
    const UnderwaterInterval& underwater = *pass.underwater;
    const WaterBoundary& surface =
        underwater.in.kind == WaterBoundary::Kind::surface ? underwater.in : underwater.out;
    if (surface.kind != WaterBoundary::Kind::surface) {
        return true;
    }
    const float least_w =
        range_at(corners_of(runs, band), inverse_depth_of(surface, *pass.rays, 0)).first;
    return wide_cell * length(pass.to_own.vector(pass.rays->per_x)) <
           most_units_in_a_cell * least_w;
}

void shade_water(const WaterPass& pass, const Runs& runs, Band& band, WaterScratch& scratch) {
    has_coarse_ripples(pass, runs, band)
        ? shade_water_by_cells<wide_cell>(pass, runs, band, scratch)
        : shade_water_by_cells<narrow_cell>(pass, runs, band, scratch);
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(shade_water);

WaterKernel water_kernel(InstructionSet set) {
    return HWY_DISPATCH_TABLE(shade_water)[dispatch_slot(set)];
}

void WaterScratch::resize(int width) {
    const auto grow = [&](auto&... arrays) { (arrays.resize(slot(width + 4 * max_lanes)), ...); };
    grow(water_fog, deep, mirrored, bottom_from, seen_from, tinted, bottom, seen);
}

} // namespace lintel
#endif
