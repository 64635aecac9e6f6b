// The vertex stage: poses, shades and projects meshes and billboards, and sets up their primitives.
// Matrices are composed in doubles, so floats suffice far from the origin.
#include "render/objects/geometry.hpp"

#include "asset/noise.hpp"
#include "asset/shaders/displace.hpp"
#include "core/angle.hpp"
#include "world/billboards.hpp"

namespace lintel {
namespace {

// Meshes are shaded as if lit from here: east, north and up, by their sector's own north.
constexpr Vec3 toward_light{-0.48, -0.36, 0.8};
constexpr float shade_edge_on = 0.8F;
constexpr float shade_gain = 0.26F;

Floats3 narrowed(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// One joint's transform to the camera, and the shading light's direction for its vertices.
struct JointTransform {
    std::array<Floats3, 4> columns;
    Floats3 toward_light; ///< In the vertices' own frame.

    JointTransform(const Affine& joint, const Affine& to_camera, Vec3 light) {
        const Affine whole = then(joint, to_camera);
        columns = {narrowed(whole.x), narrowed(whole.y), narrowed(whole.z), narrowed(whole.offset)};
        const Vec3 back{dot(joint.x, light), dot(joint.y, light), dot(joint.z, light)};
        toward_light = narrowed(back * (shade_gain / std::max(length(back), 1e-30)));
    }

    [[nodiscard]] float turned(std::size_t axis, const Floats3& v) const {
        return columns[0][axis] * v[0] + columns[1][axis] * v[1] + columns[2][axis] * v[2];
    }

    [[nodiscard]] float along(std::size_t axis, const Floats3& p) const {
        return turned(axis, p) + columns[3][axis];
    }
};

/// Whether the scale is non-uniform, so that normals do not transform as edges do.
bool stretches(const Affine& a) {
    const double square = dot(a.x, a.x);
    const double unevenness = std::abs(dot(a.y, a.y) - square) + std::abs(dot(a.z, a.z) - square) +
                              std::abs(dot(a.x, a.y)) + std::abs(dot(a.y, a.z)) +
                              std::abs(dot(a.z, a.x));
    return unevenness > square / 256;
}

double enlargement_of(const MeshPart& part, const Affine& joint) {
    if (!part.skin.empty() || !stretches(joint)) {
        return length(joint.z);
    }
    const Affine areas = cofactors_of(joint);
    return std::sqrt(std::max({length(areas.x), length(areas.y), length(areas.z)}));
}

/// A mask needs its far faces, and so do the caps of what it cuts.
Facing faces_of(const MeshPart& part, const Model& model) {
    const bool needs_backs =
        part.role != PartRole::plain && (part.role != PartRole::masked || model.has_caps);
    return part.is_two_sided || needs_backs ? Facing::both : Facing::front;
}

Floats3 unit_of(const Floats3& v) {
    const float gain = 1 / std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + 1e-30F);
    return {v[0] * gain, v[1] * gain, v[2] * gain};
}

/// Varyings are found from the whole triangle, in homogeneous coordinates, so they need no
/// clipping.
PrimitiveVaryings varyings_of(const MeshPart& part, const MeshTriangle& triangle,
                              std::span<const ClipVertex> corners) {
    const auto [a, b, c] = triangle.corners;
    const auto place = [&](std::size_t i) {
        return Vec3{corners[i].x, corners[i].y, corners[i].depth};
    };
    const Affine to_weights = inverse(Affine{place(a), place(b), place(c)});
    const auto gradient = [&](const auto& value_at) {
        const Vec3 values{value_at(triangle.corners[0]), value_at(triangle.corners[1]),
                          value_at(triangle.corners[2])};
        return Gradient{static_cast<float>(dot(to_weights.x, values)),
                        static_cast<float>(dot(to_weights.y, values)),
                        static_cast<float>(dot(to_weights.z, values))};
    };
    PrimitiveVaryings varyings;
    if (part.has_colors) {
        std::array<Gradient, 4>& color = varyings.color.emplace();
        for (std::size_t k = 0; k < color.size(); ++k) {
            color[k] = gradient([&](std::size_t i) { return part.extras[i].color[k]; });
        }
    }
    for (std::size_t k = 0; k < texture_slots; ++k) {
        const auto along = [&](float ClipVertex::* own, std::size_t axis) {
            return gradient([&](std::size_t i) {
                return corners[i].*own + part.extras[i].uv_offsets[k][axis] * texture_repeat;
            });
        };
        if (part.has_own_uvs[k]) {
            varyings.uvs[k] = {along(&ClipVertex::u, 0), along(&ClipVertex::v, 1)};
        }
    }
    return varyings;
}

/// As varyings_of().
PrimitiveGrid place_in_grid(const MeshTriangle& triangle, const LightGrid& grid,
                            std::span<const ClipVertex> corners) {
    const auto place = [&](std::size_t i) {
        const ClipVertex& corner = corners[triangle.corners[(grid.corner + i) % 3]];
        return Vec3{corner.x, corner.y, corner.depth};
    };
    const Vec3 origin = place(0);
    const Vec3 across = cross(place(2), origin);
    const Vec3 down = cross(origin, place(1));
    const double gain = 256 / dot(across, place(1));
    const auto gradient = [&](Vec3 weight, int samples) {
        const Floats3 terms = narrowed(weight * (gain * (samples - 1)));
        return Gradient{terms[0], terms[1], terms[2]};
    };
    return {grid, gradient(across, grid.width), gradient(down, grid.height)};
}

bool takes_lamps(const DrawJob& job) {
    return job.instance->has_lamps && !job.glows && job.role() != PartRole::mask_end &&
           job.draw_state.coverage != Coverage::translucent;
}

/// The back of a primitive is shaded by the opposite of its normals.
void shade_backs(std::span<Primitive> primitives) {
    for (Primitive& primitive : primitives) {
        if (const Gradient front = primitive.shade; primitive.faces_away) {
            primitive.shade = {-front.per_x, -front.per_y, 2 * shade_edge_on - front.centre};
        }
    }
}

float texels_across(const DrawState& draw_state) {
    const auto area =
        static_cast<float>(draw_state.mipmaps[0].width * draw_state.mipmaps[0].height);
    return area > 1 ? std::sqrt(area) : 0;
}

} // namespace

Affine camera_of(const Lens& lens) {
    const Vec2 tilt = direction_of(lens.pitch);
    return {{0, tilt.y * lens.focal_y, tilt.x},
            {-lens.focal_x, 0, 0},
            {0, -tilt.x * lens.focal_y, tilt.y}};
}

Geometry::Geometry(const Scene& scene, const Lens& lens, Batch& batch,
                   const LightScene& light_scene, LightWorker& worker)
    : scene_(scene), camera_(camera_of(lens)), setup_(lens.width, lens.height, 1 / lens.focal_x),
      batch_(batch), light_scene_(light_scene), worker_(worker),
      per_focal_{static_cast<float>(1 / lens.focal_x), static_cast<float>(1 / lens.focal_y)} {}

Floats3 Geometry::unit_normal(Floats3 seen) const {
    return unit_of({seen[0] * per_focal_[0], seen[1] * per_focal_[1], seen[2]});
}

void Geometry::project_vertices(const DrawJob& job, std::span<const Affine> pose, bool has_normals,
                                std::span<ClipVertex> corners) const {
    const MeshPart& part = *job.part;
    const Transform& to_eye = job.instance->first().to_eye;
    const Object& object = scene_.objects()[job.instance->first().of.object];
    const Affine to_camera = then(affine_of(to_eye), camera_);
    const Vec2 east =
        rotated(scene_.world.sector(object.place.sector).east, direction_of(-object.yaw));
    const Vec3 light = with_z(rotated(toward_light.xy(), east), toward_light.z);
    const Vec2 scroll = part.scroll * scene_.world.seconds();
    const Floats3 uv_shift = narrowed({fraction_of(scroll.x), fraction_of(scroll.y), 0});
    const bool is_shaded = !job.glows;
    const Model& model = scene_.level().model_of(object);
    const MorphedVertices morphed(
        model, part, part.extras.empty() ? Posture{} : scene_.world.posture_of(object));
    const std::span<const MeshVertex> vertices = morphed.all();
    std::optional<Displacer> displacer;
    if (job.displacement != nullptr) {
        displacer.emplace(vertices, *job.displacement, scene_.world.seconds());
    }

    const Affine first_joint = matrix_of(part, 0, pose);
    JointTransform placing(first_joint, to_camera, light);

    // A stretched part's normals are first brought into the model's frame.
    const bool is_stretched = part.skin.empty() && stretches(first_joint);
    const Affine for_normals = is_stretched ? cofactors_of(first_joint) : Affine{};
    const std::optional<JointTransform> unmoved =
        is_stretched ? std::optional(JointTransform({}, to_camera, light)) : std::nullopt;
    const JointTransform& turning = unmoved ? *unmoved : placing;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (!part.skin.empty() && i > 0 && part.skin[i] != part.skin[i - 1]) {
            placing = JointTransform(matrix_of(part, i, pose), to_camera, light);
        }
        MeshVertex from = displacer ? displacer->at(i) : vertices[i];
        if (is_stretched) {
            from.normal = unit_of(narrowed(for_normals.vector(vector_of(from.normal))));
        }
        const Floats3& lamp = turning.toward_light;
        const float facing =
            from.normal[0] * lamp[0] + from.normal[1] * lamp[1] + from.normal[2] * lamp[2];
        corners[i] = {placing.along(0, from.position),
                      placing.along(1, from.position),
                      placing.along(2, from.position),
                      (from.uv[0] + uv_shift[0]) * texture_repeat,
                      (from.uv[1] + uv_shift[1]) * texture_repeat,
                      is_shaded ? shade_edge_on + facing : 1};
        if (has_normals) {
            corners[i].normal =
                unit_normal({turning.turned(0, from.normal), turning.turned(1, from.normal),
                             turning.turned(2, from.normal)});
        }
        setup_.project(corners[i]);
    }
}

bool Geometry::add_grids(DrawJob& job, const ObjectLights& lights, std::span<const Affine> pose,
                         std::span<const ClipVertex> corners, std::size_t first) const {
    // The most samples that a part may have for its size on the screen, and at all.
    constexpr std::size_t few_samples = 8192;
    constexpr std::size_t most_samples = std::size_t{1} << 18U;
    PixelRun across;
    PixelRun down;
    for (const Primitive& primitive : std::span(batch_.primitives).subspan(first)) {
        across = across.with(primitive.across);
        down = down.with(primitive.down);
    }
    const std::size_t pixels = slot(across.to - across.from) * slot(down.to - down.from);
    const Transform to_object = inverse(job.instance->first().to_eye);
    const Object& object = scene_.objects()[job.instance->first().of.object];
    const Model& model = scene_.level().model_of(object);
    PartLight& part = job.instance->cached->part(slot(job.part - model.parts.data()));
    if (!part.light({model, *job.part, pose, scene_.world.posture_of(object), job.displacement,
                     scene_.world.seconds()},
                    lights, to_object.offset,
                    SampleSpacing::for_view(to_object.scale, 1 / per_focal_[0]),
                    std::min(few_samples + pixels / 2, most_samples), batch_.requests, worker_)) {
        return false;
    }
    job.grids = &part;
    if (job.has_highlights()) {
        job.to_camera = then(then(affine_of(job.instance->first().to_eye), camera_),
                             {{per_focal_[0], 0, 0}, {0, per_focal_[1], 0}});
    }
    batch_.grids.resize(first);
    for (const GridRequest& request : batch_.requests) {
        batch_.grids.push_back(
            place_in_grid(job.part->triangles[request.triangle], request.grid, corners));
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion)
void Geometry::add_part(DrawJob& job, std::int32_t number, std::span<const Affine> pose) const {
    std::vector<Primitive>& primitives = batch_.primitives;
    const MeshPart& part = *job.part;
    const Transform& to_eye = job.instance->first().to_eye;
    const Object& object = scene_.objects()[job.instance->first().of.object];
    const Model& model = scene_.level().model_of(object);

    const ObjectLights* lights = nullptr;
    if (!job.is_deferred && takes_lamps(job)) {
        lights = job.instance->cached->lights(light_scene_, worker_);
        job.is_deferred = lights == nullptr;
        lights = lights != nullptr && !lights->images.empty() ? lights : nullptr;
    }

    // Not zeroed: only those that the part has are written and read.
    union Corners {
        Corners() {}
        std::array<ClipVertex, max_part_vertices> all;
    } corners;
    const bool has_normals = job.is_deferred || (lights != nullptr && job.parameters != nullptr);
    project_vertices(job, pose, has_normals, corners.all);
    if (!setup_.might_cover(std::span(corners.all).first(part.vertices.size()))) {
        return;
    }

    const Affine first_joint = matrix_of(part, 0, pose);
    PrimitiveSetup::Look look{number, faces_of(part, model),
                              (to_eye.flips_y != to_eye.flips_z) != first_joint.mirrors()};
    look.normals = has_normals ? &batch_.normals : nullptr;
    const auto texels = static_cast<float>(texels_across(job.draw_state) /
                                           (to_eye.scale * enlargement_of(part, first_joint)));
    const std::size_t first_primitive = primitives.size();
    const bool has_varyings =
        !object.material && (part.has_colors || part.has_own_uvs != decltype(part.has_own_uvs){});
    batch_.requests.clear();
    for (std::uint32_t i = 0; i < part.triangles.size(); ++i) {
        const MeshTriangle& triangle = part.triangles[i];
        look.texels = texels * triangle.density;
        const std::size_t before = primitives.size();
        setup_.add(corners.all[triangle.corners[0]], corners.all[triangle.corners[1]],
                   corners.all[triangle.corners[2]], look, primitives);
        if (has_varyings && primitives.size() > before) {
            batch_.varyings.resize(before);
            batch_.varyings.resize(primitives.size(), varyings_of(part, triangle, corners.all));
        }
        for (std::size_t k = before; lights != nullptr && k < primitives.size(); ++k) {
            batch_.requests.push_back({i, primitives[k].faces_away && part.is_two_sided});
        }
    }
    if (!batch_.requests.empty() && !add_grids(job, *lights, pose, corners.all, first_primitive)) {
        primitives.resize(first_primitive);
        job.is_deferred = true;
        return add_part(job, number, pose);
    }
    const bool is_imported = !model.material_names.empty();
    if (is_imported && !job.glows && part.is_two_sided) {
        shade_backs(std::span(primitives).subspan(first_primitive));
    }
}

void Geometry::add(DrawJob& job, std::int32_t number, std::span<const Affine> pose) const {
    // The light cache gives an opaque mesh its highlights.
    const bool is_cached = job.part != nullptr &&
                           job.draw_state.coverage != Coverage::translucent &&
                           !scene_.needs_gbuffer_everywhere() &&
                           (job.parameters == nullptr || job.parameters->only_shines());
    job.is_deferred = !is_cached && (job.is_in_gbuffer || takes_lamps(job));
    job.part != nullptr ? add_part(job, number, pose) : add_billboard(job, number);
}

void Geometry::add_billboard(const DrawJob& job, std::int32_t number) const {
    // A grate is a little wider than its columns, which give it the same edges as the wall has.
    constexpr double spare = 1.0 / 16;
    const World& world = scene_.world;
    const ObjectCell& cell = job.instance->first();
    const bool is_grate = cell.of.object == ObjectId::none;
    if (is_grate) {
        return add_billboard(job, number,
                             billboard_of_grate(world, cell.of.grate, cell.to_eye, spare), true);
    }
    const Object& object = scene_.objects()[cell.of.object];
    const Material& picture = scene_.materials[picture_of(world.level().sprite_of(object),
                                                          cell.to_eye, world.clip_time_of(object))];
    const Billboard whole = billboard_of_sprite(picture.size, picture.drop, cell.to_eye);
    add_billboard(job, number, whole, false);
    if (picture.drop > 0 && !cell.to_eye.flips_z) {
        const double floor =
            world.sector(object.place.sector).floor.height.at(object.place.position.xy());
        if (const std::optional<Billboard> feet = part_under_floor(
                whole, cell.to_eye.height((floor - object.place.position.z) / object.scale))) {
            add_billboard(job, number, *feet, false);
        }
    }
}

void Geometry::add_billboard(const DrawJob& job, std::int32_t number, const Billboard& billboard,
                             bool is_grate) const {
    if (billboard.heights.size() <= 0) {
        return;
    }
    const Vec3 facing = camera_.vector(with_z(-left_of(billboard.base.b - billboard.base.a), 0));
    const auto corner = [&](int i) {
        const Floats3 at = narrowed(camera_.point(billboard.corner(i)));
        const Floats3 uv = narrowed(with_z(billboard.uv(i), 0) * texture_repeat);
        ClipVertex vertex{at[0], at[1], at[2], uv[0], uv[1]};
        vertex.normal = is_grate ? unit_normal(narrowed(facing)) : Floats3{};
        setup_.project(vertex);
        return vertex;
    };
    const double repeats_per_unit =
        std::abs(billboard.texture.high.y - billboard.texture.low.y) / billboard.heights.size();
    const PrimitiveSetup::Look look{
        number, Facing::both,
        false,  static_cast<float>(repeats_per_unit * job.draw_state.mipmaps[0].height),
        false,  job.is_deferred ? &batch_.normals : nullptr};
    setup_.add({corner(0), corner(1), corner(2), corner(3)}, look, batch_.primitives);
}

} // namespace lintel
