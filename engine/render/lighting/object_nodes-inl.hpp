// Fills in the light nodes of a primitive from the light cache. Only highlights are worked out
// afresh, since they depend on the eye.
#if defined(LINTEL_OBJECT_NODES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_OBJECT_NODES_INL
#undef LINTEL_OBJECT_NODES_INL
#else
#define LINTEL_OBJECT_NODES_INL
#endif

#include "raster/light_grid-inl.hpp"
#include "render/lighting/specular-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// A vector of nodes, and where they lie in a grid.
struct GridNodes {
    Floats x;
    Floats y;
    Floats depth;
    Ints s;
    Ints t;
};

/// One light's share, filtered, in both halves.
HWY_INLINE Words share_in_grid(const std::uint16_t* shares, int width, const GridNodes& nodes) {
    alignas(64) std::array<std::array<std::int32_t, lanes>, 3> values;
    hn::Store(hn::ShiftRight<8>(nodes.t) * all(width) + hn::ShiftRight<8>(nodes.s), ints,
              values[0].data());
    for (std::size_t i = 0; i < lanes; ++i) {
        std::memcpy(&values[1][i], shares + values[0][i], sizeof(std::int32_t));
        std::memcpy(&values[2][i], shares + values[0][i] + width, sizeof(std::int32_t));
    }
    const auto quarters = [&](std::size_t k) LINTEL_INLINE_LAMBDA {
        return hn::ShiftRight<2>(hn::BitCast(words, hn::Load(ints, values[k].data()))) &
               all(0x3fff3fffU);
    };
    const Words columns = mixed_halves(quarters(1), quarters(2), weight_in_cell(nodes.t));
    return doubled(hn::ShiftLeft<2>(mixed_halves(
        columns & all(0xffffU), hn::ShiftRight<16>(columns), weight_in_cell(nodes.s))));
}

HWY_NOINLINE inline LightWords highlights_at(const NodeTask& task, const GridNodes& nodes) {
    const DrawJob& job = *task.job;
    const std::span<const ObjectLights::Image> images = job.grids->lights().images;
    const PrimitiveNormals& normals = *task.normals;
    const Floats y = nodes.y;
    const Vectors3 normal{over(normals[0], nodes.x, y), over(normals[1], nodes.x, y),
                          over(normals[2], nodes.x, y)};
    const Vectors3 ray{nodes.x * all(static_cast<float>(1 / task.focal.x)),
                       y * all(static_cast<float>(1 / task.focal.y)), all(1.0F)};
    const Vectors3 position = ray * nodes.depth;
    const Vectors3 from_eye = ray * inverse_root(dot(ray, ray));
    const Words specular = all(static_cast<std::uint32_t>(job.parameters->shine * 255) |
                               static_cast<std::uint32_t>(2 * job.parameters->gloss) << 16U);
    LightWords sum{hn::Zero(words), hn::Zero(words)};
    for (std::size_t i = 0; i < images.size(); ++i) {
        const Source& source = images[i].source;
        const Vectors3 toward = source.kind == LightKind::sun
                                    ? all(job.to_camera.vector(source.aim * -1))
                                    : all(job.to_camera.point(source.position)) - position;
        const Floats highlight =
            highlight_of(normal, toward * inverse_root(dot(toward, toward)) - from_eye, specular);
        const Mask shows = highlight > all(1.0F / 512);
        if (hn::AllFalse(floats, shows)) {
            continue;
        }
        const Words share =
            share_in_grid(job.grids->shares_of(i) + task.grid->first, task.grid->width, nodes);
        const Words amount = quarter_range(hn::IfThenElseZero(shows, highlight));
        const auto add = [&](Words to, std::uint32_t color) LINTEL_INLINE_LAMBDA {
            return saturated_sums(to, high_products<std::uint16_t>(
                                          high_products<std::uint16_t>(share, all(color)), amount));
        };
        sum = {add(sum.red_blue, images[i].color.red_blue), add(sum.green, images[i].color.green)};
    }
    return {lesser_halves(sum.red_blue, all(0xff00ffU)), lesser_halves(sum.green, all(0xffU))};
}

/// Makes sure of the four samples round each node.
HWY_INLINE void light_samples_of(const NodeTask& task, const GridNodes& nodes) {
    const int width = task.grid->width;
    const Ints index = hn::ShiftRight<8>(nodes.t) * all(width) + hn::ShiftRight<8>(nodes.s) +
                       all(static_cast<std::int32_t>(task.grid->first));
    for (const int offset : {0, 1, width, width + 1}) {
        // Neighbouring nodes mostly share a block.
        const Ints blocks = hn::ShiftRight<PartLight::block_shift>(index + all(offset));
        alignas(64) std::array<std::int32_t, lanes> listed;
        hn::Store(blocks, ints, listed.data());
        unsigned left = first_lanes(lanes);
        if (offset == 1 || offset == width + 1) {
            left =
                bits_of(blocks != hn::ShiftRight<PartLight::block_shift>(index + all(offset - 1)));
        }
        while (left != 0) {
            const std::int32_t block = listed[slot(std::countr_zero(left))];
            task.job->grids->need_block(slot(block), *task.worker);
            left &= ~bits_of(blocks == all(block));
        }
    }
}

/// Adds the nodes of some rows to the band's list.
HWY_INLINE void list_nodes(const Runs& runs, unsigned rows, bool is_sparse, Band& band) {
    const int shift = is_sparse ? 2 : 0;
    const int height = is_sparse ? 2 : 1;
    const Floats spacing = all(static_cast<float>(1 << shift));
    const Floats left = all(band.left);
    const float top = band.top + (is_sparse ? 0.5F : 0);
    float* const xs = band.nodes.x.data();
    float* const ys = band.nodes.y.data();
    int count = band.nodes.count;
    for (rows &= is_sparse ? 0x5555U : ~0U; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        const PixelRun run = RowGroup{row, height}.in(runs);
        const int first = run.from >> shift;
        const int end = ((run.to - 1) >> shift) + height;
        band.nodes.starts[slot(row)] = band.nodes.starts[slot(row + height - 1)] = count - first;
        for (int node = first; node < end; node += lanes) {
            hn::StoreU((all(static_cast<float>(node)) + lane_numbers()) * spacing + left, floats,
                       xs + count + node - first);
            hn::StoreU(all(top + static_cast<float>(row)), floats, ys + count + node - first);
        }
        count += end - first;
    }
    hn::StoreU(all(xs[count - 1]), floats, xs + count);
    hn::StoreU(all(ys[count - 1]), floats, ys + count);
    band.nodes.count = count;
}

inline void light_nodes(const NodeTask& task, const Runs& runs, unsigned rows) {
    using Plane = LightNodes::Plane;
    LightNodes& list = task.band->nodes;
    const DrawJob& job = *task.job;
    const Primitive& primitive = *task.primitive;
    const Brightness light = job.draw_state.light;
    const LightSample bounce = sample_of(job.instance->bounce);
    const Words most = all(0x3fff3fffU);
    const std::size_t first = slot(list.count);
    list_nodes(runs, rows, task.is_sparse, *task.band);
    for (std::size_t i = first, end = slot(list.count); i < end; i += lanes) {
        const Floats x = hn::LoadU(floats, &list.x[i]);
        const Floats y = hn::LoadU(floats, &list.y[i]);

        // A node may be off the primitive, and even past its horizon.
        const Floats w =
            clamped(over(primitive.w, x, y), all(primitive.least_w / 2), all(1 / near_plane));
        const Floats ambient =
            clamped(all(light.gain) * w + all(light.base), all(light.least), all(light.most));
        const Words level = hn::BitCast(
            words,
            rounded(clamped(ambient * over(primitive.shade, x, y), all(0.0F), all(full_light)) *
                    all(4.0F)));
        LightWords sum{doubled(level) + all(bounce.red_blue), level + all(bounce.green)};
        if (const PrimitiveGrid* const grid = task.grid) {
            const Floats depth = all(1.0F) / w;
            const auto along = [&](const Gradient& axis, int samples) LINTEL_INLINE_LAMBDA {
                return truncated(clamped(over(axis, x, y) * depth, all(0.0F),
                                         all(static_cast<float>((samples - 1) * 256 - 1))));
            };
            const GridNodes nodes{x, y, depth, along(grid->s, grid->width),
                                  along(grid->t, grid->height)};
            if (grid->is_large()) {
                light_samples_of(task, nodes);
            }
            const LightWords lamps =
                light_in_grid(job.grids->samples() + grid->first, grid->width, nodes.s, nodes.t);
            sum = {lesser_halves(sum.red_blue + lamps.red_blue, most),
                   lesser_halves(sum.green + lamps.green, most)};
            if (task.normals != nullptr) {
                const LightWords shine = highlights_at(task, nodes);
                hn::StoreU(shine.red_blue, words, list[Plane::highlight_red_blue] + i);
                hn::StoreU(shine.green, words, list[Plane::highlight_green] + i);
            }
        }
        if (job.draw_state.fog.is_fogged) {
            const Floats through = through_fog(w, job.draw_state.fog) * all(32.0F) + all(16.0F);
            sum.green = sum.green | hn::ShiftLeft<16>(hn::BitCast(words, truncated(through)));
        }
        hn::StoreU(sum.red_blue, words, list[Plane::red_blue] + i);
        hn::StoreU(sum.green, words, list[Plane::green] + i);
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
