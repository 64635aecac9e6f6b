// Tests visibility and picks objects in the 3D view's last frame. A point is visible if it lies in
// a sector that its pixel's ray crosses, and nothing is nearer.
#include "views/sight.hpp"

#include "asset/draw.hpp"
#include "asset/shaders/displace.hpp"
#include "render/objects/object_list.hpp"
#include "world/locate.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

const World* world_of(const Analysis* analysis) {
    return analysis != nullptr && analysis->world ? &*analysis->world : nullptr;
}

/// In the viewer's units.
constexpr double furthest_icon = 2048;

/// The depth at which a ray from the eye hits the object, if it does.
std::optional<double> depth_of(const LevelData& level, const Object& object,
                               const Transform& to_eye, Vec3 ray) {
    const Bounds bounds = level.bounds_of(object);
    if (object.is_sprite()) {
        const double depth = to_eye.offset.x / ray.x;
        const Vec3 own = (ray * depth - to_eye.offset) * (1 / to_eye.scale);
        const bool is_on_it =
            depth > 0 && std::abs(own.y) < bounds.high.y && own.z > 0 && own.z < bounds.high.z;
        return is_on_it ? std::optional(depth) : std::nullopt;
    }
    const Vec3 from = inverse(to_eye).offset;
    const Vec3 along = to_eye.vector_back(ray);
    const Vec3 to_middle = (bounds.low + bounds.high) * 0.5 - from;
    std::optional<double> nearest;
    if (2 * length(cross(to_middle, normalized(along))) > length(bounds.high - bounds.low)) {
        return nearest;
    }
    std::vector<Affine> pose;
    std::vector<Vec3> points;
    const Model& model = level.model_of(object);
    model.pose({level.clip_of(object)}, pose);
    for (const MeshPart& part : model.parts) {
        pose_part(part, {model, part, {level.clip_of(object)}}, pose, nullptr, 0, points);
        for (const auto& [corners, density] : part.triangles) {
            const std::optional<double> depth =
                ray_meets(from, along, points[corners[0]], points[corners[1]], points[corners[2]]);
            nearest = depth && (!nearest || *depth < *nearest) ? depth : nearest;
        }
    }
    return nearest;
}

} // namespace

std::optional<double> ray_meets(Vec3 from, Vec3 ray, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 across = cross(ray, c - a);
    const double per_volume = 1 / dot(b - a, across);
    const double toward_b = dot(from - a, across) * per_volume;
    if (!(toward_b >= 0 && toward_b <= 1)) {
        return std::nullopt;
    }
    const Vec3 up = cross(from - a, b - a);
    const double toward_c = dot(ray, up) * per_volume;
    const double distance = dot(c - a, up) * per_volume;
    return toward_c >= 0 && toward_b + toward_c <= 1 && distance > 0 ? std::optional(distance)
                                                                     : std::nullopt;
}

std::optional<ObjectPose> object_pose(const Analysis& analysis, ObjectRef ref) {
    const Plan& plan = *analysis.plan;
    const std::optional<Placement3d> placement_3d =
        ref.index < ref.kind->count(plan.map()) ? ref.kind->placement_3d(plan.map(), ref.index)
                                                : std::nullopt;
    if (!placement_3d || !analysis.world) {
        return std::nullopt;
    }
    const Placement placement = ref.kind->placement(plan.map(), ref.index);
    const SectorIndex home = sector_under(plan.topology(), placement);
    const SectorIndex sector =
        home == SectorIndex::none ? home : analysis.world->find(plan.sector(home).id);
    if (sector == SectorIndex::none) {
        return std::nullopt;
    }
    const Clearance room = clearance_at(
        *analysis.world, storey_at(*analysis.world, sector, placement.at, placement_3d->z),
        placement.at);
    const Object* const object = analysis.object_of(ref);
    const double default_z = object != nullptr
                                 ? object->place.position.z
                                 : room.floor + room.height() * ref.kind->default_height_fraction();
    return ObjectPose{plan.sector(home).id,
                      with_z(placement.at, placement_3d->z.value_or(default_z)),
                      {placement.yaw, placement_3d->pitch, placement_3d->roll}};
}

void Sight::clear() {
    ++frame_number_;
    analysis_.reset();
    visits_.clear();
    spans_.clear();
    showings_.clear();
}

void Sight::start(AnalysisPtr analysis, const Lens& lens, FrameObserver& other) {
    clear();
    analysis_ = std::move(analysis);
    other_ = &other;
    projector_ = Projector(lens);
    depths_.resize(slot(lens.width) * slot(lens.height));
}

void Sight::entered(const Fan& fan, const Beam& beam, const Window& window) {
    visits_.push_back({beam.sector, beam.portal_path, inverse(upright_eye(beam, fan)),
                       KeptWindow(fan, window, spans_)});
}

void Sight::placed(const ObjectList& objects) {
    for (const DrawInstance& instance : objects.instances()) {
        const ObjectCell& cell = instance.first();
        showings_.push_back({cell.of.object, cell.of.portal_path, cell.to_eye});
    }
}

std::optional<Vec3> Sight::point_at(Vec2 pixel) const {
    if (!analysis_ || !projector_.holds(pixel)) {
        return std::nullopt;
    }
    const float depth = depths_[slot(pixel.y) * slot(projector_.lens().width) + slot(pixel.x)];
    return std::isfinite(depth) ? std::optional(projector_.ray_through(pixel) * depth)
                                : std::nullopt;
}

bool Sight::shows(const Visit& visit, Vec3 point) const {
    const std::optional<Spot> spot = projector_.spot_of(point);
    return spot && projector_.holds(spot->at) &&
           visit.window.holds(spot->at, projector_.lens().height, spans_) &&
           is_clear(static_cast<int>(spot->at.x), static_cast<int>(spot->at.y),
                    static_cast<float>(spot->inverse_depth));
}

std::vector<Transform> Sight::frames_of(ObjectRef ref) const {
    std::vector<Transform> frames;
    const World* const world = world_of(analysis_.get());
    if (world == nullptr) {
        return frames;
    }
    const std::optional<ObjectPose> pose = object_pose(*analysis_, ref);
    if (!pose) {
        return frames;
    }
    const SectorIndex home = world->find(pose->sector);
    for (const Visit& visit : visits_) {
        if (world->home_of(visit.sector) == home) {
            frames.push_back(visit.to_eye);
        }
    }
    const Object* const object = analysis_->object_of(ref);
    for (const Showing& showing : showings_) {
        if (object != nullptr && showing.object == analysis_->things[ref.index]) {
            frames.push_back(then(inverse(object->frame()), showing.to_eye));
        }
    }
    return frames;
}

std::vector<ObjectImage> Sight::icons() const {
    std::vector<ObjectImage> icons;
    const World* const world = world_of(analysis_.get());
    if (world == nullptr) {
        return icons;
    }
    std::multimap<SectorIndex, ObjectImage> by_sector;
    for (const ObjectRef ref : objects_in(analysis_->plan->map())) {
        if (const std::optional<ObjectPose> pose = analysis_->object_of(ref) == nullptr
                                                       ? object_pose(*analysis_, ref)
                                                       : std::nullopt) {
            by_sector.emplace(
                storey_at(*world, world->find(pose->sector), pose->at.xy(), pose->at.z),
                ObjectImage{ref, pose->at});
        }
    }
    for (const Visit& visit : visits_) {
        for (auto [entry, end] = by_sector.equal_range(visit.sector); entry != end; ++entry) {
            // The icon is moved toward the eye, out of its bulb or its wall.
            const Vec3 point = visit.to_eye.point(entry->second.point);
            const double distance = length(point);
            if (distance < furthest_icon && distance > 16 &&
                shows(visit, point * (1 - 12 / distance))) {
                icons.push_back({entry->second.ref, point});
            }
        }
    }
    return icons;
}

std::optional<ObjectImage> Sight::thing_at(Vec2 pixel) const {
    std::optional<ObjectImage> nearest;
    const Vec3 ray = projector_.ray_through(pixel);
    for (const Showing& showing : showings_) {
        const std::vector<ObjectId>& things = analysis_->things;
        const ObjectRef ref{&thing_kind(),
                            slot(std::ranges::find(things, showing.object) - things.begin())};
        const Object* const object = analysis_->object_of(ref);
        const std::optional<Vec3> point =
            object != nullptr ? point_on(showing, *object, ray) : std::nullopt;
        if (point && (!nearest || length(*point) < length(nearest->point))) {
            nearest = {ref, *point};
        }
    }
    return nearest;
}

std::optional<Vec3> Sight::point_on(const Showing& showing, const Object& object, Vec3 ray) const {
    const std::optional<double> depth = depth_of(analysis_->level(), object, showing.to_eye, ray);
    const Vec3 point = ray * depth.value_or(0);
    const auto has_it = [&](const Visit& visit) {
        return visit.portal_path == showing.portal_path && shows(visit, point) &&
               analysis_->world &&
               contains(*analysis_->world, visit.sector, visit.to_eye.point_back(point.xy()));
    };
    return depth && std::ranges::any_of(visits_, has_it) ? std::optional(point) : std::nullopt;
}

void Sight::for_each_slab_shown(
    FunctionRef<void(const Showing&, const World&, SlabIndex, SurfaceRef)> visit) const {
    const World* const world = world_of(analysis_.get());
    if (world == nullptr) {
        return;
    }
    const std::vector<SlabDefinition>& slabs = world->level().slabs;
    for (const Showing& showing : showings_) {
        const auto found = std::ranges::find(slabs, showing.object, &SlabDefinition::object);
        if (showing.object != ObjectId::none && found != slabs.end()) {
            const SlabIndex slab{static_cast<int>(found - slabs.begin())};
            visit(showing, *world, slab,
                  {world->sector(found->sector).id,
                   Part::middle,
                   {},
                   analysis_->slab_numbers[slot(slab)]});
        }
    }
}

std::optional<SurfaceRef> Sight::slab_at(Vec2 pixel) const {
    std::optional<SurfaceRef> nearest;
    double least = all_heights.high;
    for_each_slab_shown([&](const Showing& showing, const World& world, SlabIndex index,
                            SurfaceRef surface) {
        const Object& object = world.object(showing.object);
        const std::optional<Vec3> point = point_on(showing, object, projector_.ray_through(pixel));
        if (!point || length(*point) >= least) {
            return;
        }
        least = length(*point);
        const Transform to_sector = then(inverse(showing.to_eye), object.frame());
        const Vec3 hit = to_sector.point(*point);
        const Slab& slab = world.slab(index);
        const bool is_from_above = to_sector.offset.z > slab.top.height.at(to_sector.offset.xy());
        if (std::abs((is_from_above ? slab.top : slab.bottom).height.at(hit.xy()) - hit.z) <
            1.0 / 16) {
            surface.part = is_from_above ? Part::floor : Part::ceiling;
        }
        nearest = surface;
    });
    return nearest;
}

void Sight::outline_slabs(const Canvas& canvas, const Surfaces& surfaces, Pixel color) const {
    for_each_slab_shown(
        [&](const Showing& showing, const World& world, SlabIndex index, SurfaceRef edge) {
            const Transform to_eye =
                then(inverse(world.object(showing.object).frame()), showing.to_eye);
            for (const auto& [part, flat] : {std::pair(Part::floor, &world.slab(index).top),
                                             {Part::ceiling, &world.slab(index).bottom}}) {
                if (!surfaces.contains(edge) &&
                    !surfaces.contains({edge.sector, part, {}, edge.slab})) {
                    continue;
                }
                const auto corner = [&, face = flat](Vec2 p) {
                    return to_eye.point(with_z(p, face->height.at(p)));
                };
                for (const Side& side : world.sides_of(world.find(edge.sector))) {
                    if (const auto ends = projector_.clipped(corner(side.a), corner(side.b))) {
                        draw_line(canvas, {ends->front().at, ends->back().at}, 1.5, color);
                    }
                }
            }
        });
}

} // namespace lintel::edit
