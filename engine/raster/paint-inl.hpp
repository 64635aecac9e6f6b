// Shades a primitive's runs in three passes: depth and stencil test, texture mapping, then texel
// fetch and lighting. In a single pass, a vector's dependency chain is too long for the processor
// to overlap with the next vector's.
#if defined(LINTEL_PAINT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_PAINT_INL
#undef LINTEL_PAINT_INL
#else
#define LINTEL_PAINT_INL
#endif

#include "core/halves-inl.hpp"
#include "raster/stencil-inl.hpp"
#include "raster/texels-inl.hpp"
#include "raster/vertex_colors-inl.hpp"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Vectors of pixels that have passed the tests. Uninitialised, as one is made per primitive.
struct Queue {
    static constexpr std::size_t capacity = 48;

    struct Entry {
        int row;
        int x;
        int level;
    };

    alignas(64) std::array<std::array<std::uint32_t, lanes>, capacity> masks;
    alignas(64) std::array<std::array<std::int32_t, lanes>, capacity> indices;
    std::array<Entry, capacity> entries;
    alignas(64) std::array<Pixel, capacity * lanes> colored; ///< Texels times vertex colours.
};

/// The texels of the lanes in `wanted`. On an upright primitive they mostly lie next to the first
/// lane's or the last lane's, and then two loads replace a gather.
HWY_INLINE Words fetched_nearby(std::span<const Pixel> texels, const std::int32_t* indices,
                                [[maybe_unused]] Mask wanted) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
    const std::int32_t first = indices[0];
    const std::int32_t last = indices[lanes - 1];
    const int low = std::min(std::min(first, last), count_of(texels) - lanes);
    const int high = std::max(std::max(first, last), lanes - 1) - (lanes - 1);
    const Words from_low = hn::BitCast(words, hn::Load(ints, indices) - all(low));
    const Words from_high = hn::BitCast(words, hn::Load(ints, indices) - all(high));
    const Words most = all(std::uint32_t{lanes - 1});
    const Words nearest = hn::Min(from_low, from_high);
    if (hn::AllFalse(floats, hn::And(wanted, hn::RebindMask(floats, nearest > most)))) {
        const auto order = hn::IndicesFromVec(words, nearest & most);
        return hn::IfThenElse(nearest == from_low,
                              hn::TableLookupLanes(hn::LoadU(words, &texels[slot(low)]), order),
                              hn::TableLookupLanes(hn::LoadU(words, &texels[slot(high)]), order));
    }
#endif
    return gathered(texels.data(), indices);
}

template <bool repeats>
HWY_INLINE void map_queue(const Primitive& primitive, const DrawState& draw_state, const Band& band,
                          Queue& queue, std::size_t count) {
    const Gradient w = primitive.w;
    const Gradient u = primitive.u;
    const Gradient v = primitive.v;
    const Floats left = all(band.left) + lane_numbers();
    const Floats top = all(band.top);
    const Mipmap* const mipmaps = draw_state.mipmaps;
    for (std::size_t i = 0; i < count; ++i) {
        const Queue::Entry& entry = queue.entries[i];
        const Floats x = left + hn::ConvertTo(floats, all(entry.x));
        const Floats y = top + hn::ConvertTo(floats, all(entry.row));
        const Floats depth = all(1.0F) / over(w, x, y);
        const Floats across =
            wrapped(over(u, x, y) * depth, repeats ? Wrap::repeat : draw_state.sampler.across);
        const Floats down =
            wrapped(over(v, x, y) * depth, repeats ? Wrap::repeat : draw_state.sampler.down);
        hn::Store(texel_index(mipmaps[entry.level], across, down), ints, queue.indices[i].data());
    }
}

HWY_INLINE bool is_one_texel(const DrawState& draw_state) {
    return draw_state.mipmaps[0].width == 1 && draw_state.mipmaps[0].height == 1;
}

/// Fills in the queue's `colored`, and points its indices at those.
HWY_NOINLINE inline void color_queue(const Primitive& primitive,
                                     const std::array<Gradient, 4>& color,
                                     const DrawState& draw_state, const Band& band, Queue& queue,
                                     std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const Queue::Entry& entry = queue.entries[i];
        const Floats x = all(band.left + static_cast<float>(entry.x)) + lane_numbers();
        const Floats y = all(band.top + static_cast<float>(entry.row));
        const Words texel = is_one_texel(draw_state)
                                ? all(draw_state.texels[draw_state.mipmaps[0].first])
                                : gathered(draw_state.texels.data(), queue.indices[i].data());
        hn::Store(times_vertex_color(texel, color, primitive.w, x, y), words,
                  &queue.colored[i * lanes]);
        hn::Store(hn::Iota(ints, static_cast<std::int32_t>(i * lanes)), ints,
                  queue.indices[i].data());
    }
}

/// Packs a normal into 10 bits per component. The components are already scaled by normal_unit.
HWY_INLINE Words packed_normal(Floats x, Floats y, Floats z) {
    const auto part = [](Floats value) HWY_ATTR {
        return hn::BitCast(words, truncated(clamped(value, all(-511.0F), all(511.0F)))) &
               all(0x3ffU);
    };
    return hn::ShiftLeft<22>(part(x)) | hn::ShiftLeft<12>(part(y)) | hn::ShiftLeft<2>(part(z));
}

/// Writes the G-buffer for deferred lighting. `ambient` is from 0 to full_light.
HWY_INLINE void defer(const RasterState& state, Band& band, Queue::Entry entry, Floats x, Floats y,
                      Floats ambient, Mask mask) {
    const PrimitiveNormals& normals = *state.normals;
    const auto store = [&](Words value, std::uint32_t* to) HWY_ATTR {
        hn::StoreU(chosen(mask, value, hn::LoadU(words, to)), words, to);
    };
    const Words light = hn::ShiftLeft<2>(hn::BitCast(words, rounded(ambient)));
    const std::size_t at = band.at(entry.x, entry.row);
    store(all(state.owner), &band.owner[at]);
    store(packed_normal(over(normals[0], x, y), over(normals[1], x, y), over(normals[2], x, y)),
          &band.normal[at]);
    store(doubled(light), band.red_blue(entry.row) + entry.x);
    store(light, band.green(entry.row) + entry.x);
}

template <Coverage coverage, bool defers>
HWY_NOINLINE void paint_queue(const Primitive& primitive, const DrawState& given,
                              const RasterState& state, Band& band, Queue& queue,
                              std::size_t count) {
    DrawState draw_state = given;
    bool is_plain = is_one_texel(draw_state);
    if (!is_plain) {
        draw_state.sampler.repeats() ? map_queue<true>(primitive, draw_state, band, queue, count)
                                     : map_queue<false>(primitive, draw_state, band, queue, count);
    }
    const Words plain = all(draw_state.texels[draw_state.mipmaps[0].first]);
    if (HWY_UNLIKELY(state.varyings != nullptr && state.varyings->color)) {
        color_queue(primitive, *state.varyings->color, given, band, queue, count);
        draw_state.texels = queue.colored;
        is_plain = false;
    }

    // Local copies, so that the stores below cannot alias them.
    const Gradient inverse_depth = primitive.w;
    const Gradient shade = primitive.shade;
    const Floats left = all(band.left) + lane_numbers();
    const Floats top = all(band.top);
    const Canvas canvas = band.color;
    float* const depths = band.inverse_depth.data();
    const std::size_t stride = band.stride;
    const Ints most_clear = all(draw_state.sampler.cutoff - 1);
    const bool is_upright = std::abs(primitive.v.per_x) * 4 <= std::abs(primitive.u.per_x) &&
                            draw_state.texels.size() >= lanes;

    for (std::size_t i = 0; i < count; ++i) {
        const Queue::Entry entry = queue.entries[i];
        const Mask passed =
            hn::MaskFromVec(hn::BitCast(floats, hn::Load(words, queue.masks[i].data())));
        Words texel = plain;
        if (!is_plain) {
            const std::int32_t* const indices = queue.indices[i].data();
            texel = is_upright ? fetched_nearby(draw_state.texels, indices, passed)
                               : gathered(draw_state.texels.data(), indices);
        }
        const Floats x = left + hn::ConvertTo(floats, all(entry.x));
        const Floats y = top + hn::ConvertTo(floats, all(entry.row));
        const Floats w = over(inverse_depth, x, y);
        const Brightness& light = draw_state.light;
        const Floats ambient =
            clamped(all(light.gain) * w + all(light.base), all(light.least), all(light.most));
        const Floats lit = clamped(ambient * over(shade, x, y), all(0.0F), all(full_light));
        Words color = texel;
        if (!defers || state.owner == 0) {
            color = scaled(texel, hn::BitCast(words, lit + all(rounding_bias)));
            color = draw_state.fog.is_fogged ? fogged(color, w, draw_state.fog) : color;
        }

        const Mask is_there =
            hn::RebindMask(floats, hn::BitCast(ints, hn::ShiftRight<24>(texel)) > most_clear);
        const Mask mask = coverage == Coverage::cut_out ? hn::And(passed, is_there) : passed;
        Pixel* const row = canvas.row(entry.row);
        const Words under = load_within(row, entry.x, canvas.width);
        if constexpr (coverage == Coverage::translucent) {
            const Words alpha = hn::ShiftRight<8>(weight_of_alpha(texel) * all(draw_state.opacity));
            color = scaled(color, alpha) + scaled(under, all(256U) - alpha);
        } else {
            float* const at = depths + slot(entry.row) * stride + slot(entry.x);
            hn::StoreU(hn::IfThenElse(mask, w, hn::LoadU(floats, at)), floats, at);
        }
        if constexpr (defers) {
            defer(state, band, entry, x, y, lit, mask);
        }
        store_within(chosen(mask, color, under), words, row, entry.x, canvas.width);
    }
}

/// The mip level of the mip_stretch-wide block that contains this pixel.
HWY_INLINE int level_at(const Primitive& primitive, const Band& band, int row, int x) {
    // Stay within the primitive's corners; beyond them its plane may have any depth.
    const int middle = std::clamp(x / mip_stretch * mip_stretch + mip_stretch / 2,
                                  primitive.across.from, primitive.across.to);
    return mip_level_at(primitive.sharpness, {primitive.w, band.top + static_cast<float>(row)},
                        static_cast<float>(middle) + band.left);
}

/// Splits one of the primitive's runs by mip level, and calls `take(level, part)` for each part.
template <class Take>
HWY_INLINE void cut_by_mipmap(const Primitive& primitive, const Band& band, int row, PixelRun run,
                              const Take& take) {
    const int last_level =
        primitive.mipmap ? *primitive.mipmap : level_at(primitive, band, row, run.to - 1);
    for (int from = run.from; from < run.to;) {
        const int level = primitive.mipmap ? last_level : level_at(primitive, band, row, from);
        const int to = level == last_level ? run.to : (from / mip_stretch + 1) * mip_stretch;
        take(level, PixelRun{from, to});
        from = to;
    }
}

/// The first pass. Most primitives are `simple`: they have a depth test and no other.
template <bool simple>
struct Tester {
    const Primitive& primitive;
    const DrawState& draw_state;
    Band& band;
    Queue& queue;
    RasterState state;
    Planes planes{band};
    std::size_t count = 0;

    HWY_INLINE void flush() {
        constexpr std::array painters{paint_queue<Coverage::solid, false>,
                                      paint_queue<Coverage::cut_out, false>,
                                      paint_queue<Coverage::translucent, false>};
        constexpr std::array deferrers{paint_queue<Coverage::solid, true>,
                                       paint_queue<Coverage::cut_out, true>,
                                       paint_queue<Coverage::translucent, false>};
        if (count > 0) {
            (state.normals == nullptr ? painters : deferrers)[slot(draw_state.coverage)](
                primitive, draw_state, state, band, queue, std::exchange(count, 0));
        }
    }

    HWY_INLINE void add(int row, PixelRun run, int level) {
        const Ramp ramp(primitive.w, band.top + static_cast<float>(row));
        const std::size_t start = band.at(0, row);
        const Floats past = all(static_cast<float>(run.to) + band.left);
        Floats x = all(static_cast<float>(run.from) + band.left) + lane_numbers();
        for (int i = run.from; i < run.to; i += lanes, x = x + all(float{lanes})) {
            const std::size_t at = start + slot(i);
            const Floats w = ramp_at(ramp, x);
            const RasterState tests = simple ? RasterState{} : state;
            const Mask mask =
                depth_passes(tests, planes, at, w, stencil_passes(tests, planes, at, w, x < past));
            hn::Store(hn::BitCast(words, hn::VecFromMask(floats, mask)), words,
                      queue.masks[count].data());
            queue.entries[count] = {row, i, level};
            count += hn::AllFalse(floats, mask) ? 0U : 1U;
            if (HWY_UNLIKELY(count == Queue::capacity)) {
                flush();
            }
        }
    }
};

template <bool simple>
HWY_NOINLINE void paint(const Primitive& primitive, const Runs& runs, const DrawState& draw_state,
                        const RasterState& state, Band& band) {
    Queue queue;
    Tester<simple> tester{primitive, draw_state, band, queue, state};
    for (unsigned rows = runs.rows; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        cut_by_mipmap(primitive, band, row, runs.at(row),
                      [&](int level, PixelRun part) HWY_ATTR { tester.add(row, part, level); });
    }
    tester.flush();
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
