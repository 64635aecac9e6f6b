// Shades a primitive's runs in two passes: the tests and texture mapping, and then texel fetch and
// lighting. In a single pass, a vector's dependency chain is too long for the processor to overlap
// with the next vector's.
#if defined(LINTEL_PAINT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_PAINT_INL
#undef LINTEL_PAINT_INL
#else
#define LINTEL_PAINT_INL
#endif

#include "raster/bilinear-inl.hpp"
#include "raster/light_grid-inl.hpp"
#include "raster/stencil-inl.hpp"
#include "raster/vertex_colors-inl.hpp"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

enum class Lit : std::uint8_t { plainly, by_nodes, later };

/// Vectors of pixels that have passed the tests. Uninitialised, as one is made per primitive.
struct Queue {
    static constexpr std::size_t capacity = 48;

    struct Entry {
        Words mask;
        Floats w;
        Words light;  ///< Ambient, in the low bits. Not with light nodes.
        Words texels; ///< Their indices or, if they are filtered, their places. Then, themselves.
        int row;
        int x;
        int level;

        [[nodiscard]] const std::int32_t* indices() const {
            return reinterpret_cast<const std::int32_t*>(&texels);
        }
        [[nodiscard]] HWY_INLINE Mask passed() const {
            return hn::MaskFromVec(hn::BitCast(floats, mask));
        }
    };

    std::array<Entry, capacity> entries;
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
        const auto order = permutation(words, nearest & most);
        return hn::IfThenElse(nearest == from_low,
                              permuted(hn::LoadU(words, &texels[slot(low)]), order),
                              permuted(hn::LoadU(words, &texels[slot(high)]), order));
    }
#endif
    return gathered(texels.data(), indices);
}

HWY_INLINE bool is_one_texel(const DrawState& draw_state) {
    return draw_state.mipmaps[0].width == 1 && draw_state.mipmaps[0].height == 1;
}

/// Replaces the entries' indices with their texels.
HWY_INLINE void fetch_texels(const Primitive& primitive, const DrawState& draw_state,
                             std::span<Queue::Entry> entries) {
    const std::span<const Pixel> texels = draw_state.texels;
    if (is_one_texel(draw_state)) {
        for (Queue::Entry& entry : entries) {
            entry.texels = all(texels[draw_state.mipmaps[0].first]);
        }
    } else if (draw_state.is_smooth) {
        const bool weighs_alpha = draw_state.coverage != Coverage::solid;
        for (Queue::Entry& entry : entries) {
            const TexelGrid grid(draw_state.mipmaps[entry.level]);
            entry.texels = weighs_alpha ? filtered_cut_out(texels.data(), grid, entry.texels)
                                        : filtered_texels(texels.data(), grid, entry.texels);
        }
    } else if (std::abs(primitive.v.per_x) * 4 <= std::abs(primitive.u.per_x) &&
               texels.size() >= lanes) {
        for (Queue::Entry& entry : entries) {
            entry.texels = fetched_nearby(texels, entry.indices(), entry.passed());
        }
    } else {
        for (Queue::Entry& entry : entries) {
            entry.texels = gathered(texels.data(), entry.indices());
        }
    }
}

HWY_NOINLINE inline void color_texels(const Primitive& primitive,
                                      const std::array<Gradient, 4>& color, const Band& band,
                                      std::span<Queue::Entry> entries) {
    for (Queue::Entry& entry : entries) {
        entry.texels =
            times_vertex_color(entry.texels, color, primitive.w,
                               all(band.left + static_cast<float>(entry.x)) + lane_numbers(),
                               all(band.top + static_cast<float>(entry.row)));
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

/// Writes the G-buffer for deferred lighting.
HWY_INLINE void defer(const PrimitiveNormals& normals, Band& band, const Queue::Entry& entry,
                      Mask mask) {
    const auto store = [&](Words value, std::uint32_t* to) HWY_ATTR {
        hn::StoreU(chosen(mask, value, hn::LoadU(words, to)), words, to);
    };
    const Floats x = all(band.left + static_cast<float>(entry.x)) + lane_numbers();
    const Floats y = all(band.top + static_cast<float>(entry.row));
    const Words light = hn::ShiftLeft<2>(entry.light & all(0xffffU));
    store(packed_normal(over(normals[0], x, y), over(normals[1], x, y), over(normals[2], x, y)),
          &band.normal[band.at(entry.x, entry.row)]);
    store(doubled(light), band.red_blue(entry.row) + entry.x);
    store(light, band.green(entry.row) + entry.x);
}

/// Interpolates one plane of sparse light nodes. x is at a node, unless there is only one lane.
HWY_INLINE Words between_nodes(const std::uint32_t* first, int x) {
    const Ints pixels = truncated(lane_numbers()) + all(lanes == 1 ? x % 4 : 0);
    const auto order = permutation(words, hn::ShiftRight<2>(pixels));
    return mixed_halves(permuted(hn::LoadU(words, first), order),
                        permuted(hn::LoadU(words, first + 1), order),
                        doubled(hn::ShiftLeft<13>(hn::BitCast(words, pixels) & all(3U))));
}

/// Lights and fogs texels by the band's nodes. It has copies of what it needs, which stores to the
/// picture cannot alias.
class NodeLight {
public:
    HWY_INLINE NodeLight(Band& band, const DrawState& draw_state, const RasterState& state)
        : planes_{band.nodes[Plane::red_blue], band.nodes[Plane::green],
                  band.nodes[Plane::highlight_red_blue], band.nodes[Plane::highlight_green]},
          starts_(band.nodes.starts.data()), fog_(draw_state.fog),
          is_sparse_(state.has_sparse_nodes), is_blank_(draw_state.is_blank),
          has_highlights_(state.has_highlights) {}

    [[nodiscard]] HWY_INLINE Words lit(Words texel, int x, int row) const {
        const int node = starts_[row] + (is_sparse_ ? x >> 2 : x);
        const auto plane = [&](Plane which) LINTEL_INLINE_LAMBDA {
            const std::uint32_t* const first = planes_[slot(which)] + node;
            return is_sparse_ ? between_nodes(first, x) : hn::LoadU(words, first);
        };
        const Words green = plane(Plane::green);
        const Words red_blue = plane(Plane::red_blue);
        Words color = is_blank_ ? tinted_linearly(all(blank_color), red_blue, green & all(0xffffU))
                                : tinted(texel, red_blue, green & all(0xffffU));
        if (has_highlights_) {
            color =
                brightened(color, plane(Plane::highlight_red_blue), plane(Plane::highlight_green));
        }
        return fog_.is_fogged ? fogged(color, hn::ShiftRight<21>(green), fog_) : color;
    }

private:
    using Plane = LightNodes::Plane;

    std::array<const std::uint32_t*, 4> planes_;
    const int* starts_;
    FogBlend fog_;
    bool is_sparse_;
    bool is_blank_;
    bool has_highlights_;
};

/// The second pass.
template <Coverage coverage, Lit how>
HWY_NOINLINE void paint_queue(const Primitive& primitive, const DrawState& draw_state,
                              const RasterState& state, Band& band,
                              std::span<Queue::Entry> entries) {
    fetch_texels(primitive, draw_state, entries);
    if (HWY_UNLIKELY(state.varyings != nullptr && state.varyings->color)) {
        color_texels(primitive, *state.varyings->color, band, entries);
    }

    // Local copies, so that the stores below cannot alias them.
    const Canvas canvas = band.color;
    float* const depths = band.inverse_depth.data();
    std::uint32_t* const owners = state.owner ? band.owner.data() : nullptr;
    const Words owner = all(state.owner.value_or(0));
    const std::size_t stride = band.stride;
    const NodeLight nodes(band, draw_state, state);
    const FogBlend fog = draw_state.fog;
    const Words opacity = all(draw_state.opacity);
    const Ints most_clear = all(draw_state.sampler.cutoff - 1);

    for (const Queue::Entry& entry : entries) {
        const int x = entry.x;
        const Words texel = entry.texels;
        const Mask is_there =
            hn::RebindMask(floats, hn::BitCast(ints, hn::ShiftRight<24>(texel)) > most_clear);
        const Mask mask =
            coverage == Coverage::cut_out ? hn::And(entry.passed(), is_there) : entry.passed();
        Words color = texel; // NOLINT(misc-const-correctness): most kinds change it.
        if constexpr (how == Lit::plainly) {
            color = scaled(texel, entry.light);
            color = fog.is_fogged ? fogged(color, entry.w, fog) : color;
        } else if constexpr (how == Lit::by_nodes) {
            color = nodes.lit(texel, x, entry.row);
        } else {
            defer(*state.normals, band, entry, mask);
        }

        Pixel* const row = canvas.row(entry.row);
        const std::size_t at = slot(entry.row) * stride + slot(x);
        const Words under = load_within(row, x, canvas.width);
        if constexpr (coverage == Coverage::translucent) {
            const Words alpha = hn::ShiftRight<8>(weight_of_alpha(texel) * opacity);
            color = scaled(color, alpha) + scaled(under, all(256U) - alpha);
        } else {
            hn::StoreU(hn::IfThenElse(mask, entry.w, hn::LoadU(floats, depths + at)), floats,
                       depths + at);
            if (owners != nullptr) {
                hn::StoreU(chosen(mask, owner, hn::LoadU(words, owners + at)), words, owners + at);
            }
        }
        store_within(chosen(mask, color, under), words, row, x, canvas.width);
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

/// The first pass.
template <Lit how>
class Tester {
public:
    Tester(const Primitive& primitive, const Runs& runs, const DrawState& draw_state,
           const RasterState& state, Band& band)
        : primitive_(primitive), runs_(runs), draw_state_(draw_state), state_(state), band_(band),
          has_stencil_test_(state.bounds != BoundsTest::always ||
                            state.count != CountTest::always || state.views != 0),
          is_textured_(!is_one_texel(draw_state)),
          is_simply_mapped_(draw_state.sampler.repeats() && !draw_state.is_smooth) {}

    /// The runs have one mip level.
    HWY_NOINLINE void add(const Runs& runs, int level) {
        // Local copies, so that the stores below cannot alias them.
        const std::array gradients{primitive_.w, primitive_.u, primitive_.v, primitive_.shade};
        const Brightness light = draw_state_.light;
        const TexelGrid grid(draw_state_.mipmaps[level]);
        const float* const depths = band_.inverse_depth.data();
        const std::size_t stride = band_.stride;
        const Floats top = all(band_.top);
        const Floats centres = all(band_.left) + lane_numbers();
        const Ints numbers = truncated(lane_numbers());
        const int alignment =
            how == Lit::by_nodes && lanes > 1 && state_.has_sparse_nodes ? -4 : -1;
        const bool has_stencil_test = has_stencil_test_;
        const bool is_textured = is_textured_;
        const bool is_simply_mapped = is_simply_mapped_;
        Queue::Entry* entry = next_;
        for (unsigned rows = runs.rows; rows != 0; rows &= rows - 1) {
            const int row = std::countr_zero(rows);
            const int from = runs.from[slot(row)];
            const int to = runs.to[slot(row)];
            const Floats y = top + hn::ConvertTo(floats, all(row));
            int i = from & alignment;
            do {
                const std::size_t at = slot(row) * stride + slot(i);
                const Floats x = hn::ConvertTo(floats, all(i)) + centres;
                const Floats w = over(gradients[0], x, y);
                const Ints pixels = all(i) + numbers;
                Mask mask = hn::And(hn::RebindMask(floats, pixels < all(to)),
                                    w > hn::LoadU(floats, depths + at));
                if constexpr (how == Lit::by_nodes) {
                    mask = hn::AndNot(hn::RebindMask(floats, pixels < all(from)), mask);
                }
                if (has_stencil_test) {
                    mask = stencil_passes(state_, Planes(band_), at, w, mask);
                }
                if (hn::AllFalse(floats, mask)) {
                    continue;
                }
                entry->mask = hn::BitCast(words, hn::VecFromMask(floats, mask));
                entry->w = w;
                entry->row = row;
                entry->x = i;
                if (is_textured) {
                    const Floats depth = all(1.0F) / w;
                    const Floats across = over(gradients[1], x, y) * depth;
                    const Floats down = over(gradients[2], x, y) * depth;
                    entry->level = level;
                    entry->texels =
                        HWY_LIKELY(is_simply_mapped)
                            ? hn::BitCast(words, texel_index(grid, place_of(across, down)))
                            : mapped(across, down, level);
                }
                if constexpr (how == Lit::by_nodes) {
                    rows_ |= 1U << slot(row);
                } else {
                    const Floats ambient = clamped(all(light.gain) * w + all(light.base),
                                                   all(light.least), all(light.most));
                    entry->light = hn::BitCast(words, clamped(ambient * over(gradients[3], x, y),
                                                              all(0.0F), all(full_light)) +
                                                          all(rounding_bias));
                }
                if (HWY_UNLIKELY(++entry == queue_.entries.data() + Queue::capacity)) {
                    next_ = entry;
                    flush();
                    entry = next_;
                }
            } while ((i += lanes) < to);
        }
        next_ = entry;
    }

    HWY_NOINLINE void flush() {
        const std::span entries(queue_.entries.data(), std::exchange(next_, queue_.entries.data()));
        if (entries.empty()) {
            return;
        }
        if (how == Lit::by_nodes && rows_ != lit_rows_) {
            rows_ |=
                state_.has_sparse_nodes ? (rows_ & 0x5555U) << 1U | (rows_ >> 1U & 0x5555U) : 0;
            band_.nodes.count = lit_rows_ == 0 ? 0 : band_.nodes.count;
            (*state_.light_nodes)(runs_, rows_ & ~lit_rows_);
            lit_rows_ = rows_;
        }
        if (draw_state_.coverage == Coverage::solid) {
            paint_queue<Coverage::solid, how>(primitive_, draw_state_, state_, band_, entries);
        } else if (draw_state_.coverage == Coverage::cut_out) {
            paint_queue<Coverage::cut_out, how>(primitive_, draw_state_, state_, band_, entries);
        } else if constexpr (how == Lit::plainly) {
            paint_queue<Coverage::translucent, how>(primitive_, draw_state_, state_, band_,
                                                    entries);
        }
    }

private:
    /// For a texture that is filtered, or does not repeat.
    [[nodiscard]] HWY_NOINLINE Words mapped(Floats across, Floats down, int level) const {
        const Mipmap mipmap = draw_state_.mipmaps[level];
        const auto along = [&](Floats at, Wrap wrap, int texels) HWY_ATTR {
            // Filtering must not reach round to the far side.
            const float margin = texture_repeat / 2 / static_cast<float>(texels);
            return wrap == Wrap::repeat || !draw_state_.is_smooth
                       ? wrapped(at, wrap)
                       : clamped(wrapped(at, wrap), all(margin + 1), all(texture_repeat - margin));
        };
        const Words place = place_of(along(across, draw_state_.sampler.across, mipmap.width),
                                     along(down, draw_state_.sampler.down, mipmap.height));
        return draw_state_.is_smooth ? place : hn::BitCast(words, texel_index(mipmap, place));
    }

    Queue queue_;
    Queue::Entry* next_ = queue_.entries.data();
    const Primitive& primitive_;
    const Runs& runs_;
    const DrawState& draw_state_;
    const RasterState& state_;
    Band& band_;
    unsigned rows_ = 0; ///< Those that have had a pixel pass.
    unsigned lit_rows_ = 0;
    bool has_stencil_test_;
    bool is_textured_;
    bool is_simply_mapped_;
};

/// Colour always has the depth test.
template <Lit how>
HWY_NOINLINE void paint(const Primitive& primitive, const Runs& runs, const DrawState& draw_state,
                        const RasterState& state, Band& band) {
    Tester<how> tester(primitive, runs, draw_state, state, band);
    if (primitive.mipmap) {
        tester.add(runs, *primitive.mipmap);
    } else {
        // The level changes one way along a row, so each has one run there.
        std::array<std::optional<Runs>, mip_levels> by_level;
        runs.for_each([&](int row, PixelRun run) HWY_ATTR {
            cut_by_mipmap(primitive, band, row, run, [&](int level, PixelRun part) HWY_ATTR {
                std::optional<Runs>& own = by_level[slot(level)];
                Runs& parts = own ? *own : own.emplace();
                parts.set(row, parts.at(row).with(part));
            });
        });
        for (int level = 0; level < mip_levels; ++level) {
            if (const std::optional<Runs>& own = by_level[slot(level)]) {
                tester.add(*own, level);
            }
        }
    }
    tester.flush();
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
