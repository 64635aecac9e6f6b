// Rasterises a band's objects: opaque ones, door leaves clipped by masks, then translucent ones.
//
// A mask is a convex prism, drawn into the stencil's near and far bounds; what it masks is kept
// only between them. Where a ray comes into the prism inside a solid, more of the solid's back
// faces than front faces lie beyond the near bound, and there the prism's own side is drawn as a
// cap. Where a ray comes in by one end and leaves by the other, no test is needed.
#include "render/band/object_painter.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace lintel {
namespace {

/// Between a grid's samples, as they appear on the screen.
constexpr double least_pixels_for_sparse_nodes = 1.5;

bool is_of_mask(const DrawJob& job, int mask) {
    return (job.role() == PartRole::mask_side || job.role() == PartRole::mask_end) &&
           job.part->mask == mask;
}

bool is_opaque_leaf(const DrawJob& job) {
    return job.role() == PartRole::masked && job.draw_state.coverage != Coverage::translucent;
}

bool shows(const DrawJob& job, const Primitive& primitive) {
    return !primitive.faces_away || job.part == nullptr || job.part->is_two_sided;
}

} // namespace

void ObjectPainter::reserve(const ObjectList& list, const SplatList& splats) {
    splats_.reserve(splats);
    std::size_t most = 0;
    for (const Batch& batch : list.batches()) {
        most += batch.translucent;
    }
    translucent_.reserve(std::bit_ceil(most));
}

template <class Visit>
void ObjectPainter::for_each_primitive(const Batch& batch, const Visit& visit) const {
    for (const std::uint32_t index : batch.in(task_.place.top / band_rows)) {
        visit(batch.primitives[index], task_.list->job(batch.primitives[index]));
    }
}

template <class Wanted>
Runs ObjectPainter::hull_of(const Batch& batch, const Wanted& is_wanted) const {
    const Band& band = *task_.band;
    Runs hull;
    hull.from.fill(band.width);
    for_each_primitive(batch, [&](const Primitive& primitive, const DrawJob& job) {
        if (is_wanted(primitive, job)) {
            kernels_.widen(primitive, band, hull);
        }
    });
    hull.rows &= everywhere_.rows;
    return hull;
}

void ObjectPainter::draw(const Primitive& primitive, const Runs& limits, RasterState state,
                         Overlay::Kind kind) {
    Band& band = *task_.band;
    kernels_.scan(primitive, band, limits, scanned_);
    if (scanned_.is_empty()) {
        return;
    }
    const DrawJob& job = task_.list->job(primitive);
    if (state.output != Output::color) {
        return kernels_.fill(primitive, scanned_, job.draw_state, state, band);
    }
    const DrawInstance& instance = *job.instance;
    if (instance.first().is_forked) {
        const StencilViews::Entry view = task_.list->views()->of(instance.first().of.portal_path);
        state.first_view = view.first;
        state.views = view.count;
    }
    const std::size_t number = slot(&primitive - batch_->primitives.data());
    if (job.is_deferred) {
        state.normals = &batch_->normals[number];
        state.owner = task_.list->owner_of(instance);
    } else if (primitive.across.meets(deferred_)) {
        state.owner = 0;
    }
    state.has_highlights = job.has_highlights();
    state.has_sparse_nodes = job.grids == nullptr || primitive.least_w >= sparse_from_w_;
    const auto light_nodes = [&](const Runs& runs, unsigned rows) {
        task_.lights->light_nodes({&primitive, &job,
                                   job.grids != nullptr ? &batch_->grids[number] : nullptr,
                                   state.has_highlights ? &batch_->normals[number] : nullptr,
                                   task_.list->focal(), &band, state.has_sparse_nodes},
                                  runs, rows);
    };
    const FunctionRef<void(const Runs&, unsigned)> lighter(light_nodes);
    if (job.grids != nullptr || job.draw_state.is_blank || (instance.bounce != 0 && !job.glows)) {
        state.light_nodes = &lighter;
    }
    if (number < batch_->varyings.size()) {
        state.varyings = &batch_->varyings[number];
    }
    const auto fill = [&](const Runs& runs) {
        paint_observed(task_.observer, {kind, &band, &runs, &primitive, &job, &state}, [&] {
            (job.is_deferred && instance.is_in_gbuffer)
                ? task_.lights->fill_gbuffer(*task_.list, primitive, runs, state)
                : kernels_.fill(primitive, runs, job.draw_state, state, band);
        });
    };
    const bool is_backward = task_.place.fan->backward;
    if (instance.is_whole && instance.first().is_backward == is_backward) {
        return fill(scanned_);
    }
    for (const ObjectCell& cell : instance.cells) {
        if (cell.is_backward == is_backward) {
            cut_to_cell(primitive, scanned_, cell, instance.clipped_part, band, task_.place, fill);
        }
    }
}

void ObjectPainter::draw_masked(const Primitive& primitive) {
    draw(primitive, middle_, {});
    for (const Runs& rim : rims_) {
        draw(primitive, rim, {.bounds = BoundsTest::within});
    }
}

void ObjectPainter::set_mask(const Mask& mask) {
    Band& band = *task_.band;
    if (std::exchange(mask_, mask) == mask) {
        return;
    }
    const auto end_of_mask = [&](bool is_far) {
        return hull_of(*mask.batch, [&](const Primitive& primitive, const DrawJob& job) {
            return job.role() == PartRole::mask_end && job.part->mask == mask.number &&
                   primitive.faces_away == is_far;
        });
    };
    const Runs far_end = end_of_mask(true);
    middle_ = end_of_mask(false);
    middle_.narrow([&](int row) { return far_end.at(row); });
    rims_ = hull_of(*mask.batch, [&](const Primitive& primitive, const DrawJob& job) {
                return primitive.faces_away && is_of_mask(job, mask.number);
            }).beside(middle_);

    for (const Runs& rim : rims_) {
        const PixelRun extent = rim.extent();
        rim.for_each([&](int row, PixelRun run) {
            std::fill_n(&band.near_bound[band.at(run.from, row)], run.to - run.from,
                        Band::no_bound);
            std::fill_n(&band.far_bound[band.at(run.from, row)], run.to - run.from, Band::no_bound);
        });
        for_each_primitive(*mask.batch, [&](const Primitive& primitive, const DrawJob& job) {
            if (is_of_mask(job, mask.number) && primitive.across.meets(extent)) {
                draw(primitive, rim,
                     {primitive.faces_away ? Output::far_bound : Output::near_bound,
                      DepthTest::always});
            }
        });
    }
    if (task_.stencil != nullptr) {
        show_mask();
    }
}

/// Marks the picture's stencil wherever the mask is in sight.
void ObjectPainter::show_mask() {
    const Band& band = *task_.band;
    for_each_primitive(*mask_.batch, [&](const Primitive& primitive, const DrawJob& job) {
        if (is_of_mask(job, mask_.number) && !primitive.faces_away) {
            draw(primitive, middle_, {Output::near_bound, DepthTest::always});
        }
    });
    for (const Runs* const zone : {&middle_, &rims_.front(), &rims_.back()}) {
        zone->for_each([&](int row, PixelRun run) {
            std::uint32_t* const stencil =
                task_.stencil + slot(task_.place.top + row) * slot(band.width);
            for (int x = run.from; x < run.to; ++x) {
                const std::size_t at = band.at(x, row);
                stencil[x] |= band.near_bound[at] > band.inverse_depth[at] ? mask_bit : 0;
            }
        });
    }
}

void ObjectPainter::paint_caps(const Mask& mask) {
    Band& band = *task_.band;
    const auto is_cap = [&](const Primitive& primitive, const DrawJob& job) {
        return job.role() == PartRole::mask_side && job.part->mask == mask.number &&
               !primitive.faces_away;
    };
    const Runs caps = hull_of(*mask.batch, is_cap);
    for (Runs rim : rims_) {
        rim.narrow([&](int row) { return caps.at(row); });
        if (rim.is_empty()) {
            continue;
        }
        const PixelRun extent = rim.extent();
        rim.for_each([&](int row, PixelRun run) {
            std::fill_n(&band.count[band.at(run.from, row)], run.to - run.from, 0);
        });
        for_each_primitive(*mask.batch, [&](const Primitive& primitive, const DrawJob& job) {
            if (is_opaque_leaf(job) && primitive.across.meets(extent)) {
                draw(primitive, rim,
                     {Output::nothing, DepthTest::always, BoundsTest::past_near, CountTest::always,
                      primitive.faces_away ? CountOp::increment : CountOp::decrement});
            }
        });
        for_each_primitive(*mask.batch, [&](const Primitive& primitive, const DrawJob& job) {
            if (is_cap(primitive, job)) {
                draw(primitive, rim, {.count = CountTest::not_zero});
            }
        });
    }
}

void ObjectPainter::paint_masked(const Mask& mask) {
    set_mask(mask);
    for_each_primitive(*mask.batch, [&](const Primitive& primitive, const DrawJob& job) {
        if (is_opaque_leaf(job) && shows(job, primitive)) {
            draw_masked(primitive);
        }
    });
    if (mask.batch->has_caps) {
        paint_caps(mask);
    }
}

void ObjectPainter::report_masked_out(const Batch& batch) {
    batch_ = &batch;
    for_each_primitive(batch, [&](const Primitive& primitive, const DrawJob& job) {
        if (is_opaque_leaf(job) && shows(job, primitive)) {
            draw(primitive, everywhere_, {}, Overlay::Kind::masked_out);
        }
    });
}

void ObjectPainter::paint_batch(const Batch& batch) {
    batch_ = &batch;
    for_each_primitive(batch, [&](const Primitive& primitive, const DrawJob& job) {
        if (job.draw_state.coverage == Coverage::translucent && shows(job, primitive)) {
            const auto mean = [&](const std::array<float, 4>& at) {
                return std::accumulate(at.begin(), at.begin() + primitive.corners, 0.0F) /
                       static_cast<float>(primitive.corners);
            };
            translucent_.push_back({primitive.w.per_x * mean(primitive.x) +
                                        primitive.w.per_y * mean(primitive.y) + primitive.w.centre,
                                    &batch, &primitive});
        } else if (job.role() == PartRole::plain) {
            draw(primitive, everywhere_, {});
        }
    });
    for (int mask = 0; mask < batch.masks; ++mask) {
        paint_masked({&batch, mask});
    }
}

void ObjectPainter::paint_translucent(const SplatList& splats, Medium medium) {
    Band& band = *task_.band;
    std::ranges::sort(translucent_, {}, [](const Translucent& entry) {
        return std::tuple(entry.inverse_depth, entry.batch, entry.primitive);
    });
    std::span<const Splat* const> waiting =
        splats_.sort(splats, task_.place.top / band_rows, medium);
    const auto draw_splats_behind = [&](float inverse_depth) {
        const std::size_t count =
            slot(std::ranges::lower_bound(waiting, inverse_depth, {}, &Splat::w) - waiting.begin());
        paint_observed(
            count > 0 ? task_.observer : nullptr, {Overlay::Kind::particles, &band}, [&] {
                kernels_.draw_splats(waiting.first(count), splats.texels(),
                                     {task_.first_row, task_.end_row}, task_.place.top, band);
            });
        waiting = waiting.subspan(count);
    };
    for (const Translucent& entry : translucent_) {
        if (!is_in(medium, task_.list->job(*entry.primitive).instance->is_underwater)) {
            continue;
        }
        draw_splats_behind(entry.inverse_depth);
        batch_ = entry.batch;
        if (task_.list->job(*entry.primitive).role() != PartRole::masked) {
            draw(*entry.primitive, everywhere_, {});
            continue;
        }
        for (int mask = 0; mask < entry.batch->masks; ++mask) {
            set_mask({entry.batch, mask});
            draw_masked(*entry.primitive);
        }
    }
    draw_splats_behind(Band::no_bound);
}

void ObjectPainter::paint_opaque(const Task& task) {
    task_ = task;
    const Band& band = *task.band;
    const int top = task.place.top;
    everywhere_.rows = 0;
    for (int y = task.first_row; y < task.end_row; ++y) {
        everywhere_.set(y - top, {0, band.width});
    }
    mask_ = {};
    sparse_from_w_ =
        SampleSpacing::least_w_for(least_pixels_for_sparse_nodes, task.list->focal().x);
    deferred_ = task.list->deferred_in(top / band_rows);
    translucent_.clear();
    for (const Batch& batch : task.list->batches()) {
        if (!batch.in(top / band_rows).empty()) {
            paint_batch(batch);
        }
    }
    if (task.observer != nullptr) {
        for (const Batch& batch : task.list->batches()) {
            report_masked_out(batch);
        }
    }
}

} // namespace lintel
