// Lights surface patches and draw instances. Highway compiles this file once per instruction set.
#include "render/lighting/light_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/lighting/light_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/lighting/accumulate-inl.hpp"
#include "render/lighting/lightmap_sampling-inl.hpp"
#include "render/lighting/object_nodes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

/// Keeps the pixels whose luxels are in the rectangle.
void trim_to_luxels(const Band& band, const Surface& surface, LuxelRect rect, Runs& runs) {
    const auto keep = [&](const Gradient& at, float sign, int luxel) {
        const Gradient& w = surface.inverse_depth;
        const auto edge = static_cast<float>(256 * luxel);
        keep_where(runs,
                   {sign * (at.per_x - edge * w.per_x), sign * (at.per_y - edge * w.per_y),
                    sign * (at.centre - edge * w.centre)},
                   band);
    };
    constexpr int spare = 3; // For what is filled in between samples.
    keep(surface.lit->s, 1, rect.x - spare);
    keep(surface.lit->s, -1, rect.x + rect.width + spare);
    keep(surface.lit->t, 1, rect.y - spare);
    keep(surface.lit->t, -1, rect.y + rect.height + spare);
}

/// Subtracts the scratch's `layer` from the band's light where it is in shadow. With `keeps_rest`,
/// the remainder goes to the scratch's `contribution`, for a surface that is lit per pixel.
HWY_INLINE void subtract_layer(const LightTask& task, int row, PixelRun run, const float* darkness,
                               bool keeps_rest) {
    LightScratch& scratch = *task.scratch;
    const std::array planes{task.band->red_blue(row), task.band->green(row)};
    const std::array layers{scratch.layer[0].data(), scratch.layer[1].data()};
    const std::array rests{scratch.contribution[0].data(), scratch.contribution[1].data()};
    for (int x = run.from; x < run.to; x += lanes) {
        const Mask in_run = before(x, run.to);
        const Floats dark = hn::IfThenElseZero(in_run, hn::LoadU(floats, darkness + x));
        const Words amount =
            doubled(hn::BitCast(words, truncated(hn::Min(dark, all(1.0F)) * all(32768.0F))));
        for (std::size_t k = 0; k < 2; ++k) {
            const Words baked = hn::LoadU(words, layers[k] + x);
            const Words taken = high_products<std::uint16_t>(wrapped_sums(baked, baked), amount);
            hn::StoreU(saturated_differences(hn::LoadU(words, planes[k] + x), taken), words,
                       planes[k] + x);
            if (keeps_rest) {
                hn::StoreU(chosen(in_run, saturated_differences(baked, taken), hn::Zero(words)),
                           words, rests[k] + x);
            }
        }
    }
}

/// Subtracts one baked light's lightmap layer where shadows fall. On a surface lit per pixel, it
/// then applies normal offsets and specular to the remainder.
void adjust_layer(const LightTask& task, const FlatReceiver& receiver,
                  const LightInteraction& interaction, float facing, const Patch& patch,
                  const DirectLayer& layer, Runs runs) {
    const Scene& scene = task.plan->scene();
    const Luxel tint = tint_now(scene.world, *scene.lighting, layer);
    trim_to_luxels(*task.band, *patch.surface, layer.rect, runs);
    if (tint == 0 || runs.is_empty()) {
        return;
    }
    LightScratch& scratch = *task.scratch;
    const ShadowSampler shadows(task, receiver, interaction, runs);
    const auto sampling_of = [&](int row) {
        return lightmap_sampling(*patch.surface, *task.band, row, patch.runs.at(row), 1);
    };
    const auto is_pair = [&](int row) {
        return shadows.serves_pairs() && sampling_of(row) == sampling_of(row + 1);
    };
    const auto adjust = [&](RowGroup rows, PixelRun stretch) HWY_ATTR {
        sample_layer(*patch.surface, *task.band, sampling_of(rows.first), rows.in(patch.runs),
                     stretch, layer, tint, scratch);
        for (int row = rows.first; row < rows.first + rows.count; ++row) {
            const PixelRun run = stretch.within(runs.at(row));
            const bool is_counted = shadows.has_volumes() && run.from < run.to;
            if (is_counted) {
                std::copy_n(&scratch.dark[slot(run.from)], run.to - run.from,
                            &scratch.seen[slot(run.from)]);
                shadows.set_where_counted(row, 1, scratch.seen.data());
            }
            subtract_layer(task, row, run, (is_counted ? scratch.seen : scratch.dark).data(),
                           receiver.is_lit_per_pixel);
            if (receiver.is_lit_per_pixel) {
                add_specular_run(task, receiver, interaction, facing, row, run, true);
            }
        }
    };
    const Runs& touched = receiver.is_lit_per_pixel ? runs : shadows.hull;
    RowGroup::for_each(touched, is_pair, [&](RowGroup rows) HWY_ATTR {
        const bool is_whole = receiver.is_lit_per_pixel || shadows.has_volumes();
        if (is_whole) {
            fill_run(scratch.dark.data(), rows.in(touched), 0);
        }
        shadows.for_each_shadow(rows, [&](PixelRun stretch) HWY_ATTR {
            if (!is_whole) {
                adjust(rows, stretch);
            }
        });
        if (is_whole) {
            adjust(rows, rows.in(touched));
        }
    });
}

void adjust_light(const LightTask& task, const FlatReceiver& receiver,
                  const LightInteraction& interaction, float facing, const Patch& patch,
                  const Runs& limits) {
    for (const DirectLayer& layer : std::ranges::equal_range(
             patch.surface->lit->chart->direct, interaction.image.light, {}, &DirectLayer::light)) {
        if (is_same_image(interaction.kind, layer.frame, interaction.image.frame)) {
            adjust_layer(task, receiver, interaction, facing, patch, layer, limits);
        }
    }
}

/// Trims the runs to an octagon round the disc that a lamp lights on a plane.
void trim_to_disc(const FlatReceiver& receiver, const FocalLength& focal,
                  const LightInteraction& interaction, Vec3 normal, double height, Runs& runs) {
    const double radius = std::sqrt(interaction.radius * interaction.radius - height * height);
    const Vec3 first =
        normalized(cross(normal, std::abs(normal.y) < 0.7 ? Vec3{0, 1, 0} : Vec3{0, 0, 1}));
    const Vec3 second = cross(normal, first);
    constexpr double diagonal = std::numbers::sqrt2 / 2;
    for (const Vec3 across :
         {first, second, (first + second) * diagonal, (first - second) * diagonal}) {
        receiver.trim(runs, focal.form_of(Linear::through(interaction.position, across) + radius));
        receiver.trim(runs,
                      focal.form_of(Linear::through(interaction.position, across * -1) + radius));
    }
}

void light_patch(const LightTask& task, const Patch& patch) {
    const InteractionLists& lists = task.plan->lists();
    const SurfaceLight& light = *patch.surface->lit;
    const FlatReceiver receiver{*task.band, patch.surface->inverse_depth,
                                is_lit_per_pixel(light.parameters)};

    // The plane is where the dot product with this is 1.
    const Vec3 plane{receiver.w.per_x * lists.focal.x, receiver.w.per_y * lists.focal.y,
                     receiver.w.centre};
    const double distance = 1 / length(plane);
    const Vec3 normal = plane * -distance;
    for (const LightInteraction& interaction : light.interactions.of(lists.interactions)) {
        const bool is_sun = interaction.kind == LightKind::sun;
        const double facing =
            is_sun ? -dot(normal, interaction.aim) : dot(normal, interaction.position) + distance;
        if (!(facing > 0) || (!is_sun && facing >= interaction.radius) ||
            (interaction.is_baked && light.chart == nullptr)) {
            continue;
        }
        Runs runs = patch.runs;
        if (!is_sun) {
            trim_to_disc(receiver, lists.focal, interaction, normal, facing, runs);
        }
        if (!runs.is_empty()) {
            interaction.is_baked
                ? adjust_light(task, receiver, interaction, static_cast<float>(facing), patch, runs)
                : add_light(task, receiver, interaction, static_cast<float>(facing), runs);
        }
    }
}

/// Returns each row's run from the first pixel that the receiver owns to the last, and sets the
/// receiver's range of inverse depths.
Runs find_owned(SolidReceiver& receiver, const Runs& box) {
    Floats least = all(Band::no_bound);
    Floats most = all(0.0F);
    Runs runs;
    box.for_each([&](int row, PixelRun run) HWY_ATTR {
        PixelRun owned{run.to, run.from};
        for (int x = run.from; x < run.to; x += lanes) {
            const Pixels pixels = receiver.pixels(x, row);
            const Mask mask = hn::And(receiver.owns(pixels.at), before(x, run.to));
            if (const unsigned bits = bits_of(hn::RebindMask(ints, mask)); bits != 0) {
                owned = {std::min(owned.from, x + std::countr_zero(bits)),
                         x + static_cast<int>(std::bit_width(bits))};
                least = hn::IfThenElse(mask, hn::Min(least, pixels.w), least);
                most = hn::IfThenElse(mask, hn::Max(most, pixels.w), most);
            }
        }
        runs.set(row, owned);
    });
    receiver.least_w = hn::GetLane(hn::MinOfLanes(floats, least));
    receiver.most_w = hn::GetLane(hn::MaxOfLanes(floats, most));
    return runs;
}

/// Resolves a draw instance's pixels to final colours: light, emissive, paint, fog and blending.
struct Resolver {
    const Band& band;
    FogBlend fog;
    bool is_in_gbuffer;
    std::optional<unsigned> opacity;

    /// `painted` counts from the first of the pixels. `under` is what the picture has there: the
    /// bare texel, unless the instance uses the G-buffer.
    [[nodiscard]] HWY_INLINE Words color_of(const Pixels& pixels, PixelRun painted, Words under,
                                            Words red_blue, Words green) const {
        const Words texel = is_in_gbuffer ? hn::LoadU(words, &band.albedo[pixels.at]) : under;
        Words color = tinted(texel, red_blue, green);
        if (is_in_gbuffer && !opacity) {
            color = brightened(color, hn::LoadU(words, &band.emissive[pixels.at]));
        }
        if (painted.meets({0, lanes})) {
            const Mask has_paint = hn::AndNot(before(0, painted.from), before(0, painted.to));
            color = painted_over(
                color,
                chosen(has_paint, hn::LoadU(words, &band.projected[pixels.at]), hn::Zero(words)),
                red_blue, green);
        }
        color = fog.is_fogged ? fogged(color, pixels.w, fog) : color;
        if (!opacity) {
            return color;
        }
        Words emissive = scaled(hn::LoadU(words, &band.emissive[pixels.at]), all(*opacity));
        emissive = fog.is_fogged ? fogged(emissive, pixels.w,
                                          {true, 0, fog.fog_distance, fog.clarity, fog.tint})
                                 : emissive;
        return brightened(
            crossfade(under, color, hn::ShiftRight<8>(weight_of_alpha(texel) * all(*opacity))),
            emissive);
    }
};

void light_tile(const LightTask& task, const Runs& box, std::uint32_t owner,
                const InstanceLight& light, const FogBlend& fog, std::optional<unsigned> opacity) {
    Band& band = *task.band;
    SolidReceiver receiver{band, owner, light.wrap, light.is_in_gbuffer};
    band.projected_runs.rows = 0;
    const Runs runs = find_owned(receiver, box);
    if (runs.is_empty()) {
        return;
    }
    for (const LightInteraction& interaction :
         light.interactions.of(task.plan->lists().interactions)) {
        add_light(task, receiver, interaction, 0, runs);
    }
    const bool shows_materials = task.plan->scene().shows_materials();
    const Resolver resolver{band, fog, light.is_in_gbuffer, opacity};
    const Words bounced_red_blue =
        all(channel_of(light.bounce, 2) << 16U | channel_of(light.bounce, 0));
    const Words bounced_green = all(channel_of(light.bounce, 1));
    runs.for_each([&](int row, PixelRun run) HWY_ATTR {
        Pixel* const colors = band.color.row(row);
        const PixelRun in_row = band.projected_runs.at(row);
        for (int x = run.from; x < run.to; x += lanes) {
            const Pixels pixels = receiver.pixels(x, row);
            const PixelRun painted{in_row.from - x, in_row.to - x};
            const Words under = load_within(colors, x, band.width);
            const Words red_blue =
                saturated_sums(hn::LoadU(words, band.red_blue(row) + x), bounced_red_blue);
            const Words green =
                saturated_sums(hn::LoadU(words, band.green(row) + x), bounced_green);
            const Words color = shows_materials
                                    ? resolver.color_of(pixels, painted, under, red_blue, green)
                                    : tinted_linearly(all(blank_color), red_blue, green);
            const Mask mask = hn::And(receiver.owns(pixels.at), before(x, run.to));
            store_within(chosen(mask, color, under), words, colors, x, band.width);
        }
    });
}

/// Lights an instance in tiles. A narrow tile has a small range of depths, so few light frusta and
/// shadows need per-pixel tests there.
void light_instance(const LightTask& task, const Runs& box, std::uint32_t owner,
                    const InstanceLight& light, const FogBlend& fog,
                    std::optional<unsigned> opacity) {
    constexpr int tile_width = 192;
    const PixelRun extent = box.extent();
    for (int x = extent.from; x < extent.to; x += tile_width) {
        Runs tile = box;
        tile.narrow([&](int /*row*/) { return PixelRun{x, x + tile_width}; });
        light_tile(task, tile, owner, light, fog, opacity);
    }
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(light_nodes);
HWY_EXPORT(light_row);
HWY_EXPORT(light_patch);
HWY_EXPORT(light_instance);

LightKernels light_kernels(InstructionSet set) {
    return {HWY_DISPATCH_TABLE(light_nodes)[dispatch_slot(set)],
            HWY_DISPATCH_TABLE(light_row)[dispatch_slot(set)],
            HWY_DISPATCH_TABLE(light_patch)[dispatch_slot(set)],
            HWY_DISPATCH_TABLE(light_instance)[dispatch_slot(set)]};
}

void LightScratch::reserve(int width, const InteractionLists& lists) {
    const auto grow = [](std::size_t size, auto&... arrays) {
        (arrays.resize(std::max(arrays.size(), size)), ...);
    };
    const std::size_t pixels = slot(width + 3 * max_lanes);
    grow(3 * pixels, s, t, gain, values[0], values[1], slopes[0], slopes[1]);
    grow(pixels + slot(max_lanes), attenuation, cookie);
    grow(pixels, parts, seen, in_frustum, dark, sample_points, layer[0], layer[1], contribution[0],
         contribution[1]);

    shared.reserve(pixels);

    std::size_t most_frusta = 0;
    std::size_t most_bounds = 0;
    std::size_t most_shadows = 0;
    for (const LightInteraction& interaction : lists.interactions) {
        const std::span<const Slice> own = interaction.frusta.of(lists.frusta);
        most_frusta = std::max(most_frusta, own.size());
        most_bounds = std::max(
            most_bounds, own.empty() ? 0 : own.back().first + own.back().count - own.front().first);
        most_shadows = std::max(most_shadows, interaction.shadows.count);
    }
    constexpr std::size_t faces_of_a_cube = 6;

    frusta.reserve(std::bit_ceil(most_frusta));
    zones.reserve(std::bit_ceil(most_bounds));
    faces.reserve(std::bit_ceil(faces_of_a_cube * most_shadows));
}

} // namespace lintel
#endif
