// Fills a band's light buffer: first from the lightmaps, and then from the dynamic lights. The
// material pass runs between the two, because the lights need its normals and specular values.
#include "render/lighting/light_painter.hpp"

#include "core/angle.hpp"
#include "core/poison.hpp"

namespace lintel {

void LightPainter::reserve(const LightPlan& plan, int width, std::size_t edges_in_a_band) {
    scratch_.reserve(width, plan.lists());
    patches_.reserve(plan.lists().interactions.empty() && !plan.uses_gbuffer() ? 0
                                                                               : edges_in_a_band);
    kept_inverse_depth_.resize(slot(width) * band_rows);
}

void LightPainter::poison_scratch(std::uint64_t seed) {
    LightScratch& own = scratch_;
    poison(seed, own.s, own.t, own.gain, own.attenuation, own.seen, own.in_frustum, own.dark,
           own.sample_points, own.cookie, kept_inverse_depth_);
    for (std::size_t k = 0; k < 2; ++k) {
        poison(seed + k, own.values[k], own.slopes[k], own.layer[k], own.contribution[k]);
    }
    SurfaceBlock& block = own.block;
    poison(seed, block.position.x, block.position.y, block.position.z, block.normal.x,
           block.normal.y, block.normal.z, block.u, block.v, block.color, block.glow);
}

void LightPainter::run_material_pass(const Patch& patch) {
    const LightPlan& plan = *task_.plan;
    const Surface& surface = *patch.surface;
    const SurfaceLight& lit = *surface.lit;
    const Affine to_own =
        then(plan.from_camera(), own_frame_of(plan.scene().world.sector(lit.sector), lit.eye));
    materials_.surface({&plan.scene(), lit.parameters, surface.mipmaps, Coverage::solid,
                        lit.parameters != nullptr && lit.parameters->glows, plan.lists().focal,
                        to_own, surface.w, surface.u, surface.v, nullptr, surface.is_recolored},
                       surface, patch.runs, *task_.band, scratch_.block);
}

MaterialPass LightPainter::material_pass_of(const Primitive& primitive, const DrawJob& job,
                                            const PrimitiveNormals& normals) const {
    const LightPlan& plan = *task_.plan;
    const World& world = plan.scene().world;
    const ObjectCell& cell = job.instance->first();
    Affine to_own;
    if (cell.of.object == ObjectId::none) {
        to_own = own_frame_of(world.sector(world.side(cell.of.grate).sector), inverse(cell.to_eye));
    } else {
        const Object& object = plan.scene().objects()[cell.of.object];
        const Vec2 east =
            rotated(world.sector(object.place.sector).east, direction_of(-object.yaw));
        to_own = affine_of(inverse(then(Transform{east}, cell.to_eye)));
    }
    return {&plan.scene(),
            job.parameters,
            job.draw_state.mipmaps,
            job.draw_state.coverage,
            job.glows,
            plan.lists().focal,
            then(plan.from_camera(), to_own),
            primitive.w,
            primitive.u,
            primitive.v,
            job.part != nullptr ? &normals : nullptr};
}

void LightPainter::fill_gbuffer(const ObjectList& objects, const Primitive& primitive,
                                const Runs& runs, RasterState state) {
    Band& band = *task_.band;
    const DrawJob& job = objects.job(primitive);
    const std::uint32_t owner = objects.owner_of(*job.instance);
    const bool is_translucent = job.draw_state.coverage == Coverage::translucent;
    const auto kept_at = [&](int row, PixelRun run) {
        return &kept_inverse_depth_[slot(row * band.width + run.from)];
    };
    DrawState draw_state = job.draw_state;
    draw_state.is_smooth = draw_state.is_smooth && draw_state.coverage != Coverage::solid;
    if (is_translucent) {
        draw_state.coverage = job.has_holes ? Coverage::cut_out : Coverage::solid;
        runs.for_each([&](int row, PixelRun run) {
            std::copy_n(&band.inverse_depth[band.at(run.from, row)], run.to - run.from,
                        kept_at(row, run));
            std::fill_n(&band.owner[band.at(run.from, row)], run.to - run.from, 0);
        });
    }

    state.owner = pending_owner;
    const Canvas picture = std::exchange(band.color, {band.albedo.data(), band.width, band_rows,
                                                      static_cast<std::ptrdiff_t>(band.stride)});
    raster_.fill(primitive, runs, draw_state, state, band);
    band.color = picture;
    MaterialPass material_pass = material_pass_of(primitive, job, *state.normals);
    material_pass.sampler = job.draw_state.sampler;
    material_pass.varyings = state.varyings;
    materials_.primitive(material_pass, primitive, owner, runs, band, scratch_.block);

    if (is_translucent) {
        kernels_.light_instance(task_, runs, owner, task_.plan->instances()[owner - 1],
                                job.draw_state.fog, draw_state.opacity);
        runs.for_each([&](int row, PixelRun run) {
            std::copy_n(kept_at(row, run), run.to - run.from,
                        &band.inverse_depth[band.at(run.from, row)]);
        });
    }
}

void LightPainter::light_surfaces(const LightPlan& plan, Band& band, int bin,
                                  const BandSpans& rows) {
    task_ = {&plan, &raster_, &band, &scratch_, worker_, bin};
    rows_ = &rows;
    scratch_.tiles.fill({});
    scratch_.shared.clear();
    patches_.clear();
    band.projected_runs.rows = 0;
    for (int row = 0;
         row < band_rows && (plan.uses_gbuffer() || !plan.lists().interactions.empty()); ++row) {
        const std::span<const RowSpan> spans = rows[slot(row)];
        for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
            if (const Surface& surface = *spans[i].surface;
                surface.is_in_gbuffer ||
                (surface.lit != nullptr && surface.lit->interactions.count > 0)) {
                patches_.add(surface, surface.key, row, {spans[i].x, spans[i + 1].x});
            }
        }
    }
    for (int row = 0; row < band_rows && !patches_.all().empty(); ++row) {
        if (!rows[slot(row)].empty()) {
            kernels_.light_row(task_, rows[slot(row)], row, row);
        }
    }
    for (const Patch& patch : patches_.all()) {
        if (patch.surface->is_in_gbuffer) {
            run_material_pass(patch);
        }
        kernels_.light_patch(task_, patch);
    }
}

int LightPainter::fill_light_row(int row) {
    if (!patches_.all().empty()) {
        return row;
    }
    // With no patches, the rows reuse the planes' first two, which stay in the L1 cache.
    kernels_.light_row(task_, (*rows_)[slot(row)], row, row % 2);
    return row % 2;
}

void LightPainter::light_objects(const ObjectList& objects) {
    const int top = task_.bin * band_rows;
    const PixelRun across = objects.deferred_in(task_.bin);
    for (std::size_t i = 0; i < objects.instances().size(); ++i) {
        const DrawInstance& instance = objects.instances()[i];
        if (!instance.down.meets({top, top + band_rows})) {
            continue;
        }
        Runs box;
        for (int row = std::max(instance.down.from - top, 0);
             row < std::min(instance.down.to - top, band_rows); ++row) {
            if (!(*rows_)[slot(row)].empty()) {
                box.set(row, {std::max(instance.across.from, across.from),
                              std::min(instance.across.to, across.to)});
            }
        }
        kernels_.light_instance(task_, box, objects.owner_of(instance), task_.plan->instances()[i],
                                instance.fog, {});
    }
}

} // namespace lintel
