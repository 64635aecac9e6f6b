// Emits and moves particles. Each moves by a ray trace, but far from walls and solids it need only
// be kept between floor and ceiling, which gives the same result at a twentieth of the cost.
#include "sim/particles.hpp"

#include "core/angle.hpp"
#include "core/hash.hpp"
#include "world/solids.hpp"

namespace lintel {
namespace {

/// In a particle's own units. Looking further for walls would cost more than it saved.
constexpr double longest_free_distance = 128;

/// How far off a surface a particle starts, or is put after meeting it.
constexpr double particle_skin = 1.0 / 64;

void add_to_sector(Particles& particles, SectorIndex sector, const Particle& particle) {
    std::vector<Particle>& home = particles.by_sector[slot(sector)];
    if (home.empty()) {
        particles.occupied.push_back(sector);
    }
    home.push_back(particle);
}

/// A random offset in the emitter's frame, where z is its aim.
Vec3 scatter_of(Scatter shape, Random& random) {
    while (true) {
        const Vec3 p{random.between(-1, 1), random.between(-1, 1),
                     shape == Scatter::disc ? 0 : random.between(-1, 1)};
        if (shape == Scatter::box || dot(p, p) <= 1) {
            return p;
        }
    }
}

/// A random direction, uniform over a spherical cap.
Vec3 heading_within(double spread, Random& random) {
    const double along = random.between(direction_of(spread).x, 1);
    return with_z(direction_of(random.between(0, 360)) * std::sqrt(1 - along * along), along);
}

void find_room(const World& world, SectorIndex sector, Particle& particle) {
    const Vec2 p = particle.position.xy();
    const double z = particle.position.z;
    double free_distance = longest_free_distance * particle.scale;
    const Box near = box_around({p, p}, free_distance);
    world.for_each_side(
        sector, [&](const Box& box) { return meet(box, near); },
        [&](const Side& side) { free_distance = std::min(free_distance, distance_to(side, p)); });
    Range& heights = particle.free_heights = all_heights;
    for_each_collider(world, sector, p, free_distance, [&](const Collider& collider) {
        if (collider.solidity != Solidity::solid ||
            length(collider.centre - p) > collider.radius + free_distance) {
            return;
        }
        const Solid solid = solid_of(world, collider);
        if (solid.heights.high < z) {
            heights.low = std::max(heights.low, solid.heights.high);
        } else if (solid.heights.low > z) {
            heights.high = std::min(heights.high, solid.heights.low);
        } else {
            free_distance = std::min(free_distance, length(solid.nearest_to(p) - p));
        }
    });
    particle.free_distance = static_cast<float>(free_distance * 0.99);
}

void bounce(Particle& particle, const ParticleStyle& style, Vec3 normal) {
    constexpr double kept_along = 0.8;
    const Vec3 into = normal * std::min(dot(particle.velocity, normal), 0.0);
    particle.velocity = (particle.velocity - into) * kept_along - into * style.bounce;
}

bool meets_open_flat(const Sector& sector, Vec3 p) {
    return (sector.floor.is_open() && p.z < sector.floor.height.at(p.xy())) ||
           (sector.ceiling.is_open() && p.z > sector.ceiling.height.at(p.xy()));
}

/// Moves a particle that is far from walls. False if it has gone into the sky.
bool fly_in_the_open(const Sector& sector, const ParticleStyle& style, Particle& particle,
                     Vec3 motion) {
    const Vec3 from = particle.position;
    const Vec3 to = from + motion;
    particle.position = to;
    const bool is_under = to.z < sector.floor.height.at(to.xy());
    if (!is_under && to.z <= sector.ceiling.height.at(to.xy())) {
        return true;
    }
    const Flat& flat = is_under ? sector.floor : sector.ceiling;
    const double sign = is_under ? 1 : -1;
    const double before = std::max(sign * (from.z - flat.height.at(from.xy())), 0.0);
    const double after = sign * (to.z - flat.height.at(to.xy()));
    const Vec2 at = from.xy() + motion.xy() * (before / (before - after));
    particle.position = with_z(at, flat.height.at(at) + sign * particle_skin * particle.scale);
    bounce(particle, style, normalized(with_z(-flat.height.slope, 1)) * sign);
    return !flat.is_sky;
}

/// The sector that it ends in; none if it has gone into the sky.
SectorIndex fly_by_trace(const World& world, SectorIndex sector, const ParticleStyle& style,
                         Particle& particle, Vec3 motion) {
    const Trace flight = trace(world, {sector, particle.position}, motion);
    Place end = flight.end;
    particle.velocity = flight.transform.vector(particle.velocity);
    particle.scale = static_cast<float>(particle.scale * flight.transform.scale);
    if (flight.hit) {
        if (is_on_sky(world, *flight.hit)) {
            return SectorIndex::none;
        }
        const Vec3 normal = flight.hit->normal;
        const Vec3 off =
            flight.hit->obstacle == Obstacle::wall ? normal : Vec3{0, 0, normal.z > 0 ? 1.0 : -1.0};
        bounce(particle, style, normal);
        const Trace back = trace(world, end, off * (particle_skin * particle.scale));
        end = back.portals == 0 ? back.end : end;
    }
    particle.position = end.position;
    find_room(world, end.sector, particle);
    return end.sector;
}

void advance_in(World& world, SectorIndex index) {
    Particles& particles = world.particles();
    const Sector& sector = world.sector(index);
    std::vector<Particle>& list = particles.by_sector[slot(index)];
    std::size_t kept = 0;
    for (Particle& particle : list) {
        const ParticleStyle& style = world.level().particle_styles[slot(particle.style)];
        particle.age += particle.ageing;
        particle.velocity.z -= style.gravity * particle.scale * tick_seconds;
        particle.velocity = particle.velocity * (1 - style.drag * tick_seconds);
        const Vec3 motion = particle.velocity * tick_seconds;
        particle.free_distance -= static_cast<float>(length(motion.xy()));
        SectorIndex home = SectorIndex::none;
        const Vec3 to = particle.position + motion;
        if (particle.age < 1 &&
            (particle.free_distance < 0 || to.z <= particle.free_heights.low ||
             to.z >= particle.free_heights.high || meets_open_flat(sector, to))) {
            home = fly_by_trace(world, index, style, particle, motion);
        } else if (particle.age < 1 && fly_in_the_open(sector, style, particle, motion)) {
            home = index;
        }
        if (home == index) {
            list[kept++] = particle;
        } else if (home == SectorIndex::none) {
            --particles.count;
        } else {
            particles.in_transit.emplace_back(home, particle);
        }
    }
    list.resize(kept);
}

} // namespace

void emit(World& world, const ParticleSource& source, StyleIndex style, int count) {
    Particles& particles = world.particles();
    const ParticleStyle& look = world.level().particle_styles[slot(style)];
    const Vec3 up = normalized(cross(source.aim, with_z(left_of(source.ahead), 0)));
    const Affine frame{up, cross(source.aim, up), source.aim};
    particles.by_sector.resize(world.sectors().size());
    for (int i = 0; i < count && particles.count < max_particles; ++i) {
        Random random(particles.born++);
        const Vec3 offset =
            frame.vector(scatter_of(look.shape, random)) * look.radius + source.aim * particle_skin;
        const Trace out =
            trace(world, source.place, offset * source.scale, {.meets_objects = false});
        const Vec3 heading = frame.vector(heading_within(look.spread, random));
        const double speed = random.between(look.speed.x, look.speed.y) * source.scale;
        const double life = random.between(look.life.x, look.life.y);
        add_to_sector(particles, out.end.sector,
                      {.position = out.end.position,
                       .velocity = out.transform.vector(heading * speed),
                       .scale = static_cast<float>(source.scale * out.transform.scale),
                       .ageing = static_cast<float>(tick_seconds / life),
                       .free_distance = -1,
                       .turn = static_cast<float>(random.between(-1, 1)),
                       .style = style});
        ++particles.count;
    }
}

void advance_particles(World& world) {
    Particles& particles = world.particles();
    for (ParticleEmitter& emitter : particles.emitters) {
        emitter.owed += emitter.is_on
                            ? world.level().particle_styles[slot(emitter.style)].rate * tick_seconds
                            : 0;
        if (const int due = static_cast<int>(emitter.owed); due > 0) {
            emitter.owed -= due;
            emitter.source.place = riding(world, emitter.source.place, emitter.rides);
            emit(world, emitter.source, emitter.style, due);
        }
    }
    for (const SectorIndex sector : particles.occupied) {
        advance_in(world, sector);
    }
    std::erase_if(particles.occupied,
                  [&](SectorIndex sector) { return particles.by_sector[slot(sector)].empty(); });
    for (const auto& [sector, particle] : particles.in_transit) {
        add_to_sector(particles, sector, particle);
    }
    particles.in_transit.clear();
}

void warm_up_particles(World& world) {
    constexpr double longest_seconds = 3;
    double seconds = 0;
    for (const ParticleEmitter& emitter : world.particles().emitters) {
        const ParticleStyle& style = world.level().particle_styles[slot(emitter.style)];
        seconds = std::max(seconds, emitter.is_on && style.rate > 0 ? style.life.y : 0);
    }
    for (int tick = 0; tick < ticks_in(std::min(seconds, longest_seconds)); ++tick) {
        advance_particles(world);
    }
}

} // namespace lintel
