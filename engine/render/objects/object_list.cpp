// Turns the strips' cells into draw instances, draw jobs and batches of primitives. Cells are
// sorted and merged, so the list does not depend on how the columns were divided.
#include "render/objects/object_list.hpp"

#include "common/limits.hpp"
#include "render/objects/geometry.hpp"
#include "world/billboards.hpp"

#include <functional>
#include <utility>

namespace lintel {
namespace {

constexpr std::size_t triangles_in_a_batch = 1024;
constexpr std::size_t cost_of_a_job = 8;

/// For all of a frame's repeats together.
constexpr std::size_t triangle_budget = std::size_t{1} << 17U;

/// The cost of setting up a draw instance, in triangles.
std::size_t cost_of(const Scene& scene, const Appearance& of) {
    constexpr std::size_t cost_of_a_part = 32;
    std::size_t cost = cost_of_a_part;
    if (of.object != ObjectId::none && !scene.objects()[of.object].is_sprite()) {
        for (const MeshPart& part : scene.level().model_of(scene.objects()[of.object]).parts) {
            cost += cost_of_a_part + part.triangles.size();
        }
    }
    return cost;
}

auto cuts_of(const ObjectCell& cell) {
    const CellClipPlane entry = cell.entry.value_or(CellClipPlane{});
    const CellClipPlane exit = cell.exit.value_or(CellClipPlane{});
    return std::array{
        entry.offset,  entry.normal.x, entry.normal.y,          exit.offset,
        exit.normal.x, exit.normal.y,  cell.flats[0].at_origin, cell.flats[1].at_origin};
}

bool comes_before(const ObjectCell* a, const ObjectCell* b) {
    if (a->of != b->of) {
        return a->of < b->of;
    }
    return std::tuple(a->is_backward, cuts_of(*a), a->first_column) <
           std::tuple(b->is_backward, cuts_of(*b), b->first_column);
}

void find_lighting(const Scene& scene, DrawInstance& instance) {
    const World& world = scene.world;
    const ObjectCell& cell = instance.first();
    if (cell.of.object == ObjectId::none) {
        const Side& side = world.side(cell.of.grate);
        const Vec2 middle = lerp(side.a, side.b, 0.5);
        instance.lit_by = side.sector;
        instance.middle =
            with_z(middle, world.sector(side.sector).floor.height.at(middle) + length(side) / 4);
        return;
    }
    const Object& object = scene.objects()[cell.of.object];
    const Bounds bounds = world.level().bounds_of(object);
    const Vec3 middle{0, 0, (bounds.low.z + bounds.high.z) / 2};
    instance.lit_by = object.place.sector;
    instance.middle = object.place.position + middle * object.scale;
    if (object.behind != SectorIndex::none && cell.to_eye.point_back(Vec2{}).y > 0) {
        instance.lit_by = object.behind;
        for (const auto& [sector, link] : scene.objects().links_of(cell.of.object)) {
            instance.middle = sector == object.behind ? link.frame.point(middle) : instance.middle;
        }
    }
}

/// To an eye under water, what is translucent is drawn after the water, and so needs a tint of its
/// own.
std::optional<FogBlend> water_fog_of(const Scene& scene) {
    const Place& eye = scene.viewpoint.eye;
    const Water* const water =
        scene.mode == RenderMode::color ? scene.world.water_in(eye.sector) : nullptr;
    if (water == nullptr || eye.position.z >= water->z) {
        return std::nullopt;
    }
    const Sector& sector = scene.world.sector(eye.sector);
    return FogBlend{true, blend(0, water->color, sector.light / double{max_light}),
                    static_cast<float>(water->clarity * sector.scale / scene.viewpoint.size)};
}

/// A translucent instance that does not use the G-buffer is lit all over by the light at its
/// middle.
Brightness with_lamps(Brightness ambient, const Scene& scene, const DrawInstance& instance) {
    const Vec3 light =
        light_in_air(scene.world, *scene.lighting, {instance.lit_by, instance.middle});
    const auto more = static_cast<float>(dot(light, {0.3, 0.5, 0.2})) * full_light;
    return {ambient.base + more, ambient.gain, ambient.least + more, ambient.most + more};
}

bool is_near_lamps(const Scene& scene, const DrawInstance& instance) {
    const Appearance& of = instance.first().of;
    if (of.object == ObjectId::none) {
        return !scene.lighting->paths_in(instance.lit_by).empty();
    }
    return std::ranges::any_of(scene.objects().links_of(of.object), [&](const auto& link) {
        return !scene.lighting->paths_in(link.first).empty();
    });
}

} // namespace

void StencilViews::descend(std::uint64_t portal_path) {
    const std::size_t own = entries_.size();
    entries_.push_back({portal_path, static_cast<std::uint32_t>(own)});
    for (const ViewLink& link :
         std::ranges::equal_range(links_, portal_path, {}, &ViewLink::last_portal_path)) {
        descend(link.portal_path);
    }
    entries_[own].count = static_cast<std::uint32_t>(entries_.size() - own);
}

void StencilViews::number() {
    std::ranges::sort(links_);
    links_.erase(std::unique(links_.begin(), links_.end()), links_.end());
    entries_.clear();
    descend(0);
    std::ranges::sort(entries_, {}, &Entry::portal_path);
}

StencilViews::Entry StencilViews::of(std::uint64_t portal_path) const {
    const auto found = std::ranges::lower_bound(entries_, portal_path, {}, &Entry::portal_path);
    return found != entries_.end() && found->portal_path == portal_path ? *found : Entry{};
}

void ObjectList::start(const Scene& scene, const Lens& lens, LightCache& cache) {
    scene_ = &scene;
    cache_ = &cache;
    lens_ = lens;
    found_.clear();
    views_.clear();
}

void ObjectList::add(const CellFinder& finder) {
    for (const ObjectCell& cell : finder.cells()) {
        found_.push_back(&cell);
    }
    views_.add(finder.views());
}

std::size_t ObjectList::add_pose(ObjectId index) {
    const World& world = scene_->world;
    const std::size_t first = poses_.size();
    if (index != ObjectId::none && !scene_->objects()[index].is_sprite()) {
        const Object& object = scene_->objects()[index];
        world.level().model_of(object).pose(world.posture_of(object), poses_);
        for (Affine& joint : std::span(poses_).subspan(first)) {
            joint = object.local_transform ? then(joint, *object.local_transform) : joint;
        }
    }
    return first;
}

void ObjectList::merge_cells() {
    std::ranges::sort(found_, comes_before);
    cells_.clear();
    for (const ObjectCell* const cell : found_) {
        ObjectCell* const last = cells_.empty() ? nullptr : &cells_.back();
        if (last != nullptr && last->of == cell->of && last->is_backward == cell->is_backward &&
            last->entry == cell->entry && last->exit == cell->exit && last->flats == cell->flats &&
            last->end_column >= cell->first_column) {
            last->end_column = std::max(last->end_column, cell->end_column);
            last->is_forked = last->is_forked || cell->is_forked;
        } else {
            cells_.push_back(*cell);
        }
    }
}

void ObjectList::find_instances() {
    instances_.clear();
    for (auto first = cells_.begin(); first != cells_.end();) {
        const auto end = std::find_if(first, cells_.end(),
                                      [&](const ObjectCell& cell) { return cell.of != first->of; });
        first->is_forked = std::any_of(first, end, std::mem_fn(&ObjectCell::is_forked));
        instances_.push_back(
            {.cells = {first, end},
             .depth = length(first->of.object == ObjectId::none
                                 ? first->to_eye.point(scene_->world.side(first->of.grate).a)
                                 : first->to_eye.offset.xy())});
        first = end;
    }
}

void ObjectList::drop_far_repeats() {
    seen_.clear();
    for (const DrawInstance& instance : instances_) {
        const ObjectCell& cell = instance.first();
        seen_.push_back({cell.of.object == ObjectId::none
                             ? ~std::uint64_t{slot(cell.of.grate)}
                             : static_cast<std::uint64_t>(cell.of.object),
                         &cell.to_eye, cell.portals, instance.depth, seen_.size()});
    }
    find_repeats(seen_);
    budget_ = RepeatBudget(triangle_budget);
    for (const SeenImage& image : seen_) {
        DrawInstance& instance = instances_[image.item];
        instance.is_repeat = image.is_repeat;
        if (image.is_repeat && !budget_.take(cost_of(*scene_, instance.first().of))) {
            instance.cells = {};
        }
    }
    std::erase_if(instances_, [](const DrawInstance& instance) { return instance.cells.empty(); });
}

void ObjectList::place_instances() {
    poses_.clear();
    ObjectId posed = ObjectId::none;
    std::size_t pose = 0;
    for (DrawInstance& instance : instances_) {
        const ObjectCell* const first = &instance.first();
        const bool is_grate = first->of.object == ObjectId::none;
        const ClippedPart* const clipped_part =
            is_grate ? nullptr
                     : &scene_->objects().clipped_part_of(first->of.object, first->of.clipped_part);
        instance.clipped_part =
            clipped_part != nullptr && clipped_part->is_cut() ? clipped_part : nullptr;
        instance.is_whole = instance.cells.size() == 1 && !first->entry && !first->exit &&
                            instance.clipped_part == nullptr && first->surface == 0 &&
                            first->flats == std::array<Linear, 2>{} &&
                            first->first_column == first->first_wanted &&
                            first->end_column == first->end_wanted;
        // The cells are in order of object, so that all its appearances can share one pose.
        if (first->of.object != posed) {
            posed = first->of.object;
            pose = add_pose(posed);
        }
        instance.pose = pose;
        find_lighting(*scene_, instance);
        if (scene_->lighting != nullptr) {
            instance.bounce =
                bounce_at(scene_->world, *scene_->lighting, instance.lit_by, instance.middle.xy());
            instance.has_lamps = is_near_lamps(*scene_, instance);
        }
        if (instance.has_lamps && !is_grate && !scene_->objects()[posed].is_sprite()) {
            instance.cached = &cache_->object(posed, first->of.clipped_part);
        }
        instance.fog = scene_->is_unlit() ? FogBlend{}
                                          : fog_of(scene_->world.sector(instance.lit_by),
                                                   first->portals, first->is_distant);
        const Water* const water = scene_->world.water_in(instance.lit_by);
        instance.is_underwater = water != nullptr && instance.middle.z < water->z;
    }
    // The nearest first, so that the depth test saves the most.
    std::ranges::sort(instances_, {}, [](const DrawInstance& instance) {
        return std::pair(instance.depth, instance.cells.data());
    });
}

void ObjectList::add_job(DrawInstance& instance, const MeshPart* part, MaterialIndex material,
                         int light) {
    if (room_in_batch_ == 0) {
        batches_.resize(std::max(batches_.size(), ++batches_in_use_));
        Batch& batch = batches_[batches_in_use_ - 1];
        batch.first_job = jobs_.size();
        batch.masks = 0;
        room_in_batch_ = triangles_in_a_batch;
    }
    const World& world = scene_->world;
    const Appearance& of = instance.first().of;
    const Object* const object =
        of.object == ObjectId::none ? nullptr : &scene_->objects()[of.object];
    const MaterialParameters* const parameters = scene_->materials[material].pixel_parameters();
    const bool glows = (object != nullptr && object->glows) || (part != nullptr && part->glows) ||
                       (parameters != nullptr && parameters->glows) ||
                       scene_->materials[material].is_unlit || scene_->is_unlit();
    const bool is_in_gbuffer = parameters != nullptr || scene_->needs_gbuffer_everywhere();
    instance.is_in_gbuffer = instance.is_in_gbuffer || is_in_gbuffer;
    const Material& shown = scene_->materials.shown(material, world.seconds());
    const unsigned opacity = weight_of(
        object != nullptr ? opacity_of(*object, instance.first().to_eye, instance.first().surface)
                          : 1);
    const Coverage coverage = opacity < full_weight ? Coverage::translucent : shown.coverage;
    const Brightness brightness =
        glows ? Brightness{}
              : brightness_of(*scene_, world.sector(instance.lit_by).light + light,
                              instance.first().is_distant);

    jobs_.push_back(
        {&instance,
         part,
         {scene_->materials.texels(), shown.mipmaps.data(), coverage, brightness, instance.fog,
          opacity, shown.sampler, scene_->is_smooth(), !glows && !scene_->shows_materials()},
         glows,
         parameters,
         scene_->materials[material].displacement(),
         shown.coverage == Coverage::cut_out,
         is_in_gbuffer});
    if (shown.has_opaque_pass() && opacity == full_weight) {
        jobs_.push_back(jobs_.back());
        jobs_.back().draw_state.coverage = Coverage::cut_out;
    }
    batches_[batches_in_use_ - 1].end_job = jobs_.size();
    room_in_batch_ -=
        std::min(room_in_batch_, cost_of_a_job + (part != nullptr ? part->triangles.size() : 0));
}

void ObjectList::add_jobs(DrawInstance& instance) {
    const World& world = scene_->world;
    const ObjectCell& cell = instance.first();
    if (cell.of.object == ObjectId::none) {
        const SideDetail& detail = world.detail(cell.of.grate);
        return add_job(instance, nullptr, detail.grate.material, detail.light);
    }
    const Object& object = scene_->objects()[cell.of.object];
    if (object.is_sprite()) {
        return add_job(
            instance, nullptr,
            picture_of(world.level().sprite_of(object), cell.to_eye, world.clip_time_of(object)),
            0);
    }
    const Model& model = world.level().model_of(object);
    room_in_batch_ = model.masks.empty() ? room_in_batch_ : 0;
    for (const MeshPart& part : model.parts) {
        add_job(instance, &part, object.material.value_or(part.material), 0);
        room_in_batch_ = model.masks.empty() ? room_in_batch_ : triangles_in_a_batch;
    }
    if (!model.masks.empty()) {
        batches_[batches_in_use_ - 1].masks = count_of(model.masks);
        batches_[batches_in_use_ - 1].has_caps = model.has_caps;
        room_in_batch_ = 0;
    }
}

void ObjectList::plan(bool wants_views) {
    merge_cells();
    find_instances();
    drop_far_repeats();
    place_instances();
    has_views_ = wants_views || std::ranges::any_of(cells_, &ObjectCell::is_forked);
    if (has_views_) {
        views_.number();
    }
    jobs_.clear();
    batches_in_use_ = 0;
    room_in_batch_ = 0;
    for (DrawInstance& instance : instances_) {
        if (scene_->mode != RenderMode::outline) {
            add_jobs(instance);
        }
    }
    const std::optional<FogBlend> water_fog = water_fog_of(*scene_);
    for (DrawJob& job : jobs_) {
        const DrawInstance& instance = *job.instance;
        job.draw_state.fog = job.draw_state.is_blank ? FogBlend{} : job.draw_state.fog;
        if (water_fog && instance.is_underwater &&
            job.draw_state.coverage == Coverage::translucent) {
            job.draw_state.fog = *water_fog;
        }
        if (job.draw_state.coverage == Coverage::translucent && !job.glows && !job.is_in_gbuffer &&
            scene_->lights(instance.lit_by)) {
            job.draw_state.light = with_lamps(job.draw_state.light, *scene_, instance);
        }
    }
}

void ObjectList::set_up(int index, int worker) {
    Batch& batch = batches_[slot(index)];
    batch.primitives.clear();
    batch.translucent = 0;
    batch.normals.clear();
    batch.grids.clear();
    batch.varyings.clear();
    const Geometry geometry(*scene_, lens_, batch, cache_->scene(), cache_->worker(worker));
    for (std::size_t i = batch.first_job; i < batch.end_job; ++i) {
        DrawJob& job = jobs_[i];
        const std::size_t before = batch.primitives.size();
        geometry.add(job, static_cast<std::int32_t>(i), pose_of(*job.instance));
        const std::span<const Primitive> added = std::span(batch.primitives).subspan(before);
        batch.translucent += job.draw_state.coverage == Coverage::translucent ? added.size() : 0;
        for (const Primitive& primitive : added.first(job.is_deferred ? added.size() : 0)) {
            job.across = job.across.with(primitive.across);
            job.down = job.down.with(primitive.down);
        }
    }
    batch.sort_into_bins(lens_.width, lens_.height);
}

void ObjectList::measure_instances() {
    deferred_.assign(slot((lens_.height + band_rows - 1) / band_rows), {});
    for (const DrawJob& job : jobs_) {
        DrawInstance& instance = instances_[slot(job.instance - instances_.data())];
        instance.is_deferred = instance.is_deferred || job.down.from < job.down.to;
        instance.across = instance.across.with(job.across);
        instance.down = instance.down.with(job.down);
    }
    for (const DrawInstance& instance : instances_) {
        for (int bin = instance.down.from / band_rows; bin * band_rows < instance.down.to; ++bin) {
            deferred_[slot(bin)] = deferred_[slot(bin)].with(instance.across);
        }
    }
}

PixelRun ObjectList::extent_in(int bin) const {
    PixelRun extent;
    for (const Batch& batch : batches()) {
        extent = extent.with(batch.extent_in(bin));
    }
    return extent;
}

ObjectStatistics ObjectList::statistics() const {
    ObjectStatistics counts{count_of(instances_)};
    for (const Batch& batch : batches()) {
        counts.triangles += batch.triangles;
        counts.masks += batch.masks;
    }
    return counts;
}

} // namespace lintel
