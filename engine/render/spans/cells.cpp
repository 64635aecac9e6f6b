// Collects the cells in which objects, grates and particles may show. Objects are culled by the
// corners of their bounding boxes in plan; heights are left to the depth buffer.
#include "render/spans/cells.hpp"

#include "asset/noise.hpp"
#include "core/hash.hpp"
#include "visibility/cutaway.hpp"

#include <bit>

namespace lintel {
namespace {

/// An object under this many pixels across is not drawn.
constexpr double least_pixels = 1;

/// The range of the corners' signed distances from the clip plane.
Range room_of(const CellClipPlane& cut, const std::array<Vec2, 4>& corners) {
    const auto [least, most] = std::minmax({cut.room_at(corners[0]), cut.room_at(corners[1]),
                                            cut.room_at(corners[2]), cut.room_at(corners[3])});
    return {least, most};
}

/// The slopes of what lies ahead of the eye, in a convex shape with these corners.
Range slopes_of(const std::array<Vec2, 4>& corners) {
    Range slopes{1e30, -1e30};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % corners.size()];
        if (a.x > 0) {
            slopes = {std::min(slopes.low, -a.y / a.x), std::max(slopes.high, -a.y / a.x)};
        }
        if ((a.x > 0) != (b.x > 0)) {
            const double beside = lerp(a, b, a.x / (a.x - b.x)).y;
            slopes = {beside >= 0 ? -1e30 : slopes.low, beside <= 0 ? 1e30 : slopes.high};
        }
    }
    return slopes;
}

/// Deep in a wrapped room, many chains of portals lead to each image of an object. They are given
/// one `portal_path`, so that it is set up once. A forked view keeps its own, for the stencil.
std::uint64_t shared_portal_path(const Beam& beam, const Transform& to_eye) {
    return beam.is_forked ? beam.portal_path : hash_of(to_eye);
}

} // namespace

double opacity_of(const Object& object, const Transform& to_eye, double surface) {

    const Vec3 eye = object.role > ObjectRole::door ? inverse(to_eye).offset : Vec3{};
    // In an endless pit its other images are straight over it and under it.
    constexpr double tallest_eye = 64;
    const bool is_own = !to_eye.flips_y && !to_eye.flips_z && length(eye.xy()) < 1 &&
                        (surface > 0 || (eye.z > -1 && eye.z < tallest_eye));
    if (surface > 0) {
        // A swimmer's own head would fill the picture.
        const double own =
            object.role == ObjectRole::viewer && is_own ? smoothstep(14, 22, surface) : 1;
        return object.role == ObjectRole::held ? 0 : own;
    }
    switch (object.role) {
    case ObjectRole::viewer:
        return is_own ? 0 : 1;
    case ObjectRole::held:
        return is_own ? 1 : 0;
    case ObjectRole::watched:
        return smoothstep(16, 44, length(eye - Vec3{0, 0, std::clamp(eye.z, 0.0, 46.0)}));
    case ObjectRole::thing:
    case ObjectRole::slab:
    case ObjectRole::door:
        break;
    }
    return 1;
}

void CellFinder::start(const Scene& scene, const Fan& fan, int portal_limit, bool shares_images) {
    portal_limit_ = portal_limit;
    shares_images_ = shares_images;
    scene_ = &scene;
    fan_ = &fan;
    cells_.clear();
    air_.clear();
    views_.clear();
}

CellClipPlane CellFinder::before(Segment seen) const {
    const CellClipPlane cut = CellClipPlane::left_of({upright(seen.a), upright(seen.b)});
    return cut.offset > 0 ? cut : cut.opposite();
}

std::optional<CellClipPlane> CellFinder::entry_of(const Beam& beam) const {
    if (beam.entry == SideIndex::none || beam.is_from_outside) {
        return std::nullopt;
    }
    const Side& entry = scene_->world.side(beam.entry);
    return before(beam.portal_segment.value_or(
                      Segment{beam.eye.point_back(entry.a), beam.eye.point_back(entry.b)}))
        .opposite();
}

bool CellFinder::cut_by_flats(const Beam& beam, const Bounds& bounds, ObjectCell& cell) const {
    for (const FlatSide which : both_flats) {
        // Every storey has the same planes, so that their cells merge and nothing is drawn twice.
        const Sector& storey = scene_->world.sector(beam.sector);
        const Flat& flat =
            scene_->world.sector(which == FlatSide::floor ? storey.home : storey.top).flat(which);
        const Vec3 eye = beam.eye.offset;
        const bool is_beyond = (eye.z - flat.height.at(eye.xy())) * facing_of(which) < 0;
        if (flat.portal == PortalIndex::none || !(flat.is_open() || is_beyond)) {
            continue;
        }
        const Plane seen = plane_back(upright_eye(beam, *fan_), flat.height);
        const Linear inside = Linear{with_z(-seen.slope, 1), -seen.at_origin} *
                              (beam.eye.flips_z ? -facing_of(which) : facing_of(which));
        const Range room = linear_back(affine_of(cell.to_eye), inside).within(bounds);
        if (room.high < 0) {
            return false;
        }
        cell.flats[slot(which)] = room.low < 0 ? inside : Linear{};
    }
    return true;
}

void CellFinder::consider(const Beam& beam, const Transform& to_eye, const SectorLink& link,
                          const Window& window) {
    const Object& object = scene_->objects()[link.object];
    const Transform frame = then(link.frame, to_eye);
    if (opacity_of(object, frame, beam.eye_depth) == 0 ||
        (!scene_->shows_things && !object.is_fixture())) {
        return;
    }
    const Bounds bounds = scene_->level().bounds_of(object);
    if (scene_->cutaway != nullptr && object.role == ObjectRole::slab &&
        scene_->viewpoint.eye.position.z + frame.point(bounds.low).z * scene_->viewpoint.size >
            scene_->cutaway->focus_z()) {
        return; // It is hidden as a ceiling is.
    }
    if (beam.eye_depth > 0 && frame.point(bounds.high).z <= beam.eye_depth) {
        return;
    }
    std::array<Vec2, 4> corners = bounds.corners();
    for (Vec2& corner : corners) {
        // A sprite faces the eye. It is given a little depth, to keep it off the planes that it is
        // in.
        corner = object.is_sprite()
                     ? frame.offset.xy() + Vec2{corner.x / 1024, corner.y} * frame.scale
                     : frame.point(corner);
    }
    const Range slopes = slopes_of(
        {upright(corners[0]), upright(corners[1]), upright(corners[2]), upright(corners[3])});
    if (slopes.low > slopes.high) {
        return;
    }
    const int first = std::max(fan_->column_from(slopes.low) - 1, 0);
    const int end = std::min(fan_->column_from(slopes.high) + 1, fan_->columns());
    const Vec3 size = (bounds.high - bounds.low) * frame.scale;
    const double focal = fan_->projection.focal;
    if (end <= window.first_column || first >= window.first_column + window.count ||
        dot(size, size) * focal * focal <
            dot(frame.offset, frame.offset) * least_pixels * least_pixels) {
        return;
    }
    ObjectCell cell{{link.object, SideIndex::none, link.clipped_part,
                     shares_images_ ? shared_portal_path(beam, frame) : beam.portal_path},
                    frame,
                    beam.portals,
                    fan_->backward,
                    beam.is_forked,
                    first,
                    end,
                    first,
                    end};
    cell.surface = beam.eye_depth;
    cell.is_distant = beam.is_distant;
    if (scene_->world.has_open_flats() && !cut_by_flats(beam, bounds, cell)) {
        return;
    }
    if (const std::optional<CellClipPlane> cut = entry_of(beam)) {
        const Range room = room_of(*cut, corners);
        if (room.high < 0) {
            return;
        }
        cell.entry = room.low > 0 ? std::nullopt : cut;
    }
    candidates_.push_back({cell, corners});
}

void CellFinder::enter(const Beam& beam, const Window& window) {
    if (beam.starts_view || beam.eye_depth > 0) {
        views_.push_back({beam.last_portal_path, beam.portal_path});
    }
    candidates_.clear();
    const SceneObjects objects = scene_->objects();
    if (objects.count_in(beam.sector) > 0 && beam.portals <= portal_limit_) {
        const Transform to_eye = inverse(upright_eye(beam, *fan_));
        objects.for_each_link_in(
            beam.sector, [&](const SectorLink& link) { consider(beam, to_eye, link, window); });
    }
}

void CellFinder::reach(const Beam& beam, SideIndex index, int first, int end) {
    if (beam.portals > portal_limit_) {
        return;
    }
    const Side& side = scene_->world.side(index);
    scene_->world.for_each_tier(side, [&](const Side& tier) {
        if (!tier.has_grate) {
            return;
        }
        cells_.push_back({{ObjectId::none, scene_->world.index_of(tier), 0, beam.portal_path},
                          inverse(upright_eye(beam, *fan_)),
                          beam.portals,
                          fan_->backward,
                          beam.is_forked,
                          first,
                          end,
                          0,
                          fan_->columns(),
                          {},
                          {},
                          beam.eye_depth,
                          {},
                          beam.is_distant});
    });
    const bool has_air = scene_->shows_things && scene_->mode == RenderMode::color &&
                         scene_->world.particles().has_any_in(beam.sector);
    if (candidates_.empty() && !has_air) {
        return;
    }
    const CellClipPlane exit = before({beam.eye.point_back(side.a), beam.eye.point_back(side.b)});
    if (has_air) {
        air_.push_back({beam.sector,
                        beam.portal_path,
                        inverse(upright_eye(beam, *fan_)),
                        beam.portals,
                        fan_->backward,
                        {fan_->borders[slot(first)], fan_->borders[slot(end)]},
                        entry_of(beam).value_or(ParticleCell{}.entry),
                        exit,
                        beam.eye_depth,
                        beam.is_forked});
    }
    for (const Candidate& candidate : candidates_) {
        if (candidate.cell.end_column <= first || candidate.cell.first_column >= end) {
            continue;
        }
        if (const Range room = room_of(exit, candidate.corners); room.high >= 0) {
            ObjectCell& cell = cells_.emplace_back(candidate.cell);
            cell.first_column = std::max(cell.first_column, first);
            cell.end_column = std::min(cell.end_column, end);
            cell.exit = room.low > 0 ? std::nullopt : std::optional(exit);
        }
    }
}

} // namespace lintel
