// Builds a Surface (screen gradients, ambient light, fog, lightmap and decals) from a swept piece.
//
// A pixel's point in space is eye + depth * ray, and the ray is linear in the pixel. So for any
// quantity that is linear in space, quantity / depth is linear on the screen.
#include "render/frame/surface.hpp"

#include "common/limits.hpp"
#include "core/hash.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

namespace lintel {
namespace {

/// The picture fades to the fog's colour over this many portals before the budget.
constexpr int fading_portals = 64;

/// Far enough to hide nothing.
constexpr float no_fog = 1e18F;

/// A linear function of position, as seen from the eye.
struct Field {
    Vec3 gradient;
    double at_eye = 0;
};

std::uint64_t bits(double value) {
    return std::bit_cast<std::uint64_t>(value);
}

bool is_flat(Part part) {
    return part == Part::floor || part == Part::ceiling;
}

ShownFlat flat_of(const World& world, const Piece& piece) {
    return shown_flat(world, world.sector(piece.beam->sector),
                      piece.part == Part::floor ? FlatSide::floor : FlatSide::ceiling,
                      piece.beam->layer);
}

const Sector& lighting_sector(const World& world, const Beam& beam) {
    return shown_light(world, world.sector(beam.sector), beam.layer);
}

int light_of(const World& world, const Beam& beam, const Flat& flat) {
    const Sector& source = flat.light_from == SectorIndex::none
                               ? lighting_sector(world, beam)
                               : world.sector(world.sector(flat.light_from).top);
    return source.light + flat.light;
}

WallPart wall_part_of(Part part) {
    return static_cast<WallPart>(slot(part) - slot(Part::upper));
}

SurfaceId id_of(const Piece& piece) {
    return is_flat(piece.part) ? flat_id(piece.beam->sector, piece.part == Part::ceiling)
                               : wall_id(piece.side, wall_part_of(piece.part));
}

std::span<const DecalPiece> decals_on(const World& world, const Piece& piece) {
    return world.decals().is_empty() ? std::span<const DecalPiece>{}
                                     : world.decals().on(id_of(piece));
}

WallTexture wall_texture_of(const World& world, const Piece& piece) {
    return world.texture_of(piece.side, wall_part_of(piece.part));
}

/// Whether a piece of sky stands over an opening, and so must hide the objects beyond that.
bool screens_objects(const Scene& scene, const Piece& piece) {
    return scene.shows_things && piece.part <= Part::upper && piece.near_beam == nullptr &&
           scene.world.side(piece.side).is_open();
}

std::optional<std::array<Vec3, 4>> outline_of(const World& world, const Piece& piece) {
    constexpr int most_sides = 64;
    const Sector& sector = world.sector(piece.beam->sector);
    const auto on = [](const Flat& flat, Vec2 p) { return with_z(p, flat.height.at(p)); };
    if (!is_flat(piece.part) || piece.near_beam != nullptr || sector.side_count > most_sides) {
        return std::nullopt;
    }
    Box box = empty_box;
    for (const Side& side : world.sides_of(piece.beam->sector)) {
        box = box_around(box, side.a);
    }
    const Flat& flat = flat_of(world, piece).level;
    return std::array{on(flat, box.low), on(flat, {box.high.x, box.low.y}), on(flat, box.high),
                      on(flat, {box.low.x, box.high.y})};
}

class SurfaceMaker {
public:
    SurfaceMaker(const Scene& scene, const Fan& fan, const Piece& piece)
        : scene_(scene), piece_(piece), sector_(lighting_sector(scene.world, *piece.beam)),
          eye_(piece.beam->eye), rays_{eye_.vector(fan.rays.centre), eye_.vector(fan.rays.per_x),
                                       eye_.vector(fan.rays.per_y)},
          pixel_size_(std::abs(fan.rays.per_x.y) * eye_.scale) {}

    [[nodiscard]] Surface flat() const {
        const auto [flat, level] = flat_of(scene_.world, piece_);
        const Vec2 eye = eye_.offset.xy();
        const double seconds = scene_.world.clock(flat.clock).seconds;
        const auto field = [&](const Plane& plane, double scroll) {
            return Field{with_z(plane.slope, 0), plane.at(eye) + scroll * seconds};
        };
        const Field height_above{with_z(-level.height.slope, 1),
                                 eye_.offset.z - level.height.at(eye)};
        return plane(height_above, field(flat.u, flat.scroll.x), field(flat.v, flat.scroll.y),
                     flat.material, light_of(scene_.world, *piece_.beam, flat));
    }

    [[nodiscard]] Surface wall() const {
        const Side& side = scene_.world.side(piece_.side);
        const WallTexture wall_texture = wall_texture_of(scene_.world, piece_);
        const SideDetail& detail = scene_.world.detail(piece_.side);
        const Vec2 rightward = normalized(side.a - side.b);
        const Vec2 from_left_end = eye_.offset.xy() - side.b;
        const Vec2 rate = wall_texture.repeats_per_unit;
        const Vec2 offset =
            wall_texture.offset + detail.scroll * scene_.world.clock(detail.clock).seconds;
        const double anchor = scene_.world.anchor_of(piece_.side, wall_part_of(piece_.part));
        const Field distance{with_z(left_of(rightward), 0), cross(rightward, from_left_end)};
        const Field u{with_z(rightward * rate.x, 0),
                      (dot(rightward, from_left_end) + offset.x) * rate.x};
        const Field v{{0, 0, -rate.y}, (anchor - eye_.offset.z + offset.y) * rate.y};
        return plane(distance, u, v, wall_texture.material, sector_.light + detail.light);
    }

    [[nodiscard]] Surface sky() const {
        const Sky& sky = sky_of(scene_.world, *piece_.beam);
        const Material& material = scene_.materials[sky.picture.material];
        const double turn = sky.turn + sky.drift * scene_.world.seconds();
        const Vec2 east = turn == 0 ? sector_.east : rotated(sector_.east, direction_of(turn));
        const double texels_per_radian = material.size.x * sky.repeat / (2 * std::numbers::pi);
        const auto part_along = [&](Vec3 axis) { return over_screen(axis * (1 / eye_.scale)); };
        Surface surface;
        surface.kind = SurfaceKind::sky;
        surface.mipmaps = material.mipmaps.data();
        surface.w = part_along({0, 0, 1});
        surface.u = part_along(with_z(east, 0));
        surface.v = part_along(with_z(-left_of(east), 0));
        surface.sharpness.across =
            static_cast<float>(eye_.scale / (pixel_size_ * texels_per_radian));
        surface.sky_u_per_turn = static_cast<float>(sky.repeat) * texture_repeat;
        surface.sky_horizon = static_cast<float>(sky.picture.horizon) * texture_repeat;
        surface.sky_v_per_rise =
            static_cast<float>(texels_per_radian / material.size.y) * texture_repeat;
        return surface;
    }

    [[nodiscard]] Surface fog_surface() const {
        Surface surface;
        surface.kind = SurfaceKind::fog;
        surface.fog = {true, sector_.fog.color, 0, 0};
        return surface;
    }

    /// `w` is the surface's.
    [[nodiscard]] Gradient over_depth(const Linear& linear, const Gradient& w) const {
        return gradient_over_depth(linear, eye_.offset, rays_, w);
    }

private:
    [[nodiscard]] Gradient over_screen(Vec3 gradient) const {
        return {static_cast<float>(dot(gradient, rays_.per_x)),
                static_cast<float>(dot(gradient, rays_.per_y)),
                static_cast<float>(dot(gradient, rays_.centre))};
    }

    /// The plane is where `distance` is zero.
    [[nodiscard]] Surface plane(Field distance, Field u, Field v, MaterialIndex index,
                                int light) const {
        const double least = 1e-9 * eye_.scale;
        const double apart = std::abs(distance.at_eye) < least ? least : distance.at_eye;
        const Vec3 inverse_depth = distance.gradient * (-1 / apart);

        // Whole repeats are dropped while still in doubles, so floats suffice far from the origin.
        // Round numbers put whole rows of pixels just on a texel's edge, where kernels that round
        // differently would disagree. A slight shift settles those ties.
        const auto texture = [&](Field field, int texels) {
            const double shift = 1.0 / std::max(8192, 64 * texels);
            const double within_repeat = field.at_eye - std::floor(field.at_eye) + shift;
            return over_screen((field.gradient + inverse_depth * within_repeat) * texture_repeat);
        };
        const Material& material = scene_.materials.shown(index, scene_.world.seconds());
        Surface surface;
        surface.mipmaps = material.mipmaps.data();
        surface.w = over_screen(inverse_depth);
        surface.inverse_depth = surface.w;
        surface.u = texture(u, material.mipmaps[0].width);
        surface.v = texture(v, material.mipmaps[0].height);
        surface.light = brightness_of(scene_, light, piece_.beam->is_distant);
        const double texels = std::max(length(u.gradient) * material.mipmaps[0].width,
                                       length(v.gradient) * material.mipmaps[0].height);
        surface.sharpness = sharpness_of(texels * eye_.scale, pixel_size_ / eye_.scale, surface.w);
        const Vec2 recession{surface.w.per_x, surface.w.per_y};
        const Vec2 quarter = recession / (4 * length(recession) + 1e-30);
        const auto over_quarter = [&](const Gradient& gradient) {
            return static_cast<float>(dot(quarter, {gradient.per_x, gradient.per_y}));
        };
        surface.quarter_steps = {over_quarter(surface.w), over_quarter(surface.u),
                                 over_quarter(surface.v)};
        surface.fog = fog_of(sector_, piece_.beam->portals, piece_.beam->is_distant);
        const MaterialParameters* const parameters = scene_.materials[index].pixel_parameters();
        surface.is_recolored =
            (parameters != nullptr && parameters->recolors()) || scene_.needs_gbuffer_everywhere();
        surface.is_in_gbuffer = parameters != nullptr || surface.is_recolored;
        surface.is_upright = surface.w.per_y == 0 && surface.u.per_y == 0 && !surface.is_recolored;
        if (scene_.is_unlit()) {
            surface.light = {};
            surface.fog = {};
        }
        return surface;
    }

    const Scene& scene_;
    const Piece& piece_;
    const Sector& sector_;
    const Transform& eye_;
    PixelRays rays_;    ///< In the sector's coordinates.
    double pixel_size_; ///< At a depth of one, in the sector's units.
};

} // namespace

bool shows_sky(const Scene& scene, const Piece& piece) {
    return piece.part < Part::fog && scene.materials.is_sky(material_of(scene.world, piece));
}

const Sky& sky_of(const World& world, const Beam& beam) {
    return world.level().skies[slot(lighting_sector(world, beam).sky)];
}

FogBlend fog_of(const Sector& sector, int portals, bool is_distant) {
    const int portals_left = portal_budget - portals;
    const float scale = is_distant ? distant_scale : 1;
    return {sector.fog.distance > 0 || portals_left < fading_portals || sector.tint != no_tint,
            sector.fog.color,
            sector.fog.distance > 0 ? static_cast<float>(sector.fog.distance) * scale : no_fog,
            static_cast<float>(std::min(portals_left, fading_portals)) / fading_portals,
            sector.tint};
}

Brightness brightness_of(const Scene& scene, int light, bool is_distant) {
    const Falloff falloff = scene.world.falloff();
    // Doom's light tables brighten a surface by 40 units over its depth.
    const float depth_gain = 40 * full_light * (is_distant ? distant_scale : 1);
    const int level = std::clamp(light + scene.extra_light, 0, max_light);
    const float fraction = static_cast<float>(level) / max_light;
    if (falloff == Falloff::doom) {
        // Sixteen levels, each an eighth darker than the last, and none quite black.
        const int levels_down = 15 - level / 16;
        const float base = full_light * (1 - static_cast<float>(levels_down) / 8);
        const float least = full_light / 32;
        return {base, depth_gain, least, std::clamp(base + 0.75F * full_light, least, full_light)};
    }
    const float even = full_light * fraction;
    if (falloff == Falloff::soft) {
        return {even * (1 + fraction) / 2, depth_gain * fraction, 0,
                std::min(1.25F * even, full_light)};
    }
    return {even, 0, even, even};
}

MaterialIndex material_of(const World& world, const Piece& piece) {
    if (is_flat(piece.part)) {
        return flat_of(world, piece).look.material;
    }
    return piece.part >= Part::fog ? MaterialIndex{} : wall_texture_of(world, piece).material;
}

std::uint64_t surface_key(const Scene& scene, const Piece& piece) {
    const Sector& sector = scene.world.sector(piece.beam->sector);
    const UnderwaterInterval* const underwater = piece.beam->underwater;
    const std::uint64_t view = underwater != nullptr ? mix(piece.beam->portal_path, underwater->key)
                                                     : piece.beam->portal_path;
    if (shows_sky(scene, piece)) {
        const std::uint64_t own =
            screens_objects(scene, piece) ? mix(view, slot(piece.side)) : view + 1;
        const Sector& under = lighting_sector(scene.world, *piece.beam);
        return mix(mix(own + 2 * slot(under.sky), bits(under.east.x)), bits(under.east.y));
    }
    if (is_flat(piece.part)) {
        const auto [flat, level] = flat_of(scene.world, piece);
        const std::uint64_t wall = piece.near_beam != nullptr ? mix(view, slot(piece.side)) : view;
        const bool is_apart = flat.has_parameters || &flat != &level ||
                              scene.lights(piece.beam->sector) ||
                              !decals_on(scene.world, piece).empty();
        const std::uint64_t own = is_apart ? mix(wall, ~slot(piece.beam->sector)) : wall;
        return mix(mix(own + flat.appearance_hash, bits(level.height.at_origin)),
                   slot(light_of(scene.world, *piece.beam, flat)));
    }
    const std::size_t owner = piece.part >= Part::fog ? sector.fog.color : slot(piece.side);
    return mix(view + 2, owner << 3U | slot(piece.part));
}

Surface make_surface(const Scene& scene, const Fan& fan, const Piece& piece, std::uint64_t key) {
    const SurfaceMaker maker(scene, fan, piece);
    Surface surface;
    if (piece.part == Part::fog) {
        surface = maker.fog_surface();
    } else if (piece.part == Part::unseen) {
        surface.kind = SurfaceKind::unseen;
        surface.inverse_depth.centre = 1e6F; // Nearer than any object.
    } else if (shows_sky(scene, piece)) {
        surface = maker.sky();
        if (screens_objects(scene, piece)) {
            surface.inverse_depth =
                SurfaceMaker(scene, fan, {Part::middle, piece.beam, piece.side}).wall().w;
        }
    } else {
        surface = is_flat(piece.part) ? maker.flat() : maker.wall();
        if (piece.near_beam != nullptr) {
            // The flat's own depth would hide whatever stands in front of the wall.
            const Piece wall{Part::middle, piece.near_beam, piece.side, piece.window};
            surface.inverse_depth = SurfaceMaker(scene, fan, wall).wall().w;
        }
    }
    surface.key = key;
    surface.portal_path = piece.beam->portal_path;
    surface.underwater = piece.beam->underwater;
    return surface;
}

std::optional<DecalledSurface> find_decals(const Scene& scene, const Fan& fan, const Piece& piece,
                                           const Surface& surface) {
    if (surface.kind != SurfaceKind::plane || decals_on(scene.world, piece).empty()) {
        return std::nullopt;
    }
    const double anchor = is_flat(piece.part)
                              ? flat_of(scene.world, piece).level.z
                              : scene.world.anchor_of(piece.side, wall_part_of(piece.part));
    DecalledSurface decalled{surface.key,
                             surface.w,
                             upright_eye(*piece.beam, fan),
                             decals_on(scene.world, piece),
                             piece.beam->portals,
                             outline_of(scene.world, piece)};
    decalled.eye.offset.z -= anchor;
    if (decalled.outline) {
        for (Vec3& corner : *decalled.outline) {
            corner.z -= anchor;
        }
    }
    return decalled;
}

std::optional<SurfaceLight> make_surface_light(const Scene& scene, const Fan& fan,
                                               const Piece& piece, const Surface& surface) {
    // A flat that runs on in place of a wall is lit as that wall.
    const Beam& beam = piece.near_beam != nullptr ? *piece.near_beam : *piece.beam;
    if (surface.kind != SurfaceKind::plane ||
        !(surface.is_in_gbuffer || scene.lights(beam.sector))) {
        return std::nullopt;
    }
    SurfaceLight light{.sector = beam.sector,
                       .portal_path = beam.portal_path,
                       .portals = beam.portals,
                       .eye = upright_eye(beam, fan)};
    light.parameters = scene.materials[material_of(scene.world, piece)].pixel_parameters();
    if (!scene.lights(beam.sector)) {
        return light;
    }
    light.chart_index = is_flat(piece.part) && piece.near_beam == nullptr
                            ? chart_of_flat(beam.sector, piece.part == Part::ceiling)
                            : chart_of_side(scene.world, piece.side);
    const LightmapPtr& lightmap = scene.lighting->lightmap();
    if (lightmap && !lightmap->chart(light.chart_index).is_dark()) {
        const Piece lit{piece.part, &beam, piece.side};
        const SurfaceMaker maker(scene, fan, lit);
        light.chart = &lightmap->chart(light.chart_index);
        light.s = maker.over_depth(light.chart->s * 256, surface.inverse_depth);
        light.t = maker.over_depth(light.chart->t * 256, surface.inverse_depth);
    }
    return light;
}

} // namespace lintel
