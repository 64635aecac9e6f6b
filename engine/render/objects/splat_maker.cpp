// Projects, lights and fogs particles into splats.
//
// A particle shows in a view if its middle is between the ends of a cell that it overlaps. It is
// then drawn whole, and the depth buffer hides the rest, so it never breaks at a sector's edge.
#include "render/objects/splat_maker.hpp"

#include "core/angle.hpp"
#include "render/objects/geometry.hpp"
#include "world/trace.hpp"

namespace lintel {
namespace {

/// A smaller splat is drawn at this size, and fainter, so that it does not twinkle.
constexpr double least_splat_radius = 1.25;

/// A streak is at most this many times as long as it is wide.
constexpr double longest_streak = 16;

/// Fire hides some of what is behind it. That keeps its colour on a pale sky, and its detail where
/// many pictures overlap. A flame hides less, so that it builds up a hot core.
constexpr std::uint8_t cover_of_glow = 200;
constexpr std::uint8_t cover_of_flame = 120;

PixelRun run_round(float centre, double radius, int count) {
    const float from_first = centre + static_cast<float>(count - 1) / 2;
    return {first_pixel_from(from_first - static_cast<float>(radius), count),
            first_pixel_from(from_first + static_cast<float>(radius), count)};
}

} // namespace

SplatMaker::SplatMaker(const Scene& scene, const Lens& lens, std::span<const ParticleCell> cells)
    : scene_(scene), lens_(lens), cells_(cells), cell_(cells.front()),
      to_eye_(affine_of(cell_.to_eye)), camera_(camera_of(lens)),
      fog_(fog_of(scene.world.sector(cell_.sector), cell_.portals)),
      ambient_(brightness_of(scene, scene.world.sector(cell_.sector).light)),
      water_(scene.world.water_in(cell_.sector)), has_lamps_(scene.lights(cell_.sector)) {}

/// Tries the last match first, as neighbouring particles are mostly in the same cell.
bool SplatMaker::is_in_a_cell(Vec2 at, double radius) {
    const auto is_in = [&](const ParticleCell& cell) {
        const Vec2 p = cell.is_backward ? -at : at;
        const auto is_beyond = [&](double slope, double sign) {
            const double apart = (p.y + slope * p.x) * sign;
            return apart > 0 && apart * apart > radius * radius * (1 + slope * slope);
        };
        return !is_beyond(cell.slopes.left, 1) && !is_beyond(cell.slopes.right, -1) &&
               cell.entry.room_at(at) >= 0 && cell.exit.room_at(at) >= 0;
    };
    if (is_in(cells_[last_cell_])) {
        return true;
    }
    const auto found = std::ranges::find_if(cells_, is_in);
    last_cell_ = found == cells_.end() ? last_cell_ : slot(found - cells_.begin());
    return found != cells_.end();
}

/// A large splat would reach through a wall that hides its middle. So it is laid against that wall.
void SplatMaker::keep_behind_walls(const Shape& shape, Splat& splat) const {
    constexpr double least_radius = 4; // In the viewer's units.
    constexpr double farthest = 8;     // In radii, along the ray.
    constexpr double reach = 1.5;
    if (shape.radius * cell_.to_eye.scale < least_radius) {
        return;
    }
    const Vec3 to_eye = inverse(cell_.to_eye).offset - shape.position;
    const Vec3 motion = to_eye * std::min(farthest * shape.radius / length(to_eye), 1.0);
    const Trace ray = trace(scene_.world, {cell_.sector, shape.position}, motion,
                            {.meets_objects = false, .is_sight = true});
    if (!ray.hit) {
        return;
    }
    const Vec3 normal = normalized(inverse(ray.transform).vector(ray.hit->normal));
    const Vec3 seen = to_eye_.vector(normal);
    const double offset = dot(seen, to_eye_.point(shape.position + motion * ray.fraction));
    if (-dot(normal, motion) * ray.fraction > reach * shape.radius || !(offset > 1e-6)) {
        return;
    }
    const Vec3 plane = camera_.vector(seen) * (1 / offset);
    splat.most_w = {static_cast<float>(plane.x / (lens_.focal_x * lens_.focal_x)),
                    static_cast<float>(plane.y / (lens_.focal_y * lens_.focal_y)),
                    static_cast<float>(plane.z)};
}

void SplatMaker::choose_frames(const Shape& shape, Splat& splat) const {
    const std::vector<MaterialIndex>& frames = shape.picture->animation.frames;
    const float at = shape.age * static_cast<float>(std::max(count_of(frames) - 1, 0));
    const auto first = static_cast<std::size_t>(at);
    splat.between = static_cast<std::uint8_t>((at - static_cast<float>(first)) * 256);

    // A large splat takes a mipmap whose texels are larger than pixels, and so needs fewer samples.
    const float across =
        std::sqrt(splat.per_x[0] * splat.per_x[0] + splat.per_x[1] * splat.per_x[1]);
    const float pace = across * (across < 1.0F / 24 ? 1.12F : 0.7F);
    for (std::size_t k = 0; k < 2; ++k) {
        const Material& frame =
            frames.empty() ? *shape.picture
                           : scene_.materials[frames[std::min(first + k, frames.size() - 1)]];
        splat.frames[k] = &frame.mipmaps[slot(mip_level(1 / (pace * frame.mipmaps[0].width)))];
    }
}

std::optional<Splat> SplatMaker::project(const Shape& shape) {
    const double radius = shape.radius * cell_.to_eye.scale;
    const Vec3 at = to_eye_.point(shape.position);
    const Vec3 seen = camera_.vector(at);
    if (seen.z <= std::max<double>(radius, near_plane) || radius <= 0 ||
        (cell_.surface > 0 && at.z < cell_.surface)) {
        return std::nullopt;
    }

    // It is shaped in square pixels. `down` is its own downward axis.
    const double w = 1 / seen.z;
    const double aspect = lens_.focal_y / lens_.focal_x;
    const double pixels = radius * w * lens_.focal_x;
    const double wide = std::max(pixels, least_splat_radius);
    const double fainter = pixels / wide;
    double tall =
        shape.picture != nullptr ? wide * shape.picture->size.y / shape.picture->size.x : wide;
    Vec2 down = shape.degrees != 0 ? direction_of(90 + shape.degrees) : Vec2{0, 1};
    Vec2 centre = seen.xy() * w;
    double thinner = fainter;
    if (shape.trail != Vec3{}) {
        const Vec3 trail = camera_.vector(to_eye_.vector(shape.trail));
        const Vec2 back{(centre.x * trail.z - trail.x) * w,
                        (centre.y * trail.z - trail.y) * w / aspect};
        if (const double span = length(back); span > 1e-6) {
            const double more = std::min(span / 2, (longest_streak - 1) * wide);
            down = back / span;
            centre = centre + Vec2{down.x, down.y * aspect} * more;
            thinner = (pixels + more / 2) / (wide + more);
            tall += more;
        }
    }
    const Vec2 right{down.y, -down.x};
    const auto reach = [&](double across, double along) {
        return shape.picture != nullptr ? std::abs(across * wide) + std::abs(along * tall)
                                        : length(Vec2{across * wide, along * tall});
    };
    const auto pair = [](double first, double second) {
        return std::array{static_cast<float>(first), static_cast<float>(second)};
    };
    Splat splat{static_cast<float>(centre.x), static_cast<float>(centre.y),
                pair(right.x / wide, down.x / tall),
                pair(right.y / (wide * aspect), down.y / (tall * aspect))};
    const double across = reach(right.x, down.x);
    splat.across = run_round(splat.x, across, lens_.width);
    splat.down = run_round(splat.y, reach(right.y, down.y) * aspect, lens_.height);
    if (splat.across.from >= splat.across.to || splat.down.from >= splat.down.to ||
        !is_in_a_cell(at.xy(), radius * (across + std::abs(centre.x - seen.x * w) + 1) / pixels)) {
        return std::nullopt;
    }

    // A soft particle: it blends into surfaces over its own depth, and fades as it nears the eye.
    splat.w = static_cast<float>(1 / (seen.z - radius / 2));
    splat.softness = static_cast<float>(seen.z * seen.z / radius);
    splat.opacity =
        static_cast<float>(std::min(seen.z / radius - 1, 1.0) * fainter * thinner * full_weight);
    splat.is_underwater = water_ != nullptr && shape.position.z < water_->z;
    keep_behind_walls(shape, splat);
    if (shape.picture != nullptr) {
        choose_frames(shape, splat);
    }
    return splat;
}

float SplatMaker::through_fog(const Splat& splat) const {
    const float ratio = std::min(splat.w * fog_.fog_distance, 1e6F);
    return fog_.is_fogged ? fog_.clarity * ratio * ratio / (ratio * ratio + 1) : 1;
}

void SplatMaker::light(Splat& splat, Vec3 position) {
    // A tiny particle reuses the last light that was looked up.
    constexpr float tiny = 3;
    constexpr int most_borrowers = 16;
    const bool is_tiny = std::abs(splat.per_x[0]) + std::abs(splat.per_y[0]) >= 1 / tiny;
    if (has_lamps_ && (!is_tiny || borrowers_++ % most_borrowers == 0)) {
        lamps_ = light_in_air(scene_.world, *scene_.lighting, {cell_.sector, position});
    }
    const double ambient =
        std::clamp(ambient_.base + ambient_.gain * splat.w, ambient_.least, ambient_.most) /
        full_light;
    const auto lit = [&](unsigned channel, double lamp) {
        return static_cast<unsigned>(std::min(channel * (ambient + lamp), 255.0));
    };
    const Pixel shown = rgb(lit(red_of(splat.color), lamps_.x) * red_of(fog_.tint) / 255,
                            lit(green_of(splat.color), lamps_.y) * green_of(fog_.tint) / 255,
                            lit(blue_of(splat.color), lamps_.z) * blue_of(fog_.tint) / 255);
    splat.color =
        opaque | (fog_.is_fogged ? blend(fog_.fog_color, shown, through_fog(splat)) : shown);
}

void SplatMaker::add(const Particle& particle, std::vector<Splat>& splats) {
    const ParticleStyle& style = scene_.level().particle_styles[slot(particle.style)];
    const std::optional<MaterialIndex> picture =
        scene_.level().particle_pictures[slot(particle.style)];
    const double seconds = particle.age / particle.ageing * tick_seconds;
    std::optional<Splat> splat =
        project({particle.position,
                 (style.size.x + (style.size.y - style.size.x) * particle.age) / 2 * particle.scale,
                 particle.velocity * std::min(style.streak, seconds),
                 picture && style.spin > 0 ? particle.turn * (1800 + style.spin * seconds) : 0,
                 picture ? &scene_.materials[*picture] : nullptr, particle.age});
    if (!splat) {
        return;
    }
    const float life = std::min({0.3F + 8 * particle.age, 1.0F, 2.5F * (1 - particle.age)});
    const float core = style.opacity == 1 && !picture ? 3 : 1;
    splat->opacity *= static_cast<float>(style.opacity) * core * life;
    splat->color = blend(style.color, style.end_color, particle.age) & ~opaque;
    splat->cover = 255;
    if (style.glows) {
        splat->cover = style.look == ParticleLook::tongue ? cover_of_flame : cover_of_glow;
        splat->opacity *= through_fog(*splat);
    } else {
        light(*splat, particle.position);
    }
    splats.push_back(*splat);
}

void SplatMaker::add(const Halo& halo, std::vector<Splat>& splats) {
    const std::optional<MaterialIndex> picture = scene_.level().halo_picture;

    // Near the eye it shrinks, where a particle would fade.
    const double depth = camera_.vector(to_eye_.point(halo.place.position)).z / cell_.to_eye.scale;
    std::optional<Splat> splat =
        project({.position = halo.place.position,
                 .radius = std::min(halo.radius, depth * 0.6),
                 .picture = picture ? &scene_.materials[*picture] : nullptr});
    if (splat) {
        splat->opacity *= static_cast<float>(halo.strength) * through_fog(*splat);
        splat->color = halo.color;
        splats.push_back(*splat);
    }
}

} // namespace lintel
