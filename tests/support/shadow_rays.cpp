// The formulas here are those of docs/lighting.md.
#include "support/shadow_rays.hpp"

#include "world/billboards.hpp"
#include "world/trace.hpp"

#include <numbers>

namespace lintel::test {
namespace {

constexpr double radian = std::numbers::pi / 180;
constexpr Hull sight{.meets_objects = false, .is_sight = true};
constexpr double far_away = 5000;

Vec3 heading(double yaw, double pitch) {
    return {std::cos(yaw * radian) * std::cos(pitch * radian),
            std::sin(yaw * radian) * std::cos(pitch * radian), std::sin(pitch * radian)};
}

struct Point {
    Place place;
    Vec3 normal;
    Falls falls = Falls::on_world;
};

/// One object or grate, in the world's coordinates.
struct Mesh {
    struct Triangle {
        std::array<Vec3, 3> at;
        std::array<Vec3, 3> normal;
        std::array<Vec2, 3> uv;
        const Material* material = nullptr;
        bool is_leaf = false;
    };

    Ball ball;
    std::vector<Triangle> triangles;
    const Aperture* doorway = nullptr;
    bool is_flat = false;
    Vec3 front; ///< Each face of a grate has its own picture, and shades the light that it faces.
};

struct Strike {
    double fraction = 1;
    Vec3 normal;
    const Mesh* mesh = nullptr;
};

class Tracer {
public:
    explicit Tracer(const LoadedLevel& level) : level_(level), walls_(level.world) {
        const World& world = level.world;
        for (int i = 0; i < count_of(world.doors()); ++i) {
            walls_.set_open(DoorIndex{i}, 1);
        }
        for (const ObjectId id : world.objects().ids()) {
            add_object(id);
        }
        for (const Side& side : world.sides()) {
            if (side.has_grate) {
                const SideIndex index = world.index_of(side);
                add_billboard(billboard_of_grate(world, index, {}, 0), {},
                              world.detail(index).grate.material, meshes_);
                meshes_.back().front = with_z(left_of(side.b - side.a), 0);
            }
        }
    }

    /// Nothing for the sky, a sprite, a grate or a pane.
    [[nodiscard]] std::optional<Point> look(const Viewpoint& view, Vec3 ray) const {
        const Trace wall = trace(walls_, view.eye, ray * far_away, sight);
        const Vec3 motion = ray * (far_away * wall.fraction);
        const Strike strike = first_strike(meshes_, view.eye.position, motion);
        const Strike sprite = first_strike(sprites_facing(heading(view.yaw, 0)), view.eye.position,
                                           motion * strike.fraction);
        if (sprite.fraction < 1 || (strike.mesh != nullptr && strike.mesh->is_flat) ||
            first_strike(panes_, view.eye.position, motion * strike.fraction).fraction < 1) {
            return std::nullopt;
        }
        if (strike.mesh != nullptr) {
            return Point{trace(walls_, view.eye, motion * strike.fraction, sight).end,
                         strike.normal, Falls::on_object};
        }
        return !wall.hit || is_sky(*wall.hit) ? std::nullopt
                                              : std::optional(Point{wall.end, wall.hit->normal});
    }

    /// `shift` moves the point along its surface first.
    [[nodiscard]] Hidden hidden(const Point& point, Vec3 shift, const LightEmitter& light) const {
        const Place from = trace(walls_, point.place, point.normal * 0.2 + shift, sight).end;
        const bool is_sun = light.kind == LightKind::sun;
        const Vec3 motion = is_sun ? heading(light.yaw, light.pitch) * -far_away
                                   : light.place.position - from.position;
        const Trace wall = trace(walls_, from, motion, sight);
        if (wall.hit && !(is_sun && is_sky(*wall.hit))) {
            return Hidden::by_world;
        }
        const bool is_struck =
            first_strike(meshes_, from.position, motion).fraction < 1 ||
            first_strike(sprites_facing(motion * -1), from.position, motion).fraction < 1;
        return is_struck ? Hidden::by_object : Hidden::no;
    }

private:
    [[nodiscard]] bool is_sky(const Hit& hit) const {
        return hit.obstacle == Obstacle::ceiling && walls_.sector(hit.place.sector).ceiling.is_sky;
    }

    void add_object(ObjectId index) {
        const World& world = level_.world;
        const Object& object = world.object(index);
        if (object.is_sprite()) {
            return;
        }
        const Model& model = world.level().model_of(object);
        const bool is_pane = object.role == ObjectRole::slab &&
                             !level_.materials[model.parts.front().material].casts_shadows();
        Mesh& mesh = (is_pane ? panes_ : meshes_)
                         .emplace_back(Mesh{
                             Ball::round(world.level().bounds_of(object)).placed(object.frame())});
        for (const Side& side : world.sides_of(object.place.sector)) {
            const Aperture* const doorway = world.doorway_in(side);
            mesh.doorway =
                doorway != nullptr && world.door_definition(doorway->door).object == index
                    ? doorway
                    : mesh.doorway;
        }
        std::vector<Affine> pose;
        model.pose(world.posture_of(object), pose);
        for (const MeshPart& part : model.parts) {
            const bool is_drawn = part.role == PartRole::plain || part.role == PartRole::masked;
            for (const MeshTriangle& from :
                 is_drawn ? part.triangles : std::vector<MeshTriangle>{}) {
                Mesh::Triangle& triangle = mesh.triangles.emplace_back();
                for (std::size_t i = 0; i < 3; ++i) {
                    const Affine matrix =
                        then(matrix_of(part, from.corners[i], pose), affine_of(object.frame()));
                    triangle.at[i] =
                        matrix.point(vector_of(part.vertices[from.corners[i]].position));
                    triangle.normal[i] =
                        normalized(matrix.vector(vector_of(part.vertices[from.corners[i]].normal)));
                }
                triangle.is_leaf = part.role == PartRole::masked;
            }
        }
    }

    void add_billboard(const Billboard& billboard, const Transform& frame, MaterialIndex material,
                       std::vector<Mesh>& meshes) const {
        Mesh& mesh =
            meshes.emplace_back(Mesh{.ball = billboard.ball().placed(frame), .is_flat = true});
        for (const int i : {1, 2}) {
            mesh.triangles.push_back(
                {{frame.point(billboard.corner(0)), frame.point(billboard.corner(i)),
                  frame.point(billboard.corner(i + 1))},
                 {},
                 {billboard.uv(0), billboard.uv(i), billboard.uv(i + 1)},
                 &level_.materials[material]});
        }
    }

    [[nodiscard]] std::vector<Mesh> sprites_facing(Vec3 ray) const {
        std::vector<Mesh> meshes;
        for (const ObjectId id : level_.world.objects().ids()) {
            const Object& object = level_.world.object(id);
            if (object.is_sprite()) {
                const MaterialIndex picture = level_.world.level().sprite_of(object).frames[0][0];
                add_billboard(billboard_of_sprite(level_.materials[picture].size,
                                                  level_.materials[picture].drop, {}),
                              {normalized(ray.xy()), object.scale, object.place.position}, picture,
                              meshes);
            }
        }
        return meshes;
    }

    [[nodiscard]] bool is_there(const Mesh& mesh, const Mesh::Triangle& triangle, Vec3 p,
                                Vec2 uv) const {
        if (triangle.material == nullptr) {
            return !triangle.is_leaf || mesh.doorway->shape.holds(mesh.doorway->local(p));
        }
        const Mipmap image = triangle.material->mipmaps[0];
        const auto texel = [](double at, int size) {
            return slot(std::min(static_cast<int>((at - std::floor(at)) * size), size - 1));
        };
        return alpha_of(
                   level_.materials.texels()[image.first + texel(uv.y, image.height) * image.width +
                                             texel(uv.x, image.width)]) >= 128;
    }

    [[nodiscard]] Strike first_strike(std::span<const Mesh> meshes, Vec3 from, Vec3 motion) const {
        Strike first;
        for (const Mesh& mesh : meshes) {
            const Vec3 apart = mesh.ball.centre - from;
            if (dot(motion, mesh.front) < 0 ||
                length(apart - motion * std::clamp(dot(apart, motion) / dot(motion, motion), 0.0,
                                                   1.0)) > mesh.ball.radius) {
                continue;
            }
            for (const Mesh::Triangle& triangle : mesh.triangles) {
                const Vec3 to_b = triangle.at[1] - triangle.at[0];
                const Vec3 to_c = triangle.at[2] - triangle.at[0];
                const Vec3 start = from - triangle.at[0];
                const double volume = dot(cross(motion, to_c), to_b);
                const double b = dot(cross(motion, to_c), start) / volume;
                const double c = dot(cross(start, to_b), motion) / volume;
                const double fraction = dot(cross(start, to_b), to_c) / volume;
                const double a = 1 - b - c;
                if (a >= 0 && b >= 0 && c >= 0 && fraction > 0 && fraction < first.fraction &&
                    is_there(mesh, triangle, from + motion * fraction,
                             triangle.uv[0] * a + triangle.uv[1] * b + triangle.uv[2] * c)) {
                    first = {fraction,
                             triangle.normal[0] * a + triangle.normal[1] * b +
                                 triangle.normal[2] * c,
                             &mesh};
                }
            }
        }
        return first;
    }

    const LoadedLevel& level_;
    World walls_; ///< With its doors open, so that only their triangles count.
    std::vector<Mesh> meshes_;
    std::vector<Mesh> panes_; ///< Translucent slabs.
};

double unshadowed(const Point& point, const LightEmitter& light) {
    const Vec3 aim = heading(light.yaw, light.pitch);
    if (light.kind == LightKind::sun) {
        return std::max(-dot(aim, point.normal), 0.0);
    }
    const Vec3 ray = point.place.position - light.place.position;
    const double outer = std::cos(light.cone / 2 * radian);
    const double t = std::clamp((dot(normalized(ray), aim) - outer) /
                                    (std::cos(light.cone * 0.3 * radian) - outer),
                                0.0, 1.0);
    return std::pow(std::max(1 - dot(ray, ray) / (light.radius * light.radius), 0.0), 2) *
           std::max(-dot(normalized(ray), point.normal), 0.0) *
           (light.kind == LightKind::spot ? t * t * (3 - 2 * t) : 1);
}

/// Nothing near the edge of a shadow.
std::optional<Hidden> plainly_hidden(const Tracer& tracer, const Point& point,
                                     const LightEmitter& light, double margin) {
    const Hidden hidden = tracer.hidden(point, {}, light);
    const Vec3 first = normalized(cross(point.normal, {0.1, 0.2, 1}));
    const Vec3 second = normalized(cross(point.normal, first));
    for (int i = 0; i < 12; ++i) {
        const Vec3 way = heading(i * 137.5, 0) * (margin * std::sqrt(1 - i / 12.0));
        if ((tracer.hidden(point, first * way.x + second * way.y, light) == Hidden::no) !=
            (hidden == Hidden::no)) {
            return std::nullopt;
        }
    }
    return hidden;
}

} // namespace

ShadowRays::ShadowRays(const LoadedLevel& level, const Viewpoint& view, int width, int height,
                       double margin) {
    constexpr double least_to_see = 8;
    const int stride = width <= 160 ? 3 : width * height / 2500 * 2 + 1;
    const Tracer tracer(level);
    const Vec3 right = heading(view.yaw - 90, 0) * (2.0 / width);
    const Vec3 down = heading(view.yaw, view.pitch - 90) * (2.0 / width);
    for (int i = 0; i < width * height; i += stride) {
        const int row = i / width;
        const Vec3 ray = heading(view.yaw, view.pitch) + right * (i % width + 0.5 - width / 2.0) +
                         down * (row + 0.5 - height / 2.0);
        const std::optional<Point> point = tracer.look(view, ray);

        // A pitched view takes each pixel's surface from the nearest column.
        const auto is_same_surface = [&](double sideways) {
            const std::optional<Point> other = tracer.look(view, ray + right * sideways);
            return other && point && dot(other->normal, point->normal) > 0.9 &&
                   std::abs(dot(other->place.position - point->place.position, point->normal)) < 1;
        };
        if (!point || !is_same_surface(-0.55) || !is_same_surface(0.55)) {
            continue;
        }
        const double clearance = point->falls == Falls::on_world ? margin : 3;
        for (const Light& light : level.world.lights()) {
            const LightEmitter now = emitter_now(level.world, light);
            const double full = 128 * length(light.color) * unshadowed(*point, now);
            const std::optional<Hidden> hidden =
                full > least_to_see ? plainly_hidden(tracer, *point, now, clearance) : std::nullopt;
            if (hidden) {
                samples_.push_back(
                    {slot(i),
                     light.color.x > 0 ? 16U : 8U * static_cast<unsigned>(light.color.y > 0),
                     hidden == Hidden::no ? full : 0, point->falls, *hidden});
            }
        }
    }
}

void ShadowRays::compare(const Image& picture, Agreements& agreements) const {
    for (const Sample& sample : samples_) {
        const double drawn = picture.pixels[sample.pixel] >> sample.shift & 0xffU;
        Agreement& agreement = agreements[slot(sample.falls)][slot(sample.hidden)];
        ++agreement.tried;
        agreement.agreed += std::abs(drawn - sample.expected) <= 3 + 0.06 * sample.expected ? 1 : 0;
    }
}

Scene light_alone(Scene scene, Shadows shadows) {
    scene.mode = RenderMode::lighting;
    scene.shadows = shadows;
    return scene;
}

void bake_now(LoadedLevel& level) {
    level.lighting = Lighting(level.world, bake({level.world, level.materials, level.bake}));
}

} // namespace lintel::test
