// A world's particles, by sector, and the emitters that make them.
#pragma once

#include "common/particle_styles.hpp"
#include "world/objects.hpp"

namespace lintel {

/// With this many alive, no more are born.
constexpr std::size_t max_particles = 65536;

/// The built-in effects come first, so an Effect is one of these.
enum class StyleIndex : std::int32_t {};

inline StyleIndex style_of(Effect effect) {
    return StyleIndex{number_of(effect)};
}

struct Particle {
    Vec3 position;
    Vec3 velocity;           ///< In units a second.
    float scale = 1;         ///< Of its size and its gravity.
    float age = 0;           ///< From 0 to 1.
    float ageing = 0;        ///< In each tick.
    float free_distance = 0; ///< How far it can surely go, in plan, and meet nothing,
    Range free_heights;      ///< so long as it stays between these.
    float turn = 0;          ///< From -1 to 1: how it starts turned, and how it spins.
    StyleIndex style{};
};

/// The glow in the air round a lamp. It is drawn as a particle is.
struct Halo {
    Place place;
    double radius = 0;
    Pixel color = 0;
    double strength = 0;
    int light = 0;
};

/// Where particles come from, and which way.
struct ParticleSource {
    Place place;
    Vec3 aim{0, 0, 1};
    Vec2 ahead{1, 0}; ///< In plan. It orients their scatter, so that twins scatter alike.
    double scale = 1;
};

struct ParticleEmitter {
    ParticleSource source;
    StyleIndex style{};
    bool is_on = true;
    bool rides = false; ///< On its sector's floor.
    std::string sound;
    double volume = 1;
    double owed = 0; ///< The fraction of a particle carried over to the next tick.
};

/// The lists keep their memory, so a steady flow allocates nothing.
struct Particles {
    std::vector<ParticleEmitter> emitters;
    std::vector<std::vector<Particle>> by_sector; ///< Empty until there is one.
    std::vector<SectorIndex> occupied;
    std::vector<std::pair<SectorIndex, Particle>> in_transit; ///< Within a tick.
    std::vector<Halo> halos;                                  ///< In order of sector.
    std::size_t count = 0;
    std::uint64_t born = 0; ///< Seeds the next.

    [[nodiscard]] std::span<const Particle> in(SectorIndex sector) const {
        return count == 0 ? std::span<const Particle>{} : by_sector[slot(sector)];
    }

    [[nodiscard]] std::span<const Halo> halos_in(SectorIndex sector) const {
        return std::ranges::equal_range(halos, sector, {},
                                        [](const Halo& halo) { return halo.place.sector; });
    }

    [[nodiscard]] bool has_any_in(SectorIndex sector) const {
        return !in(sector).empty() || !halos_in(sector).empty();
    }
};

} // namespace lintel
