// Builds a shadow caster's occluder triangles. A door's leaves are clipped to its mask, so hidden
// parts cast no shadow. Nor do emissive or see-through parts.
#include "light/occluder.hpp"

#include "asset/shaders/displace.hpp"
#include "core/angle.hpp"

#include <numeric>

namespace lintel {
namespace {

void set_billboard(ShadowCause& cause, const Billboard& billboard, const Transform& to_own) {
    for (int i = 0; i < 4; ++i) {
        cause.billboard[slot(i)] = to_own.point(billboard.corner(i));
        cause.billboard_uv[slot(i)] = billboard.uv(i);
    }
}

Linear room_left_of(Segment line) {
    return Linear::through(with_z(line.a, 0), with_z(left_of(line.b - line.a), 0));
}

/// For one edge of an outline in x and z.
Linear room_inside(std::span<const Vec2> outline, std::size_t edge) {
    const Vec2 inward = left_of(outline[(edge + 1) % outline.size()] - outline[edge]);
    return Linear::through({outline[edge].x, 0, outline[edge].y}, {inward.x, 0, inward.y});
}

} // namespace

void ShadowCause::set(const LightScene& scene, const LightEmitter& emitter, const Caster& caster) {
    constexpr double default_throw = 96;
    constexpr double fraction_of_lamp = 0.4;
    const World& world = *scene.world;
    const SceneObjects objects = scene.objects;
    const Materials& materials = *scene.materials;
    technique = scene.technique;
    const Transform from_light = inverse(caster.to_light);
    is_parallel = emitter.kind == LightKind::sun;
    light = is_parallel ? normalized(from_light.vector(emitter.aim())) : from_light.offset;
    softness = emitter.size * from_light.scale * (is_parallel ? default_throw : fraction_of_lamp);
    texels = materials.texels().data();
    if (caster.clipped_part >= 0) {
        clipped_part = objects.clipped_part_of(caster.object, caster.clipped_part);
    } else {
        clipped_part.within = {};
        clipped_part.without.clear();
    }
    const Object* const object =
        caster.object == ObjectId::none ? nullptr : &objects[caster.object];
    const LevelData& level = world.level();
    model = object != nullptr && !object->is_sprite() ? level.models[slot(object->model)] : nullptr;
    posture = model ? world.posture_of(*object) : Posture{};
    local_transform = model ? object->local_transform : std::nullopt;
    material = object != nullptr ? object->material : std::nullopt;
    seconds =
        object != nullptr && object->is_displaced ? std::optional(world.seconds()) : std::nullopt;
    billboard = {};
    billboard_uv = {};
    picture = {};
    doorway = nullptr;
    if (object == nullptr) {
        set_billboard(*this, opening_caster_billboard(world, caster.side, caster.kind), {});
        if (caster.kind == OpeningCaster::grate) {
            picture = world.detail(caster.side).grate.material;
        } else {
            doorway = world.door_definition(world.doorway_in(world.side(caster.side))->door).shape;
        }
    } else if (object->is_sprite()) {
        // A sprite turns to face the light, as it does the camera.
        const Vec2 heading = is_parallel ? light.xy() : -light.xy();
        const Vec2 ahead = length(heading) > 1e-6 ? normalized(heading) : Vec2{-1, 0};
        const Transform eye{ahead, 1, with_z(-ahead, 0)};
        picture = picture_of(level.sprite_of(*object), inverse(eye), world.clip_time_of(*object));
        set_billboard(
            *this,
            billboard_of_sprite(materials[picture].size, materials[picture].drop, inverse(eye)),
            eye);
    }
}

Occluder::Polygon Occluder::Polygon::kept(const Linear& room) const {
    Polygon result;
    for (std::size_t i = 0; i < count && result.count + 2 <= corners.size(); ++i) {
        const Corner& here = corners[i];
        const Corner& next = corners[(i + 1) % count];
        const bool is_inside = room.at(here.at) >= 0;
        if (is_inside) {
            result.corners[result.count++] = here;
        }
        if (is_inside != (room.at(next.at) >= 0)) {
            // Always interpolate from the inside corner, so that two triangles agree on a shared
            // edge.
            const Corner& in = is_inside ? here : next;
            const Corner& out = is_inside ? next : here;
            const double t = room.at(in.at) / (room.at(in.at) - room.at(out.at));
            result.corners[result.count++] = {in.at + (out.at - in.at) * t, lerp(in.uv, out.uv, t)};
        }
    }
    return result;
}

// NOLINTNEXTLINE(misc-no-recursion)
void Occluder::add_outside(const Polygon& polygon, std::span<const Region> regions) {
    if (regions.empty()) {
        for (std::size_t i = 2; i < polygon.count; ++i) {
            triangles.push_back(
                {{polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]}, cut_out_});
        }
        return;
    }
    Polygon rest = polygon;
    for (int i = 0; i < regions.front().count && rest.count > 0; ++i) {
        const Linear room = room_left_of(regions.front().lines[slot(i)]);
        add_outside(rest.kept(room * -1), regions.subspan(1));
        rest = rest.kept(room);
    }
}

void Occluder::add_clipped(Polygon polygon) {
    const Region& within = cause_->clipped_part.within;
    for (const Segment line : std::span(within.lines).first(slot(within.count))) {
        polygon = polygon.kept(room_left_of(line));
    }
    add_outside(polygon, cause_->clipped_part.without);
}

// NOLINTNEXTLINE(misc-no-recursion)
void Occluder::add_masked(const Polygon& polygon, const Outline& mask, std::size_t first_edge) {
    const std::span<const Corner> corners = std::span(polygon.corners).first(polygon.count);
    for (std::size_t i = first_edge; i < mask.size(); ++i) {
        const Linear room = room_inside(mask, i);
        const std::size_t inside = slot(std::ranges::count_if(
            corners, [&](const Corner& corner) { return room.at(corner.at) >= 0; }));
        if (inside == 0) {
            return;
        }
        if (inside < polygon.count) {
            // A round frame adds a corner with every edge, so a large polygon is split in two.
            constexpr std::size_t most_corners = 6;
            Polygon cut = polygon.kept(room);
            if (cut.count > most_corners) {
                const Polygon ear{
                    {cut.corners[0], cut.corners[cut.count - 2], cut.corners[cut.count - 1]}, 3};
                add_masked(ear, mask, i + 1);
                --cut.count;
            }
            return add_masked(cut, mask, i + 1);
        }
    }
    add_clipped(polygon);
}

void Occluder::add(Triangle triangle, bool is_two_sided, bool is_masked) {
    auto& [a, b, c] = triangle.corners;
    const Vec3 ray = cause_->is_parallel ? cause_->light : a.at - cause_->light;
    const double facing = -dot(cross(b.at - a.at, c.at - a.at), ray);
    if (facing == 0 || (facing < 0 && !is_two_sided)) {
        return;
    }
    if (facing < 0) {
        std::swap(b, c);
    }
    if (is_masked) {
        for (const Outline& mask : cause_->model->masks) {
            add_masked({{a, b, c}, 3}, mask, 0);
        }
    } else if (cause_->clipped_part.is_cut()) {
        add_clipped({{a, b, c}, 3});
    } else {
        triangles.push_back(triangle);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
void Occluder::add_round(const Polygon& polygon, std::span<const Outline> holes) {
    if (holes.empty()) {
        for (std::size_t i = 2; i < polygon.count; ++i) {
            add({{polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]}}, true, false);
        }
        return;
    }
    // The hole is convex, so each edge has what lies beyond it, as seen from the middle.
    const Outline& hole = holes.front();
    const Vec2 middle = std::accumulate(hole.begin(), hole.end(), Vec2{}) / count_of(hole);
    for (std::size_t i = 0; i < hole.size() && polygon.count > 0; ++i) {
        const std::array wedge{middle, hole[i], hole[(i + 1) % hole.size()]};
        add_round(polygon.kept(room_inside(wedge, 0))
                      .kept(room_inside(wedge, 2))
                      .kept(room_inside(wedge, 1) * -1),
                  holes.subspan(1));
    }
}

void Occluder::add_part(const MeshPart& part, const Material& material) {
    cut_out_ = material.coverage != Coverage::solid ? &material : nullptr;
    const bool mirrors = matrix_of(part, 0, pose_).mirrors();
    pose_part(part, {*cause_->model, part, cause_->posture}, pose_, material.displacement(),
              cause_->seconds.value_or(0), posed_);
    const bool is_masked = part.role == PartRole::masked;
    for (const MeshTriangle& triangle : part.triangles) {
        const auto corner = [&](std::size_t i) {
            const std::size_t vertex = triangle.corners[mirrors ? 2 - i : i];
            return Corner{posed_[vertex],
                          {part.vertices[vertex].uv[0], part.vertices[vertex].uv[1]}};
        };
        // Light can come into a leaf where the mask has cut it open.
        add({{corner(0), corner(1), corner(2)}, cut_out_}, part.is_two_sided || is_masked,
            is_masked);
    }
}

void Occluder::build(const ShadowCause& cause, const Materials& materials) {
    cause_ = &cause;
    triangles.clear();
    if (cause.is_omitted) {
        return;
    }
    if (cause.model) {
        pose_.clear();
        cause.model->pose(cause.posture, pose_);
        for (Affine& joint : pose_) {
            joint = cause.local_transform ? then(joint, *cause.local_transform) : joint;
        }
        for (const MeshPart& part : cause.model->parts) {
            const Material& material = materials[cause.material.value_or(part.material)];
            if (!part.glows && material.casts_shadows() &&
                (part.role == PartRole::plain || part.role == PartRole::masked)) {
                add_part(part, material);
            }
        }
        return;
    }
    const auto corner = [&](std::size_t i) {
        return Corner{cause.billboard[i], cause.billboard_uv[i]};
    };
    if (cause.doorway) {
        cut_out_ = nullptr;
        return add_round({{corner(0), corner(1), corner(2), corner(3)}, 4},
                         cause.doorway->convex_pieces());
    }
    const Material& picture = materials[cause.picture];
    if (picture.casts_shadows() && cause.billboard[2].z > cause.billboard[0].z) {
        cut_out_ = picture.coverage != Coverage::solid ? &picture : nullptr;
        add({{corner(0), corner(1), corner(2)}, cut_out_}, true, false);
        add({{corner(0), corner(2), corner(3)}, cut_out_}, true, false);
    }
}

} // namespace lintel
